//! Finds one input, which shows that a format has any.

use super::blueprint::Blueprint;
use super::enumerator::{Enumerated, Enumerator};
use super::maker::Maker;
use super::mix;
use crate::format::model::ROOT;
use crate::format::run::values::{Entry, Quota, Values};
use crate::format::run::walk::{Cause, Stop};
use crate::format::study::Spec;
use crate::shape::Random;

const FIRST_WORK: u64 = 20_000_000;
const MAX_ATTEMPTS: u64 = 3000;
const SEARCH_WORK: u64 = 1_500_000;
const PROOF_WORK: u64 = 1_000_000;

/// It is about the smallest there is.
#[derive(Clone)]
pub struct FirstInput {
    pub entries: Vec<Entry>,
    /// What making it took, which the limits for other small inputs start from.
    pub needs: Quota,
}

pub struct Unsatisfied {
    pub stop: Stop,
    pub is_proved: bool,
}

impl FirstInput {
    fn new(entries: Vec<Entry>, work: u64) -> Self {
        let letters = entries.iter().filter_map(Entry::text).map(|text| text.len()).sum();
        Self { needs: Quota { entries: entries.len(), letters, work }, entries }
    }
}

pub fn first_input(spec: &Spec) -> Result<FirstInput, Unsatisfied> {
    if let Some(node) = spec.impossible {
        return Err(Unsatisfied { stop: Stop { node, cause: Cause::Condition }, is_proved: true });
    }
    let (mut random, mut work) = (Random::new(0), 0);
    let mut blueprint = Blueprint::simplest(spec, Quota { work: FIRST_WORK, ..Quota::MOST });
    let mut furthest = Stop { node: ROOT, cause: Cause::Condition };
    let mut least = None;
    for attempt in 0..MAX_ATTEMPTS {
        let mut values = Values::new(&spec.model, blueprint.limits);
        let Err(stop) = Maker::new(spec, &blueprint, attempt).fill(&mut values) else {
            let work = values.work();
            return Ok(FirstInput::new(values.entries, work));
        };
        if stop.node > furthest.node && (attempt == 0 || !matches!(stop.cause, Cause::Limit)) {
            furthest = stop;
        }
        work += values.work() + 20;
        let least = *least
            .get_or_insert_with(|| FirstInput::new(values.entries, work.min(SEARCH_WORK)).needs);
        if work > SEARCH_WORK && attempt >= 4 || work > FIRST_WORK {
            break;
        }
        let cap =
            if attempt % 16 == 15 { 1000 } else { mix::cap(&mut random, 3 + i128::from(attempt)) };
        blueprint = mix::blueprint(spec, &mut random, cap, least);
    }
    let mut limits = Quota { work: PROOF_WORK, ..Quota::MOST };
    match Enumerator::default().next_input(spec, &mut limits) {
        Enumerated::Input(entries) => Ok(FirstInput::new(entries, 0)),
        outcome => {
            Err(Unsatisfied { stop: furthest, is_proved: matches!(outcome, Enumerated::Done) })
        }
    }
}
