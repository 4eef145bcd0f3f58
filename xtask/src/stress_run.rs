//! One stress run: saved cases, then small cases, then inputs at the limits, until one fails.

mod counterexample;
mod inputs;
mod options;
mod report;
mod run;
mod saved;
mod shrinking;
mod small;
mod stand_in;

use std::thread;

use anyhow::{Context, Result, ensure};
use tiltyard_input::{Case, Recipe};
use tiltyard_judge::functions::Solver;
use tiltyard_judge::interrupt;
use tiltyard_judge::programs::{Checks, CommandLine, Executable, Judge, Program, Source};

use crate::cases;
use crate::setup::Setup;
use crate::status::Status;
use crate::{submission, terminal};
use counterexample::Counterexample;
use inputs::Inputs;
pub use options::Options;
use report::LargeRun;
pub use report::{Outcome, Report, summarize};
use run::StressRun;

/// A validator may filter out most of what a format makes, but not without end.
const TRIES_FOR_EACH_SHOWN: usize = 1000;

pub fn stress(setup: &Setup, options: &Options, report: &mut Report) -> Result<Status> {
    let mut judge = setup.judge(Program::Function(Solver::Solution))?;
    let inputs = Inputs::choose(setup, &mut judge, options, report.seed)?;
    if let Some(reason) = inputs.reason_for_none.as_ref().filter(|_| options.shrink.is_none()) {
        report.outcome = Outcome::NotChecked;
        return setup.problem.context(reason.clone())?.not_checked(reason);
    }
    let binary = build(setup, options, &mut judge)?;
    judge.checks = Checks::Always;
    let mut run = StressRun { setup, options, judge, binary, report };

    let failure = match &options.shrink {
        Some(file) => saved::failure_of_file(&mut run, &cases::CaseFiles::of_file(file.clone()))?,
        None => first_failure(&mut run, &inputs)?,
    };
    run.report.notes.extend(run.judge.patience.iter().flat_map(|patience| patience.notes()));
    match failure {
        Some(failure) => failure.report(&mut run),
        None => interrupt::check().map(|()| Status::Ok),
    }
}

/// Builds the helpers, and gives the program. A problem that is only a library has none.
fn build(setup: &Setup, options: &Options, judge: &mut Judge) -> Result<Option<Executable>> {
    let program = || match setup.problem {
        _ if options.bundle => {
            setup.solution(CommandLine::program(&submission::executable(setup)?)).map(Some)
        }
        Some(it) if setup.flags.judging.against.is_none() && it.binaries().next().is_none() => {
            Ok(None)
        }
        _ => setup.program().map(Some),
    };
    thread::scope(|scope| {
        let helpers = scope.spawn(|| setup.add_helpers(judge));
        if let Some(against) = setup.flags.judging.against.as_ref().filter(|it| it.is_compiled()) {
            terminal::progress(format_args!("building {against}"));
            // This only fills the cache. An error comes again where it matters.
            scope.spawn(|| setup.checked_program());
        }
        let program = program()?;
        helpers.join().expect("building does not panic").map(|()| program)
    })
}

fn first_failure(run: &mut StressRun, inputs: &Inputs) -> Result<Option<Counterexample>> {
    if let Some(failure) = saved::first_failure(run)? {
        return Ok(Some(failure));
    }
    for (small, budgets) in inputs.small.iter().zip(run.options.budgets(&inputs.small)) {
        if let Some(failure) = small::first_failure(run, small, &budgets)? {
            return Ok(Some(failure));
        }
    }
    ensure!(
        !run.report.has_compared_only_silence(),
        "neither the solution nor the brute force printed anything on any input; both must write \
         to standard output"
    );
    let bar = terminal::bar(&run.report.problem, inputs.large.len() as u64);
    for (source, family) in bar.wrap_iter(inputs.large.iter()) {
        bar.set_message(family.name.clone());
        let mut judge = run.judge_of_binary(source)?;
        let judged = judge.large(family, run.report.seed);
        let trial = judged.map_err(|broken| run.explain(source, broken))?;
        run.report.large.push(LargeRun::new(&family.name, trial.as_ref(), judge.limits));
        if let Some(trial) = trial.filter(|trial| trial.verdict().is_some()) {
            bar.finish_and_clear();
            let failure =
                Counterexample::of_case(run, source, &family.case(run.report.seed), trial);
            return shrinking::by_format(run, judge, failure).map(Some);
        }
    }
    ensure!(run.report.has_run_anything(), "the validator rejects every input that was made");
    run.report.notes.extend(run.judge.helpers.format.as_ref().and_then(|it| it.shortfall()));
    Ok(None)
}

/// Prints the first `count` inputs that a run would judge, with an empty line between them.
pub fn show(setup: &Setup, options: &Options, seed: u64, count: usize) -> Result<Status> {
    let mut judge = setup.judge(Program::Function(Solver::Solution))?;
    let inputs = Inputs::choose(setup, &mut judge, options, seed)?;
    if let Some(reason) = inputs.reason_for_none {
        anyhow::bail!(reason);
    }
    judge.helpers.validator = setup.validator()?;
    // A format comes last, and is the one that its author wants to see.
    let recipes: Box<dyn Iterator<Item = (&Source, Case, Recipe)>> = match inputs.small.last() {
        Some(small) => Box::new((0..).map(|ordinal| {
            let case = small.plan.case(ordinal);
            (&small.source, case.clone(), Recipe::Small(case))
        })),
        None => Box::new(inputs.large.iter().map(|(source, family)| {
            (source, family.case(seed), Recipe::Large(family.case(seed), family.size))
        })),
    };
    let mut shown = 0;
    for (source, case, recipe) in recipes.take(count.saturating_mul(TRIES_FOR_EACH_SHOWN)) {
        judge.source = source.clone();
        interrupt::check()?;
        let Some(input) = judge.make(&case, recipe)?.filter(|_| shown < count) else { break };
        if judge.admits(&input)? {
            let gap = if shown > 0 { "\n" } else { "" };
            terminal::result(format_args!("{gap}{}", input.strip_suffix('\n').unwrap_or(&input)));
            shown += 1;
        }
    }
    Ok(Status::Ok)
}
