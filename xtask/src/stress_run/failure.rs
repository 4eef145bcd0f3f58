//! Says what broke and what to type next, and keeps the input.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, ensure};
use tiltyard_input::{Case, stable_hash};
use tiltyard_judge::os::shell;
use tiltyard_judge::{Trial, interrupt, show, text};
use tiltyard_stress::{Broken, Counterexample, Inputs, Origin};

use super::options::Options;
use super::report::{Outcome, Report};
use crate::setup::Setup;
use crate::status::Status;
use crate::{files, problem, terminal};

pub struct Failures<'a> {
    pub setup: &'a Setup<'a>,
    pub options: &'a Options,
    pub inputs: &'a Inputs,
}

impl Failures<'_> {
    pub fn report(&self, failure: Counterexample, report: &mut Report) -> Result<Status> {
        let verdict = failure.fault().verdict;
        let Counterexample { trial, note, origin, original } = failure;
        let input_file = self.keep(&trial.input, trial.answer.as_deref())?;
        let (origin, replay) = match origin {
            Origin::Case(case) => (case.to_string(), self.replay_of_case(&case)),
            Origin::Unseeded(case) => (case.to_string(), self.replay_of_file(&input_file)),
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
            text += &format!(", shrunk from {from} {unit} to {to}");
        }
        text += &format!("\n\n{}", show::trial(&trial));
        text.extend(note.map(|note| show::field("note", &note.to_string())));
        text += &format!("\n  file      {}\n  replay    {replay}\n", terminal::path(&input_file));
        text += &match self.options.save.then(|| self.save(&trial)) {
            None => "  keep it   add --save to store it under tests/cases\n".into(),
            Some(Ok(path)) => format!("  saved     {}\n", terminal::path(&path)),
            Some(Err(error)) => format!("  not saved {error:#}\n"),
        };
        terminal::for_a_person(&text, self.options.json);
        report.outcome = Outcome::Failed { verdict, input_file, replay };
        Ok(Status::Failed)
    }

    /// Adds the input and a replay to the error of a case that could not be judged.
    pub fn explain(&self, error: Error) -> Error {
        let Some(broken) = error.downcast_ref::<Broken>() else { return error };
        let mut text = broken.to_string();
        if let Some(input) = &broken.input
            && !interrupt::is_requested()
            && let Ok(kept) = self.keep(input, None)
        {
            text += &format!("\n  input     {}", terminal::path(&kept));
        }
        anyhow!("{text}\n  replay    {}", self.replay_of_case(&broken.case))
    }

    /// Writes the input and its answer whole, and gives the input's path.
    pub fn keep(&self, input: &str, answer: Option<&str>) -> Result<PathBuf> {
        let folder = match self.setup.problem {
            Some(problem) => problem.workspace.target_dir().join("stress").join(problem.id()),
            None => std::env::current_dir()?.join("stress-failures"),
        };
        let elsewhere = std::env::temp_dir().join("tiltyard-failures");
        let write = |folder: &Path| write_case(folder, input, answer.map(|answer| ("ans", answer)));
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
        words.extend(self.setup.problem.map(|problem| problem.id().into()));
        words.extend(which_input.iter().map(|&word| word.into()));
        words.extend(self.setup.flags.arguments());
        words.extend(self.options.bundle.then(|| "--bundle".into()));
        let features = self.setup.problem.iter().flat_map(|problem| &problem.features);
        words.extend(features.flat_map(|feature| ["--features".into(), feature.clone()]));
        shell::typed_line(&terminal::invocation(), &words)
    }

    /// An answer that is there already may have been corrected by hand, so it stays.
    fn save(&self, trial: &Trial) -> Result<PathBuf> {
        let (folder, feature) = match self.setup.problem {
            Some(problem) => (problem.cases_folder(), problem.features.first()),
            None => (problem::cases_folder(&std::env::current_dir()?), None),
        };
        // With a feature on, the answer may hold only under it.
        let ending = feature.map_or("ans".into(), |feature| format!("{feature}.ans"));
        let answer_file = case_file(&folder, &trial.input, &ending);
        let input_file = case_file(&folder, &trial.input, "in");
        let is_edited = std::fs::read(&input_file)
            .is_ok_and(|kept| text::plain(&kept) != text::plain(trial.input.as_bytes()));
        ensure!(!is_edited, "{} has been edited; rename it first", terminal::path(&input_file));
        let Ok(kept) = std::fs::read(&answer_file) else {
            let answer = trial.answer.as_deref().map(|answer| (ending.as_str(), answer));
            return write_case(&folder, &trial.input, answer);
        };
        if let Some(answer) = &trial.answer
            && !text::plain(&kept).split_ascii_whitespace().eq(answer.split_ascii_whitespace())
        {
            let file = terminal::path(&answer_file);
            terminal::warning(format_args!(
                "{file} is kept, although the expected answer above differs"
            ));
        }
        write_case(&folder, &trial.input, None)
    }
}

/// Named after its input, so that no failure overwrites another.
fn case_file(folder: &Path, input: &str, ending: &str) -> PathBuf {
    folder.join(format!("stress-{:012x}.{ending}", stable_hash(input.as_bytes()) >> 16))
}

/// `answer` has its file's ending and its text. Gives the input's path.
fn write_case(folder: &Path, input: &str, answer: Option<(&str, &str)>) -> Result<PathBuf> {
    let input_file = case_file(folder, input, "in");
    let answer =
        answer.map(|(ending, it)| (case_file(folder, input, ending), text::with_line_end(it)));
    let answer = answer.iter().map(|(path, text)| (path.as_path(), text.as_str()));
    files::write_together(&answer.chain([(input_file.as_path(), input)]).collect::<Vec<_>>())?;
    Ok(input_file)
}
