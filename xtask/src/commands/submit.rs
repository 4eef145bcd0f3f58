//! `submit`: checks a solution, and hands it to the browser or to the clipboard.

mod recipient;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use tiltyard_judge::show;

use crate::flags::{self, Flags, JudgingFlags};
use crate::listener::{self, Fate, Offer};
use crate::problem::{Problem, Selection};
use crate::setup::Setup;
use crate::status::Status;
use crate::submission::{self, Handed};
use crate::{clipboard, terminal};
use recipient::Recipient;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask submit 1a
  cargo tiltyard submit a.cpp --url https://codeforces.com/contest/1/problem/A

Codeforces and CSES get the file through the browser extension cph-submit. For any other judge it
goes on the clipboard.")]
pub struct Args {
    /// An ID, a package name, a folder or a source file [default: the problem whose folder you are in]
    #[arg(value_name = "P")]
    problem: Option<String>,
    /// Cargo features to turn on
    #[arg(long, value_name = "F", value_delimiter = ',')]
    features: Vec<String>,
    /// The port on which the extension asks
    #[arg(long, value_name = "N", default_value_t = listener::DEFAULT_PORT)]
    port: u16,
    /// How long to wait for the extension
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = flags::seconds)]
    wait: Duration,
    /// Build the file, but run no case through it
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    judging: JudgingFlags,
}

pub fn run(args: Args) -> Result<Status> {
    let selection =
        Selection { names: Vec::from_iter(args.problem.clone()), features: args.features.clone() };
    let problem = selection.only_problem("submit")?;
    submit(&problem, &args).with_context(|| problem.id().to_owned())
}

fn submit(problem: &Problem, args: &Args) -> Result<Status> {
    let (id, started, flags) = (problem.id(), SystemTime::now(), Flags::from(args.judging.clone()));
    let setup = Setup::new(Some(problem), &flags)?;
    let options = submission::Options { no_check: args.no_check, ..Default::default() };
    let mut sources = Sources::default();
    sources.add(setup.sources());
    let Some(handed) = submission::prepare(&setup, &options)? else {
        terminal::progress(format_args!("{id}: {}", terminal::bad("not submitted")));
        return Ok(Status::Failed);
    };
    ensure!(
        handed.passed_a_case || args.no_check,
        "not submitted, since it has passed no case; --no-check sends it unchecked"
    );
    sources.add(handed.sources.clone());
    let still_stands = || sources.are_unchanged_since(started).inspect_err(|_| handed.set_aside());
    still_stands()?;

    let url = setup.kept.settings.url.as_deref().filter(|url| !url.trim().is_empty());
    let recipient = match Recipient::of(&setup, url, &handed) {
        Ok(recipient) => recipient,
        Err(reason) => {
            terminal::progress(format_args!("{id}: {reason}"));
            return Ok(if copy(&handed, url) { Status::Ok } else { Status::Broken });
        }
    };
    recipient.caution.iter().for_each(terminal::warning);
    let wait = show::seconds(args.wait);
    let announce = |port| {
        terminal::progress(format_args!(
            "listening on port {port}: waiting up to {wait} s for cph-submit"
        ))
    };
    let offer = Offer {
        json: recipient.json(&handed.text),
        still_stands: &still_stands,
        announce: &announce,
    };
    let trouble = match offer.make(args.port, args.wait)? {
        Fate::Taken => {
            terminal::result(format_args!(
                "{id}: {} as {}; the verdict is in the browser",
                terminal::good("handed to cph-submit"),
                recipient.name
            ));
            return Ok(Status::Ok);
        }
        Fate::Unknown => {
            bail!("it may or may not have been submitted: look at the judge before you try again")
        }
        Fate::NobodyAsked => {
            format!("cph-submit did not ask within {wait} s, so the offer is withdrawn")
        }
        Fate::NoPort => {
            format!("another program holds port {}, perhaps an editor's plug-in", args.port)
        }
    };
    copy(&handed, url);
    bail!("not submitted: {trouble}")
}

fn copy(handed: &Handed, url: Option<&str>) -> bool {
    let is_copied = clipboard::copy(&handed.text);
    terminal::result(clipboard::outcome(is_copied));
    let what = handed.file.as_deref().filter(|_| !is_copied).map_or("it".into(), terminal::path);
    terminal::result(format_args!(
        "  paste {what} at {}",
        show::line(url.unwrap_or("the judge"), 500)
    ));
    is_copied
}

/// The files that are checked, with what they held when they were first known.
#[derive(Default)]
struct Sources(BTreeMap<PathBuf, Option<Vec<u8>>>);

impl Sources {
    fn add(&mut self, files: Vec<PathBuf>) {
        for file in files {
            self.0.entry(file).or_insert_with_key(|file| fs::read(file).ok());
        }
    }

    /// A library's files are known only after the checks, so a save during those shows in the time.
    fn are_unchanged_since(&self, started: SystemTime) -> Result<()> {
        for (file, bytes) in &self.0 {
            let saved = file.metadata().and_then(|file| file.modified());
            let is_newer = saved.is_ok_and(|saved| (started..=SystemTime::now()).contains(&saved));
            let is_same = !is_newer && fs::read(file).ok() == *bytes;
            ensure!(
                is_same,
                "not submitted: {} has changed since it was checked",
                terminal::path(file)
            );
        }
        Ok(())
    }
}
