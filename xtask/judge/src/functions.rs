//! The functions of a stress file, and judging with those alone.

use std::ops::Range;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use tiltyard_input::{Case, Generated, LargeFamily, Recipe};

use crate::shrink::Rerun;
use crate::sweep::{Examiner, Plan, Swept, Turn};
use crate::tokens::Comparison;
use crate::{Broken, Fault, Judged, Limits, Ruling, Trial};

/// What the small inputs of a format are called.
pub const FORMAT_FAMILY: &str = "format";
const NO_GENERATOR: &str = "no generator (add `.small(\"random\", generate)`)";
const NO_BRUTE: &str = "no brute force (add `.brute(brute)`)";

/// A function from an input to an answer.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Solver {
    Solution,
    Brute,
    Reference,
    Wrong(usize),
    Variant(usize),
}

/// What a stress file has.
#[derive(Clone, Serialize, Deserialize)]
pub struct Description {
    pub small: Vec<String>,
    pub large: Vec<LargeFamily>,
    pub variants: Vec<String>,
    pub has_brute: bool,
    pub has_reference: bool,
    pub checking: Checking,
    /// The text of the format that makes the small family [`FORMAT_FAMILY`] and some large ones.
    pub format: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Checking {
    Tokens(Comparison),
    Checker,
}

impl Description {
    /// The solution and its variants, by name.
    pub fn right_solvers(&self) -> impl Iterator<Item = (&str, Solver)> {
        let variants = self.variants.iter().enumerate();
        let variants = variants.map(|(index, name)| (name.as_str(), Solver::Variant(index)));
        [("solution", Solver::Solution)].into_iter().chain(variants)
    }

    fn gives_answers(&self) -> bool {
        self.has_brute || self.has_reference
    }

    pub fn has_checker(&self) -> bool {
        matches!(self.checking, Checking::Checker)
    }

    pub fn warning(&self) -> Option<String> {
        let Checking::Tokens(comparison) = self.checking else { return None };
        comparison.warning()
    }

    /// What must be written before a stress test means anything, and the call that adds it.
    pub fn missing(&self) -> Option<String> {
        match (self.small.is_empty(), !self.gives_answers() && !self.has_checker()) {
            (true, true) => Some(Self::all_missing()),
            (true, false) => Some(NO_GENERATOR.into()),
            (false, true) => Some(NO_BRUTE.into()),
            (false, false) => None,
        }
    }

    pub fn all_missing() -> String {
        format!("{NO_BRUTE} and {NO_GENERATOR}")
    }
}

/// What a solver did in one call.
#[derive(Default)]
pub struct Solved {
    /// `None` if the file has no such solver, or it declined the input.
    pub answer: Option<String>,
    pub fault: Option<Fault>,
    /// What it wrote to its standard streams by itself.
    pub printed: String,
    pub stderr: String,
}

/// A stress file's functions, called directly or in a worker. One that misbehaves gives an error
/// that holds a [`Fault`].
pub trait StressFile {
    fn describe(&mut self) -> Result<Description>;

    fn generate(&mut self, recipe: Recipe) -> Result<Generated>;

    /// What is illegal about `input`, if anything.
    fn validate(&mut self, input: &str) -> Result<Option<String>>;

    fn solve(&mut self, solver: Solver, input: &str, limits: Limits) -> Result<Solved>;

    fn check(&mut self, input: &str, output: &str, answer: Option<&str>) -> Result<Ruling>;

    /// As [`Examiner::batch`].
    fn batch(&mut self, _: Solver, _: Limits, _: &Plan, _: Range<u64>) -> Result<Option<Swept>> {
        Ok(None)
    }

    /// Forgets whatever state earlier calls left behind.
    fn restart(&mut self) {}

    /// Calls a subject. A judge would see its own `println!` too.
    fn run(&mut self, solver: Solver, input: &str, limits: Limits) -> Result<Judged> {
        let started = Instant::now();
        let Solved { answer, fault, printed, stderr } = self.solve(solver, input, limits)?;
        let output = printed + &answer.unwrap_or_default();
        let mut judged = Judged { output, fault, stderr, ..Judged::default() };
        judged.usage.time = started.elapsed();
        Ok(judged)
    }

    /// What the brute force or the reference answers.
    fn answer(&mut self, solver: Solver, input: &str, limits: Limits) -> Result<Option<String>> {
        let name = if solver == Solver::Brute { "brute force" } else { "reference" };
        let Solved { answer, fault, .. } = self.solve(solver, input, limits)?;
        fault.map_or(Ok(answer), Err).with_context(|| format!("the {name} failed"))
    }
}

pub(crate) const NO_ANSWER: &str = "the brute force declined the input, and no reference judges it";

/// Judges one solver of a stress file by the file's other functions.
pub struct Functions<F> {
    pub file: F,
    pub subject: Solver,
    pub limits: Limits,
}

impl<F: StressFile> Functions<F> {
    /// An input at the statement's limits, which only a reference or a checker can judge.
    pub fn large(&mut self, family: &LargeFamily, seed: u64) -> Result<Trial, Broken> {
        let case = family.case(seed);
        let input = self.make(&case, Recipe::Large(case.clone(), family.size))?;
        let mut judge = || {
            self.validate(&input)?;
            let answer = self.file.answer(Solver::Reference, &input, self.limits.for_helpers())?;
            let judged = self.file.run(self.subject, &input, self.limits)?;
            // A checker that was written beside a brute force may be as slow as it.
            let is_skipped = answer.is_none() && self.file.describe()?.has_brute;
            let judged = judged.ruled_by(|output| match is_skipped {
                true => Ok(Ruling::Unchecked),
                false => self.file.check(&input, output, answer.as_deref()),
            })?;
            Ok(Trial { input: input.clone(), answer, judged })
        };
        judge().map_err(|cause| Broken::new(&case, Some(&input), &cause))
    }

    fn make(&mut self, case: &Case, recipe: Recipe) -> Result<String, Broken> {
        let generated = self.file.generate(recipe).context("the generator failed");
        generated.map(|it| it.input).map_err(|cause| Broken::new(case, None, &cause))
    }

    fn validate(&mut self, input: &str) -> Result<()> {
        refuse_if_invalid(self.file.validate(input).context("the validator failed")?)
    }
}

pub(crate) fn refuse_if_invalid(objection: Option<String>) -> Result<()> {
    match objection {
        Some(why) => bail!("the generator made an invalid input, says the validator: {why}"),
        None => Ok(()),
    }
}

impl<F: StressFile> Examiner for Functions<F> {
    fn examine(&mut self, case: &Case) -> Result<Turn, Broken> {
        let input = self.make(case, Recipe::Small(case.clone()))?;
        let trial = self.rerun(&input).map_err(|cause| Broken::new(case, Some(&input), &cause))?;
        Ok(Turn::Judged(trial.into()))
    }

    fn batch(&mut self, plan: &Plan, ordinals: Range<u64>) -> Result<Option<Swept>> {
        self.file.batch(self.subject, self.limits, plan, ordinals)
    }
}

impl<F: StressFile> Rerun for Functions<F> {
    fn generate(&mut self, recipe: Recipe) -> Result<Generated> {
        self.file.generate(recipe)
    }

    fn rerun(&mut self, input: &str) -> Result<Trial> {
        self.validate(input)?;
        let limits = self.limits.for_helpers();
        let answer = match self.file.answer(Solver::Brute, input, limits)? {
            None => self.file.answer(Solver::Reference, input, limits)?,
            answer => answer,
        };
        if answer.is_none() && !self.file.describe()?.has_checker() {
            bail!(NO_ANSWER);
        }
        let judged = self.file.run(self.subject, input, self.limits)?;
        let judged = judged.ruled_by(|output| self.file.check(input, output, answer.as_deref()))?;
        Ok(Trial { input: input.into(), answer, judged })
    }

    fn limits(&mut self) -> &mut Limits {
        &mut self.limits
    }

    fn restart(&mut self) {
        self.file.restart();
    }
}
