//! Attacks a union-find that neither compresses paths nor hangs the smaller tree from the larger.
//!
//! A path that is listed from one end becomes one long chain, whichever way two roots are joined, for
//! one of the two ends. All further edges then start at the far end of that chain.

use super::super::script::Series;
use super::{Hack, cycled};
use crate::shape::VertexPair;

const CURE: &str = "It grows one long chain in a union-find. Compress paths, or merge by size.";

pub(super) const HACKS: &[Hack] = &[
    Hack {
        name: "chain-upward",
        cure: CURE,
        aim: |target| {
            target.fill_graphs(upward, false)
                | target.fill_pairs([|it| column(it, upward, 0), |it| column(it, upward, 1)])
        },
    },
    Hack {
        name: "chain-downward",
        cure: CURE,
        aim: |target| {
            target.fill_graphs(downward, false)
                | target.fill_pairs([|it| column(it, downward, 0), |it| column(it, downward, 1)])
        },
    },
];

fn upward(vertices: u64) -> Vec<(VertexPair, i128)> {
    let path = (1..vertices).map(|vertex| (vertex - 1, vertex));
    path.chain((2..vertices).map(|vertex| (0, vertex))).map(|edge| (edge, 1)).collect()
}

fn downward(vertices: u64) -> Vec<(VertexPair, i128)> {
    let last = vertices - 1;
    upward(vertices)
        .into_iter()
        .map(|((from, to), weight)| ((last - to, last - from), weight))
        .collect()
}

/// One end of each edge, for queries that name two vertices.
fn column(
    series: &Series,
    edges: fn(u64) -> Vec<(VertexPair, i128)>,
    end: usize,
) -> Option<Vec<i128>> {
    let vertices = (series.count as u64 / 2).min(series.range.width().try_into().ok()?);
    let edges = Some(vertices).filter(|&it| it > 2).map(edges)?;
    let ends = edges.iter().map(|&((from, to), _)| series.range.low + i128::from([from, to][end]));
    Some(cycled(ends, series.count))
}
