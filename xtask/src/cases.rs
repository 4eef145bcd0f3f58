//! The cases saved in a problem's `tests/cases`: which of them to run, and what became of each.

mod culprit;
mod diff;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tiltyard_input::format::Format;
use tiltyard_judge::programs::saved::{ANSWER_ENDINGS, SavedCase, SavedCases};
use tiltyard_judge::tokens::Layout;
use tiltyard_judge::{Effort, Judge, Trial, Verdict, show, text, tokens};
use tiltyard_stress::stage;

use crate::setup::Setup;
use crate::terminal;

const STRAYS_NAMED: usize = 5;

pub struct CaseFiles {
    pub name: String,
    pub input_file: PathBuf,
    pub answer_file: Option<PathBuf>,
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
        let (folder, enabled) = (problem.cases_folder(), problem.enabled_features());
        let features: Vec<_> = problem.package.features.keys().map(String::as_str).collect();
        let SavedCases { mut cases, strays } = SavedCases::find(&folder, &features)?;
        if !strays.is_empty() {
            let names: Vec<_> =
                strays.iter().take(STRAYS_NAMED).map(|it| terminal::path(it)).collect();
            let more = if strays.len() > STRAYS_NAMED { " and more" } else { "" };
            let names = show::line(&names.join(", "), 500);
            terminal::warning(format_args!(
                "not used, since a case is NAME.in with NAME.ans, or else NAME.out: {names}{more}"
            ));
        }

        let mut reason_for_none = format!("{} has no NAME.in", terminal::path(&folder));
        let mut keep = |reason: &str, is_kept: &dyn Fn(&SavedCase) -> bool| {
            if !cases.is_empty() {
                cases.retain(is_kept);
                reason_for_none = reason.into();
            }
        };
        let answer_file =
            |case: &SavedCase| case.answer_file(|it| enabled.contains(it)).map(PathBuf::from);
        keep("every case is for a feature that is off", &|it| {
            !it.has_an_answer() || answer_file(it).is_some()
        });
        if setup.settings.interactive {
            let has_interactor = setup.has_interactor()?;
            keep("it is interactive, and has no interactor (add interactor.py)", &|_| {
                has_interactor
            });
            let is_dialogue = |it: &SavedCase| it.name.starts_with("sample-") && it.has_an_answer();
            keep("its samples are dialogues; save a hidden input as NAME.in", &|it| {
                !is_dialogue(it)
            });
        }
        let case = |it: &SavedCase| CaseFiles {
            name: it.name.clone(),
            input_file: it.input_file.clone(),
            answer_file: answer_file(it),
        };
        Ok(Self { list: cases.iter().map(case).collect(), reason_for_none })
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

impl CaseFiles {
    /// A judge's test as it was downloaded, with the `.ans` or `.out` beside it if there is one.
    pub fn of_file(input_file: PathBuf) -> Self {
        let mut answers =
            ANSWER_ENDINGS.map(|ending| input_file.with_extension(ending)).into_iter();
        let answer_file = answers.find(|answer| *answer != input_file && answer.is_file());
        Self { name: terminal::path(&input_file), input_file, answer_file }
    }

    /// The text that the program gets, and that reports show.
    pub fn input(&self) -> Result<String> {
        Ok(text::without_typography(&text::read_exactly(&self.input_file)?, "").into_owned())
    }

    pub fn answer(&self) -> Result<Option<String>> {
        self.answer_file.as_deref().map(text::read_exactly).transpose()
    }

    pub fn run(&self, judge: &Judge, effort: Effort) -> Result<Trial> {
        let run = || {
            let (input, answer) = (self.input()?, self.answer()?);
            let ruling = judge.rule(&input, answer.as_deref(), effort)?;
            anyhow::Ok(Trial { input, answer, ruling })
        };
        run().with_context(|| format!("case {}", self.name))
    }

    pub fn validate(&self, format: &Format) -> Result<()> {
        let file = terminal::path(&self.input_file);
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
