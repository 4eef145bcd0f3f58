//! One input in, one ruling out: runs programs within limits, and judges what they print.
//!
//! Internal to Tiltyard and free to change in any release, except for the [`protocol`].
//!
//! Without the feature `programs`, this is only what a stress file needs: its functions, called in
//! workers.

pub mod interrupt;
pub mod os;
pub mod protocol;
pub mod show;
pub mod stress_file;
pub mod text;
pub mod tokens;

#[cfg(feature = "programs")]
pub mod programs;

mod capture;
mod checking;
mod crash;
mod deferred;
mod judge;
mod meter;
mod oracle;
mod roles;
mod ruling;
mod verdict;
mod worker;

pub use checking::Scrutiny;
pub use crash::Cause;
pub use deferred::Deferred;
pub use judge::{Checks, Effort, Judge, Subject};
pub use oracle::Oracle;
pub use roles::{Answer, Checker, Decision, Helper, Measure, Program, Solver, Validator};
pub use ruling::{Basis, Ruling, Trial};
pub use verdict::{Fault, JUDGE_STACK, Limits, Usage, Verdict};
pub use worker::Workers;
