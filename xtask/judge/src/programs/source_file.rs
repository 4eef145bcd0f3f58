//! A program given as one file: builds it and says how to start it, by its language's row.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tiltyard_input::stable_hash;

use super::cache::{self, Compilation};
use super::command::CommandLine;
use super::jvm::{self, Classes};
use super::languages::{Family, Language};
use super::purpose::{Conventions, Purpose};
use super::rust::{self, RustCrates};
use super::template::{Template, Values, program_in};
use super::{c_family, process};
use crate::{Deferred, Limits, Measure, text};

const NO_CHECKS: &str = "overflows: this language has no build that finds them";

#[derive(Clone)]
pub struct SourceFile(PathBuf);

/// One file to build for one purpose.
pub(super) struct Job {
    pub language: &'static Language,
    pub purpose: Purpose,
    pub judge: Conventions,
    pub values: Values,
}

#[derive(Default)]
pub(super) struct Built {
    pub folder: PathBuf,
    pub dialect: Option<String>,
    /// What it cannot find though it was asked to, and why.
    pub lack: Option<&'static str>,
}

impl SourceFile {
    pub fn new(path: &Path) -> Option<Self> {
        Language::of_file(path, None).map(|_| Self(path.into()))
    }

    pub fn language(&self, judge: Conventions) -> &'static Language {
        Language::of_file(&self.0, judge.language).expect("its ending is known")
    }

    pub fn build(
        &self,
        purpose: Purpose,
        judge: Conventions,
        crates: &Deferred<RustCrates>,
    ) -> Result<CommandLine> {
        let shown = self.0.display();
        ensure!(self.0.is_file(), "cannot start {shown}: there is no such file");
        let bytes = match purpose {
            Purpose::Solution => judge.memory_bytes,
            _ => judge.memory_bytes.max(Limits::HELPER.memory_bytes),
        };
        let source = in_utf_8(&self.0)?;
        let values = Values { source, megabytes: bytes >> 20, ..Values::default() };
        let mut job = Job { language: self.language(judge), purpose, judge, values };
        // A compiler that is missing is no fault of the file's.
        job.language.build.iter().try_for_each(|command| job.tool(command).map(drop))?;
        let built = job.build(crates).with_context(|| format!("{shown} does not compile"))?;
        job.values.folder = built.folder;
        let mut line = job.start()?;
        (line.dialect, line.lack) = (built.dialect, built.lack);
        Ok(if purpose == Purpose::Helper { line.in_users_folder() } else { line })
    }
}

impl Job {
    pub fn tool(&self, command: &Template) -> Result<Vec<OsString>> {
        command.tool(self.language.tools(), &self.values)
    }

    /// The row's `command`, with other words in place of its first and `after` its last.
    pub fn compilation(
        &self,
        before: Vec<OsString>,
        command: &'static Template,
        after: impl Fn(&Path) -> Vec<OsString> + 'static,
    ) -> Compilation {
        let values = self.values.clone();
        let words = move |folder: &Path| {
            let arguments = command.arguments(&Values { folder: folder.into(), ..values.clone() });
            [before.clone(), arguments, after(folder)].concat()
        };
        Compilation {
            words: Box::new(words),
            source: self.values.source.clone(),
            copy_name: None,
            libraries: Vec::new(),
            dialect: None,
            has_search_paths: self.judge.has_users_libraries,
        }
    }

    fn build(&mut self, crates: &Deferred<RustCrates>) -> Result<Built> {
        let Language { build, build_with_checks, family, .. } = self.language;
        let with_checks = build_with_checks.as_ref().filter(|_| self.purpose == Purpose::Checks);
        let Some(command) = with_checks.or(build.as_ref()) else { return Ok(Built::default()) };
        match family {
            Some(Family::Rust) => rust::build(self, command, crates.get()?),
            Some(Family::Cpp | Family::C) => c_family::build(self, command),
            _ => {
                let lack = build_with_checks.is_none().then_some(NO_CHECKS);
                Ok(Built { lack, ..self.build_a_copy(command)? })
            }
        }
    }

    /// As a judge does it: the file alone, under a name that its compiler takes.
    fn build_a_copy(&mut self, command: &'static Template) -> Result<Built> {
        let Classes { public, main } =
            Classes::of(&text::decode(&text::read(&self.values.source)?));
        self.values.class = main;
        let ending = &self.language.endings[0];
        let name =
            PathBuf::from(if ending == "java" { &public } else { "Main" }).with_extension(ending);
        let copy = Self { values: Values { source: name.clone(), ..self.values.clone() }, ..*self };
        let compilation = copy.compilation(self.tool(command)?, command, |_| Vec::new());
        let source = self.values.source.clone();
        Compilation { source, copy_name: Some(name), ..compilation }.build()
    }

    fn start(&self) -> Result<CommandLine> {
        let Language { run, run_with_checks, start_up, reserved_mb, .. } = self.language;
        let with_checks = run_with_checks.as_ref().filter(|_| self.purpose != Purpose::Solution);
        let mut line = match with_checks.or(run.as_ref()) {
            Some(command) if self.language.family == Some(Family::Python) => {
                self.python(command)?
            }
            Some(command) => self.line(command)?,
            None => CommandLine::program(&program_in(&self.values.folder)),
        };
        line.uncharged.resident_bytes = u64::from(*reserved_mb) << 20;
        if let (Some(command), Purpose::Solution) = (start_up, self.purpose) {
            let idle = process::run(&self.line(command)?, b"", Limits::HELPER, Measure::No)?;
            line.uncharged.cpu = idle.usage.cpu;
        }
        Ok(line)
    }

    fn line(&self, command: &Template) -> Result<CommandLine> {
        let mut words = self.tool(command)?;
        if self.language.family == Some(Family::Jvm) {
            words.splice(1..1, jvm::options(self.values.megabytes, self.judge));
        }
        Ok(CommandLine::of_words(&[words, command.arguments(&self.values)].concat()))
    }

    fn python(&self, command: &Template) -> Result<CommandLine> {
        let mut words = [self.tool(command)?, command.arguments(&self.values)].concat();
        // The script comes last, and is added below.
        words.pop();
        words[0] = behind_shim(&words[0]);
        let mut line = CommandLine::of_words(&words);
        if self.judge.lifts_digit_limit {
            line = line.with_variable("PYTHONINTMAXSTRDIGITS", "0");
        }
        if !self.judge.has_users_libraries {
            line = line.with_variable("PYTHONPATH", "");
        }
        if self.purpose == Purpose::Helper {
            line = line.with_fixed_hashing().in_users_folder();
        }
        Ok(line.with_script(&self.values.source, self.purpose.is_solution()))
    }
}

/// The file's whole path, or that of a copy if it is in UTF-16, as PowerShell's `>` leaves it.
fn in_utf_8(file: &Path) -> Result<PathBuf> {
    let bytes = text::read(file)?;
    if !matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Ok(std::path::absolute(file)?);
    }
    let name = Path::new("copies")
        .join(format!("{:016x}", stable_hash(&bytes)))
        .join(file.file_name().unwrap_or_default());
    Ok(cache::support(&name, &text::decode(&bytes))?.join(name))
}

/// A version manager's shim takes several times as long to start as the interpreter behind it.
fn behind_shim(python: &OsString) -> OsString {
    if !Path::new(python).parent().is_some_and(|folder| folder.ends_with("shims")) {
        return python.clone();
    }
    let asked = Command::new(python).args(["-c", "import sys; print(sys.executable)"]).output();
    let named = asked.map(|it| PathBuf::from(String::from_utf8_lossy(&it.stdout).trim()));
    named.ok().filter(|it| it.is_file()).map_or(python.clone(), Into::into)
}
