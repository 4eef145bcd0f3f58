//! The core's algorithms against naive twins on seeded random input, and its input and output.

mod bitset;
mod geometry;
mod graphs;
mod hashing;
mod input;
mod numbers;
mod output;
mod randomness;
mod ranges;
mod residues;
mod scanner;
mod search;
mod sets;
mod trees;
mod tries;

mod random;
mod saved;
