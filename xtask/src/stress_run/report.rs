//! A run's ledger, as text and as JSON.

use std::path::PathBuf;

use serde_json::json;
use tiltyard_judge::{Verdict, interrupt, show};
use tiltyard_stress::stage::{GROWING, HACKS, LARGE, SLOWEST, SMALL};
use tiltyard_stress::{Fate, Ledger, Row, Timed};

use crate::terminal;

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
    pub ledger: Ledger,
}

impl Report {
    pub fn new(problem: &str, seed: u64) -> Self {
        Self { problem: problem.into(), seed, ..Self::default() }
    }

    /// Settles the outcome of a run that has ended, and prints what is said of it at once.
    pub fn conclude(&mut self, ended_in_error: bool, as_json: bool) {
        if ended_in_error {
            self.outcome =
                if interrupt::is_requested() { Outcome::Interrupted } else { Outcome::NotChecked };
        }
        for Row { family, tally, .. } in self.rows(SMALL) {
            if let Some(warning) = tally.warning() {
                terminal::warning(format_args!("{}, family {family}: {warning}", self.problem));
            }
        }
        if as_json {
            terminal::result(self.json());
        }
    }

    fn rows(&self, stage: &str) -> impl Iterator<Item = &Row> {
        self.ledger.rows.iter().filter(move |row| row.stage == stage)
    }

    fn json(&self) -> serde_json::Value {
        let Self { problem, seed, outcome, ledger } = self;
        let is_wrong = matches!(outcome, Outcome::Failed { verdict: Verdict::WrongAnswer, .. });
        let mut object = json!({
            "problem": problem, "verdict": outcome.name(), "seed": seed,
            "cases": ledger.cases, "seconds": ledger.time.as_secs_f64(),
            "answers_checked": is_wrong || ledger.has_checked_answers(),
            "answers_compared": ledger.answers_checked(),
            "largest_compared": ledger.largest_checked(),
            "limits_only": ledger.limits_only(),
            "not_judged": ledger.count(|fate| fate == Fate::Rejected),
            "not_tried": ledger.not_tried(),
        });
        if let Outcome::Failed { input_file, replay, .. } = outcome {
            object["input_file"] = input_file.to_string_lossy().into();
            object["replay"] = replay.as_str().into();
        }
        object
    }

    fn headline(&self) -> String {
        let Self { problem, seed, outcome, ledger } = self;
        let verdict = outcome.name().replace('-', " ");
        let (small, seconds, large) =
            (ledger.cases, ledger.time.as_secs_f64(), ledger.timed().count());
        let growing: u64 = self.rows(GROWING).map(|row| row.tally.cases).sum();
        let growing = if growing > 0 { format!("{growing} growing, ") } else { String::new() };
        format!(
            "{problem}  {verdict}  seed {seed}, {small} small cases in {seconds:.2} s, {growing}{large} large\n"
        )
    }

    /// What the run knows, and what it does not. After a failure neither matters.
    pub fn findings(&self) -> String {
        let ledger = &self.ledger;
        if matches!(self.outcome, Outcome::Failed { .. }) || ledger.rows.is_empty() {
            return String::new();
        }
        let mut lines = vec![("answers", self.answers())];
        if let Some((family, Timed { usage, limits, .. })) =
            ledger.timed().max_by_key(|(_, run)| run.usage.cpu)
        {
            let (took, limit) = (terminal::time(usage.cpu), show::seconds(limits.time));
            lines.push((
                "limits",
                format!("the slowest large input took {took} of {limit} s ({family})"),
            ));
        }
        let reaches = [&ledger.brute_reach, &ledger.checker_reach].into_iter().flatten();
        lines.extend(reaches.map(|reach| ("reach", reach.replace("; ", ";\n"))));
        lines.extend(ledger.notes.iter().map(|note| ("note", note.clone())));
        lines.extend(ledger.not_tried().into_iter().map(|sentence| ("not tried", sentence)));
        lines.iter().map(|(label, text)| show::paragraph(label, text)).collect()
    }

    fn answers(&self) -> String {
        let ledger = &self.ledger;
        let compared = ledger.count(|fate| fate == Fate::Compared);
        let counts = match (compared, ledger.answers_checked() - compared) {
            (0, 0) => return "NO ANSWER WAS CHECKED, only crashes and limits".into(),
            _ if ledger.is_against_a_copy => {
                return format!("{compared} compared, but ONLY WITH A COPY of the solution");
            }
            (_, 0) => format!("{compared} compared"),
            (0, judged) => format!("{judged} judged by a checker"),
            (_, judged) => format!("{compared} compared and {judged} judged by a checker"),
        };
        let few = if ledger.has_checked_answers() { "" } else { "ONLY " };
        format!("{few}{counts}, in inputs of up to {} tokens", ledger.largest_checked())
    }
}

fn large_cells(Row { family, tally, timed, .. }: &Row) -> [String; 4] {
    let Some(Timed { usage, limits, verdict }) = *timed else {
        return [family, "-", "-", "not run: the validator rejects it"].map(String::from);
    };
    let verdict = match verdict {
        Some(verdict) => verdict.to_string(),
        None if tally.fates.keys().any(|fate| fate.is_answer_checked()) => "ok".into(),
        None => "within limits; answer not checked".into(),
    };
    let time = format!("{} of {} s", terminal::usage(usage), show::seconds(limits.time));
    let memory =
        format!("{} of {} MB", terminal::memory(usage.peak_bytes), limits.memory_bytes >> 20);
    [family.clone(), time, memory, verdict]
}

pub fn summarize(reports: &[Report], as_json: bool) {
    let (mut small, mut large) = (Vec::new(), Vec::new());
    for report in reports {
        let row = |cells: &[String]| [std::slice::from_ref(&report.problem), cells].concat();
        for Row { family, tally, .. } in report.rows(SMALL).filter(|row| row.tally.cases > 0) {
            small.push(row(&[family.clone(), tally.cases.to_string(), tally.spread()]));
        }
        let timed = [LARGE, HACKS, SLOWEST].into_iter().flat_map(|stage| report.rows(stage));
        large.extend(timed.map(|run| row(&large_cells(run))));
    }
    let tables = [
        (&["problem", "small family", "cases", "answers"][..], small),
        (&["problem", "large family", "time", "memory", "verdict"], large),
    ];
    let tables = tables.into_iter().filter(|(_, rows)| !rows.is_empty());
    let mut parts: Vec<_> = tables.map(|(header, rows)| terminal::table(header, rows)).collect();
    let endings = reports.iter().map(|report| report.headline() + &report.findings());
    parts.push(endings.collect::<String>().trim_end().into());
    terminal::for_a_person(&parts.join("\n\n"), as_json);
}
