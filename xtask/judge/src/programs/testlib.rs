//! What a checker or an interactor is given and what its exit means, by testlib's convention.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::run::Run;
use crate::Cause;

/// A wrong answer, a bad format, extra output and an early end. 3 blames the jury's side.
const REJECTING: [i32; 4] = [1, 2, 4, 8];
/// What a checker that was not written for testlib prints instead.
const REJECTING_WORDS: [&str; 4] = ["WA", "wrong", "incorrect", "fail"];
const SCORE: i32 = 7;
/// A script that crashes exits with a status that rejects, too. These are the crashes that a wrong
/// or malformed output may cause.
const REJECTING_CAUSES: [Cause; 4] =
    [Cause::Status, Cause::Assertion, Cause::Misread, Cause::OutOfBounds];

/// What the helper holds against the subject. An error if it failed by itself.
pub fn objection(run: &Run) -> Result<Option<String>> {
    let Some(fault) = run.fault_with_output() else {
        let printed = String::from_utf8_lossy(&run.output);
        let word = printed.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
        ensure!(
            !REJECTING_WORDS.iter().any(|it| word.eq_ignore_ascii_case(it)),
            "it printed {word:?} but exited with 0, which accepts; to reject, exit with 1"
        );
        return Ok(None);
    };
    match run.code {
        Some(SCORE) => bail!("it gave a score, and only a verdict can be judged: it {fault}"),
        Some(code) if REJECTING.contains(&code) && REJECTING_CAUSES.contains(&fault.cause) => {
            Ok(Some(fault.detail))
        }
        _ => Err(fault.into()),
    }
}

pub struct Files(TempDir);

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
