//! Does what docs/walkthrough.md says, block by block.
#![cfg(unix)]

mod sandbox;

use std::fs;
use std::process::Command;

use sandbox::{Run, Sandbox};

/// A fenced block. It goes into a file if the text before it ends in "`PATH`:".
struct Block<'a> {
    file: Option<&'a str>,
    language: &'a str,
    text: &'a str,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let pieces: Vec<_> = page.split("```").collect();
    let blocks = pieces.as_chunks().0.iter().map(|[prose, block]| {
        let file = prose.trim_end().strip_suffix("`:").and_then(|it| it.rsplit('`').next());
        let (language, text) = block.split_once('\n').unwrap();
        Block { file, language, text }
    });
    blocks.collect()
}

fn apply(sandbox: &Sandbox, file: &str, diff: &str) {
    for hunk in diff.split("@@\n") {
        let side = |sign| hunk.split_inclusive('\n').filter_map(move |it| it.strip_prefix(sign));
        sandbox.edit(file, &side('-').collect::<String>(), &side('+').collect::<String>());
    }
}

fn run(sandbox: &Sandbox, line: &str) -> Run {
    let (command, status) = line.split_once("# exits with ").unwrap_or((line, "0"));
    let arguments = command.strip_prefix("cargo xtask ").expect(line).split_whitespace();
    sandbox.tool(&arguments.collect::<Vec<_>>()).exits(status.parse().unwrap())
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_walkthrough_ends_in_a_right_submission() {
    if !sandbox::has(&["python3"]) {
        return;
    }
    let page = sandbox::repository::read("docs/walkthrough.md");
    let sandbox = Sandbox::workspace();
    sandbox.add_clipboard();
    let bundle = sandbox::repository::shared_target().join("bundles/problem-inversions.rs");
    let _ = fs::remove_file(&bundle);
    let mut last_run = None;
    for Block { file, language, text } in blocks(&page) {
        match (file, language) {
            (Some(file), "diff") => apply(&sandbox, file, text),
            (Some(file), _) => sandbox.write(file, text),
            (None, "sh") => text.lines().for_each(|line| last_run = Some(run(&sandbox, line))),
            (None, _) => drop(last_run.take().expect("output follows a command").says(text)),
        }
    }

    assert_eq!(sandbox.read("clipboard"), fs::read_to_string(&bundle).unwrap());
    let program = sandbox.path("submission.exe");
    let mut rustc = Command::new("rustc");
    Run::from(rustc.arg("--edition=2021").arg(bundle).arg("-o").arg(&program).output().unwrap())
        .exits(0);
    // Falling values, each twice: every pair is an inversion except the 100 000 equal ones.
    let values: String = (2..200_002).rev().map(|it| format!("{} ", it / 2)).collect();
    sandbox.write("input", format!("200000\n{values}\n"));
    let input = fs::File::open(sandbox.path("input")).unwrap();
    let run = Run::from(Command::new(program).stdin(input).output().unwrap()).exits(0);
    assert_eq!(run.stdout, format!("{}\n", 200_000_u64 * 199_999 / 2 - 100_000));
}
