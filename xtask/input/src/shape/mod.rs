//! Trees, graphs and strings, for formats and for `Draw` alike.

mod alphabet;
mod graph;
mod letters;
mod prime;
mod random;
mod rules;

pub use alphabet::{alphabet, unescaped};
pub use graph::{Skeleton, Topology, complete};
pub use letters::{Pattern, echo, set_remainder, variety};
pub use prime::{PRIMES, is_prime, move_to_primes};
pub use random::{Random, RandomSource};
pub use rules::{Components, Flaw, Rules, VertexPair};
