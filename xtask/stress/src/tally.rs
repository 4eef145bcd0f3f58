//! What became of a family's inputs, and how their answers spread.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tiltyard_input::stable_hash;
use tiltyard_judge::{Basis, Trial, show};

/// Answers beyond this many different ones are counted, but not told apart.
const MAX_ANSWERS: usize = 1000;
const SHOWN_WIDTH: usize = 12;

/// What became of one input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// Its output was compared with an expected answer.
    Compared,
    /// A checker judged its output, and was given an expected answer.
    Checked,
    /// A checker or an interactor judged it with none.
    CheckedAlone,
    LimitsOnly(Gap),
    /// It crashed or broke a limit, so no oracle was asked.
    Stopped,
    /// It was not judged: the validator rejects it.
    Rejected,
}

/// Why an output was not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    NoOracle,
    NoSavedAnswer,
    BeyondBrute,
    /// It is at the limits, and the brute force was not asked.
    NoReference,
    /// A second program could have answered, had there been time.
    OutOfTime,
    BeyondChecker,
    CheckerNeedsAnswer,
    /// Its stage looks for something else, such as time.
    NotAsked,
}

impl Fate {
    /// `gap` is the reason, if nothing checked the output.
    pub(crate) fn of(trial: &Trial, gap: Gap) -> Self {
        match trial.ruling.basis {
            Basis::Answer => Self::Compared,
            Basis::Checker if trial.answer.is_some() => Self::Checked,
            Basis::Checker => Self::CheckedAlone,
            Basis::Limits if trial.verdict().is_some() => Self::Stopped,
            Basis::Limits => Self::LimitsOnly(gap),
        }
    }

    pub fn is_answer_checked(self) -> bool {
        matches!(self, Self::Compared | Self::Checked | Self::CheckedAlone)
    }
}

/// A worker sends one for each batch, so its shape is a part of the protocol.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    /// All that were judged.
    pub cases: u64,
    /// The cases whose output nothing checked.
    unchecked: u64,
    /// The cases in which nothing was expected, and nothing printed.
    pub silent: u64,
    /// The most tokens in an input whose output was checked.
    #[serde(default)]
    pub largest_checked: usize,
    #[serde(skip)]
    pub fates: BTreeMap<Fate, u64>,
    /// The validator's words, on the first input that it rejected.
    #[serde(skip)]
    pub objection: Option<String>,
    /// By the hash of an answer: how it is shown, and how often it came.
    answers: HashMap<u64, (String, u64)>,
    first_input: Option<u64>,
    inputs_vary: bool,
}

impl Tally {
    pub(crate) fn add(&mut self, trial: &Trial, fate: Fate) {
        let output = trial.ruling.output.trim();
        let answer = trial.answer.as_deref().map_or(output, str::trim);
        self.cases += 1;
        *self.fates.entry(fate).or_default() += 1;
        if !fate.is_answer_checked() {
            self.unchecked += 1;
        } else if trial.input.len() > 2 * self.largest_checked {
            let tokens = trial.input.split_ascii_whitespace().count();
            self.largest_checked = self.largest_checked.max(tokens);
        }
        self.silent += u64::from(trial.answer.is_some() && answer.is_empty() && output.is_empty());
        self.add_input(stable_hash(trial.input.as_bytes()));
        self.add_answer(stable_hash(answer.as_bytes()), 1, || show::line(answer, SHOWN_WIDTH));
    }

    pub(crate) fn reject(&mut self, objection: String) {
        *self.fates.entry(Fate::Rejected).or_default() += 1;
        self.objection.get_or_insert(objection);
    }

    /// A worker sends only two counts. These are the fates that they stand for.
    pub(crate) fn restore_fates(&mut self, checked: Fate, unchecked: Fate) {
        let counts = [(checked, self.cases - self.unchecked), (unchecked, self.unchecked)];
        self.fates = counts.into_iter().filter(|(_, count)| *count > 0).collect();
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.cases += other.cases;
        self.unchecked += other.unchecked;
        self.silent += other.silent;
        self.largest_checked = self.largest_checked.max(other.largest_checked);
        self.objection = self.objection.take().or(other.objection);
        for (fate, count) in other.fates {
            *self.fates.entry(fate).or_default() += count;
        }
        self.inputs_vary |= other.inputs_vary;
        other.first_input.into_iter().for_each(|input| self.add_input(input));
        for (hash, (shown, count)) in other.answers {
            self.add_answer(hash, count, || shown);
        }
    }

    fn add_input(&mut self, hash: u64) {
        self.inputs_vary |= *self.first_input.get_or_insert(hash) != hash;
    }

    fn add_answer(&mut self, hash: u64, count: u64, shown: impl FnOnce() -> String) {
        if self.answers.len() < MAX_ANSWERS || self.answers.contains_key(&hash) {
            self.answers.entry(hash).or_insert_with(|| (shown(), 0)).1 += count;
        }
    }

    /// The answers with their shares in percent, commonest first.
    fn shares(&self) -> Vec<(&str, f64)> {
        let mut answers: Vec<_> = self.answers.values().collect();
        answers.sort_by_key(|(shown, count)| (std::cmp::Reverse(count), shown));
        let share = |count: u64| 100.0 * count as f64 / self.cases as f64;
        answers.into_iter().map(|(shown, count)| (shown.as_str(), share(*count))).collect()
    }

    pub fn spread(&self) -> String {
        let shares = self.shares();
        let common = shares.iter().take(3).take_while(|(_, share)| *share >= 1.0);
        let part = |&(shown, share): &(&str, f64)| {
            format!("{} ({share:.0}%)", if shown.is_empty() { "nothing" } else { shown })
        };
        let mut parts: Vec<_> = common.map(part).collect();
        if parts.len() < shares.len() {
            let or_more = if shares.len() == MAX_ANSWERS { "+" } else { "" };
            parts.push(format!("{}{or_more} different", shares.len()));
        }
        parts.join(", ")
    }

    pub fn warning(&self) -> Option<String> {
        if self.cases >= 5 && !self.inputs_vary {
            return Some("every input was the same: the generator ignores its seed".into());
        }
        let (answer, share) = *self.shares().first()?;
        if self.cases < 20 || share < 95.0 || answer.is_empty() {
            return None;
        }
        Some(format!(
            "nearly all answers are the same ({share:.0}% are {answer}), which tests little"
        ))
    }
}
