//! Attacks a bound that rests on how fast values must grow, and is set a little too low.
//!
//! A gcd can change as often as a value can double, and a list holds no triangle for as long as the
//! Fibonacci numbers stay in range. Random values come near neither.

use super::super::numbers::Numbers;
use super::{Hack, Target};
use crate::format::study::role::Purpose;

const LEAST_RANGE: i128 = 1000;
/// The input stays short, so that a brute force can answer it.
const QUERIES: i128 = 200;

/// Up and then down again, for a search from either end.
const POWERS_OF_TWO: [i128; 127] = {
    let (mut powers, mut at) = ([1; 127], 0);
    while at < 64 {
        (powers[at], powers[126 - at]) = (1 << at, 1 << at);
        at += 1;
    }
    powers
};
const FIBONACCI: [i128; 93] = {
    let (mut numbers, mut at) = ([1; 93], 2);
    while at < numbers.len() {
        numbers[at] = numbers[at - 1] + numbers[at - 2];
        at += 1;
    }
    numbers
};

const CURE: &str = "Its values grow as slowly as such a list can. Work out how many fit in the \
    range, if your solution has a bound on that.";

pub(super) const HACKS: &[Hack] = &[
    Hack { name: "doubling", cure: CURE, aim: |target| aim(target, &POWERS_OF_TWO) },
    Hack { name: "fibonacci", cure: CURE, aim: |target| aim(target, &FIBONACCI) },
];

fn aim(target: &mut Target, values: &'static [i128]) -> bool {
    let spec = target.spec;
    let mut lists = target.plain_numbers(LEAST_RANGE);
    lists.retain(|&id| !spec.roles[id].is_single);
    for (id, role) in spec.roles.iter().enumerate() {
        if role.is_size() {
            target.cap(id, if role.purpose == Purpose::Tests { 1 } else { QUERIES });
        } else if role.is_index {
            target.styles[id].numbers = Numbers::Extremes(3);
        }
    }
    for &id in &lists {
        target.styles[id].numbers = Numbers::InTurn(values);
    }
    // The first list has each value once. Later ones may be columns of the queries.
    let Some((first, field)) = lists.first().and_then(|&id| Some((id, spec.model.field(id)?)))
    else {
        return false;
    };
    let fitting = values.iter().filter(|&&value| spec.widest[first].contains(value)).count();
    for size in spec.model.count(field.series).into_iter().flat_map(|count| count.fields()) {
        target.cap(size, fitting as i128);
    }
    fitting > 1
}
