//! The common names of the core and of std, for `use tiltyard_core::prelude::*;`.

pub use std::cmp::Reverse;
pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
pub use std::process::ExitCode;

pub use crate::bitset::Bitset;
pub use crate::compression::Compression;
pub use crate::contest::{run_contest, run_interactive};
pub use crate::geometry::{convex_hull, doubled_area, on_segment, segments_intersect, Point};
pub use crate::graph::{minimum_spanning_forest, Graph, Paths};
pub use crate::grid::Grid;
pub use crate::hashing::{FastMap, FastSet, SubstringHashes};
pub use crate::input::Input;
pub use crate::matrix::Matrix;
pub use crate::modular::{Mod107, Mod998, ModInt};
pub use crate::numbers::{divisors, gcd, is_prime, lcm, prime_factors, Binomials, Sieve};
pub use crate::output::Output;
pub use crate::random::Random;
pub use crate::ranges::{
    first_true, last_true, turning_point, IntervalSet, PrefixSums, PrefixSums2d, SparseTable,
};
pub use crate::sets::{Multiset, OrderedSet};
pub use crate::tree::Tree;
pub use crate::trie::{BitTrie, LetterTrie};
