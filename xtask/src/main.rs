//! The command line. It only dispatches, to the modules in `commands`.

mod baselines;
mod cargo;
mod cases;
mod clipboard;
mod commands;
mod files;
mod flags;
mod large;
mod listener;
mod problem;
mod scaffold;
mod settings;
mod setup;
mod site;
mod status;
mod stress_run;
mod submission;
mod terminal;
mod workspace;

use std::process::ExitCode;

use clap::Parser;
use tiltyard_judge::os;
use tiltyard_judge::programs::{languages, launcher};

use commands::{bench, bundle, draft, generate, new, run, stress, submit, test, watch};
use status::Status;

/// Test, stress, benchmark and bundle competitive programming solutions.
///
/// Exit status: 0 all is well, 1 the solution failed, 2 the command could not do its job.
#[derive(Parser)]
#[command(name = "cargo-tiltyard", version, after_help = EXAMPLES)]
enum Command {
    /// Make a crate, or in a plain folder a file, for another problem
    New(new::Args),
    /// Write a problem's input.format from its statement, which you have copied
    Draft(draft::Args),
    /// On each save, run the cases, make a checked bundle and stress briefly
    Watch(watch::Args),
    /// Run a solution on the terminal, with overflow checks on
    Run(run::Args),
    /// Run a problem's saved cases through its release build
    Test(Box<test::Args>),
    /// Make one file for the judge, holding only the code that the solution uses
    Bundle(bundle::Args),
    /// Check a solution, and send it through the browser or put it on the clipboard
    Submit(Box<submit::Args>),
    /// Find an input that breaks a solution, and shrink it
    Stress(Box<stress::Args>),
    /// Write the large inputs and their answers to bench-data
    Gen(generate::Args),
    /// Time a solution beside its reference, another program or a git revision
    Bench(bench::Args),
}

const EXAMPLES: &str = "Examples:
  cargo xtask watch --listen
  cargo xtask new 1a
  cargo xtask draft 1a
  cargo xtask test 1a
  cargo xtask stress 1a
  cargo xtask gen 1a
  cargo xtask bench 1a --scaling
  cargo xtask bundle 1a
  cargo xtask submit 1a
  cargo tiltyard test a.cpp

Installed, it is `cargo tiltyard` wherever the examples say `cargo xtask`.";

fn main() -> ExitCode {
    if let Some(status) = launcher::launch_if_asked() {
        return status;
    }
    os::guard_children();
    // The arguments may name a file in one of these languages.
    if let Err(error) = languages::add_users_rows() {
        return Status::of(Err(error)).exit_code();
    }
    let command = Command::parse_from(terminal::arguments());
    // A program that has the terminal ends as it would without this one.
    if !matches!(command, Command::Run(_)) {
        status::catch_interrupts();
    }
    let ended = match command {
        Command::New(args) => new::run(args),
        Command::Draft(args) => draft::run(args),
        Command::Watch(args) => watch::run(args),
        Command::Run(args) => run::run(args),
        Command::Test(args) => test::run(*args),
        Command::Bundle(args) => bundle::run(args),
        Command::Submit(args) => submit::run(*args),
        Command::Stress(args) => stress::run(*args),
        Command::Gen(args) => generate::run(args),
        Command::Bench(args) => bench::run(args),
    };
    Status::of(ended).exit_code()
}
