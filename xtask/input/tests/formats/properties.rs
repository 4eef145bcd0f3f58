//! Primes, `times`, tables, parents, `loopless`, long integers and pools: read, made and shrunk.
//!
//! Each has a check of its own here, which shares nothing with the format's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tiltyard_input::Case;
use tiltyard_input::format::Format;

use crate::support::{depths, format, large_inputs, numbers, rows, shrunk};

#[track_caller]
fn reads(text: &str, legal: &[&str], illegal: &[&str]) {
    let format = format(text);
    for input in legal {
        format.validate(input).unwrap_or_else(|error| panic!("{input}: {error}"));
    }
    for input in illegal {
        assert!(format.validate(input).is_err(), "{text} accepts {input}");
    }
}

#[track_caller]
fn refused(text: &str, words: &str) {
    let error = Format::parse("test", text).err().expect("it must be refused").to_string();
    assert!(error.contains(words), "{error}");
}

/// Checks small, growing and large inputs, and gives the large ones, which must be at the limits.
#[track_caller]
fn makes(text: &str, is_legal: impl Fn(&str) -> bool) -> BTreeMap<String, String> {
    let format = format(text);
    let (small, large) =
        (Vec::from_iter(format.small_inputs(1).take(200)), large_inputs(&format, usize::MAX));
    assert_eq!((small.len(), format.shortfall()), (200, None), "{text}");
    let growing = (0..30).filter_map(|index| {
        format.growing_input(
            128,
            &Case { family: "growing".into(), seed: 1, index },
            &Arc::from([77]),
        )
    });
    for input in small.into_iter().chain(growing).chain(large.iter().map(|it| it.1.clone())) {
        assert!(is_legal(&input) && format.validate(&input).is_ok(), "{text}\n{input:.500}");
    }
    large.into_iter().collect()
}

fn all_of(text: &str) -> usize {
    format(text).small_inputs(1).count()
}

/// What the random input of size 200 shrinks to.
fn least(text: &str, fails: impl FnMut(&str) -> bool) -> String {
    let format = format(text);
    shrunk(&format, &format.large_input("random", 1, 200).unwrap(), fails)
}

fn is_prime(number: i128) -> bool {
    number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0)
}

#[test]
fn primes() {
    // The last three fool the test with fewer bases.
    let composites = ["1", "4", "561", "25326001", "3215031751", "3825123056546413051"];
    reads("1..=1e19 prime", &["2", "37", "998244353", "2305843009213693951"], &composites);
    assert_eq!(all_of("-5..=100 prime"), 25);
    let large = makes("p: 2..=1e9 prime", |it| is_prime(numbers(it)[0]));
    assert_eq!(large["greatest"], "999999937\n");
    let list = "n: 1..=1000; a[n]: 2..=1e4 prime distinct sorted";
    makes(list, |it| {
        rows(it)[1].iter().all(|&it| is_prime(it)) && rows(it)[1].is_sorted_by(|a, b| a < b)
    });
    assert_eq!(least("p: 2..=1e9 prime", |it| numbers(it)[0] > 90), "97\n");
    refused("24..=28 prime", "no input satisfies");
    refused("1.0..=9.0 prime", "integers");
    reads("prime: 1..=9, times: 1..=prime, from: times, in: from, into: in", &["3 2 2 2 2"], &[]);
}

#[test]
fn each_value_so_many_times() {
    let text = "n: 1..=2000; a[2*n]: 1..=n times 2";
    reads(text, &["2\n1 2 2 1"], &["2\n1 1 1 1", "2\n1 1 1 2"]);
    reads("a[4]: 1..=9 times 2", &["7 3 3 7"], &["1 2 3 1"]);
    assert_eq!(all_of("n: 1..=3; a[2*n]: 1..=n times 2"), 1 + 6 + 90);
    let comes = |times| {
        move |input: &str| {
            let mut counts = BTreeMap::new();
            input
                .lines()
                .nth(1)
                .unwrap()
                .split(' ')
                .for_each(|it| *counts.entry(it).or_insert(0) += 1);
            counts.values().all(|&count| count == times)
        }
    };
    assert!(makes(text, comes(2))["random"].starts_with("2000\n"));
    assert!(
        makes("n: 1..=2000; a[n]: -1e9..=1e9 times 3", comes(3))["random"].starts_with("1998\n")
    );
    makes(r#"n: 2..=200; a[n]: string("a-z", 1..=5) times 2"#, comes(2));
    let crosses = |it: &str| rows(it)[1].windows(3).any(|it| it[0] != it[1] && it[1] != it[2]);
    assert!(least(text, crosses).starts_with("2\n"));
    refused("x: 1..=9 times 2", "a list");
}

#[test]
fn tables() {
    let text = "h: 1..=50, w: 1..=40; a[h][w]: 1..=h*w distinct";
    reads(text, &["2 2\n1 2\n4 3"], &["2 2\n1 2\n2 3", "2 2\n1 2 3 4"]);
    let corner = "h: 2..=30, w: 3..=30; a[h][w]: 0..=9; require a[1][1] == 0 && a[h][w - 1] == 7";
    reads(corner, &["2 3\n0 1 1\n1 7 1"], &["2 3\n0 1 1\n1 1 7", "2 3\n0 7 1\n1 1 1"]);
    reads(
        "t: 2; tests t { n: 1..=2; a[n][n]: 1..=4 distinct; require sum(a) < 11 }",
        &["2\n1\n1\n2\n1 2\n3 4"],
        &[],
    );
    assert_eq!(all_of("a[2][2]: 1..=4 distinct"), 24);
    let is_permutation = |input: &str| {
        let all = numbers(input);
        BTreeSet::from_iter(all[2..].iter().copied()).into_iter().eq(1..=all[0] * all[1])
    };
    assert_eq!(numbers(&makes(text, is_permutation)["descending"])[..4], [50, 40, 2000, 1999]);
    makes(corner, |it| rows(it)[1][0] == 0 && numbers(it).iter().rev().nth(1) == Some(&7));
    let falls = |it: &str| rows(it)[1..].windows(2).any(|it| it[0][0] > it[1][0]);
    assert_eq!(least(text, falls), "2 1\n2\n1\n");
    refused("x: 1, a[2][2]: 1", "whole lines");
    refused("a[2][2]: 1; a: 1", "taken");
}

#[test]
fn parents_in_any_order() {
    let text = "n: 1..=2000; p: parents(2..=n)";
    reads(text, &["1\n", "3\n3 1"], &["3\n3 2", "2\n2", "3\n1 4"]);
    reads("n: 3; p: parents(1..n); require p[2] == 0", &["3\n2 0"], &["3\n0 1"]);
    // Cayley's formula.
    assert_eq!(all_of("n: 1..=5; parents(2..=n)"), 1 + 1 + 3 + 16 + 125);
    let depths_of = |input: &str| {
        let edges: Vec<_> =
            (2..).zip(&numbers(input)[1..]).map(|(child, &it)| vec![it, child]).collect();
        depths(&edges, 1)
    };
    let large =
        makes(text, |it| numbers(it)[0] == 1 || depths_of(it).len() as i128 == numbers(it)[0]);
    assert_eq!(depths_of(&large["path"]).into_values().max(), Some(1999));
    let has_later_parent = |it: &str| (2..).zip(&numbers(it)[1..]).any(|(child, &it)| it > child);
    assert_eq!(least(text, has_later_parent), "3\n3 1\n");
}

#[test]
fn a_graph_with_twin_edges_but_no_loop() {
    let text = "n: 2..=500, m: n-1..=900; graph(1..=n, m) loopless connected";
    reads(text, &["2 2\n1 2\n2 1"], &["2 2\n1 2\n2 2"]);
    makes(text, |it| rows(it)[1..].iter().all(|edge| edge[0] != edge[1]));
    assert_eq!(least(text, |it| rows(it)[0][1] >= rows(it)[0][0]), "2 2\n1 2\n1 2\n");
}

#[test]
fn long_integers() {
    let (nines, power) = ("9".repeat(1000), format!("1{}", "0".repeat(1000)));
    let above = format!("1{}1", "0".repeat(999));
    reads("1..=10^1000", &["1", &nines, &power], &["0", "01", "-1", "1-", &above]);
    reads("-1e1000..10^1000", &["0", &nines, &format!("-{power}")], &["-0", &power]);
    reads("0..2^128", &[&u128::MAX.to_string()], &["340282366920938463463374607431768211456"]);
    reads("l: 1..=10^50, r: l..=10^50", &["9 10", "7 7"], &["10 9"]);
    reads("a: 1..=1e50, b: 1..=9; require a > b && a != 1e49", &["10 9"], &["9 9"]);
    let is_within = |word: &str| !word.starts_with('0') && (word.len() <= 1000 || word == power);
    let large = makes("x: 1..=10^1000", |it| is_within(it.trim()));
    let made: BTreeSet<_> = large.values().map(|it| it.trim()).collect();
    assert!(made.contains(&*power) && large["random"].len() > 1000 && made.len() > 4);
    let ascends = |input: &str| input.split_whitespace().is_sorted_by_key(|it| (it.len(), it));
    makes("l: 1..=10^1000, r: l..=10^1000", ascends);
    makes("l: 1..=10^1000, r: 1..=10^1000; require l <= r", ascends);
    let small: Vec<_> = format("-10^100..=10^100").small_inputs(1).take(1000).collect();
    assert!(["0\n", "1\n", "-1\n"].iter().all(|it| small.contains(&it.to_string())));
    assert!(small.iter().any(|it| it.trim().parse::<i128>().map_or(true, |it| it > 1 << 64)));
    assert_eq!(least("x: 1..=10^1000", |it| it.len() > 21), format!("1{}\n", "0".repeat(20)));
    refused("x: 1..=10^50, y: 1..=x + 1", "can only be compared");
    refused("1..=10^(10^9)", "128-bit");
}

#[test]
fn pools() {
    let text = r#"q: 1..=3000
        repeat q {
            either { "+", (l: 1..=1e9, r: l..=1e9) into s } or { "-", (l, r): from s }
        }"#;
    reads(
        text,
        &["3\n+ 1 2\n+ 1 2\n- 1 2"],
        &["1\n- 1 2", "3\n+ 1 2\n- 1 2\n- 1 2", "3\n+ 1 2\n+ 3 4\n- 1 4"],
    );
    let removals = |input: &str| {
        let (mut open, mut removed) = (Vec::new(), 0);
        for (sign, member) in input.lines().filter_map(|line| line.split_once(' ')) {
            if sign == "+" {
                open.push(member);
            } else {
                open.swap_remove(open.iter().position(|&it| it == member)?);
                removed += 1;
            }
        }
        Some(removed)
    };
    let large = makes(text, |it| removals(it).is_some());
    assert!(
        removals(&large["random"]) > Some(1000) && removals(&large["kinds-in-turn"]) == Some(1500)
    );
    assert_eq!(least(text, |it| removals(it) > Some(0)), "2\n+ 1 1\n- 1 1\n");

    let tests =
        "t: 1..=9; tests t { n: 1..=90; a[n]: 1..=1e9 into s; x: in s, y: from s, k: 0..=len(s) }";
    reads(tests, &["1\n2\n5 6\n5 5 1"], &["1\n2\n5 6\n5 5 2", "2\n1\n5\n5 5 0\n1\n6\n5 6 0"]);
    makes(tests, |it| {
        rows(it)[1..].chunks(3).all(|test| test[2][..2].iter().all(|it| test[1].contains(it)))
    });
    let words = r#"q: 1..=900; repeat q {
        either { 1, w: string("a-z", 1..=9) into s; require count(s, w) == 1 } or { 2, from s } }"#;
    reads(words, &["3\n1 a\n2 a\n1 a"], &["2\n1 a\n1 a", "2\n1 a\n2 b"]);
    makes(words, |it| removals(&it.replace("\n1 ", "\n+ ")).is_some());
    assert_eq!(all_of("a[2]: 1..=3 into s; from s, from s"), 3 + 6 * 2);
    refused("x: from s", "into s");
    refused("(1, 2) into s; from s", "2 of these");
    refused(r#"1 into s; "a" into s"#, "not of the kind");
}
