//! Whether a failure of the stress file's function is the binary's too.
//!
//! The function is called many times in one process, in a build that is not optimised, and with
//! its input as an argument. A right solution can fail for any of those reasons.

use anyhow::Result;
use tiltyard_judge::programs::{Judge, Source};
use tiltyard_judge::shrink::{Rerun, repeat};
use tiltyard_judge::sweep::{Plan, one_by_one};
use tiltyard_judge::{Trial, Verdict};

use super::run::StressRun;

/// A program that fails at random must not get through by luck.
const FRESH_RUNS: usize = 10;
const MOST_CASES_REPLAYED: u64 = 20_000;

const KEEPS_STATE: &str = "keeps state between cases, as in a `static`";
const READS_STDIN: &str = "reads standard input (stdin) by itself";
const OVER_LIMITS: &str =
    "goes over the limits only in process, as when it waits for standard input (stdin)";
const OTHER_CODE: &str = "that tests/stress.rs calls is not the main binary's";

/// What is odd about the solution, if that alone explains the failure of case `ordinal`.
pub fn excuse(
    run: &mut StressRun,
    function: &mut Judge,
    (plan, ordinal): (&Plan, u64),
    trial: &Trial,
) -> Result<Option<&'static str>> {
    let Some(fault) = trial.judged.fault.as_ref().filter(|_| run.binary.is_some()) else {
        return Ok(None);
    };
    let mut binary = run.judge_of_binary(&Source::Families)?;
    let has_other_binaries = run.setup.problem.is_some_and(|it| it.binaries().count() > 1);
    Ok(match fault.verdict {
        _ if fault.is_from_reading_stdin() => Some(READS_STDIN),
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            passes(&mut binary, trial, 1).then_some(OVER_LIMITS)
        }
        _ if repeat(function, &trial.input, fault).is_some() => {
            (has_other_binaries && passes(&mut binary, trial, FRESH_RUNS)).then_some(OTHER_CODE)
        }
        _ => {
            let is_by_state =
                passes(function, trial, FRESH_RUNS) && fails_alike_twice(function, plan, ordinal);
            is_by_state.then_some(KEEPS_STATE)
        }
    })
}

fn passes(judge: &mut Judge, trial: &Trial, runs: usize) -> bool {
    (0..runs).all(|_| {
        judge.restart();
        judge.rerun(&trial.input).is_ok_and(|trial| trial.verdict().is_none())
    })
}

/// State, unlike chance, breaks the same case of the same sequence in the same way.
fn fails_alike_twice(function: &mut Judge, plan: &Plan, ordinal: u64) -> bool {
    let mut first_failure = || {
        function.restart();
        let cases = 0..(2 * ordinal + 100).min(MOST_CASES_REPLAYED);
        let (ordinal, trial) = one_by_one(function, plan, cases).stop?;
        Some((ordinal, trial.ok()?.judged.output))
    };
    first_failure().is_some_and(|first| first_failure() == Some(first))
}
