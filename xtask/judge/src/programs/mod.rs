//! Whole programs: finding, building and running them.

pub mod launcher;
pub mod makefile;
pub mod process;
pub mod saved;
pub mod stack;

mod c_family;
mod cache;
mod command;
mod dialogue;
mod program;
mod purpose;
mod python;
mod roles;
mod run;
mod source_file;
mod testlib;
mod tools;
mod warm_up;

pub use cache::forget_older_than;
pub use command::CommandLine;
pub use program::{Executable, UserProgram};
pub use purpose::{Conventions, Purpose};
pub use roles::CheckerProgram;
pub use source_file::{RustCrates, SOURCE_ENDINGS};
