//! The stream of small inputs.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::enumerator::{Enumerated, Enumerator};
use super::first_input::FirstInput;
use super::maker::make;
use super::mix;
use crate::format::run::values::{Entry, Quota};
use crate::format::run::write;
use crate::format::study::Spec;
use crate::shape::Random;
use crate::shrink::size;
use crate::stable_hash;

/// So few inputs are simply all given, in order of size.
const FEW: usize = 500;
const FEW_WORK: u64 = 150_000;
const BATCH: usize = 16;
/// The cap on sizes starts at two, and grows by one for so many inputs.
const INPUTS_PER_SIZE: u64 = 6;
/// After so many draws with nothing new, the enumerator is asked.
const DRAWS: usize = 24;
const ENUMERATION_WORK: u64 = 200_000;
/// The stream ends after so much work with nothing new from either.
const FRUITLESS_WORK: u64 = 20_000_000;

/// Legal inputs, each once, from the smallest to sizes of about 40 and at times 100.
pub struct SmallInputs {
    spec: Arc<Spec>,
    least: Quota,
    random: Random,
    /// Takes over from the draws when they only repeat themselves, and proves that nothing is left.
    enumerator: Enumerator,
    ready: VecDeque<String>,
    seen: FxHashSet<u64>,
    numbered: Vec<String>,
    state: Phase,
}

#[derive(PartialEq, Eq)]
enum Phase {
    Fresh,
    Going,
    Exhausted,
    GivenUp,
}

impl SmallInputs {
    pub(in crate::format) fn new(spec: Arc<Spec>, first_input: &FirstInput, seed: u64) -> Self {
        let (least, random, enumerator) =
            (first_input.needs, Random::new(seed), Enumerator::default());
        let (ready, seen, numbered) = Default::default();
        let mut inputs =
            Self { spec, least, random, enumerator, ready, seen, numbered, state: Phase::Fresh };
        inputs.offer(&first_input.entries);
        inputs
    }

    /// For asking in any order, in place of `next`. It keeps the inputs up to `index`.
    pub fn numbered(&mut self, index: u64) -> Option<String> {
        while self.numbered.len() as u64 <= index {
            let input = self.next()?;
            self.numbered.push(input);
        }
        Some(self.numbered[index as usize].clone())
    }

    /// Whether every legal input has been given.
    pub fn is_exhausted(&self) -> bool {
        self.state == Phase::Exhausted && self.ready.is_empty()
    }

    /// How many legal inputs there are, once `numbered` has given them all.
    pub fn total(&self) -> Option<u64> {
        self.is_exhausted().then_some(self.numbered.len() as u64)
    }

    /// Whether it is new.
    fn offer(&mut self, entries: &[Entry]) -> bool {
        let input = write::text(&self.spec.model, entries);
        let is_new = self.seen.insert(stable_hash(input.as_bytes()));
        self.ready.extend(is_new.then_some(input));
        is_new
    }

    fn offer_all_if_few(&mut self) {
        let (mut enumerator, mut all) = (Enumerator::default(), Vec::new());
        let mut limits = Quota { work: FEW_WORK, ..Quota::MOST };
        self.state = Phase::Going;
        while all.len() <= FEW {
            match enumerator.next_input(&self.spec, &mut limits) {
                Enumerated::Input(entries) => all.push(entries),
                Enumerated::OutOfWork => return,
                Enumerated::Done => {
                    self.state = Phase::Exhausted;
                    return all.iter().for_each(|entries| _ = self.offer(entries));
                }
            }
        }
    }

    fn offer_one(&mut self) {
        let mut work = 0;
        for round in 0.. {
            for draw in 0..DRAWS {
                let ceiling =
                    2 + self.seen.len() as u64 / INPUTS_PER_SIZE + draw as u64 / 4 + round;
                let cap =
                    mix::cap(&mut self.random, if ceiling > 40 { 100 } else { ceiling.into() });
                let blueprint = mix::blueprint(&self.spec, &mut self.random, cap, self.least);
                let made = make(&self.spec, &blueprint, self.random.bits());
                if made.is_ok_and(|entries| self.offer(&entries)) {
                    return;
                }
                work += 200 + self.least.work;
            }
            let mut limits = Quota { work: ENUMERATION_WORK, ..Quota::MOST };
            loop {
                match self.enumerator.next_input(&self.spec, &mut limits) {
                    Enumerated::Input(entries) if self.offer(&entries) => return,
                    Enumerated::Input(_) => {}
                    Enumerated::Done => return self.state = Phase::Exhausted,
                    Enumerated::OutOfWork => break,
                }
            }
            work += ENUMERATION_WORK - limits.work;
            if work > FRUITLESS_WORK.max(100 * self.least.work) {
                return self.state = Phase::GivenUp;
            }
        }
    }
}

impl Iterator for SmallInputs {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        if self.state == Phase::Fresh || self.ready.is_empty() {
            if self.state == Phase::Fresh {
                self.offer_all_if_few();
            }
            // Inputs that are large at their smallest are not worth waiting for in batches.
            let batch = if self.least.work < ENUMERATION_WORK { BATCH } else { 1 };
            while self.state == Phase::Going && self.ready.len() < batch {
                self.offer_one();
            }
            self.ready.make_contiguous().sort_by_key(|input| size(input));
        }
        self.ready.pop_front()
    }
}
