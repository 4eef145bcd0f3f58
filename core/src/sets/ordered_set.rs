//! A sorted set with ranks.
//!
//! Used by the example `ordered_set`.

use std::fmt;
use std::ops::RangeBounds;

use super::Multiset;

/// Like a `BTreeSet`, but it also finds the k-th value and counts those in a range.
///
/// It is a [`Multiset`] that refuses repeats, and has the same costs. Nothing panics.
///
/// ```
/// # use tiltyard_core::prelude::*;
/// let mut set = OrderedSet::from_iter([30, 10, 20, 10]);
/// assert!(set.insert(40) && !set.insert(20));
/// assert_eq!((set.nth(2), set.rank(&25), set.count_in(20..=40)), (Some(&30), 2, 3));
/// assert_eq!(set.range(..=25).next_back(), Some(&20));
/// assert_eq!(set.range(41..).next(), None);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct OrderedSet<T> {
    values: Multiset<T>,
}

impl<T> OrderedSet<T> {
    /// An empty set.
    pub fn new() -> Self {
        Self { values: Multiset::new() }
    }

    /// How many values it holds.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The least value. Takes O(1) time.
    pub fn first(&self) -> Option<&T> {
        self.values.first()
    }

    /// The greatest value. Takes O(1) time.
    pub fn last(&self) -> Option<&T> {
        self.values.last()
    }

    /// The value with this rank, so that `nth(0)` is the least.
    pub fn nth(&self, rank: usize) -> Option<&T> {
        self.values.nth(rank)
    }

    /// Takes out the least value.
    pub fn pop_first(&mut self) -> Option<T> {
        self.values.pop_first()
    }

    /// Takes out the greatest value.
    pub fn pop_last(&mut self) -> Option<T> {
        self.values.pop_last()
    }

    /// Takes out the value with this rank.
    pub fn pop_nth(&mut self, rank: usize) -> Option<T> {
        self.values.pop_nth(rank)
    }

    /// The values in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.values.iter()
    }
}

impl<T: Ord> OrderedSet<T> {
    /// Adds the value, and says whether it was new.
    pub fn insert(&mut self, value: T) -> bool {
        self.values.insert_if_absent(value)
    }

    /// Removes the value, and says whether it was there.
    pub fn remove(&mut self, value: &T) -> bool {
        self.values.remove(value)
    }

    /// Whether it holds the value.
    pub fn contains(&self, value: &T) -> bool {
        self.values.contains(value)
    }

    /// How many values are less than this one, which need not be held.
    pub fn rank(&self, value: &T) -> usize {
        self.values.rank(value)
    }

    /// How many values lie in `range`. A reversed range is empty.
    pub fn count_in(&self, range: impl RangeBounds<T>) -> usize {
        self.values.count_in(range)
    }

    /// The values in `range`, in ascending order. A reversed range is empty.
    ///
    /// The neighbours of `x` are `range(..x).next_back()` and `range(x..).next()`.
    pub fn range(&self, range: impl RangeBounds<T>) -> impl DoubleEndedIterator<Item = &T> {
        self.values.range(range)
    }
}

impl<T> Default for OrderedSet<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> FromIterator<T> for OrderedSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        values.dedup();
        Self { values: Multiset::from_sorted(values) }
    }
}

impl<T: Ord> Extend<T> for OrderedSet<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}

impl<T> IntoIterator for OrderedSet<T> {
    type Item = T;
    type IntoIter = <Multiset<T> as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.values.into_iter()
    }
}

impl<'a, T> IntoIterator for &'a OrderedSet<T> {
    type Item = &'a T;
    type IntoIter = <&'a Multiset<T> as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        (&self.values).into_iter()
    }
}

impl<T: fmt::Debug> fmt::Debug for OrderedSet<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.values.fmt(formatter)
    }
}
