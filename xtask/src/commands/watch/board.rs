//! Where each problem stands.

use std::path::PathBuf;

use super::messages::{Stage, StageResult};
use super::sources::Sources;
use crate::problem::ProblemCrate;
use crate::submission::Destination;

/// A round that says more than this is cut short on any screen.
const LINES_KEPT: usize = 500;

pub struct Standing {
    pub package: String,
    pub id: String,
    pub sources: Sources,
    /// `None` while it has no one main binary.
    pub bundle_file: Option<PathBuf>,
    /// By stage, since the last change.
    results: [Option<StageResult>; Stage::ALL.len()],
    /// What the stages that have ended said, and what the one in progress has said so far.
    said: Vec<String>,
    saying: Vec<String>,
}

impl Standing {
    fn new(problem: &ProblemCrate) -> Self {
        let (results, said, saying) = Default::default();
        let (package, id) = (problem.package.name.to_string(), problem.id().into());
        let bundle_file = Destination::usual(problem).ok().and_then(Destination::into_file);
        Self { package, id, sources: Sources::of(problem), bundle_file, results, said, saying }
    }

    pub fn forget(&mut self) {
        (self.results, self.said, self.saying) = Default::default();
    }

    pub fn result(&self, stage: Stage) -> Option<&StageResult> {
        self.results[stage as usize].as_ref()
    }

    pub fn failed_stage(&self) -> Option<Stage> {
        Stage::ALL
            .into_iter()
            .find(|&stage| matches!(self.result(stage), Some(StageResult::Failed(_))))
    }

    pub fn has_had_a_round(&self) -> bool {
        self.results.iter().any(Option::is_some)
    }

    pub fn said(&self) -> &[String] {
        &self.said
    }

    pub fn begin_round(&mut self) {
        self.saying.clear();
    }

    pub fn hear(&mut self, line: String) {
        if self.saying.len() < LINES_KEPT {
            self.saying.push(line);
        }
    }

    /// Gives what the stage said. A failure takes the place of all that came before it.
    pub fn end(&mut self, stage: Stage, result: StageResult) -> Vec<String> {
        if matches!(result, StageResult::Failed(_)) {
            self.said.clear();
        }
        self.results[stage as usize] = Some(result);
        // The compiler's warnings would push all else off the screen.
        if stage != Stage::Build || self.failed_stage().is_some() {
            self.said.extend_from_slice(&self.saying);
        }
        std::mem::take(&mut self.saying)
    }
}

/// The most recently saved problem comes first.
#[derive(Default)]
pub struct Board(pub Vec<Standing>);

/// Names of packages.
pub struct Turnover {
    pub new: Vec<String>,
    pub gone: Vec<String>,
}

impl Board {
    /// Makes these its problems. Those that it had already keep their places and their results.
    pub fn list(&mut self, problems: &[ProblemCrate]) -> Turnover {
        let is_gone =
            |it: &mut Standing| problems.iter().all(|problem| *problem.package.name != it.package);
        let gone = self.0.extract_if(.., is_gone).map(|it| it.package).collect();
        let mut new = Vec::new();
        for fresh in problems.iter().map(Standing::new) {
            if let Some(kept) = self.get(&fresh.package) {
                kept.sources.renew(fresh.sources);
                kept.bundle_file = fresh.bundle_file;
            } else {
                new.push(fresh.package.clone());
                self.0.push(fresh);
            }
        }
        Turnover { new, gone }
    }

    pub fn get(&mut self, package: &str) -> Option<&mut Standing> {
        self.0.iter_mut().find(|it| it.package == package)
    }

    pub fn raise(&mut self, package: &str) {
        if let Some(place) = self.0.iter().position(|it| it.package == package) {
            self.0[..=place].rotate_right(1);
        }
    }
}
