//! One stress run: what its stages share, and the order in which they go.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use tiltyard_input::format::Format;
use tiltyard_judge::{Judge, Trial, interrupt};

use crate::budget::LaterTime;
use crate::examiner::Reaches;
use crate::source::Source;
use crate::stage::{Hacks, Large, STAGES, Small, Stage};
use crate::{Counterexample, Examiner, Helpers, Ledger, StandIn, flakiness};

/// Whoever started a run, and shows how it goes.
pub trait Observer: Sync {
    /// `share` of the present stage is done, from 0 to 1.
    fn advance(&self, share: f64, what: &str);

    fn warn(&self, text: &str);

    /// A failure is about to be shrunk. It should be stored before anything else can go wrong.
    fn found(&self, trial: &Trial);
}

#[derive(Clone, Default)]
pub struct Options {
    pub seed: u64,
    /// Of the small cases, as is `time`. The later stages get time in proportion to that.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    /// The name of the only family or stage to run.
    pub only: Option<String>,
}

pub struct SavedCase {
    pub name: String,
    pub answer_file: Option<PathBuf>,
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Default)]
pub struct Inputs {
    pub saved: Vec<SavedCase>,
    /// The first gets the most small cases.
    pub sources: Vec<Box<dyn Source>>,
}

impl Inputs {
    /// The names of the families of all stages.
    pub fn families(&self) -> Vec<String> {
        STAGES.iter().flat_map(|stage| stage.families(self)).collect()
    }

    /// Whether a seed and a number name a case of this family.
    pub fn is_replayed_by_name(&self, family: &str) -> bool {
        [&Small as &dyn Stage, &Large, &Hacks]
            .iter()
            .any(|stage| stage.families(self).iter().any(|it| it == family))
    }

    /// The format, if inputs are made from it.
    pub(crate) fn format(&self) -> Option<&Format> {
        self.sources.iter().find_map(|source| source.format())
    }

    /// Whether `only` names this family of this stage. A stage's name counts unless a family has it.
    pub fn is_chosen(&self, only: Option<&str>, stage: &str, family: &str) -> bool {
        only.is_none_or(|only| {
            only == family || only == stage && self.families().iter().all(|name| name != only)
        })
    }

    /// Whether `only` names anything to run.
    pub fn has_any(&self, only: &str) -> bool {
        STAGES.iter().any(|stage| {
            stage
                .families(self)
                .iter()
                .any(|family| self.is_chosen(Some(only), stage.name(), family))
        })
    }
}

pub struct Run<'a> {
    /// `None` for a problem that is only a library.
    binary: Option<Judge>,
    pub(crate) stand_in: Option<StandIn>,
    pub(crate) helpers: Helpers,
    pub(crate) inputs: &'a Inputs,
    pub(crate) options: Options,
    pub(crate) observer: &'a dyn Observer,
    pub(crate) later: LaterTime,
    reaches: Arc<Reaches>,
}

impl<'a> Run<'a> {
    pub fn new(
        binary: Option<Judge>,
        helpers: Helpers,
        inputs: &'a Inputs,
        options: Options,
        observer: &'a dyn Observer,
    ) -> Self {
        let reaches = Arc::new(Reaches::new(helpers.format.as_ref()));
        let later = LaterTime::new(&options);
        Self { binary, stand_in: None, helpers, inputs, options, observer, later, reaches }
    }

    pub fn with_stand_in(self, stand_in: Option<StandIn>) -> Self {
        Self { stand_in, ..self }
    }

    /// Goes through `stages` until an input fails, and gives that input shrunk.
    ///
    /// `Ok(None)` means that the ledger vouches for the run. However it ends, the ledger holds all
    /// that was done.
    pub fn search(
        &self,
        stages: &[&dyn Stage],
        ledger: &mut Ledger,
    ) -> Result<Option<Counterexample>> {
        let stop = stages.iter().find_map(|stage| stage.search(self, ledger).transpose());
        ledger.brute_reach = self.reaches.brute.describe();
        ledger.checker_reach = self.reaches.checker.describe();
        if let Some(stop) = stop {
            let mut failure = stop?;
            if let Some(judge) = &self.binary {
                failure.note = flakiness::note(judge, &failure.trial).or(failure.note);
            }
            return Ok(Some(failure));
        }
        self.inputs.sources.iter().for_each(|source| source.sum_up(self, ledger));
        interrupt::check()?;
        ledger.vouch().map(|()| None)
    }

    pub(crate) fn is_chosen(&self, stage: &str, family: &str) -> bool {
        self.inputs.is_chosen(self.options.only.as_deref(), stage, family)
    }

    /// Of the binary, for inputs of any size.
    pub(crate) fn examiner(&self) -> Result<Examiner> {
        let judge = self.binary.clone().context("it has no binary")?;
        Ok(Examiner { judge, helpers: self.helpers.clone(), reaches: Some(self.reaches.clone()) })
    }

    /// Of the binary, for the small cases of `source`.
    pub(crate) fn examiner_of(&self, source: &dyn Source) -> Result<Examiner> {
        let examiner = self.examiner()?;
        Ok(if source.is_of_stress_file() {
            Examiner { reaches: None, ..examiner }
        } else {
            examiner
        })
    }
}
