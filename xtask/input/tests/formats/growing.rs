//! The inputs between the small ones and the limits.

use std::collections::BTreeSet;
use std::sync::Arc;

use tiltyard_input::Case;
use tiltyard_input::format::Format;

use crate::support::{format, numbers};

const LIST: &str = "n: 1..=5000; a[n]: 1..=1e18";

fn inputs(format: &Format, rung: usize, count: u64, constants: &[i128]) -> Vec<String> {
    let constants = Arc::from(constants);
    let input = |index| {
        let case = Case { family: "growing".into(), seed: 1, index };
        let input = format.growing_input(rung, &case, &constants).unwrap();
        format.validate(&input).unwrap_or_else(|error| panic!("{error}"));
        input
    };
    (0..count).map(input).collect()
}

fn sizes(inputs: &[String]) -> BTreeSet<i128> {
    inputs.iter().map(|input| numbers(input.lines().next().unwrap())[0]).collect()
}

#[test]
fn sizes_double_gather_at_powers_of_two_and_end_just_under_the_limit() {
    let format = format(LIST);
    assert_eq!(format.rungs(), [16, 128, 256, 512, 1024, 2048, 5000]);
    let medium = sizes(&inputs(&format, 256, 150, &[]));
    assert!(medium.is_superset(&[255, 256, 257].into()) && medium.len() > 40, "{medium:?}");
    let top = sizes(&inputs(&format, 5000, 20, &[]));
    assert!(top.contains(&4999) && top.iter().all(|size| (4990..5000).contains(size)), "{top:?}");
}

#[test]
fn an_input_follows_from_its_case_and_the_constants_alone() {
    let [once, again] = [(); 2].map(|()| inputs(&format(LIST), 128, 30, &[77]));
    assert_eq!(once, again);
    assert_ne!(once, inputs(&format(LIST), 128, 30, &[]));
}

#[test]
fn a_constant_comes_as_a_size_and_as_a_value_with_its_neighbours_and_multiples() {
    let (format, constant) = (format(LIST), 123_456_791);
    let values: BTreeSet<_> =
        inputs(&format, 16, 200, &[constant]).iter().flat_map(|it| numbers(it)).collect();
    assert!(values.is_superset(&[constant - 1, constant, constant + 1].into()));
    assert!(values.iter().any(|&value| value > constant && value % constant == 0));
    assert!(sizes(&inputs(&format, 1024, 100, &[777])).is_superset(&[777, 778].into()));
}

#[test]
fn a_string_of_digits_is_at_times_a_multiple_of_a_constant() {
    let (format, modulus) = (format(r#"string("0-9", 1..=1000)"#), 998_244_353);
    let is_long_multiple = |input: &String| {
        let digits = input.trim().trim_start_matches('0').bytes();
        digits.len() > 40
            && digits.fold(0, |rest, digit| (10 * rest + i128::from(digit - b'0')) % modulus) == 0
    };
    assert!(inputs(&format, 128, 100, &[modulus]).iter().any(is_long_multiple));
}

#[test]
fn tests_is_a_repeat_whose_rounds_can_be_exchanged_and_still_a_name() {
    let marked = format("t: 1..=3, k: 1..=9; tests t { x: 1..=k }; 0");
    let cases = marked.test_cases("2 5\n4\n3\n0\n", false).unwrap();
    assert_eq!(cases.tests, ["4\n", "3\n"]);
    assert_eq!(cases.with(&["1\n".into()]).unwrap(), "1 5\n1\n0\n");
    assert_eq!(cases.with(&["6\n".into()]), None);
    assert!(format("t: 1..=3; repeat t { 1..=9 }").test_cases("1\n4\n", false).is_none());
    format("tests: 1..=3; tests tests { 1..=tests }").validate("2\n1\n2\n").unwrap();
}
