//! Words and integers, stored by their common prefixes.

mod bits;
mod letters;

pub use bits::BitTrie;
pub use letters::LetterTrie;
