//! The flags that take the place of a problem's own files and keys.

use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use tiltyard_judge::programs::{Language, UserProgram};
use tiltyard_judge::show;

use crate::settings;

/// What `test`, `stress` and `submit` share.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Judging (CMD is a command or a source file)")]
pub struct JudgingFlags {
    /// Accept this much absolute or relative error in decimals
    #[arg(long, value_name = "E", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// Accept tokens in any letter case
    #[arg(long)]
    pub ignore_case: bool,
    /// Gets the files INPUT OUTPUT ANSWER, and gives testlib's exit statuses
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    pub checker: Option<UserProgram>,
    /// Gets the files INPUT OUTPUT and any ANSWER, talks with the solution, and gives testlib's exit statuses
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    pub interactor: Option<UserProgram>,
    /// Time limit of one run [default: the problem's, else 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Memory limit of one run [default: the problem's, else 256]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..))]
    pub memory_limit: Option<u32>,
    /// The problem's page, which tells its judge
    #[arg(long)]
    pub url: Option<String>,
    /// Among the languages with one ending, this one, such as pypy
    #[arg(long, value_name = "NAME", value_parser = Language::named)]
    pub language: Option<&'static Language>,
}

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Inputs and answers")]
pub struct Flags {
    /// What the input looks like, as text or in a file: "n: 1..=2e5; a[n]: 1..=1e9"
    #[arg(long, value_name = "FORMAT", allow_hyphen_values = true)]
    #[allow(rustdoc::broken_intra_doc_links, reason = "this is help, not Markdown")]
    pub input: Option<String>,
    /// Prints an input, given a seed as its last argument and a size in TILTYARD_SIZE
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    pub generator: Option<UserProgram>,
    /// Prints the right answer
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    pub brute: Option<UserProgram>,
    /// A faster second solution: the brute force checks it, and it answers the larger inputs
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    pub reference: Option<UserProgram>,
    /// Reads an input, and exits with 0 if it is legal
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    pub validator: Option<UserProgram>,
    /// Judge this program instead of the solution
    #[arg(long, value_name = "CMD", value_parser = UserProgram::parse)]
    pub against: Option<UserProgram>,
    #[command(flatten)]
    pub judging: JudgingFlags,
}

impl Flags {
    /// The arguments that judge in the same way again.
    pub fn arguments(&self) -> Vec<String> {
        let JudgingFlags {
            tolerance,
            ignore_case,
            checker,
            interactor,
            time_limit,
            memory_limit,
            url,
            language,
        } = &self.judging;
        let program = |it: &Option<UserProgram>| it.as_ref().map(ToString::to_string);
        let flags = [
            ("input", self.input.clone()),
            ("generator", program(&self.generator)),
            ("brute", program(&self.brute)),
            ("reference", program(&self.reference)),
            ("validator", program(&self.validator)),
            ("checker", program(checker)),
            ("interactor", program(interactor)),
            ("against", program(&self.against)),
            ("tolerance", tolerance.map(|error| format!("{error:e}"))),
            ("time-limit", time_limit.map(show::seconds)),
            ("memory-limit", memory_limit.map(|megabytes| megabytes.to_string())),
            ("url", url.clone()),
            ("language", language.map(|it| it.name.clone())),
        ];
        let flags =
            flags.into_iter().filter_map(|(name, value)| Some([format!("--{name}"), value?]));
        flags.flatten().chain(ignore_case.then(|| "--ignore-case".into())).collect()
    }
}

impl From<JudgingFlags> for Flags {
    fn from(judging: JudgingFlags) -> Self {
        Self { judging, ..Self::default() }
    }
}

pub fn seconds(text: &str) -> Result<Duration> {
    settings::duration(text.parse()?)
}

fn tolerance(text: &str) -> Result<f64> {
    settings::tolerance(text.parse()?)
}
