//! The inputs that a format makes.

use std::sync::{Arc, Mutex, MutexGuard};

use anyhow::{Result, bail};
use tiltyard_input::format::{Format, SmallInputs};
use tiltyard_input::{Case, LargeFamily, Recipe};
use tiltyard_judge::Trial;
use tiltyard_judge::stress_file::FORMAT_FAMILY;

use super::{Made, Source};
use crate::{Counterexample, Examiner, Helpers, Ledger, Origin, Run, shrink, threads};

pub struct FormatInputs {
    format: Arc<Format>,
    small: Mutex<SmallInputs>,
    has_large: bool,
    constants: Arc<[i128]>,
}

impl FormatInputs {
    pub fn new(format: &Arc<Format>, seed: u64) -> Self {
        Self {
            format: format.clone(),
            small: Mutex::new(format.small_inputs(seed)),
            has_large: true,
            constants: Arc::default(),
        }
    }

    /// Those of the solution's source, in ascending order. Only the growing inputs use them.
    pub fn with_constants(self, constants: Vec<i128>) -> Self {
        Self { constants: constants.into(), ..self }
    }

    /// For when a stress file has the large families already.
    pub fn without_large(self) -> Self {
        Self { has_large: false, ..self }
    }

    fn small(&self) -> MutexGuard<'_, SmallInputs> {
        self.small.lock().expect("making an input does not panic")
    }
}

impl Source for FormatInputs {
    fn small_families(&self) -> Vec<String> {
        vec![FORMAT_FAMILY.into()]
    }

    fn large_families(&self) -> Vec<LargeFamily> {
        if self.has_large { self.format.large_families() } else { Vec::new() }
    }

    fn make(&self, recipe: Recipe) -> Result<Option<String>> {
        match recipe {
            Recipe::Small(case) => Ok(self.small().numbered(case.index)),
            Recipe::Large(case, size) => {
                let format = self.format.clone();
                let make = move || format.large_input(&case.family, case.seed, size);
                Ok(Some(threads::unless_interrupted(make)??))
            }
            _ => bail!("a format records no draws"),
        }
    }

    fn shrink(&self, run: &Run, _: &Examiner, case: Case, trial: Trial) -> Counterexample {
        shrink::by_format(run, Counterexample::new(Origin::Case(case), trial))
    }

    /// A validator says what the format cannot, so it filters.
    fn objection(&self, _: &Case, input: &str, helpers: &Helpers) -> Result<Option<String>> {
        helpers.objection(input)
    }

    fn grows(&self) -> bool {
        true
    }

    fn may_grow(&self) -> bool {
        true
    }

    fn rungs(&self, _: u64) -> Vec<usize> {
        if self.is_exhausted() { Vec::new() } else { self.format.rungs() }
    }

    fn grown(&self, rung: usize, case: &Case, helpers: &Helpers) -> Result<Made> {
        let (format, constants, case) = (self.format.clone(), self.constants.clone(), case.clone());
        let make = move || format.growing_input(rung, &case, &constants);
        let Some(input) = threads::unless_interrupted(make)? else { return Ok(Made::Exhausted) };
        Ok(helpers.objection(&input)?.map_or(Made::Legal(input), Made::Rejected))
    }

    fn hacks(&self) -> Vec<LargeFamily> {
        self.format.hacks()
    }

    fn format(&self) -> Option<&Format> {
        Some(&self.format)
    }

    fn is_exhausted(&self) -> bool {
        self.small().total().is_some()
    }

    fn sum_up(&self, _: &Run, ledger: &mut Ledger) {
        let row = ledger.rows.iter().find(|row| row.family == FORMAT_FAMILY);
        if let (Some(row), Some(count)) = (row, self.small().total())
            && row.tally.fates.values().sum::<u64>() == count
        {
            ledger.notes.push(format!("all {} legal inputs were tried", row.tally.cases));
        }
        ledger.omissions.extend(self.format.shortfall());
    }
}
