//! Problems as online-judge-tools, cph and cargo-compete keep them.

use serde_json::json;

use crate::problems::{ADD_IN_PYTHON, program};
use crate::sandbox::{Run, Sandbox, has};

#[test]
fn ojs_samples_belong_to_the_only_solution() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    sandbox.write("main.py", ADD_IN_PYTHON);
    sandbox.write("generate.py", "print(1, 2)");
    sandbox.write("test/sample-1.in", "1 2\n");
    sandbox.write("test/sample-1.out", "3\n");
    sandbox.write("main.tiltyard/mine.in", "2 2\n");
    sandbox.write("main.tiltyard/mine.ans", "4\n");
    sandbox.tool(&["test", "main.py"]).exits(0).says("2 passed");
    sandbox.write("b.py", ADD_IN_PYTHON);
    sandbox.tool(&["test", "b.py"]).exits(2).says("test is not used, since 2 solutions");
    sandbox.tool(&["test", "main.py"]).says("test is not used, since 2 solutions");
}

#[test]
fn cphs_file_is_found_after_its_folder_has_moved() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    let stored = |answer: &str| {
        let tests = json!([
            {"id": 1, "input": "1 2\r\n", "output": answer}, {"id": 2, "input": "5 5", "output": ""},
            {"id": 3, "input": "", "output": ""},
        ]);
        json!({"name": "Local: a", "url": "/old/a.py", "srcPath": "/old/a.py", "tests": tests, "timeLimit": 1500, "memoryLimit": 256, "interactive": false}).to_string()
    };
    sandbox.write("a.py", ADD_IN_PYTHON);
    sandbox.write(".cph/.a.py_0123456789abcdef0123456789abcdef.prob", stored("3"));
    sandbox
        .write(".cph/.a.py_2.py_0123456789abcdef0123456789abcdef.prob", stored("another file's"));
    let before = sandbox.snapshot();
    sandbox
        .tool(&["test"])
        .exits(0)
        .says("1 passed, 0 failed, 1 not checked")
        .never_says("warning");
    assert_eq!(sandbox.snapshot(), before);
    sandbox.write("a.py", "while True: pass");
    sandbox.tool(&["test", "a.py", "--case", "cph-1"]).exits(1).says("after 1.5 s");

    // The one that cph itself would open wins, though it is the older.
    sandbox.write("a.py", ADD_IN_PYTHON);
    let hash =
        "import hashlib, os; print(hashlib.md5(os.path.abspath('a.py').encode()).hexdigest())";
    let hash = Run::of(&mut sandbox.command("python3", &["-c", hash])).stdout;
    let own = format!(".cph/a.py_{}.prob", hash.trim());
    sandbox.write(&own, stored("4"));
    sandbox.shell(&format!("touch -t 202001010000 {own}")).exits(0);
    sandbox.tool(&["test", "a.py"]).exits(1).says("expected \"4\"");
    sandbox.write(&own, "{\"tests\": [");
    sandbox.tool(&["test", "a.py"]).exits(2).says(&format!("cannot use {own}"));
}

#[test]
fn cphs_custom_checker_decides() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    let stored = json!({"tests": [{"input": "6\n", "output": "3 3\n"}], "customCheckerPath": "C:\\old\\sums.py"});
    sandbox.write(".cph/.a.py_0123456789abcdef0123456789abcdef.prob", stored.to_string());
    sandbox.write("a.py", "print(1, int(input()) - 1)");
    sandbox.tool(&["test", "a.py"]).exits(2).says("cannot use cph's custom checker");

    sandbox.write(
        "sums.py",
        "import sys\n_, given, printed = sys.argv\n\
         assert sum(map(int, open(printed).read().split())) == int(open(given).read())\n",
    );
    sandbox.tool(&["test", "a.py"]).exits(0).says("1 passed").never_says("warning");
    sandbox.write("a.py", "print(3, 3)");
    let stress = ["stress", "a.py", "--input", "n: 2..=9", "--family", "small"];
    sandbox.tool(&stress).exits(1).says("wrong answer");
}

/// Its binary `a` prints its input with each `_` as a space and each `/` as a line break.
fn compete_package() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "abc1/Cargo.toml",
        r#"[package]
        name = "abc1"
        edition = "2021"
        [package.metadata.cargo-compete.bin]
        abc1-a = { alias = "a", problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
        [[bin]]
        name = "abc1-a"
        path = "src/bin/a.rs""#,
    );
    let echo = "let text = std::io::read_to_string(std::io::stdin()).unwrap();
        assert!(cfg!(atcoder));
        print!(\"{}\", text.replace('_', \" \").replace('/', \"\\n\"));";
    sandbox.write("abc1/src/bin/a.rs", program(echo));
    sandbox
}

#[test]
fn a_suite_is_judged_by_its_kind_of_match() {
    let sandbox = compete_package();
    let float = "{ Float: { relative_error: ~, absolute_error: 1e-3 } }";
    let checker = r#"{ Checker: { cmd: 'test -f Cargo.toml && cat "$INPUT" "$EXPECTED_OUTPUT" | grep -qxf "$ACTUAL_OUTPUT"', shell: Bash } }"#;
    for (kind, printed, answer, status) in [
        ("Lines", "1_2", "1 2", 0),
        ("Lines", "1/2", "1 2", 1),
        ("SplitWhitespace", "1/2", "1 2", 0),
        ("SplitWhitespace", "1/3", "1 2", 1),
        ("Exact", "1_2", "\"1 2\\n\"", 0),
        ("Exact", "1_2", "1 2", 1),
        (float, "1000.0005", "1000", 0),
        (float, "1000.5", "1000", 1),
        (checker, "7", "8", 0),
        (checker, "7_", "8", 1),
        ("Fuzzy", "1", "1", 2),
    ] {
        let suite = format!(
            "---\ntype: Batch\ntimelimit: 2s\nmatch: {kind}\ncases:\n  - in: {printed}\n    out: {answer}\n"
        );
        sandbox.write("abc1/testcases/a.yml", &suite);
        let run = sandbox.tool(&["test", "abc1/src/bin/a.rs"]);
        assert_eq!(run.code, Some(status), "{suite}{}", run.text());
    }
}

#[test]
fn a_suite_has_the_cases_of_the_folders_that_it_extends() {
    let sandbox = compete_package();
    sandbox.write(
        "compete.toml",
        "test-suite = './suites/{{ contest }}/{{ bin_alias | kebabcase }}.yml'",
    );
    sandbox.write(
        "suites/abc1/a.yml",
        "---
type: Batch
timelimit: 2s 500ms
match: Lines

cases:
  - name: sample1
    in: |
      1_2
    out: |
      1 2
  - name: own-match
    in: 0.5001
    out: 0.5
    match:
      Float:
        relative_error: 1e-3

extend:
  - type: Text
    path: \"./a\"
    in: /in/*.txt
    out: /out/*.txt
  - type: SystemTestCases
",
    );
    sandbox.write("suites/abc1/a/in/big.txt", "5\n");
    sandbox.write("suites/abc1/a/out/big.txt", "6\n");
    let phrases = ["2 passed, 1 failed", "a/out/big.txt", "SystemTestCases are not run"];
    sandbox.shell("cd abc1 && \"$TOOL\" test a").expect(1, &phrases);
    sandbox.write("suites/abc1/a.yml", "---\ntype: Interactive\ntimelimit: 2s\n");
    sandbox.write("abc1/src/bin/a.tiltyard/1.in", "5");
    sandbox.tool(&["test", "abc1/src/bin/a.rs"]).exits(2).says("it is interactive");
}

#[test]
fn a_bundle_has_its_binarys_cases_and_judge_however_it_is_named() {
    let sandbox = compete_package();
    let suite = |answer| format!("type: Batch\ncases:\n  - in: 1_2\n    out: {answer}\n");
    for words in ["", "--bin abc1-a", "a", "src/bin/a.rs"] {
        let bundle = format!("cd abc1 && \"$TOOL\" bundle {words}");
        sandbox.write("abc1/testcases/a.yml", suite("1 2"));
        sandbox.shell(&bundle).exits(0).says("passed 1 of 1 cases");
        sandbox.write("abc1/testcases/a.yml", suite("1 3"));
        sandbox.shell(&bundle).exits(1).says("it fails 1 of 1 cases");
    }
}
