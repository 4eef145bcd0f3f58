//! Whatever a format or an input holds, there is an answer, and no panic.

use std::collections::HashSet;
use std::sync::Arc;

use tiltyard_input::format::Format;
use tiltyard_input::{Case, Draw};

use crate::support::{format, shrunk};

/// `TILTYARD_FUZZ=N` goes on for N times as long.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("TILTYARD_FUZZ").map_or(1, |times| times.parse().unwrap())
}

/// With a space between any two words.
const FORMATS: [&str; 16] = [
    "t : 1 ..= 9 ; tests t { n : 1 ..= 20 , k : 1 ..= n ; a [ n ] : - 9 ..= 9 sorted } ; require sum ( n ) <= 20",
    "n : 1 ..= 9 ; repeat n { either { 1 | 2 , l : 1 ..= n , r : l ..= n } or { \"x\" , k : 0 .. n distinct } }",
    "n : 1 ..= 9 , m : 0 ..= 20 ; graph ( 1 ..= n , m ) simple connected { k : 0.0 ..= 9.9 }",
    "n : 1 ..= 9 ; tree ( 0 .. n ) ordered ; a [ n - 1 ] : 1 ..= i ; require count ( a , 1 ) <= 3",
    "n : 1 ..= 5 , m : 1 ..= 5 ; s : grid ( n , m , \".#\" ) once \"SG\" ; require s [ 1 ] [ m ] != \"#\"",
    "s : string ( \"a-c\" , 0 ..= 9 ) ; n : 0 ..= len ( s ) ; require count ( s , \"a\" ) >= n",
    "n : 0 ..= 9 ; repeat n distinct { k : - 3 ..= 3 , m : - 3 ..= 3 ; require k != 0 || ! ( m == 0 ) }",
    "n : 1 ..= 9 ; a [ n ] : 1 ..= n distinct ; k : min ( a ) ..= sum ( i * a ) ; require k % 3 == 1",
    "n : - 9 ..= 9 , m : abs ( n ) ..= 2 ^ 5 ; k : gcd ( n , m ) ..= m / 2 ; a [ k ] : n ..= m distinct sorted",
    "n : - 9 ..= 90 , m : 1 ..= 90 / n , k : 0 ..= 9 ; require n * m + k <= 50",
    "n : 1 ..= 9 , m : 1 ..= n ; repeat n { either { s : string ( \"ab\" , 1 ..= m ) } or { 2 } } ; require sum ( len ( s ) ) <= 12",
    "n : 1 ..= 9 ; a [ 2 * n ] : 1 ..= n times 2 ; [ n ] : 2 ..= 90 prime distinct",
    "n : 1 ..= 5 , m : 1 ..= 5 ; a [ n ] [ m ] : 1 ..= n * m distinct ; require a [ 1 ] [ m ] != 2",
    "n : 2 ..= 9 , m : 0 ..= 9 ; a : parents ( 2 ..= n ) ; graph ( 1 ..= n , m ) loopless",
    "n : - 10 ^ 50 ..= 10 ^ 60 , m : n ..= 2 ^ 300 ; k : 1 ..= 9 ; require m != k && len ( n ) <= 20",
    "n : 1 ..= 9 ; repeat n { either { 1 , ( k : 1 ..= n , m : k ..= 9 ) into s ; require count ( s , k , m ) <= 2 } or { 2 , ( k , m ) : from s , 0 ..= len ( s ) } }",
];
const NUMBERS: [&str; 10] =
    ["0", "1", "2", "-1", "40", "1e18", "0.5", "(2^126-1+2^126)", "(-2^126-2^126)", "(2^64)"];
const ODDITIES: [&str; 9] = ["\n", "\"", "\\", "é", "\0", "\u{feff}", "//", "1e99", "\" \""];

/// A word mostly gives way to one of its own kind, so that many formats still parse.
fn mutated_format(draw: &mut Draw) -> String {
    let all: Vec<_> = FORMATS.iter().flat_map(|text| text.split(' ')).chain(ODDITIES).collect();
    let mut words: Vec<_> = draw.pick(&FORMATS).split(' ').collect();
    let operands = [&NUMBERS[..], &["n", "m", "k", "i", "(n*n)", "(n-m)"]].concat();
    let signs = ["+", "-", "*", "/", "%", "^"];
    let comparisons = ["==", "!=", "<=", ">=", "<"];
    for _ in 0..draw.int(1..=6) {
        let at = draw.int(0..=words.len() - 1);
        let is_number = words[at].starts_with(|it: char| it.is_ascii_digit());
        match draw.int(0..=29) {
            0 => drop(words.remove(at)),
            1 => words.insert(at, draw.pick(&all)),
            2 => words[at] = draw.pick(&all),
            3..12 if is_number => {
                drop(words.splice(at..at, [draw.pick(&operands), draw.pick(&signs)]))
            }
            _ if is_number => words[at] = draw.pick(&operands),
            _ if signs.contains(&words[at]) => words[at] = draw.pick(&signs),
            _ if comparisons.contains(&words[at]) => words[at] = draw.pick(&comparisons),
            _ => {}
        }
    }
    words.join(" ")
}

fn mutated_input(draw: &mut Draw, input: &str) -> String {
    let mut text = input.to_string();
    let at = draw.int(0..=text.len());
    let new =
        draw.pick(&[&ODDITIES[..], &["", "0", "9", "-", " ", ".", "\r", "99999999999"]].concat());
    text.replace_range(at..text.len().min(at + draw.int(0..=2)), new);
    text
}

#[test]
fn a_mutated_format_is_refused_or_makes_what_it_reads() {
    let mut tried = HashSet::new();
    let (mut parsed, mut refused) = (0, 0);
    for seed in seeds(700) {
        let draw = &mut Draw::seeded(seed);
        let text = mutated_format(draw);
        if !tried.insert(text.clone()) {
            continue;
        }
        // It is shown if the test fails.
        eprintln!("{text}");
        let Ok(format) = Format::parse("fuzz", &text).map(Arc::new) else {
            refused += 1;
            continue;
        };
        parsed += 1;
        let mut inputs: Vec<_> = format.small_inputs(seed).take(20).collect();
        if seed % 3 == 0 {
            let family = draw.pick(&format.large_families()).name;
            inputs.push(format.large_input(&family, seed, 30).unwrap());
            let design = format.redesign(&format.design(&family, seed).unwrap(), seed);
            inputs.extend(format.designed_input(&design, Some(100)));
            let constants = Arc::from([10, 64, 1_000_000_007, i128::MAX]);
            for (index, rung) in (0..6).zip(format.rungs().into_iter().take(2).cycle()) {
                let case = Case { family: "growing".into(), seed, index };
                inputs.extend(format.growing_input(rung, &case, &constants));
            }
        }
        for input in &inputs {
            format.validate(input).unwrap_or_else(|error| panic!("{text}\n{input:.300}{error}"));
        }
        let input = draw.pick(&inputs);
        if input.len() < 200 {
            shrunk(&format, &input, |it| 2 * it.len() >= input.len());
        }
    }
    assert!(parsed > 100 && refused > 100, "{parsed} parsed, {refused} refused");
}

#[test]
fn a_mutated_input_is_refused_or_can_be_shrunk() {
    let (mut read, mut refused) = (0, 0);
    for seed in seeds(FORMATS.len() as u64) {
        let format = format(FORMATS[seed as usize % FORMATS.len()]);
        let draw = &mut Draw::seeded(seed);
        for input in format.small_inputs(seed).take(500) {
            let input = mutated_input(draw, &input);
            if format.validate(&input).is_err() {
                refused += 1;
            } else {
                read += 1;
                format.validate(&shrunk(&format, &input, |_| true)).unwrap();
            }
        }
    }
    assert!(read > 100 && refused > 100, "{read} read, {refused} refused");
}
