//! A command in each of the parts that it can play.

use anyhow::Result;

use super::command::CommandLine;
use super::dialogue::Dialogue;
use super::process;
use super::testlib::{self, Files, ICPC_ACCEPTED};
use crate::{
    Answer, Cause, Checker, Decision, Deferred, Limits, Measure, Program, Ruling, Scrutiny, Solver,
    Validator,
};

/// A solution, and the interactor that it talks to if there is one.
pub(super) struct Solution {
    pub command: Deferred<CommandLine>,
    pub interactor: Option<CommandLine>,
}

impl Program for Solution {
    fn run(
        &self,
        input: &str,
        answer: Option<&str>,
        limits: Limits,
        measure: Measure,
    ) -> Result<Ruling> {
        let solution = self.command.get()?;
        match &self.interactor {
            Some(interactor) => {
                Dialogue { solution, interactor, input, answer, limits, measure }.hold()
            }
            None => Ok(process::run(solution, input.as_bytes(), limits, measure)?.into_ruling()),
        }
    }

    fn restart(&self) {
        if let Ok(Some((script, _))) = self.command.get().map(CommandLine::script) {
            script.restart();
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
            Some(_) if run.code == Some(ICPC_ACCEPTED) => Ok(None),
            Some(fault) if matches!(fault.cause, Cause::Status | Cause::Assertion) => {
                Ok(Some(fault.detail))
            }
            Some(fault) => Err(fault.into()),
        }
    }
}

pub struct CheckerProgram {
    pub command: CommandLine,
    pub scrutiny: Scrutiny,
    /// Otherwise it gets only the input and the output.
    pub takes_answer: bool,
}

impl Checker for CheckerProgram {
    fn check(&self, input: &str, output: &str, answer: Option<&str>) -> Result<Decision> {
        self.scrutiny.decide(output, answer, |output, answer| {
            let files = Files::new()?;
            let mut checker = self.command.clone();
            let answer = self.takes_answer.then_some(("answer", answer));
            for (name, text) in [("input", input), ("output", output)].into_iter().chain(answer) {
                checker = checker.with_argument(files.add(name, text)?);
            }
            let run = process::run_helper(&checker, "", Limits::HELPER)?;
            Ok(testlib::objection(&run, output)?
                .map(|objection| format!("the checker {objection}")))
        })
    }
}

impl CommandLine {
    /// Runs it as a generator.
    pub fn generate(&self, seed: u64, size: usize) -> Result<String> {
        let generator = self.clone().with_fixed_hashing().with_argument(seed.to_string());
        let generator = generator.with_variable("TILTYARD_SIZE", &size.to_string());
        process::run_helper(&generator, "", Limits::HELPER)?.into_text()
    }
}
