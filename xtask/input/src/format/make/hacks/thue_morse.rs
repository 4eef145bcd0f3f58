//! Attacks a polynomial hash that is taken modulo 2^64 by letting it overflow.
//!
//! The Thue–Morse word `abbabaab…` of 1024 letters and the same with its letters swapped have equal
//! hashes for every odd base: their difference has 64 factors of two.

use super::super::blueprint::{Letters, Subset};
use super::super::layout::scales;
use super::super::numbers::Numbers;
use super::{Hack, Target};
use crate::shape::Pattern;

const WORD: i128 = 1024;
/// Of queries or of words. The input stays short, so that a brute force can answer it.
const COUNT: i128 = 8;

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "thue-morse",
    cure: "Its strings have equal hashes modulo 2^64 for every base. Hash modulo a large prime, such \
        as 2^61 - 1, with a random base.",
    aim,
}];

/// Each string is one such word or two, and every other string has its letters swapped.
fn aim(target: &mut Target) -> bool {
    let spec = target.spec;
    let mut lengths = Vec::new();
    for (id, field) in spec.model.fields().filter(|(id, _)| spec.widest[*id].high >= WORD) {
        if field.alphabet().is_some_and(|alphabet| alphabet.letters.len() > 1) {
            let letters = Letters::of(Pattern::ThueMorse, Subset::First(2));
            target.styles[id].letters = Letters { alternates: true, ..letters };
            lengths.extend(field.bounds().flat_map(|length| length.high.fields()).chain([id]));
        }
    }
    for (id, field) in spec.model.fields() {
        let style = &mut target.styles[id];
        if lengths.contains(&id) {
            style.cap = spec.widest[id].high.min(2 * WORD) / WORD * WORD;
            (style.numbers, target.sizes.0[id]) = (Numbers::Greatest, style.cap);
        } else if spec.roles[id].is_size() {
            (style.cap, target.sizes.0[id]) = (COUNT, COUNT);
        } else if spec.roles[id].is_single && (spec.roles[id].is_index || scales(spec, id)) {
            // The width of a window.
            (style.cap, style.numbers) = (WORD, Numbers::Greatest);
        } else if spec.roles[id].is_index {
            let is_right_end = field.range().is_some_and(|range| range.low.constant().is_none());
            style.numbers =
                if is_right_end { Numbers::AboveLeast(WORD - 1) } else { Numbers::Strides(WORD) };
        }
    }
    !lengths.is_empty()
}
