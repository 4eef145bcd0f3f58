//! Carries older crates forward with the compiler's own migration fixes.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;

use super::lints::{STEPS, changes_behaviour, has_destructors, left_behind};
use crate::caveat::{Caveats, DoesNotCompile};
use crate::cfg::CfgSetting;
use crate::graph::{BINARY, CrateId, CrateKind, CrateSources};
use crate::job::BundleJob;
use crate::rustc::{Finding, Rustc};
use crate::source::Lexed;
use crate::source::edits::Edits;
use crate::source::tokens::words;

/// Lints about code that the next edition merely frowns on.
const HARMLESS: [&str; 2] = ["static_mut_refs", "unsafe_op_in_unsafe_fn"];

/// One fix can uncover another.
const MAX_ROUNDS: usize = 4;

/// Carries every crate through `editions`, or through those of them that are not before its own.
pub fn migrate(
    sources: &mut CrateSources,
    editions: Range<Edition>,
    job: &BundleJob,
    caveats: &mut Caveats,
) -> Result<()> {
    let is_older = |&id: &CrateId| job.graph.crates[id].target.edition < editions.end;
    let older: Vec<_> = sources.keys().copied().filter(is_older).collect();
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let (folder, done) = (scratch.path(), HashMap::new());
    let mut migration = Migration { sources, editions, job, caveats, folder, done };
    older.into_iter().try_for_each(|id| migration.carry(id).map(drop))
}

/// Only part of each crate is loaded, so each is checked against the same part of its
/// dependencies, and not against what cargo has built.
struct Migration<'a> {
    sources: &'a mut CrateSources,
    editions: Range<Edition>,
    job: &'a BundleJob<'a>,
    caveats: &'a mut Caveats,
    folder: &'a Path,
    /// The metadata of the crates that have been checked.
    done: HashMap<CrateId, PathBuf>,
}

impl Migration<'_> {
    fn carry(&mut self, id: CrateId) -> Result<PathBuf> {
        if let Some(metadata) = self.done.get(&id) {
            return Ok(metadata.clone());
        }
        let own = self.job.graph.crates[id].target.edition.max(self.editions.start);
        let metadata = self.folder.join(format!("libcrate_{id}.rmeta"));
        let mut rustc = self.job.rustc(own);
        rustc.flags.extend(self.flags(id)?);
        if !self.editions.contains(&own) {
            self.check(id, &rustc, &metadata)?;
        }
        let steps = own..self.editions.end;
        for (edition, lints) in STEPS.into_iter().filter(|(edition, _)| steps.contains(edition)) {
            self.step(id, &Rustc { edition, ..rustc.with(&[lints]) }, &metadata)?;
        }
        self.done.insert(id, metadata.clone());
        Ok(metadata)
    }

    fn flags(&mut self, id: CrateId) -> Result<Vec<String>> {
        let job = self.job;
        let mut flags = vec![
            format!("--crate-name=crate_{id}"),
            format!("--crate-type={}", if id == BINARY { "bin" } else { "lib" }),
            format!("-Ldependency={}", self.folder.display()),
            "--cap-lints=allow".to_owned(),
        ];
        let all = self.sources.values().flat_map(|source| words(&source.tokens));
        let dependencies = &job.graph.crates[id].dependencies;
        let named: HashSet<_> = all.filter_map(|word| dependencies.get_key_value(word)).collect();
        for (name, &dependency) in dependencies.iter().filter(|it| named.contains(it)) {
            let krate = &job.graph.crates[dependency];
            if matches!(krate.kind, CrateKind::Kept(_) | CrateKind::ProcMacro) {
                flags.extend(job.cargo.check()?.extern_flags(
                    name,
                    &krate.package,
                    &krate.target,
                )?);
            } else if self.sources.contains_key(&dependency) {
                flags.push(format!("--extern={name}={}", self.carry(dependency)?.display()));
            }
        }
        flags.extend(job.cargo.latest().into_iter().flat_map(|build| build.search_flags()));
        Ok(flags)
    }

    fn step(&mut self, id: CrateId, rustc: &Rustc, metadata: &Path) -> Result<()> {
        let mut findings = self.check(id, rustc, metadata)?;
        for _ in 0..MAX_ROUNDS {
            let needed =
                findings.iter().filter(|it| !it.lint().is_some_and(|it| HARMLESS.contains(&it)));
            let Some(edits) = compatible(needed) else { break };
            let source = &mut self.sources[&id];
            *source = Lexed::new(edits.apply(&source.text, &source.tokens))?;
            findings = self.check(id, rustc, metadata)?;
        }
        let has_destructors = has_destructors(self.sources);
        for finding in findings.iter().filter(|it| changes_behaviour(it, has_destructors)) {
            let at = finding
                .highlights()
                .find_map(|highlight| self.sources[&id].text.origin(highlight.range.start));
            left_behind(&self.job.graph.crates[id], finding, at, self.caveats);
        }
        Ok(())
    }

    /// The warnings under every setting.
    fn check(&self, id: CrateId, rustc: &Rustc, metadata: &Path) -> Result<Vec<Finding>> {
        let text = &self.sources[&id].text;
        let findings =
            rustc.check_into(text.as_str(), &CfgSetting::all_for(text.as_str()), metadata)?;
        let Some(error) = findings.iter().find(|finding| finding.is_error()) else {
            return Ok(findings);
        };
        self.job.cargo.check()?;
        self.caveats.check(text)?;
        let (name, edition) = (&self.job.graph.crates[id].package.name, rustc.edition);
        let under = if error.setting == CfgSetting::default() {
            String::new()
        } else {
            format!(" {}", error.setting)
        };
        bail!(DoesNotCompile(format!(
            "cannot carry {name} forward from edition {edition}{under}: {}",
            error.describe(text)
        )))
    }
}

/// As many whole fixes as do not touch each other.
fn compatible<'a>(findings: impl Iterator<Item = &'a Finding>) -> Option<Edits> {
    let (mut edits, mut taken) = (Edits::default(), Vec::<Range<usize>>::new());
    for fix in findings.map(Finding::fix) {
        let touches = |new: &Range<usize>| {
            taken.iter().any(|old| new.start <= old.end && old.start <= new.end)
        };
        if !fix.iter().any(|(range, _)| touches(range)) {
            for (range, replacement) in fix {
                taken.push(range.clone());
                edits.replace(range, replacement);
            }
        }
    }
    (!taken.is_empty()).then_some(edits)
}
