//! What follows from a format: what its values can still be, and what its fields are for.

pub mod bounds;
mod guard;
pub mod role;
pub mod search;
mod spec;

pub use guard::{MADE_LETTERS, limits_of_making, most_made};
pub use spec::Spec;
