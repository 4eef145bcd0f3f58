//! What a subject may use, and how it can fail.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::crash::{self, Cause};
use crate::os::{self, Exit};
use crate::show;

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
    /// It gave two answers to one input, and nothing says whether both are right.
    AnswersVary,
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
            Self::AnswersVary => "answers-vary",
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
#[serde(from = "SentFault")]
pub struct Fault {
    pub verdict: Verdict,
    /// For a person. Nothing is decided by it.
    pub detail: String,
    #[serde(skip)]
    pub cause: Cause,
    /// The line of a crash, or else how the program ended.
    #[serde(skip)]
    pub place: String,
}

/// A worker sends only these. The detail of its runtime error is a panic's message.
#[derive(Deserialize)]
struct SentFault {
    verdict: Verdict,
    detail: String,
}

impl From<SentFault> for Fault {
    fn from(SentFault { verdict, detail }: SentFault) -> Self {
        if verdict == Verdict::RuntimeError {
            Self::of_message(&detail)
        } else {
            Self::new(verdict, detail)
        }
    }
}

impl Fault {
    pub fn new(verdict: Verdict, detail: impl Display) -> Self {
        Self { verdict, detail: format!("{detail:#}"), cause: Cause::Other, place: String::new() }
    }

    /// A crash, from what the program said of it.
    pub fn of_message(message: &str) -> Self {
        let cause = crash::cause(message).unwrap_or_default();
        let place = crash::place(message).or(message.lines().next()).unwrap_or_default().into();
        Self { verdict: Verdict::RuntimeError, detail: message.into(), cause, place }
    }

    /// A process has ended badly. `stderr` is the last that it wrote there.
    pub(crate) fn of_exit(exit: &Exit, stderr: &str, peak_bytes: u64) -> Self {
        let was_killed_by = |signal| exit.killer == Some(os::signal_name(signal));
        // On Unix a stack overflow is a bad access like any other, but one that filled the stack.
        let has_filled_stack =
            peak_bytes.max(exit.peak_bytes.unwrap_or(0)) > JUDGE_STACK as u64 / 4 * 3;
        let cause = match crash::cause(stderr) {
            Some(cause) => cause,
            None if was_killed_by(os::STACK_OVERFLOW) && (cfg!(windows) || has_filled_stack) => {
                Cause::Depth
            }
            None if was_killed_by(os::BAD_ACCESS) => Cause::OutOfBounds,
            None if exit.code.is_some() => Cause::Status,
            None => Cause::Other,
        };
        let verdict =
            if cause == Cause::Memory { Verdict::MemoryLimit } else { Verdict::RuntimeError };
        let ending = exit.describe();
        let detail = format!("{ending}\n{stderr}").trim_end().into();
        Self { verdict, detail, cause, place: crash::place(stderr).unwrap_or(&ending).into() }
    }

    /// Whether `other` is this failure on another input: a crash must be at the same place.
    pub fn is_like(&self, other: &Self) -> bool {
        self.verdict == other.verdict
            && (self.verdict != Verdict::RuntimeError || self.place == other.place)
    }

    /// It ran out of time, memory or stack.
    pub fn is_exhaustion(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            || self.cause == Cause::Depth
    }

    pub fn headline(&self) -> &str {
        self.detail.lines().next().unwrap_or_default()
    }

    pub(crate) fn reads_stdin() -> Self {
        Self { cause: Cause::ReadsStdin, ..Self::new(Verdict::RuntimeError, READS_STDIN) }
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
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Fault {}
