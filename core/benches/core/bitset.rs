use criterion::Criterion;
use fixedbitset::FixedBitSet;
use tiltyard_core::prelude::*;

use crate::race::{random_pairs, random_values, Race, COUNT};

pub fn subset_sums(criterion: &mut Criterion) {
    let weights = Vec::from_iter(random_pairs(2000)[..1000].iter().map(|&(weight, _)| weight));
    Race::of(criterion, "bitset-subset-sums", || {
        let mut sums = Bitset::new(COUNT);
        sums.set(0, true);
        for &weight in &weights {
            sums |= &sums << weight;
        }
        sums.count_ones()
    })
    .against("reference", || {
        let mut sums = vec![false; COUNT];
        sums[0] = true;
        for &weight in &weights {
            for sum in (weight..COUNT).rev() {
                sums[sum] |= sums[sum - weight];
            }
        }
        sums.iter().filter(|&&is_sum| is_sum).count()
    })
    .against("bitset-fixed", || {
        let mut sums = bitset_fixed::BitSet::new(COUNT);
        sums.set(0, true);
        for &weight in &weights {
            sums.shl_or(weight);
        }
        sums.count_ones() as usize
    });
}

/// Xors random pairs of rows, as elimination does.
pub fn rows(criterion: &mut Criterion) {
    const SIDE: usize = 4096;
    let pairs = random_pairs(SIDE / 2);
    Race::of(criterion, "bitset-rows", || {
        let mut rows = vec![Bitset::new(SIDE); SIDE];
        for (position, row) in rows.iter_mut().enumerate() {
            row.set(position, true);
        }
        let (low, high) = rows.split_at_mut(SIDE / 2);
        for &(a, b) in &pairs {
            low[a] ^= &high[b];
            high[a] ^= &low[b];
        }
        rows.iter().map(Bitset::count_ones).sum::<usize>()
    })
    .against("fixedbitset", || {
        let mut rows = vec![FixedBitSet::with_capacity(SIDE); SIDE];
        for (position, row) in rows.iter_mut().enumerate() {
            row.insert(position);
        }
        let (low, high) = rows.split_at_mut(SIDE / 2);
        for &(a, b) in &pairs {
            low[a] ^= &high[b];
            high[a] ^= &low[b];
        }
        rows.iter().map(|row| row.count_ones(..)).sum()
    });
}

/// Sets random bits, and lists them.
pub fn single_bits(criterion: &mut Criterion) {
    const LENGTH: usize = 4 * COUNT;
    let positions = Vec::from_iter(random_values(1).iter().map(|&value| value as usize % LENGTH));
    Race::of(criterion, "bitset-single-bits", || {
        let mut bits = Bitset::new(LENGTH);
        for &position in &positions {
            bits.set(position, true);
        }
        bits.ones().map(|position| position as u64).sum::<u64>()
    })
    .against("fixedbitset", || {
        let mut bits = FixedBitSet::with_capacity(LENGTH);
        for &position in &positions {
            bits.insert(position);
        }
        bits.ones().map(|position| position as u64).sum()
    });
}
