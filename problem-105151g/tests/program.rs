//! What the real binary says on standard error, and its exit status.

use std::io::Write;
use std::process::{Command, Stdio};

/// The exit status, standard output and standard error for `pieces` written one after another.
fn run<'a>(pieces: impl IntoIterator<Item = &'a str>) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_problem-105151g"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // An endless input ends when the program stops reading.
    let _ = pieces.into_iter().try_for_each(|piece| stdin.write_all(piece.as_bytes()));
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_refused_input_prints_one_line_and_no_answer() {
    let error = "error: line 3: expected column (1 to 2), found \"7\"\n";
    assert_eq!(run(["2\n1 5\n7 5\n"]), (1, String::new(), error.to_string()));
}

#[test]
fn leftover_tokens_get_the_answer_and_a_warning() {
    let (status, answer, warning) = run(["1\n1 2\n\n2 2\n"]);
    assert_eq!((status, answer.as_str()), (0, "NO\n"));
    assert!(warning.starts_with("warning: line 4:"), "{warning}");
}

#[test]
fn an_endless_input_is_refused_whether_or_not_its_start_is_valid() {
    for line in ["1\n", "y\n"] {
        let error = "error: the input is over the limit of 256 MiB\n";
        let piece = line.repeat(1 << 16);
        assert_eq!(run(std::iter::repeat(&*piece)), (1, String::new(), error.to_string()));
    }
}
