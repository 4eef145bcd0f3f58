//! The inputs that a generator prints, given a seed and a size.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tiltyard_input::shrink::size;
use tiltyard_input::{Case, Draw, LargeFamily, Recipe};
use tiltyard_judge::{Effort, Helper, Trial, interrupt, show};

use super::{Made, Source, refuse_if_invalid};
use crate::{Counterexample, Examiner, Helpers, Ledger, Note, Origin, Run, shrink};

const FAMILY: &str = "generator";
const IGNORES_ITS_SEED: &str =
    "the generator ignores its seed: the same one gave two different inputs";
/// How long other seeds and sizes are tried for a smaller failure.
const SEARCH_TIME: Duration = Duration::from_secs(3);
const SEARCH_CASES: u64 = 1000;
const SEEDS_FOR_EACH_SIZE: u64 = 50;
/// The small cases grow to this size, by one for so many cases.
const SMALL_SIZE: u64 = 30;
const CASES_PER_SIZE: u64 = 5;
const GREATEST_SIZE: usize = 1 << 23;

/// `F` runs the generator with a seed and a size.
pub struct Generator<F> {
    generate: F,
    takes_size: OnceLock<bool>,
    /// The small cases stay within it. It falls when one of them is illegal.
    small_size: AtomicUsize,
    /// What ended its growth, if that was a failure.
    last_words: OnceLock<String>,
}

impl<F: Fn(u64, usize) -> Result<String> + Send + Sync> Source for Generator<F> {
    fn small_families(&self) -> Vec<String> {
        vec![FAMILY.into()]
    }

    fn large_families(&self) -> Vec<LargeFamily> {
        Vec::new()
    }

    fn make(&self, recipe: Recipe) -> Result<Option<String>> {
        let Recipe::Small(case) = recipe else { bail!("a generator has only small cases") };
        let size = size_of(&case).min(self.small_size.load(Relaxed));
        (self.generate)(self.name(case).seed, size).map(Some)
    }

    fn shrink(&self, run: &Run, examiner: &Examiner, case: Case, trial: Trial) -> Counterexample {
        let (mut case, mut trial) = (case, trial);
        if self.takes_size(run.options.seed) {
            return self.shrink_grown(run, size_of(&case), case, trial);
        }
        // A replay asks for one case, and must show that one.
        if examiner.helpers.format.is_none() && run.options.cases != Some(1) {
            run.observer.found(&trial);
            (case, trial) = self.smallest_nearby(examiner, case, trial);
        }
        let case = self.name(case);
        // Three tries, since a generator that ignores its seed may have few inputs to choose from.
        let is_repeatable =
            (0..3).all(|_| (self.generate)(case.seed, 1).is_ok_and(|again| again == trial.input));
        let origin = if is_repeatable { Origin::Case(case) } else { Origin::ByFile(case) };
        if !is_repeatable {
            run.observer.warn(IGNORES_ITS_SEED);
        }
        shrink::by_format(run, Counterexample::new(origin, trial))
    }

    fn objection(&self, case: &Case, input: &str, helpers: &Helpers) -> Result<Option<String>> {
        let Err(error) = refuse_if_illegal(input, helpers) else { return Ok(None) };
        // The size may have passed the statement's limit. With a size of 1 there is no such excuse.
        let is_too_large = error.downcast_ref::<Helper>().is_none()
            && self.takes_size(case.seed)
            && (self.generate)(self.name(case.clone()).seed, 1)? != input;
        if !is_too_large {
            return Err(error);
        }
        self.small_size.fetch_min((size_of(case) - 1).max(1), Relaxed);
        Ok(Some(format!("{error:#}")))
    }

    /// The first case of a seed gives the generator that seed itself, which thus names any case.
    /// The others lie far apart, since testlib's `rnd` starts alike on seeds that do. All fit an `int`.
    fn name(&self, case: Case) -> Case {
        let most = i32::MAX as u64;
        if case.index == 0 && case.seed <= most {
            return case;
        }
        Case { seed: Draw::new(&case).int(1..=most), index: 0, ..case }
    }

    fn may_grow(&self) -> bool {
        true
    }

    fn rungs(&self, seed: u64) -> Vec<usize> {
        let has_room =
            self.small_size.load(Relaxed) == SMALL_SIZE as usize && self.takes_size(seed);
        let sizes = (5..).map(|power| 1 << power).take_while(|&size| size <= GREATEST_SIZE);
        sizes.filter(|_| has_room).collect()
    }

    /// An input that is illegal, or that cannot be made, only shows where the sizes end.
    fn grown(&self, rung: usize, case: &Case, helpers: &Helpers) -> Result<Made> {
        let case =
            Case { family: format!("{FAMILY}-{rung}"), index: case.index + 1, ..case.clone() };
        let size =
            if case.index % 2 == 1 { rung } else { Draw::new(&case).int(rung / 2 + 1..=rung) };
        match (self.generate)(self.name(case).seed, size) {
            Ok(input) => Ok(match refuse_if_illegal(&input, helpers) {
                Ok(()) => Made::Legal(input),
                Err(error) if error.downcast_ref::<Helper>().is_some() => return Err(error),
                Err(_) => Made::Exhausted,
            }),
            Err(error) => {
                let words = format!("{error:#}");
                let words = show::line(words.lines().last().unwrap_or_default(), 200);
                self.last_words
                    .get_or_init(|| format!("with a size of {size} the generator failed: {words}"));
                Ok(Made::Exhausted)
            }
        }
    }

    fn shrink_grown(&self, run: &Run, size: usize, case: Case, trial: Trial) -> Counterexample {
        run.observer.found(&trial);
        let smaller =
            run.examiner().ok().and_then(|it| self.at_least_size(&it, &case, size, &trial));
        let (size, smaller) = smaller.unwrap_or((size, trial.clone()));
        let failure =
            Counterexample { trial: smaller, ..Counterexample::new(Origin::ByFile(case), trial) };
        let mut failure = shrink::by_format(run, failure);
        if run.helpers.format.is_none()
            && run.helpers.validator.is_none()
            && size > SMALL_SIZE as usize
        {
            failure.note = failure.note.or(Some(Note::OfSize(size)));
        }
        failure
    }

    fn sum_up(&self, run: &Run, ledger: &mut Ledger) {
        if !self.is_repeatable(run.options.seed) {
            run.observer.warn(IGNORES_ITS_SEED);
        }
        ledger
            .omissions
            .extend(self.last_words.get().map(|words| format!("larger inputs: {words}")));
        if ledger.timed().next().is_none() && !self.takes_size(run.options.seed) {
            ledger
                .omissions
                .push("inputs at the limits: the generator ignores TILTYARD_SIZE".into());
        }
    }
}

impl<F: Fn(u64, usize) -> Result<String> + Send + Sync> Generator<F> {
    pub fn new(generate: F) -> Self {
        let (takes_size, last_words) = Default::default();
        Self { generate, takes_size, small_size: AtomicUsize::new(SMALL_SIZE as usize), last_words }
    }

    fn first_seed(&self, seed: u64) -> u64 {
        self.name(Case { family: FAMILY.into(), seed, index: 0 }).seed
    }

    fn is_repeatable(&self, seed: u64) -> bool {
        let [once, again] = [(); 2].map(|()| (self.generate)(self.first_seed(seed), 1).ok());
        once.zip(again).is_none_or(|(once, again)| once == again)
    }

    /// Whether the size makes a difference to what it prints.
    fn takes_size(&self, seed: u64) -> bool {
        *self.takes_size.get_or_init(|| {
            let [least, large] =
                [1, 1000].map(|size| (self.generate)(self.first_seed(seed), size).ok());
            // One that never repeats itself differs anyway, but not by that much.
            let length = |input: &Option<String>| input.as_ref().map_or(0, String::len);
            least != large && (length(&large) > 20 * length(&least) || self.is_repeatable(seed))
        })
    }

    /// The first failure like `trial`'s as the sizes grow from 1 to below `size`, with its size.
    fn at_least_size(
        &self,
        examiner: &Examiner,
        case: &Case,
        most: usize,
        trial: &Trial,
    ) -> Option<(usize, Trial)> {
        let (fault, started) = (trial.ruling.fault.as_ref()?, Instant::now());
        let sizes = std::iter::successors(Some(1), |size| Some(size + 1 + size / 8));
        let sizes: Vec<_> = sizes.take_while(|&size| size < most).chain([most]).collect();
        let mut best: Option<(usize, Trial)> = None;
        // Each pass tries one more seed, at the sizes below the least that has failed.
        for index in 0..SEEDS_FOR_EACH_SIZE {
            let below = best.as_ref().map_or(usize::MAX, |best| best.0);
            for &at in sizes.iter().take_while(|&&at| at < below) {
                if started.elapsed() > SEARCH_TIME || interrupt::is_requested() {
                    return best;
                }
                let seed = self
                    .name(Case { index: case.index + index * 1000 + at as u64, ..case.clone() })
                    .seed;
                if let Ok(input) = (self.generate)(seed, at)
                    && size(&input) < size(&best.as_ref().map_or(trial, |best| &best.1).input)
                    && refuse_if_illegal(&input, &examiner.helpers).is_ok()
                    && let Some(trial) = shrink::repeat(examiner, &input, fault, Effort::SEARCH)
                {
                    best = Some((at, trial));
                    break;
                }
            }
        }
        best
    }

    /// Its text cannot be edited safely, so this takes the smallest failure among the next cases.
    fn smallest_nearby(&self, examiner: &Examiner, first: Case, trial: Trial) -> (Case, Trial) {
        let Some(fault) = trial.ruling.fault.clone() else { return (first, trial) };
        let (started, mut best) = (Instant::now(), (first.clone(), trial));
        for index in first.index + 1..first.index + SEARCH_CASES {
            if started.elapsed() > SEARCH_TIME || interrupt::is_requested() {
                break;
            }
            let case = Case { index, ..first.clone() };
            if let Ok(input) = (self.generate)(self.name(case.clone()).seed, 1)
                && size(&input) < size(&best.1.input)
                && let Some(trial) = shrink::repeat(examiner, &input, &fault, Effort::SEARCH)
            {
                best = (case, trial);
            }
        }
        best
    }
}

/// The sizes of the small cases rise from 1, and then start again.
fn size_of(case: &Case) -> usize {
    (1 + case.index / CASES_PER_SIZE % SMALL_SIZE) as usize
}

fn refuse_if_illegal(input: &str, helpers: &Helpers) -> Result<()> {
    if let Some(format) = &helpers.format {
        format
            .validate(input)
            .context("the generator made an input that does not fit the format")?;
    }
    refuse_if_invalid(input, helpers)
}
