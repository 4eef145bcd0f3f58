//! Judges small cases on all cores, and finds the first that fails.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tiltyard_input::Plan;
use tiltyard_judge::protocol::Call;
use tiltyard_judge::stress_file::{Role, StressFile};
use tiltyard_judge::{Checks, Effort, Fault, Limits, Trial, Verdict, Workers, interrupt};

use crate::source::{Made, Source};
use crate::{Broken, Examiner, Fate, Gap, Tally, threads};

/// Long enough to make talking to a worker cheap, short enough to stop on time.
const BATCH_TIME: Duration = Duration::from_millis(10);
const MAX_BATCH: u64 = 4096;
/// A batch that is cut off is only judged again one by one.
const LONGEST_BATCH: Duration = Duration::from_secs(1);
/// A build with sanitizers starts several times slower than the rest of a case takes. So it gets
/// the first cases of a family, and then one in so many.
const CASES_ALL_SANITIZED: u64 = 200;
const SANITIZED_ONE_IN: u64 = 5;

/// The outcome of consecutive cases. A worker sends it, so its shape is a part of the protocol.
#[derive(Serialize, Deserialize)]
pub struct Swept {
    /// One for each family of the plan.
    pub tallies: Vec<Tally>,
    /// The ordinal of the first case that failed or could not be judged, and what happened.
    pub stop: Option<(u64, Result<Trial, Broken>)>,
    #[serde(skip)]
    pub(crate) is_exhausted: bool,
}

impl Swept {
    fn new(plan: &Plan) -> Self {
        let tallies = vec![Tally::default(); plan.families.len()];
        Self { tallies, stop: None, is_exhausted: false }
    }

    pub fn cases(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.cases).sum()
    }

    fn merge(&mut self, other: Self) {
        self.tallies.iter_mut().zip(other.tallies).for_each(|(tally, other)| tally.merge(other));
        self.stop = self.stop.take().into_iter().chain(other.stop).min_by_key(|stop| stop.0);
        self.is_exhausted |= other.is_exhausted;
    }
}

/// A sweep ends after so many cases or so much time, whichever comes first.
#[derive(Clone, Copy)]
pub struct Budget {
    pub cases: u64,
    pub time: Duration,
}

#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub examiner: &'a Examiner,
    pub source: &'a dyn Source,
    pub plan: &'a Plan,
    pub checks: Checks,
    /// Workers that judge this function in batches, where every part is the stress file's own.
    pub batches: Option<(&'a Workers, Role)>,
}

impl<'a> Sweep<'a> {
    pub fn new(examiner: &'a Examiner, source: &'a dyn Source, plan: &'a Plan) -> Self {
        Self { examiner, source, plan, checks: Checks::Always, batches: None }
    }

    /// Goes on while any of `budgets` has something left, and tells `progress` how many are done.
    ///
    /// Every case before the one it stops at has been judged, whatever the number of threads.
    pub fn run(&self, budgets: &[Budget], progress: &(dyn Fn(u64) + Sync)) -> Swept {
        let started = Instant::now();
        // However short the time, every family gets a case.
        let cases_allowed = |elapsed| {
            let open = budgets.iter().filter(|budget| elapsed < budget.time);
            open.map(|budget| budget.cases).max().unwrap_or(self.plan.families.len() as u64)
        };
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(cases_allowed(Duration::ZERO)));
        let total = Mutex::new(Swept::new(self.plan));
        threads::on_each(|| {
            let mut size = 1;
            while !interrupt::is_requested()
                && next.load(Relaxed) < cases_allowed(started.elapsed())
            {
                let first = next.fetch_add(size, Relaxed);
                let ordinals = first..(first + size).min(end.load(Relaxed));
                if ordinals.is_empty() {
                    break;
                }
                let batch_started = Instant::now();
                let mut swept = self.many(ordinals.clone(), &end);
                let is_quick = batch_started.elapsed() < BATCH_TIME;
                size = if is_quick { (2 * size).min(MAX_BATCH) } else { size.div_ceil(2) };
                // A case that Ctrl-C cut short says nothing.
                swept.stop.take_if(|(_, trial)| trial.is_err() && interrupt::is_requested());
                if let Some((ordinal, _)) = swept.stop {
                    end.fetch_min(ordinal, Relaxed);
                } else if swept.is_exhausted {
                    end.fetch_min(ordinals.end, Relaxed);
                }
                let mut total = total.lock().expect("merging cannot panic");
                total.merge(swept);
                progress(total.cases());
            }
        });
        total.into_inner().expect("merging cannot panic")
    }

    /// On this thread alone.
    pub fn one_by_one(&self, ordinals: impl IntoIterator<Item = u64>) -> Swept {
        let mut swept = Swept::new(self.plan);
        for ordinal in ordinals {
            if let Err(broken) = self.judge(ordinal, &mut swept) {
                swept.stop = Some((ordinal, Err(broken)));
            }
            if swept.stop.is_some() || swept.is_exhausted {
                break;
            }
        }
        swept
    }

    fn judge(&self, ordinal: u64, swept: &mut Swept) -> Result<(), Broken> {
        let (case, tally) = (self.plan.case(ordinal), &mut swept.tallies[self.plan.turn(ordinal)]);
        match self.source.small(&case, &self.examiner.helpers)? {
            Made::Exhausted => swept.is_exhausted = true,
            Made::Rejected(objection) => tally.reject(objection),
            Made::Legal(input) => {
                let is_sampled =
                    case.index < CASES_ALL_SANITIZED || case.index.is_multiple_of(SANITIZED_ONE_IN);
                let checks = match self.checks {
                    Checks::Always if !is_sampled => Checks::OnFailure,
                    checks => checks,
                };
                let judged = self.examiner.small(&input, Effort { checks, ..Effort::QUICK });
                let (trial, fate) = judged
                    .map_err(|cause| Broken::new(&self.source.name(case), Some(&input), &cause))?;
                tally.add(&trial, fate);
                if trial.verdict().is_some() {
                    swept.stop = Some((ordinal, Ok(trial)));
                }
            }
        }
        Ok(())
    }

    /// Judges `ordinals` in one go if it can, else one by one until another thread's `end`.
    fn many(&self, ordinals: Range<u64>, end: &AtomicU64) -> Swept {
        let fault = match self.batch(ordinals.clone()) {
            Ok(Some(swept)) => return swept,
            Ok(None) => None,
            Err(error) => error.downcast::<Fault>().ok(),
        };
        let mut swept =
            self.one_by_one(ordinals.clone().take_while(|&ordinal| ordinal < end.load(Relaxed)));
        let have_all_passed = swept.stop.is_none() && ordinals.end <= end.load(Relaxed);
        // Limits can be broken by a batch as a whole, but a crash has a culprit.
        if let Some(crash) = fault
            && crash.verdict == Verdict::RuntimeError
            && have_all_passed
        {
            let cause = format!(
                "this case or one of the next {} crashed, but not when run again: {crash}",
                ordinals.end - ordinals.start - 1
            );
            let broken = Broken { case: self.plan.case(ordinals.start), input: None, cause };
            swept.stop = Some((ordinals.start, Err(broken)));
        }
        swept
    }

    /// `None` leaves the cases to be judged one by one.
    fn batch(&self, ordinals: Range<u64>) -> Result<Option<Swept>> {
        let Some((workers, role)) = self.batches else { return Ok(None) };
        // A batch that keeps within one case's limits has no case that broke them.
        let limits = self.examiner.judge.limits();
        let call = Call::Batch { role, limits, plan: self.plan.clone(), ordinals };
        let limits = Limits { time: limits.time.min(LONGEST_BATCH), ..limits };
        let Some(mut swept) = workers.ask_quietly::<Swept>(&call, limits)? else { return Ok(None) };

        let file = workers.describe()?;
        let checked = match file.has_checker() {
            false => Fate::Compared,
            true if file.has_brute || file.has_reference => Fate::Checked,
            true => Fate::CheckedAlone,
        };
        let unchecked = if swept.stop.is_some() {
            Fate::Stopped
        } else {
            Fate::LimitsOnly(Gap::CheckerNeedsAnswer)
        };
        swept.tallies.iter_mut().for_each(|tally| tally.restore_fates(checked, unchecked));
        Ok(Some(swept))
    }
}
