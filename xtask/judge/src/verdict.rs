//! What a subject may use, and how it can fail.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{crash, show};

pub const JUDGE_STACK: usize = 256 << 20;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Limits {
    /// Where a problem states none.
    pub const DEFAULT: Self = Self { time: Duration::from_secs(2), memory_bytes: 256 << 20 };
    /// For generators, brute forces, references, validators and checkers.
    pub const HELPER: Self = Self { time: Duration::from_secs(10), memory_bytes: 2048 << 20 };
    pub const OUTPUT_BYTES: u64 = 64 << 20;

    /// How much of a subject's output is kept: only an excerpt, if it had to be stopped.
    pub(crate) fn kept_bytes(has_ended_by_itself: bool) -> u64 {
        if has_ended_by_itself { Self::OUTPUT_BYTES } else { 4096 }
    }

    /// What a brute force or a reference gets: never less than twice the subject's share.
    pub fn for_helpers(self) -> Self {
        Self {
            time: Self::HELPER.time.max(self.time.saturating_mul(2)),
            memory_bytes: Self::HELPER.memory_bytes.max(self.memory_bytes.saturating_mul(2)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// By the wall clock.
    pub time: Duration,
    pub cpu: Duration,
    /// Known only for a command that was measured, on a system that tells.
    pub peak_bytes: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
}

impl Verdict {
    /// As JSON output spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name().replace('-', " "))
    }
}

const READS_STDIN: &str = "it reads standard input (stdin), but a function of tests/stress.rs gets its input as an argument";

/// How a program or a function misbehaved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub verdict: Verdict,
    pub detail: String,
}

impl Fault {
    pub fn new(verdict: Verdict, detail: impl Display) -> Self {
        Self { verdict, detail: format!("{detail:#}") }
    }

    /// Whether `other` is this failure on another input: a crash must be at the same place.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_place = || crash::place(&self.detail) == crash::place(&other.detail);
        self.verdict == other.verdict && (self.verdict != Verdict::RuntimeError || is_same_place())
    }

    pub fn headline(&self) -> &str {
        self.detail.lines().next().unwrap_or_default()
    }

    pub fn is_stack_overflow(&self) -> bool {
        ["overflowed its stack", "Sanitizer: stack-overflow", "RecursionError", "(stack overflow)"]
            .iter()
            .any(|it| self.detail.contains(it))
    }

    /// A function in a worker tried to read the input from where only a whole program has it.
    pub fn is_from_reading_stdin(&self) -> bool {
        self.detail == READS_STDIN
    }

    pub(crate) fn reads_stdin() -> Self {
        Self::new(Verdict::RuntimeError, READS_STDIN)
    }

    pub(crate) fn over_time(limits: Limits) -> Self {
        let seconds = show::seconds(limits.time);
        Self::new(Verdict::TimeLimit, format_args!("still running after {seconds} s"))
    }

    pub(crate) fn over_memory(limits: Limits) -> Self {
        let megabytes = limits.memory_bytes >> 20;
        Self::new(Verdict::MemoryLimit, format_args!("used more than {megabytes} MB"))
    }

    pub(crate) fn over_output() -> Self {
        let megabytes = Limits::OUTPUT_BYTES >> 20;
        Self::new(Verdict::OutputLimit, format_args!("printed more than {megabytes} MB"))
    }

    /// A process ended as `how` says, and `stderr` is the last it wrote there.
    pub(crate) fn crash(how: &str, stderr: &str) -> Self {
        let verdict = match crash::is_out_of_memory(stderr) {
            true => Verdict::MemoryLimit,
            false => Verdict::RuntimeError,
        };
        Self::new(verdict, format!("{how}\n{stderr}").trim_end())
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Fault {}
