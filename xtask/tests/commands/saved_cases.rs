//! `test`, and how commands find their problem.

use crate::problems::{ADD, MANIFEST, PLAIN_MANIFEST, program};
use crate::sandbox::{Run, Sandbox};

fn with_a_case() -> Sandbox {
    let sandbox = Sandbox::sum();
    sandbox.write("problem-sum/tests/cases/a.in", "2\n7 1\n");
    sandbox.write("problem-sum/tests/cases/a.ans", "8\n");
    sandbox
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn verdicts_come_with_a_diff_and_a_hang_ends() {
    let sandbox = with_a_case();
    sandbox.shell("BUG=wrong $TOOL test").expect(1, &["wrong answer", "-   1 | 8", "+   1 | 9"]);
    sandbox.shell("BUG=hang $TOOL test").expect(1, &["time limit"]);
    sandbox.tool(&["test", "--against", "echo 8"]).expect(0, &["1 passed"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn an_answer_may_be_saved_as_windows_does_or_be_one_of_several() {
    let sandbox = with_a_case();
    for answer in [&b"\xef\xbb\xbf8\r\n\x1a"[..], b"\xff\xfe8\0\r\0\n\0"] {
        sandbox.write("problem-sum/tests/cases/a.ans", answer);
        sandbox.tool(&["test"]).expect(0, &["1 passed"]);
    }
    sandbox.shell("BUG=wrong LENIENT=1 $TOOL test").expect(0, &["1 passed"]);
    sandbox.shell("LENIENT=1 $TOOL test --against 'echo junk'").expect(1, &["wrong answer"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_feature_selects_its_own_answer() {
    let sandbox = with_a_case();
    sandbox.write("problem-sum/tests/cases/a.other.ans", "9\n");
    sandbox.write("problem-sum/tests/cases/b.in", "0\n");
    sandbox.write("problem-sum/tests/cases/b.other.ans", "0\n");
    sandbox.tool(&["test"]).expect(0, &["1 passed"]);
    sandbox.tool(&["test", "--features", "other"]).expect(1, &["expected \"9\"", "1 passed"]);
    sandbox.tool(&["test", "--features", "nope"]).expect(2, &["\"nope\""]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn nothing_to_compare_is_no_pass() {
    let sandbox = Sandbox::sum();
    sandbox.tool(&["test", "sum"]).expect(2, &["not checked"]);
    sandbox.write("problem-sum/tests/cases/a.in", "0\n");
    sandbox.tool(&["test", "sum"]).expect(2, &["a.ans is missing"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_problem_is_found_by_any_name_while_another_does_not_compile() {
    let sandbox = with_a_case();
    sandbox.write(
        "problem-broken/Cargo.toml",
        "[package]\nname = \"problem-broken\"\nedition = \"2021\"",
    );
    sandbox.write("problem-broken/src/main.rs", "fn main( {");
    sandbox.write("problem-broken/tests/cases/a.in", "");
    for name in ["sum", "SUM", "problem-sum", "./problem-sum/"] {
        sandbox.tool(&["test", name]).expect(0, &["sum: 1 passed"]);
    }
    sandbox.shell("cd problem-sum/src && $TOOL test").expect(0, &["sum: 1 passed"]);
    sandbox.tool(&["test"]).expect(2, &["broken: it does not build", "sum: 1 passed"]);
    sandbox.tool(&["test", "smu"]).expect(2, &["the nearest: sum"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn the_diff_is_shown_although_the_stress_file_does_not_compile() {
    let sandbox = with_a_case();
    sandbox.write("problem-sum/tests/stress.rs", "fn main() { checker( }");
    sandbox.shell("BUG=wrong $TOOL test").expect(1, &["-   1 | 8", "+   1 | 9", "was not asked"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn every_command_judges_the_default_binary() {
    let sandbox = with_a_case();
    sandbox.write("problem-sum/src/bin/fast.rs", program("println!(\"0\");"));
    let manifest = MANIFEST.replace("edition", "default-run = \"fast\"\nedition");
    sandbox.write("problem-sum/Cargo.toml", manifest);
    for command in ["test", "stress --cases 50", "bench --against true"] {
        sandbox.shell(&format!("$TOOL {command}")).expect(1, &["got \"0\""]);
    }
}

#[test]
fn an_older_file_moved_over_a_source_is_built() {
    let sandbox = Sandbox::plain(&format!("#[path = \"part.rs\"] mod part; part::print(); {ADD}"));
    sandbox.case("a", "1 2", "3");
    sandbox.write("problem-a/src/part.rs", "pub fn print() {}");
    sandbox.write("part.rs", "pub fn print() { print!(\"4\") }");
    sandbox.write("main.rs", program("println!(\"5\");"));
    sandbox.shell("touch -t 200001010000 part.rs main.rs && $TOOL test").exits(0);
    sandbox.shell("mv part.rs problem-a/src && $TOOL test").expect(1, &["got \"43\""]);
    // The tool has no record of a build that cargo alone made.
    let by_cargo = "touch problem-a/src/main.rs && cargo build -q --release";
    sandbox.shell(&format!("{by_cargo} && mv main.rs problem-a/src")).exits(0);
    sandbox.tool(&["test"]).expect(1, &["got \"5\""]);
}

#[test]
fn cases_are_found_wherever_they_were_saved_and_run_in_natural_order() {
    let sandbox = Sandbox::plain(ADD);
    for name in ["s-10", "s-2", "hard/2"] {
        sandbox.case(name, "1 2", "3");
    }
    for (name, text) in [("3.in.txt", "4"), ("3.ans", "4"), ("4.out", "1"), ("5.in", "20 22")] {
        sandbox.write(&format!("problem-a/tests/cases/{name}"), text);
    }
    let ran = sandbox
        .tool(&["test"])
        .expect(0, &["4.out", "got       42", "4 passed, 0 failed, 1 not checked"]);
    let rows = ran.stdout.lines().filter(|line| line.contains(" CPU"));
    let names: Vec<_> = rows.filter_map(|row| row.split(' ').next_back()).collect();
    assert_eq!(names, ["3", "5", "hard/2", "s-2", "s-10"]);
    sandbox.tool(&["test", "--case", "s-2"]).expect(0, &["1 passed"]);
    sandbox.tool(&["test", "--case", "s-3"]).expect(2, &["no case \"s-3\"", "s-10"]);
}

#[test]
fn a_program_gets_the_text_that_is_shown_and_may_print_a_minus_sign() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.case("marked", b"\xef\xbb\xbf1 -2\r\n", "\u{2212}1\n");
    sandbox.case("wide", b"\xff\xfe1\0 \0-\x002\0", "\u{2212}1\n");
    sandbox.tool(&["test"]).expect(0, &["2 passed"]);
    sandbox.tool(&["test", "--against", "echo \u{2212}1"]).expect(0, &["2 passed"]);
    sandbox.case("wide", "-1", "-1");
    sandbox.tool(&["test", "--against", "echo \u{2212}1"]).expect(1, &["1 passed"]);
    sandbox.case("wide", b"1\xa0-2", "-1");
    sandbox.tool(&["test"]).expect(2, &["wide.in is neither UTF-8 nor UTF-16"]);
}

#[test]
fn two_runs_at_once_each_judge_their_own_build() {
    let sandbox = Sandbox::plain("println!(\"{}\", cfg!(feature = \"on\"));");
    sandbox.write("problem-a/Cargo.toml", format!("{PLAIN_MANIFEST}[features]\non = []\n"));
    for index in 0..60 {
        sandbox.case(&index.to_string(), "", "false");
        sandbox.write(&format!("problem-a/tests/cases/{index}.on.ans"), "true");
    }
    for _ in 0..3 {
        sandbox.shell("$TOOL test --features on & $TOOL test && wait $!").exits(0);
    }
}

#[test]
fn cases_run_side_by_side_but_are_not_blamed_for_it() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.set("time-limit-seconds = 4");
    sandbox.case("a", "1", "1");
    sandbox.case("b", "2", "2");
    let test = |subject: &str| {
        let mut tool = sandbox.tool_command(&["test", "--against", subject]);
        Run::of(tool.env("TILTYARD_THREADS", "2")).expect(0, &["2 passed"])
    };
    // Each waits until both have started.
    test(
        "read n; touch $n.here; until [ -e 1.here ] && [ -e 2.here ]; do sleep 0.01; done; echo $n",
    );
    test("cat > in.txt; sleep 0.2; cat in.txt");
}

#[test]
fn stress_starts_with_the_saved_cases_whatever_makes_its_inputs() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.case("mine", "1 2", "4");
    let line = "$TOOL stress a --generator echo --brute cat --cases 3 --json";
    let found = sandbox.shell(line).expect(1, &["case mine"]).json();
    sandbox.shell(found["replay"].as_str().unwrap()).expect(1, &["expected  4"]);
    sandbox
        .write("problem-a/validator.rs", program("assert!(numbers().len() == 1, \"one number\");"));
    sandbox.shell(line).expect(2, &["the validator rejects", "mine.in", "one number"]);
}

#[test]
fn an_overflow_shows_as_its_line() {
    let sandbox = Sandbox::plain(&format!("eprintln!(\"x{{}}\", 1); {ADD}"));
    sandbox.case("big", "2000000000 2000000000", "4000000000");
    sandbox.case("small", "1", "1");
    sandbox.tool(&["test"]).expect(1, &["src/main.rs:2:", "with overflow", "-294967296"]);
    sandbox.tool(&["test", "--case", "small"]).exits(0).never_says("x1");
    sandbox.tool(&["test", "--case", "small", "--debug"]).expect(0, &["stderr    x1"]);
    let big = "< problem-a/tests/cases/big.in";
    sandbox.shell(&format!("$TOOL run a {big}")).expect(1, &["x1", "with overflow"]);
    assert_eq!(
        sandbox.shell(&format!("$TOOL run --release {big}")).exits(0).stdout,
        "-294967296\n"
    );
}

#[test]
fn a_near_miss_names_the_setting_and_the_setting_works_everywhere() {
    let sandbox = Sandbox::plain("println!(\"Yes 0.3333333\");");
    sandbox.case("case", "", "YES 0.3333333");
    sandbox.case("decimal", "", "Yes\n0.333333333");
    sandbox.tool(&["test"]).expect(1, &["--ignore-case", "tolerance = 1e-6"]);
    sandbox
        .tool(&["test", "--ignore-case", "--tolerance", "1e-6"])
        .expect(0, &["lines break elsewhere"]);
    sandbox
        .tool(&["test", "--ignore-case", "--tolerance", "1e6"])
        .expect(0, &["did you mean 1e-6"]);
    sandbox.tool(&["bundle"]).expect(1, &["checker.py", "--no-check"]);
    let checker = sandbox.root.join("problem-a/checker.rs");
    let same_text = "let read = |at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap();
        std::process::exit((read(2) != read(3)).into());";
    std::fs::write(&checker, format!("fn main() {{ {same_text} }}")).unwrap();
    sandbox.tool(&["bundle"]).expect(1, &["--no-check"]).never_says("add checker.py");
    std::fs::remove_file(checker).unwrap();
    sandbox.set("tolerance = 1e-6\nignore-case = true");
    sandbox.tool(&["bundle"]).expect(0, &["passed 2 of 2"]);
    sandbox.tool(&["test", "--tolerance", "1e-12"]).expect(1, &["1 passed"]);
}

#[test]
fn a_member_that_cargo_cannot_read_is_named() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.write("problem-oops/notes.txt", "");
    sandbox.tool(&["test", "a"]).expect(2, &["problem-oops has no Cargo.toml", "delete"]);
    sandbox.write("problem-oops/Cargo.toml", "[");
    sandbox.tool(&["test", "a"]).expect(2, &["mend", "problem-oops/Cargo.toml"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_bad_limit_is_refused() {
    let sandbox = with_a_case();
    for (limit, cause) in
        [("time-limit = 2", "unknown field"), ("time-limit-seconds = -1", "above zero")]
    {
        sandbox.write("problem-sum/Cargo.toml", MANIFEST.replace("time-limit-seconds = 2", limit));
        sandbox.tool(&["test"]).expect(2, &[cause]);
    }
}

#[test]
fn an_out_file_is_the_answer_unless_there_is_an_ans() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.write("problem-a/tests/cases/1.in", "1 2");
    sandbox.write("problem-a/tests/cases/1.out", "4");
    sandbox.tool(&["test"]).expect(1, &["cases/1.out"]);
    sandbox.write("problem-a/tests/cases/1.ans", "3");
    sandbox.tool(&["test"]).exits(0);
}

#[test]
fn a_comparison_says_which_test_failed_and_that_spacing_differs() {
    let prints = "for n in &numbers()[1..] { println!(\"{}\\n{n}\", if *n == 7 { 0 } else { 1 }) }";
    let sandbox = Sandbox::plain(prints);
    sandbox.write("problem-a/input.format", "t: 1..=9; repeat t { n: 1..=9 }");
    sandbox.case("a", "4\n5\n6\n7\n8\n", "1\n5\n1\n6\n1\n7\n1\n8\n");
    sandbox.tool(&["test"]).expect(1, &["test 3 of 4"]);
    sandbox.case("a", "1\n5\n", "1\n  5\n");
    sandbox.tool(&["test"]).expect(0, &["Line 2 is spaced"]);
}
