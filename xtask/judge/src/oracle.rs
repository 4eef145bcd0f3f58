//! What decides whether an output is right.

use std::sync::Arc;

use anyhow::Result;

use crate::protocol::OtherVersion;
use crate::stress_file::{Checking, StressFile};
use crate::tokens::Comparison;
use crate::{Basis, Checker, Decision, interrupt, text};

#[derive(Clone)]
pub enum Oracle {
    Tokens(Comparison),
    /// Tokens, and where they differ, the checker or the tolerance of the stress file.
    StressFile(Comparison, Arc<dyn StressFile>),
    Checker(Arc<dyn Checker>),
    /// The interactor has judged the dialogue. What it wrote to its output file goes to the
    /// checker, or else is compared with the answer if there is one.
    Interactor(Comparison, Option<Arc<dyn Checker>>),
}

impl Oracle {
    pub fn is_program(&self) -> bool {
        matches!(self, Self::Checker(_) | Self::Interactor(..))
    }

    /// Whether it may be able to judge with no expected answer.
    pub fn has_checker(&self) -> bool {
        match self {
            Self::Tokens(_) => false,
            Self::StressFile(_, file) => file.describe().is_ok_and(|file| file.has_checker()),
            Self::Checker(_) | Self::Interactor(..) => true,
        }
    }

    pub fn decide(
        &self,
        input: &str,
        output: &str,
        answer: Option<&str>,
    ) -> Result<(Decision, Basis)> {
        let answer = answer.map(|answer| text::without_typography(answer, output));
        Ok(match (self, answer.as_deref()) {
            (Self::Tokens(comparison), Some(answer)) => {
                (comparison.judge(output, answer), Basis::Answer)
            }
            (Self::StressFile(comparison, file), Some(answer)) => {
                ask_stress_file(&**file, *comparison, input, output, answer)?
            }
            (Self::StressFile(_, file), None) if self.has_checker() => {
                (file.check(input, output, None)?, Basis::Checker)
            }
            (Self::Tokens(_) | Self::StressFile(..), None) => (Decision::Unchecked, Basis::Limits),
            (Self::Checker(checker) | Self::Interactor(_, Some(checker)), answer) => {
                (checker.check(input, output, answer)?, Basis::Checker)
            }
            (Self::Interactor(comparison, None), Some(answer)) if !output.trim().is_empty() => {
                (comparison.judge(output, answer), Basis::Answer)
            }
            (Self::Interactor(_, None), _) => (Decision::Accepted, Basis::Checker),
        })
    }
}

/// The file is built only when it is asked, so output that matches never waits for that.
fn ask_stress_file(
    file: &dyn StressFile,
    comparison: Comparison,
    input: &str,
    output: &str,
    answer: &str,
) -> Result<(Decision, Basis)> {
    let Decision::Rejected(difference) = comparison.judge(output, answer) else {
        return Ok((Decision::Accepted, Basis::Answer));
    };
    let described = file.describe();
    interrupt::check()?;
    let decision = match described.map(|description| description.checking) {
        Ok(Checking::Tokens(own)) if own.tolerance.is_none() => Decision::Rejected(difference),
        Ok(Checking::Tokens(own)) => {
            let tolerance = comparison.tolerance.or(own.tolerance);
            Comparison { tolerance, floats: own.floats, ..comparison }.judge(output, answer)
        }
        Ok(Checking::Checker) => {
            return Ok((file.check(input, output, Some(answer))?, Basis::Checker));
        }
        Err(error) if error.is::<OtherVersion>() => return Err(error),
        Err(error) => Decision::Rejected(format!(
            "{difference}\nIf tests/stress.rs has a checker or a tolerance, it was not asked: {error:#}"
        )),
    };
    Ok((decision, Basis::Answer))
}
