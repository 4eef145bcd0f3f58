//! Builds a package's executables with cargo.

mod freshness;

use std::io::{BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Message};
use tiltyard_judge::interrupt;
use tiltyard_judge::programs::stack;

use crate::files;

/// Holds what the tool keeps under a target folder for itself.
pub const OWN_FOLDER: &str = "tiltyard";

pub fn command(subcommand: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand);
    if !std::io::stderr().is_terminal() {
        command.arg("--quiet");
    }
    command
}

/// The build of one executable target.
#[derive(Clone)]
pub struct Build {
    manifest: PathBuf,
    target_dir: PathBuf,
    name: String,
    flags: Vec<String>,
    /// It runs on its main thread, where a stress test makes itself a larger stack.
    is_program: bool,
    /// Another build shows the same warnings, or this one is not what the user waits for.
    is_silent: bool,
    /// For every crate of the build.
    cfg: Option<&'static str>,
}

pub struct Built {
    /// A copy that no later build replaces.
    pub executable: PathBuf,
    pub artifacts: Vec<Artifact>,
}

impl Build {
    /// `kind` is `bin`, `test` or `bench`.
    pub fn new(manifest: impl Into<PathBuf>, target_dir: &Path, kind: &str, name: &str) -> Self {
        let (manifest, flags) = (manifest.into(), vec![format!("--{kind}={name}")]);
        let (target_dir, is_program) = (target_dir.into(), kind == "bin");
        Self {
            manifest,
            target_dir,
            name: name.into(),
            flags,
            is_program,
            is_silent: false,
            cfg: None,
        }
    }

    pub fn with(mut self, flags: &[&str]) -> Self {
        self.flags.extend(flags.iter().map(|flag| flag.to_string()));
        self
    }

    pub fn with_features(mut self, features: &[String]) -> Self {
        self.flags.extend(features.iter().map(|feature| format!("--features={feature}")));
        self
    }

    pub fn with_cfg(self, cfg: Option<&'static str>) -> Self {
        Self { cfg, ..self }
    }

    pub fn silently(self) -> Self {
        Self { is_silent: true, ..self }
    }

    /// Builds, and puts the executable in a new folder under `copies`.
    pub fn run(&self, copies: &Path) -> Result<Built> {
        let own = self.target_dir.join(OWN_FOLDER);
        // Cargo's own lock ends before the copy is made, and other features build to the same name.
        let _turn = files::lock(&own.join("build.lock"))?;
        let mut artifacts = self.artifacts()?;
        if freshness::touch_replaced_sources(&artifacts, &own)? {
            artifacts = self.artifacts()?;
            freshness::touch_replaced_sources(&artifacts, &own)?;
        }
        let named = artifacts.iter().rev().filter(|artifact| artifact.target.name == self.name);
        let built = named.filter_map(|artifact| artifact.executable.as_ref()).next();
        let built =
            built.with_context(|| format!("cargo built no executable called {}", self.name))?;
        let copy = || {
            let copy =
                tempfile::tempdir_in(copies)?.keep().join(built.file_name().unwrap_or_default());
            // Windows will not replace a file while any link to it runs.
            if cfg!(windows) || fs::hard_link(built, &copy).is_err() {
                fs::copy(built, &copy)?;
            }
            std::io::Result::Ok(copy)
        };
        let executable = copy().with_context(|| format!("cannot copy {built}"))?;
        Ok(Built { executable, artifacts })
    }

    fn artifacts(&self) -> Result<Vec<Artifact>> {
        // `cargo rustc` passes a flag to this target alone, so nothing else is built again.
        let stack = stack::rustc_flag().filter(|_| self.is_program);
        let mut build = command(if stack.is_some() { "rustc" } else { "build" });
        build.args(&self.flags).arg("--manifest-path").arg(&self.manifest);
        build.arg("--target-dir").arg(&self.target_dir).stdin(Stdio::null()).stdout(Stdio::piped());
        if let Some(cfg) = self.cfg {
            add_rust_flag(&mut build, &format!("--cfg={cfg}"));
        }
        let format = if self.is_silent { "json" } else { "json-render-diagnostics" };
        build.args(["--message-format", format]).args(stack.iter().flat_map(|flag| ["--", flag]));
        let mut cargo = build.spawn().context("cannot run cargo")?;
        let output = BufReader::new(cargo.stdout.take().context("cargo has no output")?);
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            Message::parse_stream(output).flatten().all(|it| sender.send(it).is_ok())
        });

        let (mut artifacts, mut errors) = (Vec::new(), String::new());
        loop {
            match messages.recv_timeout(Duration::from_millis(10)) {
                Ok(Message::CompilerArtifact(artifact)) => artifacts.push(artifact),
                Ok(Message::CompilerMessage(it)) if it.message.level == DiagnosticLevel::Error => {
                    errors.extend(it.message.rendered);
                }
                Err(RecvTimeoutError::Disconnected) => break,
                _ if interrupt::is_requested() => {
                    cargo.kill().and_then(|()| cargo.wait())?;
                    bail!("interrupted");
                }
                _ => {}
            }
        }
        ensure!(
            cargo.wait()?.success(),
            format!("it does not build\n{errors}").trim_end().to_owned()
        );
        Ok(artifacts)
    }
}

/// Cargo takes its flags from the first of these places that has any.
fn add_rust_flag(cargo: &mut Command, flag: &str) {
    for (variable, separator) in [("CARGO_ENCODED_RUSTFLAGS", "\x1f"), ("RUSTFLAGS", " ")] {
        if let Ok(flags) = std::env::var(variable) {
            let separator = if flags.is_empty() { "" } else { separator };
            cargo.env(variable, format!("{flags}{separator}{flag}"));
            return;
        }
    }
    cargo.arg(format!("--config=target.'cfg(all())'.rustflags=['{flag}']"));
}
