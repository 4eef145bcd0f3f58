//! Builds a package's executables with cargo.

use std::io::{BufReader, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;

use crate::problem::Problem;

/// The name of the test target that a problem's `tests/stress.rs` is.
const STRESS: &str = "stress";

pub fn command(subcommand: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand);
    if !std::io::stderr().is_terminal() {
        command.arg("--quiet");
    }
    command
}

/// The compiler that cargo would use.
pub fn rustc() -> Command {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// Runs a build, and gives the executable of the target called `name`.
pub fn executable(mut build: Command, name: &str) -> Result<PathBuf> {
    build
        .arg("--message-format=json-render-diagnostics")
        .stdin(Stdio::null())
        .stdout(Stdio::piped());
    let mut cargo = build.spawn().context("cannot run cargo")?;
    let messages = BufReader::new(cargo.stdout.take().context("cargo has no output")?);
    let built = Message::parse_stream(messages).flatten().filter_map(|message| match message {
        Message::CompilerArtifact(artifact) if artifact.target.name == name => artifact.executable,
        _ => None,
    });
    let built = built.last();
    ensure!(cargo.wait()?.success(), "it does not build");
    Ok(built.with_context(|| format!("cargo built no executable called {name}"))?.into())
}

impl Problem<'_> {
    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = command(subcommand);
        command.arg("--manifest-path").arg(&self.package.manifest_path);
        command.args(self.features.iter().flat_map(|feature| ["--features", feature]));
        command
    }

    /// The binary that has the package's name, or else any.
    pub fn binary_name(&self) -> Result<&str> {
        let binaries = self.package.targets.iter().filter(|target| target.is_bin());
        let binary = binaries.max_by_key(|target| target.name == *self.package.name);
        Ok(&binary.context("it has no binary")?.name)
    }

    pub fn build_release(&self) -> Result<PathBuf> {
        let (mut build, name) = (self.cargo("build"), self.binary_name()?);
        build.args(["--release", "--bin", name]);
        executable(build, name)
    }

    pub fn stress_source(&self) -> Option<&std::path::Path> {
        let mut targets = self.package.targets.iter();
        Some(targets.find(|it| it.is_test() && it.name == STRESS)?.src_path.as_std_path())
    }

    /// The same executable that `cargo test` builds, so that neither waits for the other's build.
    pub fn build_stress(&self) -> Result<PathBuf> {
        self.build_stress_with(&[
            "--profile",
            "test",
            "--config",
            "profile.test.overflow-checks=true",
        ])
    }

    pub fn build_stress_with(&self, flags: &[&str]) -> Result<PathBuf> {
        self.stress_source().context("it has no tests/stress.rs")?;
        let mut build = self.cargo("build");
        build.args(["--test", STRESS]).args(flags);
        executable(build, STRESS)
    }
}
