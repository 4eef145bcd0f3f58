//! The commands, run as a user runs them, in scratch folders.
#![cfg(unix)]

mod bench;
#[path = "../scratch/repository.rs"]
mod repository;
#[path = "../scratch/run.rs"]
mod run;
mod saved_cases;
mod scratch;
mod stress_commands;
mod stress_problem;
