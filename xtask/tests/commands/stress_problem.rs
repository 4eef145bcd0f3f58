//! A problem's own stress file, with the solution in process.

use crate::sandbox::Run;
use crate::sandbox::Sandbox;

fn stress(sandbox: &Sandbox, bug: &str, flags: &str) -> Run {
    sandbox.shell(&format!("BUG={bug} $TOOL stress sum --json --seed 3 {flags}"))
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_misbehaviour_gets_its_verdict_and_the_smallest_input() {
    let sandbox = Sandbox::sum();
    for (bug, verdict, reason) in [
        ("wrong", "wrong-answer", "expected \"7\", got \"8\""),
        ("print", "wrong-answer", "debugging"),
        ("panic", "runtime-error", "seven is too many"),
        ("overflow", "runtime-error", "with overflow"),
        ("abort", "runtime-error", "SIGABRT"),
        ("exit", "runtime-error", "status 3"),
        ("endless-recursion", "runtime-error", "overflowed its stack"),
        ("hang", "time-limit", "still running"),
        ("flood", "output-limit", "printed more than"),
        #[cfg(target_os = "linux")]
        ("allocate", "memory-limit", "more than 256 MB"),
    ] {
        let found = stress(&sandbox, bug, "").expect(1, &[reason]).json();
        assert_eq!(found["verdict"], verdict, "{bug}");
        assert_eq!(sandbox.read(found["input_file"].as_str().unwrap()), "1\n7\n", "{bug}");
    }
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_judges_stack_is_there_in_process_and_for_the_binary() {
    stress(&Sandbox::sum(), "deep-recursion", "--cases 6").expect(0, &[]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_solution_may_print_its_answer_and_exit() {
    stress(&Sandbox::sum(), "early-exit", "--cases 60").expect(0, &[]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_pass_counts_its_cases_and_warns_of_a_dull_family() {
    let ran = stress(&Sandbox::sum(), "none", "--cases 1000");
    let ran = ran.expect(0, &["family zeros: nearly all answers are the same", "of 256 MB"]);
    assert_eq!((&ran.json()["verdict"], &ran.json()["cases"]), (&"ok".into(), &1000.into()));
    assert_eq!(ran.stderr.matches("warning").count(), 1);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_failure_is_the_same_on_any_number_of_threads_and_when_replayed() {
    let sandbox = Sandbox::sum();
    let subject = "--against \"awk 'NR == 2 { for (i = 1; i <= NF; i++) s += \\$i % 99 } END { print s + 0 }'\"";
    let [one, many] = [1, 5].map(|threads| {
        stress(&sandbox, &format!("none TILTYARD_THREADS={threads}"), subject).expect(1, &[]).json()
    });
    assert_eq!((&one["replay"], &one["cases"]), (&many["replay"], &many["cases"]));
    let replayed =
        sandbox.shell(&format!("{} --json", one["replay"].as_str().unwrap())).expect(1, &[]);
    assert_eq!(sandbox.read(replayed.json()["input_file"].as_str().unwrap()), "1\n99\n");
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_generator_with_its_own_loop_shrinks_too_and_the_case_is_saved() {
    let sandbox = Sandbox::sum();
    stress(&sandbox, "wrong", "--family loops --save").expect(1, &["saved"]);
    sandbox.shell("BUG=wrong $TOOL test sum").expect(1, &["expected \"7\", got \"8\""]);
    sandbox.tool(&["test", "sum"]).expect(0, &["1 passed"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_large_counterexample_is_kept_whole_and_shown_cut_short() {
    let sandbox = Sandbox::sum();
    let ran = stress(&sandbox, "wrong-when-large", "--cases 30").expect(1, &["family long", "…"]);
    let input = sandbox.read(ran.json()["input_file"].as_str().unwrap());
    assert_eq!(input.split_whitespace().count(), 1001);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn an_overflow_that_the_release_build_hides_is_found() {
    let ran = stress(&Sandbox::sum(), "overflow-when-large", "--cases 30");
    ran.expect(1, &["family long", "with overflow"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn what_fails_only_for_being_in_process_is_judged_by_its_binary() {
    let sandbox = Sandbox::sum();
    for (bug, cause) in
        [("stateful", "keeps state"), ("once", "keeps state"), ("stdin", "reads standard input")]
    {
        let ran = stress(&sandbox, bug, "--cases 100").expect(0, &["warning", cause]);
        assert_eq!(ran.json()["cases"], 100);
    }
    stress(&sandbox, "once", "--cases 30 --bundle").exits(0).never_says("keeps state");
    stress(&sandbox, "random", "--cases 100").expect(1, &["wrong answer"]);
    stress(&sandbox, "big-brute", "--cases 100 --memory-limit 64").exits(0).never_says("each case");
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn some_small_cases_go_through_the_release_binary() {
    let sandbox = Sandbox::sum();
    let ran = stress(&sandbox, "work-in-assertion", "--family lists --cases 500");
    let found = ran.expect(1, &["debug_assert"]).json();
    assert_eq!(sandbox.read(found["input_file"].as_str().unwrap()), "1\n7\n");
    sandbox.shell(&format!("BUG=work-in-assertion {}", found["replay"].as_str().unwrap())).exits(1);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_shrunk_crash_stays_at_the_same_place() {
    let sandbox = Sandbox::sum();
    let found =
        stress(&sandbox, "two-panics", "--family lists").expect(1, &["in a long list"]).json();
    assert!(sandbox.read(found["input_file"].as_str().unwrap()).starts_with("2\n"));
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_checker_judges_alone_small_and_large() {
    let sandbox = Sandbox::sum();
    let run = |bug| stress(&sandbox, &format!("{bug} CHECKER_ALONE=1"), "--cases 300");
    assert_eq!(run("none").exits(0).never_says("not checked").json()["answers_checked"], true);
    let found = run("wrong").exits(1).json();
    assert_eq!(sandbox.read(found["input_file"].as_str().unwrap()), "1\n7\n");
    run("wrong-when-large").expect(1, &["family long"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn a_tolerance_covers_floats_that_print_as_integers() {
    let sandbox = Sandbox::sum();
    stress(&sandbox, "floats ERROR=0.5", "--cases 300").exits(0).never_says("tolerance");
    stress(&sandbox, "floats ERROR=1e-6", "--cases 300").exits(1);
    stress(&sandbox, "floats ERROR=1e6", "--cases 3").expect(0, &["did you mean 1e-6"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn broken_parts_are_named() {
    let sandbox = Sandbox::sum();
    stress(&sandbox, "brute-aborts", "").expect(2, &["the brute force failed", "seed 3"]);
    stress(&sandbox, "invalid", "").expect(2, &["invalid input", "nothing is legal"]);
    stress(&sandbox, "none", "--family nope").expect(2, &["lists, loops, zeros, long"]);
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn cargo_test_fails_on_a_bug_and_on_families_too_weak_for_a_wrong_solution() {
    let sandbox = Sandbox::sum();
    let test = |bug, arguments| {
        sandbox.shell(&format!("BUG={bug} cargo test -q --test stress -- {arguments}"))
    };
    test("none", "--test-threads 1 --nocapture").expect(0, &["3 passed"]);
    assert!(test("wrong", "").stdout.contains("1 passed, 2 failed"));
    assert!(test("uncaught", "").stdout.contains("too weak"));
    test("looping", "shrinks").expect(1, &["loops past the time limit"]);
    test("stdin", "small").expect(1, &["reads standard input"]);
    test("no-tolerance", "small").expect(1, &["tolerance = 1e-6"]);
    sandbox.edit("problem-sum/Cargo.toml", "time-limit", "tolerance = 1e-6\ntime-limit");
    test("no-tolerance", "small").exits(0);
    test("wrong", "small").exits(1).never_says("manifest");
    test("wrong", "some other_test").expect(0, &["0 passed, 0 failed"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_stress_file_takes_its_families_from_a_format() {
    let sandbox = Sandbox::sum();
    let found = stress(&sandbox, "wrong FORMAT=1", "").expect(1, &[]).json();
    assert_eq!(sandbox.read(found["input_file"].as_str().unwrap()), "1\n7\n");
    stress(&sandbox, "none FORMAT=1", "--family nothing")
        .says("only format, consistency, growing, random, greatest");
    let tested = sandbox.shell("FORMAT=1 cargo test --package problem-sum --test stress");
    tested.expect(0, &["shrinks `skips 42` ... ok", "stress: 4 passed"]);
}
