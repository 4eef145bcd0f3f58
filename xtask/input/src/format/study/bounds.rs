//! The least and the most that an expression can come to, when only the start of an input is known.
//!
//! With `a: 1..=9, b: 1..=9; require a + b <= 5`, supposing that `a` is 7 gives `a + b` the bounds
//! 8 to 16. So 7 is ruled out before `b` is drawn. A text counts as its length here.

use crate::format::model::expr::{Arithmetic, Expr, Fold, NodeId, Op, Relation};
use crate::format::model::interval::Interval;
use crate::format::model::{Alternative, Construct, ROOT, long};
use crate::format::run::eval::{Evaluated, compare};
use crate::format::run::values::Values;

/// A range such as `r: l..=n` refers to other fields. Past this depth their widest bounds are used.
const DEPTH: u8 = 4;

#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    values: &'a Values<'a>,
    /// For each field, all that it can be in any input.
    widest: &'a [Interval],
    /// The nodes before this one have their values.
    next_node: NodeId,
    /// The values that are being tried for the field `next_node`.
    candidate: Option<Interval>,
    /// The same, if it is a text.
    text: Option<&'a [u8]>,
    /// Supposes that the rounds and elements to come are like this one, to share a `sum` out evenly.
    /// The result is then an estimate, and may rule out legal values.
    is_even: bool,
    /// In `sum(a)`, the `a` being bounded is the candidate and not a later element.
    is_own_term: bool,
    depth: u8,
}

impl<'a> Bounds<'a> {
    /// With nothing known.
    pub fn new(values: &'a Values<'a>, widest: &'a [Interval]) -> Self {
        let (candidate, text) = (None, None);
        Self {
            values,
            widest,
            next_node: ROOT + 1,
            candidate,
            text,
            is_even: false,
            is_own_term: false,
            depth: DEPTH,
        }
    }

    /// Supposes that the next value, which is of the field `id`, lies in `candidate`.
    pub fn supposing(self, id: NodeId, candidate: Interval, text: Option<&'a [u8]>) -> Self {
        Self { next_node: id, candidate: Some(candidate), text, ..self }
    }

    pub fn evenly(self) -> Self {
        Self { is_even: true, ..self }
    }

    pub fn of(&self, expr: &Expr) -> Interval {
        if let Op::Number(number) = expr.op {
            return Interval::point(number);
        } else if expr.latest < self.next_node {
            return self.values.evaluate(expr).map_or(Interval::ANY, measure);
        }
        let arg = |at: usize| self.of(&expr.args[at]);
        let truth = |at: usize| Interval::MAYBE.toward(arg(at));
        match &expr.op {
            Op::Number(_) | Op::Text(_) => Interval::ANY,
            Op::Name(id) => self
                .candidate
                .filter(|_| *id == self.next_node)
                .unwrap_or_else(|| self.of_field(*id)),
            Op::At(id) if expr.args.len() == 2 => {
                let place = arg(0).only_value().zip(arg(1).only_value());
                place.and_then(|it| self.cell(*id, it)).unwrap_or_else(|| self.of_field(*id))
            }
            Op::At(id) => self.element(*id, arg(0).only_value()),
            Op::Element(id) => self.element(*id, self.own_position()),
            Op::Position(id) => {
                let count = self.values.model.count(*id).filter(|_| self.depth > 0);
                Interval::new(1, count.map_or(i128::MAX, |it| self.deeper().of(it).high.max(1)))
            }
            Op::TermPosition => {
                self.own_position().map_or(Interval::new(1, i128::MAX), Interval::point)
            }
            Op::Letter => Interval::point(1),
            Op::Len => arg(0),
            Op::Occurrences => Interval::new(0, arg(0).high.max(1)),
            Op::Not => Interval::point(1).apply(Arithmetic::Subtract, truth(0)),
            Op::And => truth(0).apply(Arithmetic::Min, truth(1)),
            Op::Or => truth(0).apply(Arithmetic::Max, truth(1)),
            Op::Abs => arg(0).abs(),
            Op::Arithmetic(arithmetic) => arg(0).apply(*arithmetic, arg(1)),
            Op::Compare(comparison) => arg(0).compare(*comparison, arg(1)),
            Op::CompareText(comparison) => self.compare_texts(*comparison, &expr.args),
            Op::CompareLong(comparison) => self.compare_long(*comparison, &expr.args),
            Op::Members(_) => Interval::NATURAL,
            Op::Fold(arithmetic, parts) => {
                let mut total = Total::new(*arithmetic);
                let is_known = parts.iter().all(|part| self.fold(part, &mut total).is_some());
                if is_known && !total.value.is_empty() { total.value } else { Interval::ANY }
            }
        }
    }

    /// All that a value of the field `id` may be.
    pub fn of_field(&self, id: NodeId) -> Interval {
        let is_followed = id >= self.next_node && self.depth > 0 && self.values.spend(1);
        let field =
            self.values.model.field(id).filter(|it| is_followed && it.member_of().is_none());
        let Some(field) = field else {
            return self.widest[id];
        };
        let inner = Self { is_own_term: false, ..self.deeper() };
        let choices = field.choices.iter().map(|choice| match choice {
            Alternative::Word(word) => Interval::point(word.len() as i128),
            Alternative::Numbers(it) | Alternative::Letters(_, it) => {
                Interval::new(inner.of(&it.low).low, inner.of(&it.high).high)
            }
        });
        let hull = choices.fold(Interval::EMPTY, Interval::hull);
        if hull.is_empty() { self.widest[id] } else { hull }
    }

    fn deeper(&self) -> Self {
        Self { depth: self.depth.saturating_sub(1), ..*self }
    }

    fn own_position(&self) -> Option<i128> {
        let series = self.values.model.field(self.next_node).filter(|_| self.is_own_term)?.series;
        Some(self.values.nodes[series].position as i128)
    }

    fn element(&self, id: NodeId, position: Option<i128>) -> Interval {
        let is_started = id < self.next_node || id == self.next_node && self.candidate.is_some();
        let known = position.filter(|_| is_started).and_then(|position| {
            if id == self.next_node && position == self.values.nodes[id].position as i128 {
                return self.candidate;
            }
            Some(Interval::point(
                self.values.entries[self.values.element(id, position)?].value()?.measure(),
            ))
        });
        known.unwrap_or_else(|| self.of_field(id))
    }

    /// `None` if it is still to come.
    fn cell(&self, id: NodeId, (row, column): (i128, i128)) -> Option<Interval> {
        if id > self.next_node || id == self.next_node && self.candidate.is_none() {
            return None;
        }
        let position = |node: NodeId| self.values.nodes[node].position as i128;
        if id == self.next_node && (row, column) == (position(id - 1), position(id)) {
            return self.candidate;
        }
        let at = self.values.cell(id, row, column)?;
        Some(Interval::point(self.values.entries[at].value()?.measure()))
    }

    /// The value of a text that is known already, or is the candidate.
    fn known<'e>(&'e self, side: &'e Expr) -> Option<Evaluated<'e>> {
        match side.op {
            _ if side.latest < self.next_node => self.values.evaluate(side),
            Op::Name(id) if id == self.next_node => self.text.map(Evaluated::Text),
            Op::Element(id) if id == self.next_node && self.is_own_term => {
                self.text.map(Evaluated::Text)
            }
            _ => None,
        }
    }

    fn compare_texts(&self, comparison: Relation, sides: &[Expr]) -> Interval {
        let sides = self.known(&sides[0]).zip(self.known(&sides[1]));
        let holds = sides.and_then(|(left, right)| compare(comparison, left, right));
        holds.map_or(Interval::MAYBE, |holds| Interval::point(holds.into()))
    }

    fn compare_long(&self, comparison: Relation, sides: &[Expr]) -> Interval {
        let sides = self.known(&sides[0]).zip(self.known(&sides[1]));
        let order = sides.map(|(left, right)| long::compare(&left.digits(), &right.digits()));
        order.map_or(Interval::MAYBE, |order| Interval::point(comparison.holds(order).into()))
    }

    /// Adds the terms so far, the candidate's and those to come. `None` if there is no telling.
    fn fold(&self, fold: &Fold, total: &mut Total) -> Option<()> {
        let (model, here) = (self.values.model, self.next_node);
        let ahead = Self { is_own_term: false, ..*self };
        if here < fold.root || here == fold.root && self.candidate.is_none() {
            total.add(ahead.terms_within(model.nodes[fold.root].parent, fold), || {
                ahead.of(&fold.term)
            });
            return Some(());
        }
        if !fold.is_running || self.candidate.is_none() {
            return None;
        }
        if let Some(so_far) = self.values.total(total.arithmetic, fold)? {
            total.add(Interval::point(1), || Interval::point(so_far));
        }
        let shared = model.outward(fold.driver).find(|&id| model.encloses(id, here))?;
        let own = Self { is_own_term: here == fold.driver, ..*self };
        if here <= fold.driver {
            total.add(ahead.terms_within(shared, fold), || own.of(&fold.term));
        }
        for series in model.outward(shared).take_while(|&id| id >= fold.root) {
            let progress = &self.values.nodes[series];
            if model.count(series).is_some() && progress.position < progress.count {
                let unknown = Self { next_node: series, candidate: None, text: None, ..ahead };
                let later = if self.is_even { own } else { unknown };
                let left = Interval::point((progress.count - progress.position) as i128);
                total.add(left.times(later.terms_within(series, fold)), || later.of(&fold.term));
            }
        }
        Some(())
    }

    /// How many terms one round of `outer` has.
    fn terms_within(&self, outer: NodeId, fold: &Fold) -> Interval {
        let model = self.values.model;
        let factors = model.outward(fold.driver).take_while(|&id| id != outer).map(|id| {
            let is_taken = self.is_even && model.encloses(id, self.next_node);
            match model.count(id).filter(|_| id != fold.driver || fold.per_element) {
                Some(_) if self.depth == 0 => Interval::NATURAL,
                Some(count) => Interval::NATURAL.toward(self.deeper().of(count)),
                None if matches!(model.nodes[id].kind, Construct::Block) && !is_taken => {
                    Interval::MAYBE
                }
                None => Interval::point(1),
            }
        });
        factors.fold(Interval::point(1), Interval::times)
    }
}

fn measure(value: Evaluated) -> Interval {
    Interval::point(match value {
        Evaluated::Number(number) => number,
        Evaluated::Text(text) => text.len() as i128,
    })
}

struct Total {
    arithmetic: Arithmetic,
    value: Interval,
}

impl Total {
    fn new(arithmetic: Arithmetic) -> Self {
        let neutral = match arithmetic {
            Arithmetic::Min => i128::MAX,
            Arithmetic::Max => i128::MIN,
            _ => 0,
        };
        Self { arithmetic, value: Interval::point(neutral) }
    }

    fn add(&mut self, count: Interval, term: impl FnOnce() -> Interval) {
        self.value = match self.arithmetic {
            _ if count.high == 0 => self.value,
            Arithmetic::Add => self.value.apply(Arithmetic::Add, count.times(term())),
            extreme if count.low == 0 => self.value.hull(self.value.apply(extreme, term())),
            extreme => self.value.apply(extreme, term()),
        };
    }
}
