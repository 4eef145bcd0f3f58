//! Many small inputs, on all cores, against the brute force or a checker.

use std::time::{Duration, Instant};

use anyhow::Result;
use tiltyard_input::Plan;
use tiltyard_judge::{Checks, interrupt};

use super::{SMALL, Stage};
use crate::source::{Made, Source};
use crate::sweep::{Budget, Sweep, Swept};
use crate::{Counterexample, Examiner, Inputs, Ledger, Note, Options, Row, Run, StandIn};

pub const DEFAULT_TIME: Duration = Duration::from_secs(4);
const DEFAULT: Budget = Budget { cases: 100_000, time: DEFAULT_TIME };
/// Most bugs show within so many of a format's inputs, so by default they get longer.
const LEAST_OF_A_FORMAT: Budget = Budget { cases: 1000, time: Duration::from_secs(12) };
const UNLIMITED: Budget = Budget { cases: 1 << 60, time: Duration::MAX };
/// Beside a stress file's families, which run in process, another source gets one case in so many.
const SHARE_BESIDE_FAMILIES: u64 = 10;
/// After a stand-in has passed, so many of its cases go through the binary too.
const THROUGH_THE_BINARY: Budget = Budget { cases: 200, time: Duration::from_secs(1) };
const FEW_CASES: u64 = 100;

pub struct Small;

impl Stage for Small {
    fn name(&self) -> &'static str {
        SMALL
    }

    fn families(&self, inputs: &Inputs) -> Vec<String> {
        inputs.sources.iter().flat_map(|source| source.small_families()).collect()
    }

    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        let mut plans = Vec::new();
        for source in &run.inputs.sources {
            let mut families = source.small_families();
            families.retain(|family| run.is_chosen(SMALL, family));
            if !families.is_empty() {
                plans.push((&**source, Plan { seed: run.options.seed, families }));
            }
        }
        for (index, (source, plan)) in plans.iter().enumerate() {
            let budgets = &budgets(&run.options, *source, index, plans.len());
            let cases = Cases { run, source: *source, plan, budgets };
            let failure = match &run.stand_in {
                Some(stand_in) if source.is_of_stress_file() => {
                    cases.in_process(stand_in, ledger)?
                }
                _ => cases.by_the_binary(ledger)?,
            };
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }
}

/// The share of source number `index` of `count`. The first gets the most cases.
fn budgets(options: &Options, source: &dyn Source, index: usize, count: usize) -> Vec<Budget> {
    let is_default = options.cases.is_none() && options.time.is_none();
    let otherwise = if is_default { DEFAULT } else { UNLIMITED };
    let all = options.cases.unwrap_or(otherwise.cases);
    let share = all / SHARE_BESIDE_FAMILIES;
    let cases = if index == 0 { all - share * (count as u64 - 1) } else { share };
    let mut budgets =
        vec![Budget { cases, time: options.time.unwrap_or(otherwise.time) / count as u32 }];
    if is_default && source.grows() && count == 1 {
        budgets.push(LEAST_OF_A_FORMAT);
    }
    budgets
}

/// The small cases of one source.
struct Cases<'a> {
    run: &'a Run<'a>,
    source: &'a dyn Source,
    plan: &'a Plan,
    budgets: &'a [Budget],
}

impl Cases<'_> {
    fn by_the_binary(&self, ledger: &mut Ledger) -> Result<Option<Counterexample>> {
        let examiner = self.run.examiner_of(self.source)?;
        if examiner.helpers.format.is_some()
            && let Ok(Made::Legal(first)) =
                self.source.small(&self.plan.case(0), &Default::default())
        {
            examiner.time_start_up(&first);
        }
        let (swept, time) = self.sweep(Sweep::new(&examiner, self.source, self.plan), self.budgets);
        self.record(&swept, time, ledger);
        self.shrunk_failure(&examiner, swept)
    }

    fn in_process(
        &self,
        stand_in: &StandIn,
        ledger: &mut Ledger,
    ) -> Result<Option<Counterexample>> {
        let function = stand_in.examiner(self.run);
        let sweep =
            Sweep { batches: stand_in.batches(), ..Sweep::new(&function, self.source, self.plan) };
        let (swept, time) = self.sweep(sweep, self.budgets);
        // What the workers hold by now must not reach the cases that follow.
        function.judge.restart();
        if let Some((ordinal, Ok(trial))) = &swept.stop
            && let Some(excuse) = stand_in.excuse(self.run, sweep, *ordinal, trial)
        {
            self.run.observer.warn(&format!("the solution {excuse}, so each case gets a process"));
            return self.by_the_binary(ledger);
        }
        self.record(&swept, time, ledger);
        let cases = swept.cases();
        let Some(mut failure) = self.shrunk_failure(&function, swept)? else {
            return self.through_the_binary(cases);
        };
        if failure.note == Some(Note::Unrepeatable) {
            failure.note = Some(Note::UnrepeatableInProcess);
        }
        Ok(Some(failure))
    }

    /// What is submitted is `main`, built without debug assertions. The ledger has these already.
    fn through_the_binary(&self, cases: u64) -> Result<Option<Counterexample>> {
        let Ok(binary) = self.run.examiner_of(self.source) else { return Ok(None) };
        // A replay names a number of cases, and must get to the last.
        let time =
            if self.run.options.cases.is_some() { Duration::MAX } else { THROUGH_THE_BINARY.time };
        let budget = Budget { cases: cases.min(THROUGH_THE_BINARY.cases), time };
        let sweep =
            Sweep { checks: Checks::OnFailure, ..Sweep::new(&binary, self.source, self.plan) };
        let failure = self.shrunk_failure(&binary, self.sweep(sweep, &[budget]).0)?;
        Ok(failure.map(|failure| Counterexample {
            note: failure.note.or(Some(Note::OnlyTheBinary)),
            ..failure
        }))
    }

    fn sweep(&self, sweep: Sweep, budgets: &[Budget]) -> (Swept, Duration) {
        let (started, Budget { cases, time }) = (Instant::now(), budgets[0]);
        let observer = self.run.observer;
        let swept = sweep.run(budgets, &|done| {
            let share = (done as f64 / cases as f64).max(started.elapsed().div_duration_f64(time));
            observer.advance(share, &format!("{done} cases"));
        });
        (swept, started.elapsed())
    }

    fn record(&self, swept: &Swept, time: Duration, ledger: &mut Ledger) {
        // Other threads may have run on past a failure; what they did depends on timing.
        let cases = swept.stop.as_ref().map_or(swept.cases(), |(ordinal, _)| ordinal + 1);
        ledger.cases += cases;
        ledger.time += time;
        for (family, tally) in self.plan.families.iter().zip(&swept.tallies) {
            ledger.rows.push(Row {
                stage: SMALL,
                family: family.clone(),
                tally: tally.clone(),
                timed: None,
            });
        }
        let Budget { cases: wanted, time: allowed } = self.budgets[0];
        let is_out_of_time = swept.stop.is_none() && !swept.is_exhausted && time >= allowed;
        if is_out_of_time && cases < FEW_CASES.min(wanted) && !interrupt::is_requested() {
            self.run.observer.warn(&format!(
                "only {cases} cases fit in the time, which shows little; `stress --time` gives it longer"
            ));
        }
    }

    fn shrunk_failure(&self, examiner: &Examiner, swept: Swept) -> Result<Option<Counterexample>> {
        let Some((ordinal, trial)) = swept.stop else { return interrupt::check().map(|()| None) };
        Ok(Some(self.source.shrink(self.run, examiner, self.plan.case(ordinal), trial?)))
    }
}
