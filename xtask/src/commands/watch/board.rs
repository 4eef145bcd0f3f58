//! Where each problem stands, and which of them the user is looking at.

use std::path::{Path, PathBuf};

use super::messages::{Stage, StageResult};
use super::sources::Sources;
use crate::problem::Problem;
use crate::submission::Destination;

/// A round that says more than this is cut short on any screen.
const LINES_KEPT: usize = 500;

pub struct Standing {
    pub problem: Problem,
    /// The problem's path, by which it is known.
    pub key: PathBuf,
    pub sources: Sources,
    /// `None` unless it has one main binary.
    pub bundle_file: Option<PathBuf>,
    /// What has passed the stage `bundle` since the last change.
    pub checked_text: Option<String>,
    /// The input that `stress` has failed on.
    pub found: Option<PathBuf>,
    /// By stage, since the last change.
    results: [Option<StageResult>; Stage::ALL.len()],
    /// What the stages that have ended said, with a page for each failure, and the page in view.
    pages: Vec<Vec<String>>,
    page: usize,
    /// The same for the stage in progress.
    saying: Vec<Vec<String>>,
}

impl Standing {
    fn new(problem: Problem) -> Self {
        let (checked_text, found, results, pages, page, saying) = Default::default();
        let bundle_file = problem.package().and_then(|it| Destination::usual(it).ok()?.into_file());
        let (key, sources) = (problem.path(), Sources::of(&problem));
        Self {
            problem,
            key,
            sources,
            bundle_file,
            checked_text,
            found,
            results,
            pages,
            page,
            saying,
        }
    }

    pub fn forget(&mut self) {
        (self.checked_text, self.found, self.results) = Default::default();
        (self.pages, self.page, self.saying) = Default::default();
    }

    pub fn result(&self, stage: Stage) -> Option<&StageResult> {
        self.results[stage as usize].as_ref()
    }

    pub fn failed_stage(&self) -> Option<Stage> {
        Stage::ALL
            .into_iter()
            .find(|&stage| matches!(self.result(stage), Some(StageResult::Failed(_))))
    }

    /// The page in view, its number from 1, and how many there are.
    pub fn page(&self) -> Option<(&[String], usize, usize)> {
        Some((self.pages.get(self.page)?, self.page + 1, self.pages.len()))
    }

    pub fn begin_round(&mut self) {
        self.saying.clear();
    }

    pub fn hear(&mut self, line: String) {
        match self.saying.last_mut() {
            Some(page) if page.len() < LINES_KEPT => page.push(line),
            Some(_) => {}
            None => self.saying.push(vec![line]),
        }
    }

    pub fn begin_page(&mut self) {
        self.saying.push(Vec::new());
    }

    /// Gives what the stage said. A failure takes the place of all that came before it.
    pub fn end(&mut self, stage: Stage, result: StageResult) -> Vec<String> {
        let (saying, has_failed) =
            (std::mem::take(&mut self.saying), matches!(result, StageResult::Failed(_)));
        self.results[stage as usize] = Some(result);
        let said = saying.concat();
        if has_failed {
            (self.pages, self.page) = (saying, 0);
        // The compiler's warnings would push all else off the screen.
        } else if stage != Stage::Build && !said.is_empty() {
            self.pages = vec![[self.pages.concat(), said.clone()].concat()];
        }
        said
    }
}

#[derive(Default)]
pub struct Board {
    /// The most recently saved problem comes first.
    pub standings: Vec<Standing>,
    /// What the arrows have chosen since the last save.
    choice: Option<PathBuf>,
}

/// Keys of problems.
pub struct Turnover {
    pub new: Vec<PathBuf>,
    pub gone: Vec<PathBuf>,
}

impl Board {
    /// Makes these its problems. Those that it had already keep their places and their results.
    pub fn list(&mut self, problems: Vec<Problem>) -> Turnover {
        let fresh: Vec<_> = problems.into_iter().map(Standing::new).collect();
        let is_gone = |kept: &mut Standing| fresh.iter().all(|it| it.key != kept.key);
        let gone = self.standings.extract_if(.., is_gone).map(|it| it.key).collect();
        let mut new = Vec::new();
        for fresh in fresh {
            if let Some(kept) = self.get(&fresh.key) {
                kept.sources.renew(fresh.sources);
                (kept.problem, kept.bundle_file) = (fresh.problem, fresh.bundle_file);
            } else {
                new.push(fresh.key.clone());
                self.standings.push(fresh);
            }
        }
        Turnover { new, gone }
    }

    pub fn get(&mut self, key: &Path) -> Option<&mut Standing> {
        self.standings.iter_mut().find(|it| it.key == key)
    }

    /// It is then the chosen one too.
    pub fn raise(&mut self, key: &Path) {
        if let Some(place) = self.standings.iter().position(|it| it.key == key) {
            self.standings[..=place].rotate_right(1);
            self.choice = None;
        }
    }

    pub fn chosen(&self) -> Option<&Standing> {
        let by_arrows = self.standings.iter().find(|it| Some(&it.key) == self.choice.as_ref());
        by_arrows.or(self.standings.first())
    }

    /// In the order of their IDs, so that a row keeps its place.
    pub fn rows(&self) -> Vec<&Standing> {
        let mut rows = Vec::from_iter(&self.standings);
        rows.sort_by_key(|standing| (standing.problem.id(), &standing.key));
        rows
    }

    /// Moves the choice by so many rows.
    pub fn choose(&mut self, step: isize) {
        let (rows, Some(chosen)) = (self.rows(), self.chosen()) else { return };
        let at = rows.iter().position(|it| it.key == chosen.key).unwrap_or(0);
        self.choice = Some(rows[around(at, step, rows.len())].key.clone());
    }

    pub fn turn_page(&mut self, step: isize) {
        let Some(key) = self.chosen().map(|it| it.key.clone()) else { return };
        if let Some(standing) = self.get(&key).filter(|it| !it.pages.is_empty()) {
            standing.page = around(standing.page, step, standing.pages.len());
        }
    }
}

fn around(at: usize, step: isize, count: usize) -> usize {
    (at + count).saturating_add_signed(step) % count
}
