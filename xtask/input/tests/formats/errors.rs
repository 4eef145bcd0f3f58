//! What is said about a format that is wrong.

use tiltyard_input::format::Format;

#[track_caller]
fn error(text: &str) -> String {
    Format::parse("--input", text).err().unwrap_or_else(|| panic!("{text} parses")).to_string()
}

/// The error has `words`, and its carets stand under `blamed`.
#[track_caller]
fn blames(text: &str, blamed: &str, words: &str) {
    let error = error(text);
    let lines: Vec<_> = error.lines().collect();
    let is_carets = |line: &&str| line.trim_start().starts_with('|') && line.contains('^');
    let at = lines.iter().position(is_carets).unwrap_or_else(|| panic!("{error}"));
    let marked = lines[at - 1].chars().zip(lines[at].chars()).filter(|it| it.1 == '^');
    assert_eq!(marked.map(|it| it.0).collect::<String>(), blamed, "{error}");
    assert!(error.contains(words), "{error}");
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let expected = "\
no earlier field is named `m`
  --> input.format:2:3
  |
2 | a[m]: 1..=9
  |   ^
  |
  = A field is named as in `m: 1..=9`, and a word is quoted.";
    let error = Format::parse("input.format", "n: 1..=9\na[m]: 1..=9\n").err().unwrap();
    assert_eq!(error.to_string(), expected);
}

#[test]
fn slips_of_syntax_say_what_was_expected() {
    blames("n: 1..=9 m: 1..=9", "m", "expected `,` or the end of the line");
    blames("n: 1..=, m: 1", ",", "expected a number, a name or a text");
    blames("n = 1..=9", "=", "`n: 1..=9`");
    blames("n: 1..=2n", "2n", "2 * n");
    blames("n: 1..=100,000", ",000", "100_000");
    blames("n: 1; p[n]: permutation", "permutation", "1..=n distinct");
    blames("s: string", "string", "string(\"a-z\"");
    blames("n: 1...9", ".", "1..=9");
    blames("s: string('a', 1)", "'", "double quotes");
    blames("s: string(\"z-a\", 1)", "\"z-a\"", "no characters run from z to a");
    blames("s: string(\"é\", 1)", "\"é\"", "ASCII");
    blames("s: \"open", "\"", "closing quote");
    blames("n: 1 }", "}", "closes no block");
    blames("n: 2; tree(n)", "n", "1..=n");
    blames("graph(1..=3, 2) planar", "planar", "simple, connected");
    blames("a[2][2]: 1", "[", "repeat h");
    assert!(error("repeat 2 { 1").contains("expected `}`, found the end of the format"));
    assert!(error("// nothing").contains("expected a field"));
}

#[test]
fn names_and_types_are_checked() {
    blames("n: 1; repeat n { n: 1 }", "n", "is taken");
    blames("repeat 2 { x: 1 }; x", "x", "ended with its block");
    blames("a[2]: 1; require a > 0", "a", "is a list");
    blames("a[2]: 1; a[0]", "0", "count from 1");
    blames("x: 1..=i", "i", "no list or repeat");
    blames("x: 1..=9 distinct", "distinct", "needs a list");
    blames("x: 1; require x + 1", "x + 1", "expected a condition");
    blames("x: 0.5; a[x]: 1", "x", "expected an integer");
    blames("x: 1..=2^200", "2^200", "128-bit");
    blames("x: 1..=1/0", "1/0", "no value");
    blames("repeat 2 { n: 1; require sum(n) < 9 }", "n", "after its closing brace");
}

#[test]
fn a_format_with_no_input_names_the_condition_to_blame() {
    let none = "no input satisfies";
    blames("n: 1..=9; m: 5..=4", "m: 5..=4", none);
    blames("n: 1..=1e9; require n > 1; require n > 1e9", "require n > 1e9", none);
    blames("n: 5..=9; p[n]: 1..=4 distinct", "p[n]: 1..=4 distinct", none);
    blames("n: 1..=3; graph(1..=n, 4) simple", "graph(1..=n, 4) simple", none);
    blames("a: 1..=9, b: a..=9; require b < a", "require b < a", none);
    blames("t: 5..=9; repeat t { n: 3..=9 }; require sum(n) <= 14", "require sum(n) <= 14", none);
    blames("repeat 5 distinct { 1..=2, 1..=2 }", "repeat 5 distinct", none);
}

#[test]
fn a_condition_too_hard_to_settle_is_not_called_impossible() {
    let text = "a: 1..=1e9, b: 1..=1e9; require a * a == 2 * b * b";
    blames(text, "require a * a == 2 * b * b", "found no input");
}

#[test]
fn past_a_limit_a_format_is_refused() {
    for (text, words) in [
        (format!("x: {}1{}", "(".repeat(5000), ")".repeat(5000)), "at most 24 deep"),
        (format!("x: {}1", "-".repeat(5000)), "at most 24 deep"),
        ("repeat 1 { ".repeat(1000), "at most 24 deep"),
        (format!("x: 1; x{}", "+x".repeat(5000)), "at most 300 parts"),
        ("1;".repeat(251), "250 fields"),
        ("1;".repeat(1_000_000), "16384 bytes"),
        ("a[1e18]: 1".into(), "past the limit"),
        ("string(\"a\", 1e18)".into(), "past the limit"),
        ("repeat 1e4 { repeat 1e4 { repeat 1e4 { 1 } } }".into(), "past the limit"),
    ] {
        let error = error(&text);
        assert!(error.contains(words), "{error:.300}");
    }
}

#[test]
fn only_comments_are_blank() {
    assert!(Format::is_blank("// n: 1..=9\r\n\r\n  // more\n"));
    assert!(!Format::is_blank("// a hint\nn: 1"));
}
