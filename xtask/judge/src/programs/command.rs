//! A command line as a user typed it, or a program that the tools built.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::python::Script;
use crate::os::{self, Exit, Snapshot, shell};

#[derive(Clone)]
pub struct CommandLine {
    text: String,
    /// The program and its arguments, where no shell is needed to work them out.
    words: Option<Vec<OsString>>,
    /// A quicker way to start it, and the arguments that go with that.
    script: Option<(Arc<Script>, Vec<OsString>)>,
    is_typed: bool,
    /// Each run that is judged gets an empty folder, so that `freopen("output.txt")` harms nothing.
    pub(super) is_isolated: bool,
    pub(super) variables: Vec<(&'static str, String)>,
    /// What no build of it with checks on can find, and why.
    pub lack: Option<&'static str>,
    /// The edition or the standard that it was compiled as.
    pub dialect: Option<String>,
    /// What its runtime takes for itself.
    pub(super) uncharged: Snapshot,
}

impl CommandLine {
    /// Runs without a shell where that means the same, since a shell costs more than most cases.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        ensure!(!text.is_empty(), "the command is empty");
        let words = shell::is_plain(text).then(|| shell::split(text)).and_then(|words| {
            let (program, arguments) = words.split_first()?;
            // What is not found may be an assignment or a builtin; if not, the shell will say so.
            let program = shell::find_program(program)?.into_os_string();
            Some([program].into_iter().chain(arguments.iter().map(OsString::from)).collect())
        });
        Ok(Self { words, is_typed: true, ..Self::of_text(text.into()) })
    }

    fn of_text(text: String) -> Self {
        let (words, script, variables, lack, dialect, uncharged) = Default::default();
        Self {
            text,
            words,
            script,
            is_typed: false,
            is_isolated: false,
            variables,
            lack,
            dialect,
            uncharged,
        }
    }

    /// A solution or a brute force that the tools built.
    pub fn program(path: &Path) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let text = shell::quote(&path.to_string_lossy());
        Self { words: Some(vec![path.into()]), is_isolated: true, ..Self::of_text(text) }
    }

    /// The same for a program and its arguments.
    pub fn of_words(words: &[OsString]) -> Self {
        words[1..].iter().fold(Self::program(words[0].as_ref()), Self::with_argument)
    }

    pub(super) fn in_users_folder(self) -> Self {
        Self { is_isolated: false, ..self }
    }

    pub(super) fn with_variable(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// Python then goes through a `set` in one order, so that a seed always gives the same input.
    pub(super) fn with_fixed_hashing(self) -> Self {
        self.with_variable("PYTHONHASHSEED", "0")
    }

    /// This line is a Python interpreter and its options. Adds the script that it runs.
    pub(super) fn with_script(self, path: &Path, rehashes: bool) -> Self {
        let (interpreter, is_isolated) = (self.clone(), self.is_isolated);
        let script = os::CAN_FORK_PYTHON
            .then(|| Script::new(move || interpreter.to_command(), path, is_isolated, rehashes));
        Self {
            script: script.map(|script| (script.into(), Vec::new())),
            ..self.with_argument(path)
        }
    }

    pub fn with_argument(mut self, argument: impl AsRef<OsStr>) -> Self {
        let argument = argument.as_ref();
        self.text = format!("{} {}", self.text, shell::quote(&argument.to_string_lossy()));
        let scripts = self.script.as_mut().map(|(_, arguments)| arguments);
        for words in self.words.iter_mut().chain(scripts) {
            words.push(argument.into());
        }
        self
    }

    /// For timing: it starts as it would on a judge, and from the same state of the caches.
    ///
    /// A file that a linker has just written starts about 3 % slower than a copy of it, until
    /// both have been read from disk again.
    pub fn started_cold(self) -> Self {
        if let Some([program, ..]) = self.words.as_deref() {
            // A program that cannot be read may still be run, and timed a little less fairly.
            let _ = os::forget_cached(program.as_ref());
        }
        Self { script: None, ..self }
    }

    /// A user typed it, so it may do anything around the program itself.
    pub(super) fn is_typed(&self) -> bool {
        self.is_typed
    }

    pub fn uses_shell(&self) -> bool {
        self.words.is_none()
    }

    pub fn through_shell(&self) -> Self {
        Self { words: None, script: None, ..self.clone() }
    }

    /// The program, if it is given no arguments.
    pub(super) fn lone_program(&self) -> Option<&OsString> {
        self.words.as_ref().filter(|words| words.len() == 1)?.first()
    }

    /// Whether `exit` is not a program's own, but says that there was none to run.
    pub(super) fn could_not_start(&self, exit: &Exit, stderr: &str) -> bool {
        shell::could_not_start(self.uses_shell().then_some(&self.text), exit, stderr)
    }

    pub(super) fn script(&self) -> Option<&(Arc<Script>, Vec<OsString>)> {
        self.script.as_ref()
    }

    pub fn to_command(&self) -> Command {
        let mut command = match self.words.as_deref() {
            Some([program, arguments @ ..]) => {
                let mut command = Command::new(program);
                command.args(arguments);
                command
            }
            _ => shell::command(&self.text),
        };
        command.envs(self.variables.iter().cloned());
        command
    }
}

impl Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
