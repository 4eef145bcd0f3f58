//! fastrand has the same generator, so from one seed the two must give the same numbers.

use std::hint::black_box;

use criterion::Criterion;
use tiltyard_core::prelude::*;

use crate::race::{Race, COUNT};

pub fn ranges(criterion: &mut Criterion) {
    let ends = || 1..black_box(COUNT as i64 + 1);
    Race::of(criterion, "random-ranges", || {
        let mut random = Random::seeded(1);
        ends().map(|end| random.range(-end..end)).sum::<i64>()
    })
    .against("fastrand", || {
        let mut random = fastrand::Rng::with_seed(1);
        ends().map(|end| random.i64(-end..end)).sum()
    });
}

pub fn shuffle(criterion: &mut Criterion) {
    Race::of(criterion, "random-shuffle", || {
        let mut order = Vec::from_iter(0..COUNT as u32);
        Random::seeded(1).shuffle(&mut order);
        order
    })
    .against("fastrand", || {
        let mut order = Vec::from_iter(0..COUNT as u32);
        fastrand::Rng::with_seed(1).shuffle(&mut order);
        order
    });
}
