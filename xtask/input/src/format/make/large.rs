//! Makes the input of a large family, at the largest size that gives a legal one.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::blueprint::{Blueprint, Style};
use super::family::{Family, families};
use super::hacks;
use super::layout::scales;
use super::maker::make;
use super::numbers::Numbers;
use crate::format::run::values::{Entry, Quota};
use crate::format::run::walk::Cause;
use crate::format::study::{MADE_LETTERS, Spec, most_made};
use crate::{LargeFamily, stable_hash};

const WORK: u64 = 60_000_000;
const ATTEMPTS_AT_FULL_SIZE: u64 = 6;
const MAX_ATTEMPTS: u64 = 400;

pub struct Large {
    /// The first is `random`, in the main layout.
    pub(in crate::format) all: Vec<Family>,
    hacks: OnceLock<Vec<Family>>,
    /// The families that were asked for at full size and came out smaller.
    short: Mutex<BTreeSet<String>>,
}

impl Large {
    pub fn new(spec: &Spec) -> Self {
        Self { all: families(spec), hacks: OnceLock::new(), short: Mutex::default() }
    }

    pub fn families(&self, spec: &Spec) -> Vec<LargeFamily> {
        described(spec, &self.all)
    }

    pub fn hacks(&self, spec: &Spec) -> Vec<LargeFamily> {
        described(spec, self.hack_families(spec))
    }

    fn hack_families(&self, spec: &Spec) -> &[Family] {
        self.hacks.get_or_init(|| hacks::families(spec, &self.all[0]))
    }

    pub fn short(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.short.lock().expect("no holder panics")
    }

    /// `None` if there is no such family, and an inner `None` if no draw came to an input.
    pub fn make(
        &self,
        spec: &Spec,
        name: &str,
        seed: u64,
        size: usize,
    ) -> Option<Option<Vec<Entry>>> {
        let is_named = |family: &&Family| family.name == name;
        let family = self
            .all
            .iter()
            .find(is_named)
            .or_else(|| self.hack_families(spec).iter().find(is_named))?;
        let seed = stable_hash(&[name.as_bytes(), &seed.to_le_bytes()].concat());
        let mut size = size.min(largest(spec, family));
        let mut is_scaled = size < largest(spec, family);
        let is_full = !is_scaled;
        let note = |is_short: bool| self.short().extend((is_full && is_short).then(|| name.into()));
        for attempt in 0..MAX_ATTEMPTS {
            let blueprint = blueprint(spec, family, is_scaled.then_some(size), attempt);
            let stop = match make(spec, &blueprint, seed.wrapping_add(attempt)) {
                Ok(entries) => {
                    note(is_scaled || is_at_a_cap(spec, &entries));
                    return Some(Some(entries));
                }
                Err(stop) => stop,
            };
            let is_too_large = matches!(stop.cause, Cause::Limit | Cause::RepeatedRound);
            if is_too_large
                || attempt >= ATTEMPTS_AT_FULL_SIZE && (attempt % 4 == 0 || size > 10_000)
            {
                if size == 0 && is_too_large {
                    break;
                }
                (size, is_scaled) = (if attempt < 2 { size / 5 * 4 } else { size / 2 }, true);
            }
        }
        note(true);
        Some(None)
    }
}

fn described(spec: &Spec, families: &[Family]) -> Vec<LargeFamily> {
    let describe = |family: &Family| LargeFamily {
        name: family.name.clone(),
        size: largest(spec, family),
        version: family.version,
    };
    families.iter().map(describe).collect()
}

/// Whether a field is within 2 % of the most values or letters that the tool ever makes.
fn is_at_a_cap(spec: &Spec, entries: &[Entry]) -> bool {
    let mut totals = vec![(0, 0); spec.roles.len()];
    for entry in entries.iter().filter(|entry| entry.value().is_some()) {
        let (values, letters) = &mut totals[entry.node()];
        *values += 1;
        *letters += entry.text().map_or(0, |text| text.len() as i128);
    }
    let is_near = |total: i128, cap: i128| total > cap - cap / 50;
    spec.model.fields().any(|(id, field)| {
        let (values, letters) = totals[id];
        is_near(values, most_made(&spec.model, id, field)) || is_near(letters, MADE_LETTERS)
    })
}

/// The family's greatest size, or 1 for a format with none, such as `a: 1..=1e9, b: 1..=1e9`.
fn largest(spec: &Spec, family: &Family) -> usize {
    let sizes = (0..spec.roles.len()).filter(|&id| scales(spec, id)).map(|id| family.reached[id]);
    sizes.max().unwrap_or(1).clamp(1, u32::MAX.into()) as usize
}

/// Later attempts keep the sizes and the shapes, but loosen the values.
fn blueprint(spec: &Spec, family: &Family, size: Option<usize>, attempt: u64) -> Blueprint {
    let mut styles = family.styles.clone();
    for (id, style) in styles.iter_mut().enumerate() {
        if scales(spec, id) {
            style.cap = size.map_or(style.cap, |size| style.cap.min(size as i128));
        } else if attempt > 0 && style.cap == i128::MAX {
            let numbers = match attempt % 6 {
                1 if spec.roles[id].is_single => Numbers::Mixed,
                1 => continue,
                2 | 3 => Numbers::Uniform,
                4 => Numbers::Within(0),
                _ => Numbers::Mixed,
            };
            *style = Style { numbers, topology: style.topology, ..Style::UNIFORM };
        }
    }
    let repairs_one_in = (attempt % 6 != 3).then_some(1);
    Blueprint { repairs_one_in, ..Blueprint::new(styles, Quota { work: WORK, ..Quota::MOST }) }
}
