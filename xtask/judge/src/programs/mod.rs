//! Whole programs: finding, building and running them.

pub mod languages;
pub mod launcher;
pub mod makefile;
pub mod process;
pub mod saved;
pub mod stack;

mod c_family;
mod cache;
mod command;
mod dialogue;
mod jvm;
mod program;
mod purpose;
mod python;
mod roles;
mod run;
mod rust;
mod source_file;
mod template;
mod testlib;
mod tools;
mod warm_up;

pub use cache::{cache_folder, forget_older_than};
pub use command::CommandLine;
pub use languages::Language;
pub use program::{Executable, UserProgram};
pub use purpose::{Conventions, Purpose};
pub use roles::CheckerProgram;
pub use rust::RustCrates;
