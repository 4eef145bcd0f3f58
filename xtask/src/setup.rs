//! The one place where a problem's files, its settings and the flags become a judge.

mod builds;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock};
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Edition;
use tiltyard_input::format::Format;
use tiltyard_judge::programs::{
    CheckerProgram, CommandLine, Conventions, Executable, Purpose, RustCrates, SOURCE_ENDINGS,
    UserProgram,
};
use tiltyard_judge::stress_file::{Function, Role, StressFile};
use tiltyard_judge::tokens::Comparison;
use tiltyard_judge::{Checker, Deferred, Helper, Judge, Limits, Oracle, Scrutiny, Workers, text};
use tiltyard_stress::Helpers;

use crate::flags::Flags;
use crate::problem::ProblemCrate;
use crate::settings::{self, Settings};
use crate::{files, scaffold, site, terminal};
pub use builds::Builds;

const FORMAT_FILE: &str = "input.format";

/// A flag comes before the problem's file or key of the same name.
pub struct Setup<'a> {
    pub problem: Option<&'a ProblemCrate<'a>>,
    pub flags: &'a Flags,
    pub settings: Settings,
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
    pub fn new(problem: Option<&'a ProblemCrate<'a>>, flags: &'a Flags) -> Result<Self> {
        Self::with(problem, flags, false)
    }

    /// The solution is built with none of its judge's `cfg` and defines.
    pub fn local(problem: &'a ProblemCrate<'a>, flags: &'a Flags) -> Result<Self> {
        Self::with(Some(problem), flags, true)
    }

    fn with(
        problem: Option<&'a ProblemCrate<'a>>,
        flags: &'a Flags,
        is_local: bool,
    ) -> Result<Self> {
        let settings = problem.map(|it| Settings::of(it.package)).transpose()?.unwrap_or_default();
        let judge = match problem.map(|problem| site::judge_of(problem, &settings)).transpose() {
            Ok(judge) => judge.flatten(),
            Err(error) => {
                terminal::warning(terminal::plain(&error));
                None
            }
        };
        let conventions = judge.map_or(Conventions::USUAL, |judge| Conventions {
            rust_cfg: judge.cfg,
            rust_editions: [Some(&judge.edition), judge.later_edition.as_ref()]
                .map(|it| it.map(Edition::as_str)),
            defines: judge.defines,
            cpp_standard: judge.cpp_standard,
            lifts_digit_limit: judge.lifts_digit_limit,
        });
        let of_solution = if is_local { conventions.local() } else { conventions };
        // With no judge a crate gets no `cfg`, and nor does its bundle.
        let cfg = judge.and(of_solution.rust_cfg);
        let builds = problem.map(|problem| Builds::new(problem, cfg)).transpose()?;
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
            settings,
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
        self.builds.as_ref().context("there is no problem here, so --against must name the program")
    }

    pub fn limits(&self) -> Limits {
        settings::with_limits(
            self.settings.limits(),
            self.flags.time_limit,
            self.flags.memory_limit,
        )
    }

    /// The program that `--against` names, or else the problem's main binary.
    pub fn program(&self) -> Result<Executable> {
        let Some(against) = &self.flags.judging.against else {
            return self.solution(CommandLine::program(&self.builds()?.release()?));
        };
        let optimised = against.build(Purpose::Solution, self.of_solution, &self.crates)?;
        Ok(Executable { optimised, checked: against.checked(self.of_solution, &self.crates) })
    }

    /// The same program with checks on, built now.
    pub fn checked_program(&self) -> Result<CommandLine> {
        match &self.flags.judging.against {
            Some(against) => against.build(Purpose::Checks, self.of_solution, &self.crates),
            None => Ok(CommandLine::program(&self.builds()?.checked()?)),
        }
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

    /// All but the brute force's command. A command takes the place of the stress file's function.
    pub fn helpers_without_brute(&self) -> Result<Helpers> {
        let mut helpers = match self.stress_file() {
            Some(file) => Helpers::of_stress_file(&file)?,
            None => Helpers::default(),
        };
        if let Some(validator) = self.helper("validator", &self.flags.validator, Purpose::Helper)? {
            helpers.validator = Some(Arc::new(validator));
        }
        Ok(helpers)
    }

    pub fn helpers(&self) -> Result<Helpers> {
        thread::scope(|scope| {
            let brute = scope.spawn(|| self.helper("brute", &self.flags.brute, Purpose::Brute));
            let mut helpers = self.helpers_without_brute()?;
            if let Some(brute) = brute.join().expect("building does not panic")? {
                helpers.brute = Some(Arc::new(brute));
            }
            Ok(helpers)
        })
    }

    /// Whether no flag, setting or program takes the place of a part of the stress file.
    pub fn is_stress_file_alone(&self) -> Result<bool> {
        let is_plain =
            matches!(self.oracle()?.0, Oracle::StressFile(it, _) if it == Comparison::default());
        Ok(is_plain && !self.has_brute()? && !self.has_validator()?)
    }

    pub fn generator(&self) -> Result<Option<CommandLine>> {
        if self.flags.input.is_some() && self.flags.generator.is_none() {
            return Ok(None);
        }
        self.helper("generator", &self.flags.generator, Purpose::Helper).context(Helper::Generator)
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
            (None, Some(problem)) => problem.folder().join(FORMAT_FILE),
            (None, None) => return Ok(None),
        };
        // Notepad adds this ending unasked, and Explorer hides it.
        let files = [file.clone(), file.with_extension("format.txt")];
        let Some(file) = files.iter().find_map(|it| in_any_case(it)) else { return Ok(None) };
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

    pub fn has_generator(&self) -> Result<bool> {
        Ok(self.find("generator", &self.flags.generator)?.is_some())
    }

    pub fn has_brute(&self) -> Result<bool> {
        Ok(self.find("brute", &self.flags.brute)?.is_some())
    }

    pub fn has_validator(&self) -> Result<bool> {
        Ok(self.find("validator", &self.flags.validator)?.is_some())
    }

    pub fn has_checker(&self) -> Result<bool> {
        Ok(self.find("checker", &self.flags.judging.checker)?.is_some())
    }

    pub fn has_interactor(&self) -> Result<bool> {
        Ok(self.find("interactor", &self.flags.judging.interactor)?.is_some())
    }

    fn oracle(&self) -> Result<&(Oracle, Option<CommandLine>)> {
        if let Some(built) = self.oracle.get() {
            return Ok(built);
        }
        let flags = &self.flags.judging;
        let comparison = Comparison {
            tolerance: flags.tolerance.or(self.settings.tolerance),
            ignore_case: flags.ignore_case || self.settings.ignore_case,
            floats: false,
        };
        comparison.warning().iter().for_each(terminal::warning);
        let checker = self.helper("checker", &flags.checker, Purpose::Helper)?;
        let interactor = self.helper("interactor", &flags.interactor, Purpose::Helper)?;
        if checker.is_some() && comparison != Comparison::default() {
            terminal::warning(
                "the checker alone decides, so the tolerance and ignore-case do not apply",
            );
        }
        let scrutiny = if interactor.is_some() {
            Scrutiny::after_an_interactor()
        } else {
            Scrutiny::default()
        };
        let checker = checker
            .map(|command| -> Arc<dyn Checker> { Arc::new(CheckerProgram { command, scrutiny }) });
        let oracle = match (checker, self.stress_file()) {
            (checker, _) if interactor.is_some() => Oracle::Interactor(comparison, checker),
            (Some(checker), _) => Oracle::Checker(checker),
            (None, Some(file)) => Oracle::StressFile(comparison, file),
            (None, None) => Oracle::Tokens(comparison),
        };
        Ok(self.oracle.get_or_init(|| (oracle, interactor)))
    }

    fn helper(
        &self,
        name: &str,
        flag: &Option<UserProgram>,
        purpose: Purpose,
    ) -> Result<Option<CommandLine>> {
        self.find(name, flag)?
            .map(|program| program.build(purpose, self.conventions, &self.crates))
            .transpose()
    }

    /// The flag's program, or else the source file `name.*` beside `Cargo.toml`.
    fn find(&self, name: &str, flag: &Option<UserProgram>) -> Result<Option<UserProgram>> {
        let Some(problem) = self.problem.filter(|_| flag.is_none()) else {
            return Ok(flag.clone());
        };
        let is_named =
            |file: &PathBuf| file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
        let named =
            files::children(&problem.folder()).filter(|file| is_named(file) && file.is_file());
        let (files, others): (Vec<_>, Vec<_>) = named
            .map(|file| terminal::path(&file))
            .partition(|file| UserProgram::of_file(file.as_ref()).is_some());
        match &files[..] {
            [] => {
                if let Some(other) = others.first()
                    && self.unused.lock().expect("no holder panics").insert(other.clone())
                {
                    let endings = SOURCE_ENDINGS.join(", .");
                    terminal::warning(format_args!(
                        "{other} is not used: a {name} ends in .{endings}, or is given as a command with --{name}"
                    ));
                }
                Ok(None)
            }
            [file] => Ok(UserProgram::of_file(file.as_ref())),
            several => bail!("there are {}: keep one of them", several.join(" and ")),
        }
    }
}

/// A template's untouched one has nothing to say.
fn has_stress_file(problem: &ProblemCrate) -> bool {
    let untouched = scaffold::untouched_stress_file(&problem.package.name.replace('-', "_"));
    let source = problem.stress_source().and_then(|file| fs::read(file).ok());
    source.is_some_and(|source| text::as_written(&source) != untouched)
}

/// The file as Windows and macOS would find it, so that a `Checker.cpp` counts on Linux too.
fn in_any_case(file: &Path) -> Option<PathBuf> {
    if file.is_file() {
        return Some(file.into());
    }
    let name = file.file_name()?;
    let is_namesake =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
    files::children(file.parent()?).find(|path| is_namesake(path) && path.is_file())
}
