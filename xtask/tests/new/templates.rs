//! `--template`, the workspace's `template`, and the user's `templates/NAME/`.

use serde_json::json;
use tiltyard_input::stable_hash;

use crate::extension::{THEATRE, metadata, send};
use crate::sandbox::Sandbox;

fn with_setting(value: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    let manifest = sandbox.read("Cargo.toml");
    sandbox.write(
        "Cargo.toml",
        format!("{manifest}\n[workspace.metadata.tiltyard]\ntemplate = {value}\n"),
    );
    sandbox
}

fn dependencies(sandbox: &Sandbox, id: &str) -> Vec<String> {
    let package = sandbox.package(id);
    let dependencies = package["dependencies"].as_array().unwrap().iter();
    dependencies.map(|it| it["name"].as_str().unwrap().into()).collect()
}

#[test]
fn with_no_template_named_a_problem_gets_the_one_that_suits_it() {
    let sandbox = Sandbox::workspace();
    sandbox.tool(&["new", "plain"]).exits(0);
    sandbox.tool(&["new", "f", "--url", "https://atcoder.jp/contests/abc1/tasks/abc1_f"]).exits(0);
    send(&sandbox, json!({ "interactive": true })).never_says("warning");
    for (id, mark) in [("plain", "run_contest"), ("f", "proconio"), ("1a", "run_interactive")] {
        assert_eq!(sandbox.names(&format!("problem-{id}/src")), ["main.rs"]);
        assert!(sandbox.read(&format!("problem-{id}/src/main.rs")).contains(mark), "{id}");
    }
}

#[test]
fn the_library_template_makes_what_the_first_release_made() {
    let sandbox = with_setting("\"library\"");
    sandbox.tool(&["new", "1a", "--url", "https://x.example/\"q"]).exits(0);
    sandbox.tool(&["new", "plain"]).exits(0);
    let url = "https://codeforces.com/contest/1/problem/B";
    let tests = json!([{ "input": "1\n", "output": "2\n" }]);
    send(&sandbox, json!({ "name": "B. It's *it*", "url": url, "tests": tests }));
    // Of the paths and texts that release 0.1.0 wrote for the same requests.
    for (id, hash) in
        [("1a", 0x15f1e1affaaed253), ("plain", 0x4c3d2eae5f85ec86), ("1b", 0xca44cbe683587f97)]
    {
        let mut files = sandbox.snapshot();
        files.retain(|path, _| path.starts_with(&format!("./problem-{id}/")));
        let made: String =
            files.into_iter().filter_map(|(path, text)| Some(path + &text?)).collect();
        assert_eq!(stable_hash(made.as_bytes()), hash, "{made}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_built_in_templates_are_clean_and_work() {
    let sandbox = Sandbox::workspace();
    for name in ["contest", "atcoder", "interactive"] {
        let made = sandbox.tool(&["new", name, "--template", name]).exits(0);
        made.says("src/main.rs").says("input.format").never_says("warning");
        assert_eq!(sandbox.names(&format!("problem-{name}/src")), ["main.rs"]);
        let format = sandbox.read(&format!("problem-{name}/input.format"));
        assert!(!format.is_empty() && format.lines().all(|line| line.starts_with("//")));
    }
    sandbox.cargo(&["fmt", "--check"]).exits(0);
    sandbox.cargo(&["clippy", "--locked", "--bins", "--", "-Dwarnings"]).exits(0);
    assert_eq!(metadata(&sandbox, "atcoder")["judge"], "atcoder");
    assert_eq!(metadata(&sandbox, "interactive")["interactive"], true);

    sandbox.write("problem-contest/tests/cases/a.in", "2\n1\n5\n2\n6 7\n");
    sandbox.write("problem-contest/tests/cases/a.ans", "5\n6 7\n");
    sandbox.tool(&["test", "contest"]).exits(0).says("1 passed");

    sandbox.write("problem-atcoder/tests/cases/a.in", "2\n6 7\n");
    sandbox.write("problem-atcoder/tests/cases/a.ans", "6 7\n");
    sandbox.tool(&["test", "atcoder"]).exits(0).says("1 passed");

    // The judge has these crates, the procedural macro among them.
    sandbox.edit("problem-atcoder/src/main.rs", "fn main", "#[proconio::fastout]\nfn main");
    let bundled = sandbox.tool(&["bundle", "atcoder"]).exits(0).never_says("warning");
    bundled.says("passed 1 of 1").says("provides itertools 0.14.0, proconio 0.5.0");
    let elsewhere = sandbox.tool(&["bundle", "atcoder", "--judge", "codeforces"]).exits(0);
    elsewhere.says("passed 1 of 1").never_says("provides");
    sandbox.tool(&["bundle", "interactive"]).exits(0).says("not run").never_says("warning");

    let main = "problem-contest/src/main.rs";
    sandbox.edit(main, "= true", "= false");
    sandbox.edit(main, "// use ac_library", "#[allow(unused_imports)]\nuse ac_library");
    sandbox.edit(
        main,
        "output.words(a)",
        "output.line(a.iter().map(|&it| Mint::new(it)).sum::<Mint>())",
    );
    sandbox.write("problem-contest/tests/cases/a.in", "2\n998244353 7\n");
    sandbox.write("problem-contest/tests/cases/a.ans", "7\n");
    sandbox.tool(&["bundle", "contest"]).exits(0);
}

#[test]
fn a_flag_comes_before_the_setting() {
    let sandbox = with_setting("\"atcoder\"");
    sandbox.tool(&["new", "set"]).exits(0);
    sandbox.tool(&["new", "flagged", "--template", "library"]).exits(0).says("src/lib.rs");
    send(&sandbox, json!({}));
    for id in ["set", "1a"] {
        assert_eq!(dependencies(&sandbox, id), ["ac-library-rs", "itertools", "proconio"]);
    }
    assert_eq!(dependencies(&sandbox, "flagged"), ["tiltyard-core", "tiltyard-harness"]);
    let main = sandbox.read("problem-1a/src/main.rs");
    assert!(main.starts_with("//! 1a: A. Theatre Square (Round 1)\n"), "{main}");
}

#[test]
fn a_crate_made_by_hand_keeps_its_template_when_its_problem_comes() {
    let sandbox = Sandbox::workspace();
    sandbox.tool(&["new", "1a", "--template", "interactive"]).exits(0);
    send(&sandbox, json!({ "interactive": true })).never_says("warning");
    let expected = json!({ "url": THEATRE, "time-limit-seconds": 1.5, "memory-limit-mb": 64, "interactive": true });
    assert_eq!(metadata(&sandbox, "1a"), expected);
    assert_eq!(dependencies(&sandbox, "1a"), ["ac-library-rs", "tiltyard-core"]);
}

#[test]
fn the_users_files_lie_over_contest_or_over_their_namesake() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "templates/mine/src/main.rs",
        "\u{feff}//! TITLE\r\nuse CRATE::{MY_CRATE::A, CRATES};",
    );
    sandbox.write("templates/mine/notes/deep.txt", "CRATE::stays");
    sandbox.write("templates/mine/target/built", "");
    sandbox.write("templates/atcoder/brute.py", "print()");
    #[cfg(unix)]
    let executable = {
        let executable: std::fs::Permissions =
            std::os::unix::fs::PermissionsExt::from_mode(0o100755);
        std::fs::set_permissions(sandbox.path("templates/atcoder/brute.py"), executable.clone())
            .unwrap();
        executable
    };
    sandbox.tool(&["new", "a-b", "--template", "mine"]).exits(0);
    assert_eq!(
        sandbox.names("problem-a-b"),
        ["Cargo.toml", "input.format", "notes", "src", "tests"]
    );
    assert_eq!(
        sandbox.read("problem-a-b/src/main.rs"),
        "//! a-b: what is asked, and why this solves it.\r\nuse problem_a_b::{MY_CRATE::A, CRATES};"
    );
    assert_eq!(sandbox.read("problem-a-b/notes/deep.txt"), "CRATE::stays");
    assert_eq!(dependencies(&sandbox, "a-b"), ["ac-library-rs", "tiltyard-core"]);

    sandbox.tool(&["new", "c", "--template", "atcoder"]).exits(0);
    assert!(sandbox.read("problem-c/src/main.rs").contains("input!"));
    assert_eq!(sandbox.read("problem-c/brute.py"), "print()");
    #[cfg(unix)]
    assert_eq!(sandbox.path("problem-c/brute.py").metadata().unwrap().permissions(), executable);
}

#[test]
fn the_users_manifest_adds_keys_or_if_whole_replaces_them() {
    let sandbox = with_setting("\"part\"");
    let part = "\u{feff}[features]\r\nlocal = []\r\n[dependencies]\r\nanyhow.workspace = true\r\n\
                [package.metadata.tiltyard]\r\ntime-limit-seconds = 5\r\n";
    sandbox.write("templates/part/Cargo.toml", part);
    sandbox.tool(&["new", "part"]).exits(0);
    assert_eq!(dependencies(&sandbox, "part"), ["ac-library-rs", "anyhow", "tiltyard-core"]);
    assert_eq!(sandbox.package("part")["features"], json!({ "local": [] }));
    assert_eq!(
        metadata(&sandbox, "part"),
        json!({ "time-limit-seconds": 5, "memory-limit-mb": 256 })
    );
    send(&sandbox, json!({}));
    assert_eq!(metadata(&sandbox, "1a")["time-limit-seconds"], 1.5);

    let whole =
        "[package]\nname = \"other\"\ndescription = \"another problem\"\nedition = \"2021\"\n";
    sandbox.write("templates/whole/Cargo.toml", whole);
    sandbox.tool(&["new", "whole", "--template", "whole", "--url", THEATRE]).exits(0);
    assert!(dependencies(&sandbox, "whole").is_empty());
    assert_eq!(sandbox.package("whole")["description"], json!(null));
    assert_eq!(metadata(&sandbox, "whole"), json!({ "url": THEATRE }));
}

#[test]
fn a_bad_template_is_refused_at_once_and_changes_nothing() {
    let sandbox = with_setting("7");
    sandbox.write("templates/unclosed/Cargo.toml", "[dependencies");
    sandbox.write("templates/orphan/Cargo.toml", "[dependencies]\nmissing.workspace = true");
    sandbox.write("templates/shapeless/Cargo.toml", "package = 1");
    let before = sandbox.snapshot();
    sandbox.tool(&["new", "a"]).exits(2).says("bad `template`");
    for (name, cause) in [
        ("contset", "atcoder, contest, interactive, library, orphan, shapeless, unclosed"),
        ("../problem-first", "no template is called"),
        ("", "no template is called"),
        ("unclosed", "templates/unclosed/Cargo.toml"),
        ("orphan", "missing"),
        ("shapeless", "`package` in the manifest is not a table"),
    ] {
        sandbox.tool(&["new", "a", "--template", name]).exits(2).says(cause);
    }
    let listen = ["new", "--listen", "--port", "0", "--template", "contset"];
    sandbox.tool(&listen).exits(2).never_says("listening");
    assert_eq!(sandbox.snapshot(), before);
}
