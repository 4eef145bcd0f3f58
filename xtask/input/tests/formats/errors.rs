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
    blames("x: 0 | 1..=2^200", "2^200", "128-bit");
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
        ("a[1e18]: 1".into(), "The limit is"),
        ("string(\"a\", 1e18)".into(), "The limit is"),
        ("repeat 1e4 { repeat 1e4 { repeat 1e4 { 1 } } }".into(), "The limit is"),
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

#[test]
fn a_spelling_that_would_be_another_format_is_refused() {
    for range in ["1-100", "1 - 100", "-5-5", "0-10^9", "1-2*10^5", "0.5-1.5", "1-n", "0-n-1"] {
        blames(&format!("n: 1..=9; x: {range}"), range, "1..=100");
    }
    blames("l: 1..=9, r: l..=9, x: l-r", "l-r", "1..=100");
    blames(r#"string("ab", 1-9)"#, "1-9", "1..=100");
    for end in ["n//2", "n // 2", "(n+1)//2; a[n]: 1", "n // m", "10^9//2", "n//2 // half"] {
        blames(&format!("m: 1..=2, n: 2..=9, k: 1..={end}"), "//", "n / 2");
    }
    blames("n: 2..=9; repeat n // 2 { 1 }", "//", "n / 2");
    blames("x: 1..=2.5 * 10^5", "2.5 * 10^5", "2.5e5");
    blames("n: 1..=9; x: 1..=min(n, 100,000)", ",000", "100_000");
    blames(r#"c: "a-z""#, r#""a-z""#, "string(");
    blames(r#"c: "x" | "A-Z""#, r#""A-Z""#, "string(");
    blames(r#"c: "L|R""#, r#""L|R""#, r#""L" | "R""#);
    blames("x: 1..=1.5*1e5", "1.5*1e5", "2.5e5");
    for choice in ["0/1", "-1/1", "0,1"] {
        blames(&format!("a[3]: {choice}"), choice, "0 | 1");
    }
    let alphabets = [
        ("L/R", "side by side"),
        ("+-/", "+,-./"),
        ("(-)", "\\-"),
        (".-|", "\\-"),
        ("a-z+-=", "\\-"),
        ("A-z", "A-Za-z"),
        ("a..z", "a-z"),
        ("0..=9", "a-z"),
        ("[a-z]", "brackets"),
        ("a,b,c", "side by side"),
        ("a-z, A-Z", "side by side"),
        ("L|R", "side by side"),
    ];
    for (alphabet, words) in alphabets {
        blames(&format!("grid(2, 2, \"{alphabet}\")"), &format!("\"{alphabet}\""), words);
    }
}

#[test]
fn what_only_resembles_such_a_spelling_keeps_its_meaning() {
    let with_an_input = [
        ("x: 10^9-1", "999999999"),
        ("x: -2^31-1", "-2147483649"),
        ("x: (1-100)", "-99"),
        ("a: 0..=1, b: 1-a", "1 0"),
        ("a: 1..=100, b: 100-a, c: a-1, d: a-b", "30 70 29 -40"),
        ("t: 1..=3 // 10", "3"),
        ("t: 1..=3//tests", "3"),
        ("n: 1..=3, k: 1..=n // 1-indexed", "3 3"),
        ("n: 1..=3, k: 1..=n // 2e5", "3 3"),
        ("n: 1..=3, k: 1..=n // k", "3 3"),
        ("n: 2, m: 1; tree(1..=n) // n - 1", "2 1\n1 2"),
        (r#"x: ("L|R"), y: 10/2; a[1]: 0, 1"#, "L|R 5\n0 1"),
        ("x: 2.5 * 10", "25.0"),
        (r#"x: "1-0" | "0-1", y: "a\-z""#, "0-1 a-z"),
        (r#"string(" -~", 3)"#, "a ~"),
        (r#"string("+\-/", 3), string("[()]", 2), string("a-z,.", 2)"#, "+-/ [] ,."),
        (r#"string(".,#", 2), string("+-", 2), string("ab[]", 2)"#, ",# +- []"),
    ];
    for (text, input) in with_an_input {
        let format = Format::parse("--input", text).unwrap_or_else(|error| panic!("{error}"));
        format.validate(input).unwrap_or_else(|error| panic!("{text}: {error}"));
    }
}

#[test]
fn a_sign_from_a_statement_is_told_its_spelling() {
    let spellings = [
        ("1..=2·10^5", "2 * 10^5"),
        ("1..=2 x 10^5", "2 * 10^5"),
        ("1..=10⁵", "1e5"),
        ("1..=10**5", "1e5"),
        ("1..=10^{5}", "1e5"),
        ("1..=2 \\cdot 10^5", "LaTeX"),
        ("1..=1<<20", "2^20"),
        ("10^-6..=1", "1e-6"),
        ("1..=100 000", "100_000"),
        ("1..=100\u{202f}000", "100_000"),
        ("1..=100'000", "100_000"),
        ("–5..=5", "minus sign"),
        ("1–5", "1..=9"),
        ("1~5", "1..=100"),
        ("1…5", "1..=100"),
        ("1 to 5", "1..=100"),
        ("1:5", "1..=100"),
        ("[1, 5]", "1..=100"),
        ("1 <= 5", "1..=100"),
        ("１..=5", "ASCII"),
        ("1..=9; require |n| < 5", "abs(x)"),
    ];
    for (range, words) in spellings {
        let error = error(&format!("n: {range}"));
        let help = error.lines().last().unwrap().trim_start();
        assert!(help.starts_with("= ") && help.contains(words), "{error}");
    }
}

#[test]
fn a_limit_that_leaves_no_input_is_named() {
    blames("n: 2e7..=3e7; a[n]: 1..=9", "a[n]: 1..=9", "11 million values");
    assert!(error(r#"n: 3e7; string("a", n)"#).contains("26 million letters"));
    assert!(error("n: 1..=3e7; a[n]: 1; require n > 2e7").contains("11 million values"));
}
