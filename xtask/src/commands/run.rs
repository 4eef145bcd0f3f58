//! `run`: the solution, joined to the terminal or to whatever the shell redirects.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use tiltyard_judge::programs::CommandLine;
use tiltyard_judge::{Effort, os, show, text};

use crate::flags::Flags;
use crate::problem::Selection;
use crate::setup::Setup;
use crate::status::Status;
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask run 1a
  cargo xtask run 1a --release < big.in

If the problem has an interactor, redirected input is the hidden input of a dialogue.")]
pub struct Args {
    /// An ID, a package name, a folder or a source file [default: the problem whose folder you are in]
    #[arg(value_name = "P")]
    problem: Option<String>,
    /// Cargo features to turn on
    #[arg(long, value_name = "F", value_delimiter = ',')]
    features: Vec<String>,
    /// Build optimised, and with no checks
    #[arg(long)]
    release: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let selection =
        Selection { names: args.problem.into_iter().collect(), features: args.features };
    let problem = &selection.only_problem("run")?;
    let flags = Flags::default();
    let setup = Setup::local(problem, &flags)?;
    let program =
        if args.release { setup.program()?.optimised } else { setup.checked_program()? };
    if setup.has_interactor()? && !io::stdin().is_terminal() {
        return hold_dialogue(&setup, program, args.release);
    }
    let exit = os::run_attached(program.to_command()).context("cannot start the solution")?;
    if exit.code == Some(0) {
        return Ok(Status::Ok);
    }
    terminal::progress(format_args!("{}  {}", terminal::bad("runtime error"), exit.describe()));
    Ok(Status::Failed)
}

fn hold_dialogue(setup: &Setup, program: CommandLine, is_release: bool) -> Result<Status> {
    let input = text::read_all(io::stdin()).context("cannot read standard input")?;
    let mut limits = setup.limits();
    if !is_release {
        limits.memory_bytes = limits.for_helpers().memory_bytes;
    }
    let judge = setup.judge_within(program, limits)?;
    let mut ruling = judge.rule(&text::plain(&input), None, Effort::QUICK)?;
    for line in ruling.dialogue.take().unwrap_or_default().lines() {
        terminal::result(show::line(line, usize::MAX));
    }
    let verdict = ruling.verdict().map_or(terminal::good("ok"), terminal::bad);
    terminal::progress(format!("{verdict}\n{}", show::aftermath(&ruling)).trim_end());
    Ok(if ruling.fault.is_some() { Status::Failed } else { Status::Ok })
}
