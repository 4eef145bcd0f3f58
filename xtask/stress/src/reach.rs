//! How far a slow helper gets, as all threads learn it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use tiltyard_input::format::{Format, ReachEstimate};
use tiltyard_input::shrink::size;
use tiltyard_judge::{Cause, Fault, Helper, show};

/// A table that is too short even for this size is a bug, and no limit that its author chose.
const TINY: u128 = 8;

pub struct Reach {
    helper: Helper,
    format: Option<Arc<Format>>,
    frontier: Mutex<Frontier>,
    first_refusal: OnceLock<Fault>,
}

/// Which inputs are held back from the helper.
enum Frontier {
    Fields(ReachEstimate),
    /// With no format: those at least as long as the shortest that exhausted it.
    Length(Option<(usize, usize)>),
}

impl Reach {
    pub fn new(helper: Helper, format: Option<&Arc<Format>>) -> Self {
        let frontier = match format {
            Some(format) => Frontier::Fields(ReachEstimate::new(format)),
            None => Frontier::Length(None),
        };
        let (format, frontier) = (format.cloned(), Mutex::new(frontier));
        Self { helper, format, frontier, first_refusal: OnceLock::new() }
    }

    pub fn allows(&self, input: &str) -> bool {
        match &*self.frontier() {
            Frontier::Fields(estimate) => estimate.allows(input),
            Frontier::Length(shortest) => shortest.is_none_or(|shortest| size(input) < shortest),
        }
    }

    pub fn managed(&self, input: &str, took: Duration) {
        if let Frontier::Fields(estimate) = &mut *self.frontier() {
            estimate.record(input, Some(took));
        }
    }

    /// Whether `fault` shows only that `input` is more than the helper was written for.
    pub fn is_ended_by(&self, fault: &Fault, input: &str) -> bool {
        match fault.cause {
            Cause::Overflow => true,
            Cause::OutOfBounds => self.largest_size(input) > TINY,
            _ => fault.is_exhaustion(),
        }
    }

    pub fn gave_up(&self, input: &str, fault: &Fault) {
        self.first_refusal.get_or_init(|| fault.clone());
        match &mut *self.frontier() {
            Frontier::Fields(estimate) => estimate.record(input, None),
            Frontier::Length(shortest) if fault.is_exhaustion() => {
                *shortest = Some(shortest.map_or(size(input), |known| known.min(size(input))));
            }
            // A crash costs little, and the next input of this length may be answered.
            Frontier::Length(_) => {}
        }
    }

    /// What the helper was kept within and why, if anything was too much for it.
    pub fn describe(&self) -> Option<String> {
        let name = self.helper.name();
        let mut parts = Vec::new();
        if let Frontier::Fields(estimate) = &*self.frontier() {
            parts.extend(
                estimate.describe().map(|bounds| format!("the {name} was kept to {bounds}")),
            );
        }
        if let Some(fault) = self.first_refusal.get() {
            let last_words = show::line(fault.detail.lines().last().unwrap_or_default(), 200);
            parts.push(format!(
                "on the first input too much for the {name}, {}: {last_words}",
                self.helper
            ));
        }
        if parts.is_empty() { None } else { Some(parts.join("; ")) }
    }

    /// With no format to name the sizes, they show as rows, and as the words or letters of a row.
    fn largest_size(&self, input: &str) -> u128 {
        if let Some(size) = self.format.as_ref().and_then(|format| format.largest_size(input)) {
            return size;
        }
        let rows = input.lines().count().saturating_sub(1);
        let widths = input.lines().map(|line| line.split_ascii_whitespace().count());
        let words = input.split_ascii_whitespace().filter(|word| word.parse::<f64>().is_err());
        widths.chain(words.map(str::len)).fold(rows, usize::max) as u128
    }

    fn frontier(&self) -> MutexGuard<'_, Frontier> {
        self.frontier.lock().expect("no holder panics")
    }
}
