//! A program that prints an input, given a seed.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tiltyard_input::shrink::size;
use tiltyard_input::{Case, LargeFamily, Recipe};
use tiltyard_judge::{Effort, Trial, interrupt};

use super::{Source, refuse_if_invalid};
use crate::{Counterexample, Examiner, Helpers, Ledger, Origin, Run, shrink};

const FAMILY: &str = "generator";
/// How long the next seeds are tried for a smaller failure.
const SEARCH_TIME: Duration = Duration::from_secs(3);
const SEARCH_CASES: u64 = 1000;

/// It holds the function from a seed to an input.
pub struct Generator<F>(pub F);

impl<F: Fn(u64) -> Result<String> + Send + Sync> Source for Generator<F> {
    fn small_families(&self) -> Vec<String> {
        vec![FAMILY.into()]
    }

    fn large_families(&self) -> Vec<LargeFamily> {
        Vec::new()
    }

    fn make(&self, recipe: Recipe) -> Result<Option<String>> {
        let Recipe::Small(case) = recipe else { bail!("a generator makes only small cases") };
        self.0(self.name(case).seed).map(Some)
    }

    fn shrink(&self, run: &Run, examiner: &Examiner, case: Case, trial: Trial) -> Counterexample {
        let (mut case, mut trial) = (self.name(case), trial);
        self.warn_if_seed_is_ignored(run);
        // A replay asks for one case, and must show that one.
        if examiner.helpers.format.is_none() && run.options.cases != Some(1) {
            run.observer.found(&trial);
            (case.seed, trial) = self.smallest_nearby(examiner, case.seed, trial);
        }
        shrink::by_format(run, Counterexample::new(Origin::Case(case), trial))
    }

    fn objection(&self, input: &str, helpers: &Helpers) -> Result<Option<String>> {
        if let Some(format) = &helpers.format {
            format
                .validate(input)
                .context("the generator made an invalid input, says the format")?;
        }
        refuse_if_invalid(input, helpers).map(|()| None)
    }

    /// It is given the sum of the seed and the index, so the sum alone names its case.
    fn name(&self, case: Case) -> Case {
        Case { seed: case.seed.wrapping_add(case.index), index: 0, ..case }
    }

    fn sum_up(&self, run: &Run, ledger: &mut Ledger) {
        self.warn_if_seed_is_ignored(run);
        if ledger.timed().next().is_none() {
            ledger.omissions.push("inputs at the limits: a generator gives none".into());
        }
    }
}

impl<F: Fn(u64) -> Result<String>> Generator<F> {
    fn warn_if_seed_is_ignored(&self, run: &Run) {
        if let [Ok(once), Ok(again)] = [run.options.seed; 2].map(&self.0)
            && once != again
        {
            run.observer
                .warn("the generator ignores its seed: the same one gave two different inputs");
        }
    }

    /// Its text cannot be edited safely, so this takes the smallest failure among the next seeds.
    fn smallest_nearby(&self, examiner: &Examiner, first_seed: u64, first: Trial) -> (u64, Trial) {
        let Some(fault) = first.ruling.fault.clone() else { return (first_seed, first) };
        let (started, mut best) = (Instant::now(), (first_seed, first));
        for seed in (1..SEARCH_CASES).map(|step| first_seed.wrapping_add(step)) {
            if started.elapsed() > SEARCH_TIME || interrupt::is_requested() {
                break;
            }
            if let Ok(input) = self.0(seed)
                && size(&input) < size(&best.1.input)
                && let Some(trial) = shrink::repeat(examiner, &input, &fault, Effort::SEARCH)
            {
                best = (seed, trial);
            }
        }
        best
    }
}
