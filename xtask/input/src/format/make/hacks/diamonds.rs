//! Attacks a search that goes through a vertex once for each shortest path to it.
//!
//! Each diamond of a chain doubles the number of shortest paths. One light edge then leads to the
//! last vertex, so that a flow fills it at once and leaves all those paths as dead ends.

use super::{Hack, Target};
use crate::shape::VertexPair;

/// Enough for more paths than 64 bits can count.
const MOST: i128 = 70;
const FEWEST: i128 = 30;

pub(super) const HACKS: &[Hack] = &[Hack {
    name: "diamonds",
    cure: "It has a huge number of equally short paths. Mark a vertex when you queue it, relax only \
        on a strict gain, and in a flow never try a dead end twice.",
    aim,
}];

/// The graph is cut down to the chain, since any further edge could be a shortcut.
fn aim(target: &mut Target) -> bool {
    let (spec, mut has_fit) = (target.spec, false);
    for id in 0..target.styles.len() {
        let Some((graph, edges)) = spec.model.graph(id).zip(spec.model.count(id)) else { continue };
        let sizes = [graph.vertices.high.fields(), edges.fields()].map(Vec::from_iter);
        let ([vertices], [edges]) = (&sizes[0][..], &sizes[1][..]) else { continue };
        let (most_vertices, most_edges) = (target.sizes.0[*vertices], target.sizes.0[*edges]);
        let count = MOST.min((most_vertices - 2) / 3).min((most_edges - 1) / 4);
        if vertices != edges && count >= FEWEST && !graph.rules.is_forest() {
            target.cap(*vertices, 3 * count + 2);
            target.cap(*edges, 4 * count + 1);
            target.styles[id].edges = Some(chain);
            has_fit = true;
        }
    }
    has_fit
}

fn chain(vertices: u64) -> Vec<(VertexPair, i128)> {
    let count = vertices.saturating_sub(2) / 3;
    let diamond =
        |top: u64| [(top, top + 1), (top, top + 2), (top + 1, top + 3), (top + 2, top + 3)];
    let sides = (0..count).flat_map(|at| diamond(3 * at)).map(|edge| (edge, 5));
    let tail = (3 * count + 1..vertices).map(|vertex| ((vertex - 1, vertex), 1));
    sides.chain(tail).collect()
}
