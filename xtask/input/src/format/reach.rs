//! Learns how far a slow brute force gets.
//!
//! An input is a point with a coordinate for each field, its greatest magnitude, and one for its
//! length. Say that `n = 9, x = 50` was quick and `n = 30, x = 900` was not. Both fields are then
//! suspects, and only inputs that are too large in both are held back. Once `n = 5, x = 1000` has
//! been quick, `n` alone is left.

use std::sync::Arc;
use std::time::Duration;

use super::model::expr::NodeId;
use super::run::read::read;
use super::run::values::Entry;
use super::run::write;
use super::study::Spec;

/// A case is slow if it takes this much more than twice the quickest, which only starts the program.
const SLOW: Duration = Duration::from_millis(50);
const MAX_REMEMBERED: usize = 4000;

/// The whole input's length has the root's place among the nodes.
const LENGTH: NodeId = 0;
type Point = Vec<u128>;

/// Which inputs are worth giving to a brute force, judging by how it did on earlier ones.
pub struct ReachEstimate {
    spec: Arc<Spec>,
    quick: Vec<Point>,
    /// The greatest coordinates of `quick`.
    managed: Point,
    slow: Vec<Point>,
    quickest: Option<Duration>,
}

impl ReachEstimate {
    pub(super) fn of(spec: Arc<Spec>) -> Self {
        let managed = vec![0; spec.roles.len()];
        Self { spec, quick: Vec::new(), managed, slow: Vec::new(), quickest: None }
    }

    /// Whether `input` is likely to be finished quickly.
    pub fn allows(&self, input: &str) -> bool {
        let Some(point) = (!self.slow.is_empty()).then(|| self.point(input)).flatten() else {
            return true;
        };
        !self.slow.iter().any(|slow| {
            let is_past = |&id: &NodeId| point[id] > self.bound(id, slow[id]);
            let suspects = self.suspects(slow);
            !suspects.is_empty() && suspects.iter().all(is_past)
        })
    }

    /// Notes how long the brute force took on `input`, or with `None` that it was given up on.
    pub fn record(&mut self, input: &str, took: Option<Duration>) {
        let Some(point) = self.point(input) else { return };
        let quickest = self.quickest.into_iter().chain(took).min();
        self.quickest = quickest;
        // One slow run within what was managed is more likely the machine's doing.
        let is_usual = self.suspects(&point).is_empty();
        match took.zip(quickest).map(|(took, quickest)| took.saturating_sub(2 * quickest)) {
            Some(extra) if extra <= SLOW => self.note_quick(point),
            Some(extra) if is_usual && extra <= 5 * SLOW => {}
            _ => {
                if is_usual {
                    self.retreat(&point);
                }
                self.slow.push(point);
            }
        }
    }

    /// Such as "n up to 9, x up to 2.1e6", if anything is held back.
    pub fn describe(&self) -> Option<String> {
        let mut blamed: Vec<_> = self.slow.iter().flat_map(|slow| self.suspects(slow)).collect();
        blamed.sort_unstable();
        blamed.dedup();
        if blamed.iter().any(|&id| id != LENGTH && self.is_count(id)) {
            blamed.retain(|&id| id != LENGTH);
        }
        let limit = |&id: &NodeId| match self.spec.model.field(id) {
            Some(it) if it.alphabet().is_some() => {
                format!("len({}) up to {}", self.spec.label(id), self.managed[id])
            }
            Some(it) => {
                format!("{} up to {}", self.spec.label(id), rounded(self.managed[id], it.places))
            }
            None => format!("inputs of up to {} values and letters", self.managed[id]),
        };
        (!blamed.is_empty()).then(|| blamed.iter().map(limit).collect::<Vec<_>>().join(", "))
    }

    fn point(&self, input: &str) -> Option<Point> {
        let entries = read(&self.spec.model, input).ok()?;
        let mut point = vec![0; self.managed.len()];
        for entry in &entries {
            let Some(value) = entry.value() else { continue };
            point[entry.node()] = value.measure().unsigned_abs().max(point[entry.node()]);
            point[LENGTH] += Entry::text(entry).map_or(1, |text| text.len() as u128);
        }
        // An index such as `l: 1..=n` grows with `n`, and must not be blamed beside it.
        for (id, role) in self.spec.roles.iter().enumerate() {
            let is_vertex = self.spec.model.graph_of_vertex(id).is_some();
            if is_vertex || role.is_index && !role.is_size() && point[id] <= point[LENGTH] {
                point[id] = 0;
            }
        }
        Some(point)
    }

    fn is_count(&self, id: NodeId) -> bool {
        id == LENGTH
            || self.spec.roles[id].is_size()
            || self.spec.model.field(id).is_some_and(|it| it.alphabet().is_some())
    }

    /// The most that is tried, given that `slow` was too much. Time may be 2^n, so a count grows by
    /// a twelfth. A value takes the geometric mean, but at most 20 times what was managed.
    fn bound(&self, id: NodeId, slow: u128) -> u128 {
        let managed = self.managed[id];
        if self.is_count(id) {
            (managed + 1 + managed / 12).min(slow - 1)
        } else if managed >= 30 && slow / 3 < managed {
            managed
        } else {
            managed
                .saturating_mul(slow)
                .isqrt()
                .clamp(managed + 1, managed.saturating_mul(20).max(20))
                .min(slow - 1)
        }
    }

    /// The coordinates in which `slow` is far past what was managed, or else past it at all.
    fn suspects(&self, slow: &Point) -> Vec<NodeId> {
        let past = |is_past: &dyn Fn(NodeId) -> bool| {
            (0..slow.len()).filter(|&id| is_past(id)).collect::<Vec<_>>()
        };
        let is_past = |id: NodeId| slow[id] > self.managed[id];
        let clearly = past(&|id| {
            is_past(id)
                && (self.is_count(id) || slow[id] / 9 * 8 >= self.managed[id] || slow[id] < 100)
        });
        if clearly.iter().any(|&id| id != LENGTH) {
            clearly.into_iter().filter(|&id| id != LENGTH).collect()
        } else {
            clearly
        }
    }

    fn note_quick(&mut self, point: Point) {
        let is_record = point.iter().zip(&self.managed).any(|(new, old)| new > old);
        for (managed, &new) in self.managed.iter_mut().zip(&point) {
            *managed = new.max(*managed);
        }
        if is_record || self.quick.len() < MAX_REMEMBERED {
            self.quick.push(point);
        }
    }

    /// `slow` lies within what was managed, so that was partly luck, or it takes several large
    /// coordinates together. Gives up the one in which the fewest quick cases come near it.
    fn retreat(&mut self, slow: &Point) {
        let kept = |id: NodeId| match slow[id] {
            large if large > 100 && !self.is_count(id) => {
                (large / 30).min(large.isqrt().saturating_mul(30))
            }
            count => count - 1 - count / 8,
        };
        let lost = |id: NodeId| self.quick.iter().filter(|quick| quick[id] > kept(id)).count();
        let Some(id) = (0..slow.len()).filter(|&id| slow[id] > 3).min_by_key(|&id| lost(id)) else {
            return;
        };
        let most = kept(id);
        self.managed.fill(0);
        for point in std::mem::take(&mut self.quick).into_iter().filter(|quick| quick[id] <= most) {
            self.note_quick(point);
        }
    }
}

fn rounded(value: u128, places: u32) -> String {
    let whole = value / 10_u128.pow(places);
    match whole {
        ..100_000 => write::number(value as i128, places),
        _ => {
            let (power, tenths) = (whole.ilog10(), whole / 10_u128.pow(whole.ilog10() - 1));
            format!("{}.{}e{power}", tenths / 10, tenths % 10).replace(".0e", "e")
        }
    }
}
