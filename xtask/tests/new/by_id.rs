//! `new ID`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_new_crate_is_clean_under_the_shortest_and_the_longest_id() {
    let sandbox = Sandbox::workspace();
    sandbox
        .tool(&["new", "7", "--template", "library"])
        .exits(0)
        .says("problem-7")
        .never_says("warning");
    sandbox.tool(&["new", &format!("Long-{}_ID", "x".repeat(32)), "--template=library"]).exits(0);
    sandbox.cargo(&["fmt", "--check"]).exits(0);
    sandbox.cargo(&["clippy", "--locked", "--all-targets", "--", "-Dwarnings"]).exits(0);
    assert_eq!(sandbox.package("7")["rust_version"], "1.70");
    assert!(sandbox.names("problem-7/tests/cases").is_empty());
}

#[test]
#[ignore = "builds the harness; .ci/run runs it"]
fn nothing_passes_until_it_is_written() {
    let sandbox = Sandbox::workspace();
    sandbox.tool(&["new", "unfilled", "--template", "library"]).exits(0);
    std::fs::remove_dir_all(sandbox.path("problem-first")).unwrap();
    let (solution, stress) = ("problem-unfilled/src/lib.rs", "problem-unfilled/tests/stress.rs");
    let run_stress = || sandbox.tool(&["stress", "unfilled", "--cases", "50"]);

    sandbox.tool(&["test", "unfilled"]).exits(2).says("not checked");
    sandbox.write("problem-unfilled/tests/cases/zero.in", "1\n0\n");
    sandbox.write("problem-unfilled/tests/cases/zero.ans", "0\n");
    sandbox.tool(&["test", "unfilled"]).exits(1).says("not yet implemented");

    sandbox.tool(&["bundle", "unfilled"]).exits(1).says("no bundle was written");
    for command in ["gen", "bench"] {
        sandbox.tool(&[command, "unfilled"]).exits(2).says("no large family");
    }
    run_stress().exits(2).says(".brute(brute)").says(".small(\"random\", generate)");
    sandbox.tool(&["stress"]).says("unfilled: not checked");
    sandbox.cargo(&["test", "--test", "stress"]).exits(0).says("skipped").never_says("passed");

    sandbox.edit(stress, "// .small", ".small");
    run_stress().exits(2).says("no brute force").never_says("no generator");
    sandbox.edit(stress, "// .brute", ".brute");
    run_stress().exits(1).says("case zero");
    std::fs::remove_dir_all(sandbox.path("problem-unfilled/tests/cases")).unwrap();
    run_stress().exits(2).says("write the brute force");
    sandbox.edit(stress, "todo!(\"write the brute force for {values:?}\")", "values.iter().sum()");
    run_stress().exits(1).says("not yet implemented");

    sandbox.edit(
        solution,
        "todo!(\"solve it for {} values\", values.len())",
        "values.iter().sum()",
    );
    sandbox.edit(stress, "// .large", ".large");
    sandbox.edit(stress, "#![allow(dead_code)]", "");
    run_stress().exits(0).never_says("never used");
    sandbox.tool(&["gen", "unfilled"]).exits(0);
    assert!(sandbox.read("bench-data/unfilled/largest.in").starts_with("200000\n"));
}

#[test]
fn a_problem_that_does_not_compile_stops_no_other() {
    let sandbox = Sandbox::workspace();
    sandbox.write("problem-first/src/lib.rs", "fn broken( {");
    sandbox.tool(&["new", "neighbour", "--template", "library"]).exits(0);
    sandbox.write("problem-neighbour/src/main.rs", "fn main() { println!(\"hello\") }");
    sandbox.write("problem-neighbour/tests/cases/a.in", "");
    sandbox.write("problem-neighbour/tests/cases/a.ans", "hello\n");
    sandbox.tool(&["test", "neighbour"]).exits(0).says("1 passed");
    sandbox.tool(&["bundle", "neighbour"]).exits(0);
    sandbox.tool(&["stress", "neighbour"]).exits(2).says("no brute force");
}

#[test]
fn a_url_stays_text() {
    let sandbox = Sandbox::workspace();
    let url = "https://judge.example/\"'''\\u0041{name}\n[dependencies]\r\t\x1b题";
    sandbox.tool(&["new", "problem-Quoted", "--url", url]).exits(0);
    let expected = json!({ "url": url, "time-limit-seconds": 2, "memory-limit-mb": 256 });
    assert_eq!(sandbox.package("quoted")["metadata"]["tiltyard"], expected);
}

#[test]
fn a_refused_id_changes_nothing() {
    let sandbox = Sandbox::workspace();
    sandbox.tool(&["new", "a-b"]).exits(0);
    sandbox.write("problem-file", "a file, not a folder");
    sandbox.edit("problem-first/Cargo.toml", "problem-first", "problem-Renamed");
    let before = sandbox.snapshot();
    for id in ["", ".", "../up", "a/b", "a\\b", "a b", "a\n", "a.b", "é", "-a", "a_", "a--b", "$a"]
    {
        sandbox.tool(&["new", "--", id]).exits(2).says("not a plain name");
    }
    for id in ["a-b", "A-B", "a_b", "problem-a-b", "file", "first", "renamed"] {
        sandbox.tool(&["new", id]).exits(2).says("already exists");
    }
    for id in ["nul", "COM1"] {
        sandbox.tool(&["new", id]).exits(2).says("Windows");
    }
    sandbox.tool(&["new", &"x".repeat(41)]).exits(2).says("at most 40");
    for flags in [&["new"][..], &["new", "a", "--listen"], &["new", "a", "--port", "1"]] {
        sandbox.tool(flags).exits(2).says("Usage");
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn a_crate_that_cargo_would_not_take_is_removed() {
    for (old, new, cause) in [
        ("\"problem-*\"", "\"problem-first\"", "must include"),
        ("license = ", "homepage = ", "license"),
    ] {
        let sandbox = Sandbox::workspace();
        sandbox.edit("problem-first/Cargo.toml", "license.workspace = true", "");
        sandbox.edit("Cargo.toml", old, new);
        let before = sandbox.snapshot();
        sandbox.tool(&["new", "stray"]).exits(2).says(cause);
        assert_eq!(sandbox.snapshot(), before);
    }
}

#[test]
fn a_package_with_no_place_for_problems_is_left_alone() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", "[package]\nname = \"other\"\nedition = \"2021\"\n");
    sandbox.write("src/lib.rs", "");
    let before = sandbox.snapshot();
    for arguments in [&["new", "1a"][..], &["new", "--listen", "--port", "0"]] {
        sandbox.tool(arguments).exits(2).says("needs a Tiltyard workspace");
    }
    assert_eq!(sandbox.snapshot(), before);
    sandbox.write("src/bin/a.rs", "fn main() {}");
    sandbox.tool(&["new", "b"]).exits(0).says("made src/bin/b.rs");
}
