//! A stress executable's `main`: which of its three modes it was started in.

use std::env;
use std::process::ExitCode;

use anyhow::{Result, bail};
use tiltyard_judge::{JUDGE_STACK, protocol};

use crate::problem::Problem;
use crate::{manifest, quick, serve};

impl Problem {
    /// Runs a quick seeded pass under `cargo test`, or does what xtask started the program for.
    pub fn run(self) -> ExitCode {
        let thread = std::thread::Builder::new().stack_size(JUDGE_STACK).spawn(move || work(self));
        let ended = thread.map_err(anyhow::Error::from).and_then(|thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        ended.unwrap_or_else(|error| {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        })
    }
}

fn work(mut problem: Problem) -> Result<ExitCode> {
    if let Ok(comparison) = env::var(manifest::VARIABLE) {
        problem.comparison = serde_json::from_str(&comparison)?;
    }
    match env::var(protocol::MODE_VARIABLE).as_deref() {
        Ok(protocol::WORKER_MODE) => serve::serve(problem),
        #[cfg(feature = "bench")]
        Ok(protocol::BENCH_MODE) => crate::benchmarks::run(&problem),
        Ok(mode) => bail!(
            "this workspace's tiltyard-harness does not know the protocol version {mode:?}; \
             use the workspace's own `cargo xtask`"
        ),
        Err(_) => quick::run(problem),
    }
}
