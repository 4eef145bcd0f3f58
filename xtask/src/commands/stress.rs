//! `stress`: finds an input that breaks a subject, and makes it small.

use anyhow::{Result, anyhow, ensure};

use crate::flags::Flags;
use crate::problem::{self, Problem, Selection};
use crate::setup::Setup;
use crate::status::Status;
use crate::stress_run::{self, Options, Outcome, Report};
use crate::terminal;

/// Stands where a problem's ID would.
const NO_PROBLEM: &str = "commands";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask stress
  cargo xtask stress 105151g --against mine.py --save
  cargo tiltyard stress src/bin/c.rs
  cargo xtask stress --input \"n: 1..=2e5; a[n]: 1..=1e9\" --brute slow.py --against fast.cpp
  cargo xtask stress --generator gen.py --brute ./slow --against ./fast")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Print this many of the inputs, and judge nothing
    #[arg(long, value_name = "N", conflicts_with_all = ["json", "shrink"])]
    show: Option<usize>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: Args) -> Result<Status> {
    let Args { selection, show, options, flags } = &args;
    let seed = options.seed();
    terminal::progress(format_args!("seed {seed}"));
    let mut reports = Vec::new();
    let mut stress = |problem: Option<&Problem>| {
        let setup = Setup::new(problem, flags);
        if let Some(count) = show {
            return stress_run::show(&setup?, options, seed, *count);
        }
        let mut report = Report::new(problem.map_or(NO_PROBLEM, Problem::id), seed);
        let result = setup.and_then(|setup| stress_run::stress(&setup, options, &mut report));
        report.conclude(result.is_err(), options.json);
        reports.push(report);
        result
    };

    let has_inputs = flags.input.is_some() || flags.generator.is_some();
    let names_a_problem = !selection.names.is_empty() || !selection.features.is_empty();
    let has_file = options.shrink.is_some();
    let status = if (has_inputs || has_file && selection.problems().is_err())
        && !names_a_problem
        && (flags.against.is_some() || show.is_some())
    {
        Status::of(stress(None))
    } else {
        let problems = selection.problems().map_err(|error| match names_a_problem {
            true => error,
            false => anyhow!("{error:#}\nWithout one, give --against, and --input or --generator."),
        })?;
        let is_for_one = has_inputs
            || flags.brute.is_some()
            || flags.reference.is_some()
            || options.shrink.is_some();
        ensure!(problems.len() == 1 || !is_for_one, "name the problem, or give --against");
        problem::for_each(&problems, |problem| stress(Some(problem)))
    };
    if show.is_some() {
        return Ok(status);
    }
    stress_run::summarize(&reports, options.json);
    let is_all_unchecked = reports.iter().all(|report| report.outcome == Outcome::NotChecked);
    Ok(if is_all_unchecked { Status::Broken } else { status })
}
