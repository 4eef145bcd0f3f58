//! What a checker or an interactor is given and what its exit means, by testlib's convention.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::run::{Run, scratch_folder};
use crate::Cause;

/// A wrong answer, a bad format, extra output and an early end. 3 blames the jury's side.
const REJECTING: [i32; 4] = [1, 2, 4, 8];
/// What a checker that was not written for testlib prints instead.
const REJECTING_WORDS: [&str; 4] = ["WA", "wrong", "incorrect", "fail"];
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

/// What the helper holds against the subject. An error if it failed by itself.
pub fn objection(run: &Run) -> Result<Option<String>> {
    let Some(fault) = run.fault_with_output() else {
        refuse_other_dialects(run)?;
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
fn refuse_other_dialects(run: &Run) -> Result<()> {
    let printed = String::from_utf8_lossy(&run.output);
    let (printed, said) = (printed.trim(), run.stderr.lines().last().unwrap_or_default());
    let word = printed.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    ensure!(
        !REJECTING_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)),
        "it printed {word:?} but exited with 0, which accepts; to reject, exit with 1"
    );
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
