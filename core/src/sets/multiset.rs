//! A sorted collection with repeats.
//!
//! Used by the example `double_ended_priority_queue`.

use std::fmt;
use std::iter::Flatten;
use std::ops::RangeBounds;

use super::sorted_blocks::SortedBlocks;

/// Values of any ordered type, in ascending order. Each copy is stored, so where a few values come
/// very often and no rank is needed, counts in a `BTreeMap` are smaller and faster.
///
/// With n values inserted so far, a question takes O(log n) time. A change makes O(log n)
/// comparisons, and moves the values of one block: at most 512 until n reaches a million,
/// and O(√n) amortised after that. Nothing panics.
///
/// ```
/// # use tiltyard_core::prelude::*;
/// let mut values = Multiset::from_iter([5, 2, 9, 5]);
/// values.insert(2);
/// assert!(values.remove(&5));
/// assert!(values.iter().eq(&[2, 2, 5, 9]));
/// assert_eq!((values.count(&2), values.rank(&5), values.nth(1)), (2, 2, Some(&2)));
/// assert_eq!(values.range(..5).next_back(), Some(&2));
/// assert_eq!((values.pop_first(), values.pop_last()), (Some(2), Some(9)));
/// ```
#[derive(Clone)]
pub struct Multiset<T> {
    items: SortedBlocks<T>,
}

impl<T> Multiset<T> {
    /// An empty multiset.
    pub fn new() -> Self {
        Self::from_sorted(Vec::new())
    }

    pub(super) fn from_sorted(values: Vec<T>) -> Self {
        Self { items: SortedBlocks::from_sorted(values) }
    }

    /// How many values it holds, repeats included.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The least value. Takes O(1) time.
    pub fn first(&self) -> Option<&T> {
        self.items.get(self.items.first_place()?)
    }

    /// The greatest value. Takes O(1) time.
    pub fn last(&self) -> Option<&T> {
        self.items.get(self.items.last_place()?)
    }

    /// The value with this rank, so that `nth(0)` is the least.
    pub fn nth(&self, rank: usize) -> Option<&T> {
        self.items.get(self.items.place_of_rank(rank)?)
    }

    /// Takes out one copy of the least value.
    pub fn pop_first(&mut self) -> Option<T> {
        Some(self.items.remove(self.items.first_place()?))
    }

    /// Takes out one copy of the greatest value.
    pub fn pop_last(&mut self) -> Option<T> {
        Some(self.items.remove(self.items.last_place()?))
    }

    /// Takes out the value with this rank.
    pub fn pop_nth(&mut self, rank: usize) -> Option<T> {
        Some(self.items.remove(self.items.place_of_rank(rank)?))
    }

    /// Every copy, in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.items.iter()
    }
}

impl<T: Ord> Multiset<T> {
    /// Adds one copy.
    pub fn insert(&mut self, value: T) {
        self.items.insert(self.items.first_above(&value), value);
    }

    pub(super) fn insert_if_absent(&mut self, value: T) -> bool {
        let place = self.items.first_from(&value);
        let is_absent = self.items.get(place) != Some(&value);
        if is_absent {
            self.items.insert(place, value);
        }
        is_absent
    }

    /// Removes one copy, and says whether there was one.
    pub fn remove(&mut self, value: &T) -> bool {
        let Some(place) = self.items.find(value) else {
            return false;
        };
        self.items.remove(place);
        true
    }

    /// Removes every copy, one by one, and says how many there were.
    pub fn remove_all(&mut self, value: &T) -> usize {
        let mut removed = 0;
        while self.remove(value) {
            removed += 1;
        }
        removed
    }

    /// Whether it holds a copy.
    pub fn contains(&self, value: &T) -> bool {
        self.items.find(value).is_some()
    }

    /// How many copies it holds. Takes O(log n) time, however many that is.
    pub fn count(&self, value: &T) -> usize {
        self.count_in(value..=value)
    }

    /// How many values are less than this one, which need not be held.
    pub fn rank(&self, value: &T) -> usize {
        self.items.rank(self.items.first_from(value))
    }

    /// How many values lie in `range`. A reversed range is empty.
    pub fn count_in(&self, range: impl RangeBounds<T>) -> usize {
        let places = self.items.places(range);
        self.items.rank(places.end) - self.items.rank(places.start)
    }

    /// The values in `range`, in ascending order. A reversed range is empty.
    ///
    /// The neighbours of `x` are `range(..x).next_back()` and `range(x..).next()`.
    pub fn range(&self, range: impl RangeBounds<T>) -> impl DoubleEndedIterator<Item = &T> {
        self.items.between(self.items.places(range))
    }
}

impl<T> Default for Multiset<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> FromIterator<T> for Multiset<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        Self::from_sorted(values)
    }
}

impl<T: Ord> Extend<T> for Multiset<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}

impl<T> IntoIterator for Multiset<T> {
    type Item = T;
    type IntoIter = Flatten<std::vec::IntoIter<Vec<T>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_items()
    }
}

impl<'a, T> IntoIterator for &'a Multiset<T> {
    type Item = &'a T;
    type IntoIter = Flatten<std::slice::Iter<'a, Vec<T>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

/// By the values, since the same ones can be cut into different blocks.
impl<T: PartialEq> PartialEq for Multiset<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other)
    }
}

impl<T: Eq> Eq for Multiset<T> {}

impl<T: fmt::Debug> fmt::Debug for Multiset<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self).finish()
    }
}
