//! Attacks a Dijkstra that does not skip the stale entries of its heap.
//!
//! Each of a hub's neighbours, in the order in which they are settled, improves its distance. So the
//! hub is in the heap once for each, and its many edges are scanned every time.

use super::Hack;
use crate::shape::VertexPair;

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "improving-hub",
    cure: "It puts one vertex of high degree in the heap again and again. Skip an entry whose \
        distance is not the best known.",
    aim: |target| target.fill_graphs(edges, true),
}];

/// The vertices after the hub give it edges to scan in a directed graph too.
fn edges(vertices: u64) -> Vec<(VertexPair, i128)> {
    let hub = vertices / 2;
    let through = |vertex: u64| {
        [((0, vertex), i128::from(vertex)), ((vertex, hub), 2 * i128::from(hub - vertex) + 1)]
    };
    let onward = (hub + 1..vertices).map(|vertex| ((hub, vertex), 2 * i128::from(vertices)));
    (1..hub).flat_map(through).chain(onward).collect()
}
