//! What `stress` finds beyond the small inputs, on real programs.

use crate::sandbox::{Run, Sandbox, has};

const LIST: &str = "n: 1..=2e5; a[n]: 1..=1e9";
const TESTS: &str = "t: 1..=9; tests t { x: 1..=9 }";

fn stress(sandbox: &Sandbox, format: &str, flags: &[&str]) -> Run {
    sandbox.tool(&[&["stress", "--json", "--seed", "1", "--input", format], flags].concat())
}

fn counterexample(sandbox: &Sandbox, ran: &Run) -> String {
    sandbox.read(ran.json()["input_file"].as_str().unwrap())
}

#[test]
fn a_constant_of_the_solution_is_tried_and_the_replay_outlives_an_edit() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    sandbox.write("a.py", "x = int(input())\nprint(0 if x == 7654321 * 3 + 4 else x)");
    let flags = ["--brute", "cat", "--against", "a.py", "--cases", "50"];
    let ran = stress(&sandbox, "x: 1..=1e9", &flags).exits(1);
    assert_eq!(counterexample(&sandbox, &ran), "22962967\n");
    sandbox.write("a.py", "x = input()\nprint(0 if x == '229' '62967' else x)");
    let replay = format!("{} --json", ran.json()["replay"].as_str().unwrap());
    assert_eq!(counterexample(&sandbox, &sandbox.shell(&replay).exits(1)), "22962967\n");
}

#[test]
fn a_reference_that_the_brute_force_contradicts_blames_no_solution() {
    let flags = ["--brute", "cat", "--reference", "echo 1", "--against", "cat"];
    stress(&Sandbox::empty(), "x: 1..=9", &flags).expect(2, &["disagree"]);
}

#[test]
fn state_that_outlives_its_test_is_found_but_a_case_number_is_no_such_state() {
    let sandbox = Sandbox::empty();
    let flags = |subject| ["--against", subject, "--family", "consistency", "--time", "1"];
    let leaky = flags(r#"awk 'NR > 1 { if ($1 > m) m = $1; print "Case #" NR - 1 ":", m }'"#);
    let ran = stress(&sandbox, TESTS, &leaky).expect(2, &["tests before it", "add a checker"]);
    assert_eq!(ran.json()["verdict"], "answers-vary");
    assert_eq!(counterexample(&sandbox, &ran), "2\n2\n1\n");
    sandbox.shell(ran.json()["replay"].as_str().unwrap()).expect(2, &["answers vary"]);
    stress(&sandbox, &TESTS.replace("tests", "repeat"), &leaky).exits(0);
    let numbered = flags(r#"awk 'NR > 1 { print "Case #" NR - 1 ":", $1 }'"#);
    stress(&sandbox, TESTS, &numbered).expect(0, &["agreed with itself"]);
}

#[test]
fn outputs_that_differ_within_the_tolerance_or_in_case_do_not_vary() {
    let sandbox = Sandbox::empty();
    let run = |subject, more: &[&str]| {
        let flags = ["--against", subject, "--family", "consistency", "--time", "1"];
        stress(&sandbox, "1..=1000", &[&flags, more].concat())
    };
    let noisy = "sh -c 'echo 1.0000000$$'";
    run(noisy, &[]).expect(2, &["A second run"]);
    run(noisy, &["--tolerance", "1e-6"]).exits(0);
    let moody = "shuf -n 1 -e yes YES 2> /dev/null || echo yes";
    run(moody, &["--ignore-case"]).exits(0);
}

#[test]
fn two_builds_that_disagree_are_found() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "a.rs",
        r#"fn main() { let mut x = 1; debug_assert!({ x += 1; true }); println!("{x}") }"#,
    );
    stress(&sandbox, "1..=9", &["--against", "a.rs"]).expect(2, &["answers vary", "checks on"]);
}

#[test]
fn a_generator_is_told_its_size() {
    let flags =
        ["--generator", "sh -c 'seq $TILTYARD_SIZE'", "--brute", "tail -n 1", "--cases", "9"];
    let sandbox = Sandbox::empty();
    let subject = ["stress", "--json", "--against", "head -n 100 | tail -n 1"];
    let ran = sandbox.tool(&[&subject[..], &flags].concat()).exits(1);
    assert!((101..120).contains(&counterexample(&sandbox, &ran).lines().count()));
}

#[test]
#[ignore = "slow"]
fn the_hash_tables_of_libstdcxx_are_hacked() {
    if !cfg!(target_os = "linux") || !has(&["g++"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    for (hack, reserve) in [("one-bucket", ""), ("one-reserved-bucket", "seen.reserve(n);")] {
        // It fails by the length of a bucket, so that nothing rests on the machine's speed.
        sandbox.write(
            "a.cpp",
            format!(
                "#include <bits/stdc++.h>
                int main() {{
                    int n; std::cin >> n; std::unordered_set<int> seen; {reserve}
                    for (int x; std::cin >> x;) {{
                        seen.insert(x);
                        if (seen.bucket_size(seen.bucket(x)) > 3000) return 3;
                    }}
                }}"
            ),
        );
        stress(&sandbox, LIST, &["--against", "a.cpp", "--family", "random"]).exits(0);
        stress(&sandbox, LIST, &["--against", "a.cpp", "--family", hack]).expect(1, &["status 3"]);
    }
}

#[test]
#[ignore = "slow"]
fn the_hash_tables_of_cpython_are_hacked_and_the_cure_is_named() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    for (hack, table) in [("dict-probe-chain", "dict.fromkeys"), ("set-probe-chain", "set")] {
        sandbox.write("a.py", format!("input()\nprint(len({table}(map(int, input().split()))))"));
        let run = |family| stress(&sandbox, LIST, &["--against", "a.py", "--family", family]);
        run("random").exits(0);
        run(hack).expect(1, &["time limit", "known hack", "Xor the keys"]);
    }
}

#[test]
fn a_solution_whose_thread_dies_has_crashed_unless_it_has_answered() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    let run = |body: &str, flags: &[&str]| {
        sandbox.write(
            "a.py",
            format!(
                "import threading\ndef main():\n    {body}\nthreading.Thread(target=main).start()\n"
            ),
        );
        stress(&sandbox, "n: 1..=9", &[&["--against", "a.py"], flags].concat())
    };
    run("print(int(input()) // 0)", &[]).exits(1).says("runtime error").says("ZeroDivisionError");
    let in_turn = "f = lambda: g()\n    g = lambda: f()\n    f()";
    run(in_turn, &[]).exits(1).says("RecursionError");
    run("while True: print(input())", &[]).exits(0);
    run("print(input()); 1 // 0", &["--brute", "cat"]).exits(0);
}
