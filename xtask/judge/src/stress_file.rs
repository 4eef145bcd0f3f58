//! The functions of a stress file.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tiltyard_input::{Generated, LargeFamily, Recipe};

use crate::tokens::Comparison;
use crate::{Answer, Checker, Fault, Limits, Measure, Program, Ruling, Solver, Validator};

/// What the small inputs of a format are called.
pub const FORMAT_FAMILY: &str = "format";
const NO_GENERATOR: &str = "no generator (add `.small(\"random\", generate)`)";
const NO_BRUTE: &str = "no brute force (add `.brute(brute)`)";

/// Which of the functions from an input to an answer is meant.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Role {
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
    pub fn right_solvers(&self) -> impl Iterator<Item = (&str, Role)> {
        let variants = self.variants.iter().enumerate();
        let variants = variants.map(|(index, name)| (name.as_str(), Role::Variant(index)));
        [("solution", Role::Solution)].into_iter().chain(variants)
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
        let lacks_oracle = !self.has_brute && !self.has_reference && !self.has_checker();
        match (self.small.is_empty(), lacks_oracle) {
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

/// A stress file's functions, called directly or in workers.
pub trait StressFile: Validator + Checker {
    fn describe(&self) -> Result<Description>;

    fn generate(&self, recipe: Recipe) -> Result<Generated>;

    fn solve(&self, role: Role, input: &str, limits: Limits) -> Result<Solved>;

    /// Forgets whatever state earlier calls left behind.
    fn restart(&self) {}
}

/// One of a stress file's solvers.
pub struct Function {
    pub file: Arc<dyn StressFile>,
    pub role: Role,
}

impl Program for Function {
    fn run(&self, input: &str, _: Option<&str>, limits: Limits, _: Measure) -> Result<Ruling> {
        let started = Instant::now();
        let Solved { answer, fault, printed, stderr } =
            self.file.solve(self.role, input, limits)?;
        // A judge would see its own `println!` too.
        let output = printed + &answer.unwrap_or_default();
        let mut ruling = Ruling { output, fault, stderr, ..Ruling::default() };
        ruling.usage.time = started.elapsed();
        Ok(ruling)
    }

    fn restart(&self) {
        self.file.restart();
    }
}

impl Solver for Function {
    fn answer(&self, input: &str, limits: Limits) -> Result<Option<Answer>> {
        let started = Instant::now();
        let Solved { answer, fault, .. } = self.file.solve(self.role, input, limits)?;
        match fault {
            Some(fault) => Err(fault.into()),
            None => Ok(answer.map(|text| Answer { text, took: started.elapsed() })),
        }
    }
}
