//! The rounds that are still to be done, the most urgent first.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::messages::Stage;

pub struct PendingRound {
    pub key: PathBuf,
    /// Those that have not ended yet. A job that is pushed back goes on from there, so that saving
    /// one problem never takes another's bundle away.
    pub stages: Vec<Stage>,
}

impl PendingRound {
    pub fn is_search(&self) -> bool {
        self.stages == [Stage::Search]
    }
}

#[derive(Default)]
pub struct Schedule(VecDeque<PendingRound>);

impl Schedule {
    pub fn first(&self) -> Option<&PendingRound> {
        self.0.front()
    }

    pub fn put_first(&mut self, key: &Path, stages: &[Stage]) {
        self.remove(key);
        self.0.push_front(PendingRound { key: key.into(), stages: stages.into() });
    }

    pub fn put_last(&mut self, key: &Path, stages: &[Stage]) {
        self.remove(key);
        let place = self.0.iter().take_while(|job| !job.is_search()).count();
        self.0.insert(place, PendingRound { key: key.into(), stages: stages.into() });
    }

    /// Only one problem at a time is searched, and only after all other rounds.
    pub fn search(&mut self, key: &Path) {
        self.0.retain(|job| !job.is_search());
        self.0.push_back(PendingRound { key: key.into(), stages: vec![Stage::Search] });
    }

    pub fn remove(&mut self, key: &Path) {
        self.0.retain(|job| job.key != key);
    }

    /// Notes that the first job's next stage has ended, and says whether that job goes on.
    pub fn advance(&mut self, has_failed: bool) -> bool {
        let goes_on = !has_failed && self.first().is_some_and(|job| job.stages.len() > 1);
        match self.0.front_mut() {
            Some(job) if goes_on => drop(job.stages.remove(0)),
            _ => drop(self.0.pop_front()),
        }
        goes_on
    }
}
