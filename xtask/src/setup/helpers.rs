//! Finds and builds the programs that help to judge a solution.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, bail};
use tiltyard_judge::programs::{CommandLine, Language, Purpose, UserProgram};
use tiltyard_judge::{Helper, text};
use tiltyard_stress::Helpers;

use super::Setup;
use crate::{files, terminal};

impl Setup<'_> {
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
            if let Some(reference) =
                self.helper("reference", &self.flags.reference, Purpose::Brute)?
            {
                helpers.reference = Some(Arc::new(reference));
                helpers.doubts_reference = true;
            }
            if let Some(brute) = brute.join().expect("building does not panic")? {
                helpers.brute = Some(Arc::new(brute));
            }
            Ok(helpers)
        })
    }

    pub fn generator(&self) -> Result<Option<CommandLine>> {
        if self.flags.input.is_some() && self.flags.generator.is_none() {
            return Ok(None);
        }
        self.helper("generator", &self.flags.generator, Purpose::Helper).context(Helper::Generator)
    }

    pub fn has_generator(&self) -> Result<bool> {
        Ok(self.find("generator", &self.flags.generator)?.is_some())
    }

    /// A brute force or a reference, apart from the stress file's.
    pub fn has_second_program(&self) -> Result<bool> {
        let brute = self.find("brute", &self.flags.brute)?;
        Ok(brute.or(self.find("reference", &self.flags.reference)?).is_some())
    }

    /// Whether the solution's answers would be compared with nothing but its own source file's.
    pub fn has_only_a_copy(&self) -> Result<bool> {
        let brute = self.find("brute", &self.flags.brute)?;
        let reference = self.find("reference", &self.flags.reference)?;
        if brute.is_none() && reference.is_none() {
            return Ok(false);
        }
        let texts = |files: Vec<PathBuf>| -> Vec<_> {
            files
                .iter()
                .flat_map(|file| text::read(file))
                .map(|bytes| text::plain(&bytes))
                .collect()
        };
        // One script may be both, given different arguments.
        let is_a_file = |program: &UserProgram| program.language(self.conventions).is_some();
        let own = texts(self.sources());
        let is_a_copy = |other: &UserProgram| is_a_file(other) && texts(other.sources()) == own;
        Ok(self.named_program().is_none_or(is_a_file)
            && brute.iter().chain(&reference).all(is_a_copy)
            && self.workers.is_none()
            && !self.has_checker()?
            && !self.has_interactor()?)
    }

    pub fn has_validator(&self) -> Result<bool> {
        Ok(self.find("validator", &self.flags.validator)?.is_some())
    }

    pub(super) fn helper(
        &self,
        name: &str,
        flag: &Option<UserProgram>,
        purpose: Purpose,
    ) -> Result<Option<CommandLine>> {
        self.find(name, flag)?
            .map(|program| program.build(purpose, self.conventions, &self.crates))
            .transpose()
    }

    /// The flag's program, or else the source file `name.*` in the problem's home.
    pub(super) fn find(
        &self,
        name: &str,
        flag: &Option<UserProgram>,
    ) -> Result<Option<UserProgram>> {
        let Some(problem) = self.problem.filter(|_| flag.is_none()) else {
            return Ok(flag.clone());
        };
        let named = files::children(&problem.home())
            .filter(|file| files::is_called(file, name) && file.is_file());
        let (files, others): (Vec<_>, Vec<_>) = named
            .map(|file| terminal::path(&file))
            .partition(|file| UserProgram::of_file(file.as_ref()).is_some());
        match &files[..] {
            [] => {
                if let Some(other) = others.first()
                    && self.unused.lock().expect("no holder panics").insert(other.clone())
                {
                    let endings = Language::all_endings();
                    terminal::warning(format_args!(
                        "{other} is not used: a {name} ends in {endings}, or is given as a command with --{name}"
                    ));
                }
                Ok(None)
            }
            [file] => Ok(UserProgram::of_file(file.as_ref())),
            several => bail!("there are {}: keep one of them", several.join(" and ")),
        }
    }
}
