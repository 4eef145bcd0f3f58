//! Chooses what rules on an output: tokens, a checker, an interactor or another tool's match.

use std::sync::Arc;

use anyhow::{Context, Result};
use tiltyard_judge::programs::{CheckerProgram, CommandLine, Purpose, UserProgram};
use tiltyard_judge::tokens::Comparison;
use tiltyard_judge::{Checker, Oracle, Scrutiny};

use super::Setup;
use crate::problem::Match;
use crate::terminal;

impl Setup<'_> {
    pub fn has_checker(&self) -> Result<bool> {
        let has_others = self.kept.checker.is_some()
            || matches!(self.kept.matching, Some(Match::Checker { .. }));
        Ok(self.find("checker", &self.flags.judging.checker)?.is_some() || has_others)
    }

    /// Whether a flag, a setting or a helper takes the place of another tool's way to compare.
    pub fn has_own_oracle(&self) -> Result<bool> {
        let checker = self.find("checker", &self.flags.judging.checker)?;
        Ok(self.comparison() != Comparison::default()
            || checker.is_some()
            || self.has_interactor()?)
    }

    fn comparison(&self) -> Comparison {
        let (flags, settings) = (&self.flags.judging, &self.kept.settings);
        Comparison {
            tolerance: flags.tolerance.or(settings.tolerance),
            ignore_case: flags.ignore_case || settings.ignore_case,
            floats: false,
        }
    }

    pub fn has_interactor(&self) -> Result<bool> {
        Ok(self.find("interactor", &self.flags.judging.interactor)?.is_some())
    }

    pub(super) fn oracle(&self) -> Result<&(Oracle, Option<CommandLine>)> {
        if let Some(built) = self.oracle.get() {
            return Ok(built);
        }
        if !self.has_own_oracle()?
            && let Some(oracle) = self.others_oracle()?
        {
            return Ok(self.oracle.get_or_init(|| (oracle, None)));
        }
        let (flags, comparison) = (&self.flags.judging, self.comparison());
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
        let checker = checker.map(|command| -> Arc<dyn Checker> {
            Arc::new(CheckerProgram { command, scrutiny, takes_answer: true })
        });
        let oracle = match (checker, self.stress_file()) {
            (checker, _) if interactor.is_some() => Oracle::Interactor(comparison, checker),
            (Some(checker), _) => Oracle::Checker(checker),
            (None, Some(file)) => Oracle::StressFile(comparison, file),
            (None, None) => Oracle::Tokens(comparison),
        };
        Ok(self.oracle.get_or_init(|| (oracle, interactor)))
    }

    /// How the tool that keeps the cases would judge.
    fn others_oracle(&self) -> Result<Option<Oracle>> {
        let Some(file) = &self.kept.checker else {
            return self.kept.matching.as_ref().map(Match::loosely).transpose();
        };
        let unusable = || format!("cannot use cph's custom checker, {}", terminal::path(file));
        let program = UserProgram::of_file(file).context("it is no source file");
        let command = program
            .and_then(|program| program.build(Purpose::Helper, self.conventions, &self.crates))
            .with_context(unusable)?;
        let checker =
            CheckerProgram { command, scrutiny: Scrutiny::default(), takes_answer: false };
        Ok(Some(Oracle::Checker(Arc::new(checker))))
    }
}
