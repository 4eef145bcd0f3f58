//! What a sandbox workspace takes from this one.

use std::fs;
use std::path::{Path, PathBuf};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn read(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap()
}

/// One for all the tests, so that the harness is built once.
pub fn shared_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("shared-target")
}

/// The root manifest of a workspace of problems alone, on this repository's core and harness.
pub fn manifest_for_problems() -> String {
    let (manifest, root) = (read("Cargo.toml"), root().to_str().unwrap().replace('\\', "/"));
    let members = manifest.lines().find(|line| line.starts_with("members")).unwrap();
    manifest
        .replace(members, "members = [\"problem-*\"]")
        .replace("path = \"", &format!("path = \"{root}/"))
        .replace("xtask = { opt-level", "# ")
        // The tests judge few cases, and would wait longer for the optimiser.
        .replace("opt-level = \"s\", codegen-units = 1", "opt-level = 0")
}
