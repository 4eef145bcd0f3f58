//! Attacks SPFA, which is Bellman and Ford's method with a queue.
//!
//! A light path has heavy shortcuts from the source, the farthest listed first. Each pass through the
//! queue then improves every vertex by one step of the path, and no more.

use super::Hack;
use crate::shape::VertexPair;

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "shortcuts-on-a-path",
    cure: "It makes SPFA improve every vertex again and again. Use Dijkstra's method.",
    aim: |target| target.fill_graphs(edges, true),
}];

fn edges(vertices: u64) -> Vec<(VertexPair, i128)> {
    let shortcuts = (1..vertices).rev().map(|vertex| ((0, vertex), 2 * i128::from(vertex)));
    shortcuts.chain((2..vertices).map(|vertex| ((vertex - 1, vertex), 1))).collect()
}
