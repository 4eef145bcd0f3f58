//! Seeded random numbers for the tests against naive twins.

use rand_pcg::rand_core::{Rng, SeedableRng};

pub struct Random(rand_pcg::Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(rand_pcg::Pcg64::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    /// Any `i64`, with short ones as likely as long ones.
    pub fn of_any_length(&mut self) -> i64 {
        self.0.next_u64() as i64 >> self.below(64)
    }
}
