//! Attacks a hash table that takes a key's low bits, with a hasher that does not mix them.
//!
//! Multiples of a large power of two agree in all those bits, and so share a slot.

use super::super::script::Series;
use super::{Hack, cycled, multiples};

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "equal-low-bits",
    cure: "Its keys are multiples of a power of two. Use a hasher that mixes the high bits in.",
    aim: |target| target.fill_values(powers),
}];

/// The keys that share a slot grow in number with the power, until the range has too few multiples.
fn powers(series: &Series) -> Option<Vec<i128>> {
    let attack = |power: u32| {
        let (first, keys) = multiples(series, 1 << power);
        let in_one_slot = keys.min(1 << power.min(30));
        (!series.is_distinct || keys == series.count).then_some((in_one_slot, power, first, keys))
    };
    let (in_one_slot, power, first, keys) = (10..=32).filter_map(attack).max()?;
    (in_one_slot >= 2000)
        .then(|| cycled((0..keys as i128).map(|at| first + (at << power)), series.count))
}
