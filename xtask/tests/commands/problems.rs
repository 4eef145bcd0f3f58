//! The workspaces that the tests of commands run in.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::sandbox::{Sandbox, repository};

impl Sandbox {
    /// A workspace with the problem `sum`. Tests take turns with it, so that it is built only once.
    pub fn sum() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sum-workspace");
        for leftover in [
            "problem-sum/tests/cases",
            "problem-sum/src/bin",
            "problem-broken",
            "bench-data",
            ".git",
        ] {
            let _ = fs::remove_dir_all(root.join(leftover));
        }
        let this = Self { root, shares_target: true, _guard: Box::new(turn) };

        this.write("Cargo.toml", repository::manifest_for_problems());
        if !this.root.join("Cargo.lock").exists() {
            this.write("Cargo.lock", repository::read("Cargo.lock"));
        }
        this.write("problem-sum/Cargo.toml", MANIFEST);
        this.write("problem-sum/src/main.rs", MAIN);
        this.write("problem-sum/src/lib.rs", include_str!("sum/lib.rs"));
        this.write("problem-sum/tests/stress.rs", include_str!("sum/stress.rs"));
        this
    }

    /// A workspace with the problem `a`, which is only `main` and a function `numbers` that reads all.
    pub fn plain(main: &str) -> Self {
        let this = Self::empty();
        this.write("Cargo.toml", "[workspace]\nmembers = [\"problem-*\"]\nresolver = \"2\"\n");
        this.write("problem-a/Cargo.toml", PLAIN_MANIFEST);
        this.write("problem-a/src/main.rs", program(main));
        this
    }

    /// Adds a case to the problem `a`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("problem-a/tests/cases/{name}.in"), input);
        self.write(&format!("problem-a/tests/cases/{name}.ans"), answer);
    }

    /// A plain folder with a solution that prints the sum of two numbers, and one case for it.
    pub fn lone() -> Self {
        let this = Self::empty();
        this.write("a.py", ADD_IN_PYTHON);
        this.write("a.tiltyard/sample-1.in", "1 2\n");
        this.write("a.tiltyard/sample-1.ans", "3\n");
        this
    }

    /// Adds lines to the manifest of the problem `a`, under `[package.metadata.tiltyard]`.
    pub fn set(&self, keys: &str) {
        self.write("problem-a/Cargo.toml", format!("{PLAIN_MANIFEST}{keys}\n"));
    }
}

pub fn program(main: &str) -> String {
    format!(
        "fn main() {{\n{main}\n}}
        #[allow(dead_code)]
        fn numbers() -> Vec<i32> {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            text.split_ascii_whitespace().map(|it| it.parse().unwrap()).collect()
        }}"
    )
}

/// Prints the sum of all the numbers.
pub const ADD: &str = "println!(\"{}\", numbers().into_iter().fold(0, |a, b| a + b));";
pub const ADD_IN_PYTHON: &str = "print(sum(map(int, input().split())))\n";
pub const PLAIN_MANIFEST: &str =
    "[package]\nname = \"problem-a\"\nedition = \"2021\"\n[package.metadata.tiltyard]\n";
pub const MAIN: &str =
    "fn main() -> std::process::ExitCode { tiltyard_core::run(problem_sum::answer) }";
pub const MANIFEST: &str = r#"
[package]
name = "problem-sum"
edition = "2021"
[package.metadata.tiltyard]
time-limit-seconds = 2
[features]
other = []
[dependencies]
tiltyard-core.workspace = true
[dev-dependencies]
tiltyard-harness.workspace = true
[[test]]
name = "stress"
harness = false
"#;
