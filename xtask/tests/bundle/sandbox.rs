//! An unpacked workspace, and the programs that tests run in it.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::archive::Archive;
use crate::run::Run;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new(archive: &Archive) -> Self {
        let folder = tempfile::Builder::new().prefix("a (b) é").tempdir().unwrap();
        archive.unpack(folder.path());
        Self(folder)
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, text: &str) {
        fs::write(self.path(relative), text).unwrap();
    }

    pub fn bundle(&self, arguments: &[&str]) -> Run {
        self.bundle_in("", arguments)
    }

    pub fn bundle_in(&self, folder: &str, arguments: &[&str]) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-tiltyard"));
        self.run(command.arg("bundle").args(arguments), folder)
    }

    /// Runs `command` in `folder`, on `input.txt` if there is one.
    pub fn run(&self, command: &mut Command, folder: &str) -> Run {
        let input = File::open(self.path("input.txt")).map_or(Stdio::null(), Stdio::from);
        command.current_dir(self.path(folder)).env_remove("CARGO_TARGET_DIR").stdin(input);
        Run::of(command)
    }
}
