//! Pairs of numbers as points of the plane, where geometry goes wrong.

use super::script::{Script, Series};
use crate::format::model::interval::Interval;
use crate::shape::{Random, RandomSource};

/// The scripts of `x` and of `y`.
pub type Figure = [Script; 2];

pub const CONVEX: Figure = [|series| axis(series, 0, convex), |series| axis(series, 1, convex)];
pub const COLLINEAR: Figure =
    [|series| axis(series, 0, collinear), |series| axis(series, 1, collinear)];
pub const CLUSTERED: Figure =
    [|series| axis(series, 0, clustered), |series| axis(series, 1, clustered)];

/// Each coordinate of a point is at most `radius` from zero.
type Points = fn(radius: i128, count: usize, random: &mut Random) -> Vec<[i128; 2]>;

fn axis(series: &Series, axis: usize, points: Points) -> Option<Vec<i128>> {
    let Interval { low, .. } = series.range;
    let radius = i128::from(u32::try_from(series.range.width() / 2).unwrap_or(u32::MAX));
    let mut random = Random::new(series.seed);
    let mut points = points(radius, series.count, &mut random);
    random.mix(&mut points);
    (!series.is_distinct).then(|| points.iter().map(|point| low + radius + point[axis]).collect())
}

/// On an ellipse, but for rounding. Integers alone give the same points on every platform.
fn convex(radius: i128, count: usize, random: &mut Random) -> Vec<[i128; 2]> {
    let radius = if count < 20 && random.one_in(2) { radius.min(30) } else { radius };
    let flatness = random.one_of(&[1, 1, 2, 10]);
    let point = |_| {
        let x = random.within(-radius, radius);
        let y = (radius * radius - x * x).isqrt() * random.one_of(&[-1, 1]);
        let [x, y] = if random.one_in(2) { [x, y] } else { [y, x] };
        [x, y / flatness]
    };
    (0..count).map(point).collect()
}

/// On one line, and half of the time with one point just off it.
fn collinear(radius: i128, count: usize, random: &mut Random) -> Vec<[i128; 2]> {
    let steps = (radius / 3).max(1).min(random.one_of(&[2 * count as i128, i128::MAX]));
    let longest = radius / steps;
    let direction = [random.within(0, longest), random.within(-longest, longest)];
    let point = |_| {
        let step = random.within(-steps, steps);
        direction.map(|length| length * step)
    };
    let mut points: Vec<_> = (0..count).map(point).collect();
    if random.one_in(2) {
        points[0][1] -= if points[0][1] > 0 { 1 } else { -1 };
    }
    points
}

/// Nearly on top of each other, at up to three places.
fn clustered(radius: i128, count: usize, random: &mut Random) -> Vec<[i128; 2]> {
    let spread = (count as i128).isqrt().min(radius);
    let places = 1 + random.index(3);
    let mut place = |_| [(); 2].map(|()| random.within(spread - radius, radius - spread));
    let places: Vec<_> = (0..places).map(&mut place).collect();
    let point = |_| random.one_of(&places).map(|centre| centre + random.within(-spread, spread));
    (0..count).map(point).collect()
}
