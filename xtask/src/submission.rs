//! From a problem to a file that has been compiled alone and has passed its cases.

mod case_check;
mod destination;
mod lone;
mod request;
mod seal;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;
use tiltyard_bundle::{Bundle, BundleOutcome, Caller, make, size_breakdown};
use tiltyard_judge::interrupt;
use tiltyard_judge::programs::CommandLine;

use crate::setup::Setup;
use crate::{clipboard, terminal};
use case_check::CaseCheck;
pub use case_check::way_out;
pub use destination::{Destination, set_aside, set_aside_by_name};
pub use request::ContentFlags;

const ERRATIC: &str = "the program is not deterministic: it passes only some of the time. The order \
    of a HashMap or HashSet is the usual cause.";

#[derive(Default, clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub content: ContentFlags,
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

/// What is to be submitted.
pub struct Handed {
    pub text: String,
    /// The bundle, or the lone file. `None` if it went to standard output.
    pub file: Option<PathBuf>,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    /// The edition or the standard that it was compiled as.
    pub dialect: Option<String>,
    pub passed_a_case: bool,
}

impl Handed {
    /// For when a source has changed. A lone file is no bundle, and stays.
    pub fn set_aside(&self) {
        if let Some(file) = self.file.as_ref().filter(|file| !self.sources.contains(file)) {
            set_aside_by_name(Some(file), None, Path::new("."));
        }
    }
}

/// The problem's bundle in its usual place, or its lone file. `None` if it falls short, which has
/// then been said.
pub fn prepare(setup: &Setup, options: &Options) -> Result<Option<Handed>> {
    let problem = setup.problem.context("there is no problem here")?;
    if let Some(file) = problem.lone_file() {
        return lone::hand_over(setup, problem, file, options);
    }
    let destination = Destination::usual(setup.builds()?.package)?;
    destination.replace(|| hand_over(setup, options, &destination))
}

/// Makes the bundle, checks it and writes it. `None` if it falls short, which has then been said.
pub fn hand_over(
    setup: &Setup,
    options: &Options,
    destination: &Destination,
) -> Result<Option<Handed>> {
    let request = options.content.request(setup)?;
    let problem = setup.problem.context("only a problem can be bundled")?;
    let mut check = match setup.builds()?.package.main_binary() {
        Ok(main) if main == request.target => CaseCheck::new(setup, options)?,
        _ => CaseCheck::not_run("the saved cases are for another program"),
    };
    let passes =
        &mut |built: &Path| check.passes(setup, || setup.solution(CommandLine::program(built)));
    let caller = Caller { passes, warn: &|text| terminal::warning(text) };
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
            return not_written(&format!(
                "{}{}\n  {}",
                built.unwrap_or_default(),
                check.failure,
                check.way_out
            ));
        }
        BundleOutcome::Erratic => {
            return not_written(&format!(
                "{ERRATIC} On one run {}\n  {}",
                check.failure, check.way_out
            ));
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
    let (limit, set_by) = options.content.size_limit(request.options.judge);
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
        terminal::progress(clipboard::outcome(clipboard::copy(&source)));
    }
    setup.builds()?.bundle.get_or_init(|| executable);
    Ok(Some(Handed {
        text: source,
        file: destination.clone().into_file(),
        sources: bundle.sources,
        dialect: Some(bundle.edition.to_string()),
        passed_a_case: check.passed > 0,
    }))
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
