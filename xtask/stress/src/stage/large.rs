//! Worst cases and known hacks at the limits. They are made side by side, and each is timed alone.

use anyhow::Result;
use tiltyard_input::LargeFamily;
use tiltyard_input::format::cure;
use tiltyard_judge::{Effort, Verdict};

use super::{HACKS, LARGE, Stage};
use crate::examiner::Expected;
use crate::source::{Made, Source};
use crate::{
    Broken, Counterexample, Gap, Inputs, Ledger, Note, Origin, Row, Run, Tally, Timed, shrink,
    threads,
};

/// Making an input takes a few hundred bytes for each thing that its size counts.
const SIZE_MADE_AT_ONCE: usize = 4_000_000;

/// By default each list may go on until so many seconds after the small inputs.
const LARGE_UNTIL: f64 = 22.0;
pub(super) const LAST_SECOND: f64 = 30.0;
/// Answers cost more than all else, so from then on a long input is only timed.
const ANSWERS_UNTIL: f64 = 14.0;
const LONG_INPUT_BYTES: usize = 100_000;

pub struct Large;
pub struct Hacks;

/// How many inputs of these families fit in memory while they are being made.
pub fn made_at_once<'a>(families: impl IntoIterator<Item = &'a LargeFamily>) -> usize {
    SIZE_MADE_AT_ONCE / families.into_iter().map(|family| family.size).fold(1, usize::max)
}

impl Stage for Large {
    fn name(&self) -> &'static str {
        LARGE
    }

    fn families(&self, inputs: &Inputs) -> Vec<String> {
        let families = inputs.sources.iter().flat_map(|source| source.large_families());
        families.map(|family| family.name).collect()
    }

    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        search_lists(run, (LARGE, LARGE_UNTIL), |source| source.large_families(), ledger)
    }
}

impl Stage for Hacks {
    fn name(&self) -> &'static str {
        HACKS
    }

    fn families(&self, inputs: &Inputs) -> Vec<String> {
        inputs.sources.iter().flat_map(|source| source.hacks()).map(|hack| hack.name).collect()
    }

    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        let failure = search_lists(run, (HACKS, LAST_SECOND), |source| source.hacks(), ledger)?;
        Ok(failure.map(|mut failure| {
            let is_its_aim =
                matches!(failure.fault().verdict, Verdict::TimeLimit | Verdict::WrongAnswer);
            if let (Origin::Case(case), true) = (&failure.origin, is_its_aim) {
                failure.note = cure(&case.family).map(Note::Hacked);
            }
            failure
        }))
    }
}

/// The stage's name, and the second at which it must stop.
type Turn = (&'static str, f64);

fn search_lists(
    run: &Run,
    turn: Turn,
    list: impl Fn(&dyn Source) -> Vec<LargeFamily>,
    ledger: &mut Ledger,
) -> Result<Option<Counterexample>> {
    for source in &run.inputs.sources {
        let mut families = list(&**source);
        families.retain(|family| run.is_chosen(turn.0, &family.name));
        if let Some(failure) = first_failure(run, turn, &**source, &families, ledger)? {
            return Ok(Some(shrink::by_format(run, failure)));
        }
    }
    Ok(None)
}

enum Prepared {
    Ready { input: String, expected: Expected },
    Rejected(String),
}

fn first_failure(
    run: &Run,
    (stage, last_second): Turn,
    source: &dyn Source,
    families: &[LargeFamily],
    ledger: &mut Ledger,
) -> Result<Option<Counterexample>> {
    if families.is_empty() {
        return Ok(None);
    }
    let (examiner, seed) = (run.examiner()?, run.options.seed);
    let prepare = |family: &LargeFamily| match source.large(family, seed, &run.helpers)? {
        Made::Legal(input)
            if input.len() > LONG_INPUT_BYTES
                && examiner.answers_at_the_limits()
                && run.later.is_past(ANSWERS_UNTIL) =>
        {
            Ok(Prepared::Ready { input, expected: Err(Gap::OutOfTime) })
        }
        Made::Legal(input) => match examiner.expected_of_large(&input, source) {
            Ok(expected) => Ok(Prepared::Ready { input, expected }),
            Err(cause) => Err(Broken::new(&family.case(seed), Some(&input), &cause)),
        },
        Made::Rejected(objection) => Ok(Prepared::Rejected(objection)),
        Made::Exhausted => unreachable!("a large family has an input for every seed"),
    };
    let mut all_prepared = threads::in_groups(families, made_at_once(families), prepare);
    for (index, family) in families.iter().enumerate() {
        if run.later.is_past(last_second) {
            let names: Vec<_> =
                families[index..].iter().map(|family| family.name.as_str()).collect();
            ledger.omissions.push(format!(
                "{}: the time ran out, and `--family {stage}` runs them all",
                names.join(", ")
            ));
            break;
        }
        let Some(prepared) = all_prepared.next() else { break };
        run.observer.advance(index as f64 / families.len() as f64, &family.name);
        let mut row =
            Row { stage, family: family.name.clone(), tally: Tally::default(), timed: None };
        let (input, expected) = match prepared? {
            Prepared::Ready { input, expected } => (input, expected),
            Prepared::Rejected(objection) => {
                row.tally.reject(objection);
                ledger.rows.push(row);
                continue;
            }
        };
        let case = family.case(seed);
        let (trial, fate) = examiner
            .rule(&input, expected, Effort::FULL)
            .map_err(|cause| Broken::new(&case, Some(&input), &cause))?;
        row.tally.add(&trial, fate);
        let (usage, limits) = (trial.ruling.usage, examiner.judge.limits());
        row.timed = Some(Timed { usage, limits, verdict: trial.verdict() });
        ledger.rows.push(row);
        if trial.verdict().is_some() {
            examiner.note_answered(&trial);
            return Ok(Some(Counterexample::new(Origin::Case(case), trial)));
        }
    }
    Ok(None)
}
