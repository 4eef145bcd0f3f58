//! The ways to choose inputs. A new way to find bugs is a file here, and a line in [`STAGES`].

mod consistency;
mod given;
mod growing;
mod large;
mod saved;
mod slowest;
pub(crate) mod small;

use anyhow::Result;

use crate::{Counterexample, Inputs, Ledger, Run};
pub use consistency::Consistency;
pub use given::Given;
pub use growing::Growing;
pub use large::{Hacks, Large, made_at_once};
pub use saved::{Saved, rule_on_all};
pub use slowest::Slowest;
pub use small::Small;

pub const SAVED: &str = "saved";
pub const SMALL: &str = "small";
pub const CONSISTENCY: &str = "consistency";
pub const GROWING: &str = "growing";
pub const LARGE: &str = "large";
pub const HACKS: &str = "hacks";
pub const SLOWEST: &str = "slowest";

/// In the order in which a run goes through them.
pub const STAGES: &[&dyn Stage] =
    &[&Saved, &Small, &Consistency, &Growing, &Large, &Hacks, &Slowest];

pub trait Stage {
    /// What `--family` and the ledger call it.
    fn name(&self) -> &'static str;

    fn families(&self, inputs: &Inputs) -> Vec<String>;

    /// Enters each of its inputs in `ledger`, up to the first in order that fails. It shrinks that.
    fn search(&self, run: &Run, ledger: &mut Ledger) -> Result<Option<Counterexample>>;
}
