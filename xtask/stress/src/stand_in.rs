//! The stress file's function, as a faster stand-in for the binary.
//!
//! The function is called many times in one process, in a build with checks on, and with
//! its input as an argument. A right solution can fail for any of those reasons.

use std::sync::Arc;

use tiltyard_judge::stress_file::Role;
use tiltyard_judge::{Cause, Effort, Judge, Trial, Verdict, Workers};

use crate::sweep::Sweep;
use crate::{Examiner, Run, shrink};

/// A program that fails at random must not get through by luck.
const FRESH_RUNS: usize = 10;
const MOST_CASES_REPLAYED: u64 = 20_000;

const KEEPS_STATE: &str = "keeps state between cases, as in a `static`";
const READS_STDIN: &str = "reads standard input (stdin) by itself";
const OVER_LIMITS: &str =
    "goes over the limits only in process, as when it waits for standard input (stdin)";
const OTHER_CODE: &str = "that tests/stress.rs calls is not the main binary's";

pub struct StandIn {
    pub judge: Judge,
    /// `Some` if workers may judge whole batches: no flag or setting replaces a part of the file.
    pub workers: Option<Arc<Workers>>,
    pub has_other_binaries: bool,
}

impl StandIn {
    pub(crate) fn examiner(&self, run: &Run) -> Examiner {
        Examiner { judge: self.judge.clone(), helpers: run.helpers.clone(), reaches: None }
    }

    pub(crate) fn batches(&self) -> Option<(&Workers, Role)> {
        Some((self.workers.as_deref()?, Role::Solution))
    }

    /// What is odd about the solution, if that alone explains the failure of case `ordinal`.
    pub(crate) fn excuse(
        &self,
        run: &Run,
        sweep: Sweep,
        ordinal: u64,
        trial: &Trial,
    ) -> Option<&'static str> {
        let (function, binary) = (sweep.examiner, run.examiner_of(sweep.source).ok()?);
        let fault = trial.ruling.fault.as_ref()?;
        if fault.cause == Cause::ReadsStdin {
            Some(READS_STDIN)
        } else if matches!(fault.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            passes(&binary, trial, 1).then_some(OVER_LIMITS)
        } else if shrink::repeat(function, &trial.input, fault, Effort::SEARCH).is_some() {
            (self.has_other_binaries && passes(&binary, trial, FRESH_RUNS)).then_some(OTHER_CODE)
        } else {
            let is_by_state =
                passes(function, trial, FRESH_RUNS) && fails_alike_twice(sweep, ordinal);
            is_by_state.then_some(KEEPS_STATE)
        }
    }
}

fn passes(examiner: &Examiner, trial: &Trial, runs: usize) -> bool {
    (0..runs).all(|_| {
        examiner.judge.restart();
        examiner.rerun(&trial.input, Effort::SEARCH).is_ok_and(|trial| trial.verdict().is_none())
    })
}

/// State, unlike chance, breaks the same case of the same sequence in the same way.
fn fails_alike_twice(sweep: Sweep, ordinal: u64) -> bool {
    let first_failure = || {
        sweep.examiner.judge.restart();
        let (ordinal, trial) =
            sweep.one_by_one(0..(2 * ordinal + 100).min(MOST_CASES_REPLAYED)).stop?;
        Some((ordinal, trial.ok()?.ruling.output))
    };
    first_failure().is_some_and(|first| first_failure() == Some(first))
}
