//! Makes a failure small in the way that its source allows.

use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_input::shrink::{self as shrinker, by_draws, size};
use tiltyard_input::{Case, Recipe};
use tiltyard_judge::functions::StressFile;
use tiltyard_judge::programs::{Checks, FormatInputs, Judge, Oracle, Patience, Source};
use tiltyard_judge::shrink::{self, Rerun, repeat, shrink};
use tiltyard_judge::{Trial, Verdict, interrupt};

use super::counterexample::Counterexample;
use super::run::StressRun;
use crate::terminal;

/// How long the next seeds of a generator are tried for a smaller failure.
const SEARCH_TIME: Duration = Duration::from_secs(3);
const SEARCH_CASES: u64 = 1000;
/// A long input that takes too long is more often slow than endless, and then cannot be shrunk.
const TIME_FOR_A_SLOW_INPUT: Duration = Duration::from_secs(2);
const LONG_INPUT_BYTES: usize = 10_000;

const CUT_SHORT: &str = "Shrinking ran out of time, so a smaller input may fail too.";
pub const UNREPEATABLE: &str =
    "It did not fail when run again, so the program is not deterministic.";

pub fn by_its_draws(
    run: &StressRun,
    mut judge: Judge,
    case: &Case,
    failure: Counterexample,
) -> Result<Counterexample> {
    let described = judge.helpers.stress_file.as_mut().map(StressFile::describe).transpose()?;
    let (families, input) =
        (described.map(|it| it.small).unwrap_or_default(), failure.trial.input.clone());
    shrunk(run, judge, failure, |attempts| by_draws(attempts, &families, case, &input))
}

/// Leaves the failure as it is unless there is a format that it fits.
pub fn by_format(
    run: &StressRun,
    mut judge: Judge,
    mut failure: Counterexample,
) -> Result<Counterexample> {
    let input = failure.trial.input.clone();
    let Some(format) = judge.helpers.format.clone().filter(|it| it.validate(&input).is_ok()) else {
        return Ok(failure);
    };
    let needs_an_answer = matches!(judge.oracle, Oracle::Tokens(_))
        && failure.fault()?.verdict == Verdict::WrongAnswer;
    if needs_an_answer && !judge.helpers.has_brute()? {
        failure.note = Some("Shrinking a wrong answer takes a brute force or a checker.");
        return Ok(failure);
    }
    judge.source = Source::Format(FormatInputs::new(&format, run.report.seed));
    judge.patience.get_or_insert_with(|| Patience::new(&format));
    shrunk(run, judge, failure, |attempts| format.shrink(&input, attempts).ok())
}

fn shrunk(
    run: &StressRun,
    mut judge: Judge,
    mut failure: Counterexample,
    shrinker: impl FnMut(&mut dyn shrinker::Failure) -> Option<String>,
) -> Result<Counterexample> {
    // It is on disk before anything else can go wrong.
    run.keep(&failure.trial)?;
    terminal::progress(format_args!("{}: a case fails; shrinking it", run.report.problem));
    let (fault, Trial { input, judged, .. }) = (failure.fault()?.clone(), &failure.trial);

    // Each step does only what it takes to see this failure again.
    let mut quick = judge.clone();
    quick.checks = if judged.is_found_by_checks { Checks::Always } else { Checks::Never };
    if fault.verdict != Verdict::WrongAnswer && !quick.oracle.is_interactor() {
        quick.oracle = Oracle::None;
    }
    let is_slow = fault.verdict == Verdict::TimeLimit && input.len() > LONG_INPUT_BYTES;
    let (time, started) =
        (if is_slow { TIME_FOR_A_SLOW_INPUT } else { shrink::TIME }, Instant::now());
    let Some(smaller) = shrink(&mut quick, &fault, time, shrinker) else {
        let passes_now = |it: Trial| it.verdict().is_none() && !it.judged.is_unchecked;
        let is_erratic =
            input.len() <= LONG_INPUT_BYTES && judge.rerun(input).is_ok_and(passes_now);
        failure.note = is_erratic.then_some(UNREPEATABLE);
        return Ok(failure);
    };
    failure.note = (!is_slow && started.elapsed() > time).then_some(CUT_SHORT);
    if smaller.input != *input
        || failure.trial.answer.is_none() && fault.verdict == Verdict::WrongAnswer
    {
        let in_full = judge.rerun(&smaller.input).ok().filter(|it| it.verdict().is_some());
        failure.trial = in_full.unwrap_or(smaller);
    } else if smaller.judged.dialogue.is_none() {
        // A failure in a batch comes without its standard error.
        failure.trial.judged.stderr = smaller.judged.stderr;
    }
    Ok(failure)
}

/// For a generator whose text cannot be edited: the smallest failure among the next few cases.
pub fn smallest_nearby(judge: &mut Judge, first: Case, mut best: Trial) -> (Case, Trial) {
    let (started, mut best_case) = (Instant::now(), first.clone());
    let Some(fault) = best.judged.fault.clone() else { return (first, best) };
    for index in first.index + 1..first.index + SEARCH_CASES {
        if started.elapsed() > SEARCH_TIME || interrupt::is_requested() {
            break;
        }
        let case = Case { index, ..first.clone() };
        let smaller = judge.generate(Recipe::Small(case.clone())).ok();
        let smaller = smaller.filter(|made| size(&made.input) < size(&best.input));
        if let Some(trial) = smaller.and_then(|made| repeat(judge, &made.input, &fault)) {
            (best_case, best) = (case, trial);
        }
    }
    (best_case, best)
}
