//! How a family's answers spread: one that always gives the same answer tests little.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use tiltyard_input::stable_hash;

use crate::{Trial, show};

/// Answers beyond this many different ones are counted, but not told apart.
const MAX_ANSWERS: usize = 1000;
const SHOWN_WIDTH: usize = 12;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub cases: u64,
    /// The cases whose output nothing checked.
    pub unchecked: u64,
    /// The cases in which nothing was expected, and nothing printed.
    pub silent: u64,
    /// By the hash of an answer: how it is shown, and how often it came.
    answers: HashMap<u64, (String, u64)>,
    first_input: Option<u64>,
    inputs_vary: bool,
}

impl Tally {
    pub fn add(&mut self, trial: &Trial) {
        let answer = trial.answer.as_ref().unwrap_or(&trial.judged.output).trim();
        self.cases += 1;
        self.unchecked += u64::from(!trial.judged.is_answer_checked());
        let is_silent = trial.answer.is_some() && answer.is_empty();
        self.silent += u64::from(is_silent && trial.judged.output.trim().is_empty());
        self.add_input(stable_hash(trial.input.as_bytes()));
        self.add_answer(stable_hash(answer.as_bytes()), 1, || show::line(answer, SHOWN_WIDTH));
    }

    pub fn merge(&mut self, other: Self) {
        self.cases += other.cases;
        self.unchecked += other.unchecked;
        self.silent += other.silent;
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
        (self.cases >= 20 && share >= 95.0 && !answer.is_empty()).then(|| {
            format!(
                "nearly all answers are the same ({share:.0}% are {answer}), which tests little"
            )
        })
    }
}
