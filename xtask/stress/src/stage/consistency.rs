//! With no second program: whether the solution agrees with itself.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use tiltyard_input::Case;
use tiltyard_judge::{Effort, Oracle, Trial, interrupt};

use super::{CONSISTENCY, Stage};
use crate::source::{Made, Source};
use crate::variation::{self, Variation};
use crate::{
    Broken, Counterexample, Examiner, Gap, Inputs, Ledger, Origin, Row, Run, Tally, shrink, threads,
};

const SECONDS: f64 = 2.5;
const MOST_INPUTS: u64 = 1000;
/// Every fourth input is a growing one, of up to this size.
const LARGEST: usize = 2048;
/// A fresh interpreter is slow to start, so it is had for the first inputs and then one in so many.
const FRESH_ONE_IN: u64 = 8;

pub struct Consistency;

enum Stop {
    Failure(Trial),
    Variation(Variation),
}

impl Stage for Consistency {
    fn name(&self) -> &'static str {
        CONSISTENCY
    }

    fn families(&self, inputs: &Inputs) -> Vec<String> {
        Vec::from_iter(inputs.sources.iter().any(|it| it.may_grow()).then(|| CONSISTENCY.into()))
    }

    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        let source = run.inputs.sources.iter().find(|source| source.may_grow());
        let (Some(source), Ok(examiner), true) =
            (source, run.examiner(), run.is_chosen(CONSISTENCY, CONSISTENCY))
        else {
            return Ok(None);
        };
        // An answer to compare with finds all this and more, and a dialogue has no one output.
        let is_needless = examiner.has_second_program() && run.options.only.is_none();
        if is_needless || matches!(examiner.judge.oracle(), Oracle::Interactor(..)) {
            return Ok(None);
        }
        let (started, time) = (Instant::now(), run.later.of_search(SECONDS));
        let mut rungs = source.rungs(run.options.seed);
        rungs.retain(|&size| size <= LARGEST);
        let (next, tally, stops) = (AtomicU64::new(0), Mutex::default(), Mutex::new(Vec::new()));
        let stops_so_far = || stops.lock().expect("no holder panics");
        threads::on_each(|| {
            while started.elapsed() < time
                && stops_so_far().is_empty()
                && !interrupt::is_requested()
            {
                let ordinal = next.fetch_add(1, Relaxed);
                let case =
                    Case { family: CONSISTENCY.into(), seed: run.options.seed, index: ordinal };
                match input(&**source, &rungs, &case, &examiner) {
                    Ok(Made::Legal(input)) if ordinal < MOST_INPUTS => {
                        let stop = examine(&examiner, &input, ordinal, &tally)
                            .map_err(|cause| Broken::new(&case, Some(&input), &cause));
                        stops_so_far().extend(stop.transpose().map(|stop| (case, stop)));
                    }
                    _ if ordinal >= MOST_INPUTS => return,
                    Err(broken) => stops_so_far().push((case, Err(broken))),
                    Ok(_) => {}
                }
                run.observer
                    .advance(started.elapsed().div_duration_f64(time), "comparing it with itself");
            }
        });
        let tally: Tally = tally.into_inner().expect("no holder panics");
        let tried = tally.cases;
        ledger.rows.push(Row {
            stage: CONSISTENCY,
            family: CONSISTENCY.into(),
            tally,
            timed: None,
        });
        interrupt::check()?;
        let first =
            std::mem::take(&mut *stops_so_far()).into_iter().min_by_key(|(case, _)| case.index);
        let Some((case, stop)) = first else {
            ledger.notes.push(format!("it agreed with itself on {tried} inputs"));
            return Ok(None);
        };
        Ok(Some(match stop? {
            Stop::Failure(trial) => {
                shrink::by_format(run, Counterexample::new(Origin::ByFile(case), trial))
            }
            Stop::Variation(found) => {
                variation::shrunk(run, &examiner, Origin::ByFile(case), found)
            }
        }))
    }
}

fn input(
    source: &dyn Source,
    rungs: &[usize],
    case: &Case,
    examiner: &Examiner,
) -> Result<Made, Broken> {
    let turn = case.index / 4;
    if case.index % 4 == 3 && !rungs.is_empty() {
        let made = source.grown(rungs[turn as usize % rungs.len()], case, &examiner.helpers);
        return made.map_err(|cause| Broken::new(case, None, &cause));
    }
    let index = if rungs.is_empty() { case.index } else { case.index - turn };
    let family = source.small_families().swap_remove(0);
    source.small(&Case { family, seed: case.seed, index }, &examiner.helpers)
}

fn examine(
    examiner: &Examiner,
    input: &str,
    ordinal: u64,
    tally: &Mutex<Tally>,
) -> Result<Option<Stop>> {
    let gap = if examiner.has_second_program() { Gap::NotAsked } else { Gap::NoOracle };
    let (trial, fate) = examiner.rule(input, Err(gap), Effort::QUICK)?;
    tally.lock().expect("no holder panics").add(&trial, fate);
    if trial.verdict().is_some() {
        return Ok(Some(Stop::Failure(trial)));
    }
    let is_fresh = ordinal < FRESH_ONE_IN || ordinal.is_multiple_of(FRESH_ONE_IN);
    Ok(variation::find(examiner, input, &trial.ruling, is_fresh)?.map(Stop::Variation))
}
