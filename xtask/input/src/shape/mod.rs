//! Trees, graphs and strings, for formats and for `Draw` alike.

mod alphabet;
mod graph;
mod letters;
mod random;
mod rules;

pub use alphabet::{alphabet, unescaped};
pub use graph::{Skeleton, Topology};
pub use letters::{Pattern, echo, variety};
pub use random::{Random, RandomSource};
pub use rules::{Components, Flaw, Rules, VertexPair};
