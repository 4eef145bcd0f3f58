//! Finds the nearest value that leaves the later conditions possible.
//!
//! Whole intervals are ruled out at once, in steps that double and halve. So one search serves
//! `a < b`, `x % 100 == 0`, `sum(n) <= 2e5` and `sum(a) == s` alike.

use super::bounds::Bounds;
use super::spec::Spec;
use crate::format::model::Alternative;
use crate::format::model::expr::NodeId;
use crate::format::model::interval::Interval;
use crate::format::run::values::Value;
use crate::format::run::walk::Slot;

/// After so many steps a search gives the place that it has come to.
const MAX_STEPS: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// Rules out only what no input has.
    Legal,
    /// Also what would be too large to make.
    Makeable,
    /// Also what takes more than an even share of a budget.
    Share,
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub spec: &'a Spec,
    pub slot: &'a Slot<'a>,
    pub strictness: Strictness,
}

impl Search<'_> {
    /// The node of a condition that no number or length in `candidate` can meet.
    pub fn obstacle(&self, candidate: Interval, text: Option<&[u8]>) -> Option<NodeId> {
        let Slot { values, id, .. } = *self.slot;
        let bounds = Bounds::new(values, &self.spec.widest).supposing(id, candidate, text);
        let bounds = if self.strictness == Strictness::Share { bounds.evenly() } else { bounds };
        // With `count(g, "#") <= 5`, earlier rows may have too many. They are repaired at the end.
        let is_later_row = self.slot.field.alphabet().is_some() && self.slot.position() > 1;
        let mut guards = self.spec.guards(id).filter(|guard| match self.strictness {
            Strictness::Legal => !guard.is_limit,
            Strictness::Makeable => !(is_later_row && guard.counts_letters),
            Strictness::Share => guard.is_budget,
        });
        let broken = guards.find(|guard| {
            values.spend(1 + guard.condition.nodes as u64 / 8);
            bounds.of(&guard.condition).high == 0
        });
        broken.map(|guard| guard.node)
    }

    fn is_open(&self, candidate: Interval) -> bool {
        self.obstacle(candidate, None).is_none()
    }

    pub fn accepts(&self, value: &Value) -> bool {
        let text = if let Value::Text(text) = value { Some(&text[..]) } else { None };
        self.slot.check(value).is_ok()
            && (!self.spec.is_guarded(self.slot.id)
                || self.obstacle(Interval::point(value.measure()), text).is_none())
    }

    /// The range of a choice, less what `sorted` rules out.
    #[inline]
    pub fn range(&self, choice: usize) -> Interval {
        let Slot { values, id, field, ranges } = *self.slot;
        let mut range = ranges[choice];
        if !field.sorted || !matches!(field.choices[choice], Alternative::Numbers(_)) {
            return range;
        }
        if let Some(Value::Number(previous)) = values.previous(id) {
            range.low = range.low.max(previous.saturating_add(field.distinct.into()));
        }
        let is_in_every_round = field.series == id || field.series == values.model.nodes[id].parent;
        if field.distinct && is_in_every_round && field.range().is_some() {
            let is_fixed = field.range().is_some_and(|it| it.high.latest < field.series);
            let top = if is_fixed { range.high } else { self.spec.widest[id].high };
            let left = (self.slot.count() - self.slot.position()) as i128;
            range.high = range.high.min(top.saturating_sub(left));
        }
        range
    }

    /// The first value on the way from `from` to `to` that is not ruled out, by a condition or a property.
    pub fn first(&self, from: i128, to: i128) -> Option<i128> {
        let Slot { values, id, field, .. } = *self.slot;
        let may_be_taken = field.distinct && !field.sorted && field.alphabet().is_none();
        let (is_choosy, mut from) = (field.is_choosy() && field.range().is_some(), from);
        loop {
            let found = if self.spec.is_guarded(id) { self.first_open(from, to)? } else { from };
            let value = Value::Number(found);
            let is_refused = may_be_taken && values.is_taken(id, &value)
                || is_choosy && self.slot.check_choosy(&value).is_err();
            if !is_refused || !values.spend(1) {
                return Some(found);
            }
            from = step(found, to, 1).filter(|_| found != to)?;
            if let Some((pool, column)) = self.slot.required_pool() {
                let member = values.member_near(pool, column, &Value::Number(from), found < to)?;
                from = Some(member.measure())
                    .filter(|&it| Interval::between(from, to).contains(it))?;
            }
        }
    }

    fn first_open(&self, from: i128, to: i128) -> Option<i128> {
        if self.is_open(Interval::point(from)) {
            return Some(from);
        } else if from == to || !self.is_open(Interval::between(from, step(to, from, 1)?)) {
            // As when a budget is used up.
            return self.is_open(Interval::point(to)).then_some(to);
        }
        let (mut at, mut width, mut is_narrowing) = (from, 1_u128, false);
        for _ in 0..MAX_STEPS {
            let end = step(at, to, width - 1)?;
            if !self.is_open(Interval::between(at, end)) {
                at = step(end, to, 1).filter(|_| end != to)?;
                is_narrowing &= width > 1;
                width = if is_narrowing { width / 2 } else { width.saturating_mul(2) };
            } else if width == 1 {
                break;
            } else {
                (width, is_narrowing) = (width / 2, true);
            }
        }
        Some(at)
    }

    /// `wanted`, or else the next value above it in `range`, or else below it.
    pub fn near(&self, wanted: i128, range: Interval) -> Option<i128> {
        let wanted = Some(range.nearest(wanted)).filter(|_| !range.is_empty())?;
        self.first(wanted, range.high).or_else(|| self.first(wanted, range.low))
    }

    /// `range` without what is ruled out at its ends.
    pub fn narrowed(&self, range: Interval) -> Option<Interval> {
        let low = self.first_open(range.low, range.high).filter(|_| !range.is_empty())?;
        Some(Interval::new(low, self.first_open(range.high, low)?))
    }

    /// The most that the value may be if those to come are as large: 20 for ten tests under
    /// `sum(n) <= 200`.
    pub fn share(&self, range: Interval) -> i128 {
        let even = Search { strictness: Strictness::Share, ..*self };
        let (mut low, mut high) = (range.low, range.high);
        if even.is_open(Interval::point(high)) || !even.is_open(range) {
            return high;
        }
        while low < high {
            let middle = high.wrapping_sub_unsigned(high.abs_diff(low) / 2);
            match even.is_open(Interval::new(middle, range.high)) {
                true => low = middle,
                false => high = middle - 1,
            }
        }
        low
    }
}

/// `distance` from `from` in the direction of `to`, and no further than that.
fn step(from: i128, to: i128, distance: u128) -> Option<i128> {
    let distance = distance.min(from.abs_diff(to));
    if from < to {
        from.checked_add_unsigned(distance)
    } else {
        from.checked_sub_unsigned(distance)
    }
}
