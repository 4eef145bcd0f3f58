//! One module for each command. None calls another: what two of them need lies beside this folder.

pub mod bench;
pub mod bundle;
pub mod generate;
pub mod new;
pub mod run;
pub mod stress;
pub mod test;
pub mod watch;
