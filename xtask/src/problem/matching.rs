//! cargo-compete's kinds of match: its ways to compare an output with an answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;
use tiltyard_judge::programs::{CheckerProgram, CommandLine};
use tiltyard_judge::tokens::Comparison;
use tiltyard_judge::{Checker, Decision, Oracle, Scrutiny, show};

/// Gives the script its files as variables, and its verdict as testlib's status. A script that
/// cannot start has not rejected anything.
const ADAPTER: &str = r#"cd "$1" && INPUT=$2 ACTUAL_OUTPUT=$3 EXPECTED_OUTPUT=$4 bash -c "$0" >&2
case $? in 0) exit 0;; 126|127) exit 3;; *) exit 1;; esac"#;

#[derive(Clone, PartialEq, Deserialize)]
pub enum Match {
    Exact,
    Lines,
    SplitWhitespace,
    Float {
        relative_error: Option<f64>,
        absolute_error: Option<f64>,
    },
    Checker {
        cmd: String,
        #[serde(skip)]
        folder: PathBuf,
    },
}

impl Match {
    /// A checker runs in `package_folder`.
    pub(super) fn read(kind: &Value, package_folder: &Path) -> Result<Self> {
        let mut kind = Self::deserialize(kind).context("bad `match`")?;
        if let Self::Checker { folder, .. } = &mut kind {
            *folder = package_folder.into();
        }
        Ok(kind)
    }

    /// For answers that are not the suite's own, such as a brute force's, whose spacing is no model.
    pub fn loosely(&self) -> Result<Oracle> {
        let tolerance = match self {
            Self::Checker { .. } => return self.oracle(),
            Self::Float { relative_error, absolute_error } => {
                relative_error.iter().chain(absolute_error).copied().reduce(f64::max)
            }
            Self::Exact | Self::Lines | Self::SplitWhitespace => None,
        };
        Ok(Oracle::Tokens(Comparison {
            tolerance,
            floats: tolerance.is_some(),
            ignore_case: false,
        }))
    }

    pub fn oracle(&self) -> Result<Oracle> {
        let Self::Checker { cmd, folder } = self else {
            return Ok(Oracle::Checker(Arc::new(self.clone())));
        };
        let bash =
            tiltyard_judge::os::shell::find_program("bash").context("its checker needs bash")?;
        let command = CommandLine::of_words(&[
            bash.into(),
            "-c".into(),
            ADAPTER.into(),
            cmd.into(),
            folder.into(),
        ]);
        let checker = CheckerProgram { command, scrutiny: Scrutiny::default(), takes_answer: true };
        Ok(Oracle::Checker(Arc::new(checker)))
    }
}

impl Checker for Match {
    fn check(&self, _input: &str, output: &str, answer: Option<&str>) -> Result<Decision> {
        let Some(answer) = answer else { return Ok(Decision::Unchecked) };
        let kind = match *self {
            Self::Float { relative_error, absolute_error } => {
                return Ok(floats(
                    output,
                    answer,
                    relative_error.unwrap_or(0.0),
                    absolute_error.unwrap_or(0.0),
                ));
            }
            Self::Exact if output != answer => Some("Exact"),
            Self::Lines if !output.lines().eq(answer.lines()) => Some("Lines"),
            _ => None,
        };
        Ok(match (Comparison::default().judge(output, answer), kind) {
            (Decision::Accepted, Some(kind)) => Decision::Rejected(format!(
                "only its white space differs, which counts under `match: {kind}`.\n\
                 If the judge allows that, set `match: SplitWhitespace`."
            )),
            (decision, _) => decision,
        })
    }
}

fn floats(output: &str, answer: &str, relative: f64, absolute: f64) -> Decision {
    let (got, expected) =
        (Vec::from_iter(output.split_whitespace()), Vec::from_iter(answer.split_whitespace()));
    let is_close = |got: &str, expected: &str| match (got.parse::<f64>(), expected.parse::<f64>()) {
        (Ok(got), Ok(expected)) if expected.is_finite() => {
            (got - expected).abs() <= absolute.max(relative * expected.abs())
        }
        _ => got == expected,
    };
    let why = match got.iter().zip(&expected).position(|(got, expected)| !is_close(got, expected)) {
        Some(at) => format!(
            "token {}: expected \"{}\", got \"{}\"",
            at + 1,
            show::line(expected[at], 40),
            show::line(got[at], 40)
        ),
        None if got.len() != expected.len() => {
            format!("expected {} tokens, got {}", expected.len(), got.len())
        }
        None => return Decision::Accepted,
    };
    Decision::Rejected(why)
}
