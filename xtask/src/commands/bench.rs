//! `bench`: how fast a solution is, beside its reference, another program or its own past.

mod args;
mod compare;
mod criterion;
mod programs;
mod ratio;
mod revision;
mod scaling;

use anyhow::Result;

use crate::flags::Flags;
use crate::problem::{self, Selection};
use crate::setup::Setup;
use crate::status::Status;
pub use args::Args;
use programs::Programs;
use revision::Revision;

pub fn run(args: Args) -> Result<Status> {
    let selection = Selection { names: args.problems.clone(), features: Vec::new() };
    let problems = selection.problems()?;
    if args.rev.is_none() && args.against.is_none() && !args.scaling {
        return criterion::run(&args, &problems);
    }
    let flags = Flags { against: args.against.clone(), ..Flags::default() };
    Ok(problem::for_each(&problems, |problem| {
        let revision = args.rev.as_ref().map(|name| Revision::export(problem, name)).transpose()?;
        let setup = Setup::new(Some(problem), &flags)?;
        let programs = Programs::build(&setup, revision.as_ref())?;
        match args.scaling {
            true => scaling::run(problem, &setup, &programs, args.json),
            false => compare::run(&args, problem, &setup, &programs),
        }
    }))
}
