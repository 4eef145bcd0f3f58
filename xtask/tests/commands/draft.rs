//! `draft`, on problems and outside a workspace.

use crate::problems::{ADD, program};
use crate::sandbox::Sandbox;

const FORMAT: &str = "problem-a/input.format";
const MANIFEST: &str = "problem-a/Cargo.toml";
const DRAFT: &str = "a: 1..=9, b: 1..=9\n";

fn statement(more: &str) -> String {
    format!(
        "time limit per test 3 seconds\nmemory limit per test 64 megabytes\n\nAdd them.\n\nInput\n\n\
         The line contains two integers $a$ and $b$ ($1 \\le a, b \\le 9$). {more}\n\nOutput\n\n\
         Print it in any case. If there are several answers, print any of them.\n\n\
         Example\nInput\n1 2\nOutput\n3\n"
    )
}

fn with_statement(more: &str) -> Sandbox {
    let sandbox = Sandbox::plain(ADD);
    sandbox.write("page.md", statement(more));
    sandbox
}

const FROM_PAGE: [&str; 4] = ["draft", "a", "--from", "page.md"];

#[test]
fn the_format_the_samples_and_the_open_settings_are_written() {
    let sandbox = with_statement("");
    sandbox.set("time-limit-seconds = 2 # Assumed: see the statement.\nmemory-limit-mb = 100");
    sandbox.tool(&FROM_PAGE).expect(0, &["checker"]);
    assert_eq!(sandbox.read(FORMAT), DRAFT);
    let settings = &sandbox.package("a")["metadata"]["tiltyard"];
    assert_eq!(
        settings.to_string(),
        r#"{"ignore-case":true,"memory-limit-mb":100,"time-limit-seconds":3}"#
    );
    assert_eq!(sandbox.read("problem-a/tests/cases/sample-1.in"), "1 2\n");
    assert_eq!(sandbox.read("problem-a/tests/cases/sample-1.ans"), "3\n");
}

#[test]
fn only_an_untouched_hint_is_replaced_unasked() {
    let sandbox = with_statement("");
    let hint = include_str!("../../templates/contest/input.format");
    for kept in ["a: 1..=5\n".into(), format!("{hint}// a note of mine\n")] {
        sandbox.write(FORMAT, &kept);
        sandbox.tool(&FROM_PAGE).expect(2, &["--force"]);
        assert_eq!(sandbox.read(FORMAT), kept);
    }
    sandbox.tool(&[&FROM_PAGE[..], &["--force"]].concat()).exits(0);
    for untouched in [hint.replace('\n', "\r\n"), hint.replace("tests t", "repeat t")] {
        sandbox.write(FORMAT, untouched);
        sandbox.tool(&FROM_PAGE).exits(0);
        assert_eq!(sandbox.read(FORMAT), DRAFT);
    }
}

#[test]
fn a_draft_that_rejects_a_saved_case_is_only_comments_and_takes_no_limits() {
    let sandbox = with_statement("");
    sandbox.case("sample-1", "50 50", "100");
    let manifest = sandbox.read(MANIFEST);
    sandbox.tool(&FROM_PAGE).expect(2, &["not finished", "none of this problem's samples"]);
    let written = sandbox.read(FORMAT);
    assert!(
        written.starts_with("// check: the draft rejects case sample-1")
            && written.ends_with(&format!("// {DRAFT}"))
    );
    assert_eq!(sandbox.read(MANIFEST), manifest);
}

#[test]
fn a_failure_quotes_what_is_still_to_be_checked() {
    let sandbox = with_statement("It is guaranteed that the moon is full.");
    sandbox.tool(&FROM_PAGE).exits(0);
    sandbox.write("problem-a/src/main.rs", program("println!(\"3\");"));
    sandbox.write("problem-a/brute.rs", program(ADD));
    sandbox
        .tool(&["stress", "a"])
        .expect(1, &["may be illegal", "// check: It is guaranteed that the moon is full."]);
}

#[test]
fn what_is_no_statement_changes_nothing() {
    let sandbox = with_statement("");
    sandbox.tool(&["draft", "a", "--from", "page.md", "--print"]).exits(0);
    let before = sandbox.snapshot();
    assert!(!before.keys().any(|path| path.ends_with("input.format")));
    for (file, words) in [
        ("/dev/null", "empty"),
        ("/dev/zero", "5 MB"),
        (MANIFEST, "no statement"),
        ("nowhere", "cannot read"),
    ] {
        sandbox.tool(&["draft", "a", "--from", file]).expect(2, &[words]);
    }
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn the_clipboard_s_html_comes_before_its_text_in_any_folder() {
    let sandbox = Sandbox::empty();
    let html =
        "<h3>Input</h3><p>The line contains <var>n</var> (<var>1 \\le n \\le 10^5</var>).</p>";
    sandbox.write("page.md", statement(""));
    sandbox.write("bin/pbpaste", "#!/bin/sh");
    sandbox
        .write("bin/wl-paste", "#!/bin/sh\n[ $2 = text/html ] && exec cat page.html\ncat page.md");
    sandbox.shell("chmod +x bin/*").exits(0);
    let pasted = || sandbox.shell(r#"PATH="$PWD/bin:$PATH" "$TOOL" draft --print"#).exits(0).stdout;
    assert_eq!(pasted(), DRAFT);
    sandbox.write("page.html", html);
    assert_eq!(pasted(), "n: 1..=1e5\n");
}
