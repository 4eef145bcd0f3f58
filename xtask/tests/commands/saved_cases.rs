//! `test`, and how commands find their problem.

use crate::scratch::{MANIFEST, Scratch};

fn with_a_case() -> Scratch {
    let scratch = Scratch::workspace();
    scratch.write("problem-sum/tests/cases/a.in", "2\n7 1\n");
    scratch.write("problem-sum/tests/cases/a.ans", "8\n");
    scratch
}

#[test]
fn verdicts_come_with_a_diff_and_a_hang_ends() {
    let scratch = with_a_case();
    scratch.shell("BUG=wrong $TOOL test").expect(1, &["wrong answer", "-   1 | 8", "+   1 | 9"]);
    scratch.shell("BUG=hang $TOOL test").expect(1, &["time limit"]);
    scratch.tool(&["test", "--against", "echo 8"]).expect(0, &["1 passed"]);
}

#[test]
fn an_answer_may_be_saved_as_windows_does_or_be_one_of_several() {
    let scratch = with_a_case();
    for answer in [&b"\xef\xbb\xbf8\r\n\x1a"[..], b"\xff\xfe8\0\r\0\n\0"] {
        scratch.write("problem-sum/tests/cases/a.ans", answer);
        scratch.tool(&["test"]).expect(0, &["1 passed"]);
    }
    scratch.shell("BUG=wrong LENIENT=1 $TOOL test").expect(0, &["1 passed"]);
    scratch.shell("LENIENT=1 $TOOL test --against 'echo junk'").expect(1, &["wrong answer"]);
}

#[test]
fn a_feature_selects_its_own_answer() {
    let scratch = with_a_case();
    scratch.write("problem-sum/tests/cases/a.other.ans", "9\n");
    scratch.write("problem-sum/tests/cases/b.in", "0\n");
    scratch.write("problem-sum/tests/cases/b.other.ans", "0\n");
    scratch.tool(&["test"]).expect(0, &["1 passed"]);
    scratch.tool(&["test", "--features", "other"]).expect(1, &["expected \"9\"", "1 passed"]);
    scratch.tool(&["test", "--features", "nope"]).expect(2, &["\"nope\""]);
}

#[test]
fn nothing_to_compare_is_no_pass() {
    let scratch = Scratch::workspace();
    scratch.tool(&["test", "sum"]).expect(2, &["not checked"]);
    scratch.write("problem-sum/tests/cases/a.in", "0\n");
    scratch.tool(&["test", "sum"]).expect(2, &["a.ans is missing"]);
}

#[test]
fn a_problem_is_found_by_any_name_while_another_does_not_compile() {
    let scratch = with_a_case();
    scratch.write(
        "problem-broken/Cargo.toml",
        "[package]\nname = \"problem-broken\"\nedition = \"2021\"",
    );
    scratch.write("problem-broken/src/main.rs", "fn main( {");
    scratch.write("problem-broken/tests/cases/a.in", "");
    for name in ["sum", "SUM", "problem-sum", "./problem-sum/"] {
        scratch.tool(&["test", name]).expect(0, &["sum: 1 passed"]);
    }
    scratch.shell("cd problem-sum/src && $TOOL test").expect(0, &["sum: 1 passed"]);
    scratch.tool(&["test"]).expect(2, &["broken: it does not build", "sum: 1 passed"]);
    scratch.tool(&["test", "smu"]).expect(2, &["the nearest: sum"]);
}

#[test]
fn a_bad_limit_is_refused() {
    let scratch = with_a_case();
    for (limit, cause) in
        [("time-limit = 2", "unknown field"), ("time-limit-seconds = -1", "above zero")]
    {
        scratch.write("problem-sum/Cargo.toml", MANIFEST.replace("time-limit-seconds = 2", limit));
        scratch.tool(&["test"]).expect(2, &[cause]);
    }
}
