//! Attacks a test for primes that has too few bases.
//!
//! A strong pseudoprime is a composite that passes the Miller–Rabin test for some bases, and so
//! Fermat's too.

use super::super::numbers::Numbers;
use super::{Hack, Target};

/// From the greatest down, the least that pass for the first 11, 8, 6 and 5 primes; for 2, 7 and 61;
/// and for the first 4, 3, 2 and 1 primes. All but the one are from OEIS A014233.
const PSEUDOPRIMES: &[i128] = &[
    3_825_123_056_546_413_051,
    341_550_071_728_321,
    3_474_749_660_383,
    2_152_302_898_747,
    4_759_123_141,
    3_215_031_751,
    25_326_001,
    1_373_653,
    2047,
];
/// Below this, a sieve is the usual way.
const LEAST_RANGE: i128 = 2_000_000;

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "pseudoprimes",
    cure: "Its numbers are composites that pass for primes. If you use Miller–Rabin, take the twelve \
        primes up to 37 as bases.",
    aim,
}];

/// The input stays short, so that a brute force can answer it.
fn aim(target: &mut Target) -> bool {
    let (spec, numbers) = (target.spec, target.plain_numbers(LEAST_RANGE));
    for id in (0..spec.roles.len()).filter(|&id| spec.roles[id].is_size()) {
        target.cap(id, PSEUDOPRIMES.len() as i128);
    }
    for &id in &numbers {
        target.styles[id].numbers = Numbers::InTurn(PSEUDOPRIMES);
    }
    !numbers.is_empty()
}
