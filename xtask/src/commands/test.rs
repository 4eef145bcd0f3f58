//! `test`: a problem's saved cases, through its release build or any other program.

use anyhow::Result;
use tiltyard_judge::programs::UserProgram;
use tiltyard_judge::{Trial, show, text};

use crate::cases::{self, CaseFiles, Cases};
use crate::flags::{Flags, JudgingFlags};
use crate::problem::{self, Problem, Selection};
use crate::setup::Setup;
use crate::status::Status;
use crate::terminal;

/// Reading a longer input by its format would take more time than running it.
const LONGEST_VALIDATED: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask test 57e
  cargo xtask test 57e --case sample-1 --debug
  cargo xtask test 57e --against mine.py
  cargo tiltyard test a.cpp --time-limit 1")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Run only this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Build with overflow checks and debug assertions, and always show standard error
    #[arg(long)]
    debug: bool,
    /// Judge this program instead of the solution
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    against: Option<UserProgram>,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn run(args: Args) -> Result<Status> {
    let problems = args.selection.problems()?;
    let flags = Flags { against: args.against.clone(), ..args.judging.clone().into() };
    Ok(problem::for_each(&problems, |problem| test(problem, &flags, &args)))
}

fn test(problem: &Problem, flags: &Flags, args: &Args) -> Result<Status> {
    let setup =
        if args.debug { Setup::local(problem, flags)? } else { Setup::new(Some(problem), flags)? };
    let mut cases = Cases::of(&setup)?;
    if cases.list.is_empty() {
        return problem.not_checked(&cases.reason_for_none);
    }
    if let Some(name) = &args.case {
        cases = cases.only(name)?;
    }
    let judge = if args.debug {
        warn_of_redirection(&setup);
        setup.judge_within(setup.checked_program()?, setup.limits().for_helpers())?
    } else {
        setup.judge(setup.program()?)?
    };
    if let Err(error) = validate(&setup, &cases) {
        terminal::warning(terminal::plain(&error));
    }

    let (id, mut failed, mut unchecked) = (problem.id(), 0, Vec::new());
    terminal::result(id);
    for (case, trial) in cases::run_all(&judge, &cases.list) {
        let trial = trial?;
        report(case, &trial, cases::failure(&setup, &judge, case, &trial), args.debug);
        failed += usize::from(trial.verdict().is_some());
        unchecked.extend(trial.ruling.is_unchecked().then_some(case));
    }
    let passed = cases.list.len() - failed - unchecked.len();
    let rest = match unchecked.len() {
        0 => String::new(),
        count => format!(", {count} not checked"),
    };
    terminal::result(format_args!("{id}: {passed} passed, {failed} failed{rest}"));
    match (passed, failed) {
        (0, 0) => problem.not_checked(&match unchecked[0] {
            case if case.texts.is_some() => format!("{} has no answer", case.place()),
            case => format!("the answer {}.ans is missing", case.name),
        }),
        (_, 0) => Ok(Status::Ok),
        _ => Ok(Status::Failed),
    }
}

fn validate(setup: &Setup, cases: &Cases) -> Result<()> {
    let Some(format) = setup.format()? else { return Ok(()) };
    let is_short =
        |it: &&CaseFiles| it.input_file.metadata().is_ok_and(|it| it.len() <= LONGEST_VALIDATED);
    cases.list.iter().filter(is_short).try_for_each(|case| case.validate(&format))
}

fn report(case: &CaseFiles, trial: &Trial, failure: Option<String>, shows_stderr: bool) {
    let verdict = match trial.verdict() {
        Some(verdict) => terminal::bad(format_args!("{verdict:13}")),
        None if trial.ruling.is_unchecked() => format!("{:13}", "no answer"),
        None => terminal::good(format_args!("{:13}", "ok")),
    };
    let (time, name) = (terminal::usage(trial.ruling.usage), show::line(&case.name, 80));
    terminal::result(format_args!("  {verdict} {time:>26}  {name}"));
    let aside = || Some(show::aftermath(&trial.ruling)).filter(|it| shows_stderr && !it.is_empty());
    if let Some(more) = failure.or_else(|| cases::remark(trial)).or_else(aside) {
        terminal::result(format_args!("\n{more}"));
    }
}

/// Many templates read `input.txt` unless they are built for the judge, and then fail every case.
fn warn_of_redirection(setup: &Setup) {
    for file in setup.sources() {
        let source = text::read(&file).map(|bytes| text::plain(&bytes)).unwrap_or_default();
        if source.contains("freopen") && source.contains("ONLINE_JUDGE") {
            terminal::warning(format_args!(
                "--debug does not define ONLINE_JUDGE. If {} then calls freopen, it sees no case; \
                 `stress` has the same checks, with the judge's defines",
                terminal::path(&file)
            ));
        }
    }
}
