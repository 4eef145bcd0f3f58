//! What is judged.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::command::CommandLine;
use super::languages::Language;
use super::purpose::{Conventions, Purpose};
use super::roles::Solution;
use super::rust::RustCrates;
use super::source_file::SourceFile;
use crate::os::shell;
use crate::{Deferred, Program, Subject};

/// A problem's binary or its bundle, a source file, or a command line.
#[derive(Clone)]
pub struct Executable {
    pub optimised: CommandLine,
    /// Built when it is first needed.
    pub checked: Option<Deferred<CommandLine>>,
}

impl From<CommandLine> for Executable {
    fn from(command: CommandLine) -> Self {
        Self { optimised: command, checked: None }
    }
}

impl Executable {
    /// What no checked build can find in it, and why. It may have to build one.
    pub fn lack_of_checks(&self) -> Option<&'static str> {
        match &self.checked {
            Some(checked) => checked.get().ok()?.lack,
            None if self.optimised.is_typed() => Some(
                "overflows and bad accesses: a command has no build with checks on, but a source file has",
            ),
            None => self.optimised.lack,
        }
    }

    /// With an `interactor`, each run is a dialogue.
    pub fn into_subject(self, interactor: Option<&CommandLine>) -> Subject {
        let program = |command| -> Arc<dyn Program> {
            Arc::new(Solution { command, interactor: interactor.cloned() })
        };
        Subject {
            optimised: program(Deferred::ready(self.optimised)),
            checked: self.checked.map(program),
        }
    }
}

/// A program as a user names it: a command line, or the lone path of a source file.
#[derive(Clone)]
pub struct UserProgram {
    text: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Command(CommandLine),
    Source(SourceFile),
}

impl UserProgram {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        let lone_word =
            Some(shell::split(text)).filter(|words| words.len() == 1).and_then(|mut it| it.pop());
        let path = match Path::new(text).is_file() {
            true => Some(text.to_owned()),
            // A script on the search path is a command like any other.
            false => lone_word.filter(|word| shell::find_program(word).is_none()),
        };
        let path = path.filter(|path| !shell::is_executable_script(path.as_ref()));
        let kind = match path.and_then(|path| SourceFile::new(path.as_ref())) {
            Some(file) => Kind::Source(file),
            None => Kind::Command(CommandLine::parse(text)?),
        };
        Ok(Self { text: text.into(), kind })
    }

    /// Its own file, or those that its command line names, as `python3 a.py` does.
    pub fn sources(&self) -> Vec<PathBuf> {
        let words = match self.kind {
            Kind::Source(_) if Path::new(&self.text).is_file() => vec![self.text.clone()],
            _ => shell::split(&self.text),
        };
        let words = words.into_iter().map(PathBuf::from);
        words.filter(|path| path.is_file() && SourceFile::new(path).is_some()).collect()
    }

    /// `None` unless `path` ends as a source file does.
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(Self { text: path.display().to_string(), kind: Kind::Source(SourceFile::new(path)?) })
    }

    pub fn build(
        &self,
        purpose: Purpose,
        judge: Conventions,
        crates: &Deferred<RustCrates>,
    ) -> Result<CommandLine> {
        match &self.kind {
            Kind::Command(command) => Ok(command.clone()),
            Kind::Source(file) => file.build(purpose, judge, crates),
        }
    }

    /// `None` for a command.
    pub fn language(&self, judge: Conventions) -> Option<&'static Language> {
        match &self.kind {
            Kind::Command(_) => None,
            Kind::Source(file) => Some(file.language(judge)),
        }
    }

    /// Whether it is compiled a second time, with checks on.
    pub fn is_built_twice(&self, judge: Conventions) -> bool {
        self.language(judge).is_some_and(|it| it.build_with_checks.is_some())
    }

    /// The build with checks on, if there is such a thing.
    pub fn checked(
        &self,
        judge: Conventions,
        crates: &Deferred<RustCrates>,
    ) -> Option<Deferred<CommandLine>> {
        let (this, crates) = (self.clone(), crates.clone());
        let language = self.language(judge)?;
        (language.build_with_checks.is_some() || language.run_with_checks.is_some())
            .then(|| Deferred::new(move || this.build(Purpose::Checks, judge, &crates)))
    }
}

/// As it was typed.
impl Display for UserProgram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
