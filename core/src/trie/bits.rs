//! A binary trie that keeps only the nodes where values part.
//!
//! Used by the example `set_xor_min`.

/// A multiset of `u64`, for questions about exclusive or.
///
/// A change or a question takes a step for each bit at which the values on its way differ: at most
/// 64, and about log n for random ones. A distinct value takes two nodes, however long it is.
///
/// ```
/// # use tiltyard_core::prelude::*;
/// let mut trie = BitTrie::from_iter([0b001, 0b100, 0b110, 0b110]);
/// assert_eq!((trie.min_xor(0b111), trie.max_xor(0b111)), (Some(0b001), Some(0b110)));
/// assert_eq!(trie.count_xor_below(0b111, 0b100), 3);
/// assert_eq!(trie.count_with_prefix(0b1, 2), 3);
/// assert!(trie.remove(0b110) && trie.contains(0b110));
/// ```
#[derive(Clone, Debug, Default)]
pub struct BitTrie {
    /// The root is first, and there is none while the trie is empty.
    nodes: Vec<Node>,
    /// Where removals have left room for a pair of children.
    vacant: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// A leaf's value. The values under any other node agree with it but for `free_bits`.
    value: u64,
    /// How many of the lowest bits may vary: none at a leaf. The highest of them picks the child.
    free_bits: u32,
    /// Of the values under it, with repeats. Never zero.
    count: u32,
    /// The first of two, which stand side by side.
    children: u32,
}

impl Node {
    #[inline]
    fn is_leaf(&self) -> bool {
        self.free_bits == 0
    }

    #[inline]
    fn covers(&self, value: u64) -> bool {
        bit_length(self.value ^ value) <= self.free_bits
    }

    #[inline]
    fn side(&self, value: u64) -> usize {
        (value >> (self.free_bits - 1) & 1) as usize
    }

    #[inline]
    fn child_toward(&self, value: u64) -> usize {
        self.children as usize + self.side(value)
    }
}

#[inline]
fn bit_length(value: u64) -> u32 {
    u64::BITS - value.leading_zeros()
}

impl BitTrie {
    /// An empty trie.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many values it holds, repeats included.
    pub fn len(&self) -> usize {
        self.nodes.first().map_or(0, |root| root.count as usize)
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Adds one copy. Panics if it holds 2^31 values already.
    pub fn insert(&mut self, value: u64) {
        assert!(self.len() < 1 << 31, "a trie holds at most 2^31 values");
        let leaf = Node { value, free_bits: 0, count: 1, children: 0 };
        if self.is_empty() {
            self.nodes.push(leaf);
            return;
        }
        let mut at = 0;
        while self.nodes[at].covers(value) {
            let node = &mut self.nodes[at];
            node.count += 1;
            if node.is_leaf() {
                return;
            }
            at = node.child_toward(value);
        }
        let old = self.nodes[at];
        let children = self.store(if value < old.value { [leaf, old] } else { [old, leaf] });
        let free_bits = bit_length(old.value ^ value);
        self.nodes[at] = Node { value, free_bits, count: old.count + 1, children };
    }

    /// Removes one copy, and says whether there was one.
    pub fn remove(&mut self, value: u64) -> bool {
        if !self.contains(value) {
            return false;
        }
        if self.len() == 1 {
            self.nodes.clear();
            self.vacant.clear();
            return true;
        }
        let mut at = 0;
        loop {
            self.nodes[at].count -= 1;
            let node = self.nodes[at];
            if node.is_leaf() {
                return true;
            }
            let child = node.child_toward(value);
            if self.nodes[child].count == 1 {
                // No values part here any more, so the other child takes the node's place.
                self.nodes[at] = self.nodes[node.child_toward(!value)];
                self.vacant.push(node.children);
                return true;
            }
            at = child;
        }
    }

    /// Whether it holds a copy.
    pub fn contains(&self, value: u64) -> bool {
        self.count(value) > 0
    }

    /// How many copies it holds.
    pub fn count(&self, value: u64) -> usize {
        self.count_with_prefix(value, 0)
    }

    /// How many members have `member >> low_bits == prefix`. Panics if `low_bits` is 64 or more.
    pub fn count_with_prefix(&self, prefix: u64, low_bits: u32) -> usize {
        assert!(low_bits < u64::BITS, "{low_bits} low bits leave no prefix");
        match self.descend(prefix << low_bits, low_bits) {
            Some(node) if node.value >> low_bits == prefix => node.count as usize,
            _ => 0,
        }
    }

    /// The least `member ^ value`. To get the member, xor that with `value` again.
    pub fn min_xor(&self, value: u64) -> Option<u64> {
        Some(self.descend(value, 0)?.value ^ value)
    }

    /// The greatest `member ^ value`.
    pub fn max_xor(&self, value: u64) -> Option<u64> {
        Some(self.descend(!value, 0)?.value ^ value)
    }

    /// How many members have `member ^ value < bound`.
    pub fn count_xor_below(&self, value: u64, bound: u64) -> usize {
        let Some(mut node) = self.nodes.first() else {
            return 0;
        };
        let mut count = 0;
        while !node.is_leaf() && node.covers(value ^ bound) {
            if node.side(bound) == 1 {
                count += self.nodes[node.child_toward(value)].count;
            }
            node = &self.nodes[node.child_toward(value ^ bound)];
        }
        // The bits that this node's values share put them all on one side of the bound.
        if node.value ^ value < bound {
            count += node.count;
        }
        count as usize
    }

    /// The `member ^ value` with this rank among them, so that rank 0 is [`min_xor`](Self::min_xor).
    pub fn nth_xor(&self, value: u64, mut rank: usize) -> Option<u64> {
        if rank >= self.len() {
            return None;
        }
        let mut node = &self.nodes[0];
        while !node.is_leaf() {
            let nearer = &self.nodes[node.child_toward(value)];
            if rank < nearer.count as usize {
                node = nearer;
            } else {
                rank -= nearer.count as usize;
                node = &self.nodes[node.child_toward(!value)];
            }
        }
        Some(node.value ^ value)
    }

    /// Every copy, in ascending order. Each costs as much as a question.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u64> + '_ {
        (0..self.len()).filter_map(|rank| self.nth_xor(0, rank))
    }

    /// Follows the bits of `value` to the first node that has at most so many free bits.
    #[inline]
    fn descend(&self, value: u64, free_bits: u32) -> Option<&Node> {
        let mut node = self.nodes.first()?;
        while node.free_bits > free_bits {
            node = &self.nodes[node.child_toward(value)];
        }
        Some(node)
    }

    fn store(&mut self, pair: [Node; 2]) -> u32 {
        if let Some(first) = self.vacant.pop() {
            self.nodes[first as usize..][..2].copy_from_slice(&pair);
            return first;
        }
        self.nodes.extend(pair);
        (self.nodes.len() - 2) as u32
    }
}

impl Extend<u64> for BitTrie {
    fn extend<I: IntoIterator<Item = u64>>(&mut self, values: I) {
        for value in values {
            self.insert(value);
        }
    }
}

impl FromIterator<u64> for BitTrie {
    fn from_iter<I: IntoIterator<Item = u64>>(values: I) -> Self {
        let mut trie = Self::new();
        trie.extend(values);
        trie
    }
}
