//! What each key does.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail, ensure};
use tiltyard_judge::interrupt;
use tiltyard_judge::os::shell;

use super::super::board::Standing;
use super::super::errand::{Errand, Request};
use super::super::keys::Key;
use super::super::messages::{Stage, StageResult};
use super::Watcher;
use crate::cases::{self, CaseFiles};
use crate::{clipboard, terminal};

/// A submission that waits for a `y`.
pub struct Question {
    request: Request,
    pub text: String,
}

impl Watcher {
    /// Breaks if the user quits.
    pub(super) fn take_keys(&mut self) -> ControlFlow<()> {
        while let Some(key) = self.screen.key() {
            let done = match (key, self.question.take()) {
                (Key::CtrlC, _) => {
                    interrupt::flag().store(true, Ordering::Relaxed);
                    return ControlFlow::Break(());
                }
                (Key::Letter('y'), Some(question)) => self.start_errand(question.request),
                (Key::Letter('q'), _) => return ControlFlow::Break(()),
                (_, Some(_)) => Err(anyhow::anyhow!("not submitted")),
                (key, None) => self.obey(key),
            };
            if let Err(error) = done {
                self.screen.answer(terminal::plain(&error));
            }
        }
        if let Some(errand) = &mut self.errand {
            let has_ended = errand.has_ended();
            self.screen.answer(errand.said.clone());
            self.errand.take_if(|_| has_ended);
        }
        ControlFlow::Continue(())
    }

    fn obey(&mut self, key: Key) -> Result<()> {
        self.screen.answer(String::new());
        match key {
            Key::Up => self.board.choose(-1),
            Key::Down => self.board.choose(1),
            Key::Left => self.board.turn_page(-1),
            Key::Right => self.board.turn_page(1),
            Key::Letter('s') => self.question = Some(self.question_to_submit()?),
            Key::Letter('c') => self.copy()?,
            Key::Letter('d') => {
                self.start_errand(Request::new("draft", &self.chosen()?.problem))?
            }
            Key::Letter('a') => self.add_case()?,
            _ => {}
        }
        Ok(())
    }

    fn chosen(&self) -> Result<&Standing> {
        self.board.chosen().context("there is no problem yet")
    }

    fn question_to_submit(&self) -> Result<Question> {
        let standing = self.chosen()?;
        let id = standing.problem.id();
        let mut request = Request::new("submit", &standing.problem);
        request
            .flags
            .extend(standing.problem.features().iter().map(|it| format!("--features={it}")));
        request.flags.push(format!("--port={}", self.port));
        let mut text = format!("Submit {id}");
        if matches!(standing.result(Stage::Cases), Some(StageResult::Unchecked(_))) {
            request.flags.push("--no-check".into());
            text += ", which has passed no case";
        }
        match standing.failed_stage() {
            Some(Stage::Build) => bail!("{id} does not build"),
            Some(Stage::Cases) => {
                let arguments = [vec!["submit".into()], standing.problem.arguments()].concat();
                let line = shell::typed_line(&terminal::invocation(), &arguments);
                bail!("{id} fails its cases. If several answers are right, run `{line} --no-check`")
            }
            Some(Stage::Stress | Stage::Search) => text += ", though stress has failed",
            Some(Stage::Bundle) | None => {}
        }
        Ok(Question { request, text: text + "? y submits; any other key does not" })
    }

    fn copy(&mut self) -> Result<()> {
        let standing = self.chosen()?;
        let id = standing.problem.id();
        let text = standing
            .checked_text
            .as_deref()
            .with_context(|| format!("{id} has no checked file to copy"))?;
        self.screen.answer(format!("{id}:{}", clipboard::outcome(clipboard::copy(text))));
        Ok(())
    }

    fn add_case(&mut self) -> Result<()> {
        let Standing { problem, found, .. } = self.chosen()?;
        let found = found
            .clone()
            .with_context(|| format!("stress has found no failing input for {}", problem.id()))?;
        let case = CaseFiles::of_file(found);
        let file = cases::save(Some(problem), &case.input()?, case.answer()?.as_deref())?;
        self.screen.answer(format!("saved {}", terminal::path(&file)));
        Ok(())
    }

    fn start_errand(&mut self, request: Request) -> Result<()> {
        ensure!(self.errand.is_none(), "wait until the last command has ended");
        self.errand = Some(Errand::start(&self.tool, request)?);
        Ok(())
    }
}
