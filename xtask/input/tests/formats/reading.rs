//! Validating inputs.

use crate::support::format;

const LIST: &str = "n: 0..=3; a[n]: -9..=9; s: string(\"a-z\", 1..=3)";

#[track_caller]
fn refuses(text: &str, input: &str, words: &str) {
    let error = format(text).validate(input).expect_err(input).to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn a_file_is_read_as_people_save_it() {
    for input in [
        "2\n1 -2\nab",
        "2\r\n1 -2\r\nab\r\n",
        "2 \n 1\t -2 \t\nab  \n\n \n",
        "\n2\n\n1 -2\nab\n",
        "0\n\nab\n",
        "0\r\n\r\nab\r\n",
        "0\nab\n",
    ] {
        format(LIST).validate(input).unwrap_or_else(|error| panic!("{input:?}: {error}"));
    }
    format("n: 0..=1; a[n]: 1").validate("0").unwrap();
    format("grid(2, 2, \".#\")").validate(".# \r\n#.\r\n").unwrap();
    format("string(\"a \", 1..=3); 1").validate("a a\r\n1\r\n").unwrap();
    format("x: 0.00..=9.99, y: 0.00..=9.99").validate("1.5 2\n").unwrap();
}

#[test]
fn a_misfit_names_the_line_of_the_input_and_of_the_format() {
    let error = format("n: 1..=3\na[n]: 1..=n").validate("2\n1 3\n").unwrap_err().to_string();
    let expected = "line 2, token 2: expected a: 1..=2, found `3`\n  --input:2 has `a[n]: 1..=n`";
    assert_eq!(error, expected);
}

#[test]
fn lines_must_break_where_the_formats_do() {
    refuses(LIST, "2 1 2\nab\n", "line 1, token 2: expected the end of the line");
    refuses(LIST, "2\n1\n2\nab\n", "found the end of the line");
    refuses(LIST, "1\n1\n", "found the end of the input");
    refuses(LIST, "1\n1\nab\nc\n", "line 4, token 1: expected the end of the input");
    refuses(LIST, "", "found the end of the input");
}

#[test]
fn a_number_is_written_in_one_way() {
    for token in ["+1", "01", "-0", "1.0", "1e0", "1_0", "-", "١", &"9".repeat(60)] {
        refuses("x: -99..=99", token, "expected x: -99..=99");
    }
    for token in ["0.123", ".5", "1.", "10.00", "0.1.2"] {
        refuses("x: 0.00..=9.99", token, "expected x: 0.00..=9.99");
    }
}

#[test]
fn each_rule_is_checked() {
    for (text, input, words) in [
        (LIST, "0\n\naB", "found `aB`"),
        (LIST, "0\n\nabcd", "length 1..=3"),
        ("\"L\" | \"R\"", "U", "\"L\" or \"R\""),
        ("a[3]: 1..=9 distinct", "1 2 1", "token 3: expected a value that has not come before"),
        ("a[2]: 1..=1e18 distinct", "1000 1000", "has not come before"),
        ("repeat 2 { 1..=9 sorted }", "2\n1", "no less than the one before"),
        ("repeat 2 distinct { 1..=9, 1 }", "2 1\n2  1", "line 2: this round is the same"),
        ("either { 1, 5 } or { 2, 6 }", "3 5", "one of the branches"),
        ("either { 1, 5 } or { 2, 6 }", "2 5", "token 2: expected 6"),
        ("tree(1..=4)", "1 2\n2 1\n3 4", "line 2: this edge closes a cycle"),
        ("tree(1..=3) ordered", "1 2\n3 2", "line 2: expected the smaller vertex first"),
        ("graph(1..=3, 2) simple", "1 1\n1 2", "line 1: this edge is a loop"),
        ("graph(1..=3, 2) simple", "1 2\n2 1", "line 2: this edge has come before"),
        ("graph(1..=3, 2) connected", "1 2\n2 1", "do not connect"),
        ("graph(1..=1e18, 2) directed acyclic", "1 99\n99 1", "have a cycle"),
        ("grid(1, 2, \".\") once \"S\"", "SS", "expected one S in the grid, found 2"),
        ("repeat 2 { n: 1..=9 }; require sum(n) < 9", "4\n5", "has `require sum(n) < 9`"),
        ("n: 0..=1e18; a[n]: 1", "1000000000000000000\n1", "found the end of the input"),
        ("n: 0..=1e18; repeat n { a[0]: 1 }", "1000000000000000000\n", "past the limit"),
    ] {
        refuses(text, input, words);
    }
}
