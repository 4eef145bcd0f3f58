//! Attacks `unordered_map` and `unordered_set` of libstdc++.
//!
//! An integer is its own hash there, and its bucket is that modulo a known prime. While the table has
//! that many buckets, all multiples of the prime share one, and each lookup walks through them all.

use super::super::script::Series;
use super::{Hack, cycled, multiples};

const CURE: &str = "It puts all keys in one bucket of a C++ unordered_map. Use map, sorting, or a hash \
    with a random seed.";

pub(super) const HACKS: &[Hack] = &[
    Hack { name: "one-bucket", cure: CURE, aim: |target| target.fill_values(growing_table) },
    Hack {
        name: "one-reserved-bucket",
        cure: CURE,
        aim: |target| target.fill_values(reserved_table),
    },
];

/// The bucket counts that a table grows through. It leaves each with its first key too many.
const BUCKET_COUNTS: [usize; 9] = [1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061];
/// What `reserve(n)` leads to, for the usual limits on n.
const RESERVED: [(usize, usize); 5] = [
    (50_000, 53_201),
    (100_000, 107_897),
    (200_000, 202_409),
    (300_000, 324_503),
    (500_000, 520_241),
];

fn growing_table(series: &Series) -> Option<Vec<i128>> {
    let attack = |counts: &[usize]| {
        let (before, buckets) = (counts[0], counts[1]);
        let (first, available) = multiples(series, buckets as i128);
        let keys = available.min(buckets);
        let fits = keys > before && (!series.is_distinct || keys == series.count);
        fits.then(|| ((series.count - before) as u64 * keys as u64, first, buckets, keys))
    };
    let (_, first, buckets, keys) = BUCKET_COUNTS.windows(2).filter_map(attack).max()?;
    Some(cycled((0..keys).map(|at| first + at as i128 * buckets as i128), series.count))
}

fn reserved_table(series: &Series) -> Option<Vec<i128>> {
    let (_, buckets) = RESERVED.into_iter().find(|(count, _)| *count == series.count)?;
    let (first, keys) = multiples(series, buckets as i128);
    (keys >= 1000 && (!series.is_distinct || keys == series.count))
        .then(|| cycled((0..keys).map(|at| first + at as i128 * buckets as i128), series.count))
}
