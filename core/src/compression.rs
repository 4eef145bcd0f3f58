//! Interval compression: a huge, nearly empty line as its occupied points and the gaps between.

use std::ops::RangeInclusive;

/// The distinct coordinates of a set, in order, each known by its index.
///
/// ```
/// # use tiltyard_core::compression::Compression;
/// let line = Compression::new(vec![1_000_000_000_000, -4, 7, -4, 8]);
/// assert_eq!(line.points(), [-4, 7, 8, 1_000_000_000_000]);
/// assert_eq!(line.locate(7), Ok(1));
/// assert_eq!(line.locate(0), Err(1));
/// assert_eq!(line.gap(1), Some(-3..=6));
/// assert_eq!(line.gap(2), None);
/// ```
pub struct Compression {
    points: Vec<i64>,
}

impl Compression {
    /// Compresses `coordinates`, in any order and with repeats, in O(n log n) time.
    pub fn new(mut coordinates: Vec<i64>) -> Self {
        coordinates.sort_unstable();
        coordinates.dedup();
        Self { points: coordinates }
    }

    /// Compresses only the lowest `count` coordinates, repeats included, so its points are a
    /// prefix of the full compression's. For a sweep that may end early.
    ///
    /// Takes O(n + count log count) time.
    pub fn lowest(coordinates: &[i64], count: usize) -> Self {
        let (mut kept, mut ceiling) = (Vec::new(), i64::MAX);
        for &coordinate in coordinates {
            if coordinate <= ceiling {
                kept.push(coordinate);
                if kept.len() / 2 > count {
                    ceiling = *kept.select_nth_unstable(count).1;
                    kept.truncate(count);
                }
            }
        }
        kept.sort_unstable();
        kept.truncate(count);
        Self::new(kept)
    }

    /// The occupied coordinates in ascending order: from an index to its coordinate.
    pub fn points(&self) -> &[i64] {
        &self.points
    }

    /// From a coordinate to the index of its point, or else of its [gap](Self::gap).
    ///
    /// Takes O(log n) time.
    pub fn locate(&self, coordinate: i64) -> Result<usize, usize> {
        self.points.binary_search(&coordinate)
    }

    /// The free coordinates just below point `index`, if there are any. The first gap starts at
    /// `i64::MIN`, and the one whose index is the number of points ends at `i64::MAX`.
    ///
    /// Takes O(1) time, and panics on a larger index.
    pub fn gap(&self, index: usize) -> Option<RangeInclusive<i64>> {
        let (below, above) = self.points.split_at(index);
        let first = below.last().map_or(Some(i64::MIN), |point| point.checked_add(1))?;
        let last = above.first().map_or(Some(i64::MAX), |point| point.checked_sub(1))?;
        (first <= last).then_some(first..=last)
    }
}
