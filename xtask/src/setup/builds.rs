//! The executables that cargo makes of one problem.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, DependencyKind, Package};
use tempfile::TempDir;
use tiltyard_judge::Deferred;
use tiltyard_judge::programs::{CommandLine, RustCrates};

use crate::cargo::Build;
use crate::problem::{ProblemCrate, STRESS_TARGET};

const CHECKS_ON: [&str; 3] = [
    "--config=profile.dev.overflow-checks=true",
    "--config=profile.dev.debug-assertions=true",
    "--config=profile.dev.panic='unwind'",
];

/// Each executable is a copy that lasts as long as this does, whatever else is built meanwhile.
pub struct Builds<'a> {
    problem: &'a ProblemCrate<'a>,
    copies: TempDir,
    /// The bundle's executable, once a bundle has been handed over.
    pub bundle: OnceLock<PathBuf>,
}

impl<'a> Builds<'a> {
    pub fn new(problem: &'a ProblemCrate<'a>) -> Result<Self> {
        Ok(Self { problem, copies: problem.workspace.scratch_folder()?, bundle: OnceLock::new() })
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
        let flag = format!(
            "--config=profile.dev.package.{:?}.opt-level=0",
            self.problem.package.name.as_str()
        );
        Ok(self.binary()?.with(&CHECKS_ON).with(&[&flag]).run(self.folder())?.executable)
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
        let package = self.problem.package.name.as_str();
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
        let (package, folder) = (self.problem.package.clone(), self.folder().to_owned());
        Deferred::new(move || Ok(crates(&package, &build?.run(&folder)?.artifacts)))
    }

    fn binary(&self) -> Result<Build> {
        Ok(self.target("bin", &self.problem.main_binary()?.name))
    }

    fn stress(&self) -> Build {
        self.target("test", STRESS_TARGET)
    }

    fn target(&self, kind: &str, name: &str) -> Build {
        let ProblemCrate { workspace, package, features, .. } = self.problem;
        let defaults: &[_] =
            if self.problem.has_default_features { &[] } else { &["--no-default-features"] };
        Build::new(&package.manifest_path, workspace.target_dir(), kind, name)
            .with(defaults)
            .with_features(features)
    }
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
        let dependency = declared.find(|it| match &it.path {
            Some(path) => artifact.manifest_path.parent() == Some(path),
            None => artifact
                .package_id
                .repr
                .rsplit_once('#')
                .and_then(|(_, id)| id.split_once('@'))
                .is_some_and(|(name, version)| {
                    name == it.name && version.parse().is_ok_and(|v| it.req.matches(&v))
                }),
        });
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
