//! Attacks a search that visits every pattern that ends at a place, as a walk along the links of an
//! Aho–Corasick automaton does.
//!
//! The words `a`, `aa`, `aaa`, … all end at nearly every place of a text of `a`s, and under a bound
//! on their total length there are as many as the root of twice that.

use super::super::blueprint::{Letters, Subset};
use super::super::numbers::Numbers;
use super::{Hack, LEAST_COUNT, Target};
use crate::format::study::role::Purpose;
use crate::shape::Pattern;

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "nested-words",
    cure: "Each of its words ends the next. Count visits at each node and add them up along the links \
        afterwards, or mark what you have seen.",
    aim,
}];

fn aim(target: &mut Target) -> bool {
    let (spec, mut has_fit) = (target.spec, false);
    for (id, field) in spec.model.fields().filter(|(_, field)| field.alphabet().is_some()) {
        target.styles[id].letters = Letters::of(Pattern::Random, Subset::First(1));
        let (role, longest) = (spec.roles[id], spec.widest[id].high.min(1 << 24));
        let counts = spec.model.count(field.series).map(|count| count.fields()).unwrap_or_default();
        let is_of_tests = counts.iter().any(|&count| spec.roles[count].purpose == Purpose::Tests);
        if role.is_size() && !role.is_single && !is_of_tests && longest >= LEAST_COUNT {
            let style = &mut target.styles[id];
            (style.numbers, style.cap, style.shares) = (Numbers::Position, longest, false);
            for count in counts {
                let words = spec.widest[count].high.min((2 * longest).isqrt() - 1);
                (target.styles[count].cap, target.sizes.0[count]) = (words, words);
            }
            has_fit = true;
        }
    }
    has_fit
}
