//! How far a slow helper gets, as all threads learn it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use tiltyard_input::format::{Format, ReachEstimate};
use tiltyard_input::shrink::size;
use tiltyard_judge::{Cause, Fault, Helper, Verdict, show};

/// A table that is too short even for this size is a bug, and no limit that its author chose.
const TINY: u128 = 8;
/// The small inputs have sizes up to this.
const SMALL: u128 = 100;

pub struct Reach {
    helper: Helper,
    format: Option<Arc<Format>>,
    frontier: Mutex<Frontier>,
    first_refusal: OnceLock<Fault>,
    /// The same among the inputs beyond the small ones, which teach the frontier nothing.
    first_outgrown: OnceLock<Fault>,
}

/// Which inputs are held back from the helper.
enum Frontier {
    Fields(ReachEstimate),
    Lengths(Lengths),
}

/// With no format to name the fields, an input's length has to stand for them.
#[derive(Default)]
struct Lengths {
    longest_managed: (usize, usize),
    too_slow: Vec<(usize, usize)>,
}

impl Lengths {
    /// One slow input may be a freak, such as `n = 1` for a wrong base case, so it takes two.
    fn allows(&self, length: (usize, usize)) -> bool {
        let warnings =
            self.too_slow.iter().filter(|&&slow| self.longest_managed < slow && slow <= length);
        warnings.count() < 2
    }
}

impl Reach {
    pub fn new(helper: Helper, format: Option<&Arc<Format>>) -> Self {
        let frontier = match format {
            Some(format) => Frontier::Fields(ReachEstimate::new(format)),
            None => Frontier::Lengths(Lengths::default()),
        };
        let (format, frontier) = (format.cloned(), Mutex::new(frontier));
        Self {
            helper,
            format,
            frontier,
            first_refusal: OnceLock::new(),
            first_outgrown: OnceLock::new(),
        }
    }

    pub fn allows(&self, input: &str) -> bool {
        match &*self.frontier() {
            Frontier::Fields(estimate) => estimate.allows(input),
            Frontier::Lengths(lengths) => lengths.allows(size(input)),
        }
    }

    pub fn managed(&self, input: &str, took: Duration) {
        match &mut *self.frontier() {
            Frontier::Fields(estimate) => estimate.record(input, Some(took)),
            Frontier::Lengths(lengths) => {
                lengths.longest_managed = lengths.longest_managed.max(size(input))
            }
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

    /// Beyond the small inputs, `assert n <= 100` is a limit that its author chose, too.
    pub fn is_outgrown(&self, fault: &Fault, input: &str) -> bool {
        let is_deliberate = matches!(fault.cause, Cause::Assertion | Cause::Status);
        self.is_ended_by(fault, input) || is_deliberate && self.largest_size(input) > SMALL
    }

    pub fn note_outgrown(&self, fault: Fault) {
        self.first_outgrown.get_or_init(|| fault);
    }

    pub fn has_refused(&self) -> bool {
        self.first_refusal.get().is_some()
    }

    pub fn gave_up(&self, input: &str, fault: &Fault) {
        self.first_refusal.get_or_init(|| fault.clone());
        match &mut *self.frontier() {
            Frontier::Fields(estimate) => estimate.record(input, None),
            Frontier::Lengths(lengths) if fault.verdict == Verdict::TimeLimit => {
                lengths.too_slow.push(size(input))
            }
            // A crash costs little, and the next input of this length may be answered.
            Frontier::Lengths(_) => {}
        }
    }

    /// What the helper was kept within and why, if anything was too much for it.
    pub fn describe(&self) -> Option<String> {
        let (name, refusal) = (self.helper.name(), self.first_refusal.get());
        let bounds = match &*self.frontier() {
            Frontier::Fields(estimate) => estimate.describe(),
            Frontier::Lengths(Lengths { longest_managed: (tokens @ 2.., _), .. }) => {
                refusal.map(|_| format!("inputs of up to {tokens} tokens"))
            }
            Frontier::Lengths(_) => None,
        };
        let mut parts =
            Vec::from_iter(bounds.map(|bounds| format!("the {name} was kept to {bounds}")));
        if let Some(fault) = refusal.or(self.first_outgrown.get()) {
            let last_words = show::line(fault.detail.lines().last().unwrap_or_default(), 200);
            parts.push(format!(
                "{}: {last_words} (the first input too much for the {name})",
                self.helper
            ));
        }
        if parts.is_empty() { None } else { Some(parts.join("; ")) }
    }

    /// With no format to name the sizes, they show as rows, and as the words or letters of a row.
    /// In a single line of numbers, each may be one.
    fn largest_size(&self, input: &str) -> u128 {
        if let Some(size) = self.format.as_ref().and_then(|format| format.largest_size(input)) {
            return size;
        }
        let rows = input.lines().count().saturating_sub(1);
        let numbers =
            input.split_ascii_whitespace().map(|word| word.parse().map(i128::unsigned_abs));
        if rows == 0
            && let Ok(numbers) = numbers.collect::<Result<Vec<_>, _>>()
        {
            return numbers.iter().copied().fold(numbers.len() as u128, u128::max);
        }
        let widths = input.lines().map(|line| line.split_ascii_whitespace().count());
        let words = input.split_ascii_whitespace().filter(|word| word.parse::<f64>().is_err());
        widths.chain(words.map(str::len)).fold(rows, usize::max) as u128
    }

    fn frontier(&self) -> MutexGuard<'_, Frontier> {
        self.frontier.lock().expect("no holder panics")
    }
}
