//! What depends on a size: with `n`, the count of `a[n]`, the length of a string of `n`, and the
//! index `l: 1..=n`.

use crate::format::model::expr::{Arithmetic, Expr, NodeId, Op};
use crate::format::model::{Alternative, Model};

/// `factor * size + offset`
#[derive(Clone, Copy)]
pub struct Linear {
    /// The field whose number, or whose length, is the size.
    pub size: NodeId,
    pub factor: i128,
    pub offset: i128,
}

/// How one node follows sizes.
#[derive(Clone, Copy, Default)]
pub struct Links {
    /// A list's length, or a repeat's rounds.
    pub count: Option<Linear>,
    /// A string's length.
    pub length: Option<Linear>,
    /// Its values are indices: the size that they run up to, and whether they start at 0 or 1.
    pub index: Option<(NodeId, i128)>,
    /// Its values are earlier positions of its own list.
    pub is_parent: bool,
}

/// One for each node.
pub fn links(model: &Model) -> Vec<Links> {
    let mut all: Vec<Links> = Vec::new();
    for id in 0..model.nodes.len() {
        let mut links =
            Links { count: model.count(id).and_then(|it| linear(it, &[])), ..Links::default() };
        all.push(links);
        for choice in model.field(id).iter().flat_map(|field| &field.choices) {
            match choice {
                Alternative::Letters(_, lengths) => {
                    let (low, high) = (linear(&lengths.low, &[]), linear(&lengths.high, &[]));
                    let same = |it: Linear| (it.size, it.factor, it.offset);
                    links.length = high.filter(|_| low.map(same) == high.map(same));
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
                    links.index = inherited.or(own).or(links.index);
                    links.is_parent |= range.high.contains(is_position);
                }
                Alternative::Word(_) => {}
            }
        }
        all[id] = links;
    }
    all
}

fn is_position(op: &Op) -> bool {
    matches!(op, Op::Position(_))
}

/// A position counts as the size of its series, if `links` knows that.
fn linear(expr: &Expr, links: &[Links]) -> Option<Linear> {
    let arithmetic = match expr.op {
        Op::Name(size) => return Some(Linear { size, factor: 1, offset: 0 }),
        Op::Len => return linear(&expr.args[0], links),
        Op::Position(series) => {
            return links.get(series)?.count.map(|it| Linear { offset: 0, ..it });
        }
        Op::Arithmetic(arithmetic) => arithmetic,
        _ => return None,
    };
    let [left, right] = &expr.args[..] else { return None };
    let (inner, constant) = match right.constant() {
        Some(constant) => (linear(left, links)?, constant),
        None if arithmetic == Arithmetic::Subtract => return None,
        None => (linear(right, links)?, left.constant()?),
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
