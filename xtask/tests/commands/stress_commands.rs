//! Three commands in a bare folder, and every way that one of them can misbehave.

use std::process::Stdio;
use std::time::Duration;

use crate::run::Run;
use crate::scratch::{Scratch, TOOL};

/// The right answer is the input, which is the seed.
fn stress(scratch: &Scratch, subject: &str, more: &[&str]) -> Run {
    let defaults = [["--generator", "echo"], ["--brute", "cat"], ["--seed", "5"], ["--cases", "1"]];
    let defaults = defaults.into_iter().filter(|[flag, _]| !more.contains(flag)).flatten();
    let arguments = ["stress", "--json", "--against", subject].into_iter().chain(defaults);
    scratch.tool(&arguments.chain(more.iter().copied()).collect::<Vec<_>>())
}

fn is_running(pid: &str) -> bool {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()));
    stat.is_ok_and(|stat| !stat.contains(") Z "))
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
        let scratch = Scratch::empty();
        let ran = stress(&scratch, subject, &["--memory-limit", "32"]).expect(1, &[]);
        assert_eq!(ran.json()["verdict"], verdict, "{subject}");
        assert_eq!(scratch.read(ran.json()["input_file"].as_str().unwrap()), "5\n");
        assert!(!ran.stderr.contains('\x1b') && ran.stderr.len() < 10_000, "{subject}");
    }
}

#[test]
fn harmless_habits_are_accepted() {
    let scratch = Scratch::empty();
    scratch.write("no #! line", "cat");
    scratch.shell("chmod +x no*").expect(0, &[]);
    for subject in [
        r"printf '5  \r\n\r\n'",
        "head -c 20000000 /dev/zero >&2; cat",
        "X=1 cat",
        "'./no #! line'",
    ] {
        assert_eq!(stress(&scratch, subject, &[]).expect(0, &[]).json()["verdict"], "ok");
    }
    stress(&scratch, "echo 1", &["--generator", "seq 1 1000000 #", "--brute", "head -n 1"])
        .expect(0, &[]);
}

#[test]
#[cfg(target_os = "linux")]
fn children_left_holding_the_output_are_ended() {
    let scratch = Scratch::empty();
    let escapes =
        "setsid sh -c 'echo $$ > escaped; exec sleep 600' & until [ -s escaped ]; do :; done";
    stress(&scratch, &format!("sleep 600 & echo $! > stayed; {escapes}; cat"), &[]).expect(0, &[]);
    assert!(!is_running(&scratch.read("stayed")) && !is_running(&scratch.read("escaped")));
}

#[test]
fn a_broken_helper_is_named_and_the_subject_is_not_blamed() {
    for (flag, command, culprit) in [
        ("--generator", "false", "the generator failed"),
        ("--generator", "no-such-generator", "the generator failed"),
        ("--brute", "kill -ABRT $$", "the brute force failed"),
        ("--brute", "sleep 600", "the brute force failed: still running"),
        ("--validator", "false", "invalid input"),
        ("--checker", "sh -c 'exit 3'", "the checker failed"),
        ("--checker", "sh -c 'echo NameError: x >&2; exit 1'", "the checker failed"),
    ] {
        let ran = stress(&Scratch::empty(), "echo wrong", &[flag, command])
            .expect(2, &[culprit, "seed 5"]);
        assert_eq!(ran.json()["verdict"], "not-checked");
    }
    stress(&Scratch::empty(), "./no-such-subject", &[]).expect(2, &["cannot start"]);
}

#[test]
fn a_checker_gets_the_input_the_output_and_the_answer() {
    let scratch = Scratch::empty();
    scratch.write("check", r#"[ "$(cat "$@" | xargs)" = "5 out ans" ]"#);
    let flags = ["--brute", "echo ans", "--checker", "sh check"];
    stress(&scratch, "echo out", &flags).expect(0, &[]);
    assert_eq!(
        stress(&scratch, "echo ans", &flags).expect(1, &[]).json()["verdict"],
        "wrong-answer"
    );
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    let ran = stress(&Scratch::empty(), "cat", &["--generator", "sh -c 'echo 1'", "--cases", "10"]);
    assert_eq!(ran.expect(0, &["ignores its seed"]).json()["cases"], 10);
    stress(&Scratch::empty(), "cat", &["--generator", "sh -c 'echo $$'"])
        .expect(0, &["ignores its seed"]);
}

#[test]
fn the_smallest_nearby_failure_is_reported_saved_and_replayed() {
    let scratch = Scratch::empty();
    scratch.write("make", "seq $((9 - $1 % 9))");
    let ran = stress(&scratch, "grep -v 3", &["--generator", "sh make", "--cases", "9", "--save"]);
    let found = ran.expect(1, &[]).json();
    assert_eq!(scratch.read(found["input_file"].as_str().unwrap()), "1\n2\n3\n");
    assert_eq!(
        scratch.shell("cat tests/cases/*.in tests/cases/*.ans").stdout,
        "1\n2\n3\n1\n2\n3\n"
    );
    let replayed = scratch.shell(&format!("{} --json", found["replay"].as_str().unwrap()));
    assert_eq!(replayed.expect(1, &[]).json()["input_file"], found["input_file"]);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_gives_a_summary_and_leaves_nothing_running() {
    let scratch = Scratch::empty();
    let subject = "read n; [ $n -lt 20 ] && echo $n || { echo $$ >> pids; exec sleep 600; }";
    let mut tool = scratch.command(TOOL);
    tool.args(["stress", "--generator", "echo", "--brute", "cat", "--against", subject]);
    tool.args(["--seed", "0", "--time", "600", "--time-limit", "600"]);
    let tool = tool.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !scratch.root.join("pids").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    scratch.shell(&format!("kill -INT {}", tool.id())).expect(0, &[]);
    Run::from(tool.wait_with_output().unwrap()).expect(130, &["interrupted", "small cases"]);
    assert!(!scratch.read("pids").lines().any(is_running));
}

#[test]
fn without_a_workspace_the_way_out_is_named() {
    Scratch::empty().tool(&["stress"]).expect(2, &["needs a Cargo workspace", "--generator"]);
}
