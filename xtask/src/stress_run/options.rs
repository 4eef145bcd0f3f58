//! How a stress run is to go.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::flags::seconds;

const MAX_CASES: u64 = 1 << 60;

#[derive(Default, clap::Args)]
pub struct Options {
    /// Repeat an earlier run [default: a fresh seed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Small cases for each problem [default: 100000, or as many as fit in about 4 seconds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_CASES))]
    pub cases: Option<u64>,
    /// Time for each problem's small cases; lifts the default number of them, and gives the later stages time in proportion
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Use only this family of inputs, or a stage: saved, small, consistency, growing, large, hacks, slowest
    #[arg(long, value_name = "NAME")]
    pub family: Option<String>,
    /// Shrink this failing input by the format, instead of looking for one
    #[arg(long, value_name = "FILE", conflicts_with = "family")]
    pub shrink: Option<PathBuf>,
    /// Judge the bundled file instead of the solution
    #[arg(long, conflicts_with = "against")]
    pub bundle: bool,
    /// Add the failing input to the problem's cases
    #[arg(long)]
    pub save: bool,
    /// Print one JSON object for each problem, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
}

impl Options {
    /// A fresh one is short to type, and within an `int` for a generator that calls `atoi`.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }

    pub(super) fn of_run(&self, seed: u64) -> tiltyard_stress::Options {
        let (cases, time, only) = (self.cases, self.time, self.family.clone());
        tiltyard_stress::Options { seed, cases, time, only }
    }
}
