//! Attacks a solution that counts on a number having few divisors.
//!
//! A random number has about as many as its logarithm, but one below 10^12 can have 6720.

use super::super::numbers::Numbers;
use super::{Hack, Target};
use crate::shape::PRIMES;

/// Below this, no number has a hundred divisors.
const LEAST_RANGE: i128 = 50_000;

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "most-divisors",
    cure: "Its numbers have the most divisors in their range. Allow for 240 up to 10^6, 1344 up to \
        10^9, 6720 up to 10^12 and 103680 up to 10^18.",
    aim,
}];

fn aim(target: &mut Target) -> bool {
    let numbers = target.plain_numbers(LEAST_RANGE);
    for &id in &numbers {
        let most = target.spec.widest[id].high.min(u64::MAX.into());
        target.styles[id].numbers = Numbers::Greatest;
        target.styles[id].cap = most_divisors(most, &PRIMES, u32::MAX).1;
    }
    !numbers.is_empty()
}

/// How many, and the number up to `most` that has them. Such a number has no higher power of a
/// greater prime than of a smaller one.
fn most_divisors(most: i128, primes: &[i128], highest: u32) -> (u64, i128) {
    let Some((&prime, rest)) = primes.split_first() else { return (1, 1) };
    let with_power = |power: u32| {
        let (divisors, others) = most_divisors(most / prime.pow(power), rest, power);
        (divisors * u64::from(power + 1), others * prime.pow(power))
    };
    (1..=highest.min(most.ilog(prime))).map(with_power).max().unwrap_or((1, 1))
}
