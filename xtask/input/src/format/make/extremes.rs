//! The extremes that large families are put together from.

use super::blueprint::Subset;
use super::numbers::Numbers;
use super::order::Arrangement;
use crate::shape::{Pattern, Skeleton};

/// What one family does with each kind of field, and what that is called.
#[derive(Clone, Copy)]
pub struct Extreme {
    /// Of every family that is made from it. Raise it when one of their inputs changes.
    pub version: u32,
    pub values: (&'static str, Numbers, Arrangement),
    /// Values that stand once, like a window's width or a capacity.
    pub singles: Numbers,
    pub tree: (&'static str, Skeleton, bool),
    pub letters: (&'static str, Pattern, Subset),
    /// Each `l..=r` is this close to the widest.
    pub ranges: Option<i128>,
}

pub const RANDOM: Extreme = Extreme {
    version: 1,
    values: ("random", Numbers::Uniform, Arrangement::AsDrawn),
    singles: Numbers::Uniform,
    tree: ("random", Skeleton::Random, true),
    letters: ("random", Pattern::Random, Subset::ALL),
    ranges: None,
};
pub const GREATEST: Extreme = Extreme {
    version: 1,
    values: ("greatest", Numbers::Greatest, Arrangement::AsDrawn),
    singles: Numbers::Greatest,
    tree: ("path", Skeleton::Path, false),
    letters: ("last-letter", Pattern::Random, Subset::Last(1)),
    ranges: Some(0),
};
pub const LEAST: Extreme = Extreme {
    version: 1,
    values: ("least", Numbers::Least, Arrangement::AsDrawn),
    singles: Numbers::Least,
    tree: ("star", Skeleton::Star, false),
    letters: ("one-letter", Pattern::Random, Subset::First(1)),
    ranges: None,
};
pub const WIDE: Extreme = Extreme {
    version: 1,
    values: ("wide", Numbers::Uniform, Arrangement::AsDrawn),
    singles: Numbers::Greatest,
    tree: ("deep", Skeleton::Deep, false),
    letters: ("sparse-letters", Pattern::Mostly(12), Subset::ALL),
    ranges: Some(100),
};
pub const HIGH: Extreme = Extreme {
    version: 1,
    values: ("high", Numbers::NearGreatest(1000), Arrangement::AsDrawn),
    singles: Numbers::Least,
    tree: ("shuffled-path", Skeleton::Path, true),
    letters: ("odd-end", Pattern::OddEnd, Subset::First(2)),
    ranges: None,
};
pub const FORK: Extreme = Extreme { tree: ("forked-path", Skeleton::Fork, false), ..RANDOM };
pub const UNEVEN_FORK: Extreme =
    Extreme { tree: ("uneven-fork", Skeleton::UnevenFork, false), ..RANDOM };
pub const EXTREMES: [Extreme; 9] = [
    RANDOM,
    GREATEST,
    LEAST,
    Extreme {
        version: 1,
        values: ("ascending", Numbers::Uniform, Arrangement::Ascending),
        singles: Numbers::Middle,
        tree: ("binary", Skeleton::Binary, false),
        letters: ("periodic", Pattern::Cycle, Subset::First(2)),
        ranges: Some(100),
    },
    Extreme {
        version: 1,
        values: ("descending", Numbers::Uniform, Arrangement::Descending),
        singles: Numbers::Middle,
        tree: ("caterpillar", Skeleton::Caterpillar, false),
        letters: ("letter-blocks", Pattern::Blocks, Subset::ALL),
        ranges: Some(100),
    },
    Extreme {
        version: 1,
        values: ("few", Numbers::Few(3), Arrangement::AsDrawn),
        singles: Numbers::Middle,
        tree: ("broom", Skeleton::Broom, false),
        letters: ("two-letters", Pattern::Random, Subset::Themed(2)),
        ranges: None,
    },
    HIGH,
    Extreme {
        version: 1,
        values: ("alternating", Numbers::Alternating, Arrangement::AsDrawn),
        singles: Numbers::Greatest,
        tree: ("shuffled-star", Skeleton::Star, true),
        letters: ("palindrome", Pattern::Palindrome, Subset::ALL),
        ranges: None,
    },
    Extreme {
        version: 1,
        values: ("low", Numbers::Within(1), Arrangement::AsDrawn),
        singles: Numbers::Greatest,
        tree: ("shuffled-caterpillar", Skeleton::Caterpillar, true),
        letters: ("balanced", Pattern::Balanced, Subset::First(2)),
        ranges: Some(0),
    },
];
