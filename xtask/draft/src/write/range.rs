//! Finds the bounds that the conditions give a field, and writes them as a range.

use super::{Writer, decimal, has_sum};
use crate::formula::{Expr, Function, Name, Relation};
use crate::model::{Id, Place};
use crate::pattern::pattern;

/// A bound may come through so many later variables, as that of `a` does in `a ≤ b ≤ c ≤ 9`.
const LONGEST_DETOUR: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Low,
    High,
}

pub struct Bound {
    value: Expr,
    /// How far inside the value the bound lies: 1 for a `<`.
    inset: i128,
    place: Place,
    /// The condition that says just this.
    source: Option<usize>,
}

impl Writer<'_> {
    /// Notes that its range says all that the conditions behind its bounds do.
    pub(super) fn use_bounds(&mut self, id: Id) {
        for source in [Side::Low, Side::High]
            .map(|side| self.bound(id, side, 0)?.source)
            .into_iter()
            .flatten()
        {
            self.is_condition_used[source] = true;
            self.in_ranges.push((source, id));
        }
    }

    /// Of its numbers, or of its strings' lengths.
    pub(super) fn range(&mut self, id: Id) -> String {
        self.use_bounds(id);
        let [low, high] = [(Side::Low, "lower"), (Side::High, "upper")].map(|(side, word)| {
            let text = self.bound_as_text(id, side);
            text.unwrap_or_else(|| {
                self.lack(format!("no {word} bound of {} was found", self.names[id]))
            })
        });
        if self.input.is_flat
            && pattern!(r"^2(?:[1-3]\d|[56][0-3])$").is_match(&high)
            && high != "250"
        {
            self.written.checks.push(format!(
                "the bound {high} of {} may be 2^{}",
                self.names[id],
                &high[1..]
            ));
        }
        let is_open = self
            .bound(id, Side::High, 0)
            .is_some_and(|it| it.inset == 1 && it.value.small().is_none());
        match high.strip_suffix("-1").filter(|_| is_open) {
            _ if low == high && low != "?" => {
                if low[1..].contains('-') && !self.input.variables[id].is_text {
                    format!("({low})")
                } else {
                    low
                }
            }
            Some(end) => format!("{low}..{end}"),
            None => format!("{low}..={high}"),
        }
    }

    /// The notation takes a decimal's places from its bounds, so they are written out in full.
    pub(super) fn decimal_range(&mut self, id: Id, places: usize) -> String {
        self.use_bounds(id);
        let [low, high] =
            [(Side::Low, "lower", 1), (Side::High, "upper", -1)].map(|(side, word, inward)| {
                let units = self.bound(id, side, 0).and_then(|bound| {
                    let text = self.text(&bound.value, self.at_top())?;
                    decimal::in_units(&text, places)?.checked_add(inward * bound.inset)
                });
                units.map(|units| decimal::written(units, places)).unwrap_or_else(|| {
                    self.lack(format!("no {word} bound of {} was found", self.names[id]))
                })
            });
        format!("{low}..={high}")
    }

    pub(super) fn bound_as_text(&self, id: Id, side: Side) -> Option<String> {
        let Bound { value, inset, place, .. } = self.bound(id, side, 0)?;
        let text = self.text(
            &value.plus(if side == Side::Low { inset } else { -inset }),
            self.in_range_of(id, place),
        )?;
        // For `p_2, …, p_n`, the statement's `i - 1` is the format's `i`.
        Some(text.replace("i+1-1", "i"))
    }

    /// The first bound that can be written here. `detours` counts the later variables passed through.
    pub(super) fn bound(&self, id: Id, side: Side, detours: usize) -> Option<Bound> {
        let variable = &self.input.variables[id];
        let (mut indirect, mut by_total) = (None, None);
        for at in self.conditions_about(id) {
            let condition = &self.input.conditions[at];
            let (place, inset) =
                (condition.place, i128::from(condition.relation == Relation::Less));
            let is_it = |name: &Name| {
                self.input.meant(name, place).contains(&id) && self.is_whole(name, id)
            };
            let is_own = |expr: &Expr| match expr {
                Expr::Call(Function::Abs, inner) if variable.is_text => {
                    inner[0].name().is_some_and(is_it)
                }
                _ => expr.name().is_some_and(is_it) && !variable.is_text,
            };
            let (left, right) = (&condition.left, &condition.right);
            let value = match (condition.relation, side, left) {
                (Relation::Unequal, ..) => continue,
                (Relation::Equal, ..) | (_, Side::High, _) if is_own(left) => right.clone(),
                (Relation::Equal, ..) | (_, Side::Low, _) if is_own(right) => left.clone(),
                (_, Side::High, Expr::Call(Function::Abs, inner)) if is_own(&inner[0]) => {
                    right.clone()
                }
                (_, Side::Low, Expr::Call(Function::Abs, inner)) if is_own(&inner[0]) => {
                    Expr::Call(Function::Negate, vec![right.clone()])
                }
                (_, Side::High, _) if left.parts().into_iter().any(is_own) && is_growing(left) => {
                    let bound = Bound { value: right.clone(), inset, place, source: None };
                    by_total =
                        by_total.or(self.text(right, self.in_range_of(id, place)).map(|_| bound));
                    continue;
                }
                // Sizes whose product is positive are so themselves.
                (_, Side::Low, _)
                    if left.small() > Some(0)
                        && is_product(right)
                        && right.parts().into_iter().any(is_own) =>
                {
                    by_total = by_total.or(Some(Bound {
                        value: Expr::number(1),
                        inset: 0,
                        place,
                        source: None,
                    }));
                    continue;
                }
                _ => continue,
            };
            if !has_sum(&value) && self.text(&value, self.in_range_of(id, place)).is_some() {
                return Some(Bound {
                    value,
                    inset,
                    place,
                    source: Some(at).filter(|_| detours == 0),
                });
            }
            let later = match &value {
                Expr::Call(Function::Abs, inner) => inner[0].name(),
                // A sum is at least its least term, unless that is negative.
                Expr::Call(Function::Sum, term) if side == Side::Low => term[0].name(),
                _ => value.name(),
            };
            let later = later.and_then(|name| {
                self.input.meant(name, place).into_iter().find(|&other| other > id)
            });
            let further = later
                .filter(|_| detours < LONGEST_DETOUR && indirect.is_none())
                .and_then(|it| self.bound(it, side, detours + 1))
                .filter(|it| !has_sum(&value) || it.value.small().is_some_and(|least| least >= 0));
            indirect = indirect.or(further.map(|it| Bound { inset: it.inset + inset, ..it }));
        }
        let least = variable
            .least
            .or(variable.is_text.then_some(1))
            .or(variable.is_permutation.then_some(1))
            .filter(|_| side == Side::Low)
            .or(variable.is_one_letter.then_some(1));
        let least = least.map(|it| Bound {
            value: Expr::number(it),
            inset: 0,
            place: Place::default(),
            source: None,
        });
        indirect.or(by_total).or(least)
    }

    /// `a_i` is all of a list, and `a_1` only an element.
    fn is_whole(&self, name: &Name, id: Id) -> bool {
        let is_element = |index: &Expr| {
            index.small().is_some()
                || index.name().is_none_or(|it| {
                    it.base != "i" && it.base != "j" && !self.input.namesakes(it).is_empty()
                })
        };
        !self.input.variables[id].suffix.is_empty() || !name.indices.iter().any(is_element)
    }
}

/// Whether it is a sum or a product, so that a bound on it bounds each of its positive parts.
fn is_growing(expr: &Expr) -> bool {
    expr.parts().iter().all(|part| {
        matches!(
            part,
            Expr::Name(_)
                | Expr::Binary(_, '+' | '*', _)
                | Expr::Call(Function::Sum | Function::Abs, _)
        )
    })
}

fn is_product(expr: &Expr) -> bool {
    expr.parts().iter().all(|part| matches!(part, Expr::Name(_) | Expr::Binary(_, '*', _)))
}
