use std::collections::btree_map::{Entry, OccupiedEntry};

use criterion::Criterion;
use tiltyard_core::prelude::*;

use crate::race::{random_values, Race, COUNT};

/// Inserts all the values, and then takes them out: half by name, and half from either end.
fn race_multisets(criterion: &mut Criterion, name: &str, values: &[i64]) {
    Race::of(criterion, name, || {
        let mut set = Multiset::new();
        set.extend(values.iter().copied());
        for value in &values[..COUNT / 2] {
            set.remove(value);
        }
        (0..COUNT / 4).map(|_| (set.pop_first(), set.pop_last())).collect::<Vec<_>>()
    })
    .against("reference", || {
        let mut counts = BTreeMap::<i64, usize>::new();
        for &value in values {
            *counts.entry(value).or_default() += 1;
        }
        let take = |mut entry: OccupiedEntry<i64, usize>| {
            let value = *entry.key();
            *entry.get_mut() -= 1;
            if *entry.get() == 0 {
                entry.remove();
            }
            value
        };
        for &value in &values[..COUNT / 2] {
            if let Entry::Occupied(entry) = counts.entry(value) {
                take(entry);
            }
        }
        (0..COUNT / 4)
            .map(|_| (counts.first_entry().map(take), counts.last_entry().map(take)))
            .collect()
    })
    .against("indexset", || {
        // It holds no repeats, so each value goes in with its index.
        let mut set = indexset::BTreeSet::new();
        for pair in values.iter().copied().zip(0_u32..) {
            set.insert(pair);
        }
        for pair in values[..COUNT / 2].iter().copied().zip(0..) {
            set.remove(&pair);
        }
        let value = |(value, _)| value;
        (0..COUNT / 4).map(|_| (set.pop_first().map(value), set.pop_last().map(value))).collect()
    });
}

pub fn multiset(criterion: &mut Criterion) {
    let values = random_values(1);
    race_multisets(criterion, "multiset", &values);
    let few = Vec::from_iter(values.iter().map(|value| value % 100));
    race_multisets(criterion, "multiset-of-few", &few);
}

/// Inserts all the values, and then for each asks for a rank and a k-th value and removes it.
fn race_ordered_sets(criterion: &mut Criterion, name: &str, values: &[i64]) {
    let probes = random_values(2);
    let any_rank = |probe: i64, len: usize| (probe % len as i64) as usize;
    Race::of(criterion, name, || {
        let mut set = OrderedSet::new();
        set.extend(values.iter().copied());
        let step = |(value, &probe)| {
            let answer = (set.rank(&probe), set.nth(any_rank(probe, set.len())).copied());
            set.remove(value);
            answer
        };
        values.iter().zip(&probes).map(step).collect::<Vec<_>>()
    })
    .against("indexset", || {
        let mut set = indexset::BTreeSet::new();
        for &value in values {
            set.insert(value);
        }
        let step = |(value, &probe)| {
            let answer = (set.rank(&probe), set.get_index(any_rank(probe, set.len())).copied());
            set.remove(value);
            answer
        };
        values.iter().zip(&probes).map(step).collect()
    });
}

pub fn ordered_set(criterion: &mut Criterion) {
    let mut values = random_values(1);
    race_ordered_sets(criterion, "ordered-set", &values);
    values.sort_unstable_by_key(|&value| Reverse(value));
    race_ordered_sets(criterion, "ordered-set-descending", &values);
}
