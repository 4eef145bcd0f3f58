//! Which problems are watched, and which changes may alter that.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::board::Board;
use super::sources::is_noise;
use crate::files::canonical;
use crate::problem::{self, Finder, Problem, Selection};
use crate::workspace::MANIFEST;

/// Within a folder of lone files or a package: where a problem, or another tool's file on it, may appear.
const NURSERIES: [&str; 4] = ["", ".cph", "src/bin", "testcases"];

pub struct Scope {
    /// Only its features count.
    selection: Selection,
    /// The paths of the problems to watch. `None` for every problem.
    chosen: Option<BTreeSet<PathBuf>>,
    /// Canonical, and watched for what lies directly in them.
    pub folders: BTreeSet<PathBuf>,
}

impl Scope {
    pub fn new(selection: Selection, problems: &[Problem]) -> Self {
        let is_chosen = problems.first().is_some_and(|problem| problem.is_singled_out);
        let chosen = is_chosen.then(|| problems.iter().map(Problem::path).collect());
        let mut scope = Self { selection, chosen, folders: BTreeSet::new() };
        scope.add_folders(problems);
        scope
    }

    pub fn is_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    pub fn add(&mut self, path: PathBuf) {
        self.chosen.iter_mut().for_each(|chosen| _ = chosen.insert(path.clone()));
    }

    /// Its problems as they are now.
    pub fn read(&mut self) -> Result<Vec<Problem>> {
        let mut finder = Finder::default();
        let mut problems = match &self.chosen {
            None => finder.all()?,
            Some(paths) => paths
                .iter()
                .filter(|it| it.exists())
                .map(|it| finder.at(it))
                .collect::<Result<_>>()?,
        };
        self.selection.turn_on_features(&mut problems);
        self.add_folders(&problems);
        Ok(problems)
    }

    /// A folder stays when its last problem goes, since that may come back.
    fn add_folders(&mut self, problems: &[Problem]) {
        let mut homes = Vec::from_iter(env::current_dir().ok().filter(|_| problems.is_empty()));
        for problem in problems {
            self.folders.insert(canonical(&problem.root()));
            if let Some(source) = problem.source() {
                homes.push(source.with_file_name(""));
                homes.extend(problem.package().map(problem::Crate::folder));
            }
        }
        let homes = BTreeSet::from_iter(homes).into_iter().map(|home| canonical(&home));
        self.folders.extend(homes.flat_map(|home| NURSERIES.map(|inner| home.join(inner))));
    }

    pub fn may_change_with(&self, path: &Path, board: &Board) -> bool {
        let name = Path::new(path.file_name().unwrap_or_default());
        let mut sources = board.standings.iter().map(|standing| &standing.sources);
        if name == Path::new(MANIFEST)
            || sources.clone().any(|it| it.may_add_or_remove_a_target(path))
        {
            return true;
        } else if !path.parent().is_some_and(|folder| self.folders.contains(folder)) {
            return false;
        }
        let is_others = self.folders.contains(path)
            || path.extension().is_some_and(|it| it == "prob" || it == "yml");
        let is_known = sources.any(|it| it.places().any(|place| place == path));
        let has_come_or_gone =
            if is_known { !path.is_file() } else { path.is_dir() || problem::is_source(path) };
        is_others || !is_noise(name) && has_come_or_gone
    }
}
