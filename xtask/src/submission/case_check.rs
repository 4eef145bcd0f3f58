//! Runs the saved cases through what is about to be submitted.

use std::path::Path;

use anyhow::Result;
use tiltyard_judge::programs::{CommandLine, Executable};
use tiltyard_judge::{Effort, Oracle, Verdict};

use super::Options;
use crate::cases::{self, CaseFiles, Cases};
use crate::setup::Setup;

/// What to do about a case that stands between a solution and the judge.
pub fn way_out(verdict: Verdict, oracle: &Oracle) -> &'static str {
    match (verdict, oracle) {
        (Verdict::WrongAnswer, Oracle::Tokens(_) | Oracle::StressFile(..)) => {
            "If several answers are right, add checker.py, or give `bundle` or `submit` --no-check."
        }
        _ => "To have the file all the same, give `bundle` or `submit` --no-check.",
    }
}

#[derive(Default)]
pub struct CaseCheck {
    cases: Vec<CaseFiles>,
    /// What the last check that passed amounts to.
    pub summary: String,
    pub passed: usize,
    pub failure: String,
    pub way_out: &'static str,
}

impl CaseCheck {
    pub fn not_run(why: &str) -> Self {
        Self { summary: format!("not run: {why}"), ..Self::default() }
    }

    pub fn new(setup: &Setup, options: &Options) -> Result<Self> {
        let Cases { list, reason_for_none } = Cases::of(setup)?;
        if options.no_check {
            return Ok(Self::not_run(&format!("--no-check skipped {} cases", list.len())));
        } else if list.is_empty() {
            return Ok(Self::not_run(&reason_for_none));
        }
        Ok(Self { cases: list, ..Self::default() })
    }

    /// The name of the first case that fails with Windows' line ends.
    pub fn first_failure_on_crlf(&self, setup: &Setup, executable: &Path) -> Result<Option<&str>> {
        if self.cases.is_empty() || setup.has_interactor()? {
            return Ok(None);
        }
        let judge = setup.judge(CommandLine::program(executable))?;
        for case in &self.cases {
            let (input, answer) = (case.input()?.replace('\n', "\r\n"), case.answer()?);
            // A checker is the user's own, and need not read such an input.
            let effort = Effort { asks_oracle: !judge.oracle().is_program(), ..Effort::QUICK };
            let verdict = judge.rule(&input, answer.as_deref(), effort)?.verdict();
            if matches!(verdict, Some(Verdict::WrongAnswer | Verdict::RuntimeError)) {
                return Ok(Some(&case.name));
            }
        }
        Ok(None)
    }

    pub fn passes(
        &mut self,
        setup: &Setup,
        program: impl FnOnce() -> Result<Executable>,
    ) -> Result<bool> {
        if self.cases.is_empty() {
            return Ok(true);
        }
        let judge = setup.judge(program()?)?;
        let (mut failures, mut unchecked) = (Vec::new(), 0);
        for (case, trial) in cases::run_all(&judge, &self.cases) {
            let trial = trial?;
            unchecked += usize::from(trial.ruling.is_unchecked());
            let failure = trial.verdict().zip(cases::failure(setup, &judge, case, &trial));
            failures.extend(failure.map(|(verdict, why)| (&case.name, verdict, why)));
        }
        let total = self.cases.len();
        let Some((name, verdict, why)) = failures.first() else {
            self.passed = total - unchecked;
            self.summary = format!("passed {} of {total} cases", self.passed);
            self.summary
                .extend((unchecked > 0).then(|| format!("; {unchecked} had no answer to check")));
            return Ok(true);
        };
        self.way_out = way_out(*verdict, judge.oracle());
        self.failure =
            format!("it fails {} of {total} cases, first {name}\n\n{why}", failures.len());
        Ok(false)
    }
}
