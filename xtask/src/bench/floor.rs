//! The floor: a program that only reads its input, and so shows what any program must pay.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::workspace::Workspace;

const SOURCE: &str = r#"fn main() {
    let mut input = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut input).unwrap();
    println!("{}", input.len());
}
"#;

pub fn build(workspace: &Workspace) -> Result<PathBuf> {
    let folder = workspace.target_dir().join("floor");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("floor.rs"), SOURCE)?;
    let mut rustc = cargo::rustc();
    // As cargo's release profile does.
    rustc.args(["--edition=2021", "-Copt-level=3", "-Cstrip=debuginfo", "--out-dir"]);
    let status =
        rustc.arg(&folder).arg(folder.join("floor.rs")).status().context("cannot run rustc")?;
    ensure!(status.success(), "the floor program does not build");
    Ok(folder.join(format!("floor{}", std::env::consts::EXE_SUFFIX)))
}
