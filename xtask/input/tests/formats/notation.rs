//! Each part of the notation, on a format with so few inputs that they can be listed or counted.

use std::collections::BTreeSet;

use crate::support::format;

#[track_caller]
fn every_input(text: &str) -> BTreeSet<String> {
    let format = format(text);
    let mut stream = format.small_inputs(1);
    let inputs: Vec<_> = stream.by_ref().take(20_000).collect();
    assert!(stream.is_exhausted(), "{text}");
    for input in &inputs {
        format.validate(input).unwrap_or_else(|error| panic!("{text}\n{input}{error}"));
    }
    let different: BTreeSet<_> = inputs.iter().cloned().collect();
    assert_eq!(different.len(), inputs.len(), "{text}");
    different
}

/// In `listed`, a comma stands between inputs, and a slash between lines.
#[track_caller]
fn has_exactly(text: &str, listed: &str) {
    let expected = listed.split(',').map(|input| input.replace('/', "\n") + "\n").collect();
    assert_eq!(every_input(text), expected, "{text}");
}

#[track_caller]
fn has_so_many(text: &str, count: usize) {
    assert_eq!(every_input(text).len(), count, "{text}");
}

#[test]
fn ranges_are_rusts() {
    has_exactly("n: -1..=1", "-1,0,1");
    has_exactly("n: 1..=2, p: 0..n", "1 0,2 0,2 1");
}

#[test]
fn lines_end_at_a_newline_or_a_semicolon_and_comments_are_skipped() {
    has_exactly("// two lines\n\na: 1, b: 2 // first\r\n3; 4;", "1 2/3/4");
    has_exactly("n: 2\nrepeat n {\n  \"?\", i\n}\n", "2/? 1/? 2");
}

#[test]
fn a_decimal_has_the_places_of_its_longer_bound() {
    has_exactly("x: -0.01..=0.01", "-0.01,0.00,0.01");
    has_exactly("x: 1..=1.2", "1.0,1.1,1.2");
    has_exactly("n: 1, x: 0.8..n", "1 0.8,1 0.9");
    has_exactly("x: 0.0..=9.9; require 0.25 < x <= 0.4", "0.3,0.4");
    has_so_many("x: 0.00..=9.99", 1000);
}

#[test]
fn a_bar_gives_choices() {
    has_exactly(r#"c: "L" | "R""#, "L,R");
    has_exactly("d: -1 | 1..=2 | 2", "-1,1,2");
    has_exactly(r#"c: "GO" | "GO LEFT" | 7, 1"#, "GO 1,GO LEFT 1,7 1");
    has_exactly(r#"c: "L" | "R", x: 1..=2; require c == "L" || x == 2"#, "L 1,L 2,R 2");
}

#[test]
fn a_string_has_a_length_or_a_range_of_them() {
    has_exactly(r#"n: 2; s: string("a-b", n)"#, "2/aa,2/ab,2/ba,2/bb");
    has_exactly(r#"string("0", 0..=2)"#, ",0,00");
    has_so_many(r#"string("a-zA-Z0-9_", 1)"#, 63);
}

#[test]
fn a_backslash_escapes_a_quote_itself_and_a_minus() {
    has_exactly(r#"string("\"\\", 1)"#, r#"",\"#);
    has_exactly(r#"string("a\-c", 1)"#, "a,-,c");
    has_exactly(r#"string("+-", 1)"#, "+,-");
    has_exactly(r#"string(";{", 1)"#, ";,{");
}

#[test]
fn a_list_holds_values_of_any_kind_and_an_empty_one_is_an_empty_line() {
    has_exactly("n: 0..=1; a[n]: 5..=6; 9", "0//9,1/5/9,1/6/9");
    has_exactly("k: 0..=1, a[k]: 5", "0,1 5");
    has_exactly(r#"a[2]: "x" | "y" distinct"#, "x y,y x");
    has_exactly(r#"a[2]: string("ab", 1) sorted"#, "a a,a b,b b");
    has_exactly("a[2]: 0.1..=0.2 distinct sorted", "0.1 0.2");
}

#[test]
fn lists_can_be_distinct_or_sorted_with_ties() {
    has_exactly("a[2]: 1..=2 sorted", "1 1,1 2,2 2");
    has_so_many("a[3]: 1..=6 distinct sorted", 20);
    has_so_many("n: 1..=6; p[n]: 1..=n distinct", 1 + 2 + 6 + 24 + 120 + 720);
}

#[test]
fn a_single_value_is_distinct_or_sorted_across_the_rounds_of_its_repeat() {
    has_exactly("repeat 2 { x: 1..=2 distinct, 0 }", "1 0/2 0,2 0/1 0");
    has_exactly("repeat 2 { repeat 2 { x: 1..=2 distinct sorted } }", "1/2/1/2");
}

#[test]
fn a_distinct_repeat_has_no_two_rounds_with_the_same_text() {
    has_so_many("repeat 3 distinct { 1..=2, 1..=2 }", 4 * 3 * 2);
    has_exactly("repeat 2 distinct { either { 1 } or { 1..=2 } }", "1/2,2/1");
}

#[test]
fn either_takes_one_branch() {
    has_exactly("either { 1, x: 5..=6 } or { 2; x: 7 }\nor { 3 }", "1 5,1 6,2/7,3");
    has_exactly("n: 1..=2; either { 1, 2..=n } or { 2 }", "1/2,2/2,2/1 2");
}

/// Cayley's 16 trees on four vertices, with their three edges in any order and either way round.
#[test]
fn a_tree_is_any_tree() {
    has_so_many("tree(1..=4)", 16 * 6 * 8);
    has_so_many("tree(0..4) ordered", 16 * 6);
    has_exactly("n: 1..=2; tree(0..n) ordered { w: 7..=8 }", "1,2/0 1 7,2/0 1 8");
}

#[test]
fn a_graph_has_the_properties_that_it_names() {
    has_so_many("graph(1..=3, 2)", 9 * 9);
    has_so_many("graph(1..=3, 2) ordered", 6 * 6);
    has_so_many("graph(1..=3, 2) simple", 6 * 4);
    has_so_many("graph(1..=3, 2) simple directed", 6 * 5);
    has_so_many("graph(1..=4, 3) simple connected ordered", 16 * 6);
    has_so_many("graph(1..=3, 2) connected directed", 6 * 4);
    has_so_many("graph(1..=4, 3) acyclic ordered", 16 * 6);
    // Six of the eight ways to direct a triangle have no cycle.
    has_so_many("graph(1..=3, 3) simple directed acyclic", 6 * 6);
    has_exactly("graph(1..=2, 2) directed acyclic { i }", "1 2 1/1 2 2,2 1 1/2 1 2");
}

#[test]
fn a_grid_can_have_letters_that_stand_once() {
    has_so_many(r#"h: 1..=2, w: 2; g: grid(h, w, ".#")"#, 4 + 16);
    has_so_many(r#"grid(2, 2, ".#") once "SG""#, 4 * 3 * 4);
    has_exactly(r#"h: 1..=2; grid(h, 1, ".S") once "SG""#, "2/S/G,2/G/S");
}

#[test]
fn arithmetic_is_rusts_on_128_bits() {
    for (expression, value) in [
        ("1 + 2 * 3 - 4 - 1", 2),
        ("(1 + 2) * 3", 9),
        ("-7 / 2", -7 / 2),
        ("-7 % 3", -7 % 3),
        ("2 ^ 3 ^ 2", 512),
        ("-2 ^ 2", -4),
        ("2e5 + 2*10^5 + 200_000 + 2.5e1", 600_025),
        ("1e18 * 1e18", 10_i128.pow(36)),
        ("min(3, 1, 2) + max(3, 9) + abs(-10) + gcd(12, -18)", 26),
    ] {
        has_exactly(expression, &value.to_string());
    }
}

#[test]
fn comparisons_chain_and_conditions_combine() {
    has_exactly("a: 1..=2, b: 1..=2, c: 1..=2; require a < b <= c", "1 2 2");
    has_exactly("a: 1..=9; require !(a > 2) && a != 1 || a >= 9", "2,9");
    has_exactly("a: 0..=3; require a == 0 || 6 / a == 3", "0,2");
}

#[test]
fn i_is_the_position_in_the_innermost_series() {
    has_exactly("p[2]: 1..=i", "1 1,1 2");
    has_exactly("repeat 2 { i, a[i]: 10 * i }", "1 10/2 10 20");
}

#[test]
fn elements_and_characters_count_from_one() {
    has_exactly("a[2]: 1..=2; b[2]: a[3 - i]; require a[1] < a[2]", "1 2/2 1");
    has_exactly(r#"s: string("ab", 2); require s[1] == "b" && s[2] != s[1]"#, "ba");
    has_exactly(r#"g: grid(2, 1, ".#"); require g[1][1] == "." && g[2][1] != ".""#, "./#");
}

#[test]
fn len_and_count_measure_strings_and_lists() {
    has_exactly(r#"s: string("a", 1..=2); len(s)"#, "a/1,aa/2");
    has_exactly(r#"s: string("01", 3); require count(s, "1") == 1"#, "001,010,100");
    has_exactly("a[2]: 0..=2; require count(a, 0) == 1", "0 1,0 2,1 0,2 0");
    has_so_many(r##"g: grid(2, 2, ".#"); require count(g, "#") == 2"##, 6);
}

#[test]
fn folds_run_over_a_list_or_over_rounds_that_have_ended() {
    has_exactly("a[2]: 1..=2 distinct; sum(a), min(a), max(a)", "1 2/3 1 2,2 1/3 1 2");
    has_exactly("p[2]: 1..=2 distinct; sum(i * p)", "1 2/5,2 1/4");
    has_exactly("repeat 2 { h: 1..=9, w: 2 }; require sum(h * w) <= 4", "1 2/1 2");
    has_exactly(r#"repeat 2 { s: string("a", 1..=9) }; require sum(len(s)) == 3"#, "a/aa,aa/a");
    has_exactly("repeat 2 { k: 1..=2 }; require count(k, 2) == 2", "2/2");
    has_exactly("repeat 2 { a[2]: 1..=9 }; require sum(a) == 4", "1 1/1 1");
    has_exactly("either { 1, x: 1..=2 } or { 2, x: 2..=3 }; require sum(x) == 2", "1 2,2 2");
}

#[test]
fn a_draw_that_leads_nowhere_is_avoided() {
    has_exactly("l: 1..=3, r: l+1..=3", "1 2,1 3,2 3");
    has_exactly("n: 1..=2, m: 1..=9; graph(1..=n, m) simple ordered", "2 1/1 2");
    has_exactly("x: 1..=1e18; require x % 1e17 == 7 && x < 2e17", "7,100000000000000007");
}

#[test]
fn a_name_may_be_used_again_once_its_block_has_ended() {
    has_exactly("repeat 1 { x: 1 }; x: 2; x + 1", "1/2/3");
}
