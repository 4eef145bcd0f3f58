//! `bundle`: one file for the judge, with only the code that the solution uses.

mod choice;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tiltyard_judge::interrupt;

use crate::flags::Flags;
use crate::problem::ProblemCrate;
use crate::setup::Setup;
use crate::status::Status;
use crate::submission::{self, Destination, Options};
use crate::workspace::Workspace;
use choice::Choice;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask bundle 57e --copy
  cargo tiltyard bundle --manifest-path contest/Cargo.toml --bin a --judge atcoder -o -")]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Where to write, or - for standard output [default: target/bundles/PACKAGE.rs]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Status> {
    let Args { choice, output, options } = &args;
    let start = choice.manifest_path.as_deref().unwrap_or(Path::new("."));
    let set_aside =
        |_: &_| submission::set_aside_by_name(output.as_deref(), choice.package.as_deref(), start);
    let workspace = Workspace::load(choice.manifest_path.as_deref()).inspect_err(set_aside)?;
    let problems = choice.problems(&workspace, &options.content)?;
    ensure!(problems.len() == 1 || output.is_none(), "-o takes one bundle: name its problem");
    ensure!(problems.len() == 1 || !options.copy, "--copy takes one bundle: name its problem");
    // After Ctrl-C the loop goes on, so that the bundles that were not made are set aside too.
    let statuses =
        problems.iter().map(|it| Status::of(bundle(it, &args).with_context(|| it.id().to_owned())));
    Ok(statuses.max().unwrap_or(Status::Ok))
}

fn bundle(problem: &ProblemCrate, Args { output, options, .. }: &Args) -> Result<Status> {
    let destination =
        Destination::new(problem, options.content.target(problem)?, output.as_deref())?;
    let is_known = |it: &&String| it.contains('/') || problem.package.features.contains_key(*it);
    if let Some(feature) = problem.features.iter().find(|it| !is_known(it)) {
        bail!("it has no feature called {feature:?}");
    }
    destination.replace(|| {
        interrupt::check()?;
        let flags = Flags::default();
        let handed =
            submission::hand_over(&Setup::new(Some(problem), &flags)?, options, &destination)?;
        Ok(if handed.is_some() { Status::Ok } else { Status::Failed })
    })
}
