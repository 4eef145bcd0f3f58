//! An unpacked workspace, and the programs that tests run in it.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::archive::Archive;
use crate::sandbox::{Run, Sandbox, TOOL};

impl Sandbox {
    pub fn new(archive: &Archive) -> Self {
        let sandbox = Self::empty();
        archive.unpack(&sandbox.root);
        sandbox
    }

    pub fn bundle(&self, arguments: &[&str]) -> Run {
        self.bundle_in("", arguments)
    }

    pub fn bundle_in(&self, folder: &str, arguments: &[&str]) -> Run {
        let mut command = Command::new(TOOL);
        self.run(command.arg("bundle").args(arguments), folder)
    }

    /// Runs `command` in `folder`, on `input.txt` if there is one.
    pub fn run(&self, command: &mut Command, folder: &str) -> Run {
        let input = File::open(self.path("input.txt")).map_or(Stdio::null(), Stdio::from);
        command.current_dir(self.path(folder)).env_remove("CARGO_TARGET_DIR").stdin(input);
        Run::of(command.env("SANDBOX", self.path("")))
    }
}
