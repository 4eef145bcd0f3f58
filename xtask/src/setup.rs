//! The one place where a problem's files, its settings and the flags become a judge.

mod builds;
mod helpers;
mod oracle;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use tiltyard_input::format::Format;
use tiltyard_judge::programs::{
    CommandLine, Conventions, Executable, Language, Purpose, RustCrates, UserProgram,
};
use tiltyard_judge::stress_file::{Function, Role, StressFile};
use tiltyard_judge::tokens::Comparison;
use tiltyard_judge::{Deferred, Judge, Limits, Oracle, Workers, text};
use walkdir::WalkDir;

use crate::flags::Flags;
use crate::problem::{Kept, Problem};
use crate::settings::{self, Settings};
use crate::{files, scaffold, site, terminal};
pub use builds::Builds;

pub const FORMAT_FILE: &str = "input.format";

/// A flag comes before the problem's file or key of the same name.
pub struct Setup<'a> {
    pub problem: Option<&'a Problem>,
    pub flags: &'a Flags,
    pub kept: Kept,
    /// The solution, if cargo does not build it.
    lone_file: Option<UserProgram>,
    builds: Option<Builds<'a>>,
    crates: Deferred<RustCrates>,
    /// How a helper is built from its source, and how the solution is.
    conventions: Conventions,
    of_solution: Conventions,
    /// Of the stress file, which is built when it is first asked.
    pub workers: Option<Arc<Workers>>,
    /// With the interactor, if there is one.
    oracle: OnceLock<(Oracle, Option<CommandLine>)>,
    /// The files that have been warned of, as named like a helper but not one.
    unused: Mutex<HashSet<String>>,
}

impl<'a> Setup<'a> {
    /// The solution is built as its judge will build it.
    pub fn new(problem: Option<&'a Problem>, flags: &'a Flags) -> Result<Self> {
        Self::with(problem, flags, false)
    }

    /// The solution is built with none of its judge's `cfg` and defines.
    pub fn local(problem: &'a Problem, flags: &'a Flags) -> Result<Self> {
        Self::with(Some(problem), flags, true)
    }

    fn with(problem: Option<&'a Problem>, flags: &'a Flags, is_local: bool) -> Result<Self> {
        let mut kept = problem.map(Problem::kept).transpose()?.unwrap_or_default();
        kept.warnings.iter().for_each(terminal::warning);
        let (settings, judging) = (&mut kept.settings, &flags.judging);
        settings.url = judging.url.clone().or(settings.url.take());
        let judge = match site::judge_of(problem, settings) {
            Ok(judge) => judge,
            Err(error) => {
                terminal::warning(terminal::plain(&error));
                None
            }
        };
        let language = settings.language.as_deref().map(Language::named).transpose()?;
        let usual = Conventions {
            language: judging.language.or(language),
            memory_bytes: settings::with_limits(settings.limits(), None, judging.memory_limit)
                .memory_bytes,
            ..Conventions::USUAL
        };
        doubts(settings, usual.language, problem).iter().for_each(terminal::warning);
        let conventions = judge.map_or(usual, |judge| Conventions {
            rust_cfg: judge.cfg,
            rust_editions: [Some(&judge.edition), judge.later_edition.as_ref()]
                .map(|it| it.map(Edition::as_str)),
            defines: judge.defines,
            cpp_standard: judge.cpp_standard,
            lifts_digit_limit: judge.lifts_digit_limit,
            ..usual
        });
        let of_solution = if is_local { conventions.local() } else { conventions };
        // With no judge a crate gets no `cfg`, and nor does its bundle.
        let cfg = judge.and(of_solution.rust_cfg);
        let package = problem.and_then(|problem| Some((problem, problem.package()?)));
        let builds = package.map(|(problem, it)| Builds::new(problem, it, cfg)).transpose()?;
        let crates = builds.as_ref().map_or(Deferred::ready(RustCrates::default()), Builds::crates);
        let workers = match (problem, &builds) {
            (Some(problem), Some(builds)) if has_stress_file(problem) => {
                let (executable, scratch) = (builds.stress_on_demand(), builds.folder().to_owned());
                Some(Arc::new(Workers::new(move || {
                    let mut command = Command::new(executable.get()?);
                    command.current_dir(&scratch);
                    Ok(command)
                })))
            }
            _ => None,
        };
        Ok(Self {
            problem,
            flags,
            kept,
            lone_file: problem.and_then(Problem::lone_file).and_then(UserProgram::of_file),
            builds,
            crates,
            conventions,
            of_solution,
            workers,
            oracle: OnceLock::new(),
            unused: Mutex::default(),
        })
    }

    pub fn builds(&self) -> Result<&Builds<'a>> {
        self.builds.as_ref().context(match self.problem {
            Some(_) => "a lone file is not bundled: `submit` sends it as it is",
            None => "there is no problem here, so --against must name the program",
        })
    }

    pub fn limits(&self) -> Limits {
        let flags = &self.flags.judging;
        settings::with_limits(self.kept.settings.limits(), flags.time_limit, flags.memory_limit)
    }

    /// What `--against` names, or else a solution that cargo does not build.
    fn named_program(&self) -> Option<&UserProgram> {
        self.flags.against.as_ref().or(self.lone_file.as_ref())
    }

    /// The program that `--against` names, or else the problem's solution.
    pub fn program(&self) -> Result<Executable> {
        match self.named_program() {
            Some(program) => self.built_as_the_solution(program),
            None => self.solution(self.own_program()?),
        }
    }

    /// The problem's solution, whatever `--against` names.
    pub fn own_program(&self) -> Result<CommandLine> {
        match &self.lone_file {
            Some(file) => Ok(self.built_as_the_solution(file)?.optimised),
            None => Ok(CommandLine::program(&self.builds()?.release()?)),
        }
    }

    /// The build of the solution that is ready soonest.
    pub fn quick_program(&self) -> Result<CommandLine> {
        match &self.builds {
            Some(builds) => Ok(CommandLine::program(&builds.unoptimised()?)),
            None => self.own_program(),
        }
    }

    /// The program with checks on, built now.
    pub fn checked_program(&self) -> Result<CommandLine> {
        match self.named_program() {
            Some(program) => program.build(Purpose::Checks, self.of_solution, &self.crates),
            None => Ok(CommandLine::program(&self.builds()?.checked()?)),
        }
    }

    pub fn built_as_the_solution(&self, program: &UserProgram) -> Result<Executable> {
        let optimised = program.build(Purpose::Solution, self.of_solution, &self.crates)?;
        Ok(Executable { optimised, checked: program.checked(self.of_solution, &self.crates) })
    }

    /// The same with none of the user's own headers and modules in sight.
    pub fn built_alone(&self, program: &UserProgram) -> Result<Executable> {
        let alone = Conventions { has_users_libraries: false, ..self.of_solution };
        Ok(program.build(Purpose::Solution, alone, &self.crates)?.into())
    }

    /// The source file to judge, if its two builds can be made side by side.
    pub fn built_twice(&self) -> Option<&UserProgram> {
        self.named_program().filter(|program| program.is_built_twice(self.of_solution))
    }

    pub fn language_of(&self, file: &Path) -> Option<&'static Language> {
        Language::of_file(file, self.of_solution.language)
    }

    /// An `optimised` build of the problem's solution, such as its bundle.
    pub fn solution(&self, optimised: CommandLine) -> Result<Executable> {
        Ok(Executable { optimised, checked: Some(self.builds()?.checked_on_demand()?) })
    }

    pub fn judge(&self, program: impl Into<Executable>) -> Result<Judge> {
        self.judge_within(program, self.limits())
    }

    pub fn judge_within(&self, program: impl Into<Executable>, limits: Limits) -> Result<Judge> {
        let (oracle, interactor) = self.oracle()?;
        Ok(Judge::new(program.into().into_subject(interactor.as_ref()), oracle.clone(), limits))
    }

    pub fn judge_of_function(&self, role: Role, limits: Limits) -> Result<Judge> {
        let file = self.stress_file().context("there is no stress file")?;
        Ok(Judge::new(Function { file, role }, self.oracle()?.0.clone(), limits))
    }

    pub fn stress_file(&self) -> Option<Arc<dyn StressFile>> {
        Some(self.workers.clone()?)
    }

    /// Whether no flag, setting or program takes the place of a part of the stress file.
    pub fn is_stress_file_alone(&self) -> Result<bool> {
        let is_plain =
            matches!(self.oracle()?.0, Oracle::StressFile(it, _) if it == Comparison::default());
        Ok(is_plain && !self.has_second_program()? && !self.has_validator()?)
    }

    /// A template's format is only a hint in comments, and counts as none.
    pub fn format(&self) -> Result<Option<Arc<Format>>> {
        let file = match (&self.flags.input, self.problem) {
            (Some(input), _) if Path::new(input).is_file() => PathBuf::from(input),
            (Some(input), _) => {
                let ending =
                    Path::new(input).extension().filter(|_| !input.contains([':', '"', ' ']));
                let is_path = ending
                    .is_some_and(|it| it.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
                ensure!(!is_path, "--input: there is no file {input}");
                return Ok(Some(Format::parse("--input", &text::decode(input.as_bytes()))?.into()));
            }
            (None, Some(problem)) => problem.home().join(FORMAT_FILE),
            (None, None) => return Ok(None),
        };
        let Some(file) = files::saved_as(&file) else { return Ok(None) };
        let text = text::plain(&text::read(&file)?);
        if Format::is_blank(&text) && self.flags.input.is_none() {
            return Ok(None);
        }
        Ok(Some(Format::parse(&terminal::path(&file), &text)?.into()))
    }

    /// Whether `stress` has anything to take inputs from.
    pub fn has_generated_inputs(&self) -> Result<bool> {
        Ok(self.has_generator()? || self.workers.is_some() || self.format()?.is_some())
    }

    /// The files of the program that is judged, but for its libraries.
    pub fn sources(&self) -> Vec<PathBuf> {
        match (self.named_program(), self.problem) {
            (Some(program), _) => program.sources(),
            (None, Some(problem)) => {
                let start = problem.source().map_or(problem.home().join("src"), PathBuf::from);
                let all = WalkDir::new(start).sort_by_file_name().into_iter();
                let all = all.flatten().map(walkdir::DirEntry::into_path);
                all.filter(|path| path.extension() == Some("rs".as_ref())).collect()
            }
            (None, None) => Vec::new(),
        }
    }
}

/// Settings that are legal, and can hardly be meant.
fn doubts(
    settings: &Settings,
    language: Option<&'static Language>,
    problem: Option<&Problem>,
) -> Vec<String> {
    let seconds = settings.time_limit_seconds.filter(|&it| it >= 1000.0);
    let megabytes = settings.memory_limit_mb.filter(|&it| it >= 1 << 16);
    let is_ignored = |(language, file): &(&Language, &Path)| {
        language.is_default()
            && Language::of_file(file, None).is_some_and(|it| it.name != language.name)
    };
    let ignored = language.zip(problem.and_then(Problem::lone_file)).filter(is_ignored);
    let doubts = [
        seconds.map(|it| format!("the time limit is {it} seconds; were milliseconds meant?")),
        megabytes.map(|it| format!("the memory limit is {it} MB; were kilobytes meant?")),
        ignored.map(|(language, file)| {
            format!(
                "the language {} does not apply to {}, which has another ending",
                language.name,
                terminal::path(file)
            )
        }),
    ];
    doubts.into_iter().flatten().collect()
}

/// A template's untouched one has nothing to say.
fn has_stress_file(problem: &Problem) -> bool {
    let Some(it) = problem.package() else { return false };
    let untouched = scaffold::untouched_stress_file(&it.package.name.replace('-', "_"));
    let source = problem.stress_source().and_then(|file| fs::read(file).ok());
    source.is_some_and(|source| text::as_written(&source) != untouched)
}
