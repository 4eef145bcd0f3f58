//! Trouble found in the sources that matters only if the code it is in reaches the bundle.

use std::fmt;

use anyhow::{Result, bail};

use crate::graph::CrateId;
use crate::source::text::{FilePosition, Text};

/// The bundle has errors that cargo does not find in the sources, and no caveat explains them.
#[derive(Debug)]
pub struct DoesNotCompile(pub String);

impl DoesNotCompile {
    pub fn by_our_fault(errors: &str) -> String {
        format!(
            "cargo compiles this program, but the bundler's rewriting of it does not compile. That \
             is a limit of Tiltyard, and no mistake of yours:\n{errors}"
        )
    }
}

impl fmt::Display for DoesNotCompile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for DoesNotCompile {}

/// A crate that was to be kept is none of the program's: the request is at fault, not the sources.
#[derive(Debug)]
pub struct NoSuchCrate(pub String);

impl fmt::Display for NoSuchCrate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for NoSuchCrate {}

/// So much of this published crate is in reach that it would take minutes, and fit no judge.
#[derive(Debug)]
pub struct TooLarge(pub CrateId);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("too much of a crate is in reach")
    }
}

impl std::error::Error for TooLarge {}

#[derive(Default)]
pub struct Caveats {
    refusals: Vec<(FilePosition, String)>,
    warnings: Vec<(FilePosition, String)>,
}

impl Caveats {
    pub fn refuse(&mut self, at: Option<FilePosition>, reason: impl Into<String>) {
        self.refusals.extend(at.map(|at| (at, reason.into())));
    }

    pub fn warn(&mut self, at: Option<FilePosition>, reason: impl Into<String>) {
        self.warnings.extend(at.map(|at| (at, reason.into())));
    }

    /// Fails if `bundle` still holds anything that cannot be bundled.
    pub fn check(&self, bundle: &Text) -> Result<()> {
        let refusals = held(&self.refusals, bundle);
        if !refusals.is_empty() {
            bail!("{}", refusals.join("\n"));
        }
        Ok(())
    }

    pub fn warnings(&self, bundle: &Text) -> Vec<String> {
        held(&self.warnings, bundle)
    }
}

/// Each reason once, at the first of its places that `bundle` holds.
fn held(caveats: &[(FilePosition, String)], bundle: &Text) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    caveats
        .iter()
        .filter(|(at, reason)| bundle.holds(at) && seen.insert(reason))
        .map(|(at, reason)| format!("{at}: {reason}"))
        .collect()
}
