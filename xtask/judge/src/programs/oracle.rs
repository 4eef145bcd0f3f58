//! What decides whether an output is right.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::command::CommandLine;
use super::process::{self, Measure};
use super::testlib;
use crate::functions::{Checking, StressFile};
use crate::protocol::OtherVersion;
use crate::tokens::Comparison;
use crate::{Limits, Ruling, Worker, interrupt, text};

#[derive(Clone)]
pub enum Oracle {
    Tokens(Comparison),
    /// Tokens, and where they differ, the checker or the tolerance of the stress file.
    StressFile(Comparison),
    Checker(CommandLine),
    /// The checker, if any, gets what the interactor wrote to its output file.
    Interactor {
        interactor: CommandLine,
        checker: Option<CommandLine>,
    },
    /// Only crashes and limits are judged.
    None,
}

impl Oracle {
    pub fn is_interactor(&self) -> bool {
        matches!(self, Self::Interactor { .. })
    }

    pub(super) fn takes_an_answer(&self) -> bool {
        !matches!(self, Self::Interactor { .. } | Self::None)
    }

    pub(super) fn rule(
        &self,
        stress_file: Option<&mut Worker>,
        input: &str,
        output: &str,
        answer: Option<&str>,
    ) -> Result<Ruling> {
        let answer = answer.map(|answer| text::without_typography(answer, output));
        let answer = answer.as_deref();
        match (self, stress_file) {
            (Self::StressFile(comparison), Some(file)) => {
                ask_stress_file(file, *comparison, input, output, answer)
            }
            (Self::Tokens(comparison) | Self::StressFile(comparison), _) => {
                Ok(answer.map_or(Ruling::Unchecked, |answer| comparison.judge(output, answer)))
            }
            (Self::Checker(checker) | Self::Interactor { checker: Some(checker), .. }, _) => {
                Ruling::of_checker(output, answer, |output, answer| {
                    ask_checker(checker, [input, output, answer])
                })
            }
            (Self::Interactor { checker: None, .. }, _) => Ok(Ruling::Accepted),
            (Self::None, _) => Ok(Ruling::Unchecked),
        }
    }
}

/// The file is built only when it is asked, so output that matches never waits for that.
fn ask_stress_file(
    file: &mut Worker,
    comparison: Comparison,
    input: &str,
    output: &str,
    answer: Option<&str>,
) -> Result<Ruling> {
    let Some(answer) = answer else {
        return file.describe().map_or(Ok(Ruling::Unchecked), |_| file.check(input, output, None));
    };
    let Ruling::Rejected(difference) = comparison.judge(output, answer) else {
        return Ok(Ruling::Accepted);
    };
    let described = file.describe();
    interrupt::check()?;
    match described.map(|description| description.checking) {
        Ok(Checking::Tokens(own)) if own.tolerance.is_none() => Ok(Ruling::Rejected(difference)),
        Ok(Checking::Tokens(own)) => {
            let tolerance = comparison.tolerance.or(own.tolerance);
            Ok(Comparison { tolerance, floats: own.floats, ..comparison }.judge(output, answer))
        }
        Ok(Checking::Checker) => file.check(input, output, Some(answer)),
        Err(error) if error.is::<OtherVersion>() => Err(error),
        Err(error) => Ok(Ruling::Rejected(format!(
            "{difference}\nIf tests/stress.rs has a checker or a tolerance, it was not asked: {error:#}"
        ))),
    }
}

fn ask_checker(
    checker: &CommandLine,
    [input, output, answer]: [&str; 3],
) -> Result<Option<String>> {
    let files = Files::new()?;
    let mut checker = checker.clone();
    for (name, text) in [("input", input), ("output", output), ("answer", answer)] {
        checker = checker.with_argument(files.add(name, text)?);
    }
    let run = process::run(&checker, b"", Limits::HELPER, Measure::No)?;
    Ok(testlib::objection(&run)?.map(|objection| format!("the checker {objection}")))
}

/// The files that a checker or an interactor is given.
pub(super) struct Files(TempDir);

impl Files {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir().context("cannot make a temporary folder")?))
    }

    pub fn add(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.0.path().join(name);
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}
