//! A problem: a solution with its cases, settings and helpers, wherever the contestant keeps them.

mod compete;
mod cph;
mod finder;
mod kept;
mod matching;
mod package;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use tiltyard_input::stable_hash;
use tiltyard_judge::interrupt;
use tiltyard_judge::programs::{cache_folder, forget_older_than};

use crate::cargo::OWN_FOLDER;
use crate::status::Status;
use crate::{settings, terminal, workspace};
use finder::sources_in;
pub use finder::{Finder, Selection, is_source};
pub use kept::Kept;
pub use matching::Match;
pub use package::{Crate, STRESS_TARGET, is_problem};

/// Of the folder beside a source file: `a.tiltyard` for `a.cpp`.
pub const HOME_ENDING: &str = "tiltyard";
pub const SETTINGS_FILE: &str = "settings.toml";
/// A run that was killed leaves its scratch folder behind, for a later one to clear away.
const SCRATCH_KEPT_FOR: Duration = Duration::from_secs(2 * 24 * 60 * 60);
const OUTPUT_KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);

#[derive(Clone, Serialize, Deserialize)]
pub struct Problem {
    kind: Kind,
    /// The user asked for this one, so having nothing to check it with is an error.
    pub is_singled_out: bool,
    /// Holds the scratch folders, in place of the usual one.
    scratch: Option<PathBuf>,
}

/// Every path is absolute.
#[derive(Clone, Serialize, Deserialize)]
enum Kind {
    /// The package holds all of it.
    Crate(Crate),
    /// One binary of a package, by its source file.
    Binary(Crate, PathBuf),
    File(PathBuf),
}

pub fn cases_folder(crate_folder: &Path) -> PathBuf {
    crate_folder.join("tests").join("cases")
}

impl From<Crate> for Problem {
    fn from(package: Crate) -> Self {
        Self::new(Kind::Crate(package))
    }
}

impl Problem {
    fn new(kind: Kind) -> Self {
        Self { kind, is_singled_out: false, scratch: None }
    }

    /// What reports call it. It is fit to be a file's name.
    pub fn id(&self) -> &str {
        match &self.kind {
            Kind::Crate(it) => workspace::id(&it.package),
            Kind::Binary(it, _) => it.main.as_deref().unwrap_or_default(),
            Kind::File(file) => file.file_name().and_then(|it| it.to_str()).unwrap_or_default(),
        }
    }

    /// The arguments by which a command in this folder finds it again.
    pub fn arguments(&self) -> Vec<String> {
        let is_here = std::env::current_dir().is_ok_and(|here| here.starts_with(self.root()));
        let name = match terminal::path(&self.path()) {
            _ if self.source().is_none() && is_here => self.id().into(),
            path if path.starts_with('-') => format!("./{path}"),
            path => path,
        };
        let features = self.features().iter().flat_map(|it| ["--features".into(), it.clone()]);
        [name].into_iter().chain(features).collect()
    }

    /// Its crate's folder or its source file, which no other problem has.
    pub fn path(&self) -> PathBuf {
        self.source().map_or_else(|| self.home(), PathBuf::from)
    }

    /// The file that it is known by, unless it is a whole crate.
    pub fn source(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Crate(_) => None,
            Kind::Binary(_, file) | Kind::File(file) => Some(file),
        }
    }

    /// `None` unless cargo builds it.
    pub fn package(&self) -> Option<&Crate> {
        match &self.kind {
            Kind::Crate(it) | Kind::Binary(it, _) => Some(it),
            Kind::File(_) => None,
        }
    }

    pub fn package_mut(&mut self) -> Option<&mut Crate> {
        match &mut self.kind {
            Kind::Crate(it) | Kind::Binary(it, _) => Some(it),
            Kind::File(_) => None,
        }
    }

    /// Its package, if that holds all of it.
    pub fn whole_crate(&self) -> Option<&Crate> {
        if let Kind::Crate(it) = &self.kind { Some(it) } else { None }
    }

    /// The solution, if it is one file that cargo does not build.
    pub fn lone_file(&self) -> Option<&Path> {
        self.source().filter(|_| self.package().is_none())
    }

    pub fn features(&self) -> &[String] {
        self.package().map_or(&[], |it| &it.features)
    }

    /// Holds its format and its helpers. It need not exist.
    pub fn home(&self) -> PathBuf {
        match &self.kind {
            Kind::Crate(it) => it.folder(),
            Kind::Binary(_, file) | Kind::File(file) => file.with_extension(HOME_ENDING),
        }
    }

    /// Where a case is saved.
    pub fn cases_folder(&self) -> PathBuf {
        if self.source().is_some() { self.home() } else { cases_folder(&self.home()) }
    }

    /// The file that its settings are written to, and the tables that lead to them there.
    pub fn settings_file(&self) -> (PathBuf, &'static [&'static str]) {
        match &self.kind {
            Kind::Crate(it) => (it.package.manifest_path.clone().into(), settings::MANIFEST_TABLES),
            Kind::Binary(..) | Kind::File(_) => (self.home().join(SETTINGS_FILE), &[]),
        }
    }

    pub fn stress_source(&self) -> Option<&Path> {
        self.whole_crate()?.stress_source()
    }

    /// Its workspace's folder, or the one that its file is in.
    pub fn root(&self) -> PathBuf {
        match &self.kind {
            Kind::Crate(it) | Kind::Binary(it, _) => it.workspace.root().into(),
            Kind::File(file) => file.with_file_name(""),
        }
    }

    /// For what can be made again: cargo's target folder, or one in the user's cache.
    pub fn output_folder(&self) -> Result<PathBuf> {
        if let Some(package) = self.package() {
            return Ok(package.workspace.target_dir().into());
        }
        let all = cache_folder("folders")?;
        let folder =
            all.join(format!("{:016x}", stable_hash(self.root().as_os_str().as_encoded_bytes())));
        // A file that comes and goes renews the folder's time.
        if tempfile::NamedTempFile::new_in(&folder).is_err() {
            forget_older_than(OUTPUT_KEPT_FOR, &all);
        }
        Ok(folder)
    }

    /// Holds `bench-data`, which only a problem's own crate commits.
    pub fn data_root(&self) -> Result<PathBuf> {
        if self.source().is_some() { self.output_folder() } else { Ok(self.root()) }
    }

    /// A new folder on the same disk as what is built.
    pub fn scratch_folder(&self) -> Result<TempDir> {
        let all = match &self.scratch {
            Some(folder) => folder.clone(),
            None => self.output_folder()?.join(OWN_FOLDER).join("runs"),
        };
        forget_older_than(SCRATCH_KEPT_FOR, &all);
        let made = fs::create_dir_all(&all).and_then(|()| tempfile::tempdir_in(&all));
        made.with_context(|| format!("cannot write to {}", all.display()))
    }

    /// For another process, which keeps its files in `scratch` and need not ask cargo again.
    pub fn to_send(&self, scratch: &Path) -> Self {
        let mut sent = Self { scratch: Some(scratch.into()), ..self.clone() };
        if let Some(it) = sent.package_mut() {
            it.workspace = it.workspace.only_for(&it.package).into();
        }
        sent
    }

    /// Says that nothing could be checked, which is an error only if this problem was asked for.
    pub fn not_checked(&self, reason: &str) -> Result<Status> {
        ensure!(!self.is_singled_out, "not checked: {reason}");
        terminal::warning(format_args!("{}: not checked: {reason}", self.id()));
        Ok(Status::Ok)
    }
}

/// Does `work` on each problem, whatever became of the ones before, and gives the worst status.
pub fn for_each(problems: &[Problem], mut work: impl FnMut(&Problem) -> Result<Status>) -> Status {
    let problems = problems.iter().take_while(|_| !interrupt::is_requested());
    let statuses = problems.map(|it| Status::of(work(it).with_context(|| it.id().to_string())));
    statuses.max().unwrap_or(Status::Ok)
}
