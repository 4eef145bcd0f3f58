//! Random numbers by Wang Yi's wyrand, brought into a range by Lemire's method.
//!
//! Checked against the same arithmetic in Python's long integers, and for an even spread.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::ops::{Bound, RangeBounds};

const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
const SCRAMBLE: u64 = 0x8bb8_4b93_962e_acc9;

/// A small, quick generator. It is not for cryptography.
///
/// A draw takes O(1) expected time. A seed gives the same draws on every platform.
///
/// ```
/// # use tiltyard_core::prelude::*;
/// let mut random = Random::new();
/// assert!((1..=6).contains(&random.range(1..=6)));
///
/// let mut order = [0, 1, 2, 3];
/// random.shuffle(&mut order);
/// assert!(order.contains(&2));
///
/// assert_eq!(Random::seeded(7).bits(), Random::seeded(7).bits());
/// ```
#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

impl Random {
    /// Seeded afresh, so that no test can be prepared against it.
    pub fn new() -> Self {
        Self::seeded(RandomState::new().build_hasher().finish())
    }

    /// Seeded by any number, so that a run can be repeated.
    pub fn seeded(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(STEP);
        let (high, low) = wide_product(self.state, self.state ^ SCRAMBLE);
        high ^ low
    }

    /// An integer of `a..b` or `a..=b`, each as likely as any other.
    ///
    /// Panics if the range is empty or of another kind.
    #[inline]
    pub fn range<T: Drawable>(&mut self, range: impl RangeBounds<T>) -> T {
        let (start, end) = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(start), Bound::Included(end)) if start <= end => {
                (start.to_word(), end.to_word().wrapping_add(1))
            }
            (Bound::Included(start), Bound::Excluded(end)) if start < end => {
                (start.to_word(), end.to_word())
            }
            _ => panic!("the range is empty, or is not a..b or a..=b"),
        };
        let offset = match end.wrapping_sub(start) {
            // All 2^64 values.
            0 => self.bits(),
            count => self.below(count),
        };
        T::from_word(start.wrapping_add(offset))
    }

    /// A number of `0.0..1.0`. So `random.fraction() < p` holds with probability p.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        const DIGITS: u32 = f64::MANTISSA_DIGITS;
        (self.bits() >> (u64::BITS - DIGITS)) as f64 / (1_u64 << DIGITS) as f64
    }

    /// One of the items, unless there is none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        if items.is_empty() {
            return None;
        }
        Some(&items[self.below(items.len() as u64) as usize])
    }

    /// Puts the items in a random order, with no bias toward any. Takes O(n) time.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    #[inline]
    fn below(&mut self, count: u64) -> u64 {
        let (mut value, mut rest) = wide_product(self.bits(), count);
        // Refusing 2^64 mod `count` of the draws leaves as many for each value. That is less than
        // `count`, so the division is nearly always spared.
        if rest < count {
            let refused = count.wrapping_neg() % count;
            while rest < refused {
                (value, rest) = wide_product(self.bits(), count);
            }
        }
        value
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new()
    }
}

/// An integer type of up to 64 bits, which [`Random::range`] can draw.
pub trait Drawable: Copy + Ord {
    /// The value modulo 2^64.
    fn to_word(self) -> u64;

    /// The value that has this word's low bits.
    fn from_word(word: u64) -> Self;
}

macro_rules! drawable {
    ($($Integer:ty),*) => {$(
        impl Drawable for $Integer {
            #[inline]
            fn to_word(self) -> u64 {
                self as u64
            }

            #[inline]
            fn from_word(word: u64) -> Self {
                word as Self
            }
        }
    )*};
}

drawable!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

/// The high half, and the low one.
#[inline]
fn wide_product(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}
