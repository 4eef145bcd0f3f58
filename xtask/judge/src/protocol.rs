//! What the tool and a stress executable say to each other: a line of JSON each way.
//!
//! This is a released format, because an installed tool drives a workspace's own copy of the
//! harness. It covers every type that a call or a reply holds. A field may be added with a default;
//! any other change needs a new version, and an upgrade step in the changelog.
//!
//! The channel is two inherited pipes, named in [`CHANNEL_VARIABLE`]. The worker opens with a
//! [`Hello`].

use std::fmt::{self, Display};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use tiltyard_input::{Plan, Recipe};

use crate::stress_file::Role;
use crate::{Fault, Limits};

pub const VERSION: u32 = 2;

/// Tells a stress executable what it was started for. The values are the same in every version,
/// so that no harness takes a later tool for `cargo test`.
pub const MODE_VARIABLE: &str = "TILTYARD_MODE";
pub const WORKER_MODE: &str = "worker-1";
pub const BENCH_MODE: &str = "bench-1";
/// The folder of large inputs, in bench mode.
pub const DATA_VARIABLE: &str = "TILTYARD_DATA";
/// The pipe of calls and the pipe of replies, with a space between them.
pub const CHANNEL_VARIABLE: &str = "TILTYARD_CHANNEL";

#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
}

/// The workspace's harness speaks this version, and the tool does not.
#[derive(Debug)]
pub struct OtherVersion(pub u32);

impl Display for OtherVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let step = if self.0 < VERSION {
            "upgrade the workspace: replace its xtask/, Cargo.toml and Cargo.lock with this \
             release's, as CHANGELOG.md says"
        } else {
            "install a newer tool"
        };
        write!(
            f,
            "the workspace's tiltyard-harness speaks version {} of the worker protocol, and this \
             tool version {VERSION}. Use the workspace's own `cargo xtask`, or {step}",
            self.0
        )
    }
}

impl std::error::Error for OtherVersion {}

#[derive(Serialize, Deserialize)]
pub enum Call {
    Describe,
    Generate(Recipe),
    Validate {
        input: String,
    },
    /// The reply is the answer or `null`.
    Solve {
        role: Role,
        input: String,
        limits: Limits,
    },
    /// The reply is an objection or `null`.
    Check {
        input: String,
        output: String,
        answer: String,
    },
    /// For a file that has a checker. The reply is a [`Decision`](crate::Decision).
    CheckAlone {
        input: String,
        output: String,
    },
    /// Judges many small cases by plain function calls. The reply is what a sweep of them came to.
    Batch {
        role: Role,
        limits: Limits,
        plan: Plan,
        ordinals: Range<u64>,
    },
    /// Only from a stress executable to itself: the shrunk first failure of a wrong solution.
    Shrink {
        solver: Role,
        plan: Plan,
        cases: u64,
    },
}

pub type Reply<T> = Result<T, Fault>;
