//! Says what broke and what to type next, and keeps the input.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use tiltyard_input::Case;
use tiltyard_input::format::Format;
use tiltyard_judge::os::shell;
use tiltyard_judge::{Verdict, interrupt, show};
use tiltyard_stress::{Broken, Counterexample, Inputs, Origin};

use super::options::Options;
use super::report::{Outcome, Report};
use crate::problem::Problem;
use crate::setup::Setup;
use crate::status::Status;
use crate::{cases, terminal};

pub struct Failures<'a> {
    pub setup: &'a Setup<'a>,
    pub options: &'a Options,
    pub inputs: &'a Inputs,
    pub format: Option<Arc<Format>>,
}

impl Failures<'_> {
    pub fn report(&self, failure: Counterexample, report: &mut Report) -> Result<Status> {
        let verdict = failure.fault().verdict;
        let Counterexample { trial, note, origin, original } = failure;
        let input_file = self.keep(&trial.input, trial.answer.as_deref())?;
        let (origin, replay) = match origin {
            Origin::Case(case) => (case.to_string(), self.replay_of_case(&case)),
            Origin::ByFile(case) => (case.to_string(), self.replay_of_file(&input_file)),
            Origin::Saved(index) => {
                let case = &self.inputs.saved[index];
                let against = case
                    .answer_file
                    .as_ref()
                    .map(|file| format!(", against {}", terminal::path(file)));
                // Only the kept file is sure to have this answer beside it, whatever the features.
                (
                    format!("case {}{}", case.name, against.unwrap_or_default()),
                    self.replay_of_file(&input_file),
                )
            }
        };

        let mut text = format!("{}  {}  {origin}", report.problem, terminal::bad(verdict));
        if original != trial.input {
            let inputs = [&original, &trial.input];
            let (unit, [from, to]) = match inputs.map(|input| input.lines().count()) {
                [from, to] if from == to => ("bytes", inputs.map(String::len)),
                lines => ("lines", lines),
            };
            text.extend((from != to).then(|| format!(", shrunk from {from} {unit} to {to}")));
        }
        text += &format!("\n\n{}", show::trial(&trial));
        text.extend(note.map(|note| show::field("note", &note.to_string())));
        text += &self.open_checks();
        text += &format!("\n  file      {}\n  replay    {replay}\n", terminal::path(&input_file));
        text += &match self
            .options
            .save
            .then(|| cases::save(self.setup.problem, &trial.input, trial.answer.as_deref()))
        {
            None => {
                format!(
                    "  keep it   add --save to store it under {}; in watch, press a\n",
                    self.shown_cases_folder()
                )
            }
            Some(Ok(path)) => format!("  saved     {}\n", terminal::path(&path)),
            Some(Err(error)) => format!("  not saved {error:#}\n"),
        };
        terminal::for_a_person(&text, self.options.json);
        report.outcome = Outcome::Failed { verdict, input_file, replay };
        // With several right answers the program may be blameless.
        Ok(if verdict == Verdict::AnswersVary { Status::Broken } else { Status::Failed })
    }

    /// The format's `// check:` lines, of which the input may break one.
    fn open_checks(&self) -> String {
        let checks = self.format.iter().flat_map(|format| format.checks());
        let lines: String =
            checks.map(|check| format!("\n// check: {}", show::line(check, 300))).collect();
        match lines.is_empty() {
            true => lines,
            false => show::field(
                "caution",
                &format!("The input may be illegal, since the format has yet to say:{lines}"),
            ),
        }
    }

    /// Adds the input and a replay to the error of a case that could not be judged.
    pub fn explain(&self, error: Error) -> Error {
        let Some(broken) = error.downcast_ref::<Broken>() else { return error };
        let (mut text, mut replay) = (broken.to_string(), self.replay_of_case(&broken.case));
        if let Some(input) = &broken.input
            && !interrupt::is_requested()
            && let Ok(kept) = self.keep(input, None)
        {
            text += &format!("\n{}  input     {}", self.open_checks(), terminal::path(&kept));
            if !self.inputs.is_replayed_by_name(&broken.case.family) {
                replay = self.replay_of_file(&kept);
            }
        }
        anyhow!("{text}\n  replay    {replay}")
    }

    /// Writes the input and its answer whole, and gives the input's path.
    pub fn keep(&self, input: &str, answer: Option<&str>) -> Result<PathBuf> {
        let folder = match self.setup.problem.filter(|problem| problem.package().is_some()) {
            Some(problem) => problem.output_folder()?.join("stress").join(problem.id()),
            None => std::env::current_dir()?.join("stress-failures"),
        };
        let elsewhere = std::env::temp_dir().join("tiltyard-failures");
        let write =
            |folder: &Path| cases::write_case(folder, input, answer.map(|answer| ("ans", answer)));
        write(&folder).or_else(|_| write(&elsewhere))
    }

    fn replay_of_case(&self, Case { family, seed, index }: &Case) -> String {
        let is_only_family = self.setup.flags.generator.is_some();
        let (seed, cases) = (seed.to_string(), (index + 1).to_string());
        let family: &[&str] = if is_only_family { &[] } else { &["--family", family] };
        self.replay(&[&["--seed", &seed], family, &["--cases", &cases]].concat())
    }

    fn replay_of_file(&self, file: &Path) -> String {
        self.replay(&["--shrink", &terminal::path(file)])
    }

    fn replay(&self, which_input: &[&str]) -> String {
        let mut words = vec!["stress".to_owned()];
        words.extend(self.setup.problem.into_iter().flat_map(Problem::arguments));
        words.extend(which_input.iter().map(|&word| word.into()));
        words.extend(self.setup.flags.arguments());
        words.extend(self.options.bundle.then(|| "--bundle".into()));
        shell::typed_line(&terminal::invocation(), &words)
    }

    fn shown_cases_folder(&self) -> String {
        let of_a_file = self.setup.problem.filter(|problem| problem.source().is_some());
        of_a_file.map_or("tests/cases".into(), |problem| terminal::path(&problem.cases_folder()))
    }
}
