//! What a checker or an interactor is given and what its exit means, by testlib's convention.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::run::{Run, scratch_folder};
use crate::Cause;

/// A wrong answer, a bad format, extra output and an early end. 3 blames the jury's side.
const REJECTING: [i32; 4] = [1, 2, 4, 8];
/// What a checker that was not written for testlib prints instead.
const REJECTING_WORDS: &str =
    "wa wrong incorrect fail failed false bad invalid error reject rejected mismatch";
/// A line that starts with one of these accepts, whatever it goes on to quote.
const ACCEPTING_WORDS: [&str; 4] = ["ok", "ac", "accepted", "correct"];
const SCORE: i32 = 7;
/// How testlib's message begins when it gives part of the points. It may exit with 0 all the same.
const PARTIAL: [&str; 2] = ["partially correct", "points "];
pub const ICPC_ACCEPTED: i32 = 42;
const ICPC_REJECTED: i32 = 43;
const TESTLIB: &str = "Only testlib's convention is supported: a checker gets the files INPUT OUTPUT \
    ANSWER, and exits with 0 to accept and 1 to reject";
/// A script that crashes exits with a status that rejects, too. These are the crashes that a wrong
/// or malformed output may cause.
const REJECTING_CAUSES: [Cause; 4] =
    [Cause::Status, Cause::Assertion, Cause::Misread, Cause::OutOfBounds];

/// What the helper holds against the subject's `output`. An error if it failed by itself.
pub fn objection(run: &Run, output: &str) -> Result<Option<String>> {
    let Some(fault) = run.fault_with_output() else {
        refuse_other_dialects(run, output)?;
        return Ok(None);
    };
    match run.code {
        Some(code @ (ICPC_ACCEPTED | ICPC_REJECTED)) => bail!(
            "it exited with {code}, as an output validator of an ICPC problem package does. {TESTLIB}"
        ),
        Some(SCORE) => bail!("it gave a score, and only a verdict can be judged: it {fault}"),
        Some(code) if REJECTING.contains(&code) && REJECTING_CAUSES.contains(&fault.cause) => {
            Ok(Some(fault.detail))
        }
        _ => Err(fault.into()),
    }
}

/// Status 0 accepts, unless the helper has said something else in another way.
fn refuse_other_dialects(run: &Run, output: &str) -> Result<()> {
    let printed = String::from_utf8_lossy(&run.output);
    let (printed, said) = (printed.trim(), run.stderr.lines().last().unwrap_or_default());
    let lines = [printed.lines().next(), printed.lines().last(), Some(said)];
    if let Some(line) = lines.into_iter().flatten().find(|line| is_rejection(line, output)) {
        bail!("it printed {line:?} but exited with 0, which accepts; to reject, exit with 1");
    }
    if let Some(score) =
        [said, printed].iter().find(|text| PARTIAL.iter().any(|it| text.starts_with(it)))
    {
        bail!("it gave a score, and only a verdict can be judged: {score}");
    }
    // A lone `1` accepts in either convention.
    let is_score = printed.parse().is_ok_and(|score: f64| (0.0..=1.0).contains(&score));
    ensure!(
        (!is_score || printed == "1") && !said.starts_with("translate:"),
        "it printed the score {printed}, as a checker for CMS does. {TESTLIB}"
    );
    Ok(())
}

/// A word of the subject's own `output` may be only an echo of it. Past the first few words comes
/// detail, as in "the sums agree with error 0".
fn is_rejection(line: &str, output: &str) -> bool {
    let words = line.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let words: Vec<_> = words.map(str::to_lowercase).collect();
    let is_verdict = |(at, word): (usize, &String)| {
        let is_known = REJECTING_WORDS.split(' ').any(|it| it == word) || words == ["no"];
        // "error 1e-9" is a measurement.
        let is_measured = word == "error" && words[at..].concat().contains(char::is_numeric);
        is_known
            && !is_measured
            && !output.split_whitespace().any(|it| it.eq_ignore_ascii_case(word))
    };
    !words.first().is_some_and(|first| ACCEPTING_WORDS.contains(&first.as_str()))
        && words.iter().enumerate().take(3).any(is_verdict)
}

pub struct Files(TempDir);

impl Files {
    pub fn new() -> Result<Self> {
        Ok(Self(scratch_folder()?))
    }

    pub fn add(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.0.path().join(name);
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}
