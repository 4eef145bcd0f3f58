//! Evaluates an expression on the input so far. It has no value on overflow, or past the end of a list.

use std::borrow::Cow;

use super::values::{Content, Value, Values};
use crate::format::model::expr::{Arithmetic, Expr, Fold, NodeId, Op, Relation};
use crate::format::model::interval::Interval;
use crate::format::model::{RangeExpr, long};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evaluated<'a> {
    Number(i128),
    Text(&'a [u8]),
}

/// The term of a fold that is being evaluated.
#[derive(Clone, Copy, Default)]
struct Term {
    /// A name within this node means the value that it had at this index of the entries.
    as_of: Option<(NodeId, usize)>,
    position: usize,
}

impl<'a> From<&'a Value> for Evaluated<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Number(number) => Self::Number(*number),
            Value::Text(text) => Self::Text(text),
        }
    }
}

impl<'a> Evaluated<'a> {
    /// Of an integer, long or not.
    pub fn digits(self) -> Cow<'a, [u8]> {
        match self {
            Self::Number(number) => number.to_string().into_bytes().into(),
            Self::Text(text) => text.into(),
        }
    }

    fn owned(self) -> Value {
        match self {
            Self::Number(number) => Value::Number(number),
            Self::Text(text) => Value::Text(text.into()),
        }
    }
}

impl Values<'_> {
    /// The least and the greatest that a long integer may be.
    pub fn long_bounds<'a>(&'a self, bounds: &'a RangeExpr) -> Option<[Cow<'a, [u8]>; 2]> {
        Some([self.evaluate(&bounds.low)?.digits(), self.evaluate(&bounds.high)?.digits()])
    }

    /// The index in the entries of a cell of the latest table whose rows are `id`.
    pub fn cell(&self, id: NodeId, row: i128, column: i128) -> Option<usize> {
        self.cell_in(id, [row, column], &Term::default())
    }

    pub fn evaluate<'a>(&'a self, expr: &'a Expr) -> Option<Evaluated<'a>> {
        self.value_in(expr, &Term::default())
    }

    #[inline]
    pub fn number(&self, expr: &Expr) -> Option<i128> {
        // Nearly every bound is one of the first two.
        match expr.op {
            Op::Number(number) => Some(number),
            Op::Name(id) => self.entries[self.start(id)?].number(),
            _ => self.number_in(expr, &Term::default()),
        }
    }

    pub fn holds(&self, condition: &Expr) -> bool {
        self.number(condition) == Some(1)
    }

    #[inline]
    pub fn interval(&self, bounds: &RangeExpr) -> Interval {
        match (self.number(&bounds.low), self.number(&bounds.high)) {
            (Some(low), Some(high)) => Interval::new(low, high),
            _ => Interval::EMPTY,
        }
    }

    /// The index in the entries of the element at `position` of the latest list `id`.
    pub fn element(&self, id: NodeId, position: i128) -> Option<usize> {
        self.element_in(id, position, &Term::default())
    }

    /// The total of the terms so far, with an inner `None` if there are none.
    pub fn total(&self, arithmetic: Arithmetic, fold: &Fold) -> Option<Option<i128>> {
        self.total_in(arithmetic, fold, &Term::default())
    }

    fn start_in(&self, id: NodeId, term: &Term) -> Option<usize> {
        match term.as_of {
            Some((root, as_of)) if self.model.encloses(root, id) => {
                if self.entries[as_of].node() == id && !self.model.is_list(id) {
                    return Some(as_of);
                }
                let starts = &self.nodes[id].starts;
                let earlier = starts.partition_point(|&start| start as usize <= as_of);
                Some(starts[earlier.checked_sub(1)?] as usize)
            }
            _ => self.start(id),
        }
    }

    fn element_in(&self, id: NodeId, position: i128, term: &Term) -> Option<usize> {
        let start = self.start_in(id, term)?;
        let at = start.checked_add(usize::try_from(position).ok()?)?;
        (start < at && at < self.entries[start].end(start).min(self.entries.len())).then_some(at)
    }

    fn cell_in(&self, id: NodeId, place: [i128; 2], term: &Term) -> Option<usize> {
        let [row, column] = place.map(|it| usize::try_from(it).ok()?.checked_sub(1));
        // Each row has two entries before its values: the start of a round, and of a list.
        let start = self.start_in(id - 1, term)?;
        let first_list = self.entries.get(start + 2).filter(|entry| entry.node() == id)?;
        let width = match first_list.end(start + 2) {
            usize::MAX => self.nodes[id].count,
            end => end - (start + 3),
        };
        let offset = row?
            .checked_mul(width.checked_add(2)?)?
            .checked_add(column.filter(|&it| it < width)?)?;
        let at = offset.checked_add(start + 3)?;
        (at < self.entries[start].end(start).min(self.entries.len())).then_some(at)
    }

    fn value_in<'a>(&'a self, expr: &'a Expr, term: &Term) -> Option<Evaluated<'a>> {
        let at = match &expr.op {
            Op::Text(text) => return Some(Evaluated::Text(text)),
            Op::Letter => {
                let at = usize::try_from(self.number_in(&expr.args[1], term)?).ok()?;
                let text = self.text_in(&expr.args[0], term)?;
                return text.get(at.checked_sub(1)?..at).map(Evaluated::Text);
            }
            Op::Name(id) => self.start_in(*id, term),
            Op::At(id) if expr.args.len() == 2 => {
                let index = |at: usize| self.number_in(&expr.args[at], term);
                self.cell_in(*id, [index(0)?, index(1)?], term)
            }
            Op::At(id) => self.element_in(*id, self.number_in(&expr.args[0], term)?, term),
            Op::Element(id) => self.element_in(*id, term.position as i128, term),
            _ => return self.number_in(expr, term).map(Evaluated::Number),
        };
        self.entries[at?].value().map(Evaluated::from)
    }

    fn text_in<'a>(&'a self, expr: &'a Expr, term: &Term) -> Option<&'a [u8]> {
        if let Evaluated::Text(text) = self.value_in(expr, term)? { Some(text) } else { None }
    }

    fn number_in(&self, expr: &Expr, term: &Term) -> Option<i128> {
        let arg = |at: usize| self.number_in(&expr.args[at], term);
        match &expr.op {
            Op::Number(number) => Some(*number),
            Op::Name(id) => self.entries[self.start_in(*id, term)?].number(),
            Op::Text(_) | Op::Letter | Op::At(_) | Op::Element(_) => {
                let value = self.value_in(expr, term)?;
                if let Evaluated::Number(number) = value { Some(number) } else { None }
            }
            Op::Position(id) => Some(self.nodes[*id].position as i128),
            Op::TermPosition => Some(term.position as i128),
            Op::Len => Some(self.text_in(&expr.args[0], term)?.len() as i128),
            Op::Occurrences => {
                let text = self.text_in(&expr.args[0], term)?;
                self.spend(text.len() as u64 / 16);
                Some(match self.text_in(&expr.args[1], term)? {
                    [letter] => text.iter().filter(|&it| it == letter).count() as i128,
                    whole => (whole == text).into(),
                })
            }
            Op::Not => Some(1 - arg(0)?),
            Op::And => {
                if arg(0)? == 0 {
                    Some(0)
                } else {
                    arg(1)
                }
            }
            Op::Or => {
                if arg(0)? == 1 {
                    Some(1)
                } else {
                    arg(1)
                }
            }
            Op::Abs => arg(0)?.checked_abs(),
            Op::Arithmetic(arithmetic) => arithmetic.apply(arg(0)?, arg(1)?),
            Op::Compare(comparison) => Some(comparison.holds(arg(0)?.cmp(&arg(1)?)).into()),
            Op::CompareText(comparison) => {
                let value = |at: usize| self.value_in(&expr.args[at], term);
                compare(*comparison, value(0)?, value(1)?).map(i128::from)
            }
            Op::CompareLong(comparison) => {
                let digits = |at: usize| Some(self.value_in(&expr.args[at], term)?.digits());
                Some(comparison.holds(long::compare(&digits(0)?, &digits(1)?)).into())
            }
            Op::Members(pool) if expr.args.is_empty() => {
                Some(self.pool_size(*pool).members as i128)
            }
            Op::Members(pool) => {
                let member = expr.args.iter().map(|arg| Some(self.value_in(arg, term)?.owned()));
                Some(self.pool_count(*pool, member.collect::<Option<_>>()?) as i128)
            }
            Op::Fold(arithmetic, parts) => {
                let mut total = (*arithmetic == Arithmetic::Add).then_some(0);
                for part in parts {
                    if let Some(more) = self.total_in(*arithmetic, part, term)? {
                        total = Some(total.map_or(Some(more), |it| arithmetic.apply(it, more))?);
                    }
                }
                total
            }
        }
    }

    fn total_in(&self, arithmetic: Arithmetic, fold: &Fold, outer: &Term) -> Option<Option<i128>> {
        let start = self.start_in(fold.root, outer)?;
        let stamp = fold.outside.iter().map(|&id| self.nodes[id].stamp).max().unwrap_or(0);
        let mut total_index = self.running_totals[fold.total_index].borrow_mut();
        if total_index.key != (start, stamp) || total_index.scanned < start {
            (total_index.key, total_index.scanned) = ((start, stamp), start);
            total_index.totals.clear();
        }
        let by_group = !fold.per_element && self.model.is_list(fold.driver);
        let mut total = total_index.totals.last().map(|total| total.1);
        for at in total_index.scanned..self.entries[start].end(start).min(self.entries.len()) {
            let entry = &self.entries[at];
            if entry.node() == fold.driver
                && by_group == matches!(entry.content, Content::Group { .. })
            {
                let as_of =
                    if fold.root == fold.driver { outer.as_of } else { Some((fold.root, at)) };
                let term = Term { as_of, position: entry.position() };
                let more = self.number_in(&fold.term, &term).filter(|_| self.spend(1))?;
                let sum = total.map_or(Some(more), |total| arithmetic.apply(total, more))?;
                total_index.totals.push((at, sum));
                total = Some(sum);
            }
            total_index.scanned = at + 1;
        }
        Some(total)
    }
}

/// A number and a text are unequal, and have no order.
pub fn compare(comparison: Relation, left: Evaluated, right: Evaluated) -> Option<bool> {
    let are_alike = std::mem::discriminant(&left) == std::mem::discriminant(&right);
    let needs_order = matches!(comparison, Relation::Less | Relation::AtMost);
    (are_alike || !needs_order).then(|| comparison.holds(left.cmp(&right)))
}
