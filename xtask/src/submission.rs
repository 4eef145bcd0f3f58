//! From a problem to a file that has been compiled alone and has passed its cases.

mod destination;
mod request;
mod seal;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Edition, Target};
use tiltyard_bundle::{Bundle, BundleOutcome, Caller, SizeLimit, make, size_breakdown};
use tiltyard_judge::programs::CommandLine;
use tiltyard_judge::{Effort, Oracle, Verdict, interrupt};

use crate::cases::{self, CaseFiles, Cases};
use crate::problem::ProblemCrate;
use crate::setup::Setup;
use crate::{clipboard, terminal};
pub use destination::{Destination, set_aside, set_aside_by_name};
pub use request::ContentFlags;

/// For a judge that is not known.
const SIZE_LIMIT: SizeLimit = SizeLimit::Bytes(64_000);
const ERRATIC: &str = "the program is not deterministic: it passes only some of the time. The order \
    of a HashMap or HashSet is the usual cause.";

#[derive(Default, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub content: ContentFlags,
    /// Fail if the file is larger than this [default: the judge's limit, else 64000]
    #[arg(long, value_name = "N")]
    pub max_bytes: Option<usize>,
    /// Compile the file, but run no case through it
    #[arg(long)]
    pub no_check: bool,
    /// Put the file on the clipboard too
    #[arg(long)]
    pub copy: bool,
}

/// Compiles the problem's bundle and gives the program's path. No case is run, and the user's
/// bundle is left as it is.
pub fn executable(setup: &Setup) -> Result<PathBuf> {
    if let Some(path) = setup.builds()?.bundle.get() {
        return Ok(path.clone());
    }
    let path = executable_path(setup)?;
    let caller = Caller { passes: &mut |_| Ok(true), warn: &|text| terminal::warning(text) };
    match make(&ContentFlags::default().request(setup)?, &path, caller)? {
        BundleOutcome::Made(_) => Ok(path),
        _ => bail!("no bundle was made"),
    }
}

fn executable_path(setup: &Setup) -> Result<PathBuf> {
    Ok(tempfile::tempdir_in(setup.builds()?.folder())?.keep().join(format!("bundle{EXE_SUFFIX}")))
}

/// A bundle that has been written.
pub struct Handed {
    pub text: String,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    pub passed_a_case: bool,
}

/// Makes the bundle, checks it and writes it. `None` if it falls short, which has then been said.
pub fn hand_over(
    setup: &Setup,
    options: &Options,
    destination: &Destination,
) -> Result<Option<Handed>> {
    let request = options.content.request(setup)?;
    let problem = setup.problem.context("only a problem can be bundled")?;
    let mut check = CaseCheck::new(setup, problem, request.target, options)?;
    let caller =
        Caller { passes: &mut |it| check.passes(setup, it), warn: &|text| terminal::warning(text) };
    let executable = executable_path(setup)?;
    let outcome = make(&request, &executable, caller)?;
    interrupt::check()?;

    let id = problem.id();
    let not_written = |cause: &str| {
        terminal::progress(format_args!("{id}: no bundle was written: {cause}"));
        Ok(None)
    };
    let bundle = match outcome {
        BundleOutcome::Made(bundle) => bundle,
        BundleOutcome::Fails => {
            let cfg =
                request.options.judge.and_then(|judge| judge.cfg.map(|cfg| (judge.name, cfg)));
            let built = cfg.map(|(judge, cfg)| format!("built for {judge} with --cfg {cfg}, "));
            return not_written(&(built.unwrap_or_default() + &check.failure));
        }
        BundleOutcome::Erratic => {
            return not_written(&format!("{ERRATIC} On one run {}", check.failure));
        }
    };
    bundle.warnings.iter().for_each(terminal::warning);
    if let Some(judge) = request.options.judge.filter(|judge| judge.is_windows)
        && let Some(case) = check.first_failure_on_crlf(setup, &executable)?
    {
        terminal::warning(format_args!(
            "{id}: it fails {case} when the lines end in CRLF, as those of {} are said to; trim each line that you read",
            judge.name
        ));
    }
    let source = seal::sealed(&bundle.source);
    let (limit, set_by) = match (options.max_bytes, request.options.judge) {
        (None, Some(judge)) => (judge.size_limit, judge.name),
        (flag, _) => (flag.map_or(SIZE_LIMIT, SizeLimit::Bytes), "--max-bytes"),
    };
    if let Some(size) = limit.exceeded_by(&source) {
        let breakdown = size_breakdown(&source)?;
        terminal::progress(format_args!(
            "{id}: the bundle has {size}, and {set_by} allows {limit}{breakdown}"
        ));
        return Ok(None);
    }
    destination.write(&source, &report(&bundle, &check.summary))?;
    if options.no_check {
        terminal::warning(format_args!("{id}: NOT CHECKED: no case was run through this bundle"));
    }
    if options.copy {
        terminal::progress(clipboard::copy_and_tell(&source));
    }
    setup.builds()?.bundle.get_or_init(|| executable);
    Ok(Some(Handed { text: source, sources: bundle.sources, passed_a_case: check.passed > 0 }))
}

/// What to do about a case that stands between a solution and the judge.
pub fn way_out(verdict: Verdict, oracle: &Oracle) -> &'static str {
    match (verdict, oracle) {
        (Verdict::WrongAnswer, Oracle::Tokens(_) | Oracle::StressFile(..)) => {
            "If several answers are right, add checker.py, or bundle with --no-check."
        }
        _ => "To have the file all the same, bundle with --no-check.",
    }
}

/// Runs the saved cases through each executable that the bundler asks about.
#[derive(Default)]
struct CaseCheck {
    cases: Vec<CaseFiles>,
    /// What the last check that passed amounts to.
    summary: String,
    passed: usize,
    failure: String,
}

impl CaseCheck {
    fn new(
        setup: &Setup,
        problem: &ProblemCrate,
        target: &Target,
        options: &Options,
    ) -> Result<Self> {
        let not_run =
            |why: &str| Ok(Self { summary: format!("not run: {why}"), ..Self::default() });
        if !problem.main_binary().is_ok_and(|main| main == target) {
            return not_run("tests/cases are for the package's main binary");
        }
        let Cases { list, reason_for_none } = Cases::of(setup)?;
        if options.no_check {
            return not_run(&format!("--no-check skipped {} cases", list.len()));
        } else if list.is_empty() {
            return not_run(&reason_for_none);
        }
        Ok(Self { cases: list, ..Self::default() })
    }

    /// The name of the first case that fails with Windows' line ends.
    fn first_failure_on_crlf(&self, setup: &Setup, executable: &Path) -> Result<Option<&str>> {
        if self.cases.is_empty() || setup.has_interactor()? {
            return Ok(None);
        }
        let judge = setup.judge(CommandLine::program(executable))?;
        for case in &self.cases {
            let (input, answer) = (case.input()?.replace('\n', "\r\n"), case.answer()?);
            // A checker is the user's own, and need not read such an input.
            let effort = Effort { asks_oracle: !judge.oracle().is_program(), ..Effort::QUICK };
            let verdict = judge.rule(&input, answer.as_deref(), effort)?.verdict();
            if matches!(verdict, Some(Verdict::WrongAnswer | Verdict::RuntimeError)) {
                return Ok(Some(&case.name));
            }
        }
        Ok(None)
    }

    fn passes(&mut self, setup: &Setup, executable: &Path) -> Result<bool> {
        if self.cases.is_empty() {
            return Ok(true);
        }
        let judge = setup.judge(setup.solution(CommandLine::program(executable))?)?;
        let (mut failures, mut unchecked) = (Vec::new(), 0);
        for (case, trial) in cases::run_all(&judge, &self.cases) {
            let trial = trial?;
            unchecked += usize::from(trial.ruling.is_unchecked());
            let failure = trial.verdict().zip(cases::failure(setup, &judge, case, &trial));
            failures.extend(failure.map(|(verdict, why)| (&case.name, verdict, why)));
        }
        let total = self.cases.len();
        let Some((name, verdict, why)) = failures.first() else {
            self.passed = total - unchecked;
            self.summary = format!("passed {} of {total} cases", self.passed);
            self.summary
                .extend((unchecked > 0).then(|| format!("; {unchecked} had no answer to check")));
            return Ok(true);
        };
        let way_out = way_out(*verdict, judge.oracle());
        self.failure = format!(
            "it fails {} of {total} cases, first {name}\n\n{why}\n  {way_out}",
            failures.len()
        );
        Ok(false)
    }
}

/// The checks that were made, and what the judge has to offer.
fn report(bundle: &Bundle, cases: &str) -> String {
    let mut lines = bundle.checks.clone();
    lines.push(cases.to_owned());
    if bundle.edition == Edition::E2024 {
        lines.push("needs a judge with edition 2024".to_owned());
    }
    if !bundle.externs.is_empty() {
        lines.push(format!("needs a judge that provides {}", bundle.externs.join(", ")));
    }
    lines.iter().map(|line| format!("\n  {line}")).collect()
}
