//! A throwaway workspace on this repository's core and harness, for commands that add crates.

// Each test crate uses its own part of this.
#![allow(dead_code)]

pub mod listener;
pub mod repository;
mod run;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub use run::Run;

pub struct Scratch(TempDir);

impl Scratch {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn workspace() -> Self {
        let scratch = Self::empty();
        scratch.write("Cargo.toml", &repository::manifest_for_problems());
        for name in ["Cargo.lock", "rustfmt.toml"] {
            scratch.write(name, &repository::read(name));
        }
        // Cargo refuses a glob that matches nothing.
        let first = repository::read("problem-57e/Cargo.toml").replace("57e", "first");
        scratch.write("problem-first/Cargo.toml", &first);
        scratch.write("problem-first/src/lib.rs", "//! Empty.\n");
        scratch.write("problem-first/tests/stress.rs", "fn main() {}\n");
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, &text.replace(old, new));
    }

    /// The names in a folder, hidden ones included.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Every folder, and every file with its text.
    pub fn snapshot(&self) -> BTreeMap<String, Option<String>> {
        let (mut found, mut waiting) = (BTreeMap::new(), vec![".".to_string()]);
        while let Some(name) = waiting.pop() {
            let is_folder = self.path(&name).is_dir();
            if is_folder {
                waiting.extend(self.names(&name).iter().map(|inner| format!("{name}/{inner}")));
            }
            let text = (!is_folder).then(|| self.read(&name));
            found.insert(name, text);
        }
        found
    }

    /// A problem's manifest as cargo reads it.
    pub fn package(&self, id: &str) -> serde_json::Value {
        let run = self.cargo(&["metadata", "--no-deps", "--format-version=1"]).exits(0);
        let metadata: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        packages.find(|it| it["name"] == format!("problem-{id}")).expect(id).clone()
    }

    pub fn xtask_command(&self, arguments: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_cargo-tiltyard"), arguments)
    }

    pub fn xtask(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.xtask_command(arguments))
    }

    pub fn cargo(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(env!("CARGO"), arguments))
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path());
        command.env("CARGO_TARGET_DIR", repository::shared_target()).env("NO_COLOR", "1");
        command
    }
}
