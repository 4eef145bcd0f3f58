use std::ops::{Bound, RangeBounds};

use tiltyard_core::prelude::*;

use crate::random::Random;

fn any_bound(random: &mut Random, values: u64) -> Bound<u64> {
    match random.below(5) {
        0 => Bound::Unbounded,
        1 | 2 => Bound::Included(random.below(values + 1)),
        _ => Bound::Excluded(random.below(values + 1)),
    }
}

/// Grows to several blocks and drains, twice, so that blocks are split and dropped.
fn is_insertion(random: &mut Random, step: usize) -> bool {
    random.below(10) < [9, 1][step / 1500 % 2]
}

/// Both sets ask the same questions under the same names.
macro_rules! assert_answers {
    ($set:ident, $sorted:ident, $random:ident, $values:ident) => {
        let (value, rank) = ($random.below($values + 1), $random.index($sorted.len() + 2));
        assert_eq!(($set.len(), $set.is_empty()), ($sorted.len(), $sorted.is_empty()));
        assert_eq!(($set.first(), $set.last()), ($sorted.first(), $sorted.last()));
        assert_eq!($set.nth(rank), $sorted.get(rank));
        assert_eq!($set.contains(&value), $sorted.contains(&value));
        assert_eq!($set.rank(&value), $sorted.iter().filter(|&&held| held < value).count());
        let range = (any_bound(&mut $random, $values), any_bound(&mut $random, $values));
        let inside = Vec::from_iter($sorted.iter().filter(|held| range.contains(held)));
        assert_eq!($set.count_in(range), inside.len());
        assert!($set.range(range).eq(inside.iter().copied()));
        assert!($set.range(range).rev().eq(inside.iter().rev().copied()));
    };
}

#[test]
fn a_multiset_agrees_with_a_sorted_list() {
    let mut random = Random::new(40);
    for values in [1, 4, 300, 1 << 40] {
        let mut sorted = Vec::from_iter((0..300).map(|_| random.below(values)));
        let mut set = Multiset::from_iter(sorted.clone());
        sorted.sort();
        for step in 0..6500 {
            let (value, rank) = (random.below(values), random.index(sorted.len() + 1));
            let place = sorted.iter().position(|&held| held == value);
            if is_insertion(&mut random, step) {
                set.insert(value);
                sorted.push(value);
                sorted.sort();
            } else {
                let mut take = |index: usize| (index < sorted.len()).then(|| sorted.remove(index));
                match random.below(4) {
                    0 => assert_eq!(set.remove(&value), place.and_then(take).is_some()),
                    1 => assert_eq!(set.pop_first(), take(0)),
                    2 => assert_eq!(set.pop_nth(rank), take(rank)),
                    _ => assert_eq!(set.pop_last(), sorted.pop()),
                }
            }
            assert_eq!(set.count(&value), sorted.iter().filter(|&&held| held == value).count());
            assert_answers!(set, sorted, random, values);
        }
        assert!(set.iter().eq(&sorted));
        assert_eq!(set, Multiset::from_iter(sorted.clone()));
        assert_eq!(set.remove_all(&0), sorted.iter().filter(|&&held| held == 0).count());
        assert!(set.into_iter().eq(sorted.into_iter().filter(|&held| held > 0)));
    }
}

#[test]
fn an_ordered_set_agrees_with_a_btree_set() {
    let mut random = Random::new(41);
    for values in [3, 1500, 1 << 40] {
        let start = Vec::from_iter((0..300).map(|_| random.below(values)));
        let (mut set, mut twin) =
            (OrderedSet::from_iter(start.clone()), BTreeSet::from_iter(start));
        for step in 0..6500 {
            let (value, rank) = (random.below(values), random.index(twin.len() + 1));
            if is_insertion(&mut random, step) {
                assert_eq!(set.insert(value), twin.insert(value));
            } else {
                let ranked = twin.iter().nth(rank).copied();
                match random.below(4) {
                    0 => assert_eq!(set.remove(&value), twin.remove(&value)),
                    1 => assert_eq!(set.pop_first(), twin.pop_first()),
                    2 => assert_eq!(set.pop_nth(rank), ranked.and_then(|held| twin.take(&held))),
                    _ => assert_eq!(set.pop_last(), twin.pop_last()),
                }
            }
            let sorted = Vec::from_iter(twin.iter().copied());
            assert_answers!(set, sorted, random, values);
        }
        assert!(set.iter().eq(&twin) && (&set).into_iter().eq(&twin));
        assert_eq!(format!("{set:?}"), format!("{twin:?}"));
        assert!(set.into_iter().eq(twin));
    }
}

#[test]
fn keys_need_only_an_order() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Name(&'static str);
    let mut set = OrderedSet::default();
    set.extend(["pear", "fig", "pear", "apple"].map(Name));
    assert_eq!((set.len(), set.rank(&Name("grape"))), (3, 2));
    assert_eq!(set.pop_first(), Some(Name("apple")));
}

/// Enough values for the blocks to outgrow their first limit.
#[test]
fn ranks_hold_among_thousands_of_blocks() {
    const COUNT: usize = 1_200_000;
    let mut set = OrderedSet::from_iter(COUNT / 2..COUNT);
    set.extend((0..COUNT / 2).rev());
    for value in (0..COUNT).step_by(97) {
        assert_eq!((set.rank(&value), set.nth(value)), (value, Some(&value)));
    }
}
