//! What the watcher asks of a round, and what the round tells it.

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

/// Names the file that holds the order, and so makes `watch` a round.
pub const ORDER_VARIABLE: &str = "TILTYARD_ROUND";
/// Sets an event apart from the text around it, in which control characters are always escaped.
const EVENT_MARK: char = '\0';

#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Stage {
    Build,
    Cases,
    Bundle,
    Stress,
    /// More of `Stress`, in a round of its own, while nothing else is to be done.
    Search,
}

impl Stage {
    pub const ALL: [Self; 5] = [Self::Build, Self::Cases, Self::Bundle, Self::Stress, Self::Search];
    pub const OF_A_SAVE: [Self; 4] = [Self::Build, Self::Cases, Self::Bundle, Self::Stress];

    pub fn name(self) -> &'static str {
        ["build", "cases", "bundle", "stress", "search"][self as usize]
    }
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    /// As the watcher last read it, which spares the round asking cargo.
    pub problem: Problem,
    pub stages: Vec<Stage>,
    pub seed: u64,
}

impl Order {
    pub fn of_this_process() -> Result<Option<Self>> {
        let Some(file) = env::var_os(ORDER_VARIABLE) else { return Ok(None) };
        let json = fs::read(file).with_context(|| format!("cannot read ${ORDER_VARIABLE}"))?;
        Ok(Some(serde_json::from_slice(&json)?))
    }
}

/// How a stage ended, with a few words for the table.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum StageResult {
    Passed(String),
    /// It had nothing to check with.
    Unchecked(String),
    Failed(String),
}

impl StageResult {
    pub fn no_inputs() -> Self {
        Self::Unchecked("no format".into())
    }

    pub fn had_no_inputs(&self) -> bool {
        *self == Self::no_inputs()
    }
}

#[derive(Serialize, Deserialize)]
pub enum Event {
    /// A line for the user.
    Said(String),
    /// What is said from now on is of another failure.
    NextFailure,
    /// `stress` has failed on the input in this file.
    Found(PathBuf),
    Bundled {
        text: String,
        sources: Vec<PathBuf>,
    },
    Ended(Stage, StageResult),
}

impl Event {
    pub fn send(&self) -> Result<()> {
        // Not through `terminal`, which would strip the mark.
        Ok(writeln!(io::stdout(), "{EVENT_MARK}{}", serde_json::to_string(self)?)?)
    }

    pub fn of_line(line: &str) -> Self {
        let event = line.strip_prefix(EVENT_MARK).and_then(|json| serde_json::from_str(json).ok());
        event.unwrap_or_else(|| Self::Said(line.into()))
    }
}
