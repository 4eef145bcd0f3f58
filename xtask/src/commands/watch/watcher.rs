//! Turns saves into rounds, and their events into the board.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::board::{Board, Standing, Turnover};
use super::messages::{Event, Stage, StageResult};
use super::running::{Launch, Running};
use super::saves::{Changes, Places, Saves};
use super::schedule::Schedule;
use super::screen::Screen;
use super::sources::{self, MANIFEST, Sources, canonical};
use crate::problem::{ProblemCrate, Selection, is_problem};
use crate::scaffold::Imported;
use crate::submission;
use crate::workspace::Workspace;
use crate::{clipboard, stress_run, terminal};

/// How soon an event is shown while a round runs, and how soon anything else is otherwise.
const BUSY_TICK: Duration = Duration::from_millis(2);
const IDLE_TICK: Duration = Duration::from_millis(50);
/// The file that mends a workspace may be in a folder that is not watched yet.
const RETRY_READING: Duration = Duration::from_secs(1);
/// At the start and after a change to a library, so many of the latest problems get a round.
const ROUNDS_UNASKED: usize = 10;

pub struct Watcher {
    workspace: Workspace,
    /// When to read it again, if it is out of date. No round starts meanwhile.
    next_reading: Option<Instant>,
    /// The packages to watch. `None` for every problem.
    chosen: Option<BTreeSet<String>>,
    features: Vec<String>,
    copies: bool,
    /// Only the bundle that the user is working on may take the clipboard.
    in_hand: Option<String>,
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
}

impl Watcher {
    pub fn start(
        workspace: Workspace,
        selection: Selection,
        copies: bool,
        port: Option<u16>,
    ) -> Result<Self> {
        let problems = selection.problems(&workspace)?;
        let names: BTreeSet<_> = problems.iter().map(|it| it.package.name.to_string()).collect();
        let in_hand = names.first().filter(|_| names.len() == 1).cloned();
        let chosen = problems[0].is_singled_out.then_some(names);
        let listening =
            port.map(|port| format!("listening on port {port}: click Competitive Companion. "));
        let title = listening.unwrap_or_default() + "Watching for saves; Ctrl-C stops.";
        let mut this = Self {
            workspace,
            next_reading: None,
            chosen,
            features: selection.features,
            copies,
            in_hand,
            tool: env::current_exe()?,
            seed: stress_run::Options::default().seed(),
            saves: Saves::new(),
            board: Board::default(),
            schedule: Schedule::default(),
            running: None,
            screen: Screen::open(title),
        };
        this.list_problems();
        this.watch_folders()?;
        this.board.0.sort_by_cached_key(|it| Reverse(it.sources.last_own_change()));
        for (rank, standing) in this.board.0.iter().enumerate() {
            let bundled =
                standing.bundle_file.as_ref().and_then(|it| it.metadata().ok()?.modified().ok());
            if bundled.is_some_and(|time| time < standing.sources.last_change()) {
                set_bundle_aside(standing, &mut this.screen);
            }
            if rank < ROUNDS_UNASKED || this.chosen.is_some() {
                this.schedule.put_last(&standing.package, &Stage::ALL);
            }
        }
        Ok(this)
    }

    /// Sees to whatever has happened, after waiting a moment for a save.
    pub fn step(&mut self) -> Result<()> {
        self.start_next_round()?;
        self.screen.draw(&self.board, self.schedule.first());
        let changes =
            self.saves.changes(if self.running.is_some() { BUSY_TICK } else { IDLE_TICK });
        self.take_saves(&changes);
        let is_due = self.next_reading.is_some_and(|time| time <= Instant::now());
        if is_due
            || changes.has_gaps
            || changes.paths.iter().any(|it| self.shapes_the_workspace(it))
        {
            self.read_workspace()?;
        }
        self.take_events()
    }

    pub fn welcome(&mut self, imported: Result<Imported>) {
        match imported {
            Ok(imported) => {
                self.screen.notice(imported.summary());
                for caution in &imported.cautions {
                    self.screen.notice(format!("{}: {caution}", imported.id));
                }
                if let Some(chosen) = &mut self.chosen {
                    chosen.insert(imported.package);
                }
                self.next_reading = Some(Instant::now());
            }
            Err(error) => self.screen.notice(terminal::error_line(&error)),
        }
    }

    pub fn finish(mut self) {
        self.running = None;
        self.screen.draw(&self.board, None);
    }

    fn take_saves(&mut self, Changes { paths, has_gaps }: &Changes) {
        let names = |is_hit: &dyn Fn(&Sources, &Path) -> bool| -> Vec<String> {
            let hit =
                self.board.0.iter().filter(|it| paths.iter().any(|path| is_hit(&it.sources, path)));
            hit.map(|standing| standing.package.clone()).collect()
        };
        let saved = names(&Sources::has_as_its_own);
        let mut affected = names(&Sources::include);
        if *has_gaps {
            affected = self.board.0.iter().map(|it| it.package.clone()).collect();
        }
        if affected.is_empty() {
            return;
        }
        // A round that still ran could write a bundle of the old source.
        self.running = None;
        affected.sort_by_key(|package| !saved.contains(package));
        for (rank, package) in affected.iter().enumerate().rev() {
            let Some(standing) = self.board.get(package) else { continue };
            standing.forget();
            set_bundle_aside(standing, &mut self.screen);
            self.schedule.remove(package);
            if rank < ROUNDS_UNASKED.max(saved.len()) {
                self.screen.begin_save(&standing.id);
                self.schedule.put_first(package, &Stage::ALL);
            }
        }
        saved.iter().rev().for_each(|package| self.board.raise(package));
        self.in_hand = saved.into_iter().next().or(self.in_hand.take());
    }

    fn shapes_the_workspace(&self, path: &Path) -> bool {
        let name = Path::new(path.file_name().unwrap_or_default());
        let is_in_root = || path.parent() == Some(&canonical(self.workspace.root()));
        let is_known =
            || self.board.0.iter().any(|it| it.sources.packages().any(|folder| folder == path));
        let is_target = |it: &Standing| it.sources.may_add_or_remove_a_target(path);
        name == Path::new(MANIFEST)
            || !sources::is_noise(name) && is_in_root() && (path.is_dir() || is_known())
            || self.board.0.iter().any(is_target)
    }

    fn read_workspace(&mut self) -> Result<()> {
        let loaded = Workspace::load(Some(&self.workspace.root().join(MANIFEST)));
        self.next_reading = loaded.is_err().then(|| Instant::now() + RETRY_READING);
        self.screen.set_obstacle(loaded.as_ref().err().map(terminal::error_line));
        let Ok(workspace) = loaded else { return Ok(()) };
        self.workspace = workspace;
        for package in self.list_problems() {
            // There is no solution to judge yet, but its libraries can be ready for the first save.
            self.schedule.put_last(&package, &[Stage::Build]);
            self.board.raise(&package);
            // Another solution may have had the name before.
            set_bundle_aside(&self.board.0[0], &mut self.screen);
        }
        self.watch_folders()
    }

    /// Brings the board into line with the workspace, and gives the problems that are new to it.
    fn list_problems(&mut self) -> Vec<String> {
        let is_chosen = |name: &str| self.chosen.as_ref().is_none_or(|it| it.contains(name));
        let packages = self.workspace.packages().into_iter();
        let packages = packages.filter(|package| is_problem(package) && is_chosen(&package.name));
        let problems =
            packages.map(|it| ProblemCrate::with_known(&self.workspace, it, &self.features));
        let Turnover { new, gone } = self.board.list(&Vec::from_iter(problems));
        for package in gone {
            self.schedule.remove(&package);
            self.running = None;
        }
        new
    }

    fn watch_folders(&mut self) -> Result<()> {
        let sources = self.board.0.iter().map(|standing| &standing.sources);
        self.saves.watch(&Places::of(&self.workspace, sources))
    }

    fn start_next_round(&mut self) -> Result<()> {
        let is_free = self.running.is_none() && self.next_reading.is_none();
        let Some(job) = self.schedule.first().filter(|_| is_free) else { return Ok(()) };
        let package = self.workspace.find(&job.package)?;
        let problem = ProblemCrate::with_known(&self.workspace, package, &self.features);
        let launch =
            Launch { tool: &self.tool, seed: self.seed, in_colour: self.screen.has_colour() };
        self.running = Some(Running::start(&problem, &job.stages, launch)?);
        self.board.get(&job.package).into_iter().for_each(Standing::begin_round);
        Ok(())
    }

    fn take_events(&mut self) -> Result<()> {
        while let Some((running, job)) = self.running.as_ref().zip(self.schedule.first()) {
            let event = match running.next_event(Duration::ZERO) {
                Ok(event) => event,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    Event::Ended(job.stages[0], StageResult::Failed("error".into()))
                }
            };
            let Some(standing) = self.board.get(&job.package) else { break };
            match event {
                Event::Said(line) => standing.hear(line),
                Event::Bundled { text, sources } => {
                    if self.copies && self.in_hand.as_ref() == Some(&standing.package) {
                        // A round's own helper would end with the round, and the clipboard with it.
                        standing.hear(clipboard::copy_and_tell(&text));
                    }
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
                    self.screen.stage_ended(&standing.id, stage, &result, &said);
                    if !self.schedule.advance(has_failed) {
                        self.running = None;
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
