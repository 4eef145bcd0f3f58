//! Which input to try next, and the ledger of what came of it. Knows no terminal and no cargo.
//!
//! ```text
//! stage ──▶ input ──▶ judge ──▶ ruling ──▶ ledger
//! ```
//!
//! Internal to Tiltyard, and free to change in any release.

pub mod shrink;
pub mod source;
pub mod stage;
pub mod sweep;
pub mod threads;

mod budget;
mod counterexample;
mod examiner;
mod flakiness;
mod ladder;
mod ledger;
mod reach;
mod run;
mod stand_in;
mod tally;
mod variation;

pub use counterexample::{Broken, Counterexample, Note, Origin};
pub use examiner::{Examiner, Helpers};
pub use ledger::{Ledger, Row, Timed};
pub use run::{Inputs, Observer, Options, Run, SavedCase};
pub use stand_in::StandIn;
pub use tally::{Fate, Gap, Tally};
