//! Runs programs within limits, and gives verdicts.
//!
//! Internal to Tiltyard and free to change in any release, except for the [`protocol`].
//!
//! Without the feature `programs`, this is only what the quick pass of a stress file needs: its
//! functions, called in workers.

pub mod functions;
pub mod interrupt;
pub mod os;
pub mod protocol;
pub mod show;
pub mod shrink;
pub mod sweep;
pub mod tally;
pub mod text;
pub mod tokens;

#[cfg(feature = "programs")]
pub mod programs;

mod capture;
mod crash;
mod deferred;
mod meter;
mod trial;
mod verdict;
mod worker;

pub use deferred::Deferred;
pub use trial::{Broken, Judged, Ruling, Trial};
pub use verdict::{Fault, JUDGE_STACK, Limits, Usage, Verdict};
pub use worker::Worker;
