//! Looks for a shorter failing input that no single edit of the best one leads to.

use std::time::{Duration, Instant};

use super::lower;
use super::reducer::{Candidate, Reducer};
use crate::format::edit::{Input, RandomEdits};
use crate::format::make::maker::make;
use crate::format::make::{FirstInput, mix};
use crate::format::reach::ReachEstimate;
use crate::format::run::values::Entry;

/// The search ends after a number of runs that grows with what there is to gain, or after so many
/// candidates, of which most were not worth a run.
const MAX_RUNS: usize = 900;
const RUNS_PER_TOKEN: usize = 60;
const RUNS_FOR_DIGITS: usize = 300;
const RUNS_PER_BYTE: usize = 12;
const MAX_CANDIDATES: usize = 8000;
/// A longer input is only compared with fresh small ones.
const MAX_ENTRIES_TO_WALK: usize = 400;
/// A run this long that did not fail was probably a brute force that gave up.
const GAVE_UP: Duration = Duration::from_millis(700);

struct Explorer<'a, 'b> {
    reducer: &'a mut Reducer<'b>,
    edits: RandomEdits<'b>,
    reach: ReachEstimate,
    longest: usize,
}

/// Alternates between fresh small inputs and a random walk among failing ones, from which it tries
/// to remove something. The walk also raises values, since a sum of two terms overflows only if
/// they are larger than those of three.
///
/// Says whether it found fewer tokens or letters. Shorter numbers are adopted on the way.
pub fn smaller(reducer: &mut Reducer, first_input: &FirstInput) -> bool {
    let least = reducer.weigh(Input::new(reducer.spec, first_input.entries.clone())).weight;
    let ((tokens, _), bytes) = reducer.weight.length();
    let mut numbers = reducer.best.entries.iter().filter_map(Entry::number);
    let has_long_number = numbers.any(|number| number.unsigned_abs() > 9);
    let runs = RUNS_PER_TOKEN * tokens.saturating_sub(least.tokens_and_letters.0)
        + RUNS_PER_BYTE * bytes
        + if has_long_number { RUNS_FOR_DIGITS } else { 0 };
    let (last_run, mut current) = (reducer.runs + runs.min(MAX_RUNS), reducer.best.clone());
    let mut explorer = Explorer {
        edits: RandomEdits::new(reducer.editor, reducer.runs as u64),
        reach: ReachEstimate::of(reducer.spec.clone()),
        longest: reducer.longest().max(1),
        reducer,
    };
    for turn in 0..MAX_CANDIDATES {
        let (tokens_and_letters, length) =
            (explorer.reducer.weight.tokens_and_letters, explorer.reducer.weight.length());
        if explorer.reducer.runs >= last_run
            || explorer.reducer.is_over()
            || length <= least.length()
        {
            break;
        }
        let is_shorter = |candidate: &Candidate| candidate.weight.length() < length;
        let candidate = match turn % 4 {
            0 => explorer.fresh(first_input).filter(is_shorter),
            2 if tokens_and_letters <= least.tokens_and_letters => {
                explorer.fresh(first_input).filter(is_shorter)
            }
            _ if current.entries.len() > MAX_ENTRIES_TO_WALK => None,
            1 => explorer
                .changed(&current)
                .filter(|changed| changed.weight.tokens_and_letters <= tokens_and_letters),
            _ if tokens_and_letters <= least.tokens_and_letters => {
                explorer.changed(&current).filter(is_shorter)
            }
            _ => explorer
                .shortened(&current)
                .filter(|shorter| shorter.weight.tokens_and_letters < tokens_and_letters),
        };
        let Some(found) = candidate.filter(|candidate| explorer.fails(&candidate.input)) else {
            continue;
        };
        current = found.input.clone();
        if is_shorter(&found) && explorer.reducer.try_candidate(found) {
            if explorer.reducer.weight.tokens_and_letters < tokens_and_letters {
                return true;
            }
            explorer.reducer.repeat(lower::all);
            current = explorer.reducer.best.clone();
        }
    }
    false
}

impl Explorer<'_, '_> {
    fn fails(&mut self, input: &Input) -> bool {
        if self.reducer.has_run(input) || !self.reach.allows(&input.text) {
            return false;
        }
        let started = Instant::now();
        let fails = self.reducer.fails(input);
        // Any finished run counts as instant, so that a busy machine shrinks to the same input.
        let has_finished = fails || started.elapsed() < GAVE_UP;
        self.reach.record(&input.text, has_finished.then_some(Duration::ZERO));
        fails
    }

    fn fresh(&mut self, first_input: &FirstInput) -> Option<Candidate> {
        let (spec, random) = (self.reducer.spec, &mut self.edits.context.random);
        let cap = mix::cap(random, self.longest as i128);
        let blueprint = mix::blueprint(spec, random, cap, first_input.needs);
        Some(self.reducer.weigh(Input::new(spec, make(spec, &blueprint, random.bits()).ok()?)))
    }

    fn shortened(&mut self, input: &Input) -> Option<Candidate> {
        let shorter = self.edits.shortened(input)?;
        if self.reducer.has_run(&shorter) {
            self.changed(&shorter)
        } else {
            Some(self.reducer.weigh(shorter))
        }
    }

    fn changed(&mut self, input: &Input) -> Option<Candidate> {
        Some(self.reducer.weigh(self.edits.changed(input)?))
    }
}
