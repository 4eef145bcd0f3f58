//! One stress run, as `stress` and `watch` start it: from a problem's setup to a report.

mod failure;
mod inputs;
mod options;
mod report;

use std::thread;

use anyhow::{Context, Result, bail};
use indicatif::ProgressBar;
use tiltyard_input::{Case, Plan};
use tiltyard_judge::programs::{CommandLine, Executable};
use tiltyard_judge::stress_file::Role;
use tiltyard_judge::{Trial, interrupt};
use tiltyard_stress::source::Made;
use tiltyard_stress::stage::{GROWING, Given, HACKS, LARGE, SMALL, STAGES, Stage};
use tiltyard_stress::{Broken, Helpers, Inputs, Observer, Run, StandIn};

use crate::problem::Problem;
use crate::setup::Setup;
use crate::status::Status;
use crate::{submission, terminal};
use failure::Failures;
use inputs::Choice;
pub use options::Options;
pub use report::{Outcome, Report, summarize};

/// A validator may filter out most of what a format makes, but not without end.
const TRIES_FOR_EACH_SHOWN: usize = 1000;
const BAR_STEPS: u64 = 1000;

pub fn stress(setup: &Setup, options: &Options, report: &mut Report) -> Result<Status> {
    let format = inputs::format(setup)?;
    let sources = match inputs::choose(setup, format.as_ref(), report.seed)? {
        _ if options.shrink.is_some() => Vec::new(),
        Choice::Sources(sources) => sources,
        Choice::Nothing(reason) => return not_checked(setup, report, &reason),
    };
    let (binary, helpers) = build(setup, options)?;
    let helpers = Helpers { format, ..helpers };
    let (saved, stages): (_, &[&dyn Stage]) = match &options.shrink {
        Some(file) => (vec![inputs::given(file, &helpers)?], &[&Given]),
        None if binary.is_some() => (inputs::saved(setup, &helpers)?, STAGES),
        None => (Vec::new(), STAGES),
    };
    let inputs = Inputs { saved, sources };
    if let Some(reason) = inputs::lack_of_family(&inputs, options.family.as_deref()) {
        return not_checked(setup, report, &reason);
    }

    report.ledger.is_against_a_copy = setup.has_only_a_copy()?;
    let failures = Failures { setup, options, inputs: &inputs, format: helpers.format.clone() };
    let (id, judge) =
        (report.problem.clone(), binary.clone().map(|it| setup.judge(it)).transpose()?);
    let screen = Screen { bar: terminal::bar(&id, BAR_STEPS), id, failures: &failures };
    let run = Run::new(judge, helpers, &inputs, options.of_run(report.seed), &screen);
    let found = run.with_stand_in(stand_in(setup, options)?).search(stages, &mut report.ledger);
    drop(screen);
    match found.map_err(|error| failures.explain(error))? {
        Some(failure) => failures.report(failure, report),
        None => {
            let lack = binary.and_then(|binary| binary.lack_of_checks());
            report.ledger.omissions.extend(lack.map(String::from));
            Ok(Status::Ok)
        }
    }
}

fn not_checked(setup: &Setup, report: &mut Report, reason: &str) -> Result<Status> {
    report.outcome = Outcome::NotChecked;
    setup.problem.context(reason.to_owned())?.not_checked(reason)
}

/// Builds the program and its helpers side by side. A problem that is only a library has no program.
fn build(setup: &Setup, options: &Options) -> Result<(Option<Executable>, Helpers)> {
    let against = setup.flags.against.as_ref();
    let program = || match setup.problem.and_then(Problem::package) {
        _ if options.bundle => {
            setup.solution(CommandLine::program(&submission::executable(setup)?)).map(Some)
        }
        Some(package) if against.is_none() && package.binaries().next().is_none() => Ok(None),
        _ => setup.program().map(Some),
    };
    thread::scope(|scope| {
        if let Some(file) = setup.built_twice() {
            let file = terminal::path(file.to_string().as_ref());
            terminal::progress(format_args!("building {file}"));
            // This only fills the cache. An error comes again where it matters.
            scope.spawn(|| setup.checked_program());
        }
        let helpers = scope.spawn(|| setup.helpers());
        Ok((program()?, helpers.join().expect("building does not panic")?))
    })
}

/// The stress file's function stands in only for the problem's own binary.
fn stand_in(setup: &Setup, options: &Options) -> Result<Option<StandIn>> {
    let is_own_solution = setup.flags.against.is_none() && !options.bundle;
    if setup.workers.is_none() || !is_own_solution || setup.has_interactor()? {
        return Ok(None);
    }
    Ok(Some(StandIn {
        judge: setup.judge_of_function(Role::Solution, setup.limits())?,
        workers: if setup.is_stress_file_alone()? { setup.workers.clone() } else { None },
        has_other_binaries: setup.builds()?.package.binaries().count() > 1,
    }))
}

struct Screen<'a> {
    id: String,
    bar: ProgressBar,
    failures: &'a Failures<'a>,
}

impl Observer for Screen<'_> {
    fn advance(&self, share: f64, what: &str) {
        self.bar.set_position((share * BAR_STEPS as f64) as u64);
        self.bar.set_message(what.to_owned());
    }

    fn warn(&self, text: &str) {
        self.bar.suspend(|| terminal::warning(format_args!("{}: {text}", self.id)));
    }

    fn found(&self, trial: &Trial) {
        self.bar.finish_and_clear();
        // The report writes it again, and names any trouble in doing so.
        let _ = self.failures.keep(&trial.input, trial.answer.as_deref());
        terminal::progress(format_args!("{}: a case fails; looking for a smaller one", self.id));
    }
}

/// Prints the first `count` inputs that a run would judge, with an empty line between them.
pub fn show(setup: &Setup, options: &Options, seed: u64, count: usize) -> Result<Status> {
    let format = inputs::format(setup)?;
    let inputs = match inputs::choose(setup, format.as_ref(), seed)? {
        Choice::Sources(sources) => Inputs { saved: Vec::new(), sources },
        Choice::Nothing(reason) => bail!(reason),
    };
    if let Some(reason) = inputs::lack_of_family(&inputs, options.family.as_deref()) {
        bail!(reason);
    }
    let helpers = &Helpers { format, ..setup.helpers_without_brute()? };
    let is_chosen =
        |stage, family: &str| inputs.is_chosen(options.family.as_deref(), stage, family);
    // A format comes last, and is the one that its author wants to see.
    let small = inputs.sources.iter().rev().find_map(|source| {
        let mut families = source.small_families();
        families.retain(|family| is_chosen(SMALL, family));
        if families.is_empty() { None } else { Some((source, Plan { seed, families })) }
    });
    let all: Box<dyn Iterator<Item = _>> = match small {
        Some((source, plan)) => {
            Box::new((0..).map(move |at| source.small(&plan.case(at), helpers)))
        }
        None if options.family.as_deref() == Some(GROWING) => {
            let source = inputs.sources.iter().find(|it| it.may_grow()).context("nothing grows")?;
            let rungs = source.rungs(seed);
            Box::new((0..).zip(rungs.clone().into_iter().cycle()).map(move |(at, rung)| {
                let case = Case { family: GROWING.into(), seed, index: at / rungs.len() as u64 };
                source.grown(rung, &case, helpers).map_err(|cause| Broken::new(&case, None, &cause))
            }))
        }
        None => Box::new(inputs.sources.iter().flat_map(|source| {
            let large = source.large_families().into_iter().filter(|it| is_chosen(LARGE, &it.name));
            let hacks = source.hacks().into_iter().filter(|it| is_chosen(HACKS, &it.name));
            large.chain(hacks).map(|family| source.large(&family, seed, helpers))
        })),
    };
    let mut shown = 0;
    for made in all.take(count.saturating_mul(TRIES_FOR_EACH_SHOWN)) {
        interrupt::check()?;
        match made? {
            Made::Legal(input) => {
                let gap = if shown > 0 { "\n" } else { "" };
                terminal::result(format_args!(
                    "{gap}{}",
                    input.strip_suffix('\n').unwrap_or(&input)
                ));
                shown += 1;
            }
            Made::Rejected(_) => {}
            Made::Exhausted => break,
        }
        if shown == count {
            break;
        }
    }
    Ok(Status::Ok)
}
