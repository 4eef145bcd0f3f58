//! Makes inputs. A blueprint says what kind of value each field gets, and a maker follows it.

pub mod blueprint;
mod design;
mod enumerator;
mod extremes;
mod family;
mod first_input;
mod growing;
mod hacks;
mod large;
mod layout;
pub mod long;
pub mod maker;
mod member;
pub mod mix;
pub mod numbers;
mod order;
mod outliers;
mod points;
mod repair;
mod script;
mod shapes;
mod size_search;
mod small;
mod value_maker;
mod volume;

pub use design::Design;
pub use first_input::{FirstInput, first_input};
pub use growing::Growing;
pub use hacks::cure;
pub use large::Large;
pub use layout::scales;
pub use small::SmallInputs;
