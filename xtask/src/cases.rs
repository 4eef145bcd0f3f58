//! A problem's saved cases: which of them to run, and what became of each.

mod culprit;
mod diff;
mod saving;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tiltyard_input::format::Format;
use tiltyard_judge::programs::saved::{ANSWER_ENDINGS, SavedCase, SavedCases};
use tiltyard_judge::tokens::Layout;
use tiltyard_judge::{Effort, Judge, Limits, Trial, Verdict, show, text, tokens};
use tiltyard_stress::stage;

use crate::problem::{Crate, Match, Problem};
use crate::setup::Setup;
use crate::terminal;
pub use saving::{save, write_case};

const STRAYS_NAMED: usize = 5;

#[derive(Clone, Default)]
pub struct CaseFiles {
    pub name: String,
    pub input_file: PathBuf,
    pub answer_file: Option<PathBuf>,
    /// The input and the answer, where one file holds several cases.
    pub texts: Option<(String, Option<String>)>,
    /// What another tool has for this case, in place of the problem's own.
    pub matching: Option<Match>,
    pub time_limit: Option<Duration>,
}

pub struct Cases {
    pub list: Vec<CaseFiles>,
    /// Why the list is empty, if it is.
    pub reason_for_none: String,
}

impl Cases {
    /// Warns of files that look like cases and are not.
    pub fn of(setup: &Setup) -> Result<Self> {
        let problem = setup.problem.context("there is no problem here")?;
        let (folder, mut list) = (problem.cases_folder(), setup.kept.cases.clone());
        let (has_own_oracle, has_own_time) =
            (setup.has_own_oracle()?, setup.flags.judging.time_limit.is_some());
        for case in &mut list {
            case.matching.take_if(|_| has_own_oracle);
            case.time_limit.take_if(|_| has_own_time);
        }
        let mut saved = Vec::new();
        for folder in setup.kept.folders.iter().chain([&folder]) {
            saved.extend(in_folder(folder, problem)?);
        }
        let enabled = problem.package().map(Crate::enabled_features).unwrap_or_default();
        let mut reason_for_none = match saved.is_empty() {
            true => format!("{} has no NAME.in", terminal::path(&folder)),
            false => "every case is for a feature that is off".into(),
        };
        list.extend(saved.iter().filter_map(|case| {
            let answer_file = case.answer_file(|it| enabled.contains(it)).map(PathBuf::from);
            (answer_file.is_some() || !case.has_an_answer()).then(|| CaseFiles {
                answer_file,
                ..CaseFiles::new(case.name.clone(), case.input_file.clone())
            })
        }));

        let mut keep = |reason: &str, is_kept: &dyn Fn(&CaseFiles) -> bool| {
            if !list.is_empty() {
                list.retain(is_kept);
                reason_for_none = reason.into();
            }
        };
        if setup.kept.settings.interactive {
            let has_interactor = setup.has_interactor()?;
            keep("it is interactive, and has no interactor (add interactor.py)", &|_| {
                has_interactor
            });
            keep("its samples are dialogues; save a hidden input as NAME.in", &|it| {
                let is_sample = it.name.starts_with("sample-") || it.texts.is_some();
                !is_sample || it.answer_file.is_none()
            });
        }
        Ok(Self { list, reason_for_none })
    }

    /// Keeps the one called `name`, which may also be given as its file.
    pub fn only(mut self, name: &str) -> Result<Self> {
        let names: Vec<_> = self.list.iter().map(|case| case.name.as_str()).take(20).collect();
        let names = names.join(", ");
        self.list.retain(|case| {
            case.name == name || case.input_file.ends_with(name.trim_start_matches("./"))
        });
        if self.list.is_empty() {
            bail!("there is no case {name:?}, only [{names}]");
        }
        Ok(self)
    }
}

fn in_folder(folder: &Path, problem: &Problem) -> Result<Vec<SavedCase>> {
    let features = problem.package().into_iter().flat_map(|it| it.package.features.keys());
    let features: Vec<_> = features.map(String::as_str).collect();
    let SavedCases { cases, mut strays } = SavedCases::find(folder, &features)?;
    // Beside a lone file's cases lie its format and its settings, to which Notepad adds `.txt`.
    strays.retain(|file| {
        !file.with_extension("").extension().is_some_and(|it| it == "format" || it == "toml")
    });
    if !strays.is_empty() {
        let names: Vec<_> = strays.iter().take(STRAYS_NAMED).map(|it| terminal::path(it)).collect();
        let more = if strays.len() > STRAYS_NAMED { " and more" } else { "" };
        let names = show::line(&names.join(", "), 500);
        terminal::warning(format_args!(
            "not used, since a case is NAME.in with NAME.ans, or else NAME.out: {names}{more}"
        ));
    }
    Ok(cases)
}

impl CaseFiles {
    pub fn new(name: String, input_file: PathBuf) -> Self {
        Self { name, input_file, ..Self::default() }
    }

    /// One of those that `file` holds.
    pub fn within(file: &Path, name: String, input: &str, answer: Option<&str>) -> Self {
        let mut input = text::as_written(input.as_bytes());
        if !input.ends_with('\n') {
            input.push('\n');
        }
        let texts = Some((input, answer.map(|answer| text::as_written(answer.as_bytes()))));
        Self { answer_file: answer.map(|_| file.into()), texts, ..Self::new(name, file.into()) }
    }

    /// A judge's test as it was downloaded, with the `.ans` or `.out` beside it if there is one.
    pub fn of_file(input_file: PathBuf) -> Self {
        let mut answers =
            ANSWER_ENDINGS.map(|ending| input_file.with_extension(ending)).into_iter();
        let answer_file = answers.find(|answer| *answer != input_file && answer.is_file());
        Self { answer_file, ..Self::new(terminal::path(&input_file), input_file) }
    }

    /// The text that the program gets, and that reports show.
    pub fn input(&self) -> Result<String> {
        let input = match &self.texts {
            Some((input, _)) => input.clone(),
            None => text::read_exactly(&self.input_file)?,
        };
        Ok(text::without_typography(&input, "").into_owned())
    }

    pub fn answer(&self) -> Result<Option<String>> {
        match &self.texts {
            Some((_, answer)) => Ok(answer.clone()),
            None => self.answer_file.as_deref().map(text::read_exactly).transpose(),
        }
    }

    /// Where to find it, for a message.
    pub fn place(&self) -> String {
        let file = terminal::path(&self.input_file);
        if self.texts.is_some() { format!("{} in {file}", self.name) } else { file }
    }

    pub fn run(&self, judge: &Judge, effort: Effort) -> Result<Trial> {
        let run = || {
            let (input, answer) = (self.input()?, self.answer()?);
            let oracle =
                self.matching.as_ref().map_or(Ok(judge.oracle().clone()), Match::oracle)?;
            let limits =
                Limits { time: self.time_limit.unwrap_or(judge.limits().time), ..judge.limits() };
            let ruling = judge.under(oracle, limits).rule(&input, answer.as_deref(), effort)?;
            anyhow::Ok(Trial { input, answer, ruling })
        };
        run().with_context(|| format!("case {}", self.name))
    }

    pub fn validate(&self, format: &Format) -> Result<()> {
        let file = self.place();
        format.validate(&self.input()?).with_context(|| format!("{file} does not fit the format"))
    }
}

/// Runs them side by side, and gives each with its trial, in order.
pub fn run_all<'a>(
    judge: &'a Judge,
    cases: &'a [CaseFiles],
) -> impl Iterator<Item = (&'a CaseFiles, Result<Trial>)> {
    let run = |case: &CaseFiles, effort| case.run(judge, effort);
    cases.iter().zip(stage::rule_on_all(judge, cases, Effort::USUAL, run))
}

/// The input, the difference and the reason, if the case failed.
pub fn failure(setup: &Setup, judge: &Judge, case: &CaseFiles, trial: &Trial) -> Option<String> {
    let Trial { input, answer, ruling } = trial;
    let verdict = ruling.verdict()?;
    let mut shown = show::field("input", input);
    let has_ended = verdict == Verdict::WrongAnswer || ruling.is_found_by_checks;
    match answer {
        _ if ruling.dialogue.is_some() => {}
        Some(answer) if has_ended => {
            let answer = text::without_typography(answer, &ruling.output);
            shown += &show::field("diff", &diff::diff(&answer, &ruling.output));
            shown.extend(
                case.answer_file.as_ref().map(|file| show::field("answer", &terminal::path(file))),
            );
        }
        _ if ruling.output.is_empty() => {}
        _ => shown += &show::field("got", &ruling.output),
    }
    if let Ok(Some(format)) = setup.format() {
        shown.extend(culprit::test(&format, judge, trial).map(|test| show::field("where", &test)));
    }
    Some(shown + &show::aftermath(ruling))
}

/// What is worth saying of a case that did not fail.
pub fn remark(trial: &Trial) -> Option<String> {
    let Trial { answer, ruling, .. } = trial;
    match answer {
        None if ruling.is_unchecked() => {
            Some(show::field("got", &ruling.output) + &show::aftermath(ruling))
        }
        Some(answer) if ruling.dialogue.is_none() => {
            let note = match tokens::layout(&ruling.output, answer)? {
                Layout::OtherLines => {
                    "Its lines break elsewhere than the answer's. Most judges allow that.".into()
                }
                Layout::OtherSpacing(line) => format!(
                    "Line {line} is spaced or indented otherwise than the answer's. In a picture, that counts."
                ),
            };
            Some(show::field("note", &note))
        }
        _ => None,
    }
}
