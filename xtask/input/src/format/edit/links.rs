//! What in a format follows the size of a field: counts, lengths, and indices into those.

use crate::format::model::expr::{Arithmetic, Expr, Op, SiteId};
use crate::format::model::{Alternative, Model};

/// `factor * size + offset`
#[derive(Clone, Copy)]
pub struct Linear {
    /// The field whose number, or whose length, is the size.
    pub size: SiteId,
    pub factor: i128,
    pub offset: i128,
}

/// How one site follows sizes.
#[derive(Clone, Copy, Default)]
pub struct Ties {
    /// A list's length, or a repeat's rounds.
    pub count: Option<Linear>,
    /// A string's length.
    pub length: Option<Linear>,
    /// Its values are positions among as many things as this size, and this is the first position.
    pub index: Option<(SiteId, i128)>,
    /// Its values are earlier positions of its own list.
    pub is_parent: bool,
}

/// One for each site.
pub fn ties(model: &Model) -> Vec<Ties> {
    let mut all: Vec<Ties> = Vec::new();
    for id in 0..model.sites.len() {
        let mut ties =
            Ties { count: model.count(id).and_then(|it| linear(it, &[])), ..Ties::default() };
        all.push(ties);
        for choice in model.field(id).iter().flat_map(|field| &field.choices) {
            match choice {
                Alternative::Letters(_, lengths) => {
                    let (low, high) = (linear(&lengths.low, &[]), linear(&lengths.high, &[]));
                    let same = |it: Linear| (it.size, it.factor, it.offset);
                    ties.length = high.filter(|_| low.map(same) == high.map(same));
                }
                Alternative::Numbers(range) => {
                    let bound = linear(&range.high, &all);
                    // In `r: 1..=n, l: 1..=r` both are indices, and `r: l..n` counts from zero as `l` does.
                    let like = |it: Option<Linear>| all[it?.size].index;
                    let is_open = bound.is_some_and(|it| it.offset < 0);
                    let first = match range.low.constant() {
                        Some(0) if is_open || range.high.contains(is_position) => 0,
                        _ => like(linear(&range.low, &[])).map_or(1, |it| it.1),
                    };
                    let is_count = |size| {
                        all.iter().any(|it| it.count.is_some_and(|count| count.size == size))
                    };
                    let inherited = like(bound.filter(|it| !is_count(it.size)));
                    let own = bound.filter(|it| it.factor == 1).map(|it| (it.size, first));
                    ties.index = inherited.or(own).or(ties.index);
                    ties.is_parent |= range.high.contains(is_position);
                }
                Alternative::Word(_) => {}
            }
        }
        all[id] = ties;
    }
    all
}

fn is_position(op: &Op) -> bool {
    matches!(op, Op::Position(_))
}

/// A position counts as the size of its series, if `ties` knows that.
fn linear(expr: &Expr, ties: &[Ties]) -> Option<Linear> {
    let arithmetic = match expr.op {
        Op::Name(size) => return Some(Linear { size, factor: 1, offset: 0 }),
        Op::Len => return linear(&expr.args[0], ties),
        Op::Position(series) => {
            return ties.get(series)?.count.map(|it| Linear { offset: 0, ..it });
        }
        Op::Arithmetic(arithmetic) => arithmetic,
        _ => return None,
    };
    let [left, right] = &expr.args[..] else { return None };
    let (inner, constant) = match right.constant() {
        Some(constant) => (linear(left, ties)?, constant),
        None if arithmetic == Arithmetic::Subtract => return None,
        None => (linear(right, ties)?, left.constant()?),
    };
    let apply = |value| arithmetic.apply(value, constant);
    match arithmetic {
        Arithmetic::Add | Arithmetic::Subtract => {
            Some(Linear { offset: apply(inner.offset)?, ..inner })
        }
        Arithmetic::Multiply if (1..1000).contains(&constant) => {
            Some(Linear { factor: apply(inner.factor)?, offset: apply(inner.offset)?, ..inner })
        }
        Arithmetic::Min => Some(inner),
        _ => None,
    }
    .filter(|it| it.factor < 1000 && it.offset.unsigned_abs() < 1000)
}
