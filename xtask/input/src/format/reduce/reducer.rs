//! The best input so far, and what it takes to replace it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::format::edit::{Editor, Input};
use crate::format::model::Alternative;
use crate::format::run::values::Value;
use crate::format::study::Spec;
use crate::shrink::Failure;
use crate::stable_hash;

/// Under `a == b + 1` each pass lowers two large numbers by one, and would go on for ever.
const MAX_PASSES_OF_ONE_LENGTH: usize = 5;

/// Less is simpler.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    /// Tokens, then letters.
    pub tokens_and_letters: (usize, usize),
    bytes: usize,
    /// How far from zero its numbers are in all, and its letters and words from the first.
    distance: u128,
    /// The same one by one, so that the simple values come first.
    distances: Vec<u64>,
}

pub struct Candidate {
    pub input: Input,
    pub weight: Weight,
}

pub struct Reducer<'a> {
    pub spec: &'a Arc<Spec>,
    pub editor: &'a Editor,
    pub best: Input,
    /// Of the best.
    pub weight: Weight,
    /// How many inputs have been run.
    pub runs: usize,
    failure: &'a mut dyn Failure,
    verdicts: FxHashMap<u64, bool>,
    has_shrunk: bool,
}

impl Weight {
    /// Its tokens, letters and bytes, with no regard to the values.
    pub fn length(&self) -> ((usize, usize), usize) {
        (self.tokens_and_letters, self.bytes)
    }

    fn of(spec: &Spec, input: &Input) -> Self {
        let mut weight = Weight {
            tokens_and_letters: (0, 0),
            bytes: input.text.len(),
            distance: 0,
            distances: Vec::new(),
        };
        for entry in &input.entries {
            let Some((value, field)) = entry.value().zip(spec.model.field(entry.node())) else {
                continue;
            };
            let distance = match (value, field.alphabet()) {
                (Value::Number(number), _) => {
                    number.unsigned_abs().saturating_mul(2) | u128::from(*number < 0)
                }
                (Value::Text(text), Some(alphabet)) => {
                    weight.tokens_and_letters.1 += text.len();
                    let rank =
                        |letter| alphabet.letters.iter().position(|it| it == letter).unwrap_or(0);
                    text.iter().map(|letter| rank(letter) as u128).sum()
                }
                (Value::Text(text), None) => field
                    .choices
                    .iter()
                    .take_while(|it| !matches!(it, Alternative::Word(word) if word == text))
                    .count() as u128,
            };
            weight.tokens_and_letters.0 += 1;
            weight.distance = weight.distance.saturating_add(distance);
            weight.distances.push(distance.try_into().unwrap_or(u64::MAX));
        }
        weight
    }
}

impl<'a> Reducer<'a> {
    pub fn new(editor: &'a Editor, best: Input, failure: &'a mut dyn Failure) -> Self {
        let (spec, verdicts) = (&editor.spec, FxHashMap::default());
        let weight = Weight::of(spec, &best);
        Self { spec, editor, best, weight, runs: 0, failure, verdicts, has_shrunk: false }
    }

    pub fn into_input(self) -> Option<String> {
        self.has_shrunk.then_some(self.best.text)
    }

    pub fn is_over(&self) -> bool {
        self.failure.is_over()
    }

    /// Runs `pass` for as long as it helps, but only a few times if the input gets no shorter.
    pub fn repeat(&mut self, pass: fn(&mut Self) -> bool) {
        let (mut length, mut idle) = (self.weight.length(), 0);
        while idle < MAX_PASSES_OF_ONE_LENGTH && !self.is_over() && pass(self) {
            idle = if self.weight.length() < length { 0 } else { idle + 1 };
            length = self.weight.length();
        }
    }

    pub fn weigh(&self, input: Input) -> Candidate {
        Candidate { weight: Weight::of(self.spec, &input), input }
    }

    pub fn has_run(&self, input: &Input) -> bool {
        self.verdicts.contains_key(&stable_hash(input.text.as_bytes()))
    }

    /// No input is run twice.
    pub fn fails(&mut self, input: &Input) -> bool {
        !self.is_over()
            && *self.verdicts.entry(stable_hash(input.text.as_bytes())).or_insert_with(|| {
                self.runs += 1;
                self.failure.recurs_on(&input.text)
            })
    }

    /// Adopts it if it is simpler and fails.
    pub fn try_candidate(&mut self, Candidate { input, weight }: Candidate) -> bool {
        let is_better = weight < self.weight && self.fails(&input);
        if is_better {
            (self.best, self.weight, self.has_shrunk) = (input, weight, true);
        }
        is_better
    }

    /// Tries what `edit` makes of the best input.
    pub fn try_edit(&mut self, edit: impl FnOnce(&Editor, &Input) -> Option<Input>) -> bool {
        if self.is_over() {
            return false;
        }
        edit(self.editor, &self.best).is_some_and(|edited| self.try_candidate(self.weigh(edited)))
    }

    /// Tries the best with other values at some indices.
    pub fn try_values(&mut self, values: impl IntoIterator<Item = (usize, Value)>) -> bool {
        let is_change = |(at, new): &(usize, Value)| self.best.entries[*at].value() != Some(new);
        let changes: Vec<_> = values.into_iter().filter(is_change).collect();
        !changes.is_empty() && self.try_edit(|editor, best| editor.set(best, changes))
    }

    /// Of the value at `at` in the best input.
    pub fn size(&self, at: usize) -> Option<usize> {
        self.editor.size(&self.best, at)
    }

    /// The greatest size in the best input.
    pub fn longest(&self) -> usize {
        self.editor.sizes(&self.best).into_iter().map(|(_, size)| size).max().unwrap_or(0)
    }
}
