//! The cargo and the rustc that the user's own builds would run.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args([subcommand, "--quiet"]);
    command
}

pub fn rustc() -> OsString {
    env::var_os("RUSTC").unwrap_or("rustc".into())
}

/// The same compiler, for running in another folder, where rustup might choose another.
pub fn rustc_of_this_folder() -> Result<OsString> {
    let output =
        Command::new(rustc()).arg("--print=sysroot").output().context("cannot run rustc")?;
    let sysroot = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
    let own = sysroot.join("bin").join(format!("rustc{}", env::consts::EXE_SUFFIX));
    Ok(if own.is_file() { own.into() } else { rustc() })
}

pub struct Toolchain {
    /// Such as `1.89.0`.
    pub release: String,
    /// The 89 of that.
    pub minor: u32,
    /// The target that this machine is.
    pub host: String,
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        let output = Command::new(rustc()).arg("-vV").output().context("cannot run rustc")?;
        let text = String::from_utf8_lossy(&output.stdout);
        let field = |key: &str| text.lines().find_map(|line| line.strip_prefix(key));
        let read = || {
            let (release, host) = (field("release: ")?, field("host: ")?);
            let minor = release.split('.').nth(1)?.parse().ok()?;
            Some(Self { release: release.to_owned(), minor, host: host.to_owned() })
        };
        read().with_context(|| {
            format!("rustc gives no version: {}", String::from_utf8_lossy(&output.stderr).trim())
        })
    }
}

/// The name of a rustup toolchain of Rust 1.`minor`, if one is installed.
pub fn installed(minor: u32) -> Option<String> {
    let output = Command::new("rustup").args(["toolchain", "list"]).output().ok()?;
    let list = String::from_utf8_lossy(&output.stdout);
    let mut names = list.lines().filter_map(|line| line.split_whitespace().next());
    let version = ["1".to_owned(), minor.to_string()];
    names.rfind(|name| name.split(['.', '-']).take(2).eq(&version)).map(str::to_owned)
}
