//! `bench`: how fast a solution is, beside its reference, another program or its own past.

mod args;
mod compare;
mod criterion;
mod programs;
mod ratio;
mod revision;
mod scaling;

use anyhow::Result;

use crate::flags::{Flags, JudgingFlags};
use crate::problem::{self, Selection};
use crate::setup::Setup;
use crate::status::Status;
use crate::workspace::Workspace;
pub use args::Args;
use programs::Programs;
use revision::Revision;

pub fn run(args: Args) -> Result<Status> {
    let workspace = Workspace::load(None)?;
    let selection = Selection { names: args.problems.clone(), features: Vec::new() };
    let problems = selection.problems(&workspace)?;
    if args.rev.is_none() && args.against.is_none() && !args.scaling {
        return criterion::run(&args, &workspace, &problems);
    }
    let revision = args.rev.as_ref().map(|name| Revision::export(&workspace, name)).transpose()?;
    let flags = Flags::from(JudgingFlags { against: args.against.clone(), ..Default::default() });
    Ok(problem::for_each(&problems, |problem| {
        let setup = Setup::new(Some(problem), &flags)?;
        let programs = Programs::build(&setup, revision.as_ref())?;
        match args.scaling {
            true => scaling::run(problem, &setup, &programs, args.json),
            false => compare::run(&args, problem, &setup, &programs),
        }
    }))
}
