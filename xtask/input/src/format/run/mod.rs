//! Going through a format. One walk checks every rule, whether the values are read or made.

pub mod eval;
pub mod pool;
pub mod read;
pub mod values;
pub mod walk;
pub mod write;
