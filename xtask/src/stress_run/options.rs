//! How a stress run is to go.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use tiltyard_judge::programs::Source;
use tiltyard_judge::sweep::Budget;

use crate::flags::seconds;

const MAX_CASES: u64 = 1 << 60;
const DEFAULT: Budget = Budget { cases: 100_000, time: Duration::from_secs(4) };
/// Most bugs show within so many of a format's inputs, so by default they get longer.
const LEAST_OF_A_FORMAT: Budget = Budget { cases: 1000, time: Duration::from_secs(12) };
/// Beside a stress file's families, which run in process, a format gets one case in so many.
const SHARE_BESIDE_FAMILIES: u64 = 10;

#[derive(Default, clap::Args)]
pub struct Options {
    /// Repeat an earlier run [default: a fresh seed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Small cases for each problem [default: 100000, or as many as fit in about 4 seconds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_CASES))]
    pub cases: Option<u64>,
    /// Time for each problem's small cases; lifts the default number of them
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// Use only this family of inputs; `small` and `large` choose a half of the run
    #[arg(long, value_name = "NAME")]
    pub family: Option<String>,
    /// Shrink this failing input by the format, instead of looking for one
    #[arg(long, value_name = "FILE", conflicts_with = "family")]
    pub shrink: Option<PathBuf>,
    /// Judge the bundled file instead of the solution
    #[arg(long, conflicts_with = "against")]
    pub bundle: bool,
    /// Add the failing input to tests/cases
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

    /// Shares the cases and the time out among `sources`, of which the first gets the most.
    pub(super) fn budgets(&self, sources: &[impl AsRef<Source>]) -> Vec<Vec<Budget>> {
        let is_default = self.cases.is_none() && self.time.is_none();
        let Budget { cases, time } = match is_default {
            true => DEFAULT,
            false => Budget {
                cases: self.cases.unwrap_or(MAX_CASES),
                time: self.time.unwrap_or(Duration::MAX),
            },
        };
        let (share, count) = (cases / SHARE_BESIDE_FAMILIES, sources.len() as u32);
        let budgets = sources.iter().enumerate().map(|(index, source)| {
            let cases = if index == 0 { cases - share * u64::from(count - 1) } else { share };
            let is_format = matches!(source.as_ref(), Source::Format(_));
            let least = (is_default && is_format && count == 1).then_some(LEAST_OF_A_FORMAT);
            [Budget { cases, time: time / count }].into_iter().chain(least).collect()
        });
        budgets.collect()
    }
}
