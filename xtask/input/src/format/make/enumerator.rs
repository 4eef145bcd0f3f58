//! Goes through every legal input in order, by counting up the choices that make one.

use crate::format::model::Alternative;
use crate::format::model::expr::NodeId;
use crate::format::model::interval::Interval;
use crate::format::run::values::{Entry, Quota, Value, Values};
use crate::format::run::walk::{Cause, Slot, Stop, ValueSource, walk};
use crate::format::study::Spec;
use crate::format::study::search::{Search, Strictness};

/// It skips only what is proved to lead to no input.
#[derive(Default)]
pub struct Enumerator {
    /// For each choice of the latest walk: `low` is what was chosen, and `high` the most it can be.
    choices: Vec<Interval>,
    has_started: bool,
    has_given_up: bool,
}

pub enum Enumerated {
    Input(Vec<Entry>),
    /// Every input has been given.
    Done,
    OutOfWork,
}

impl Enumerator {
    /// The next input, which may have been given before. Takes what it does from `limits.work`.
    pub fn next_input(&mut self, spec: &Spec, limits: &mut Quota) -> Enumerated {
        while !self.has_given_up && limits.work > 0 {
            while self.choices.pop_if(|choice| choice.low == choice.high).is_some() {}
            if self.has_started && self.choices.is_empty() {
                return Enumerated::Done;
            }
            self.has_started = true;
            let mut values =
                Values::new(&spec.model, Quota { work: limits.work.max(20_000), ..*limits });
            let walked =
                walk(&mut values, &mut NextChoices { spec, choices: &mut self.choices, at: 0 });
            limits.work = limits.work.saturating_sub(values.work() + 10);
            let Err(stop) = walked else { return Enumerated::Input(values.entries) };
            self.has_given_up = matches!(stop.cause, Cause::Limit);
        }
        Enumerated::OutOfWork
    }
}

/// Repeats the choices of the latest walk, but for its last, which moves on.
struct NextChoices<'a> {
    spec: &'a Spec,
    choices: &'a mut Vec<Interval>,
    at: usize,
}

impl NextChoices<'_> {
    /// `first` gives the first choice that is worth trying from some number on.
    fn choose(&mut self, range: Interval, first: impl Fn(i128) -> Option<i128>) -> Option<i128> {
        if self.at + 1 >= self.choices.len() {
            let moved = self.choices.drain(self.at..).next().map(|choice| choice.low + 1);
            let from = Some(moved.unwrap_or(range.low)).filter(|&from| from <= range.high)?;
            self.choices.push(Interval::new(first(from)?, range.high));
        }
        self.at += 1;
        Some(self.choices[self.at - 1].low)
    }

    fn index(&mut self, count: usize) -> Option<usize> {
        self.choose(Interval::new(0, count as i128 - 1), Some).map(|index| index as usize)
    }

    fn next(&mut self, slot: &Slot) -> Option<Value> {
        let search = Search { spec: self.spec, slot, strictness: Strictness::Legal };
        if let Some(from) = slot.field.member_of() {
            let members = slot.values.members(from.pool, from.column);
            slot.values.spend(members.len() as u64);
            return Some(members[self.index(members.len())?].clone());
        }
        let choice = self.index(slot.ranges.len())?;
        let range = search.range(choice);
        let mut measure = || self.choose(range, |from| search.first(from, range.high));
        Some(match &slot.field.choices[choice] {
            Alternative::Word(word) => Value::Text(word.clone()),
            Alternative::Numbers(_) => Value::Number(measure()?),
            Alternative::Letters(alphabet, _) => {
                let length = measure()?;
                let letters = [&alphabet.letters, slot.field.once()].concat();
                let letter = |_| {
                    self.index(letters.len()).map(|it| letters[it]).filter(|_| slot.values.spend(1))
                };
                Value::Text((0..length).map(letter).collect::<Option<_>>()?)
            }
        })
    }
}

impl ValueSource for NextChoices<'_> {
    fn value(&mut self, slot: &Slot) -> Result<Value, Cause> {
        self.next(slot).ok_or_else(|| slot.no_value())
    }

    fn branch(
        &mut self,
        values: &Values,
        id: NodeId,
        _: usize,
        failed: Option<Stop>,
    ) -> Result<usize, Stop> {
        let none = Stop { node: id, cause: Cause::NoBranch };
        failed.map_or_else(|| self.index(values.model.nodes[id].children.len()).ok_or(none), Err)
    }
}
