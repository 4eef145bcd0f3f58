//! The worst cases at the limits.

use std::collections::{BTreeMap, BTreeSet};

use tiltyard_input::stable_hash;

use crate::support::{depths, format, large_inputs, numbers, rows};

fn at_the_limits(text: &str) -> BTreeMap<String, String> {
    let inputs = large_inputs(&format(text), usize::MAX);
    assert!(inputs.len() <= 30, "{text} has {} families", inputs.len());
    inputs.into_iter().collect()
}

fn first_lines(inputs: &BTreeMap<String, String>) -> BTreeSet<&str> {
    inputs.values().filter_map(|input| input.lines().next()).collect()
}

#[test]
fn lists_are_full_and_have_each_extreme() {
    let inputs = at_the_limits("n: 1..=1000; a[n]: -1e9..=1e9");
    assert_eq!(first_lines(&inputs), ["1000"].into());
    let list = |name: &str| rows(&inputs[name]).remove(1);
    let different = |name| list(name).into_iter().collect::<BTreeSet<_>>().len();
    assert_eq!(list("least"), [-1_000_000_000; 1000]);
    assert_eq!(list("greatest"), [1_000_000_000; 1000]);
    assert!(list("ascending").is_sorted() && list("descending").iter().rev().is_sorted());
    assert!(different("few") <= 3 && different("random") > 990 && different("ascending") > 990);
}

#[test]
fn lists_have_runs_a_spike_outliers_and_skewed_shares() {
    let inputs = at_the_limits("n: 1..=1000; a[n]: 1..=1e9");
    let list = |name: &str| rows(&inputs[name]).remove(1);
    let descents = |name| list(name).windows(2).filter(|it| it[0] > it[1]).count();
    assert_eq!([descents("two-runs"), descents("spike-at-end")], [1, 998]);
    assert_eq!(list("spike-at-end").last(), list("spike-at-end").iter().max());
    let commonest = |name| {
        let values = list(name);
        values.iter().map(|value| values.iter().filter(|it| *it == value).count()).max().unwrap()
    };
    assert!((997..1000).contains(&commonest("outliers")));
    assert!((400..900).contains(&commonest("skewed")));
}

#[test]
fn pairs_are_points_on_a_line_or_around_a_hole() {
    let inputs = at_the_limits("n: 1..=300; repeat n { x: -1e9..=1e9, y: -1e9..=1e9 }");
    let points = |name: &str| rows(&inputs[name]).split_off(1);
    let cross = |a: &[i128], b: &[i128], c: &[i128]| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let bends =
        points("collinear").windows(3).filter(|it| cross(&it[0], &it[1], &it[2]) != 0).count();
    assert!(bends <= 3, "{bends}");
    let (mut sorted, mut corners) = (points("convex"), 0);
    sorted.sort();
    for side in [-1, 1] {
        let mut chain: Vec<&Vec<i128>> = Vec::new();
        for point in &sorted {
            while matches!(chain[..], [.., a, b] if side * cross(a, b, point) <= 0) {
                chain.pop();
            }
            chain.push(point);
        }
        corners += chain.len() - 1;
    }
    assert!(corners > 290, "{corners}");
}

#[test]
fn a_forked_path_has_its_root_in_the_middle_and_queries_across_it() {
    let inputs = at_the_limits("n: 2..=1001, q: 1..=500; tree(1..=n); repeat q { 1..=n, 1..=n }");
    let rows = rows(&inputs["forked-path"]);
    let (edges, queries) = rows[1..].split_at(1000);
    assert_eq!(depths(edges, 1).into_values().max(), Some(500));
    let across = queries.iter().filter(|it| depths(edges, it[0])[&it[1]] > 800).count();
    assert!(across > 200, "{across}");
}

#[test]
fn some_query_on_a_path_spans_most_of_it() {
    let inputs =
        at_the_limits("n: 2..=999, q: 1..=999; p[n-1]: 1..=i; repeat q { u: 1..=n, v: 1..=n }");
    let lines = rows(&inputs["queries-on-a-path"]);
    assert_eq!(lines[1], Vec::from_iter(1..999));
    assert!(lines[2..].iter().any(|query| query[0].abs_diff(query[1]) > 900));
    let inputs = at_the_limits("n: 2..=16; tree(1..=n); repeat 2 { u: 1..=n, v: 1..=n }");
    let parents =
        rows(&inputs["queries-on-a-path"]).into_iter().skip(1).take(15).map(|edge| edge[0]);
    assert_eq!(Vec::from_iter(parents), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 1, 15]);
}

#[test]
fn a_maze_is_one_winding_corridor() {
    let inputs = at_the_limits(r##"h: 1..=5, w: 1..=4; grid(h, w, "#~.") once "SG""##);
    assert_eq!(inputs["maze"], "5 4\nS...\n###.\n....\n.###\n...G\n");
}

#[test]
fn trees_have_each_shape() {
    let inputs = at_the_limits("n: 2..=1023; tree(1..=n)");
    let height = |name: &str| depths(&rows(&inputs[name])[1..], 1).into_values().max().unwrap();
    assert_eq!(["path", "star", "binary", "caterpillar"].map(height), [1022, 1, 9, 511]);
    let parents = at_the_limits("n: 2..=4; p[n-1]: 1..=i");
    assert_eq!((&parents["path"][..], &parents["star"][..]), ("4\n1 2 3\n", "4\n1 1 1\n"));
}

#[test]
fn graphs_are_sparse_and_dense() {
    let inputs = at_the_limits("n: 1..=1000, m: 0..=4950; graph(1..=n, m) simple");
    assert_eq!(first_lines(&inputs), ["100 4950", "1000 4950", "1000 999"].into());
}

#[test]
fn strings_have_one_letter_a_period_or_no_order() {
    let inputs = at_the_limits(r#"s: string("a-z", 1..=1000)"#);
    assert_eq!(inputs["one-letter"].trim(), "a".repeat(1000));
    assert_eq!(inputs["periodic"].trim(), "ab".repeat(500));
    assert!(('a'..='z').all(|letter| inputs["random"].contains(letter)));
}

#[test]
fn a_sum_goes_to_one_huge_test_or_to_the_most_tiny_ones() {
    let inputs =
        at_the_limits("t: 1..=100; repeat t { n: 1..=2000; a[n]: 1..=9 }; require sum(n) <= 2000");
    let sizes =
        |name: &str| -> Vec<_> { rows(&inputs[name])[1..].chunks(2).map(|it| it[0][0]).collect() };
    assert_eq!(sizes("random"), [2000]);
    assert_eq!(sizes("many-tests"), [20; 100]);
    assert_eq!(sizes("tiny-tests"), [1; 100]);
}

#[test]
fn a_product_gives_both_thin_shapes_and_the_square() {
    let inputs = at_the_limits(r#"h: 1..=1e4, w: 1..=1e4; require h * w <= 1e4; grid(h, w, ".#")"#);
    assert_eq!(first_lines(&inputs), ["1 10000", "100 100", "10000 1"].into());
}

#[test]
fn each_kind_of_query_stands_alone_and_ranges_are_at_their_widest() {
    let inputs = at_the_limits(
        "n: 1..=1000, q: 1..=500
        repeat q { either { 1 | 2, l: 1..=n, r: l..=n, x: 1..=9 } or { 3, l: 1..=n, r: l..=n } }",
    );
    for kind in 1..=3 {
        let rows = rows(&inputs[&format!("only-kind-{kind}")]);
        assert!(rows.len() == 501 && rows[1..].iter().all(|query| query[0] == kind));
    }
    assert!(rows(&inputs["greatest"])[1..].iter().all(|query| query[1..3] == [1, 1000]));
}

#[test]
fn queries_under_a_sum_are_many_of_each_kind_or_else_one_that_is_huge() {
    let inputs = at_the_limits(
        r#"q: 1..=200; repeat q { either { 1, s: string("a-z", 1..=500) } or { 2 } }
        require sum(len(s)) <= 500"#,
    );
    for name in ["only-kind-1", "only-kind-2", "kinds-in-turn", "kinds-in-reverse"] {
        assert_eq!(inputs[name].lines().count(), 201, "{name}");
    }
    for (name, input) in inputs.iter().filter(|(_, input)| input.starts_with("1\n")) {
        assert_eq!(input.len(), "1\n1 \n".len() + 500, "{name}");
    }
    assert_eq!(inputs["one-letter"], format!("1\n1 {}\n", "a".repeat(500)));
}

#[test]
fn what_may_be_searched_for_is_also_half_as_long_and_short() {
    for text in [
        r#"s: string("a-z", 1..=1000); t: string("a-z", 1..=len(s))"#,
        r#"s: string("a-z", 1..=1000); t: string("a-z", 1..=1000)"#,
        r#"n: 1..=1000, m: 1..=n; string("a-z", n); string("a-z", m)"#,
        r#"n: 1..=1000, m: 1..=1000; string("a-z", n); string("a-z", m)"#,
    ] {
        let inputs = at_the_limits(text);
        for (length, last) in [(500, 'a'), (500, 'b'), (2, 'a')] {
            let word = |length: usize| format!("{}{last}\n", "a".repeat(length - 1));
            let pair = word(1000) + &word(length);
            assert!(inputs.values().any(|it| it.ends_with(&pair)), "{text}: {length}, {last}");
        }
    }
    let lists = at_the_limits("n: 1..=90, m: 1..=90; require m <= n; a[n]: 1..=9; b[m]: 1..=9");
    assert_eq!(first_lines(&lists), ["90 2", "90 45", "90 90"].into());
    let unrelated = at_the_limits("n: 1..=90, q: 1..=90; a[n]: 1..=9; repeat q { 1..=n }");
    assert_eq!(first_lines(&unrelated), ["90 90"].into());
}

#[test]
fn values_that_limit_each_other_are_also_even() {
    for (text, even) in [
        ("a: 1..=1e18, b: 1..=1e18; require a * b <= 1e18", "1000000000 1000000000"),
        ("a: 1..=1e18, b: 1..=1e18 / a", "1000000000 1000000000"),
        ("a: 0..=900, b: 0..=900, c: 0..=900; require a + b + c <= 900", "300 300 300"),
        ("t: 1..=9; repeat t { a: 1..=1e4, b: 1..=1e4 / a }", "100 100"),
    ] {
        let inputs = at_the_limits(text);
        assert_eq!(inputs["greatest-together"].lines().last(), Some(even), "{text}");
    }
}

#[test]
fn a_grid_with_few_of_one_letter_is_full() {
    let inputs = at_the_limits(
        r#"h: 1..=60, w: 1..=60; g: grid(h, w, ".#o") once "SG"; require count(g, "o") <= 18"#,
    );
    assert_eq!(first_lines(&inputs), ["60 60"].into());
    assert!(inputs.values().all(|input| input.matches('o').count() <= 18));
    assert_eq!(inputs["random"].matches('o').count(), 18);
}

#[test]
fn a_family_scales_down_to_a_size() {
    let format = format("n: 1..=2e5, q: 1..=1e5; a[n]: 1..=9; repeat q { 1..=n }");
    let sizes: BTreeSet<_> = format.large_families().iter().map(|family| family.size).collect();
    assert_eq!(sizes, [200_000].into());
    assert_eq!(numbers(&format.large_input("random", 1, 500).unwrap())[..2], [500, 500]);
    assert!(format.large_input("no-such", 1, 500).is_err());
}

/// These are not right or wrong, but users keep checksums of their large inputs. Whoever changes
/// one raises its version, and then the figures here.
#[test]
fn what_a_family_makes_changes_only_with_its_version() {
    let format = format(
        r#"n: 2..=50, q: 1..=50; a[n]: -1e9..=1e9; s: string("a-z", n); tree(1..=n)
        repeat q { either { 1, l: 1..=n, r: l..=n } or { 2, x: 0.0..=9.9 } }"#,
    );
    let hash = |inputs: &[(String, String)]| stable_hash(format!("{inputs:?}").as_bytes());
    let mut inputs = large_inputs(&format, 50);
    let long_way = inputs.split_off(inputs.len() - 1);
    let (extremes, shapes) =
        inputs.split_at(inputs.iter().position(|it| it.0 == "two-runs").unwrap());
    assert_eq!(
        [hash(extremes), hash(shapes), hash(&long_way)],
        [14_934_193_210_619_949_083, 1_630_440_814_198_219_830, 8_692_062_356_778_219_000]
    );
    assert_eq!(format.large_families().iter().map(|family| family.version).max(), Some(1));
}

#[test]
fn an_input_that_falls_short_of_the_limits_is_owned_up_to() {
    let shortfall = |text| {
        let format = format(text);
        format.large_input("one-letter", 1, usize::MAX).unwrap();
        format.shortfall()
    };
    assert_eq!(shortfall(r#"n: 1..=1e7; string("a-z", n)"#), None);
    assert!(
        shortfall(r#"n: 1..=1e9; string("a-z", n)"#)
            .unwrap()
            .contains(": one-letter. The limit is")
    );
}

#[test]
fn under_any_sum_one_element_gets_all_that_the_others_can_spare() {
    let with_the_most = [
        ("t: 1..=100; repeat t { n: 1..=2000 }; require sum(n) <= 2000", 2000),
        ("t: 5; repeat t { n: 1..=2000; a[n]: 1 }; require sum(n) <= 2000", 1996),
        ("n: 1..=100; a[n]: 1..=5000; require sum(a) <= 5000", 5000),
        ("t: 1..=9; repeat t { n: 1..=9; a[n]: 1..=900 }; require sum(sum(a)) <= 800", 800),
        ("n: 3..=100; a[n]: 1..=5000; require sum(a) <= 5000", 4998),
        (
            "t: 1..=9; repeat t { q: 1..=9; repeat q { k: 1..=900; a[k]: 1 } }; require sum(k) <= 900",
            900,
        ),
        ("t: 1..=9; repeat t { n: 1..=50; a[n]: 0..=900; require sum(a) <= 900 }", 900),
        ("k: 1..=9; q: 1..=9; repeat q { x: 1..=700 }; require sum(x) <= 700", 700),
        ("t: 1..=9; repeat t { n: 1..=90, m: 1..=900 }; require sum(n) + sum(m) <= 800", 799),
        ("t: 4; repeat t { h: 1..=900, w: 1..=900 }; require sum(h * w) <= 900", 897),
    ];
    for (text, most) in with_the_most {
        let inputs = at_the_limits(text);
        assert_eq!(inputs.values().flat_map(|it| numbers(it)).max(), Some(most), "{text}");
    }
    let inputs = at_the_limits(
        r#"n: 2..=99; repeat n { s: string("ab", 1..=900) }; require sum(len(s)) <= 900"#,
    );
    assert_eq!(inputs.values().flat_map(|it| it.lines()).map(str::len).max(), Some(899));
}
