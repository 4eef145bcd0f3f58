//! A command in each of the parts that it can play.

use anyhow::Result;

use super::command::CommandLine;
use super::dialogue::Dialogue;
use super::process;
use super::testlib::{self, Files};
use crate::{
    Answer, Cause, Checker, Decision, Deferred, Limits, Measure, Program, Ruling, Solver, Validator,
};

/// A solution, and the interactor that it talks to if there is one.
pub(super) struct Solution {
    pub command: Deferred<CommandLine>,
    pub interactor: Option<CommandLine>,
}

impl Program for Solution {
    fn run(&self, input: &str, limits: Limits, measure: Measure) -> Result<Ruling> {
        let solution = self.command.get()?;
        match &self.interactor {
            Some(interactor) => Dialogue { solution, interactor, input, limits, measure }.hold(),
            None => Ok(process::run(solution, input.as_bytes(), limits, measure)?.into_ruling()),
        }
    }

    fn may_share_files(&self) -> bool {
        self.command.get().is_ok_and(CommandLine::is_typed)
    }
}

impl Solver for CommandLine {
    fn answer(&self, input: &str, limits: Limits) -> Result<Option<Answer>> {
        let run = process::run_helper(self, input, limits)?;
        Ok(Some(Answer { took: run.usage.cpu, text: run.into_text()? }))
    }
}

impl Validator for CommandLine {
    /// Only a status or a failed assertion rejects. Any other crash is the validator's own.
    fn objection(&self, input: &str) -> Result<Option<String>> {
        let run = process::run_helper(self, input, Limits::HELPER)?;
        match run.fault_with_output() {
            None => Ok(None),
            Some(fault) if matches!(fault.cause, Cause::Status | Cause::Assertion) => {
                Ok(Some(fault.detail))
            }
            Some(fault) => Err(fault.into()),
        }
    }
}

impl Checker for CommandLine {
    fn check(&self, input: &str, output: &str, answer: Option<&str>) -> Result<Decision> {
        Decision::of_checker(output, answer, |output, answer| {
            let files = Files::new()?;
            let mut checker = self.clone();
            for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
                checker = checker.with_argument(files.add(name, text)?);
            }
            let run = process::run_helper(&checker, "", Limits::HELPER)?;
            Ok(testlib::objection(&run)?.map(|objection| format!("the checker {objection}")))
        })
    }
}

impl CommandLine {
    /// Runs it as a generator.
    pub fn generate(&self, seed: u64) -> Result<String> {
        let generator = self.clone().with_argument(seed.to_string());
        process::run_helper(&generator, "", Limits::HELPER)?.into_text()
    }
}
