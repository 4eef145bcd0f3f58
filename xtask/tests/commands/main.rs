//! The commands, run as a user runs them, in throwaway folders.
#![cfg(unix)]

mod as_the_judge;
mod bench;
mod dialects;
mod dialogues;
mod draft;
mod formats;
mod handing_over;
mod keys;
mod languages;
mod later_stages;
mod lone_files;
mod other_tools;
mod problems;
mod processes;
#[path = "../sandbox/mod.rs"]
mod sandbox;
mod saved_cases;
mod source_files;
mod stress_commands;
mod stress_problem;
mod submit;
mod watch;
mod worker_protocol;
