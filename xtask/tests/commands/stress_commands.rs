//! Three commands in a bare folder, and every way that one of them can misbehave.

use crate::sandbox::{Run, Sandbox};

/// The right answer is the input, which is the seed.
pub fn stress(sandbox: &Sandbox, subject: &str, more: &[&str]) -> Run {
    let defaults = [["--generator", "echo"], ["--brute", "cat"], ["--seed", "5"], ["--cases", "1"]];
    let defaults = defaults.into_iter().filter(|[flag, _]| !more.contains(flag)).flatten();
    let arguments = ["stress", "--json", "--against", subject].into_iter().chain(defaults);
    sandbox.tool(&arguments.chain(more.iter().copied()).collect::<Vec<_>>())
}

#[test]
fn each_misbehaviour_gets_its_verdict_and_keeps_its_input() {
    for (subject, verdict) in [
        ("echo 6", "wrong-answer"),
        ("true", "wrong-answer"),
        (r"printf '\377\033[2J'", "wrong-answer"),
        ("cat; exit 1", "runtime-error"),
        ("cat; kill -SEGV $$", "runtime-error"),
        ("trap '' TERM; while :; do :; done", "time-limit"),
        ("yes >&2", "time-limit"),
        ("yes", "output-limit"),
        #[cfg(target_os = "linux")]
        ("tail /dev/zero", "memory-limit"),
    ] {
        let sandbox = Sandbox::empty();
        let ran = stress(&sandbox, subject, &["--memory-limit", "32"]).expect(1, &[]);
        assert_eq!(ran.json()["verdict"], verdict, "{subject}");
        assert_eq!(sandbox.read(ran.json()["input_file"].as_str().unwrap()), "5\n");
        assert!(!ran.stderr.contains('\x1b') && ran.stderr.len() < 10_000, "{subject}");
    }
}

#[test]
fn harmless_habits_are_accepted() {
    let sandbox = Sandbox::empty();
    sandbox.write("no #! line", "cat");
    sandbox.shell("chmod +x no*").expect(0, &[]);
    for subject in [
        r"printf '5  \r\n\r\n'",
        "head -c 20000000 /dev/zero >&2; cat",
        "X=1 cat",
        "'./no #! line'",
    ] {
        assert_eq!(stress(&sandbox, subject, &[]).expect(0, &[]).json()["verdict"], "ok");
    }
    stress(&sandbox, "echo 1", &["--generator", "seq 1 1000000 #", "--brute", "head -n 1"])
        .expect(0, &[]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_broken_helper_is_named_and_the_subject_is_not_blamed() {
    for (flag, command, culprit) in [
        ("--generator", "false", "the generator failed"),
        ("--generator", "no-such-generator", "the generator failed"),
        ("--brute", "kill -ABRT $$", "the brute force failed"),
        ("--brute", "sleep 600", "the brute force failed: still running"),
        ("--validator", "false", "invalid input"),
        ("--checker", "sh -c 'exit 3'", "the checker failed"),
        ("--checker", "sh -c 'echo NameError: x >&2; exit 1'", "the checker failed"),
        ("--checker", "false", "rejects the expected answer too"),
        ("--checker", "sh no-such-script", "the checker failed"),
        ("--checker", "missing.py", "no such file"),
        ("--checker", "sh -c 'echo points 0.5 >&2; exit 7'", "it gave a score"),
    ] {
        let ran = stress(&Sandbox::empty(), "echo wrong", &[flag, command])
            .expect(2, &[culprit, "seed 5"]);
        assert_eq!(ran.json()["verdict"], "not-checked");
    }
    stress(&Sandbox::empty(), "./no-such-subject", &[]).expect(2, &["cannot start"]);
}

#[test]
fn a_checker_gets_the_input_the_output_and_the_answer() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "check",
        r#"[ "$(cat "$@" | xargs)" = "5 out ans" ] || [ "$(cat "$@" | xargs)" = "5 ans ans" ]"#,
    );
    let flags = ["--brute", "echo ans", "--checker", "sh check"];
    stress(&sandbox, "echo out", &flags).expect(0, &[]);
    assert_eq!(
        stress(&sandbox, "echo other", &flags).expect(1, &[]).json()["verdict"],
        "wrong-answer"
    );
}

#[test]
fn a_checker_judges_alone_unless_it_needs_an_answer() {
    let sandbox = Sandbox::empty();
    sandbox.write("doubles", r#"[ "$(cat "$2")" = $((2 * $(cat "$1"))) ]"#);
    sandbox.write("compares", r#"cmp -s "$2" "$3""#);
    let run = |checker, subject| {
        let flags = ["--generator", "echo", "--cases", "5", "--checker", checker];
        sandbox.tool(&[&["stress", "--json", "--against", subject], &flags[..]].concat())
    };
    let right = run("sh doubles", "read n; echo $((n + n))").expect(0, &[]);
    assert_eq!(right.json()["answers_checked"], true);
    assert_eq!(run("sh doubles", "echo 1").expect(1, &[]).json()["verdict"], "wrong-answer");
    let vacuous = run("sh compares", "echo 1").expect(2, &["add a brute force"]);
    assert_eq!(vacuous.json()["answers_checked"], false);
    sandbox.write("zips", r#"for it in $(cat "$3"); do grep -qx $it "$2" || exit 1; done"#);
    assert_eq!(run("sh zips", "echo 1").exits(2).json()["answers_checked"], false);
}

#[test]
fn a_failure_shows_standard_error_and_what_was_printed_before_a_crash() {
    let sandbox = Sandbox::empty();
    stress(&sandbox, "echo x$((1 + 1)) >&2; echo 6", &[]).expect(1, &["stderr    x2"]);
    stress(&sandbox, "echo y$((1 + 1)); kill -SEGV $$", &[]).expect(1, &["got       y2"]);
}

#[test]
fn a_run_with_few_cases_says_that_it_shows_little() {
    let flags = ["--cases", "1000", "--time", "0.3"];
    stress(&Sandbox::empty(), "sleep 0.1; cat", &flags).expect(0, &["shows little"]);
    stress(&Sandbox::empty(), "cat", &["--cases", "8"]).exits(0).never_says("shows little");
}

#[test]
fn a_corrected_answer_is_not_saved_over() {
    let sandbox = Sandbox::empty();
    stress(&sandbox, "echo 6", &["--save"]).expect(1, &["saved"]);
    sandbox.shell("for file in tests/cases/*.ans; do echo 7 > $file; done").exits(0);
    stress(&sandbox, "echo 6", &["--save"]).expect(1, &["warning", "is kept"]);
    assert_eq!(sandbox.shell("cat tests/cases/*.ans").stdout, "7\n");
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    let ran = stress(&Sandbox::empty(), "cat", &["--generator", "sh -c 'echo 1'", "--cases", "10"]);
    assert_eq!(ran.expect(0, &["ignores its seed"]).json()["cases"], 10);
    stress(&Sandbox::empty(), "cat", &["--generator", "sh -c 'echo $$'"])
        .expect(0, &["ignores its seed"]);
}

#[test]
fn the_smallest_nearby_failure_is_reported_saved_and_replayed() {
    let sandbox = Sandbox::empty();
    sandbox.write("make", "seq $((9 - $1 % 9))");
    let ran = stress(&sandbox, "grep -v 3", &["--generator", "sh make", "--cases", "9", "--save"]);
    let found = ran.expect(1, &[]).json();
    assert_eq!(sandbox.read(found["input_file"].as_str().unwrap()), "1\n2\n3\n");
    assert_eq!(
        sandbox.shell("cat tests/cases/*.in tests/cases/*.ans").stdout,
        "1\n2\n3\n1\n2\n3\n"
    );
    let replayed = sandbox.shell(&format!("{} --json", found["replay"].as_str().unwrap()));
    assert_eq!(replayed.expect(1, &[]).json()["input_file"], found["input_file"]);
}

#[test]
fn without_a_workspace_the_way_out_is_named() {
    Sandbox::empty().tool(&["stress"]).expect(2, &["name a source file", "--generator"]);
}

#[test]
fn two_programs_that_never_print_do_not_pass() {
    let sandbox = Sandbox::empty();
    let ran = stress(&sandbox, "true", &["--brute", "true", "--cases", "20"]);
    assert_eq!(ran.expect(2, &["printed anything"]).json()["verdict"], "not-checked");
    stress(&sandbox, "awk /7/", &["--brute", "awk /7/", "--cases", "30"]).exits(0);
}

#[test]
fn a_file_to_shrink_that_never_ends_is_refused() {
    let shrink = ["stress", "--input", "1..=9", "--against", "cat", "--shrink", "/dev/zero"];
    Sandbox::empty().tool(&shrink).expect(2, &["256 M"]);
}

#[test]
fn two_integers_are_said_to_get_no_tolerance() {
    let programs = ["--brute", "echo 100000001", "--against", "echo 100000000"];
    let flags = [&["stress", "--input", "1..=9", "--tolerance", "1e-6"][..], &programs].concat();
    Sandbox::empty().tool(&flags).expect(1, &["are integers"]);
}
