//! Attacks a quicksort that takes the middle element as its pivot.
//!
//! If that is the greatest of what is left each time, a pass splits off only one element.

use super::super::order::Arrangement;
use super::super::script::Series;
use super::Hack;
use crate::shape::Random;

const CURE: &str = "It makes the middle element the worst pivot each time. Use the library's sort, \
    or a random pivot.";

pub(super) const HACKS: &[Hack] = &[
    Hack {
        name: "middle-pivot",
        cure: CURE,
        aim: |target| target.fill_values(greatest_in_the_middle),
    },
    Hack { name: "organ-pipe", cure: CURE, aim: |target| target.fill_values(organ_pipe) },
];

/// Undoes the passes, from the last to the first: each had moved its pivot from the middle to the end.
fn greatest_in_the_middle(series: &Series) -> Option<Vec<i128>> {
    let mut values = ascending(series)?;
    (2..values.len()).for_each(|last| values.swap(last, last / 2));
    Some(values)
}

/// It needs no exact knowledge of how the passes move the elements.
fn organ_pipe(series: &Series) -> Option<Vec<i128>> {
    let mut values = ascending(series)?;
    Arrangement::OrganPipe.apply(&mut values, &mut Random::new(series.seed));
    Some(values)
}

/// As many different ones as the range has, if that is a fair part of them.
fn ascending(series: &Series) -> Option<Vec<i128>> {
    let count = series.count as u128;
    let different = series.range.width().saturating_add(1).min(count);
    let value = |at: u128| series.range.low + (at * different / count) as i128;
    (different >= count / 8).then(|| (0..count).map(value).collect())
}
