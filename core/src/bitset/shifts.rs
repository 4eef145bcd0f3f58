//! `<<` and `>>` by any distance.
//!
//! Each writes a new row, because the compiler turns a loop between two rows into vector
//! instructions.

use std::ops::{Shl, ShlAssign, Shr, ShrAssign};

use super::{Bitset, WORD};

impl Shl<usize> for &Bitset {
    type Output = Bitset;

    fn shl(self, distance: usize) -> Bitset {
        if distance >= self.len {
            return Bitset::new(self.len);
        }
        let (whole, bits) = (distance / WORD, distance % WORD);
        let kept = &self.words[..self.words.len() - whole];
        let mut words = Vec::with_capacity(self.words.len());
        words.resize(whole, 0);
        if bits == 0 {
            words.extend_from_slice(kept);
        } else {
            words.push(kept[0] << bits);
            words.extend(kept.windows(2).map(|pair| pair[1] << bits | pair[0] >> (WORD - bits)));
        }
        let mut shifted = Bitset { words, len: self.len };
        shifted.clear_past_the_end();
        shifted
    }
}

impl Shr<usize> for &Bitset {
    type Output = Bitset;

    fn shr(self, distance: usize) -> Bitset {
        if distance >= self.len {
            return Bitset::new(self.len);
        }
        let (whole, bits) = (distance / WORD, distance % WORD);
        let kept = &self.words[whole..];
        let mut words = Vec::with_capacity(self.words.len());
        if bits == 0 {
            words.extend_from_slice(kept);
        } else {
            words.extend(kept.windows(2).map(|pair| pair[0] >> bits | pair[1] << (WORD - bits)));
            words.push(kept[kept.len() - 1] >> bits);
        }
        words.resize(self.words.len(), 0);
        Bitset { words, len: self.len }
    }
}

impl Shl<usize> for Bitset {
    type Output = Bitset;

    fn shl(self, distance: usize) -> Bitset {
        &self << distance
    }
}

impl Shr<usize> for Bitset {
    type Output = Bitset;

    fn shr(self, distance: usize) -> Bitset {
        &self >> distance
    }
}

impl ShlAssign<usize> for Bitset {
    fn shl_assign(&mut self, distance: usize) {
        *self = &*self << distance;
    }
}

impl ShrAssign<usize> for Bitset {
    fn shr_assign(&mut self, distance: usize) {
        *self = &*self >> distance;
    }
}
