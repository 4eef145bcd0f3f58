//! Turns saves into rounds, and their events into the board.

mod controls;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::env;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::board::{Board, Standing, Turnover};
use super::errand::Errand;
use super::messages::{Event, Stage, StageResult};
use super::running::{Launch, Running};
use super::saves::{Changes, Places, Saves};
use super::schedule::{PendingRound, Schedule};
use super::scope::Scope;
use super::screen::Screen;
use super::sources::Sources;
use crate::problem::{Problem, Selection};
use crate::scaffold::Imported;
use crate::{clipboard, stress_run, submission, terminal};
use controls::Question;

const LONGEST_SEARCH: Duration = Duration::from_secs(120);
/// How soon an event is shown while a round runs, and how soon anything else is otherwise.
const BUSY_TICK: Duration = Duration::from_millis(2);
const IDLE_TICK: Duration = Duration::from_millis(50);
/// The file that mends a workspace may be in a folder that is not watched yet.
const RETRY_READING: Duration = Duration::from_secs(1);
/// At the start and after a change to a library, so many of the latest problems get a round.
const ROUNDS_UNASKED: usize = 10;

pub struct Watcher {
    scope: Scope,
    /// When to read it again, if it is out of date. No round starts meanwhile.
    next_reading: Option<Instant>,
    copies: bool,
    /// Only the bundle that the user is working on may take the clipboard.
    in_hand: Option<PathBuf>,
    /// Found at the start, since a rebuild of the tool would hide it.
    tool: PathBuf,
    /// One for all rounds, so that a failure does not go away by chance.
    seed: u64,
    saves: Saves,
    board: Board,
    schedule: Schedule,
    /// It does the first job of the schedule.
    running: Option<Running>,
    screen: Screen,
    /// An editor may move a file away before it writes the new one, so one that comes back is a save.
    gone: HashSet<PathBuf>,
    /// That `submit` goes through.
    port: u16,
    question: Option<Question>,
    errand: Option<Errand>,
}

impl Watcher {
    pub fn start(
        selection: Selection,
        problems: Vec<Problem>,
        copies: bool,
        port: u16,
        title: String,
    ) -> Result<Self> {
        let in_hand = problems.first().filter(|_| problems.len() == 1).map(Problem::path);
        let mut this = Self {
            scope: Scope::new(selection, &problems),
            next_reading: None,
            copies,
            in_hand,
            tool: env::current_exe()?,
            seed: stress_run::Options::default().seed(),
            saves: Saves::new(),
            board: Board::default(),
            schedule: Schedule::default(),
            running: None,
            screen: Screen::open(title),
            gone: HashSet::new(),
            port,
            question: None,
            errand: None,
        };
        this.board.list(problems);
        this.watch_folders()?;
        this.board.standings.sort_by_cached_key(|it| Reverse(it.sources.last_own_change()));
        for (rank, standing) in this.board.standings.iter().enumerate() {
            let bundled =
                standing.bundle_file.as_ref().and_then(|it| it.metadata().ok()?.modified().ok());
            if bundled.is_some_and(|time| time < standing.sources.last_change()) {
                set_bundle_aside(standing, &mut this.screen);
            }
            if rank < ROUNDS_UNASKED || this.scope.is_chosen() {
                this.schedule.put_last(&standing.key, &Stage::OF_A_SAVE);
            }
        }
        Ok(this)
    }

    /// Sees to whatever has happened, after waiting a moment for a save. Breaks if the user quits.
    pub fn step(&mut self) -> Result<ControlFlow<()>> {
        self.start_next_round()?;
        let question = self.question.as_ref().map(|question| question.text.as_str());
        self.screen.draw(&self.board, self.schedule.first(), question);
        let changes =
            self.saves.changes(if self.running.is_some() { BUSY_TICK } else { IDLE_TICK });
        self.take_saves(&changes);
        let is_due = self.next_reading.is_some_and(|time| time <= Instant::now());
        if is_due
            || changes.has_gaps
            || changes.paths.iter().any(|it| self.scope.may_change_with(it, &self.board))
        {
            self.read_problems()?;
        }
        self.take_events()?;
        Ok(self.take_keys())
    }

    pub fn welcome(&mut self, imported: Result<Imported>) {
        match imported {
            Ok(imported) => {
                self.screen.notice(imported.summary());
                for caution in &imported.cautions {
                    self.screen.notice(format!("{}: {caution}", imported.id));
                }
                self.scope.add(imported.path);
                self.next_reading = Some(Instant::now());
            }
            Err(error) => self.screen.notice(terminal::error_line(&error)),
        }
    }

    pub fn finish(mut self) {
        self.running = None;
        self.screen.draw(&self.board, None, None);
    }

    fn take_saves(&mut self, Changes { paths, has_gaps }: &Changes) {
        let names = |is_hit: &dyn Fn(&Sources, &Path) -> bool| -> Vec<PathBuf> {
            let hit = self
                .board
                .standings
                .iter()
                .filter(|it| paths.iter().any(|path| is_hit(&it.sources, path)));
            hit.map(|standing| standing.key.clone()).collect()
        };
        let saved = names(&Sources::has_as_its_own);
        let mut affected = names(&Sources::include);
        if *has_gaps {
            affected = self.board.standings.iter().map(|it| it.key.clone()).collect();
        }
        if affected.is_empty() {
            return;
        }
        // A round that still ran could write a bundle of the old source.
        self.running = None;
        // The user was asked about the old source too.
        self.question = None;
        affected.sort_by_key(|key| !saved.contains(key));
        for (rank, key) in affected.iter().enumerate().rev() {
            let Some(standing) = self.board.get(key) else { continue };
            standing.forget();
            set_bundle_aside(standing, &mut self.screen);
            self.schedule.remove(key);
            if rank < ROUNDS_UNASKED.max(saved.len()) {
                self.screen.begin_save(standing.problem.id());
                self.schedule.put_first(key, &Stage::OF_A_SAVE);
            }
        }
        saved.iter().rev().for_each(|key| self.board.raise(key));
        self.in_hand = saved.into_iter().next().or(self.in_hand.take());
    }

    /// Brings the board into line with what is on the disk.
    fn read_problems(&mut self) -> Result<()> {
        let problems = self.scope.read();
        self.next_reading = problems.is_err().then(|| Instant::now() + RETRY_READING);
        self.screen.set_obstacle(problems.as_ref().err().map(terminal::error_line));
        let Ok(problems) = problems else { return Ok(()) };
        let Turnover { new, gone } = self.board.list(problems);
        for key in gone {
            self.schedule.remove(&key);
            self.running = None;
            self.gone.insert(key);
        }
        for key in new {
            if self.schedule.first().is_some_and(PendingRound::is_search) {
                self.running = None;
            }
            if self.gone.remove(&key) && key.is_file() {
                self.running = None;
                self.schedule.put_first(&key, &Stage::OF_A_SAVE);
            } else {
                // There is no solution to judge yet, but its libraries can be ready for the first save.
                self.schedule.put_last(&key, &[Stage::Build]);
            }
            self.board.raise(&key);
            // Another solution may have had the name before.
            set_bundle_aside(&self.board.standings[0], &mut self.screen);
        }
        self.watch_folders()
    }

    fn watch_folders(&mut self) -> Result<()> {
        self.saves.watch(&Places::of(self.scope.folders.clone(), &self.board.standings))
    }

    fn start_next_round(&mut self) -> Result<()> {
        let is_free = self.running.is_none() && self.next_reading.is_none();
        let Some(job) = self.schedule.first().filter(|_| is_free) else { return Ok(()) };
        let Some(standing) = self.board.get(&job.key) else { return Ok(()) };
        let launch =
            Launch { tool: &self.tool, seed: self.seed, in_colour: self.screen.has_colour() };
        self.running = Some(Running::start(&standing.problem, &job.stages, launch)?);
        standing.begin_round();
        Ok(())
    }

    fn take_events(&mut self) -> Result<()> {
        while let Some((running, job)) = self.running.as_ref().zip(self.schedule.first()) {
            let event = match running.next_event(Duration::ZERO) {
                Ok(event) => event,
                Err(RecvTimeoutError::Timeout)
                    if job.is_search() && running.started.elapsed() > LONGEST_SEARCH =>
                {
                    Event::Ended(Stage::Search, StageResult::Unchecked("out of time".into()))
                }
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    Event::Ended(job.stages[0], StageResult::Failed("error".into()))
                }
            };
            let Some(standing) = self.board.get(&job.key) else { break };
            match event {
                Event::Said(line) => standing.hear(line),
                Event::NextFailure => standing.begin_page(),
                Event::Found(file) => standing.found = Some(file),
                Event::Bundled { text, sources } => {
                    if self.copies && self.in_hand.as_ref() == Some(&standing.key) {
                        // A round's own helper would end with the round, and the clipboard with it.
                        standing.hear(clipboard::outcome(clipboard::copy(&text)));
                    }
                    standing.checked_text = Some(text);
                    if standing.sources.note_bundled(&sources) {
                        self.watch_folders()?;
                    }
                }
                Event::Ended(stage, result) => {
                    let has_failed = matches!(result, StageResult::Failed(_));
                    // One from before the start was trusted only for the time of its file.
                    if has_failed && stage < Stage::Bundle {
                        set_bundle_aside(standing, &mut self.screen);
                    }
                    let said = standing.end(stage, result.clone());
                    self.screen.stage_ended(standing.problem.id(), stage, &result, &said);
                    let key = standing.key.clone();
                    if !self.schedule.advance(has_failed) {
                        self.running = None;
                    }
                    let is_latest = self.board.standings.first().is_some_and(|it| it.key == key);
                    if stage == Stage::Stress && !has_failed && is_latest && !result.had_no_inputs()
                    {
                        self.schedule.search(&key);
                    }
                }
            }
        }
        Ok(())
    }
}

fn set_bundle_aside(standing: &Standing, screen: &mut Screen) {
    let Some(file) = &standing.bundle_file else { return };
    if let Err(error) = submission::set_aside(file) {
        screen.notice(format!(
            "{} IS OUT OF DATE, and cannot be moved: {error}",
            terminal::path(file)
        ));
    }
}
