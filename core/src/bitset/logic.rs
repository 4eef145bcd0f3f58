//! `&`, `|`, `^` and `!`, on bitsets and on references to them.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Bitset;

macro_rules! word_by_word {
    ($Operator:ident, $operate:ident, $Assign:ident, $assign:ident) => {
        impl<Other: Borrow<Bitset>> $Assign<Other> for Bitset {
            #[inline]
            fn $assign(&mut self, other: Other) {
                let other = other.borrow();
                self.assert_same_length(other);
                for (word, other_word) in self.words.iter_mut().zip(&other.words) {
                    word.$assign(other_word);
                }
            }
        }

        impl<Other: Borrow<Bitset>> $Operator<Other> for Bitset {
            type Output = Bitset;

            fn $operate(mut self, other: Other) -> Bitset {
                self.$assign(other);
                self
            }
        }

        impl<Other: Borrow<Bitset>> $Operator<Other> for &Bitset {
            type Output = Bitset;

            fn $operate(self, other: Other) -> Bitset {
                self.clone().$operate(other)
            }
        }
    };
}

word_by_word!(BitAnd, bitand, BitAndAssign, bitand_assign);
word_by_word!(BitOr, bitor, BitOrAssign, bitor_assign);
word_by_word!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl Not for Bitset {
    type Output = Bitset;

    fn not(mut self) -> Bitset {
        for word in &mut self.words {
            *word = !*word;
        }
        self.clear_past_the_end();
        self
    }
}

impl Not for &Bitset {
    type Output = Bitset;

    fn not(self) -> Bitset {
        !self.clone()
    }
}
