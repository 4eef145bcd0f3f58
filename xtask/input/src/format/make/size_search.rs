//! Finds how large the sizes of a format can be together.
//!
//! Sizes are drawn in order, each as large as it can be. Under `h * w <= 1e6` that gives `h` all and
//! `w` 1, so a square needs a cap on `h`. A dry run shows what a choice of caps leads to.

use super::blueprint::{Blueprint, Pick, Style};
use super::maker::Maker;
use super::numbers::Numbers;
use crate::format::model::Construct;
use crate::format::model::expr::NodeId;
use crate::format::run::values::{Quota, Values};
use crate::format::study::Spec;
use crate::format::study::role::Purpose;

const DRY_RUN_WORK: u64 = 2_000_000;
/// No input is made with more of anything.
const MAX_SIZE: i128 = 1 << 25;
pub const UNCAPPED: i128 = i128::MAX;

pub struct SizeSearch<'a> {
    pub spec: &'a Spec,
    /// Each is drawn as large as it can be.
    pub fields: Vec<NodeId>,
    /// These take all that they can of a `sum`, rather than their share.
    pub greedy: Vec<NodeId>,
}

pub fn capped(caps: &[i128], fields: &[NodeId], cap: i128) -> Vec<i128> {
    caps.iter().enumerate().map(|(id, &old)| if fields.contains(&id) { cap } else { old }).collect()
}

/// The greatest number from `low` to `high` that `is_good`, if the good ones come first.
fn last_good(mut low: i128, mut high: i128, is_good: impl Fn(i128) -> bool) -> i128 {
    while low < high {
        let middle = high - (high - low) / 2;
        if is_good(middle) { low = middle } else { high = middle - 1 }
    }
    low
}

impl<'a> SizeSearch<'a> {
    /// Of the sizes, and of these values besides.
    pub fn new(spec: &'a Spec, values: &[NodeId]) -> Self {
        let is_large =
            |&id: &NodeId| spec.roles[id].is_size() || spec.roles[id].purpose == Purpose::Ceiling;
        let mut fields: Vec<_> = (0..spec.roles.len()).filter(is_large).collect();
        fields.extend(values.iter().filter(|id| !is_large(id)));
        Self { spec, fields, greedy: Vec::new() }
    }

    /// The value that each of the fields gets under `caps`, by node. It is zero for any other node.
    pub fn reached(&self, caps: &[i128]) -> Vec<i128> {
        let model = &self.spec.model;
        let is_sizing_either = |id: &NodeId| {
            matches!(model.nodes[*id].kind, Construct::Either)
                && self.fields.iter().any(|&it| model.encloses(*id, it))
        };
        let eithers = (0..caps.len()).filter(is_sizing_either);
        let branches = eithers.map(|id| model.nodes[id].children.len()).max().unwrap_or(1);
        let mut reached = vec![0; caps.len()];
        for branch in 0..branches.min(4) {
            let style = |(id, &cap): (NodeId, &i128)| {
                let numbers =
                    if self.fields.contains(&id) { Numbers::Greatest } else { Numbers::Middle };
                let shares = !self.greedy.contains(&id);
                Style { numbers, cap, shares, pick: Pick::Only(branch), ..Style::UNIFORM }
            };
            let limits = Quota { work: DRY_RUN_WORK, ..Quota::MOST };
            let styles = caps.iter().enumerate().map(style).collect();
            let blueprint = Blueprint { repairs_one_in: None, ..Blueprint::new(styles, limits) };
            let mut values = Values::new(model, limits);
            // A dry run that stops has still shown the sizes before that point.
            _ = Maker::new(self.spec, &blueprint, 0).dry_run().fill(&mut values);
            for entry in values.entries.iter().filter(|entry| self.fields.contains(&entry.node())) {
                let size = entry.value().map_or(0, |value| value.measure());
                reached[entry.node()] = size.max(reached[entry.node()]);
            }
        }
        reached
    }

    fn top(&self, fields: &[NodeId]) -> i128 {
        let most = |id: NodeId| if self.spec.roles[id].is_size() { MAX_SIZE } else { 1 << 62 };
        fields.iter().map(|&id| self.spec.widest[id].high.clamp(0, most(id))).max().unwrap_or(0)
    }

    /// What the caps 1, 2, 4 and so on for `fields` each lead to.
    fn doublings(&self, base: &[i128], fields: &[NodeId]) -> Vec<(i128, Vec<i128>)> {
        let top = self.top(fields);
        let caps = (0..63).map(|power| 1 << power).take_while(|&cap| cap < top).chain([top]);
        caps.map(|cap| (cap, self.reached(&capped(base, fields, cap)))).collect()
    }

    /// Caps for the largest size that all of `fields` can have at once: 1000 for `h * w <= 1e6`.
    pub fn balanced(&self, base: &[i128], fields: &[NodeId]) -> Vec<i128> {
        let doublings = self.doublings(base, fields);
        let best = |id: NodeId| doublings.iter().map(|step| step.1[id]).max().unwrap_or(0);
        let uncapped = self.reached(base);
        // Those that lose when an earlier field takes all it can, as `w` does to `h`.
        let squeezed: Vec<_> =
            fields.iter().copied().filter(|&id| uncapped[id] < best(id)).collect();
        if squeezed.is_empty() {
            return base.to_vec();
        }
        // No squeezed field is smaller under this cap than under a lower one.
        let is_even = |cap: i128| {
            let (reached, before) = (self.reached(&capped(base, fields, cap)), |id: NodeId| {
                doublings
                    .iter()
                    .filter(|step| step.0 <= cap)
                    .map(|step| step.1[id])
                    .max()
                    .unwrap_or(0)
            });
            let just_before = self.reached(&capped(base, fields, cap - 1));
            squeezed
                .iter()
                .all(|&id| reached[id] >= before(id).max(just_before[id]) && reached[id] > 0)
        };
        let peak = |id: NodeId| {
            doublings.iter().find(|step| step.1[id] == best(id)).map_or(1, |step| step.0)
        };
        let peak = squeezed.iter().map(|&id| peak(id)).min().unwrap_or(1);
        let cap = last_good(peak / 2, self.top(fields).min(peak.saturating_mul(2)), is_even);
        self.without_needless_caps(capped(base, fields, cap), fields, &squeezed)
    }

    /// Lifts each cap of `fields` whose lifting makes none of `kept` smaller.
    fn without_needless_caps(
        &self,
        mut caps: Vec<i128>,
        fields: &[NodeId],
        kept: &[NodeId],
    ) -> Vec<i128> {
        for &id in fields.iter().rev() {
            let (before, lifted) = (self.reached(&caps), capped(&caps, &[id], UNCAPPED));
            let after = self.reached(&lifted);
            if kept.iter().all(|&it| after[it] >= before[it]) {
                caps = lifted;
            }
        }
        caps
    }

    /// The lowest cap on `others` at which `id` is as large as it can be: the fewest vertices that
    /// hold the most edges.
    pub fn lowest_cap_for(&self, id: NodeId, base: &[i128], others: &[NodeId]) -> Vec<i128> {
        let base = capped(base, &[id], UNCAPPED);
        let doublings = self.doublings(&base, others);
        let best = doublings.iter().map(|step| step.1[id]).max().unwrap_or(0);
        let enough = doublings.iter().find(|step| step.1[id] == best).map_or(1, |step| step.0);
        let is_short = |cap| self.reached(&capped(&base, others, cap))[id] < best;
        capped(&base, others, last_good(enough / 2, (enough - 1).max(0), is_short) + 1)
    }

    /// Caps under which `id` is as large as it can be, and the other `fields` take what is left.
    pub fn favouring(&self, id: NodeId, base: &[i128], fields: &[NodeId]) -> Vec<i128> {
        let others: Vec<_> = fields.iter().copied().filter(|&other| other != id).collect();
        self.without_needless_caps(self.lowest_cap_for(id, base, &others), &others, &[id])
    }
}
