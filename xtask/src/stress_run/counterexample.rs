//! Says what broke and what to type next, and saves the input as a case.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tiltyard_input::Case;
use tiltyard_judge::programs::Source;
use tiltyard_judge::{Fault, Trial, show, text};

use super::report::Outcome;
use super::run::{StressRun, case_file, write_case};
use crate::status::Status;
use crate::{problem, terminal};

pub struct Counterexample {
    pub trial: Trial,
    pub note: Option<&'static str>,
    /// Where the input came from, in words.
    origin: String,
    replay: String,
    /// The input before it was shrunk.
    original: String,
}

impl Counterexample {
    pub fn new(origin: String, replay: String, trial: Trial) -> Self {
        Self { original: trial.input.clone(), trial, note: None, origin, replay }
    }

    pub fn of_case(run: &StressRun, source: &Source, case: &Case, trial: Trial) -> Self {
        let case = StressRun::as_named(source, case);
        let origin = format!("family {}, seed {}, case {}", case.family, case.seed, case.index);
        Self::new(origin, run.replay_of_case(&case), trial)
    }

    pub fn fault(&self) -> Result<&Fault> {
        self.trial.judged.fault.as_ref().context("the case did not fail")
    }

    pub fn report(self, run: &mut StressRun) -> Result<Status> {
        let verdict = self.fault()?.verdict;
        let Self { trial, note, origin, replay, original } = self;
        let input_file = run.keep(&trial)?;

        let mut text = format!("{}  {}  {origin}", run.report.problem, terminal::bad(verdict));
        if original != trial.input {
            let inputs = [&original, &trial.input];
            let (unit, [from, to]) = match inputs.map(|input| input.lines().count()) {
                [from, to] if from == to => ("bytes", inputs.map(String::len)),
                lines => ("lines", lines),
            };
            text += &format!(", shrunk from {from} {unit} to {to}");
        }
        text += &format!("\n\n{}", show::trial(&trial));
        text.extend(note.map(|note| show::field("note", note)));
        text += &format!("\n  file      {}\n  replay    {replay}\n", terminal::path(&input_file));
        text += &match run.options.save.then(|| save(run, &trial)) {
            None => "  keep it   add --save to store it under tests/cases\n".into(),
            Some(Ok(path)) => format!("  saved     {}\n", terminal::path(&path)),
            Some(Err(error)) => format!("  not saved {error:#}\n"),
        };
        terminal::for_a_person(&text, run.options.json);
        run.report.has_checked_another |= trial.judged.is_answer_checked();
        run.report.outcome = Outcome::Failed { verdict, input_file, replay };
        Ok(Status::Failed)
    }
}

/// An answer that is there already may have been corrected by hand, so it stays.
fn save(run: &StressRun, trial: &Trial) -> Result<PathBuf> {
    let (folder, feature) = match run.setup.problem {
        Some(problem) => (problem.cases_folder(), problem.features.first()),
        None => (problem::cases_folder(&std::env::current_dir()?), None),
    };
    // With a feature on, the answer may hold only under it.
    let ending = feature.map_or("ans".into(), |feature| format!("{feature}.ans"));
    let answer_file = case_file(&folder, &trial.input, &ending);
    let kept = std::fs::read(&answer_file).ok().map(|bytes| text::plain(&bytes));
    if let (Some(kept), Some(answer)) = (&kept, &trial.answer)
        && !kept.split_ascii_whitespace().eq(answer.split_ascii_whitespace())
    {
        let file = terminal::path(&answer_file);
        terminal::warning(format_args!(
            "{file} is kept, although the expected answer above differs"
        ));
    }
    let answer = trial.answer.as_deref().filter(|_| kept.is_none());
    write_case(&folder, &trial.input, answer.map(|answer| (ending.as_str(), answer)))
}
