//! Inputs: drawing them, recording the draws, and shrinking. Nothing here touches a process or a file.
//!
//! Internal to Tiltyard, and free to change in any release, except for what `tiltyard_harness`
//! re-exports.

pub mod format;
pub mod shrink;

mod case;
mod constants;
mod draw;
mod recording;
mod shape;

pub use case::{Case, Generated, LargeFamily, Plan, Recipe, stable_hash};
pub use constants::constants;
pub use draw::{Draw, Indices};
pub use recording::Recording;
