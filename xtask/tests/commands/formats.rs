//! Stress from a format.

use crate::problems::{ADD, program};
use crate::sandbox::{Run, Sandbox, has};

const LIST: &str = "n: 1..=2000; a[n]: 1..=1e9";
const LARGEST: &str = "tail -n 1 | tr ' ' '\\n' | sort -n | tail -n 1";
/// Forgets the last value of three or more.
const SHORT_SIGHTED: &str =
    "awk 'NR == 2 { for (i = 1; i <= NF - (NF > 2); i++) if ($i > m) m = $i; print m }'";

fn stress(sandbox: &Sandbox, format: &str, flags: &[&str]) -> Run {
    sandbox.tool(&[&["stress", "--json", "--seed", "1", "--input", format], flags].concat())
}

fn counterexample(sandbox: &Sandbox, ran: Run) -> String {
    sandbox.read(ran.exits(1).json()["input_file"].as_str().unwrap())
}

#[test]
fn a_bug_is_found_shrunk_and_replayed_in_any_folder() {
    let sandbox = Sandbox::empty();
    let flags = ["--brute", LARGEST, "--against", SHORT_SIGHTED];
    let ran = stress(&sandbox, LIST, &flags);
    let replayed = sandbox.shell(&format!("{} --json", ran.json()["replay"].as_str().unwrap()));
    let long = format!("500\n{}8000\n", "7000 ".repeat(499));
    sandbox.write("judges.in", &long);
    sandbox.write("make", "cat judges.in");
    let from_file = stress(&sandbox, LIST, &[&flags[..], &["--shrink", "judges.in"]].concat());
    let generated = stress(&sandbox, LIST, &[&flags[..], &["--generator", "sh make"]].concat());
    for ran in [ran, replayed, from_file, generated] {
        assert_eq!(counterexample(&sandbox, ran), "3\n1 1 2\n");
    }
}

#[test]
fn with_no_brute_force_only_crashes_and_limits_are_judged() {
    let sandbox = Sandbox::empty();
    let ran = stress(&sandbox, LIST, &["--against", "true", "--cases", "20"]);
    assert_eq!(ran.expect(0, &["NO ANSWER WAS CHECKED"]).json()["answers_checked"], false);
    let flags = ["--against", "read n; [ $n -lt 300 ]", "--family", "large"];
    let found = counterexample(&sandbox, stress(&sandbox, LIST, &flags));
    assert_eq!(found, format!("300\n{}1\n", "1 ".repeat(299)));
}

#[test]
fn few_inputs_are_all_tried_and_a_validator_filters_them() {
    let sandbox = Sandbox::empty();
    let flags = ["--brute", "echo 1", "--against", "read a b; echo $((a != b))"];
    stress(&sandbox, "a: 1..=4, b: 1..=4", &flags).exits(1);
    let flags = [&flags[..], &["--validator", "read a b; [ $a != $b ]"]].concat();
    stress(&sandbox, "a: 1..=4, b: 1..=4", &flags).expect(0, &["all 12 legal inputs"]);
    stress(&sandbox, "1, 1", &flags).expect(2, &["rejects every input"]);
    let large = [&flags[..], &["--family", "large"]].concat();
    stress(&sandbox, "1, 1", &large).expect(2, &["rejects every input"]);
    let crashes = ["--against", "cat", "--checker", "echo index out of bounds >&2; exit 101; :"];
    let only_prints = ["--against", "cat", "--checker", "echo WA; :"];
    stress(&sandbox, "1..=9", &only_prints).expect(2, &["exit with 1"]);
    stress(&sandbox, "1..=9", &crashes).expect(2, &["the checker failed"]);
}

#[test]
fn a_brute_force_that_is_slow_in_a_value_is_kept_within_its_reach() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    sandbox.write("slow.py", "print(sum(1 for _ in range(int(input()))))");
    let flags = ["--brute", "slow.py", "--against", "cat", "--cases", "100", "--family", "small"];
    let ran = stress(&sandbox, "x: 1..=1e18", &flags).expect(0, &["was kept to x", "not tried"]);
    let found = ran.json();
    let [compared, rest] =
        ["answers_compared", "limits_only"].map(|key| found[key].as_u64().unwrap());
    assert!(compared > 0 && rest > 0 && compared + rest == 100, "{found}");
    let hangs = [
        "--brute",
        "read x; [ $x = 1 ] || sleep 9; echo $x",
        "--against",
        "cat",
        "--family",
        "small",
    ];
    let text = stress(&sandbox, "1 | 2", &hangs).exits(0).text();
    let allowed = text.split("still running after ").nth(1).and_then(|it| it.split(' ').next());
    assert!(allowed.is_some_and(|seconds| seconds.len() <= "1.234".len()), "{text}");
    let few = ["--brute", "sleep 1.2; cat", "--against", "echo 0", "--cases", "1"];
    stress(&sandbox, "1", &few).exits(1);
    sandbox.write("slow.py", "raise OverflowError");
    stress(&sandbox, "x: 1..=9", &flags).expect(2, &["answered no input", "OverflowError"]);
    sandbox.write("slow.py", "print(x)");
    stress(&sandbox, "x: 1..=1e18", &flags).expect(2, &["the brute force failed", "NameError"]);
}

#[test]
fn a_helper_that_crashes_is_named_however_it_dies() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    let run = |flag, script: &str| {
        sandbox.write("helper.py", script);
        let flags =
            [flag, "helper.py", "--against", "head -n 1", "--family", "small", "--cases", "150"];
        stress(&sandbox, LIST, &flags)
    };
    let table = |length| format!("n = int(input())\nprint(list(range({length}))[n])");
    run("--brute", &table(3)).expect(2, &["the brute force failed", "IndexError"]);
    run("--brute", &table(10)).expect(0, &["reach", "n up to 9", "IndexError"]);
    let in_a_thread = "import threading\nthreading.Thread(target=lambda: print(nought)).start()";
    run("--brute", in_a_thread).expect(2, &["the brute force failed", "NameError"]);
    run("--validator", "assert int(input()) < 3 or nought")
        .expect(2, &["validator failed", "NameError"]);
    run("--validator", "assert int(input()) < 3, 'n is out of bounds'")
        .expect(0, &["that the validator rejects", "n is out of bounds"]);
}

#[test]
fn a_large_input_that_the_validator_rejects_is_not_counted_as_run() {
    let flags = ["--validator", "read a; [ $a = 1 ]", "--against", "cat", "--family", "large"];
    let ran = stress(&Sandbox::empty(), "a: 1..=1e9", &flags).exits(0);
    let rejected = ran.stderr.matches("not run: the validator rejects it").count();
    assert!(rejected > 0 && ran.json()["not_judged"] == rejected, "{}", ran.text());
    ran.says(", 1 large");
}

#[test]
fn a_naive_checker_is_spared_what_it_cannot_finish() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    let checker = "import sys\nn, output = (int(open(it).read()) for it in sys.argv[1:3])\n\
        def count(n): return n and 1 + count(n - 1)\nassert count(n) == output";
    sandbox.write("checker.py", checker);
    let flags = |subject| ["--checker", "checker.py", "--against", subject, "--cases", "40"];
    let ran =
        stress(&sandbox, "x: 1..=1e9", &flags("cat")).expect(0, &["too much for the checker"]);
    assert_eq!(ran.json()["answers_checked"], true);
    assert_eq!(counterexample(&sandbox, stress(&sandbox, "x: 1..=1e9", &flags("echo 1"))), "2\n");
}

#[test]
fn inputs_are_shown_and_a_mistake_is_pointed_at() {
    let sandbox = Sandbox::empty();
    let ran = sandbox.tool(&["stress", "--input", "-1 | 4", "--show", "5"]).exits(0);
    let mut shown: Vec<_> = ran.stdout.split_whitespace().collect();
    shown.sort();
    assert_eq!(shown, ["-1", "4"]);
    sandbox.tool(&["stress", "--input", "in.fmt", "--show", "1"]).expect(2, &["no file in.fmt"]);
    sandbox.tool(&["stress", "--input", "a[n]: 1..=9", "--show", "1"]).expect(2, &["^"]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_problem_needs_only_a_plain_main_and_a_format() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.write("problem-a/input.format", "// Only a hint.\n");
    sandbox.tool(&["stress", "a"]).expect(2, &["input.format"]);

    sandbox.case("sample-1", "2\n5 70\n", "77\n");
    sandbox.write("problem-a/input.format", "n: 1..=50\na[n]: 1..=9\n");
    sandbox.tool(&["stress"]).expect(2, &["sample-1.in does not fit", "70"]);
    sandbox.tool(&["test"]).expect(0, &["warning", "does not fit"]);

    sandbox.write("problem-a/input.format", b"\xef\xbb\xbfn: 1..=50\r\na[n]: 1..=1e8\r\n");
    sandbox.tool(&["stress", "--cases", "5"]).expect(1, &["src/main.rs:2:", "with overflow"]);
    sandbox.write(
        "problem-a/src/main.rs",
        program("println!(\"{}\", numbers().iter().map(|&a| a as i64).sum::<i64>());"),
    );
    sandbox.tool(&["stress", "--cases", "5"]).exits(0);
    sandbox.shell("$TOOL gen && $TOOL gen --check && $TOOL bench --once").exits(0);
}
