//! What solutions share: input, output, search, the knight metric, interval compression and
//! modular arithmetic.
//!
//! All of it may end up in a submission, so it is safe, std-only Rust 1.70.

pub mod bfs;
pub mod compression;
pub mod grid;
pub mod knight;
pub mod modular;

mod output;
mod program;
mod scanner;

pub use output::Output;
pub use program::{on_text, run, run_with_big_stack};
pub use scanner::{InputError, Scanner};
