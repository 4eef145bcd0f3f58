//! Attacks a solution that keeps a table from test to test, and clears it at the cost of its capacity.
//!
//! libstdc++'s `unordered_map::clear` goes through every bucket. So after one huge test, each tiny
//! one costs as much as that did.

use super::super::size_search::{SizeSearch, capped};
use super::{Hack, Target};
use crate::format::study::role::Purpose;

/// With fewer tests, clearing the largest table in each is no trouble.
const LEAST_TESTS: i128 = 1000;

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "huge-test-first",
    cure: "One huge test comes before many tiny ones. Make tables afresh in each test, and clear \
        only as much as that test has used.",
    aim,
}];

/// Only under a `sum`, where the main layout has spent all on one test.
fn aim(target: &mut Target) -> bool {
    let spec = target.spec;
    let mut search = SizeSearch::new(spec, &[]);
    let tests = search.fields.iter().copied().find(|&id| spec.roles[id].purpose == Purpose::Tests);
    let Some(tests) = tests.filter(|&id| target.sizes.0[id] == 1) else { return false };
    search.greedy = search.fields.iter().copied().filter(|&id| id != tests).collect();
    let caps: Vec<_> = target.styles.iter().map(|style| style.cap).collect();
    // Each further test takes from what the first can have.
    let counts = (0..12).map(|halvings| spec.widest[tests].high.min(1 << 20) >> halvings);
    let layouts = counts.map(|count| search.reached(&capped(&caps, &[tests], count)));
    let cost = |sizes: &Vec<i128>| {
        let first =
            search.greedy.iter().filter(|&&id| spec.roles[id].is_size()).map(|&id| sizes[id]);
        first.max().unwrap_or(0).saturating_mul(sizes[tests])
    };
    let Some(sizes) = layouts.filter(|sizes| sizes[tests] >= LEAST_TESTS).max_by_key(cost) else {
        return false;
    };
    target.styles[tests].cap = sizes[tests];
    search.greedy.iter().for_each(|&id| target.styles[id].shares = false);
    target.sizes.0 = sizes;
    true
}
