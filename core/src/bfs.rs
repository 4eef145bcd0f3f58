//! Breadth-first search, one layer at a time, over any graph given by a successor closure.

use std::collections::HashSet;
use std::hash::Hash;

/// Remembers which nodes a search has met.
pub trait Seen<Node> {
    /// Marks `node`, and says whether it was new.
    fn mark(&mut self, node: Node) -> bool;
}

/// For any nodes.
impl<Node: Eq + Hash> Seen<Node> for HashSet<Node> {
    fn mark(&mut self, node: Node) -> bool {
        self.insert(node)
    }
}

/// For numbered nodes, and several times faster. A node that is `true` from the start is never
/// entered, so on a flat grid with a border of such walls a move is a single addition.
///
/// Panics on a node past the end.
impl Seen<usize> for Vec<bool> {
    #[inline]
    fn mark(&mut self, node: usize) -> bool {
        !std::mem::replace(&mut self[node], true)
    }
}

/// A search in progress. All of it takes O(nodes + edges) time, and it keeps only two layers.
///
/// ```
/// # use std::collections::HashSet;
/// # use tiltyard_core::bfs::Bfs;
/// let double_or_drop = |n: i64| [2 * n, n - 1];
///
/// let mut search = Bfs::new([4], HashSet::new());
/// search.advance(double_or_drop);
/// assert_eq!((search.depth(), search.layer()), (1, &[8, 3][..]));
/// assert_eq!(search.distance_to(|n| n == 10, double_or_drop), Some(4));
/// ```
pub struct Bfs<Node, S> {
    seen: S,
    layer: Vec<Node>,
    next: Vec<Node>,
    depth: usize,
}

impl<Node: Copy, S: Seen<Node>> Bfs<Node, S> {
    /// Starts from those of `starts` that are not in `seen` already.
    pub fn new(starts: impl IntoIterator<Item = Node>, mut seen: S) -> Self {
        let layer = starts.into_iter().filter(|&node| seen.mark(node)).collect();
        Self { seen, layer, next: Vec::new(), depth: 0 }
    }

    /// The nodes at distance exactly [`depth`](Self::depth). Empty once the search has run out.
    pub fn layer(&self) -> &[Node] {
        &self.layer
    }

    /// How many times the search has advanced.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Moves on to the next layer.
    pub fn advance<I: IntoIterator<Item = Node>>(&mut self, mut successors: impl FnMut(Node) -> I) {
        for &node in &self.layer {
            let new = successors(node).into_iter().filter(|&it| self.seen.mark(it));
            new.for_each(|it| self.next.push(it));
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        self.depth += 1;
    }

    /// Advances until the layer holds a goal, and gives its distance from the nearest start.
    pub fn distance_to<I: IntoIterator<Item = Node>>(
        &mut self,
        mut is_goal: impl FnMut(Node) -> bool,
        mut successors: impl FnMut(Node) -> I,
    ) -> Option<usize> {
        while !self.layer.is_empty() {
            if self.layer.iter().any(|&node| is_goal(node)) {
                return Some(self.depth);
            }
            self.advance(&mut successors);
        }
        None
    }
}
