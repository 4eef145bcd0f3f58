//! A row of bits whose length is chosen at run time, worked on 64 at once.
//!
//! Used by the example `matrix_det_mod_2`.

mod logic;
mod shifts;

use std::fmt;
use std::ops::Index;

const WORD: usize = u64::BITS as usize;

/// A fixed number of bits, with the operators `&`, `|`, `^`, `!`, `<<` and `>>`.
///
/// As in an integer, `<<` moves bits to higher positions, and those that leave either end are lost.
/// One bit takes O(1) time, and the whole row O(n / 64). A position past the end panics, and so
/// does an operator between rows of different lengths. It prints with position 0 first.
///
/// ```
/// # use tiltyard_core::prelude::*;
/// let mut sums = Bitset::new(10);
/// sums.set(0, true);
/// for weight in [3, 4, 5] {
///     sums |= &sums << weight;
/// }
/// assert!(sums.ones().eq([0, 3, 4, 5, 7, 8, 9]));
/// assert!(sums[7] && !sums[6]);
///
/// let even: Bitset = (0..10).map(|position| position % 2 == 0).collect();
/// assert_eq!((&sums & &even).to_string(), "1000100010");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Bitset {
    /// The last one's bits past `len` are zero.
    words: Vec<u64>,
    len: usize,
}

impl Bitset {
    /// So many zeros. `!Bitset::new(len)` is all ones.
    pub fn new(len: usize) -> Self {
        Self { words: vec![0; len / WORD + usize::from(len % WORD > 0)], len }
    }

    /// How many bits it has, zeros included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether its length is zero. To ask whether no bit is set, see [`any`](Self::any).
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bit at `position`, as indexing gives it.
    #[inline]
    pub fn get(&self, position: usize) -> bool {
        let (word, mask) = self.locate(position);
        self.words[word] & mask != 0
    }

    /// Makes the bit at `position` a one or a zero.
    #[inline]
    pub fn set(&mut self, position: usize, bit: bool) {
        let (word, mask) = self.locate(position);
        if bit {
            self.words[word] |= mask;
        } else {
            self.words[word] &= !mask;
        }
    }

    /// Inverts the bit at `position`.
    #[inline]
    pub fn flip(&mut self, position: usize) {
        let (word, mask) = self.locate(position);
        self.words[word] ^= mask;
    }

    /// Gives every bit this value.
    pub fn fill(&mut self, bit: bool) {
        self.words.fill(if bit { u64::MAX } else { 0 });
        self.clear_past_the_end();
    }

    /// Whether any bit is set.
    pub fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Like `(self & other).count_ones()`, without making that row.
    pub fn count_common(&self, other: &Self) -> usize {
        self.assert_same_length(other);
        self.words.iter().zip(&other.words).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    /// The positions of the ones, in ascending order.
    #[inline]
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        let mut words = self.words.iter();
        let (mut word, mut end) = (0_u64, 0);
        std::iter::from_fn(move || {
            while word == 0 {
                word = *words.next()?;
                end += WORD;
            }
            let position = end - WORD + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(position)
        })
    }

    /// The first one at `position` or after it. The position may be past the end.
    pub fn first_one_from(&self, position: usize) -> Option<usize> {
        let mut index = position / WORD;
        let mut word = self.words.get(index)? & u64::MAX << (position % WORD);
        while word == 0 {
            index += 1;
            word = *self.words.get(index)?;
        }
        Some(index * WORD + word.trailing_zeros() as usize)
    }

    /// The last one at `position` or before it. The position may be past the end.
    pub fn last_one_up_to(&self, position: usize) -> Option<usize> {
        let position = position.min(self.len.checked_sub(1)?);
        let mut index = position / WORD;
        let mut word = self.words[index] & u64::MAX >> (WORD - 1 - position % WORD);
        while word == 0 {
            index = index.checked_sub(1)?;
            word = self.words[index];
        }
        Some(index * WORD + word.ilog2() as usize)
    }

    #[inline]
    fn locate(&self, position: usize) -> (usize, u64) {
        let len = self.len;
        assert!(position < len, "there is no bit {position} in a bitset of {len}");
        (position / WORD, 1 << (position % WORD))
    }

    #[inline]
    fn assert_same_length(&self, other: &Self) {
        assert!(
            self.len == other.len,
            "bitsets of {} and {} bits do not match",
            self.len,
            other.len
        );
    }

    fn clear_past_the_end(&mut self) {
        if let Some(partial) = self.words.get_mut(self.len / WORD) {
            *partial &= (1 << (self.len % WORD)) - 1;
        }
    }
}

impl Index<usize> for Bitset {
    type Output = bool;

    #[inline]
    fn index(&self, position: usize) -> &bool {
        if self.get(position) {
            &true
        } else {
            &false
        }
    }
}

impl FromIterator<bool> for Bitset {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let (mut words, mut len, mut word) = (Vec::new(), 0, 0);
        for bit in bits {
            word |= u64::from(bit) << (len % WORD);
            len += 1;
            if len % WORD == 0 {
                words.push(word);
                word = 0;
            }
        }
        if len % WORD > 0 {
            words.push(word);
        }
        Self { words, len }
    }
}

impl fmt::Display for Bitset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let digits = (0..self.len).map(|position| if self.get(position) { '1' } else { '0' });
        formatter.pad(&String::from_iter(digits))
    }
}

impl fmt::Debug for Bitset {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
