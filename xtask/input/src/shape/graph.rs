//! Makes trees and graphs, in time linear in their edges.

use rustc_hash::FxHashSet;

use super::random::RandomSource;
use super::rules::{Rules, VertexPair};

/// Of a tree, or of the tree that a graph's first edges form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skeleton {
    Random,
    Path,
    Star,
    Caterpillar,
    Binary,
    /// A path that ends in a star.
    Broom,
    /// Each vertex hangs from one of the three before it.
    Deep,
    /// A path that falls apart into cycles, where the rules allow that.
    Rings,
    /// A path that is rooted at its middle.
    Fork,
    /// A path that is rooted an eighth of the way along.
    UnevenFork,
}

#[derive(Clone, Copy)]
pub struct Topology {
    pub shape: Skeleton,
    /// Otherwise vertex 0 is the root, and each edge of the tree leads from a parent to the next vertex.
    pub is_shuffled: bool,
}

impl Skeleton {
    /// Those that a `Draw` picks from, which can never change.
    pub const ALL: [Self; 8] = [
        Self::Random,
        Self::Path,
        Self::Star,
        Self::Caterpillar,
        Self::Binary,
        Self::Broom,
        Self::Deep,
        Self::Rings,
    ];

    /// The parent, which is lower, of a vertex other than 0 in a tree of `vertices`.
    fn parent(self, random: &mut impl RandomSource, vertex: u64, vertices: u64) -> u64 {
        let spine = vertices.div_ceil(2);
        match self {
            Self::Random => random.below(vertex),
            Self::Star => 0,
            Self::Fork => vertex.saturating_sub(2),
            Self::Binary => (vertex - 1) / 2,
            Self::Deep => vertex - 1 - random.below(vertex.min(3)),
            Self::Caterpillar if vertex >= spine => vertex - spine,
            Self::Broom if vertex >= spine => spine - 1,
            Self::UnevenFork if vertex == vertices - vertices / 8 => 0,
            Self::Path | Self::Caterpillar | Self::Broom | Self::Rings | Self::UnevenFork => {
                vertex - 1
            }
        }
    }
}

impl Topology {
    /// Mostly a random shape, and mostly shuffled.
    pub fn any(random: &mut impl RandomSource) -> Self {
        let shape = if random.one_in(3) { random.one_of(&Skeleton::ALL) } else { Skeleton::Random };
        Self { shape, is_shuffled: random.below(4) > 0 }
    }

    /// The parents of the vertices from 1 on, in a tree whose root is 0.
    pub fn parents(self, random: &mut impl RandomSource, vertices: u64) -> Vec<u64> {
        let mut labels: Vec<_> = (0..vertices).collect();
        if self.is_shuffled {
            random.mix(&mut labels[1..]);
        }
        let mut parents = vec![0; labels.len() - 1];
        for vertex in 1..vertices {
            let parent = self.shape.parent(random, vertex, vertices);
            parents[labels[vertex as usize] as usize - 1] = labels[parent as usize];
        }
        parents
    }

    /// `None` if `rules` allow no graph of this size.
    pub fn edges(
        self,
        random: &mut impl RandomSource,
        rules: Rules,
        vertices: u64,
        count: usize,
    ) -> Option<Vec<VertexPair>> {
        let (fewest, most) = rules.edge_counts(vertices);
        if !(fewest..=most).contains(&(count as u64)) {
            return None;
        }
        let has_tree = rules.connected || rules.is_forest() || self.shape != Skeleton::Random;
        // A forest's trees lie apart, as far as its vertices allow.
        let reach = if rules.is_forest() { 2 * count } else { count } as u64;
        let spanned = if has_tree { vertices.min(reach + 1) } else { 0 };
        let parents =
            (1..spanned).map(|vertex| (self.shape.parent(random, vertex, spanned), vertex));
        let mut edges: Vec<_> = parents.collect();
        if self.shape == Skeleton::Rings && !rules.connected && !rules.acyclic {
            close_rings(random, rules, &mut edges);
        }
        if edges.len() > count {
            random.mix(&mut edges);
            edges.truncate(count);
        }
        let tree = edges.len();
        complete(random, rules, vertices, count, &mut edges);
        if self.is_shuffled {
            shuffle(random, rules, vertices, tree, &mut edges);
        }
        for (from, to) in edges.iter_mut().filter(|(from, to)| rules.ordered && from > to) {
            std::mem::swap(from, to);
        }
        Some(edges)
    }
}

/// Adds random edges until there are `count`, which `rules` must allow.
pub fn complete(
    random: &mut impl RandomSource,
    rules: Rules,
    vertices: u64,
    count: usize,
    edges: &mut Vec<VertexPair>,
) {
    if rules.simple && count as u64 > rules.edge_counts(vertices).1 / 2 {
        fill_densely(random, rules, vertices, count, edges);
    } else {
        fill_sparsely(random, rules, vertices, count, edges);
    }
}

/// Turns some edges of a path back to where their stretch began.
fn close_rings(random: &mut impl RandomSource, rules: Rules, path: &mut [VertexPair]) {
    let mut start = 0;
    for edge in path {
        let (last, next) = *edge;
        if last >= start + 2 && random.one_in(2) {
            *edge = if rules.has_both_ways() { (last, start) } else { (start, last) };
            start = next;
        }
    }
}

fn fill_densely(
    random: &mut impl RandomSource,
    rules: Rules,
    vertices: u64,
    count: usize,
    edges: &mut Vec<VertexPair>,
) {
    if edges.len() == count {
        return;
    }
    let used: FxHashSet<_> = edges.iter().copied().collect();
    let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| (from, to)));
    let allowed = pairs.filter(|(from, to)| from < to || from > to && rules.has_both_ways());
    let mut unused: Vec<_> = allowed.filter(|edge| !used.contains(edge)).collect();
    random.mix(&mut unused);
    edges.extend(&unused[..count - edges.len()]);
}

fn fill_sparsely(
    random: &mut impl RandomSource,
    rules: Rules,
    vertices: u64,
    count: usize,
    edges: &mut Vec<VertexPair>,
) {
    let mut used = FxHashSet::default();
    if rules.simple && edges.len() < count {
        used.reserve(count);
        used.extend(edges.iter().copied());
    }
    while edges.len() < count {
        let from = random.below(vertices);
        let to = match rules.allows_loops() {
            true => random.below(vertices),
            false => {
                ((u128::from(from) + 1 + u128::from(random.below(vertices - 1)))
                    % u128::from(vertices)) as u64
            }
        };
        let edge = if rules.has_both_ways() { (from, to) } else { (from.min(to), from.max(to)) };
        if !rules.simple || used.insert(edge) {
            edges.push(edge);
        }
    }
}

/// The first `tree` edges lead away from the root, which they go on doing half of the time.
fn shuffle(
    random: &mut impl RandomSource,
    rules: Rules,
    vertices: u64,
    tree: usize,
    edges: &mut [VertexPair],
) {
    let turned = match rules.directed {
        false => edges.len(),
        true if rules.has_both_ways() && random.one_in(2) => tree,
        true => 0,
    };
    for edge in &mut edges[..turned] {
        if random.one_in(2) {
            *edge = (edge.1, edge.0);
        }
    }
    if vertices <= 4 * edges.len() as u64 + 100 {
        let mut labels: Vec<_> = (0..vertices).collect();
        random.mix(&mut labels);
        for edge in edges.iter_mut() {
            *edge = (labels[edge.0 as usize], labels[edge.1 as usize]);
        }
    }
    random.mix(edges);
}
