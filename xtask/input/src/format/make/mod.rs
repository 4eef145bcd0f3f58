//! Makes inputs. A blueprint says what kind of value each field gets, and a maker follows it.

pub mod blueprint;
mod enumerator;
mod extremes;
mod family;
mod first_input;
mod large;
mod layout;
pub mod maker;
pub mod mix;
pub mod numbers;
mod repair;
mod size_search;
mod small;
mod value_maker;

pub use first_input::{FirstInput, first_input};
pub use large::Large;
pub use layout::scales;
pub use small::SmallInputs;
