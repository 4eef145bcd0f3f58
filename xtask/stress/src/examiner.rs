//! Finds an input's expected answer, and has the judge rule on it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tiltyard_input::format::Format;
use tiltyard_judge::stress_file::{Checking, Function, Role, StressFile};
use tiltyard_judge::{
    Answer, Checks, Decision, Effort, Fault, Helper, Judge, Limits, Oracle, Solver, Trial,
    Validator,
};

use crate::reach::Reach;
use crate::source::Source;
use crate::tally::{Fate, Gap};

/// How long a brute force gets for an input of a format, beyond its start-up.
const BRUTE_TIME: Duration = Duration::from_secs(1);
const LONGEST_START_UP: Duration = Duration::from_secs(5);
/// An input at the limits with no more bytes than this may be within a brute force's reach.
const SHORT_INPUT: usize = 4096;
/// On a longer input it gets about the time that a script needs to be linear in it.
const LONG_INPUT_TIME: Duration = Duration::from_millis(500);
const TIME_PER_10_KB: Duration = Duration::from_millis(7);

/// What says whether an input is legal, and what its answer is.
#[derive(Clone, Default)]
pub struct Helpers {
    pub format: Option<Arc<Format>>,
    pub validator: Option<Arc<dyn Validator>>,
    pub brute: Option<Arc<dyn Solver>>,
    pub reference: Option<Arc<dyn Solver>>,
    /// The brute force is to check the reference. A stress file has `cargo test` for that.
    pub doubts_reference: bool,
}

impl Helpers {
    pub fn of_stress_file(file: &Arc<dyn StressFile>) -> Result<Self> {
        let description = file.describe()?;
        let solver = |role| -> Arc<dyn Solver> { Arc::new(Function { file: file.clone(), role }) };
        Ok(Self {
            format: None,
            validator: Some(file.clone()),
            brute: description.has_brute.then(|| solver(Role::Brute)),
            reference: description.has_reference.then(|| solver(Role::Reference)),
            doubts_reference: false,
        })
    }

    /// What the validator holds against `input`.
    pub fn objection(&self, input: &str) -> Result<Option<String>> {
        let Some(validator) = &self.validator else { return Ok(None) };
        validator.objection(input).context(Helper::Validator)
    }

    /// `limits` are the subject's.
    pub fn reference(&self, input: &str, limits: Limits) -> Result<Option<String>> {
        let Some(reference) = &self.reference else { return Ok(None) };
        let answer = reference.answer(input, limits.for_helpers()).context(Helper::Reference)?;
        Ok(answer.map(|answer| answer.text))
    }

    fn brute(&self, input: &str, limits: Limits) -> Result<Option<Answer>> {
        let Some(brute) = &self.brute else { return Ok(None) };
        brute.answer(input, limits).context(Helper::Brute)
    }
}

/// What a run has learnt of its slow helpers.
pub(crate) struct Reaches {
    pub brute: Reach,
    /// Of a checker that judges alone, which may be as naive as a brute force.
    pub checker: Reach,
    /// What the brute force takes on the smallest input, such as for a sieve.
    start_up: OnceLock<Duration>,
    /// In bytes, of the inputs beyond the small ones that were too much for the brute force.
    shortest_refused: AtomicUsize,
}

impl Reaches {
    pub fn new(format: Option<&Arc<Format>>) -> Self {
        let [brute, checker] = [Helper::Brute, Helper::Checker].map(|who| Reach::new(who, format));
        Self {
            brute,
            checker,
            start_up: OnceLock::new(),
            shortest_refused: AtomicUsize::new(usize::MAX),
        }
    }
}

/// An input's answer, or why it has none.
pub(crate) type Expected = Result<String, Gap>;

#[derive(Clone)]
pub struct Examiner {
    pub judge: Judge,
    pub helpers: Helpers,
    /// `None` for inputs that were written for these helpers, which must then manage them all.
    pub(crate) reaches: Option<Arc<Reaches>>,
}

impl Examiner {
    /// Judges one function of a stress file by the file's others.
    pub fn of_stress_file(file: &Arc<dyn StressFile>, role: Role, limits: Limits) -> Result<Self> {
        let oracle = match file.describe()?.checking {
            Checking::Tokens(comparison) => Oracle::Tokens(comparison),
            Checking::Checker => Oracle::Checker(file.clone()),
        };
        let judge = Judge::new(Function { file: file.clone(), role }, oracle, limits);
        Ok(Self { judge, helpers: Helpers::of_stress_file(file)?, reaches: None })
    }

    /// Judges a legal input by the brute force, or else the reference.
    pub fn small(&self, input: &str, effort: Effort) -> Result<(Trial, Fate)> {
        if !effort.asks_oracle {
            return self.rule(input, Err(Gap::NoOracle), effort);
        }
        let mut answer = self.brute(input, self.brute_limits())?;
        match &answer {
            None => answer = self.helpers.reference(input, self.judge.limits())?,
            // The cases that get the checks are sample enough.
            Some(answer) if effort.checks == Checks::Always && self.helpers.doubts_reference => {
                self.check_reference(input, answer)?;
            }
            Some(_) => {}
        }
        let (trial, fate) =
            self.rule(input, answer.ok_or(self.or_no_oracle(Gap::BeyondBrute)), effort)?;
        if self.reaches.is_none() && fate == Fate::LimitsOnly(Gap::BeyondBrute) {
            bail!("the brute force declined the input, and no reference judges it");
        }
        Ok((trial, fate))
    }

    /// The trial of an input that no stage made, unless the validator rejects it.
    pub fn rerun(&self, input: &str, effort: Effort) -> Result<Trial> {
        if let Some(objection) = self.helpers.objection(input)? {
            bail!("the validator rejects the input: {objection}");
        }
        Ok(self.small(input, effort)?.0)
    }

    fn check_reference(&self, input: &str, answer: &str) -> Result<()> {
        let Some(own) = self.helpers.reference(input, self.judge.limits())? else { return Ok(()) };
        match self.judge.oracle().decide(input, &own, Some(answer)).context(Helper::Checker)?.0 {
            Decision::Rejected(why) => bail!("the reference and the brute force disagree: {why}"),
            Decision::Accepted | Decision::Unchecked => Ok(()),
        }
    }

    pub(crate) fn has_second_program(&self) -> bool {
        self.helpers.brute.is_some() || self.helpers.reference.is_some()
    }

    /// Whether there is a reference, or a brute force that nothing has yet been too long for.
    pub(crate) fn answers_at_the_limits(&self) -> bool {
        let has_refused = |it: &Arc<Reaches>| it.shortest_refused.load(Relaxed) < usize::MAX;
        self.helpers.reference.is_some()
            || self.helpers.brute.is_some() && !self.reaches.as_ref().is_some_and(has_refused)
    }

    /// The answer to an input at the limits: the reference's, or the brute force's if it may be fast
    /// enough.
    pub(crate) fn expected_of_large(&self, input: &str, source: &dyn Source) -> Result<Expected> {
        if let Some(answer) = self.helpers.reference(input, self.judge.limits())? {
            return Ok(Ok(answer));
        }
        let unasked = Err(self.or_no_oracle(Gap::NoReference));
        let is_too_long = |it: &Arc<Reaches>| input.len() >= it.shortest_refused.load(Relaxed);
        if source.is_of_stress_file() {
            Ok(unasked)
        } else if input.len() <= SHORT_INPUT {
            Ok(self.brute(input, self.brute_limits())?.ok_or(self.or_no_oracle(Gap::BeyondBrute)))
        } else if self.reaches.as_ref().is_none_or(is_too_long) {
            Ok(unasked)
        } else {
            Ok(self.answer_in_time(input)?.filter(Result::is_ok).unwrap_or(unasked))
        }
    }

    /// The answer to an input that is larger than the small ones. `None` if it was not worth asking.
    pub(crate) fn answer_in_time(&self, input: &str) -> Result<Option<Expected>> {
        if let Some(answer) = self.helpers.reference(input, self.judge.limits())? {
            return Ok(Some(Ok(answer)));
        }
        let Some(reaches) = &self.reaches else { return Ok(None) };
        // A run that was merely slow may have been the machine's doing, and must not end the growth.
        if reaches.brute.has_refused() && !reaches.brute.allows(input) {
            return Ok(None);
        }
        let start_up = reaches.start_up.get().copied().unwrap_or_default();
        let reading = TIME_PER_10_KB * (input.len().min(1 << 23) / 10_000) as u32;
        let time = LONG_INPUT_TIME + 2 * start_up + reading;
        let fault = match self.helpers.brute(input, Limits { time, ..Limits::HELPER }) {
            Ok(answer) => return Ok(Some(answer.map(|it| it.text).ok_or(Gap::BeyondBrute))),
            Err(error) => match error.downcast_ref::<Fault>() {
                Some(fault) if reaches.brute.is_outgrown(fault, input) => fault.clone(),
                _ => return Err(error),
            },
        };
        reaches.brute.note_outgrown(fault);
        reaches.shortest_refused.fetch_min(input.len(), Relaxed);
        Ok(Some(Err(Gap::BeyondBrute)))
    }

    /// Lets the shrinker ask the brute force about parts of a failure that it has answered.
    pub(crate) fn note_answered(&self, trial: &Trial) {
        if let (Some(reaches), Some(_), None) =
            (&self.reaches, &trial.answer, &self.helpers.reference)
        {
            reaches.brute.managed(&trial.input, Duration::ZERO);
        }
    }

    /// The answer to one input of any length, for which the brute force gets its full time.
    pub(crate) fn expected_of_file(&self, input: &str) -> Result<Expected> {
        if let Some(answer) = self.helpers.reference(input, self.judge.limits())? {
            return Ok(Ok(answer));
        }
        let answer = self.brute(input, self.judge.limits().for_helpers())?;
        Ok(answer.ok_or(self.or_no_oracle(Gap::BeyondBrute)))
    }

    pub(crate) fn rule(
        &self,
        input: &str,
        expected: Expected,
        effort: Effort,
    ) -> Result<(Trial, Fate)> {
        let conclude = |ruling, gap| {
            let trial = Trial { input: input.into(), answer: expected.clone().ok(), ruling };
            let fate = Fate::of(&trial, gap);
            Ok((trial, fate))
        };
        let (Err(gap), true) = (expected.as_ref(), effort.asks_oracle) else {
            let gap = expected.as_ref().err().copied().unwrap_or(Gap::NoOracle);
            return conclude(self.judge.rule(input, expected.as_deref().ok(), effort)?, gap);
        };
        if !self.judge.oracle().has_checker() {
            return conclude(self.judge.rule(input, None, effort)?, *gap);
        }
        let reach = self.reaches.as_ref().map(|reaches| &reaches.checker);
        if reach.is_none_or(|reach| reach.allows(input)) {
            match self.judge.rule(input, None, effort) {
                Ok(ruling) => {
                    // With no time recorded, a checker loses inputs only by failing, not by being slow.
                    if let Some(reach) = reach.filter(|_| input.len() <= SHORT_INPUT) {
                        reach.managed(input, Duration::ZERO);
                    }
                    let gap = if *gap == Gap::NoOracle { Gap::CheckerNeedsAnswer } else { *gap };
                    return conclude(ruling, gap);
                }
                Err(error) => self.excuse_checker(input, error)?,
            }
        }
        let ruling = self.judge.rule(input, None, Effort { asks_oracle: false, ..effort })?;
        conclude(ruling, Gap::BeyondChecker)
    }

    /// Gives `error` back, unless it shows only that `input` is beyond a lone checker's reach.
    fn excuse_checker(&self, input: &str, error: anyhow::Error) -> Result<()> {
        let (Some(Helper::Checker), Some(fault), Some(reaches)) =
            (error.downcast_ref(), error.downcast_ref::<Fault>(), &self.reaches)
        else {
            return Err(error);
        };
        // A crash usually means that it misread the output. But one that was written beside a
        // brute force may be meant for small inputs only.
        let is_like_brute =
            self.helpers.brute.is_some() && reaches.checker.is_ended_by(fault, input);
        if !fault.is_exhaustion() && !is_like_brute {
            return Err(error);
        }
        reaches.checker.gave_up(input, fault);
        Ok(())
    }

    /// Learns how long the brute force takes whatever the input, from the `smallest` one.
    pub(crate) fn time_start_up(&self, smallest: &str) {
        let Some(reaches) = &self.reaches else { return };
        let started = Instant::now();
        // Whatever goes wrong here does so again when the case is judged.
        if let Ok(Some(_)) =
            self.helpers.brute(smallest, Limits { time: LONGEST_START_UP, ..Limits::HELPER })
        {
            // Reports show the limit that comes of it, so it is kept to whole milliseconds.
            reaches
                .start_up
                .get_or_init(|| Duration::from_millis(started.elapsed().as_millis() as u64));
        }
    }

    /// A format's inputs are of every size, so the brute force must not linger on one.
    fn brute_limits(&self) -> Limits {
        match &self.reaches {
            Some(reaches) if self.helpers.format.is_some() => {
                let start_up = reaches.start_up.get().copied().unwrap_or_default();
                Limits { time: BRUTE_TIME + 2 * start_up, ..Limits::HELPER }
            }
            _ => self.judge.limits().for_helpers(),
        }
    }

    /// `None` if there is no brute force, or it declines the input, or that is beyond its reach.
    fn brute(&self, input: &str, limits: Limits) -> Result<Option<String>> {
        let Some(Reaches { brute: reach, .. }) = self.reaches.as_deref() else {
            return Ok(self.helpers.brute(input, limits)?.map(|answer| answer.text));
        };
        if !reach.allows(input) {
            return Ok(None);
        }
        match self.helpers.brute(input, limits) {
            Ok(None) => Ok(None),
            Ok(Some(Answer { text, took })) => {
                reach.managed(input, took);
                Ok(Some(text))
            }
            Err(error) => match error.downcast_ref() {
                Some(fault) if reach.is_ended_by(fault, input) => {
                    reach.gave_up(input, fault);
                    Ok(None)
                }
                _ => Err(error),
            },
        }
    }

    pub(crate) fn or_no_oracle(&self, gap: Gap) -> Gap {
        if self.helpers.brute.is_some() { gap } else { Gap::NoOracle }
    }
}
