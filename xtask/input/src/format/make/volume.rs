//! How long an input will be, from its sizes alone, and caps that keep it within a length.

use super::blueprint::Style;
use super::layout::scales;
use super::numbers::Numbers;
use crate::format::model::Field;
use crate::format::model::expr::{Expr, NodeId, Op};
use crate::format::study::Spec;
use crate::shape::{Random, RandomSource};

/// A value for each node that is a size, as a layout's `reached` has.
#[derive(Clone)]
pub struct Sizes(pub Vec<i128>);

impl Sizes {
    /// Any field but a size is taken at its greatest.
    fn of(&self, spec: &Spec, expr: &Expr) -> i128 {
        match (&expr.op, &expr.args[..]) {
            (Op::Number(number), _) => *number,
            (Op::Name(id) | Op::At(id), _) if scales(spec, *id) => self.0[*id],
            (Op::Name(id) | Op::At(id), _) => spec.widest[*id].high,
            (Op::Arithmetic(arithmetic), [left, right]) => {
                arithmetic.apply(self.of(spec, left), self.of(spec, right)).unwrap_or(i128::MAX)
            }
            _ => 1,
        }
    }

    /// The length of a list, or the rounds of a repeat. It is 1 for any other node.
    pub fn count(&self, spec: &Spec, id: NodeId) -> i128 {
        spec.model.count(id).map_or(1, |count| self.of(spec, count).max(1))
    }

    /// About how many values and letters the input has.
    pub fn volume(&self, spec: &Spec) -> i128 {
        let of_field = |(id, field): (NodeId, &Field)| {
            let letters = match field.bounds().next() {
                _ if field.member_of().is_some() => 1,
                Some(_) if field.alphabet().is_some() && scales(spec, id) => self.0[id],
                Some(length) if field.alphabet().is_some() => self.of(spec, &length.high),
                _ => 1,
            };
            let counts = spec.model.outward(id).map(|outer| self.count(spec, outer));
            counts.fold(letters.max(1), i128::saturating_mul)
        };
        spec.model.fields().map(of_field).fold(0, i128::saturating_add)
    }

    /// Halves sizes until the volume is at most `most`. One size is spared for as long as it can be,
    /// so that a grid comes out long and thin as well as square.
    pub fn fit(&mut self, spec: &Spec, most: i128, random: &mut Random) {
        let fields: Vec<_> = (0..self.0.len()).filter(|&id| scales(spec, id)).collect();
        let spared = (!fields.is_empty() && random.one_in(2)).then(|| random.one_of(&fields));
        while self.volume(spec) > most {
            let volume = self.volume(spec);
            let helps = |&id: &NodeId| {
                let mut halved = self.clone();
                halved.0[id] /= 2;
                self.0[id] > 1 && halved.volume(spec) <= volume - volume / 16
            };
            let candidates = fields.iter().copied().filter(helps);
            let Some(id) = candidates.max_by_key(|&id| (Some(id) != spared, self.0[id])) else {
                return;
            };
            self.0[id] /= 2;
        }
    }

    /// Has each size drawn at its value here, or as near as the format allows.
    pub fn impose(&self, spec: &Spec, styles: &mut [Style]) {
        for id in (0..styles.len()).filter(|&id| scales(spec, id)) {
            (styles[id].cap, styles[id].slack) = (self.0[id], 0);
            if spec.roles[id].is_size() {
                styles[id].numbers = Numbers::Greatest;
            }
        }
    }
}
