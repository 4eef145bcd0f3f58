//! What a problem's `tests/stress.rs` is written against.
//!
//! ```no_run
//! use tiltyard_harness::{Problem, Tokens};
//!
//! fn triangle(input: &str) -> u64 {
//!     let n: u64 = Tokens::new(input).read();
//!     n * (n + 1) / 2
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Problem::new(triangle)
//!         .brute(|input| (1..=Tokens::new(input).read()).sum::<u64>())
//!         .small("tiny", |draw| format!("{}\n", draw.int(0..=20)))
//!         .run()
//! }
//! ```

#[cfg(feature = "bench")]
mod benchmarks;
mod direct;
mod formatted;
mod manifest;
mod problem;
mod quick;
mod run;
mod serve;
mod tokens;

pub use problem::{Answer, Problem};
pub use tiltyard_input::{Draw, Indices};
pub use tokens::{Tokens, spaced};
