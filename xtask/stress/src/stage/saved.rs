//! The problem's saved cases.

use anyhow::{Context, Result};
use tiltyard_judge::{Effort, Judge, Trial, Verdict};

use super::{SAVED, Stage};
use crate::{Counterexample, Fate, Gap, Inputs, Ledger, Origin, Row, Run, Tally, shrink, threads};

pub struct Saved;

impl Stage for Saved {
    fn name(&self) -> &'static str {
        SAVED
    }

    fn families(&self, inputs: &Inputs) -> Vec<String> {
        if inputs.saved.is_empty() { Vec::new() } else { vec![SAVED.into()] }
    }

    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        let cases = &run.inputs.saved;
        if cases.is_empty() || !run.is_chosen(SAVED, SAVED) {
            return Ok(None);
        }
        let judge = run.examiner()?.judge;
        let trials = rule_on_all(&judge, cases, Effort::SEARCH, |case, effort| {
            let ruling = judge.rule(&case.input, case.answer.as_deref(), effort);
            let ruling = ruling.with_context(|| format!("case {}", case.name))?;
            Ok(Trial { input: case.input.clone(), answer: case.answer.clone(), ruling })
        });
        let (mut tally, mut failure) = (Tally::default(), None);
        for (index, trial) in trials.enumerate() {
            let trial = trial?;
            tally.add(&trial, Fate::of(&trial, Gap::NoSavedAnswer));
            if trial.verdict().is_some() {
                failure = Some(Counterexample::new(Origin::Saved(index), trial));
                break;
            }
        }
        ledger.rows.push(Row { stage: SAVED, family: SAVED.into(), tally, timed: None });
        Ok(failure.map(|failure| shrink::by_format(run, failure)))
    }
}

/// The trials of `cases` in order, made side by side. `rule` has `judge` rule on one.
///
/// Programs that run together slow each other. So there a case gets half the time limit, and one
/// that needs more is run again alone. So is one that fails, if its runs may share a file.
pub fn rule_on_all<'a, C: Sync>(
    judge: &'a Judge,
    cases: &'a [C],
    effort: Effort,
    rule: impl Fn(&C, Effort) -> Result<Trial> + Copy + Sync + 'a,
) -> impl Iterator<Item = Result<Trial>> {
    // A checker or an interactor may keep a file under a fixed name, and a race there could pass
    // a wrong output.
    let at_once = if judge.oracle().is_program() { 1 } else { cases.len().min(threads::count()) };
    let is_shared = at_once > 1;
    let cut_off = is_shared.then(|| judge.limits().time / 2);
    let trials =
        threads::in_groups(cases, at_once, move |case| rule(case, Effort { cut_off, ..effort }));
    cases.iter().zip(trials).map(move |(case, trial)| {
        let is_in_doubt = match trial.as_ref().map(Trial::verdict) {
            Ok(Some(Verdict::TimeLimit)) => true,
            Ok(Some(_)) => judge.may_share_files(),
            Ok(None) | Err(_) => false,
        };
        if is_shared && is_in_doubt { rule(case, effort) } else { trial }
    })
}
