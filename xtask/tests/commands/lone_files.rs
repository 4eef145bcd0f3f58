//! Problems that are a source file, in a plain folder or among a package's binaries.

use std::net::{Ipv4Addr, TcpStream};

use serde_json::json;

use crate::problems::{ADD, ADD_IN_PYTHON, program};
use crate::sandbox::listener::{Listener, exchange, from_extension};
use crate::sandbox::{Sandbox, has};
use crate::watch::Watch;

const PAIR: &str = "a: 1..=9, b: 1..=9";

fn task(name: &str, contest: u32) -> serde_json::Value {
    json!({
        "name": name, "url": format!("https://codeforces.com/contest/{contest}/problem/{}", &name[..1]),
        "timeLimit": 1500, "memoryLimit": 64, "tests": [{"input": "7\n", "output": "7\n"}],
    })
}

#[test]
fn a_file_is_tested_by_any_of_its_names_and_from_any_folder() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.write("a", "what a compiler would leave");
    let before = sandbox.snapshot();
    for name in
        ["a.py", "./a.py", "a", "A", "a.tiltyard", "a.tiltyard/sample-1.in", "a.tiltyard/../a.py"]
    {
        sandbox.tool(&["test", name]).exits(0).says("a.py: 1 passed");
    }
    sandbox.tool(&["test"]).exits(0).says("a.py: 1 passed");
    sandbox.shell("cd / && \"$TOOL\" test \"$SANDBOX/a.py\"").exits(0);
    assert_eq!(sandbox.shell("echo 4 5 | \"$TOOL\" run a.py").exits(0).stdout, "9\n");
    assert_eq!(sandbox.snapshot(), before);

    sandbox.write("a.rs", program("println!(\"4\");"));
    sandbox.tool(&["test", "a.rs"]).exits(1).says("wrong answer");
    sandbox.tool(&["test", "a"]).exits(2).says("name one of a.py and a.rs");
    sandbox.tool(&["test", "b.py"]).exits(2).says("there is no file b.py");
    sandbox.write("b.py", ADD_IN_PYTHON);
    sandbox.tool(&["test", "b.py"]).exits(2).says("b.tiltyard has no NAME.in");
    sandbox.tool(&["bundle", "a.rs"]).exits(2).says("`submit` sends it as it is");
}

#[test]
fn agreeing_with_a_copy_of_the_solution_checks_no_answer() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    let stress = |more: &[&str]| {
        let usual =
            ["stress", "a.py", "--input", PAIR, "--family", "small", "--cases", "5", "--json"];
        sandbox.tool(&[&usual, more].concat())
    };
    let (unchecked, checked) = ("\"answers_checked\":false", "\"answers_checked\":true");
    stress(&["--brute", "a.py"]).exits(0).says("ONLY WITH A COPY").says(unchecked);
    sandbox.write("a.tiltyard/brute.py", ADD_IN_PYTHON.replace('\n', "\r\n"));
    stress(&[]).exits(0).says("ONLY WITH A COPY").says(unchecked);
    sandbox.write("other.py", "a, b = input().split()\nprint(int(b) + int(a))");
    stress(&["--reference", "other.py"]).exits(0).never_says("COPY").says(checked);
}

#[test]
fn a_flag_comes_before_the_settings_beside_a_file() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.write("a.py", "import time\ntime.sleep(0.5)\nprint(3.0000001)");
    sandbox.write(
        "a.tiltyard/settings.toml",
        "\u{feff}tolerance = 1e-6\r\ntime-limit-seconds = 0.1\r\n",
    );
    sandbox.tool(&["test", "a.py"]).exits(1).says("time limit");
    sandbox.tool(&["test", "a.py", "--time-limit", "9"]).exits(0);
    sandbox.write("a.tiltyard/settings.toml", "[package.metadata.tiltyard]\ntolerance = 1e-6");
    sandbox.tool(&["test", "a.py", "--time-limit", "9"]).exits(0);
    let utf_16 = "\u{feff}print(3)\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.write("a.py", Vec::from_iter(utf_16));
    sandbox.write("a.tiltyard/settings.toml", "time-limit-seconds = 2000\nlanguage = 'cpp'");
    sandbox.tool(&["test", "a.py"]).expect(0, &["milliseconds", "cpp does not apply to a.py"]);
    sandbox.write("a.tiltyard/settings.toml", "time-limit = 1");
    sandbox.tool(&["test", "a.py"]).expect(2, &["a.tiltyard/settings.toml", "time-limit"]);
}

#[test]
fn a_file_is_drafted_for_stressed_and_timed() {
    if !has(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::empty();
    sandbox.write("-a b.py", "a, b = map(int, input().split())\nprint(a + b + (a == 5))");
    sandbox.write("page", "time limit per test 3 seconds\nInput\nThe only line contains two integers $a$ and $b$ ($1 \\le a, b \\le 9$).");
    sandbox.tool(&["draft", "./-a b.py", "--from", "page"]).exits(0);
    assert_eq!(sandbox.read("-a b.tiltyard/input.format").trim(), PAIR);
    assert_eq!(sandbox.read("-a b.tiltyard/settings.toml"), "time-limit-seconds = 3\n");

    sandbox.write("-a b.tiltyard/brute.py", ADD_IN_PYTHON);
    let report = sandbox
        .tool(&["stress", "./-a b.py", "--json", "--save"])
        .exits(1)
        .says("input     5 1")
        .json();
    sandbox.shell(report["replay"].as_str().unwrap()).exits(1).says("input     5 1");
    sandbox.tool(&["test", "./-a b.py"]).exits(1).says("0 passed, 1 failed");
    sandbox.tool(&["bench", "./-a b.py", "--once"]).exits(0);
}

#[test]
#[ignore = "slow"]
fn a_file_is_timed_beside_its_last_commit() {
    let sandbox = Sandbox::empty();
    let slow = format!("std::thread::sleep(std::time::Duration::from_millis(20)); {ADD}");
    sandbox.write("round/a.rs", program(&slow));
    sandbox.write("round/a.tiltyard/input.format", "a: 1..=1");
    sandbox
        .shell("git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm a")
        .exits(0);
    sandbox.write("round/a.rs", program("println!(\"2\");"));
    // The answers are the working tree's, so only the old program can get them wrong.
    sandbox.tool(&["bench", "round/a.rs", "--rev", "HEAD"]).exits(1).says("the other program");
}

#[test]
fn a_binary_is_built_by_cargo_with_its_dependencies() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "Cargo.toml",
        "[package]\nname = \"round\"\nedition = \"2021\"\n[dependencies]\ncommon.path = \"common\"",
    );
    sandbox.write("common/Cargo.toml", "[package]\nname = \"common\"\nedition = \"2021\"\n");
    sandbox.write("common/src/lib.rs", "pub const ANSWER: u8 = 3;");
    sandbox.write("src/bin/b.rs", "this is not written yet");
    sandbox.write("src/bin/c.rs", program("println!(\"{}\", common::ANSWER);"));
    sandbox.write("src/bin/c.tiltyard/1.in", "1 2");
    sandbox.write("src/bin/c.tiltyard/1.ans", "3");
    for name in ["src/bin/c.rs", "c"] {
        sandbox.tool(&["test", name]).exits(0).says("c: 1 passed");
    }
    sandbox.tool(&["bundle", "src/bin/c.rs"]).exits(0).says("passed 1 of 1 cases");
    assert!(sandbox.read("target/bundles/round-c.rs").contains("ANSWER: u8 = 3"));

    let watch = Watch::start(&sandbox, &[]);
    watch.until("c: stress");
    sandbox.write("src/bin/b.rs", "nor now");
    sandbox.write("common/src/lib.rs", "pub const ANSWER: u8 = 4;");
    assert_eq!(watch.until("c: cases: wrong answer").matches("c: changed").count(), 1);
    assert!(!sandbox.path("target/bundles/round-c.rs").exists());
}

#[test]
fn a_file_in_a_problems_crate_is_never_taken_for_its_solution() {
    let sandbox = Sandbox::plain(ADD);
    sandbox.case("sample-1", "1 2", "3");
    sandbox.write("problem-a/other.rs", program("println!(\"4\");"));
    sandbox.write("problem-a/brute.rs", program(ADD));
    sandbox.write("problem-a/src/.cph/main.rs_0.prob", r#"{"tests": []}"#);
    for path in ["problem-a/src/main.rs", "problem-a/brute.rs", "problem-a/tests/cases"] {
        sandbox.tool(&["test", path]).exits(0).says("a: 1 passed");
    }
    sandbox.tool(&["test", "problem-a/other.rs"]).exits(2).says("other.tiltyard has no NAME.in");
}

#[test]
fn the_listener_fills_a_plain_folder_and_watches_it() {
    let sandbox = Sandbox::empty();
    let (watch, port) = Watch::listening(&sandbox);
    let send = |task| {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        assert_eq!(exchange(stream, &from_extension(&task)), 200);
    };
    send(task("A. \"Echo\"", 9));
    watch.until("a.rs: build: ok");
    assert_eq!(
        sandbox.names("a.tiltyard"),
        ["input.format", "sample-1.ans", "sample-1.in", "settings.toml"]
    );
    assert_eq!(
        sandbox.read("a.tiltyard/settings.toml"),
        "title = \"A. \\\"Echo\\\"\"\nurl = \"https://codeforces.com/contest/9/problem/A\"\ntime-limit-seconds = 1.5\nmemory-limit-mb = 64\n"
    );
    sandbox.write("a.tiltyard/2.in", "8");
    sandbox.write("a.tiltyard/2.ans", "8");
    watch.until("a.rs: cases: 2 passed");
    sandbox.edit("a.rs", "\"{n}\"", "\"{n}0\"");
    watch.until("a.rs: cases: wrong answer on 2, and 1 more");

    // As an editor that keeps a backup saves it.
    sandbox.shell("mv a.rs a.rs~; sleep 0.5; sed 's/{n}0/7{n}/' a.rs~ > a.rs").exits(0);
    assert!(watch.until("a.rs: cases: wrong answer").contains("77"));

    send(task("A. \"Echo\"", 9));
    watch.until("kept a.rs");
    send(task("A. Another", 10));
    watch.until("made 10a.rs");
    assert!(sandbox.read("a.rs").contains("7{n}"));
}

#[test]
fn a_new_file_has_the_users_template_and_a_begun_one_stays() {
    let sandbox = Sandbox::empty();
    sandbox.write("template.cpp", "// mine");
    sandbox.write("b.py", "# begun");
    for name in ["A. One", "B. Two"] {
        let listener = Listener::start(&sandbox);
        listener.send(&task(name, 9));
        listener.finish().exits(0);
    }
    sandbox.write("other.go", "// other");
    sandbox.tool(&["new", "c", "--template", "other.go"]).exits(0);
    sandbox.tool(&["new", "c"]).exits(2).says("c.go already exists");
    let files = ["a.cpp", "b.py", "b.tiltyard/sample-1.in", "c.go"].map(|name| sandbox.read(name));
    assert_eq!(files, ["// mine", "# begun", "7\n", "// other"]);
    assert!(!sandbox.path("b.cpp").exists());
    for (name, text) in [("d.cpp", "// mine"), ("e.py", "")] {
        sandbox.tool(&["new", name]).exits(0);
        assert_eq!(sandbox.read(name), text);
    }
}

#[test]
fn a_main_binary_has_its_packages_cases_too() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", "[package]\nname = \"round\"\nedition = \"2021\"");
    sandbox.write("src/main.rs", program(ADD));
    for (case, answer) in [("tests/cases/1", "4"), ("src/main.tiltyard/2", "3")] {
        sandbox.write(&format!("{case}.in"), "1 2");
        sandbox.write(&format!("{case}.ans"), answer);
    }
    sandbox.tool(&["test", "src/main.rs"]).exits(1).says("1 passed, 1 failed");
}

#[test]
fn a_local_build_that_reads_a_file_is_explained() {
    if !has(&["g++"]) {
        return;
    }
    let sandbox = Sandbox::lone();
    sandbox.write(
        "a.cpp",
        "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"out.txt\", \"w\", stdout);\n#endif\n\
         int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", a + b); }",
    );
    sandbox.tool(&["test", "a.cpp"]).exits(0).never_says("freopen, it");
    sandbox.tool(&["test", "a.cpp", "--debug"]).exits(1).says("If a.cpp then calls freopen");
}
