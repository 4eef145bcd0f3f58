//! A throwaway folder to run the tool in.

// Each test crate uses its own part of this.
#![allow(dead_code)]

pub mod listener;
pub mod repository;
mod run;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub use run::Run;

pub const TOOL: &str = env!("CARGO_BIN_EXE_cargo-tiltyard");

pub struct Sandbox {
    pub root: PathBuf,
    /// Builds go to one folder for all the tests, so that the harness is built once.
    pub shares_target: bool,
    /// What deletes the folder afterwards, or keeps other tests out of it meanwhile.
    pub _guard: Box<dyn std::any::Any>,
}

impl Sandbox {
    /// Its name has what breaks careless quoting.
    pub fn empty() -> Self {
        let folder = tempfile::Builder::new().prefix("a (b) é").tempdir().unwrap();
        Self { root: folder.path().into(), shares_target: false, _guard: Box::new(folder) }
    }

    /// A workspace on this repository's core and harness.
    pub fn workspace() -> Self {
        let sandbox = Self { shares_target: true, ..Self::empty() };
        sandbox.write("Cargo.toml", repository::manifest_for_problems());
        for name in ["Cargo.lock", "rustfmt.toml"] {
            sandbox.write(name, repository::read(name));
        }
        // Cargo refuses a glob that matches nothing.
        let first = repository::read("problem-57e/Cargo.toml").replace("57e", "first");
        sandbox.write("problem-first/Cargo.toml", &first);
        sandbox.write("problem-first/src/lib.rs", "//! Empty.\n");
        sandbox.write("problem-first/tests/stress.rs", "fn main() {}\n");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Leaves a file that is already right untouched, so that cargo does not rebuild.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        if fs::read(&path).ok().as_deref() != Some(contents.as_ref()) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replace(old, new));
    }

    /// The clipboard is then the file `clipboard`.
    pub fn add_clipboard(&self) {
        self.write("bin/pbcopy", "#!/bin/sh\ncat > \"$SANDBOX/clipboard\"");
        self.write("bin/pbpaste", "#!/bin/sh\ncat \"$SANDBOX/clipboard\"");
        self.shell("chmod +x bin/*").exits(0);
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

    pub fn tool_command(&self, arguments: &[&str]) -> Command {
        self.command(TOOL, arguments)
    }

    pub fn tool(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.tool_command(arguments))
    }

    pub fn cargo(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(env!("CARGO"), arguments))
    }

    /// A shell's line, in which `$TOOL` is the tool.
    pub fn shell(&self, line: &str) -> Run {
        Run::of(&mut self.command("sh", &["-c", line]))
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.root).env("TOOL", TOOL).env("NO_COLOR", "1");
        // For a program that is judged, and so runs elsewhere, to leave a sign in.
        command.env("SANDBOX", &self.root);
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env("XDG_CONFIG_HOME", self.path(".config"));
        // Stand-ins for the system's programs, such as the clipboard's.
        let path = std::env::var_os("PATH").unwrap();
        let path = [self.path("bin")].into_iter().chain(std::env::split_paths(&path));
        command.env("PATH", std::env::join_paths(path).unwrap());
        // It would make the tool think that `cargo xtask` started it.
        command.env_remove("CARGO_MANIFEST_DIR").env_remove("CARGO_TARGET_DIR");
        command.envs(self.shares_target.then(|| ("CARGO_TARGET_DIR", repository::shared_target())));
        command
    }
}

/// Whether a test that needs these `programs` can run. In CI it has to.
pub fn has(programs: &[&str]) -> bool {
    let is_missing = |it: &&&str| Command::new(it).arg("--version").output().is_err();
    let Some(missing) = programs.iter().find(is_missing) else { return true };
    assert!(std::env::var_os("CI").is_none(), "{missing} is not installed");
    // The test runner would swallow `eprintln!`.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let notice = format!("SKIPPED {test}: {missing} is not installed\n");
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    false
}
