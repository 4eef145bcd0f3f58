//! A problem's own stress file, with the solution in process.

use crate::run::Run;
use crate::scratch::Scratch;

fn stress(scratch: &Scratch, bug: &str, flags: &str) -> Run {
    scratch.shell(&format!("BUG={bug} $TOOL stress sum --json --seed 3 {flags}"))
}

#[test]
fn each_misbehaviour_gets_its_verdict_and_the_smallest_input() {
    let scratch = Scratch::workspace();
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
        let found = stress(&scratch, bug, "").expect(1, &[reason]).json();
        assert_eq!(found["verdict"], verdict, "{bug}");
        assert_eq!(scratch.read(found["input_file"].as_str().unwrap()), "1\n7\n", "{bug}");
    }
}

#[test]
fn a_judges_stack_is_there_in_process_and_for_the_binary() {
    stress(&Scratch::workspace(), "deep-recursion", "--cases 6").expect(0, &[]);
}

#[test]
fn a_solution_may_print_its_answer_and_exit() {
    stress(&Scratch::workspace(), "early-exit", "--cases 60").expect(0, &[]);
}

#[test]
fn a_pass_counts_its_cases_and_warns_of_a_dull_family() {
    let ran = stress(&Scratch::workspace(), "none", "--cases 1000");
    let ran = ran.expect(0, &["family zeros: nearly all answers are the same", "of 256 MB"]);
    assert_eq!((&ran.json()["verdict"], &ran.json()["cases"]), (&"ok".into(), &1000.into()));
    assert_eq!(ran.stderr.matches("warning").count(), 1);
}

#[test]
fn a_failure_is_the_same_on_any_number_of_threads_and_when_replayed() {
    let scratch = Scratch::workspace();
    let subject = "--against \"awk 'NR == 2 { for (i = 1; i <= NF; i++) s += \\$i % 99 } END { print s + 0 }'\"";
    let [one, many] = [1, 5].map(|threads| {
        stress(&scratch, &format!("none RAYON_NUM_THREADS={threads}"), subject)
            .expect(1, &[])
            .json()
    });
    assert_eq!((&one["replay"], &one["cases"]), (&many["replay"], &many["cases"]));
    let replayed =
        scratch.shell(&format!("{} --json", one["replay"].as_str().unwrap())).expect(1, &[]);
    assert_eq!(scratch.read(replayed.json()["input_file"].as_str().unwrap()), "1\n99\n");
}

#[test]
fn a_generator_with_its_own_loop_shrinks_too_and_the_case_is_saved() {
    let scratch = Scratch::workspace();
    stress(&scratch, "wrong", "--family loops --save").expect(1, &["saved"]);
    scratch.shell("BUG=wrong $TOOL test sum").expect(1, &["expected \"7\", got \"8\""]);
    scratch.tool(&["test", "sum"]).expect(0, &["1 passed"]);
}

#[test]
fn a_large_counterexample_is_kept_whole_and_shown_cut_short() {
    let scratch = Scratch::workspace();
    let ran = stress(&scratch, "wrong-when-large", "--cases 30").expect(1, &["family long", "…"]);
    let input = scratch.read(ran.json()["input_file"].as_str().unwrap());
    assert_eq!(input.split_whitespace().count(), 1001);
}

#[test]
fn an_overflow_that_the_release_build_hides_is_found() {
    let ran = stress(&Scratch::workspace(), "overflow-when-large", "--cases 30");
    ran.expect(1, &["family long", "with overflow"]);
}

#[test]
fn a_failure_that_needs_earlier_cases_is_reported_as_such() {
    stress(&Scratch::workspace(), "stateful", "").expect(1, &["keeps state between cases"]);
}

#[test]
fn broken_parts_are_named() {
    let scratch = Scratch::workspace();
    stress(&scratch, "brute-aborts", "").expect(2, &["the brute force failed", "seed 3"]);
    stress(&scratch, "invalid", "").expect(2, &["invalid input", "nothing is legal"]);
    stress(&scratch, "none", "--family nope").expect(2, &["lists, loops, zeros, long"]);
}

#[test]
fn cargo_test_fails_on_a_bug_and_on_families_too_weak_for_a_wrong_solution() {
    let scratch = Scratch::workspace();
    let test = |bug, arguments| {
        scratch.shell(&format!("BUG={bug} cargo test -q --test stress -- {arguments}"))
    };
    test("none", "--test-threads 1 --nocapture").expect(0, &["3 passed"]);
    assert!(test("wrong", "").stdout.contains("1 passed, 2 failed"));
    assert!(test("uncaught", "").stdout.contains("too weak"));
    test("wrong", "some other_test").expect(0, &["0 passed, 0 failed"]);
}
