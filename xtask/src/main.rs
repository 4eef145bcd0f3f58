//! The command line. It only dispatches: each command is a module.

mod workspace;

fn main() {}
