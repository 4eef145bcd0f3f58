//! A format once it is parsed: a tree of nodes, numbered in the order of the text.

pub mod expr;
pub mod interval;
pub mod long;
mod node;

pub use node::*;
