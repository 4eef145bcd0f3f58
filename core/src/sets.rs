//! Sorted collections that also know each value's rank, which `BTreeSet` does not.

mod block_lengths;
mod multiset;
mod ordered_set;
mod sorted_blocks;

pub use multiset::Multiset;
pub use ordered_set::OrderedSet;
