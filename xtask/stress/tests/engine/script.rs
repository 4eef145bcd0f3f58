//! A judge and helpers that are closures, so that no process starts.
//!
//! The task is to print the length of a list, which is the input's first number.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tiltyard_input::format::Format;
use tiltyard_judge::tokens::Comparison;
use tiltyard_judge::{
    Answer, Checker, Decision, Fault, Judge, Limits, Measure, Oracle, Program, Ruling, Solver,
    Trial, Validator,
};
use tiltyard_stress::source::FormatInputs;
use tiltyard_stress::stage::{Large, STAGES, Saved, Small, Stage};
use tiltyard_stress::{Counterexample, Helpers, Inputs, Ledger, Observer, Options, Run, SavedCase};

pub const LIST: &str = "n: 1..=5000; a[n]: 1..=1e9";

/// From a list's length to an output or a crash.
pub struct Script<F>(pub F);

pub fn length(input: &str) -> u64 {
    input.split_whitespace().next().unwrap().parse().unwrap()
}

pub fn panic<T>(message: &str) -> Result<T, Fault> {
    Err(Fault::of_message(&format!("panicked at a.rs:1:1: {message}")))
}

impl<F: Fn(u64) -> Result<u64, Fault> + Send + Sync> Program for Script<F> {
    fn run(&self, input: &str, _: Option<&str>, _: Limits, _: Measure) -> Result<Ruling> {
        Ok(match self.0(length(input)) {
            Ok(number) => Ruling { output: number.to_string(), ..Ruling::default() },
            Err(fault) => Ruling { fault: Some(fault), ..Ruling::default() },
        })
    }
}

impl<F: Fn(u64) -> Result<u64, Fault> + Send + Sync> Solver for Script<F> {
    fn answer(&self, input: &str, _: Limits) -> Result<Option<Answer>> {
        Ok(Some(Answer { text: self.0(length(input))?.to_string(), took: Duration::ZERO }))
    }
}

/// It accepts an output that equals what the script gives.
impl<F: Fn(u64) -> Result<u64, Fault> + Send + Sync> Checker for Script<F> {
    fn check(&self, input: &str, output: &str, _: Option<&str>) -> Result<Decision> {
        let is_right = self.0(length(input))?.to_string() == output;
        Ok(if is_right { Decision::Accepted } else { Decision::Rejected("no".into()) })
    }
}

/// It rejects lists longer than this.
pub struct AtMost(pub u64);

impl Validator for AtMost {
    fn objection(&self, input: &str) -> Result<Option<String>> {
        Ok((length(input) > self.0).then(|| "too long".into()))
    }
}

struct Silent;

impl Observer for Silent {
    fn advance(&self, _: f64, _: &str) {}

    fn warn(&self, _: &str) {}

    fn found(&self, _: &Trial) {}
}

pub struct Scene {
    pub oracle: Oracle,
    pub helpers: Helpers,
    pub inputs: Inputs,
    pub options: Options,
    pub stages: &'static [&'static dyn Stage],
}

impl Scene {
    /// 300 small inputs of `LIST` and its large ones, with no helper.
    pub fn new() -> Self {
        let format = Arc::new(Format::parse("test", LIST).unwrap());
        Self {
            oracle: Oracle::Tokens(Comparison::default()),
            inputs: Inputs {
                saved: Vec::new(),
                sources: vec![Box::new(FormatInputs::new(&format, 1))],
            },
            helpers: Helpers { format: Some(format), ..Helpers::default() },
            options: Options { seed: 1, cases: Some(300), ..Options::default() },
            stages: &[&Saved, &Small, &Large],
        }
    }

    pub fn brute(
        mut self,
        brute: impl Fn(u64) -> Result<u64, Fault> + Send + Sync + 'static,
    ) -> Self {
        self.helpers.brute = Some(Arc::new(Script(brute)));
        self
    }

    pub fn checker(
        self,
        right: impl Fn(u64) -> Result<u64, Fault> + Send + Sync + 'static,
    ) -> Self {
        Self { oracle: Oracle::Checker(Arc::new(Script(right))), ..self }
    }

    pub fn saved(mut self, input: &str, answer: &str) -> Self {
        let (input, answer) = (input.into(), Some(answer.into()));
        self.inputs.saved.push(SavedCase {
            name: "saved".into(),
            answer_file: None,
            input,
            answer,
        });
        self
    }

    pub fn with_all_stages(self) -> Self {
        Self { stages: STAGES, ..self }
    }

    pub fn only(mut self, name: &str) -> Self {
        self.options.only = Some(name.into());
        self
    }

    pub fn judge(
        self,
        subject: impl Fn(u64) -> Result<u64, Fault> + Send + Sync + 'static,
    ) -> (Result<Option<Counterexample>>, Ledger) {
        let (judge, mut ledger) =
            (Judge::new(Script(subject), self.oracle, Limits::DEFAULT), Ledger::default());
        let run = Run::new(Some(judge), self.helpers, &self.inputs, self.options, &Silent);
        (run.search(self.stages, &mut ledger), ledger)
    }

    /// The ledger of a right subject, which must pass.
    #[track_caller]
    pub fn passes(self) -> Ledger {
        let (found, ledger) = self.judge(Ok);
        assert!(found.unwrap().is_none());
        ledger
    }

    /// Why a right subject could not be vouched for.
    #[track_caller]
    pub fn error(self) -> String {
        format!("{:#}", self.judge(Ok).0.err().expect("the run must end in an error"))
    }
}
