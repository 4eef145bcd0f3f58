//! Chooses what rules on an output: tokens, a checker, an interactor or another tool's match.

use std::sync::Arc;

use anyhow::Result;
use tiltyard_judge::programs::{CheckerProgram, CommandLine, Purpose};
use tiltyard_judge::tokens::Comparison;
use tiltyard_judge::{Checker, Oracle, Scrutiny};

use super::Setup;
use crate::problem::Match;
use crate::terminal;

impl Setup<'_> {
    pub fn has_checker(&self) -> Result<bool> {
        let has_others = matches!(self.kept.matching, Some(Match::Checker { .. }));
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
        if let (Some(matching), false) = (&self.kept.matching, self.has_own_oracle()?) {
            let oracle = matching.loosely()?;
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
}
