//! An unpacked workspace, and the programs that tests run in it.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::archive::Archive;

pub struct Sandbox(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr).replace('\\', "/");
        assert!(all.contains(text), "{text:?} is not in:\n{all}");
        self
    }
}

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

    pub fn bundle(&self, arguments: &[&str]) -> Ran {
        self.bundle_in("", arguments)
    }

    pub fn bundle_in(&self, folder: &str, arguments: &[&str]) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-tiltyard"));
        self.run(command.arg("bundle").args(arguments), folder)
    }

    /// Runs `command` in `folder`, on `input.txt` if there is one.
    pub fn run(&self, command: &mut Command, folder: &str) -> Ran {
        let input = File::open(self.path("input.txt")).map_or(Stdio::null(), Stdio::from);
        command.current_dir(self.path(folder)).env_remove("CARGO_TARGET_DIR").stdin(input);
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}
