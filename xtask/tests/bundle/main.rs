//! Bundles every workspace under `cases/`, and compares what the bundle prints with the
//! workspace's `expected.txt`, or else with what `cargo run` prints for the original.
//!
//! No bundle may hold `UNUSED_MARKER`, draw a warning or name a local path. A case's header adds:
//!
//! | Key | Meaning |
//! |---|---|
//! | `cargo` | arguments for both `cargo run` and `bundle` |
//! | `args` | arguments for `bundle` alone |
//! | `exit` | the exit status, if it is not 0 |
//! | `says`, `has`, `lacks` | text in the command's output, in the bundle, not in the bundle |
//! | `judge` | rustc flags under which the two programs are compared once more |
//! | `provided` | a crate that the judge has |
//! | `bytes` | the most that the bundle may take |
//! | `edition` | the edition that the bundle needs, if it is not 2021 |

mod archive;
mod command;
mod judges;
#[path = "../sandbox/mod.rs"]
mod sandbox;
mod unpacked;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use archive::Archive;
use libtest_mimic::{Arguments, Trial};
use sandbox::Sandbox;

/// All the cases take a minute, so `cargo test` runs these few and `.ci/run` the rest.
const QUICK_CASES: [&str; 6] = [
    "app-lib-and-main",
    "cfg-positions",
    "contest-library",
    "crlf-bom",
    "editions-older",
    "two-versions",
];
const BUNDLE: &str = "out.rs";

fn main() -> ExitCode {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bundle/cases");
    let cases = fs::read_dir(folder).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let is_slow = !QUICK_CASES.contains(&name.as_str());
        trial(&name, move || check(&Archive::parse(&fs::read_to_string(path).unwrap())))
            .with_ignored_flag(is_slow)
    });
    let tests = command::TESTS.into_iter().chain(judges::TESTS);
    let trials = cases.chain(tests.map(|(name, test)| trial(name, test)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn trial(name: &str, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        test();
        Ok(())
    })
}

fn words<'a>(case: &'a Archive, key: &str) -> Vec<&'a str> {
    case.values(key).into_iter().flat_map(str::split_whitespace).collect()
}

fn check(case: &Archive) {
    let sandbox = Sandbox::new(case);
    let arguments = [vec!["app", "-o", BUNDLE], words(case, "cargo"), words(case, "args")].concat();
    let code = case.values("exit").first().map_or(0, |code| code.parse().unwrap());
    let said = case.values("says");
    let ran = said.iter().fold(sandbox.bundle(&arguments).exits(code), |ran, text| ran.says(text));
    for (path, bytes) in &case.files {
        assert_eq!(fs::read(sandbox.path(path)).unwrap(), *bytes, "{path} was changed");
    }
    if code != 0 {
        return assert!(!sandbox.path(BUNDLE).exists(), "a bundle was written");
    }

    let bundle = sandbox.read(BUNDLE);
    let expects_warning = said.iter().any(|text| text.starts_with("warning"));
    assert_eq!(ran.stderr.contains("warning"), expects_warning, "{}", ran.stderr);
    let local = sandbox.path("").file_name().unwrap().to_string_lossy().into_owned();
    for text in case.values("lacks").into_iter().chain(["UNUSED_MARKER", &local, ".cargo"]) {
        assert!(!bundle.contains(text), "{text:?} is in:\n{bundle}");
    }
    for text in case.values("has") {
        assert!(bundle.contains(text), "{text:?} is not in:\n{bundle}");
    }
    for limit in case.values("bytes") {
        assert!(bundle.len() <= limit.parse().unwrap(), "the bundle has {} bytes", bundle.len());
    }
    for flags in [""].into_iter().chain(case.values("judge")) {
        let printed = run_bundle(case, &sandbox, flags);
        assert_eq!(printed, expected(case, &sandbox, flags), "under {flags:?}, of:\n{bundle}");
    }
}

/// As on a judge, debug assertions are off unless `flags` turn them on.
fn expected(case: &Archive, sandbox: &Sandbox, flags: &str) -> String {
    if flags.is_empty() && case.files.contains_key("expected.txt") {
        return sandbox.read("expected.txt");
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["run", "--quiet", "--package=app"]).args(words(case, "cargo"));
    cargo.env("RUSTFLAGS", format!("-Cdebuginfo=0 -Cdebug-assertions=no {flags}"));
    let printed = sandbox.run(cargo.env("CARGO_INCREMENTAL", "0"), "").exits(0).stdout;
    assert!(!printed.is_empty(), "the case prints nothing to compare");
    printed
}

fn run_bundle(case: &Archive, sandbox: &Sandbox, flags: &str) -> String {
    let edition = case.values("edition").first().copied().unwrap_or("2021");
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition", edition, BUNDLE, "-Cdebug-assertions=no"])
        .args(flags.split_whitespace());
    // What the judge provides is what the bundler had cargo build.
    for name in case.values("provided") {
        rustc.arg("-Ltarget/release/deps").args(["--extern", name]);
    }
    let compiled = sandbox.run(&mut rustc, "").exits(0);
    if flags.is_empty() {
        assert_eq!(compiled.stderr, "", "in:\n{}", sandbox.read(BUNDLE));
    }
    sandbox.run(&mut Command::new(sandbox.path("out")), "").exits(0).stdout
}
