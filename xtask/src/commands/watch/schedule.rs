//! The rounds that are still to be done, the most urgent first.

use std::collections::VecDeque;

use super::messages::Stage;

pub struct PendingRound {
    pub package: String,
    /// Those that have not ended yet. A job that is pushed back goes on from there, so that saving
    /// one problem never takes another's bundle away.
    pub stages: Vec<Stage>,
}

#[derive(Default)]
pub struct Schedule(VecDeque<PendingRound>);

impl Schedule {
    pub fn first(&self) -> Option<&PendingRound> {
        self.0.front()
    }

    pub fn put_first(&mut self, package: &str, stages: &[Stage]) {
        self.remove(package);
        self.0.push_front(PendingRound { package: package.into(), stages: stages.into() });
    }

    pub fn put_last(&mut self, package: &str, stages: &[Stage]) {
        self.remove(package);
        self.0.push_back(PendingRound { package: package.into(), stages: stages.into() });
    }

    pub fn remove(&mut self, package: &str) {
        self.0.retain(|job| job.package != package);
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
