//! One module for each command. None calls another: what two of them need lies beside this folder.

pub mod bench;
pub mod bundle;
pub mod draft;
pub mod generate;
pub mod new;
pub mod run;
pub mod stress;
pub mod submit;
pub mod test;
pub mod watch;
