//! `gen`: each problem's large inputs and their answers, pinned by checksums.

use anyhow::Result;

use crate::flags::Flags;
use crate::large::{Data, NO_FAMILIES};
use crate::problem::{self, Selection};
use crate::setup::Setup;
use crate::status::Status;
use crate::{baselines, terminal};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask gen
  cargo xtask gen 57e --bless")]
pub struct Args {
    /// IDs, package names or paths [default: the problem whose folder you are in, else all]
    #[arg(value_name = "P")]
    problems: Vec<String>,
    /// Write nothing, and fail if a generator or an answer has drifted from the checksums
    #[arg(long, conflicts_with = "bless")]
    check: bool,
    /// Accept the drift: write new checksums
    #[arg(long)]
    bless: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let problems = Selection { names: args.problems, features: Vec::new() }.problems()?;
    Ok(problem::for_each(&problems, |problem| {
        let flags = Flags::default();
        let setup = Setup::new(Some(problem), &flags)?;
        let Some(data) = Data::make(&setup)? else { return problem.not_checked(NO_FAMILIES) };
        let (id, pins) = (problem.id(), terminal::path(&data.checksum_file));
        if args.check {
            let (status, changes) = data.check()?;
            terminal::result(match changes {
                None => format!("{id}: matches {pins}"),
                Some(changes) if status == Status::Ok => {
                    format!("{id}: nothing has drifted; {changes}")
                }
                Some(changes) => format!("{id}: {changes}"),
            });
            return Ok(status);
        }
        if args.bless {
            baselines::stamp_before_blessing(&baselines::home(problem)?, id, &data)?;
        }
        data.store(args.bless || !data.checksum_file.exists())?;
        let folder = terminal::path(&data.folder);
        terminal::result(format_args!("{id}: inputs in {folder}, checksums in {pins}"));
        Ok(Status::Ok)
    }))
}
