//! Judging whole programs. A [`Judge`] puts together a [`Program`], a [`Source`] and an [`Oracle`].

pub mod launcher;
pub mod makefile;
pub mod process;
pub mod saved;
pub mod stack;

mod cache;
mod command;
mod dialogue;
mod helpers;
mod judge;
mod oracle;
mod patience;
mod program;
mod python;
mod run;
mod source;
mod source_file;
mod testlib;
mod warm_up;

pub use cache::forget_older_than;
pub use command::CommandLine;
pub use helpers::Helpers;
pub use judge::{Checks, Judge};
pub use oracle::Oracle;
pub use patience::Patience;
pub use program::{Executable, Program, UserProgram};
pub use source::{FormatInputs, Source};
pub use source_file::{Purpose, RustCrates, SOURCE_ENDINGS};
