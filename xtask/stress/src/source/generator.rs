//! A program that prints an input, given a seed.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tiltyard_input::shrink::size;
use tiltyard_input::{Case, Draw, LargeFamily, Recipe};
use tiltyard_judge::{Effort, Trial, interrupt};

use super::{Source, refuse_if_invalid};
use crate::{Counterexample, Examiner, Helpers, Ledger, Origin, Run, shrink};

const FAMILY: &str = "generator";
const IGNORES_ITS_SEED: &str =
    "the generator ignores its seed: the same one gave two different inputs";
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
        let (mut case, mut trial) = (case, trial);
        // A replay asks for one case, and must show that one.
        if examiner.helpers.format.is_none() && run.options.cases != Some(1) {
            run.observer.found(&trial);
            (case, trial) = self.smallest_nearby(examiner, case, trial);
        }
        let case = self.name(case);
        // Three tries, since a generator that ignores its seed may have few inputs to choose from.
        let is_repeatable =
            (0..3).all(|_| self.0(case.seed).is_ok_and(|again| again == trial.input));
        let origin = if is_repeatable { Origin::Case(case) } else { Origin::Unseeded(case) };
        if !is_repeatable {
            run.observer.warn(IGNORES_ITS_SEED);
        }
        shrink::by_format(run, Counterexample::new(origin, trial))
    }

    fn objection(&self, input: &str, helpers: &Helpers) -> Result<Option<String>> {
        if let Some(format) = &helpers.format {
            format
                .validate(input)
                .context("the generator made an invalid input, says the format")?;
        }
        refuse_if_invalid(input, helpers).map(|()| None)
    }

    /// The first case of a seed gives the generator that seed itself, which thus names any case.
    /// The others lie far apart, since testlib's `rnd` starts alike on seeds that do. All fit an `int`.
    fn name(&self, case: Case) -> Case {
        let most = i32::MAX as u64;
        if case.index == 0 && case.seed <= most {
            return case;
        }
        Case { seed: Draw::new(&case).int(1..=most), index: 0, ..case }
    }

    fn sum_up(&self, run: &Run, ledger: &mut Ledger) {
        let seed = self.name(Case { family: FAMILY.into(), seed: run.options.seed, index: 0 }).seed;
        if let [Ok(once), Ok(again)] = [seed; 2].map(&self.0)
            && once != again
        {
            run.observer.warn(IGNORES_ITS_SEED);
        }
        if ledger.timed().next().is_none() {
            ledger.omissions.push("inputs at the limits: a generator gives none".into());
        }
    }
}

impl<F: Fn(u64) -> Result<String> + Send + Sync> Generator<F> {
    /// Its text cannot be edited safely, so this takes the smallest failure among the next cases.
    fn smallest_nearby(&self, examiner: &Examiner, first: Case, trial: Trial) -> (Case, Trial) {
        let Some(fault) = trial.ruling.fault.clone() else { return (first, trial) };
        let (started, mut best) = (Instant::now(), (first.clone(), trial));
        for index in first.index + 1..first.index + SEARCH_CASES {
            if started.elapsed() > SEARCH_TIME || interrupt::is_requested() {
                break;
            }
            let case = Case { index, ..first.clone() };
            if let Ok(input) = self.0(self.name(case.clone()).seed)
                && size(&input) < size(&best.1.input)
                && let Some(trial) = shrink::repeat(examiner, &input, &fault, Effort::SEARCH)
            {
                best = (case, trial);
            }
        }
        best
    }
}
