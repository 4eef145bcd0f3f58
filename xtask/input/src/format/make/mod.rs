//! Makes inputs. A blueprint says what kind of value each field gets, and a maker follows it.

pub mod blueprint;
mod family;
mod large;
mod layout;
pub mod maker;
mod mend;
pub mod mix;
pub mod numbers;
mod odometer;
mod rows;
mod small;
mod survey;
mod values;
mod witness;

pub use large::Large;
pub use layout::scales;
pub use small::SmallInputs;
pub use witness::{Witness, witness};
