//! Where generated inputs come from.

mod families;
mod format;
mod generator;

use anyhow::{Context, Result, bail};
use tiltyard_input::format::Format;
use tiltyard_input::{Case, LargeFamily, Recipe};
use tiltyard_judge::{Helper, Trial};

use crate::{Broken, Counterexample, Examiner, Helpers, Ledger, Origin, Run, shrink};
pub use families::Families;
pub use format::FormatInputs;
pub use generator::Generator;

pub trait Source: Send + Sync {
    fn small_families(&self) -> Vec<String>;

    fn large_families(&self) -> Vec<LargeFamily>;

    /// `None` if it has run out.
    fn make(&self, recipe: Recipe) -> Result<Option<String>>;

    /// Makes small the failure of one of its small cases.
    fn shrink(&self, run: &Run, examiner: &Examiner, case: Case, trial: Trial) -> Counterexample;

    /// Why one of its inputs is to be left out. For most sources an illegal input is an error.
    fn objection(&self, _case: &Case, input: &str, helpers: &Helpers) -> Result<Option<String>> {
        refuse_if_invalid(input, helpers).map(|()| None)
    }

    /// Its inputs were written for the stress file's functions, which must manage them all.
    fn is_of_stress_file(&self) -> bool {
        false
    }

    /// Its small inputs grow from the smallest, so a run that is too short misses the larger ones.
    fn grows(&self) -> bool {
        false
    }

    /// Whether it has inputs of other sizes than the small ones, or may have.
    fn may_grow(&self) -> bool {
        false
    }

    /// The sizes through which they grow.
    fn rungs(&self, _seed: u64) -> Vec<usize> {
        Vec::new()
    }

    /// One of the inputs of a rung. `Exhausted` means only that this case has none.
    fn grown(&self, _rung: usize, _case: &Case, _helpers: &Helpers) -> Result<Made> {
        Ok(Made::Exhausted)
    }

    /// Makes small the failure of one of those.
    fn shrink_grown(&self, run: &Run, _rung: usize, case: Case, trial: Trial) -> Counterexample {
        shrink::by_format(run, Counterexample::new(Origin::ByFile(case), trial))
    }

    /// They are made as the large families are.
    fn hacks(&self) -> Vec<LargeFamily> {
        Vec::new()
    }

    /// The format that it makes its inputs from.
    fn format(&self) -> Option<&Format> {
        None
    }

    /// Whether the small cases have tried every legal input.
    fn is_exhausted(&self) -> bool {
        false
    }

    /// The case as a report and a replay name it.
    fn name(&self, case: Case) -> Case {
        case
    }

    /// Adds what it has to say of a run in which nothing failed.
    fn sum_up(&self, _run: &Run, _ledger: &mut Ledger) {}
}

/// What a source had for a case.
pub enum Made {
    Legal(String),
    /// With the validator's words.
    Rejected(String),
    /// Nothing, now or for any later case.
    Exhausted,
}

impl dyn Source + '_ {
    pub fn small(&self, case: &Case, helpers: &Helpers) -> Result<Made, Broken> {
        self.validated(case, Recipe::Small(case.clone()), helpers)
    }

    pub fn large(
        &self,
        family: &LargeFamily,
        seed: u64,
        helpers: &Helpers,
    ) -> Result<Made, Broken> {
        let case = family.case(seed);
        self.validated(&case, Recipe::Large(case.clone(), family.size), helpers)
    }

    fn validated(&self, case: &Case, recipe: Recipe, helpers: &Helpers) -> Result<Made, Broken> {
        let broken = |input, cause| Broken::new(&self.name(case.clone()), input, &cause);
        let made =
            self.make(recipe).context(Helper::Generator).map_err(|cause| broken(None, cause))?;
        let Some(input) = made else { return Ok(Made::Exhausted) };
        match self.objection(case, &input, helpers) {
            Ok(None) => Ok(Made::Legal(input)),
            Ok(Some(objection)) => Ok(Made::Rejected(objection)),
            Err(cause) => Err(broken(Some(&input), cause)),
        }
    }
}

fn refuse_if_invalid(input: &str, helpers: &Helpers) -> Result<()> {
    match helpers.objection(input)? {
        Some(why) => bail!("the generator made an invalid input, says the validator: {why}"),
        None => Ok(()),
    }
}
