//! Where a shape's choices come from.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

pub trait RandomSource {
    /// A number under `count`, which is not zero.
    fn below(&mut self, count: u64) -> u64;

    fn index(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == count - 1
    }

    fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())]
    }

    fn mix<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, at - self.index(at + 1));
        }
    }
}

/// The same numbers for a seed on every platform, with no recording.
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From `low` to `high`, both included.
    #[inline]
    pub fn within(&mut self, low: i128, high: i128) -> i128 {
        let width = high.abs_diff(low);
        let offset = match u64::try_from(width) {
            Ok(width) if width < u64::MAX => self.below(width + 1).into(),
            _ => {
                (u128::from(self.bits()) << 64 | u128::from(self.bits())) % width.saturating_add(1)
            }
        };
        low.wrapping_add_unsigned(offset)
    }
}

impl RandomSource for Random {
    #[inline]
    fn below(&mut self, count: u64) -> u64 {
        (u128::from(self.bits()).wrapping_mul(count.into()) >> 64) as u64
    }
}
