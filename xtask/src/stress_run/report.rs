//! What a stress run found, as tables and as JSON.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;
use tiltyard_judge::tally::Tally;
use tiltyard_judge::{Limits, Trial, Verdict, interrupt, show};

use crate::terminal;

/// A right answer may well be empty for a few of the smallest inputs.
const SUSPECT_SILENCE: u64 = 20;

#[derive(Default, PartialEq)]
pub enum Outcome {
    #[default]
    Ok,
    Failed {
        verdict: Verdict,
        input_file: PathBuf,
        replay: String,
    },
    /// Something was missing or broken, so there is no verdict.
    NotChecked,
    Interrupted,
}

impl Outcome {
    fn name(&self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Failed { verdict, .. } => verdict.name(),
            Self::NotChecked => "not-checked",
            Self::Interrupted => "interrupted",
        }
    }
}

#[derive(Default)]
pub struct Report {
    pub problem: String,
    pub seed: u64,
    pub outcome: Outcome,
    /// Of the small cases alone, as is `time`.
    pub cases: u64,
    pub time: Duration,
    pub small: Vec<(String, Tally)>,
    pub large: Vec<LargeRun>,
    /// An input from a file, or the failing one, had its answer checked.
    pub has_checked_another: bool,
    pub notes: Vec<String>,
}

/// A row of the table of large inputs.
pub struct LargeRun {
    cells: [String; 4],
    has_run: bool,
    is_checked: bool,
}

impl LargeRun {
    /// With no `trial`, the validator filtered the input out.
    pub fn new(family: &str, trial: Option<&Trial>, limits: Limits) -> Self {
        let Some(Trial { judged, .. }) = trial else {
            let cells = [family, "-", "-", "not run: the validator rejects it"].map(String::from);
            return Self { cells, has_run: false, is_checked: false };
        };
        let verdict = match judged.verdict() {
            Some(verdict) => verdict.to_string(),
            None if judged.is_unchecked => "within limits; no reference checked the answer".into(),
            None => "ok".into(),
        };
        let time = format!("{} of {} s", terminal::usage(judged.usage), show::seconds(limits.time));
        let memory = terminal::memory(judged.usage.peak_bytes);
        let memory = format!("{memory} of {} MB", limits.memory_bytes >> 20);
        Self {
            cells: [family.into(), time, memory, verdict],
            has_run: true,
            is_checked: judged.is_answer_checked(),
        }
    }
}

impl Report {
    pub fn new(problem: &str, seed: u64) -> Self {
        Self { problem: problem.into(), seed, ..Self::default() }
    }

    pub fn add_file(&mut self, trial: &Trial) {
        self.cases += 1;
        self.has_checked_another |= trial.judged.is_answer_checked();
    }

    pub fn has_run_anything(&self) -> bool {
        self.cases > 0 || self.large.iter().any(|it| it.has_run)
    }

    /// How many of the small cases had their answer checked, and how many did not.
    fn small_answers(&self) -> (u64, u64) {
        let tallies = || self.small.iter().map(|(_, tally)| tally);
        let unchecked = tallies().map(|tally| tally.unchecked).sum();
        (tallies().map(|tally| tally.cases).sum::<u64>() - unchecked, unchecked)
    }

    /// Two programs that write to a file, or never call their `main`, agree on every input.
    pub fn has_compared_only_silence(&self) -> bool {
        let silent: u64 = self.small.iter().map(|(_, tally)| tally.silent).sum();
        silent >= SUSPECT_SILENCE && silent >= self.small_answers().0 && !self.has_checked_another
    }

    pub fn answers_checked(&self) -> bool {
        self.small_answers().0 > 0
            || self.large.iter().any(|it| it.is_checked)
            || self.has_checked_another
    }

    pub fn remarks(&self) -> Vec<String> {
        let coverage = match self.small_answers() {
            _ if self.outcome != Outcome::Ok => None,
            _ if !self.answers_checked() => Some(
                "NO ANSWER WAS CHECKED, only crashes and limits; that takes a brute force or a checker".into(),
            ),
            (_, 0) => None,
            (checked, unchecked) => Some(format!(
                "answers were checked in {checked} small cases; the other {unchecked} were only run for crashes and limits"
            )),
        };
        let remarks = coverage.iter().chain(&self.notes);
        remarks.map(|remark| format!("{}: {remark}", self.problem)).collect()
    }

    /// Settles the outcome of a run that has ended, and prints what is said of it at once.
    pub fn conclude(&mut self, ended_in_error: bool, as_json: bool) {
        if ended_in_error {
            self.outcome =
                if interrupt::is_requested() { Outcome::Interrupted } else { Outcome::NotChecked };
        }
        for (family, tally) in &self.small {
            if let Some(warning) = tally.warning() {
                terminal::warning(format_args!("{}, family {family}: {warning}", self.problem));
            }
        }
        if as_json {
            let Self { problem, cases, seed, .. } = self;
            let (verdict, seconds) = (self.outcome.name(), self.time.as_secs_f64());
            let mut object = json!({
                "problem": problem, "verdict": verdict, "cases": cases, "seconds": seconds, "seed": seed,
                "answers_checked": self.answers_checked(),
            });
            if let Outcome::Failed { input_file, replay, .. } = &self.outcome {
                object["input_file"] = input_file.to_string_lossy().into();
                object["replay"] = replay.as_str().into();
            }
            terminal::result(object);
        }
    }
}

pub fn summarize(reports: &[Report], as_json: bool) {
    let (mut small, mut large, mut totals) = (Vec::new(), Vec::new(), Vec::new());
    for report in reports {
        let row = |cells: &[String]| [std::slice::from_ref(&report.problem), cells].concat();
        let tallies = report.small.iter().filter(|(_, tally)| tally.cases > 0);
        small.extend(
            tallies.map(|(family, it)| row(&[family.clone(), it.cases.to_string(), it.spread()])),
        );
        large.extend(report.large.iter().map(|run| row(&run.cells)));
        totals.push(row(&[
            report.outcome.name().replace('-', " "),
            report.cases.to_string(),
            format!("{:.2}", report.time.as_secs_f64()),
            report.large.len().to_string(),
            report.seed.to_string(),
        ]));
    }
    let tables = [
        (&["problem", "small family", "cases", "answers"][..], small),
        (&["problem", "large family", "time", "memory", "verdict"], large),
        (&["problem", "verdict", "small cases", "seconds", "large inputs", "seed"], totals),
    ];
    let tables = tables.into_iter().filter(|(_, rows)| !rows.is_empty());
    let mut parts: Vec<_> = tables.map(|(header, rows)| terminal::table(header, rows)).collect();
    let remarks: Vec<_> = reports.iter().flat_map(Report::remarks).collect();
    parts.extend((!remarks.is_empty()).then(|| remarks.join("\n")));
    terminal::for_a_person(&parts.join("\n\n"), as_json);
}
