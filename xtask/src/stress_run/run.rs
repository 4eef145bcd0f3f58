//! What the stages of one stress run share: the judge, where failures are kept, and how to replay one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tiltyard_input::{Case, stable_hash};
use tiltyard_judge::os::shell;
use tiltyard_judge::programs::{Executable, Judge, Patience, Program, Source};
use tiltyard_judge::{Broken, Trial, interrupt, text};

use super::options::Options;
use super::report::Report;
use crate::setup::Setup;
use crate::{files, terminal};

pub struct StressRun<'a> {
    pub setup: &'a Setup<'a>,
    pub options: &'a Options,
    /// Its program is the stress file's function, which may stand in for the binary.
    pub judge: Judge,
    pub binary: Option<Executable>,
    pub report: &'a mut Report,
}

impl StressRun<'_> {
    pub fn judge_of_binary(&mut self, source: &Source) -> Result<Judge> {
        let program = Program::Process(self.binary.clone().context("it has no binary")?);
        if self.judge.patience.is_none() {
            self.judge.patience = self.judge.helpers.format.as_ref().map(Patience::new);
        }
        // A family is written for its brute force, which therefore gets its full time.
        let patience = self.judge.patience.clone().filter(|_| !matches!(source, Source::Families));
        Ok(Judge { program, source: source.clone(), patience, ..self.judge.clone() })
    }

    /// A generator is given the sum of the seed and the index, so the sum alone names its case.
    pub fn as_named(source: &Source, case: &Case) -> Case {
        match source {
            Source::Generator(_) => {
                Case { seed: case.seed.wrapping_add(case.index), index: 0, ..case.clone() }
            }
            _ => case.clone(),
        }
    }

    pub fn replay_of_case(&self, Case { family, seed, index }: &Case) -> String {
        let is_only_family = self.setup.flags.generator.is_some();
        let (seed, cases) = (seed.to_string(), (index + 1).to_string());
        let family: &[&str] = if is_only_family { &[] } else { &["--family", family] };
        self.replay(&[&["--seed", &seed], family, &["--cases", &cases]].concat())
    }

    pub fn replay(&self, which_input: &[&str]) -> String {
        let mut words = vec!["stress".to_owned()];
        words.extend(self.setup.problem.map(|problem| problem.id().into()));
        words.extend(which_input.iter().map(|&word| word.into()));
        words.extend(self.setup.flags.arguments());
        words.extend(self.options.bundle.then(|| "--bundle".into()));
        let features = self.setup.problem.iter().flat_map(|problem| &problem.features);
        words.extend(features.flat_map(|feature| ["--features".into(), feature.clone()]));
        shell::typed_line(&terminal::invocation(), &words)
    }

    pub fn explain(&self, source: &Source, mut broken: Broken) -> anyhow::Error {
        broken.case = Self::as_named(source, &broken.case);
        let input = broken.input.as_ref().filter(|_| !interrupt::is_requested());
        let kept = input.and_then(|input| self.keep_files(input, None).ok());
        let kept =
            kept.map_or(String::new(), |it| format!("\n  input     {}", terminal::path(&it)));
        anyhow!("{broken}{kept}\n  replay    {}", self.replay_of_case(&broken.case))
    }

    /// Writes the input and its answer whole, and gives the input's path.
    pub fn keep(&self, trial: &Trial) -> Result<PathBuf> {
        self.keep_files(&trial.input, trial.answer.as_deref())
    }

    fn keep_files(&self, input: &str, answer: Option<&str>) -> Result<PathBuf> {
        let folder = match self.setup.problem {
            Some(problem) => problem.workspace.target_dir().join("stress").join(problem.id()),
            None => std::env::current_dir()?.join("stress-failures"),
        };
        let elsewhere = std::env::temp_dir().join("tiltyard-failures");
        let write = |folder: &Path| write_case(folder, input, answer.map(|answer| ("ans", answer)));
        write(&folder).or_else(|_| write(&elsewhere))
    }
}

/// Named after its input, so that no failure overwrites another.
pub fn case_file(folder: &Path, input: &str, ending: &str) -> PathBuf {
    folder.join(format!("stress-{:012x}.{ending}", stable_hash(input.as_bytes()) >> 16))
}

/// `answer` has its file's ending and its text. Gives the input's path.
pub fn write_case(folder: &Path, input: &str, answer: Option<(&str, &str)>) -> Result<PathBuf> {
    let input_file = case_file(folder, input, "in");
    let answer =
        answer.map(|(ending, it)| (case_file(folder, input, ending), text::with_line_end(it)));
    let answer = answer.iter().map(|(path, text)| (path.as_path(), text.as_str()));
    files::write_together(&answer.chain([(input_file.as_path(), input)]).collect::<Vec<_>>())?;
    Ok(input_file)
}
