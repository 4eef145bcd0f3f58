//! Attacks CPython's `dict` and `set`.
//!
//! A small integer is its own hash there, and when its slot is taken the next ones are tried in a
//! fixed order. Keys that sit in exactly those slots make each lookup of it walk through them all.

use super::super::script::Series;
use super::Hack;

const CURE: &str = "It fills one probe chain of a Python dict or set. Xor the keys with a random \
    number, use strings, or sort.";

pub(super) const HACKS: &[Hack] = &[
    Hack { name: "dict-probe-chain", cure: CURE, aim: |target| target.fill_values(of_dict) },
    Hack { name: "set-probe-chain", cure: CURE, aim: |target| target.fill_values(of_set) },
];

/// A dict doubles when it is two thirds full.
fn of_dict(series: &Series) -> Option<Vec<i128>> {
    (12..=18).rev().find_map(|power| {
        let slots = 1 << power;
        chain(series, slots, slots / 3 + 1..=slots * 2 / 3 - 1, 1)
    })
}

/// A set grows fourfold when it is three fifths full, and tries ten slots in a row at each step.
fn of_set(series: &Series) -> Option<Vec<i128>> {
    [17, 15, 13].into_iter().find_map(|power| {
        let slots = 1 << power;
        chain(series, slots, slots * 3 / 20 + 2..=slots * 3 / 5 - 2, 10)
    })
}

/// The keys in the way of the key 1, and then 1 again and again. With so many `keys` the table has
/// so many `slots`.
fn chain(
    series: &Series,
    slots: usize,
    keys: std::ops::RangeInclusive<usize>,
    in_a_row: usize,
) -> Option<Vec<i128>> {
    let wanted = (series.count / 2).min(*keys.end());
    let has_room = series.range.low <= 1 && series.range.high > slots as i128;
    if series.is_distinct || !has_room || !keys.contains(&wanted) {
        return None;
    }
    let (mut is_taken, mut values, mut step) = (vec![false; slots], Vec::new(), 1);
    while values.len() < wanted {
        let last = if step + in_a_row <= slots { step + in_a_row } else { step + 1 };
        for (slot, is_taken) in is_taken.iter_mut().enumerate().take(last).skip(step) {
            if !std::mem::replace(is_taken, true) {
                // The keys 0 and 1 cannot fill their own slots: one may be illegal, the other is the victim.
                values.push((if slot < 2 { slot + slots } else { slot }) as i128);
            }
        }
        step = (5 * step + 1) % slots;
    }
    values.truncate(wanted);
    values.resize(series.count, 1);
    Some(values)
}
