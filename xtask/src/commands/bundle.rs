//! `bundle`: one file for the judge, with only the code that the solution uses.

mod choice;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tiltyard_judge::interrupt;

use crate::flags::Flags;
use crate::problem::{self, Finder, Problem};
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
    if let Some(file) = choice
        .package
        .as_deref()
        .filter(|it| problem::is_source(it.as_ref()) && choice.manifest_path.is_none())
    {
        let is_lone = Finder::default().at(file.as_ref()).is_ok_and(|it| it.package().is_none());
        ensure!(
            !is_lone,
            "{file} is a lone file, which is not bundled: `submit` sends it as it is"
        );
    }
    let workspace = Workspace::load(choice.manifest_path.as_deref()).inspect_err(set_aside)?.into();
    let problems = choice.problems(&workspace, &options.content)?;
    ensure!(problems.len() == 1 || output.is_none(), "-o takes one bundle: name its problem");
    ensure!(problems.len() == 1 || !options.copy, "--copy takes one bundle: name its problem");
    // After Ctrl-C the loop goes on, so that the bundles that were not made are set aside too.
    let statuses =
        problems.iter().map(|it| Status::of(bundle(it, &args).with_context(|| it.id().to_owned())));
    Ok(statuses.max().unwrap_or(Status::Ok))
}

fn bundle(problem: &Problem, Args { output, options, .. }: &Args) -> Result<Status> {
    let package = problem.package().context("it is no package")?;
    let destination =
        Destination::new(package, options.content.target(package)?, output.as_deref())?;
    let is_known = |it: &&String| it.contains('/') || package.package.features.contains_key(*it);
    if let Some(feature) = package.features.iter().find(|it| !is_known(it)) {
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
