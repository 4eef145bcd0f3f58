//! Makes a failing input small, by rerunning the subject on what a shrinker proposes.

use std::time::{Duration, Instant};

use tiltyard_input::format::Format;
use tiltyard_input::shrink::{Failure, by_draws};
use tiltyard_input::{Case, Generated, Recipe};
use tiltyard_judge::stress_file::StressFile;
use tiltyard_judge::{Checks, Effort, Fault, Trial, Verdict, interrupt};

use crate::{Counterexample, Examiner, Note, Run};

pub const TIME: Duration = Duration::from_secs(12);
/// Every step of shrinking a hang would cost the whole limit, so this one is tried first.
const SHORT_LIMIT: Duration = Duration::from_millis(100);
/// A long input that takes too long is more often slow than endless, and then cannot be shrunk.
const TIME_FOR_A_SLOW_INPUT: Duration = Duration::from_secs(2);
const LONG_INPUT_BYTES: usize = 10_000;

/// What proposes smaller inputs.
#[derive(Clone, Copy)]
pub enum Method<'a> {
    /// Edits of the input's values.
    Format(&'a Format),
    /// Edits of the draws that made `case`, or fresh cases of these families.
    Draws { file: &'a dyn StressFile, families: &'a [String], case: &'a Case },
}

/// Leaves the failure as it is unless there is a format that it fits.
pub(crate) fn by_format(run: &Run, failure: Counterexample) -> Counterexample {
    let (Some(format), Ok(examiner)) = (&run.helpers.format, run.examiner()) else {
        return failure;
    };
    if format.validate(&failure.trial.input).is_err() {
        return failure;
    }
    let gives_answers = run.helpers.brute.is_some() || run.helpers.reference.is_some();
    if failure.fault().verdict == Verdict::WrongAnswer
        && !gives_answers
        && !examiner.judge.oracle().has_checker()
    {
        return Counterexample { note: Some(Note::NeedsAnswers), ..failure };
    }
    counterexample(run, &examiner, Method::Format(format), failure)
}

pub(crate) fn counterexample(
    run: &Run,
    examiner: &Examiner,
    method: Method,
    mut failure: Counterexample,
) -> Counterexample {
    run.observer.found(&failure.trial);
    let (verdict, input) = (failure.fault().verdict, &failure.trial.input);
    let is_long = input.len() > LONG_INPUT_BYTES;
    let is_slow = verdict == Verdict::TimeLimit && is_long;
    let (time, started) = (if is_slow { TIME_FOR_A_SLOW_INPUT } else { TIME }, Instant::now());
    let Some(smaller) = smallest(examiner, method, &failure.trial, time) else {
        let passes = |trial: Trial| trial.verdict().is_none() && !trial.ruling.is_unchecked();
        if !is_long && examiner.rerun(input, Effort::SEARCH).is_ok_and(passes) {
            failure.note = Some(Note::Unrepeatable);
        }
        return failure;
    };
    if !is_slow && started.elapsed() > time {
        failure.note = Some(Note::CutShort);
    }
    let lacks_answer = failure.trial.answer.is_none() && verdict == Verdict::WrongAnswer;
    if smaller.input != *input || lacks_answer {
        // Shrinking has left out the answer or the checks, and the report wants both.
        failure.trial = match examiner.rerun(&smaller.input, Effort::SEARCH) {
            Ok(in_full) if in_full.verdict().is_some() => in_full,
            _ => smaller,
        };
    } else if smaller.ruling.dialogue.is_none() {
        // A failure in a batch comes without its standard error.
        failure.trial.ruling.stderr = smaller.ruling.stderr;
    }
    failure
}

/// The smallest input found within about `time` that fails as `failed` did, judged once more in a
/// fresh process. `None` if there is none.
pub fn smallest(
    examiner: &Examiner,
    method: Method,
    failed: &Trial,
    time: Duration,
) -> Option<Trial> {
    let (fault, deadline) = (failed.ruling.fault.as_ref()?, Instant::now() + time);
    // Each step does only what it takes to see this failure again.
    let effort = Effort {
        checks: if failed.ruling.is_found_by_checks { Checks::Always } else { Checks::Never },
        asks_oracle: fault.verdict == Verdict::WrongAnswer,
        ..Effort::QUICK
    };
    let attempt = |cut_off| {
        let effort_of_a_step = Effort { cut_off, ..effort };
        let steps = &mut Recurrence { examiner, method, fault, effort: effort_of_a_step, deadline };
        let shrunk = match method {
            Method::Format(format) => format.shrink(&failed.input, steps).ok(),
            Method::Draws { families, case, .. } => by_draws(steps, families, case, &failed.input),
        };
        repeat(examiner, &shrunk?, fault, effort)
    };
    if fault.verdict == Verdict::TimeLimit
        && let Some(hang) = attempt(Some(SHORT_LIMIT))
    {
        return Some(hang);
    }
    if Instant::now() < deadline { attempt(None) } else { None }
}

/// The trial of `input` in a fresh process, if it fails as `fault` says.
pub(crate) fn repeat(
    examiner: &Examiner,
    input: &str,
    fault: &Fault,
    effort: Effort,
) -> Option<Trial> {
    examiner.judge.restart();
    fails_alike(examiner, input, fault, effort)
}

fn fails_alike(examiner: &Examiner, input: &str, fault: &Fault, effort: Effort) -> Option<Trial> {
    let trial = examiner.rerun(input, effort).ok()?;
    trial.ruling.fault.as_ref()?.is_like(fault).then_some(trial)
}

struct Recurrence<'a> {
    examiner: &'a Examiner,
    method: Method<'a>,
    fault: &'a Fault,
    effort: Effort,
    deadline: Instant,
}

impl Failure for Recurrence<'_> {
    fn generate(&mut self, recipe: Recipe) -> Option<Generated> {
        let Method::Draws { file, .. } = self.method else { return None };
        file.generate(recipe).ok()
    }

    fn recurs_on(&mut self, input: &str) -> bool {
        fails_alike(self.examiner, input, self.fault, self.effort).is_some()
    }

    fn is_over(&self) -> bool {
        Instant::now() > self.deadline || interrupt::is_requested()
    }
}
