//! What a graph must be, and whether it is.

use rustc_hash::{FxHashMap, FxHashSet};

/// Its vertices count from zero.
pub type VertexPair = (u64, u64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    /// Without `directed`, a forest.
    pub acyclic: bool,
    pub ordered: bool,
    /// An edge may still come twice.
    pub loopless: bool,
}

/// With the index of the edge to blame.
#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    Loop(usize),
    Repeated(usize),
    Unordered(usize),
    Cycle(Option<usize>),
    Disconnected,
}

/// Which vertices the edges so far have joined.
pub struct Components(Vec<u32>);

impl Flaw {
    pub fn edge(self) -> Option<usize> {
        match self {
            Self::Loop(edge) | Self::Repeated(edge) | Self::Unordered(edge) => Some(edge),
            Self::Cycle(edge) => edge,
            Self::Disconnected => None,
        }
    }
}

impl Rules {
    pub const TREE: Self = Self {
        simple: true,
        connected: true,
        directed: false,
        acyclic: true,
        ordered: false,
        loopless: true,
    };

    pub fn is_forest(self) -> bool {
        self.acyclic && !self.directed
    }

    pub fn allows_loops(self) -> bool {
        !self.simple && !self.acyclic && !self.loopless
    }

    /// Whether both `u v` and `v u` can stand in a simple graph.
    pub fn has_both_ways(self) -> bool {
        self.directed && !self.acyclic && !self.ordered
    }

    /// The same for two edges of which a simple graph has only one.
    pub fn key(self, (from, to): VertexPair) -> VertexPair {
        if self.directed { (from, to) } else { (from.min(to), from.max(to)) }
    }

    /// The fewest and the most edges on `vertices`, of which there is at least one.
    pub fn edge_counts(self, vertices: u64) -> (u64, u64) {
        let pairs = vertices.saturating_mul(vertices - 1);
        let most = match self.simple {
            _ if self.is_forest() => vertices - 1,
            true if self.has_both_ways() => pairs,
            true => pairs / 2,
            false if vertices == 1 && !self.allows_loops() => 0,
            false => u64::MAX,
        };
        (if self.connected { vertices - 1 } else { 0 }, most)
    }

    /// Takes time in the edges, however many vertices there are.
    pub fn check(self, vertices: u64, edges: &[VertexPair]) -> Result<(), Flaw> {
        let may_repeat = !self.simple || self.is_forest();
        let mut seen = FxHashSet::default();
        seen.reserve(if may_repeat { 0 } else { edges.len() });
        for (at, &(from, to)) in edges.iter().enumerate() {
            if from == to && !self.allows_loops() {
                return Err(Flaw::Loop(at));
            } else if from > to && self.ordered {
                return Err(Flaw::Unordered(at));
            } else if !may_repeat && !seen.insert(self.key((from, to))) {
                return Err(Flaw::Repeated(at));
            }
        }
        if vertices <= 2 * edges.len() as u64 + 1 {
            return self.check_paths(vertices as usize, edges);
        } else if self.connected {
            return Err(Flaw::Disconnected);
        }
        let mut numbers = FxHashMap::default();
        let mut renumber = |vertex| {
            let next = numbers.len() as u64;
            *numbers.entry(vertex).or_insert(next)
        };
        let edges: Vec<_> =
            edges.iter().map(|&(from, to)| (renumber(from), renumber(to))).collect();
        self.check_paths(numbers.len(), &edges)
    }

    fn check_paths(self, vertices: usize, edges: &[VertexPair]) -> Result<(), Flaw> {
        if self.connected || self.is_forest() {
            let (mut components, mut count) = (Components::new(vertices), vertices);
            for (at, &(from, to)) in edges.iter().enumerate() {
                if components.join(from as usize, to as usize) {
                    count -= 1;
                } else if self.is_forest() {
                    return Err(Flaw::Cycle(Some(at)));
                }
            }
            if self.connected && count > 1 {
                return Err(Flaw::Disconnected);
            }
        }
        match self.acyclic && self.directed && has_directed_cycle(vertices, edges) {
            true => Err(Flaw::Cycle(None)),
            false => Ok(()),
        }
    }
}

/// Removes vertices with no edge into them, for as long as there are any.
fn has_directed_cycle(vertices: usize, edges: &[VertexPair]) -> bool {
    let (mut entering, mut last_out) = (vec![0_u32; vertices], vec![None; vertices]);
    let mut previous_out = Vec::with_capacity(edges.len());
    for (at, &(from, to)) in edges.iter().enumerate() {
        entering[to as usize] += 1;
        previous_out.push(last_out[from as usize].replace(at as u32));
    }
    let mut free: Vec<_> = (0..vertices).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for edge in std::iter::successors(last_out[vertex], |&edge| previous_out[edge as usize]) {
            let to = edges[edge as usize].1 as usize;
            entering[to] -= 1;
            if entering[to] == 0 {
                free.push(to);
            }
        }
    }
    entering.iter().any(|&count| count > 0)
}

impl Components {
    pub fn new(vertices: usize) -> Self {
        Self((0..vertices as u32).collect())
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// The leader of `kept` leads both. False if they were joined already.
    pub fn join(&mut self, kept: usize, other: usize) -> bool {
        let (kept, other) = (self.leader(kept), self.leader(other));
        self.0[other] = kept as u32;
        kept != other
    }
}
