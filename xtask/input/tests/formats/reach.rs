//! Keeping within what a slow brute force manages, on a clock that only counts its steps.

use std::time::Duration;

use tiltyard_input::format::ReachEstimate;

use crate::support::{format, numbers};

const CASES: usize = 2000;
const STEPS_A_SECOND: f64 = 1e7;

struct Session {
    checked: Vec<Vec<i128>>,
    /// In seconds, without the starts of the program.
    waited: f64,
    bounds: Option<String>,
}

fn session(text: &str, seed: u64, steps: fn(&[i128]) -> f64) -> Session {
    let format = format(text);
    let (mut reach, mut checked, mut waited) = (ReachEstimate::new(&format), Vec::new(), 0.0);
    for input in format.small_inputs(seed).take(CASES) {
        if reach.allows(&input) {
            let seconds = (steps(&numbers(&input)) / STEPS_A_SECOND).min(1.0);
            let took = (seconds < 1.0).then(|| Duration::from_secs_f64(0.003 + seconds));
            reach.record(&input, took);
            checked.extend(took.map(|_| numbers(&input)));
            waited += seconds;
        }
    }
    Session { checked, waited, bounds: reach.describe() }
}

/// `slow` is what it is slow in, and `is_telling` picks inputs that it must still have been given.
#[track_caller]
fn keeps_within(
    text: &str,
    steps: fn(&[i128]) -> f64,
    slow: &str,
    is_telling: fn(&[i128]) -> bool,
) {
    for seed in 0..5 {
        let Session { checked, waited, bounds } = session(text, seed, steps);
        let summary = format!("{text}: {} cases in {waited:.1} s, {bounds:?}", checked.len());
        assert!(checked.len() > CASES / 6 && waited < 15.0, "{summary}");
        assert!(bounds.is_some_and(|bounds| bounds.contains(slow)), "{summary}");
        assert!(checked.iter().any(|input| is_telling(input)), "{summary}");
    }
}

#[test]
fn a_quick_brute_force_gets_every_case() {
    let session = session("n: 1..=1e5; a[n]: 1..=1e18", 1, |input| input.len() as f64);
    assert_eq!((session.checked.len(), session.bounds), (CASES, None));
}

#[test]
fn one_that_is_slow_in_a_value_still_gets_the_others_large() {
    keeps_within("x: 1..=1e18", |it| it[0] as f64, "x up to", |it| it[0] > 10_000);
    let is_telling = |it: &[i128]| it[0] > 10 && it[2..].iter().any(|&a| a > 1 << 50);
    keeps_within(
        "n: 1..=1e5, k: 1..=1e18; a[n]: 1..=1e18",
        |it| (it[0] * it[1]) as f64,
        "k up to",
        is_telling,
    );
}

#[test]
fn one_that_is_slow_in_a_size_still_gets_large_values() {
    let is_telling = |it: &[i128]| it[0] >= 7 && it.contains(&1_000_000_000);
    let text = "n: 1..=1e5; a[n]: 1..=1e9";
    keeps_within(text, |it| it[0] as f64 * 2_f64.powi(it[0] as i32), "n up to", is_telling);
    keeps_within(text, |it| (1..=it[0]).map(|k| k as f64).product(), "n up to", is_telling);
}

#[test]
fn one_that_is_slow_in_several_things_gets_some_of_each() {
    let steps = |it: &[i128]| it[0] as f64 * it[1] as f64;
    keeps_within("a: 1..=1e9, b: 1..=1e9", steps, "up to", |it| it[0] > 50 && it[1] > 50);
    let steps = |it: &[i128]| 2_f64.powi(it[0] as i32) + it[1] as f64;
    keeps_within("n: 1..=99, k: 1..=1e18; a[n]: 1..=9", steps, "k up to", |it| {
        it[0] > 9 && it[1] > 999
    });
    let steps = |it: &[i128]| (it[1] - it[0]) as f64;
    keeps_within("l: 1..=1e18, r: l..=1e18", steps, "r up to", |it| it[1] - it[0] > 1000);
    let steps = |it: &[i128]| it[1..].iter().map(|&a| a as f64).product();
    keeps_within("n: 1..=1e5; a[n]: 1..=1e9", steps, "up to", |it| it[0] > 3 && it.contains(&7));
}
