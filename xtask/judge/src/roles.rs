//! The parts that a program can play. A command and a stress file's function can each play any.
//!
//! A part that misbehaves gives an error that holds a [`Fault`](crate::Fault). The subject is the
//! exception: its fault is in the ruling.

use std::fmt::{self, Display};
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{Limits, Ruling};

/// What is judged.
pub trait Program: Send + Sync {
    /// The ruling is on crashes and limits alone: no oracle has seen the output yet. Only an
    /// interactor is shown the expected `answer`.
    fn run(
        &self,
        input: &str,
        answer: Option<&str>,
        limits: Limits,
        measure: Measure,
    ) -> Result<Ruling>;

    /// Whether two runs at once may spoil each other, as `cat > in.txt; ./a` does.
    fn may_share_files(&self) -> bool {
        false
    }

    /// Forgets whatever state earlier runs left behind.
    fn restart(&self) {}
}

/// Whether a run's own time and peak memory are wanted, at the cost of a slower start.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    No,
    Yes,
}

/// A brute force or a reference.
pub trait Solver: Send + Sync {
    /// `None` if it declines the input.
    fn answer(&self, input: &str, limits: Limits) -> Result<Option<Answer>>;
}

pub struct Answer {
    pub text: String,
    pub took: Duration,
}

pub trait Validator: Send + Sync {
    /// What is illegal about `input`, if anything.
    fn objection(&self, input: &str) -> Result<Option<String>>;
}

pub trait Checker: Send + Sync {
    fn check(&self, input: &str, output: &str, answer: Option<&str>) -> Result<Decision>;
}

/// What an oracle says of an output.
#[derive(Serialize, Deserialize)]
pub enum Decision {
    Accepted,
    Rejected(String),
    /// It cannot tell without an expected answer.
    Unchecked,
}

/// The context of an error that is a helper's, so that a caller can tell whose it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Helper {
    Generator,
    Validator,
    Brute,
    Reference,
    Checker,
}

impl Helper {
    pub fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Validator => "validator",
            Self::Brute => "brute force",
            Self::Reference => "reference",
            Self::Checker => "checker",
        }
    }
}

impl Display for Helper {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the {} failed", self.name())
    }
}
