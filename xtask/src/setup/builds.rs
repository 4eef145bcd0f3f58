//! The executables that cargo makes of one problem.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, DependencyKind, Package};
use tempfile::TempDir;
use tiltyard_judge::Deferred;
use tiltyard_judge::programs::{CommandLine, RustCrates};
use walkdir::WalkDir;

use crate::cargo::Build;
use crate::problem::{Crate, Problem, STRESS_TARGET};
use crate::workspace;

const CHECKS_ON: [&str; 3] = [
    "--config=profile.dev.overflow-checks=true",
    "--config=profile.dev.debug-assertions=true",
    "--config=profile.dev.panic='unwind'",
];

/// Each executable is a copy that lasts as long as this does, whatever else is built meanwhile.
pub struct Builds<'a> {
    pub package: &'a Crate,
    copies: TempDir,
    /// The judge's, if it can make a difference.
    pub cfg: Option<&'static str>,
    /// The bundle's executable, once a bundle has been handed over.
    pub bundle: OnceLock<PathBuf>,
}

impl<'a> Builds<'a> {
    pub fn new(problem: &Problem, package: &'a Crate, cfg: Option<&'static str>) -> Result<Self> {
        // Cargo builds every dependency again for a new flag, so it is given only where it counts.
        let cfg = cfg.filter(|cfg| may_test(package, cfg));
        Ok(Self { package, copies: problem.scratch_folder()?, cfg, bundle: OnceLock::new() })
    }

    pub fn folder(&self) -> &Path {
        self.copies.path()
    }

    pub fn release(&self) -> Result<PathBuf> {
        Ok(self.binary()?.with(&["--release"]).run(self.folder())?.executable)
    }

    /// With overflow checks and debug assertions on.
    pub fn checked(&self) -> Result<PathBuf> {
        Ok(self.binary()?.with(&CHECKS_ON).run(self.folder())?.executable)
    }

    /// The same with the problem's own code not optimised at all, which is the quickest to build.
    pub fn unoptimised(&self) -> Result<PathBuf> {
        let package = self.package.package.name.as_str();
        // A panic names its line without debug information, which is a third of the time.
        let flags = ["opt-level=0", "debug=false", "strip='debuginfo'"]
            .map(|key| format!("--config=profile.dev.package.{package:?}.{key}"));
        let build = self.binary()?.with(&CHECKS_ON).with(&flags.each_ref().map(String::as_str));
        Ok(build.run(self.folder())?.executable)
    }

    pub fn checked_on_demand(&self) -> Result<Deferred<CommandLine>> {
        let (build, folder) =
            (self.binary()?.with(&CHECKS_ON).silently(), self.folder().to_owned());
        Ok(Deferred::new(move || Ok(CommandLine::program(&build.run(&folder)?.executable))))
    }

    /// Its dependencies are those that `cargo test` builds, so that neither waits for the other's.
    pub fn stress_on_demand(&self) -> Deferred<PathBuf> {
        // Below level 2, rustc takes generic code such as the hasher of `HashSet` ready-made from
        // the unoptimised crates that the file links. That halves a brute force's speed.
        let package = self.package.package.name.as_str();
        let optimised = format!("--config=profile.test.package.{package:?}.opt-level=2");
        let flags = ["--profile=test", "--config=profile.test.overflow-checks=true", &optimised];
        let (build, folder) = (self.stress().with(&flags), self.folder().to_owned());
        Deferred::new(move || Ok(build.run(&folder).context("its stress test")?.executable))
    }

    pub fn benchmarks(&self) -> Result<PathBuf> {
        let build = self.stress().with(&["--release", "--features=tiltyard-harness/bench"]);
        Ok(build.run(self.folder())?.executable)
    }

    /// The problem's library and dependencies, for a helper written in Rust.
    pub fn crates(&self) -> Deferred<RustCrates> {
        let build = self.binary().map(|build| build.with(&CHECKS_ON).silently());
        let (package, folder) = (self.package.package.clone(), self.folder().to_owned());
        Deferred::new(move || Ok(crates(&package, &build?.run(&folder)?.artifacts)))
    }

    fn binary(&self) -> Result<Build> {
        Ok(self.target("bin", &self.package.main_binary()?.name))
    }

    fn stress(&self) -> Build {
        self.target("test", STRESS_TARGET)
    }

    fn target(&self, kind: &str, name: &str) -> Build {
        let Crate { workspace, package, features, .. } = self.package;
        let defaults: &[_] =
            if self.package.has_default_features { &[] } else { &["--no-default-features"] };
        Build::new(&package.manifest_path, workspace.target_dir(), kind, name)
            .with(defaults)
            .with_cfg(self.cfg)
            .with_features(features)
    }
}

/// Whether the problem or a library of the user's may have `cfg` in a condition.
fn may_test(problem: &Crate, cfg: &str) -> bool {
    const LONGEST_CONDITION: usize = 200;
    let has_test = |file: &Path| {
        let source = std::fs::read_to_string(file).unwrap_or_default();
        source.match_indices(cfg).any(|(at, _)| {
            source[..at].rfind("cfg").is_some_and(|start| at - start < LONGEST_CONDITION)
        })
    };
    let mut folders = problem.workspace.local_dependencies(&problem.package);
    folders.push(problem.folder());
    // A library from git is not at hand to be read.
    let packages = problem
        .workspace
        .packages()
        .into_iter()
        .filter(|it| folders.contains(&workspace::folder(it)));
    let mut sources =
        packages.flat_map(|package| &package.dependencies).filter_map(|it| it.source.as_ref());
    if sources.any(|source| source.repr.starts_with("git+")) {
        return true;
    }
    let entries = folders.iter().flat_map(|folder| {
        let entries = WalkDir::new(folder).follow_links(true).into_iter();
        entries.filter_entry(|entry| entry.depth() != 1 || entry.file_name() != "target").flatten()
    });
    entries
        .into_iter()
        .any(|entry| entry.path().extension() == Some("rs".as_ref()) && has_test(entry.path()))
}

fn crates(package: &Package, artifacts: &[Artifact]) -> RustCrates {
    let mut crates =
        RustCrates { edition: Some(package.edition.to_string()), ..Default::default() };
    let libraries =
        artifacts.iter().filter(|it| it.executable.is_none() && !it.target.is_custom_build());
    for artifact in libraries {
        let files = || artifact.filenames.iter().map(|file| file.as_std_path());
        crates.folders.extend(files().filter_map(Path::parent).map(Path::to_owned));
        let mut declared =
            package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
        let dependency = declared.find(|it| tiltyard_bundle::is_built_for(artifact, it));
        if dependency.is_some() || artifact.package_id == package.id {
            let name =
                dependency.and_then(|it| it.rename.as_ref()).unwrap_or(&artifact.target.name);
            crates.direct.extend(files().next().map(|file| (name.replace('-', "_"), file.into())));
        }
    }
    // Cargo reports them in no fixed order, and another order would be another build.
    crates.direct.sort();
    crates.direct.dedup_by(|a, b| a.0 == b.0);
    crates.folders.sort();
    crates.folders.dedup();
    crates
}
