//! The two ways in which a search stops early.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use tiltyard_input::Case;
use tiltyard_judge::{Fault, Trial};

/// An input on which the subject fails.
pub struct Counterexample {
    /// Its ruling has a fault.
    pub trial: Trial,
    pub origin: Origin,
    /// The input before it was shrunk.
    pub original: String,
    pub note: Option<Note>,
}

pub enum Origin {
    Case(Case),
    /// More than the seed went into it, such as the solution's constants, so only a file replays it.
    ByFile(Case),
    /// The index of one of the run's saved cases.
    Saved(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    CutShort,
    NeedsAnswers,
    Unrepeatable,
    UnrepeatableInProcess,
    /// Of so many more runs on the same input, so many failed.
    Varies {
        failed: u32,
        runs: u32,
    },
    OnlyTheBinary,
    /// With what the hack attacks, and the cure.
    Hacked(&'static str),
    SeveralAnswers,
    /// A generator got this size, and nothing has said that its input is legal.
    OfSize(usize),
}

impl Counterexample {
    pub fn new(origin: Origin, trial: Trial) -> Self {
        Self { original: trial.input.clone(), trial, origin, note: None }
    }

    pub fn fault(&self) -> &Fault {
        self.trial.ruling.fault.as_ref().expect("a counterexample is made of a failed trial")
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Varies { failed, runs } => {
                return write!(
                    f,
                    "The same input gives different outputs: run again, it failed in {failed} of {runs} runs.\n\
                     Look for the order of a set or a map, random numbers, or memory that is never set."
                );
            }
            Self::Hacked(cure) => return write!(f, "This is a known hack. {cure}"),
            Self::OfSize(size) => {
                return write!(
                    f,
                    "TILTYARD_SIZE was {size}. If that is past the statement's limit, cap it in the generator."
                );
            }
            Self::SeveralAnswers => "If both outputs are right, add a checker.",
            Self::CutShort => "Shrinking ran out of time, so a smaller input may fail too.",
            Self::NeedsAnswers => "Shrinking a wrong answer takes a brute force or a checker.",
            Self::Unrepeatable => {
                "It did not fail when run again: the same input gives different outputs."
            }
            Self::UnrepeatableInProcess => {
                "It did not fail again in a fresh process, so the solution is random or keeps \
                 state between cases.\nWith --bundle, every case gets a process of its own."
            }
            Self::OnlyTheBinary => {
                "The function in tests/stress.rs gets this right, but the release binary does \
                 not.\nLook at `main`, and for work inside `debug_assert!`."
            }
        })
    }
}

/// A case that could not be judged, through no fault of the subject's.
#[derive(Debug, Serialize, Deserialize)]
pub struct Broken {
    pub case: Case,
    pub input: Option<String>,
    pub cause: String,
}

impl Broken {
    pub fn new(case: &Case, input: Option<&str>, cause: &anyhow::Error) -> Self {
        Self { case: case.clone(), input: input.map(Into::into), cause: format!("{cause:#}") }
    }
}

impl Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.case, self.cause)
    }
}

impl std::error::Error for Broken {}
