//! Helpers that were written for another system, or that cannot be trusted.

use crate::sandbox::{Run, Sandbox, has};

const READS: &str =
    "import sys\noutput, answer = (open(name).read().split() for name in sys.argv[2:4])\n";

/// Doubles a number, with the programs `right.py` and `wrong.py`.
fn doubling() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write("right.py", "print(2 * int(input()))");
    sandbox.write("wrong.py", "print(int(input()) + 1)");
    sandbox
}

fn stress(sandbox: &Sandbox, subject: &str, more: &[&str]) -> Run {
    let usual = ["stress", "--input", "1..=9", "--brute", "right.py", "--seed", "1", "--against"];
    sandbox.tool(&[&usual[..], &[subject], more].concat())
}

#[test]
fn a_checker_of_another_convention_is_named_and_never_passes_a_wrong_answer() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = doubling();
    for (checker, words) in [
        ("print(1.0 if output == answer else 0.0)", "CMS"),
        ("print('AC' if output == answer else 'WA')", "exit with 1"),
        ("sys.exit(42 if output == answer else 43)", "ICPC"),
        ("print('ok' if output == answer else 'partially correct (0)', file=sys.stderr)", "score"),
        ("pass", "check nothing"),
        ("print('Test 1: WA' if int(output[0]) != int(answer[0]) else 'OK')", "exit with 1"),
        ("print(int(output[0]) == int(answer[0]))", "exit with 1"),
        ("print('ok' if output == answer else 'Wrong answer', file=sys.stderr)", "exit with 1"),
    ] {
        sandbox.write("checker.py", format!("{READS}{checker}"));
        stress(&sandbox, "wrong.py", &["--checker", "checker.py"]).expect(2, &[words]);
    }
    sandbox.write("checker.py", format!("{READS}sys.exit(output != answer)"));
    stress(&sandbox, "wrong.py", &["--checker", "checker.py"]).exits(1);
    let measures =
        "assert output == answer\nprint('error 0.0')\nprint('ok: not wrong', file=sys.stderr)";
    sandbox.write("checker.py", format!("{READS}{measures}"));
    let with_tolerance = ["--checker", "checker.py", "--tolerance", "0.1"];
    stress(&sandbox, "right.py", &with_tolerance).expect(0, &["the checker alone decides"]);
}

#[test]
fn a_validator_of_an_icpc_package_accepts_with_42() {
    if has(&["python3"]) {
        let validator = ["--validator", "read n; exit $((n < 5 ? 42 : 43))", "--family", "small"];
        let ran = stress(&doubling(), "right.py", &[&validator[..], &["--json"]].concat()).exits(0);
        assert_eq!(
            (&ran.json()["answers_compared"], &ran.json()["not_judged"]),
            (&4.into(), &5.into())
        );
    }
}

#[test]
fn a_validator_that_cannot_parse_has_crashed_but_a_logged_exception_is_no_crash() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = doubling();
    sandbox.write("valid.rs", "fn main() { \"-1\".parse::<u32>().unwrap(); }");
    let validator = ["--validator", "valid.rs"];
    stress(&sandbox, "right.py", &validator).expect(2, &["ParseIntError"]).never_says("rejects");
    let logs = "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()\n";
    sandbox.write("right.py", format!("{logs}{}", sandbox.read("right.py")));
    stress(&sandbox, "right.py", &[]).exits(0);
}

#[test]
fn an_interactor_gets_the_answer_or_has_its_output_compared_with_it() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = doubling();
    let asks = "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\n";
    for ending in [
        "open(sys.argv[2], 'w').write(input())",
        "sys.exit(input() != open(sys.argv[3]).read().strip())",
    ] {
        sandbox.write("interactor.py", format!("{asks}{ending}"));
        stress(&sandbox, "right.py", &["--interactor", "interactor.py"]).exits(0);
        stress(&sandbox, "wrong.py", &["--interactor", "interactor.py"]).exits(1);
    }
}

#[test]
fn a_helper_is_found_whatever_the_case_of_its_ending_and_a_near_miss_is_named() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::plain("println!(\"1\");");
    sandbox.case("a", "", "2");
    sandbox.write("problem-a/checker.pas", "");
    sandbox.tool(&["test"]).expect(1, &["checker.pas is not used"]);
    sandbox.write("problem-a/Checker.PY", format!("{READS}assert output in (['1'], ['2'])"));
    sandbox.tool(&["test"]).exits(0);
}

#[test]
fn a_generators_seeds_lie_far_apart_fit_an_int_and_replay() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    let shown = |generator, seed, count| {
        sandbox.tool(&["stress", "--generator", generator, "--seed", seed, "--show", count]).stdout
    };
    let mut seeds: Vec<i32> =
        shown("echo", "7", "50").lines().filter_map(|line| line.parse().ok()).collect();
    assert_eq!((seeds.len(), seeds[0]), (50, 7));
    seeds.sort();
    assert!(seeds.windows(2).all(|pair| pair[1] - pair[0] > 100), "{seeds:?}");
    let huge = shown("echo", "18446744073709551615", "3");
    assert_eq!(huge.lines().filter(|line| line.parse::<i32>().is_ok()).count(), 3, "{huge}");

    sandbox.write("sets.py", "print(*{str(word) for word in range(30)})");
    assert_eq!(shown("sets.py", "1", "1"), shown("sets.py", "1", "1"));
}

#[test]
fn a_forked_python_hashes_and_recurses_as_a_fresh_one() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    let stress = |brute: &str, subject| {
        let line = format!(
            "unset PYTHONHASHSEED; TILTYARD_THREADS=1 $TOOL stress --input 1..=40 --family small \
             --brute '{brute}' --against {subject}"
        );
        sandbox.shell(&line)
    };
    sandbox.write("order.py", "print(min('NO', 'YES', key=hash))");
    stress("echo NO", "order.py").expect(1, &["wrong answer"]);

    let deepest = "def down():\n    try: return 1 + down()\n    except RecursionError: return 0\n";
    let script =
        format!("import sys\n{deepest}print(down())\nsys.setrecursionlimit(77)\nprint(down())");
    sandbox.write("deep.py", script);
    let fresh = sandbox.shell("python3 deep.py").exits(0).stdout.replace('\n', " ");
    stress(&format!("echo {fresh}"), "deep.py").exits(0);
}
