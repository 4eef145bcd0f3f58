//! One input that is known to fail, as an online judge's test is. It is the run's only saved case.

use anyhow::{Context, Result, ensure};
use tiltyard_judge::{Effort, Fault, Oracle, Verdict};

use super::{SAVED, Stage};
use crate::{Counterexample, Inputs, Ledger, Origin, Row, Run, Tally, shrink, variation};

pub struct Given;

impl Stage for Given {
    fn name(&self) -> &'static str {
        SAVED
    }

    fn families(&self, _: &Inputs) -> Vec<String> {
        Vec::new()
    }

    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        let (case, examiner) =
            (run.inputs.saved.first().context("no input is given")?, run.examiner()?);
        let expected = match &case.answer {
            Some(answer) => Ok(answer.clone()),
            None => examiner.expected_of_file(&case.input)?,
        };
        let (mut trial, fate) = examiner.rule(&case.input, expected, Effort::FULL)?;
        let mut tally = Tally::default();
        tally.add(&trial, fate);
        ledger.rows.push(Row { stage: SAVED, family: SAVED.into(), tally, timed: None });
        ledger.cases += 1;

        let name = &case.name;
        if trial.verdict().is_none()
            && trial.answer.is_none()
            && !matches!(examiner.judge.oracle(), Oracle::Interactor(..))
            && let Some(found) = variation::find_closely(&examiner, &case.input)
        {
            return Ok(Some(variation::shrunk(run, &examiner, Origin::Saved(0), found)));
        }
        let is_assumed_wrong = trial.ruling.is_unchecked();
        if is_assumed_wrong {
            // The online judge has said that it fails, and a part of it may be within the brute force's reach.
            ensure!(
                run.helpers.brute.is_some(),
                "{name} does not crash, and only --brute could tell more"
            );
            trial.ruling.fault = Some(Fault::new(Verdict::WrongAnswer, "says the judge"));
        } else if trial.verdict().is_none() {
            ledger.notes.push(format!("{name} does not fail here, so it cannot be shrunk"));
            return Ok(None);
        }
        examiner.note_answered(&trial);
        let failure = shrink::by_format(run, Counterexample::new(Origin::Saved(0), trial));
        ensure!(
            !is_assumed_wrong || failure.trial.answer.is_some(),
            "{name} is too much for the brute force, and no part that is small enough for it fails"
        );
        Ok(Some(failure))
    }
}
