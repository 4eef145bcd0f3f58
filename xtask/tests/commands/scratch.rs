//! A scratch folder to run the tool in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::repository;
use crate::run::Run;

pub struct Scratch {
    pub root: PathBuf,
    _folder: Option<tempfile::TempDir>,
    _turn: Option<MutexGuard<'static, ()>>,
}

impl Scratch {
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { root: folder.path().into(), _folder: Some(folder), _turn: None }
    }

    /// A workspace with the problem `sum`. Tests take turns with it, so that it is built only once.
    pub fn workspace() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sum-workspace");
        for leftover in ["problem-sum/tests/cases", "problem-broken", "bench-data", ".git"] {
            let _ = fs::remove_dir_all(root.join(leftover));
        }
        let this = Self { root, _folder: None, _turn: Some(turn) };

        this.write("Cargo.toml", repository::manifest_for_problems());
        if !this.root.join("Cargo.lock").exists() {
            this.write("Cargo.lock", repository::read("Cargo.lock"));
        }
        this.write("problem-sum/Cargo.toml", MANIFEST);
        this.write("problem-sum/src/main.rs", MAIN);
        this.write("problem-sum/src/lib.rs", include_str!("sum/lib.rs"));
        this.write("problem-sum/tests/stress.rs", include_str!("sum/stress.rs"));
        this
    }

    /// Leaves a file that is already right untouched, so that cargo does not rebuild.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(name);
        if fs::read(&path).ok().as_deref() != Some(contents.as_ref()) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.root.join(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let target = repository::shared_target();
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", target).env("TOOL", TOOL);
        // It would make the tool think that `cargo xtask` started it.
        command.env_remove("CARGO_MANIFEST_DIR");
        command
    }

    pub fn tool(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(TOOL).args(arguments))
    }

    /// A shell's line, in which `$TOOL` is the tool.
    pub fn shell(&self, line: &str) -> Run {
        Run::of(self.command("sh").args(["-c", line]))
    }
}

pub const TOOL: &str = env!("CARGO_BIN_EXE_cargo-tiltyard");
pub const MAIN: &str =
    "fn main() -> std::process::ExitCode { tiltyard_core::run(problem_sum::answer) }";
pub const MANIFEST: &str = r#"
[package]
name = "problem-sum"
edition = "2021"
[package.metadata.tiltyard]
time-limit-seconds = 2
[features]
other = []
[dependencies]
tiltyard-core.workspace = true
[dev-dependencies]
tiltyard-harness.workspace = true
[[test]]
name = "stress"
harness = false
"#;
