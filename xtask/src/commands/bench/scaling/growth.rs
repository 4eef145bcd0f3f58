//! Names the growth of a program's time.

use std::fmt::{self, Display};

use tiltyard_judge::Usage;

pub struct Point {
    pub size: usize,
    pub usage: Usage,
}

/// Only the largest sizes count: the smaller ones are ruled by lower-order terms.
const POINTS_FITTED: usize = 4;
/// Time above the cost of starting is noise unless it is this share of that cost.
const LEAST_SHARE: f64 = 0.3;

/// A name, the power of n and the power of log n.
const SHAPES: [(&str, f64, f64); 9] = [
    ("log n", 0.0, 1.0),
    ("√n", 0.5, 0.0),
    ("n", 1.0, 0.0),
    ("n log n", 1.0, 1.0),
    ("n√n", 1.5, 0.0),
    ("n²", 2.0, 0.0),
    ("n³", 3.0, 0.0),
    ("n⁴", 4.0, 0.0),
    ("steeper than n⁴", 5.0, 0.0),
];

pub struct Growth {
    pub name: &'static str,
    /// The slope on a log-log plot, once the cost of starting is taken off.
    pub exponent: Option<f64>,
    /// The largest size measured, and its time.
    last: (f64, f64),
}

impl Growth {
    pub fn of(points: &[Point]) -> Self {
        let all = points.iter().map(|point| (point.size as f64, point.usage.time.as_secs_f64()));
        let start = all.clone().map(|(_, seconds)| seconds).fold(f64::INFINITY, f64::min);
        let last = all.clone().next_back().unwrap_or_default();
        let work = all.rev().map(|(size, seconds)| (size, seconds - start));
        let work: Vec<_> =
            work.take_while(|(_, it)| *it > LEAST_SHARE * start).take(POINTS_FITTED).collect();
        if work.len() < 2 {
            let name = if last.1 > 3.0 * start { "too sudden to name" } else { "constant" };
            return Self { name, exponent: None, last };
        }
        let exponent = slope(work.iter().map(|&(size, seconds)| (size.ln(), seconds.ln())));
        let log_slope = slope(work.iter().map(|&(size, _)| (size.ln(), (size + 1.0).ln().ln())));
        let misfit =
            |&(_, power, logs): &(&str, f64, f64)| (power + logs * log_slope - exponent).abs();
        let best = SHAPES.iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        Self { name: best.map_or("", |shape| shape.0), exponent: Some(exponent), last }
    }

    pub fn seconds_at(&self, size: usize) -> Option<f64> {
        Some(self.last.1 * (size as f64 / self.last.0).powf(self.exponent?))
    }
}

impl Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.exponent {
            Some(exponent) => write!(f, "growth: {} (measured exponent {exponent:.2})", self.name),
            None => write!(f, "growth: {} (too few sizes take longer than starting)", self.name),
        }
    }
}

/// By least squares.
fn slope(points: impl ExactSizeIterator<Item = (f64, f64)> + Clone) -> f64 {
    let mean = points.clone().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let variance: f64 = points.clone().map(|(x, _)| (x - mean).powi(2)).sum();
    points.map(|(x, y)| (x - mean) * y).sum::<f64>() / variance
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn growth(seconds: fn(f64) -> f64) -> Growth {
        let point = |size: usize| {
            let time = Duration::from_secs_f64(0.02 + seconds(size as f64));
            Point { size, usage: Usage { time, ..Usage::default() } }
        };
        Growth::of(&(0..=16).map(|doublings| point(1 << doublings)).collect::<Vec<_>>())
    }

    #[test]
    fn known_curves_get_their_names_despite_the_cost_of_starting() {
        assert_eq!(growth(|_| 0.0).name, "constant");
        assert_eq!(growth(|n| 1e-6 * n).name, "n");
        assert_eq!(growth(|n| 1e-7 * n * n.log2()).name, "n log n");
        assert_eq!(growth(|n| 1e-9 * n * n).name, "n²");
        assert_eq!(growth(|n| 1e-14 * n * n * n).name, "n³");
    }

    #[test]
    fn a_quadratic_is_extrapolated() {
        let expected = growth(|n| 1e-9 * n * n).seconds_at(1_000_000).unwrap();
        assert!((expected - 1000.0).abs() < 10.0, "{expected}");
    }
}
