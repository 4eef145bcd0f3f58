//! The order in which a list's values stand.

use crate::shape::{Random, RandomSource};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    AsDrawn,
    Ascending,
    Descending,
    /// The upper half ascending, and then the lower: one descent, and many inversions.
    TwoRuns,
    /// So many ascending runs, whose values interleave.
    Runs(usize),
    /// Descending, but with the greatest last.
    SpikeAtEnd,
    /// Ascending, but with the least last.
    DipAtEnd,
    /// Up to the middle, and down again.
    OrganPipe,
    /// Ascending but for two swaps.
    NearlySorted,
}

impl Arrangement {
    pub const ORDERED: [Self; 9] = [
        Self::Ascending,
        Self::Descending,
        Self::TwoRuns,
        Self::Runs(2),
        Self::Runs(30),
        Self::SpikeAtEnd,
        Self::DipAtEnd,
        Self::OrganPipe,
        Self::NearlySorted,
    ];

    /// `values` ascend.
    pub fn apply<T: Clone>(self, values: &mut Vec<T>, random: &mut Random) {
        let count = values.len();
        let every = |first: usize, step: usize| values.iter().skip(first).step_by(step).cloned();
        match self {
            Self::AsDrawn => random.mix(values),
            Self::Ascending => {}
            Self::Descending => values.reverse(),
            _ if count < 2 => {}
            Self::TwoRuns => values.rotate_left(count / 2),
            Self::Runs(runs) => *values = (0..runs).flat_map(|run| every(run, runs)).collect(),
            Self::SpikeAtEnd => values[..count - 1].reverse(),
            Self::DipAtEnd => values.rotate_left(1),
            Self::OrganPipe => *values = every(0, 2).chain(every(1, 2).rev()).collect(),
            Self::NearlySorted => {
                (0..2).for_each(|_| values.swap(random.index(count), random.index(count)));
            }
        }
    }
}
