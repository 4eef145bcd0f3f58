//! The best failing input so far, and the test that a candidate must pass to replace it.

use std::collections::HashSet;

use crate::case::{Case, Generated, Recipe};
use crate::recording::Recording;

/// What "smaller" means: fewer tokens, then fewer bytes.
pub fn size(input: &str) -> (usize, usize) {
    (input.split_ascii_whitespace().count(), input.len())
}

/// What a shrinker needs from whoever runs the generators and the subject.
pub trait Failure {
    /// `None` if the generator made nothing of the recipe. Only shrinking by draws asks.
    fn generate(&mut self, _: Recipe) -> Option<Generated> {
        None
    }

    /// Whether `input` is legal and fails in the same way as the original.
    fn recurs_on(&mut self, input: &str) -> bool;

    /// The time is up, so the best input so far is the result.
    fn is_over(&self) -> bool;
}

pub(super) struct Shrinker<'a> {
    failure: &'a mut dyn Failure,
    family: String,
    best: Generated,
    /// Inputs that were judged and did not fail in the same way.
    harmless: HashSet<String>,
}

/// What came of playing back some ranks.
pub(super) enum Attempt {
    Adopted,
    /// It made this, which is no simpler or does not fail.
    Declined(Recording),
    NothingMade,
}

/// What came of drawing a fresh case.
pub(super) enum Find {
    Adopted,
    Harmless,
    NothingNew,
}

impl<'a> Shrinker<'a> {
    /// `None` if `case` no longer makes `input`.
    pub fn new(failure: &'a mut dyn Failure, case: &Case, input: &str) -> Option<Self> {
        let best = failure.generate(Recipe::Recorded { case: case.clone(), longest: usize::MAX });
        let best = best.filter(|best| best.input == input)?;
        Some(Self { failure, family: case.family.clone(), best, harmless: HashSet::new() })
    }

    pub fn into_input(self) -> String {
        self.best.input
    }

    pub fn recording(&self) -> &Recording {
        &self.best.recording
    }

    pub fn is_over(&self) -> bool {
        self.failure.is_over()
    }

    pub fn adopts(&mut self, ranks: Vec<u64>) -> bool {
        matches!(self.attempt(ranks), Attempt::Adopted)
    }

    /// Adopts `ranks` if they make something simpler that still fails, so shrinking always ends.
    pub fn attempt(&mut self, ranks: Vec<u64>) -> Attempt {
        let recipe = Recipe::Replay { family: self.family.clone(), ranks };
        let Some(made) = self.generate(recipe) else { return Attempt::NothingMade };
        let order =
            |it: &Generated| (size(&it.input), it.recording.choices.len(), it.recording.ranks());
        if order(&made) < order(&self.best) && self.fails_on(&made.input) {
            self.best = made;
            return Attempt::Adopted;
        }
        Attempt::Declined(made.recording)
    }

    /// Adopts `case`, with lists of at most `longest` items, if it is smaller and fails.
    pub fn draw_afresh(&mut self, case: Case, longest: usize) -> Find {
        let family = case.family.clone();
        let made = self.generate(Recipe::Recorded { case, longest }).filter(|made| {
            size(&made.input) < size(&self.best.input) && !self.harmless.contains(&made.input)
        });
        match made {
            Some(made) if self.fails_on(&made.input) => {
                (self.family, self.best) = (family, made);
                Find::Adopted
            }
            Some(_) => Find::Harmless,
            None => Find::NothingNew,
        }
    }

    fn generate(&mut self, recipe: Recipe) -> Option<Generated> {
        if self.is_over() { None } else { self.failure.generate(recipe) }
    }

    fn fails_on(&mut self, input: &str) -> bool {
        if self.harmless.contains(input) {
            return false;
        }
        let fails = input == self.best.input || self.failure.recurs_on(input);
        if !fails {
            self.harmless.insert(input.into());
        }
        fails
    }
}
