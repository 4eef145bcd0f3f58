//! Worst cases at the limits. They are made side by side, and each is timed alone.

use anyhow::Result;
use tiltyard_input::LargeFamily;
use tiltyard_judge::Effort;

use super::{LARGE, Stage};
use crate::examiner::Expected;
use crate::source::{Made, Source};
use crate::{
    Broken, Counterexample, Inputs, Ledger, Origin, Row, Run, Tally, Timed, shrink, threads,
};

/// Making an input takes a few hundred bytes for each thing that its size counts.
const SIZE_MADE_AT_ONCE: usize = 4_000_000;

pub struct Large;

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
        for source in &run.inputs.sources {
            let mut families = source.large_families();
            families.retain(|family| run.is_chosen(LARGE, &family.name));
            if let Some(failure) = first_failure(run, &**source, &families, ledger)? {
                return Ok(Some(shrink::by_format(run, failure)));
            }
        }
        Ok(None)
    }
}

enum Prepared {
    Ready { input: String, expected: Expected },
    Rejected(String),
}

fn first_failure(
    run: &Run,
    source: &dyn Source,
    families: &[LargeFamily],
    ledger: &mut Ledger,
) -> Result<Option<Counterexample>> {
    if families.is_empty() {
        return Ok(None);
    }
    let (examiner, seed) = (run.examiner()?, run.options.seed);
    let prepare = |family: &LargeFamily| match source.large(family, seed, &run.helpers)? {
        Made::Legal(input) => match examiner.expected_of_large(&input, source) {
            Ok(expected) => Ok(Prepared::Ready { input, expected }),
            Err(cause) => Err(Broken::new(&family.case(seed), Some(&input), &cause)),
        },
        Made::Rejected(objection) => Ok(Prepared::Rejected(objection)),
        Made::Exhausted => unreachable!("a large family has an input for every seed"),
    };
    let all_prepared = threads::in_groups(families, made_at_once(families), prepare);
    for (index, (family, prepared)) in families.iter().zip(all_prepared).enumerate() {
        run.observer.advance(index as f64 / families.len() as f64, &family.name);
        let mut row =
            Row { stage: LARGE, family: family.name.clone(), tally: Tally::default(), timed: None };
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
            return Ok(Some(Counterexample::new(Origin::Case(case), trial)));
        }
    }
    Ok(None)
}
