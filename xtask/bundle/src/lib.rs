//! A cargo package in, one source file out, with only the code that the program uses. This crate
//! knows cargo and rustc, and nothing of problems, cases or the terminal.
//!
//! Internal to Tiltyard, and free to change in any release.

mod cargo;
mod caveat;
mod cfg;
mod compile;
mod edition;
mod expand;
mod expansion;
mod explain;
mod format;
mod graph;
mod job;
mod judge_version;
mod judges;
mod link;
mod load;
mod make;
mod outline;
mod prepare;
mod reach;
mod request;
mod resolve;
mod rustc;
mod shake;
mod size;
mod source;
mod tighten;
mod toolchain;

use std::path::Path;
use std::{panic, thread};

use anyhow::Result;

pub use cargo::is_built_for;
pub use caveat::NoSuchCrate;
pub use compile::{Bundle, MARK};
pub use judges::{JUDGES, OnlineJudge, SizeLimit};
pub use make::BundleOutcome;
pub use request::{BuildOptions, Caller, Request};

/// Bundles the request's program. If a bundle is made, `executable` is what it compiles to.
pub fn make(request: &Request, executable: &Path, caller: Caller) -> Result<BundleOutcome> {
    on_deep_stack(|| make::make(request, executable, caller))
}

/// Indented lines, each after a line break, that list the largest modules and items of a bundle.
pub fn size_breakdown(source: &str) -> Result<String> {
    on_deep_stack(|| size::breakdown(source))
}

/// Syntax trees are walked by recursion, and a long expression makes a deep one.
fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work)?;
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
