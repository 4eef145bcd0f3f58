//! What became of one subject on one input.

use serde::{Deserialize, Serialize};

use crate::{Fault, Usage, Verdict};

/// What looked at an output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Basis {
    /// Nothing did: only crashes and limits were judged.
    #[default]
    Limits,
    /// It was compared with an expected answer.
    Answer,
    /// A checker or an interactor judged it.
    Checker,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ruling {
    pub output: String,
    pub usage: Usage,
    pub fault: Option<Fault>,
    #[serde(skip)]
    pub basis: Basis,
    /// The fault is one that only the build with checks on shows.
    #[serde(skip)]
    pub is_found_by_checks: bool,
    /// The last lines of standard error.
    #[serde(skip)]
    pub stderr: String,
    /// What a subject and its interactor said to each other.
    #[serde(skip)]
    pub dialogue: Option<String>,
}

impl Ruling {
    pub fn verdict(&self) -> Option<Verdict> {
        self.fault.as_ref().map(|fault| fault.verdict)
    }

    /// It did not fail, but nothing looked at its output.
    pub fn is_unchecked(&self) -> bool {
        self.fault.is_none() && self.basis == Basis::Limits
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trial {
    pub input: String,
    pub answer: Option<String>,
    #[serde(rename = "judged")]
    pub ruling: Ruling,
}

impl Trial {
    pub fn verdict(&self) -> Option<Verdict> {
        self.ruling.verdict()
    }
}
