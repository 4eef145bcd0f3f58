//! A sorted list, cut into blocks so that a change moves the items of only one.

use std::ops::{Bound, Range, RangeBounds};

use super::block_lengths::BlockLengths;

/// A block is split at this length, or at a greater one once there are thousands of blocks.
const FULL: usize = 512;

/// Where an item stands. The end of the list is the start of the block after the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    block: usize,
    offset: usize,
}

/// Blocks are halved when full and dropped when empty, but never merged. So each split is paid for
/// by half a block of insertions, and no input can make a block split over and over.
#[derive(Clone)]
pub struct SortedBlocks<T> {
    /// None is empty.
    blocks: Vec<Vec<T>>,
    lengths: BlockLengths,
    len: usize,
}

impl<T> SortedBlocks<T> {
    pub fn from_sorted(items: Vec<T>) -> Self {
        let len = items.len();
        // Half full, by the rule in `insert`.
        let each = (FULL / 2).max((len as f64).sqrt() as usize / 4);
        let mut items = items.into_iter();
        let blocks: Vec<Vec<T>> =
            (0..len).step_by(each).map(|_| items.by_ref().take(each).collect()).collect();
        Self { lengths: BlockLengths::of(&blocks), blocks, len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn first_place(&self) -> Option<Place> {
        (self.len > 0).then_some(Place { block: 0, offset: 0 })
    }

    pub fn last_place(&self) -> Option<Place> {
        let offset = self.blocks.last()?.len() - 1;
        Some(Place { block: self.blocks.len() - 1, offset })
    }

    pub fn place_of_rank(&self, rank: usize) -> Option<Place> {
        if rank >= self.len {
            return None;
        }
        let (block, offset) = self.lengths.locate(rank);
        Some(Place { block, offset })
    }

    pub fn rank(&self, place: Place) -> usize {
        self.lengths.total_before(place.block) + place.offset
    }

    pub fn get(&self, place: Place) -> Option<&T> {
        self.blocks.get(place.block)?.get(place.offset)
    }

    pub fn between(
        &self,
        Range { start, end }: Range<Place>,
    ) -> impl DoubleEndedIterator<Item = &T> {
        (start.block..self.blocks.len().min(end.block + 1)).flat_map(move |block| {
            let items = &self.blocks[block];
            let from = if block == start.block { start.offset } else { 0 };
            let to = if block == end.block { end.offset } else { items.len() };
            &items[from..to]
        })
    }

    pub fn iter(&self) -> std::iter::Flatten<std::slice::Iter<'_, Vec<T>>> {
        self.blocks.iter().flatten()
    }

    pub fn into_items(self) -> std::iter::Flatten<std::vec::IntoIter<Vec<T>>> {
        self.blocks.into_iter().flatten()
    }

    /// The caller keeps the list sorted.
    pub fn insert(&mut self, Place { mut block, mut offset }: Place, item: T) {
        if self.blocks.is_empty() {
            *self = Self::from_sorted(vec![item]);
            return;
        }
        if block == self.blocks.len() {
            block -= 1;
            offset = self.blocks[block].len();
        }
        // A split costs a step for each block, so it must get rarer as they multiply.
        let full = FULL.max(self.blocks.len() / 8);
        let items = &mut self.blocks[block];
        items.insert(offset, item);
        self.len += 1;
        if items.len() < full {
            self.lengths.add(block, 1);
        } else {
            let upper_half = items.split_off(items.len() / 2);
            self.blocks.insert(block + 1, upper_half);
            self.lengths = BlockLengths::of(&self.blocks);
        }
    }

    pub fn remove(&mut self, Place { block, offset }: Place) -> T {
        let item = self.blocks[block].remove(offset);
        self.len -= 1;
        if self.blocks[block].is_empty() {
            self.blocks.remove(block);
            self.lengths = BlockLengths::of(&self.blocks);
        } else {
            self.lengths.add(block, -1);
        }
        item
    }

    fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> Place {
        let block = count_leading(&self.blocks, |items| is_before(&items[items.len() - 1]));
        let offset = self.blocks.get(block).map_or(0, |items| count_leading(items, is_before));
        Place { block, offset }
    }
}

impl<T: Ord> SortedBlocks<T> {
    pub fn first_from(&self, value: &T) -> Place {
        self.partition_point(|item| item < value)
    }

    pub fn first_above(&self, value: &T) -> Place {
        self.partition_point(|item| item <= value)
    }

    pub fn find(&self, value: &T) -> Option<Place> {
        let place = self.first_from(value);
        (self.get(place) == Some(value)).then_some(place)
    }

    /// A reversed range gives an empty one.
    pub fn places(&self, range: impl RangeBounds<T>) -> Range<Place> {
        let start = match range.start_bound() {
            Bound::Included(value) => self.first_from(value),
            Bound::Excluded(value) => self.first_above(value),
            Bound::Unbounded => Place { block: 0, offset: 0 },
        };
        let end = match range.end_bound() {
            Bound::Included(value) => self.first_above(value),
            Bound::Excluded(value) => self.first_from(value),
            Bound::Unbounded => Place { block: self.blocks.len(), offset: 0 },
        };
        start..end.max(start)
    }
}

/// Like a slice's `partition_point`, but it cuts in four. The three loads of a round wait for
/// memory together, and there are half as many rounds.
#[inline]
fn count_leading<T>(items: &[T], is_before: impl Fn(&T) -> bool) -> usize {
    let (mut start, mut len) = (0, items.len());
    while len >= 4 {
        let quarter = len / 4;
        let is_passed = |cut: usize| usize::from(is_before(&items[start + cut * quarter - 1]));
        start += quarter * (is_passed(1) + is_passed(2) + is_passed(3));
        // As long as the last part, which is the longest, so that no branch depends on the items.
        len -= 3 * quarter;
    }
    start + items[start..start + len].iter().filter(|item| is_before(item)).count()
}
