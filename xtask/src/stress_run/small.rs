//! The small cases of one source, behind a progress bar.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tiltyard_input::{Case, Recipe};
use tiltyard_judge::programs::{Checks, Judge, Program, Source};
use tiltyard_judge::shrink::Rerun;
use tiltyard_judge::sweep::{Budget, Plan, Sweep, Swept};
use tiltyard_judge::{Trial, interrupt};

use super::counterexample::Counterexample;
use super::inputs::Small;
use super::run::StressRun;
use super::{shrinking, stand_in};
use crate::terminal;

const BAR_STEPS: f64 = 1000.0;
/// After the function has passed, so many of its cases go through the binary too.
const CASES_THROUGH_THE_BINARY: u64 = 200;
const TIME_THROUGH_THE_BINARY: Duration = Duration::from_secs(1);
const FEW_CASES: u64 = 100;

/// The first case that fails, shrunk.
pub fn first_failure(
    run: &mut StressRun,
    small: &Small,
    budgets: &[Budget],
) -> Result<Option<Counterexample>> {
    let Small { source, plan } = small;
    let is_own_solution = run.setup.flags.judging.against.is_none() && !run.options.bundle;
    if matches!(source, Source::Families) && is_own_solution && !run.judge.oracle.is_interactor() {
        let mut function = Judge { source: source.clone(), patience: None, ..run.judge.clone() };
        let (swept, time) = sweep(run, &function, plan, budgets);
        let excuse = match &swept.stop {
            Some((ordinal, Ok(trial))) => {
                stand_in::excuse(run, &mut function, (plan, *ordinal), trial)?
            }
            _ => None,
        };
        let Some(excuse) = excuse else {
            let cases = swept.cases();
            return match record(run, small, budgets, swept, time)? {
                Some(found) => shrunk(run, function, found).map(Some),
                None => through_the_binary(run, small, cases),
            };
        };
        let id = &run.report.problem;
        terminal::warning(format_args!("{id}: the solution {excuse}, so each case gets a process"));
    }
    let mut judge = run.judge_of_binary(source)?;
    let is_format = matches!(source, Source::Format(_));
    if is_format {
        judge.time_start_up(&plan.case(0));
    }
    let (swept, time) = sweep(run, &judge, plan, budgets);
    let found = record(run, small, budgets, swept, time)?;
    if is_format && found.is_none() && run.setup.has_brute()? && !judge.oracle.is_interactor() {
        let notes = judge.patience.iter().flat_map(|patience| patience.notes());
        let cause = notes.last().unwrap_or_default();
        ensure!(run.report.answers_checked(), "the brute force answered no input; {cause}");
    }
    if matches!(source, Source::Generator(_)) {
        warn_if_seed_is_ignored(&mut judge, plan);
    }
    found.map(|found| shrunk(run, judge, found)).transpose()
}

/// What is submitted is `main`, built without debug assertions.
fn through_the_binary(
    run: &mut StressRun,
    small: &Small,
    cases: u64,
) -> Result<Option<Counterexample>> {
    if run.binary.is_none() {
        return Ok(None);
    }
    let judge = Judge { checks: Checks::OnFailure, ..run.judge_of_binary(&small.source)? };
    let time = run.options.cases.map_or(TIME_THROUGH_THE_BINARY, |_| Duration::MAX);
    let budget = Budget { cases: cases.min(CASES_THROUGH_THE_BINARY), time };
    let (swept, _) = sweep(run, &judge, &small.plan, &[budget]);
    let Some(found) = first_stop(run, small, swept)? else { return Ok(None) };
    let mut failure = shrunk(run, judge, found)?;
    failure.note.get_or_insert(
        "The function in tests/stress.rs gets this right, but the release binary does not.\n\
         Look at `main`, and for work inside `debug_assert!`.",
    );
    Ok(Some(failure))
}

fn sweep(run: &StressRun, judge: &Judge, plan: &Plan, budgets: &[Budget]) -> (Swept, Duration) {
    let (bar, done) = (terminal::bar(&run.report.problem, BAR_STEPS as u64), AtomicU64::new(0));
    let (started, Budget { cases, time }) = (Instant::now(), budgets[0]);
    // A worker belongs to one thread, so each gets a copy of the judge that has none yet.
    let template = std::sync::Mutex::new(judge.clone());
    let new_judge = || template.lock().expect("cloning does not panic").clone();
    let swept = Sweep { plan, budgets }.run(new_judge, |more| {
        let done = done.fetch_add(more, Ordering::Relaxed) + more;
        if !bar.is_hidden() {
            let share = (done as f64 / cases as f64).max(started.elapsed().div_duration_f64(time));
            bar.set_position((share * BAR_STEPS) as u64);
            bar.set_message(format!("{done} cases"));
        }
    });
    (swept, started.elapsed())
}

/// Adds a sweep to the report, and gives the case that it stopped at.
fn record(
    run: &mut StressRun,
    small: &Small,
    budgets: &[Budget],
    swept: Swept,
    time: Duration,
) -> Result<Option<(Case, Trial)>> {
    // Other threads may have run on past a failure; what they did depends on timing.
    let cases = swept.stop.as_ref().map_or(swept.cases(), |(ordinal, _)| ordinal + 1);
    run.report.cases += cases;
    run.report.time += time;
    run.report.small.extend(small.plan.families.iter().cloned().zip(swept.tallies.clone()));

    if swept.stop.is_none() && !interrupt::is_requested() {
        let id = &run.report.problem;
        ensure!(
            cases > 0 || budgets[0].cases == 0,
            "the validator rejects every input that was made"
        );
        match &small.source {
            Source::Format(inputs) if swept.is_exhausted && inputs.is_exhausted() => {
                run.report.notes.push(format!("all {cases} legal inputs were tried"));
            }
            _ if cases < FEW_CASES.min(budgets[0].cases) && time >= budgets[0].time => {
                terminal::warning(format_args!(
                    "{id}: only {cases} cases fit in the time, which shows little; `stress --time` gives it longer"
                ));
            }
            _ => {}
        }
    }
    first_stop(run, small, swept)
}

fn first_stop(run: &StressRun, small: &Small, swept: Swept) -> Result<Option<(Case, Trial)>> {
    let Some((ordinal, trial)) = swept.stop else { return interrupt::check().map(|()| None) };
    let trial = trial.map_err(|broken| run.explain(&small.source, broken))?;
    Ok(Some((small.plan.case(ordinal), trial)))
}

fn shrunk(
    run: &StressRun,
    mut judge: Judge,
    (mut case, mut trial): (Case, Trial),
) -> Result<Counterexample> {
    let source = judge.source.clone();
    if matches!(source, Source::Generator(_))
        && judge.helpers.format.is_none()
        && run.options.cases != Some(1)
    {
        run.keep(&trial)?;
        terminal::progress("a case fails; looking for a smaller one");
        (case, trial) = shrinking::smallest_nearby(&mut judge, case, trial);
    }
    let mut failure = Counterexample::of_case(run, &source, &case, trial);
    if !matches!(source, Source::Families) {
        return shrinking::by_format(run, judge, failure);
    }
    let is_function = matches!(judge.program, Program::Function(_));
    failure = shrinking::by_its_draws(run, judge, &case, failure)?;
    if is_function && failure.note == Some(shrinking::UNREPEATABLE) {
        failure.note = Some(
            "It did not fail again in a fresh process, so the solution is random or keeps state \
             between cases.\nWith --bundle, every case gets a process of its own.",
        );
    }
    Ok(failure)
}

fn warn_if_seed_is_ignored(judge: &mut Judge, plan: &Plan) {
    let first_input = |()| Some(judge.generate(Recipe::Small(plan.case(0))).ok()?.input);
    if let [Some(once), Some(again)] = [(); 2].map(first_input)
        && once != again
    {
        terminal::warning("the generator ignores its seed: the same one gave two different inputs");
    }
}
