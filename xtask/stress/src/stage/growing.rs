//! Inputs of every size up to the limits, compared for as far as a second program gets.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_input::Case;
use tiltyard_judge::{Checks, Effort, Trial, Verdict, interrupt};

use super::{GROWING, Stage};
use crate::ladder::{Footing, Ladder, Step};
use crate::source::{Made, Source};
use crate::{Broken, Counterexample, Examiner, Gap, Inputs, Ledger, Row, Run, Tally, threads};

const SECONDS: f64 = 8.0;
/// With nothing to check the answers, only a crash can show.
const SECONDS_WITH_NO_ORACLE: f64 = 1.5;
/// Larger inputs are too slow with checks on, and the large families have those.
const LARGEST_SANITIZED: usize = 16_384;
const SANITIZED_ONE_IN: u64 = 4;

pub struct Growing;

impl Stage for Growing {
    fn name(&self) -> &'static str {
        GROWING
    }

    fn families(&self, inputs: &Inputs) -> Vec<String> {
        Vec::from_iter(
            inputs.sources.iter().any(|source| source.may_grow()).then(|| GROWING.into()),
        )
    }

    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        let source = run.inputs.sources.iter().find(|source| source.may_grow());
        let (Some(source), Ok(examiner), true) =
            (source, run.examiner(), run.is_chosen(GROWING, GROWING))
        else {
            return Ok(None);
        };
        let sizes = source.rungs(run.options.seed);
        if sizes.is_empty() {
            return Ok(None);
        }
        let has_oracle = examiner.has_second_program() || examiner.judge.oracle().has_checker();
        let search = Search {
            run,
            source: &**source,
            examiner: &examiner,
            started: Instant::now(),
            time: run.later.of_search(if has_oracle { SECONDS } else { SECONDS_WITH_NO_ORACLE }),
            state: Mutex::new(State {
                ladder: Ladder::new(sizes, source.format().is_none()),
                tally: Tally::default(),
                stops: Vec::new(),
            }),
        };
        threads::on_each(|| search.climb());

        let State { ladder, tally, mut stops } = search.state.into_inner().expect("none panics");
        ledger.rows.push(Row { stage: GROWING, family: GROWING.into(), tally, timed: None });
        if let Some((size, true)) = ladder.highest_answered() {
            ledger.omissions.push(format!(
                "most answers at sizes above {size}: a faster brute force, a reference or a longer \
                 --time would reach them"
            ));
        }
        interrupt::check()?;
        stops.sort_by_key(|(step, _)| (step.size, step.index));
        for (step, trial) in stops {
            if let Some(trial) = confirmed(&examiner, trial?)? {
                examiner.note_answered(&trial);
                return Ok(Some(source.shrink_grown(
                    run,
                    step.size,
                    search_case(run, step),
                    trial,
                )));
            }
        }
        Ok(None)
    }
}

/// Other runs went on beside it, so a time limit counts only if it is broken alone too.
fn confirmed(examiner: &Examiner, trial: Trial) -> Result<Option<Trial>> {
    if trial.verdict() != Some(Verdict::TimeLimit) {
        return Ok(Some(trial));
    }
    let ruling = examiner.judge.rule(&trial.input, trial.answer.as_deref(), Effort::USUAL)?;
    Ok(ruling.fault.is_some().then_some(Trial { ruling, ..trial }))
}

fn search_case(run: &Run, step: Step) -> Case {
    Case {
        family: format!("{GROWING} (size {})", step.size),
        seed: run.options.seed,
        index: step.index,
    }
}

struct Search<'a> {
    run: &'a Run<'a>,
    source: &'a dyn Source,
    examiner: &'a Examiner,
    started: Instant,
    time: Duration,
    state: Mutex<State>,
}

struct State {
    ladder: Ladder,
    tally: Tally,
    stops: Vec<(Step, Result<Trial, Broken>)>,
}

impl Search<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no holder panics")
    }

    fn climb(&self) {
        while let Some(step) = self.next_step() {
            let (started, mut tally) = (Instant::now(), Tally::default());
            let mut footing = Footing::default();
            let stop = self.take(step, &mut footing, &mut tally).transpose();
            let mut state = self.state();
            state.ladder.record(step, &footing, started.elapsed());
            state.tally.merge(tally);
            state.stops.extend(stop.map(|stop| (step, stop)));
            let share = self.started.elapsed().div_duration_f64(self.time);
            self.run.observer.advance(share, &format!("{} growing inputs", state.tally.cases));
        }
    }

    /// Waits while another thread's step may still open the way.
    fn next_step(&self) -> Option<Step> {
        loop {
            let (mut state, left) = (self.state(), self.time.checked_sub(self.started.elapsed())?);
            if interrupt::is_requested() || !state.stops.is_empty() {
                return None;
            }
            match state.ladder.next(left) {
                None if state.ladder.is_busy() => drop(state),
                step => return step,
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Gives the trial if it fails.
    fn take(
        &self,
        step: Step,
        footing: &mut Footing,
        tally: &mut Tally,
    ) -> Result<Option<Trial>, Broken> {
        let (case, examiner) = (search_case(self.run, step), self.examiner);
        let made = self.source.grown(step.size, &case, &examiner.helpers);
        let input = match made.map_err(|cause| Broken::new(&case, None, &cause))? {
            Made::Legal(input) => input,
            Made::Rejected(objection) => {
                tally.reject(objection);
                return Ok(None);
            }
            Made::Exhausted => return Ok(None),
        };
        footing.bytes = Some(input.len());
        let broken = |cause| Broken::new(&case, Some(&input), &cause);
        let mut expected = Err(examiner.or_no_oracle(Gap::BeyondBrute));
        if step.asks_for_answer && examiner.has_second_program() {
            let answer = examiner.answer_in_time(&input).map_err(broken)?;
            footing.is_answered = answer.as_ref().map(Result::is_ok);
            expected = answer.unwrap_or(expected);
        }
        let is_sampled =
            step.size <= LARGEST_SANITIZED && step.index.is_multiple_of(SANITIZED_ONE_IN);
        let checks = if is_sampled { Checks::Always } else { Checks::OnFailure };
        let (trial, fate) =
            examiner.rule(&input, expected, Effort { checks, ..Effort::QUICK }).map_err(broken)?;
        tally.add(&trial, fate);
        Ok(trial.verdict().is_some().then_some(trial))
    }
}
