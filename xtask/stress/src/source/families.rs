//! The families of a stress file.

use std::sync::Arc;

use anyhow::Result;
use tiltyard_input::{Case, LargeFamily, Recipe};
use tiltyard_judge::Trial;
use tiltyard_judge::stress_file::StressFile;

use super::Source;
use crate::shrink::{self, Method};
use crate::{Counterexample, Examiner, Origin, Run};

pub struct Families {
    pub file: Arc<dyn StressFile>,
    pub small: Vec<String>,
    pub large: Vec<LargeFamily>,
}

impl Families {
    pub fn all_of(file: &Arc<dyn StressFile>) -> Result<Self> {
        let description = file.describe()?;
        Ok(Self { file: file.clone(), small: description.small, large: description.large })
    }
}

impl Source for Families {
    fn small_families(&self) -> Vec<String> {
        self.small.clone()
    }

    fn large_families(&self) -> Vec<LargeFamily> {
        self.large.clone()
    }

    fn make(&self, recipe: Recipe) -> Result<Option<String>> {
        Ok(Some(self.file.generate(recipe)?.input))
    }

    fn shrink(&self, run: &Run, examiner: &Examiner, case: Case, trial: Trial) -> Counterexample {
        let method = Method::Draws { file: &*self.file, families: &self.small, case: &case };
        shrink::counterexample(
            run,
            examiner,
            method,
            Counterexample::new(Origin::Case(case.clone()), trial),
        )
    }

    fn is_of_stress_file(&self) -> bool {
        true
    }
}
