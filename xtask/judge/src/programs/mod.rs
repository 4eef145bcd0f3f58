//! Whole programs: finding, building and running them.

pub mod launcher;
pub mod makefile;
pub mod process;
pub mod saved;
pub mod stack;

mod cache;
mod command;
mod dialogue;
mod program;
mod python;
mod roles;
mod run;
mod source_file;
mod testlib;
mod warm_up;

pub use cache::forget_older_than;
pub use command::CommandLine;
pub use program::{Executable, UserProgram};
pub use source_file::{Purpose, RustCrates, SOURCE_ENDINGS};
