//! What solutions share: input and output, graphs, grids, trees, ranges, sets, tries, numbers,
//! hashing, randomness and geometry. It is the complement of ac-library-rs, and [`prelude`] has the
//! common names.
//!
//! All of it may end up in a submission, so it is safe, std-only Rust 1.70. Nothing recurses.

pub mod bfs;
pub mod bitset;
pub mod compression;
pub mod geometry;
pub mod graph;
pub mod grid;
pub mod hashing;
pub mod knight;
pub mod matrix;
pub mod modular;
pub mod numbers;
pub mod prelude;
pub mod random;
pub mod ranges;
pub mod sets;
pub mod tree;
pub mod trie;

mod contest;
mod input;
mod output;
mod program;
mod scanner;

pub use contest::{run_contest, run_interactive, solve_on_text};
pub use input::{Input, Readable};
pub use output::Output;
pub use program::{on_text, run, run_with_big_stack};
pub use scanner::{InputError, Scanner};
