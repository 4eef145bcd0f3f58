//! What kind of input to make.

use std::borrow::Cow;
use std::sync::Arc;

use super::numbers::Numbers;
use super::order::Arrangement;
use super::script::{EdgeScript, Script};
use crate::format::run::values::Quota;
use crate::format::study::Spec;
use crate::shape::{Pattern, Random, RandomSource, Skeleton, Topology};

#[derive(Clone)]
pub struct Blueprint {
    /// One for each node.
    pub styles: Vec<Style>,
    /// The kind of number that is tried when a field's own kind breaks a condition.
    pub fallback: Numbers,
    /// A false condition on a text is met by changing letters, one time in this many.
    pub repairs_one_in: Option<u64>,
    pub limits: Quota,
    /// Of the solution's source, in ascending order.
    pub constants: Arc<[i128]>,
}

#[derive(Clone, Copy)]
pub struct Style {
    /// Of its numbers, or of its strings' lengths.
    pub numbers: Numbers,
    pub order: Arrangement,
    /// The most that it may be. If its least is higher, it may be that plus `slack`.
    pub cap: i128,
    pub slack: i128,
    /// It takes only its share of a budget.
    pub shares: bool,
    /// A decimal is a multiple of this many units of its last place.
    pub step: i128,
    pub pick: Pick,
    pub letters: Letters,
    pub topology: Topology,
    /// So many values of its list or repeat are of another kind.
    pub outliers: usize,
    /// These take the place of all the above, where they have something to give.
    pub script: Option<Script>,
    pub edges: Option<EdgeScript>,
}

/// Among the branches of an `either`, or the choices of a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    Any,
    /// Two times in three, this one modulo their number.
    Mostly(usize),
    /// The last, if there are not so many.
    Only(usize),
    /// An equal run of each, from the first or from the last.
    InTurn {
        is_reversed: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Letters {
    pub pattern: Pattern,
    pub subset: Subset,
    /// A string is at times made from the one before it.
    pub echoes: bool,
    /// A grid's `once` letters stand in its corners.
    pub in_corners: bool,
    /// Every other string takes the letters in reverse order.
    pub alternates: bool,
    /// A string of digits is a multiple of one of the solution's constants, or next to one.
    pub is_multiple: bool,
}

/// How many of the alphabet's letters are used, and which.
#[derive(Clone, Copy)]
pub enum Subset {
    First(usize),
    Last(usize),
    /// As many from each end.
    Ends(usize),
    /// The same for each alphabet of an input.
    Themed(usize),
    /// These two, which the alphabet has.
    Pair([u8; 2]),
}

impl Style {
    pub const UNIFORM: Self = Self {
        numbers: Numbers::Uniform,
        order: Arrangement::AsDrawn,
        cap: i128::MAX,
        slack: 0,
        shares: true,
        step: 1,
        pick: Pick::Any,
        letters: Letters::of(Pattern::Random, Subset::ALL),
        topology: Topology { shape: Skeleton::Random, is_shuffled: true },
        outliers: 0,
        script: None,
        edges: None,
    };
}

impl Letters {
    pub const fn of(pattern: Pattern, subset: Subset) -> Self {
        Self {
            pattern,
            subset,
            echoes: false,
            in_corners: false,
            alternates: false,
            is_multiple: false,
        }
    }
}

impl Subset {
    pub const ALL: Self = Self::First(usize::MAX);

    pub fn of(self, alphabet: &[u8], theme: u64) -> Cow<'_, [u8]> {
        match self {
            Self::First(count) => alphabet[..count.min(alphabet.len())].into(),
            Self::Last(count) => alphabet.iter().rev().take(count).copied().collect(),
            Self::Ends(count) if count >= alphabet.len().div_ceil(2) => alphabet.into(),
            Self::Ends(count) => {
                [&alphabet[..count], &alphabet[alphabet.len() - count..]].concat().into()
            }
            Self::Pair(letters) => letters.to_vec().into(),
            Self::Themed(count) => {
                let mut letters = alphabet.to_vec();
                Random::new(theme).mix(&mut letters);
                letters.truncate(count);
                letters.into()
            }
        }
    }
}

impl Blueprint {
    pub fn new(styles: Vec<Style>, limits: Quota) -> Self {
        let (fallback, repairs_one_in) = (Numbers::Uniform, Some(1));
        Self { styles, fallback, repairs_one_in, limits, constants: Arc::default() }
    }

    /// For the least sizes, with the simplest values.
    pub fn simplest(spec: &Spec, limits: Quota) -> Self {
        let style = Style {
            numbers: Numbers::Within(0),
            pick: Pick::Only(0),
            letters: Letters::of(Pattern::Random, Subset::First(1)),
            topology: Topology { shape: Skeleton::Star, is_shuffled: false },
            ..Style::UNIFORM
        };
        let styles = vec![style; spec.model.nodes.len()];
        Self { fallback: Numbers::Within(3), ..Self::new(styles, limits) }
    }
}
