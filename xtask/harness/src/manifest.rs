//! How the problem's manifest says to compare outputs. Under `cargo test` no xtask is there to tell.

use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tiltyard_judge::tokens::Comparison;

/// Takes the result to the workers of the quick pass, as JSON.
pub const VARIABLE: &str = "TILTYARD_COMPARISON";

/// `own` is the stress file's. As in `stress`, the manifest's tolerance comes first.
pub fn comparison(own: Comparison) -> Result<Comparison> {
    let variables = ["CARGO", "CARGO_MANIFEST_DIR", "CARGO_PKG_NAME"].map(env::var_os);
    let [Some(cargo), Some(folder), Some(name)] = variables else { return Ok(own) };
    let mut command = Command::new(cargo);
    command.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(folder);
    let output = command.output().context("cannot run cargo")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|it| it["name"].as_str() == name.to_str());
    let settings = package.map_or(&Value::Null, |package| &package["metadata"]["tiltyard"]);
    Ok(Comparison {
        tolerance: settings["tolerance"].as_f64().or(own.tolerance),
        ignore_case: settings["ignore-case"] == true,
        ..own
    })
}
