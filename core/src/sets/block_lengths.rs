//! The lengths of a list's blocks in a Fenwick tree, to go between ranks and blocks.

/// A change or a question takes O(log blocks) time.
#[derive(Clone, Default)]
pub struct BlockLengths {
    /// Entry `i` is the total of the blocks `i & (i + 1)..=i`.
    totals: Vec<usize>,
}

impl BlockLengths {
    pub fn of<T>(blocks: &[Vec<T>]) -> Self {
        let mut totals: Vec<_> = blocks.iter().map(Vec::len).collect();
        for block in 0..totals.len() {
            let parent = block | (block + 1);
            if parent < totals.len() {
                totals[parent] += totals[block];
            }
        }
        Self { totals }
    }

    #[inline]
    pub fn add(&mut self, mut block: usize, change: isize) {
        while let Some(total) = self.totals.get_mut(block) {
            *total = total.wrapping_add_signed(change);
            block |= block + 1;
        }
    }

    #[inline]
    pub fn total_before(&self, mut block: usize) -> usize {
        let mut total = 0;
        while block > 0 {
            total += self.totals[block - 1];
            block &= block - 1;
        }
        total
    }

    /// The block that holds the item with this rank, and the item's offset in it.
    #[inline]
    pub fn locate(&self, mut rank: usize) -> (usize, usize) {
        let mut block = 0;
        let mut step = self.totals.len().next_power_of_two() / 2;
        while step > 0 {
            let total = self.totals.get(block + step - 1).copied().unwrap_or(usize::MAX);
            // All ones or all zeros, since a branch here would be mispredicted half of the time.
            let skip = usize::from(total <= rank).wrapping_neg();
            rank -= total & skip;
            block += step & skip;
            step /= 2;
        }
        (block, rank)
    }
}
