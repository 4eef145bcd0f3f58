//! The nodes of a format: its fields, blocks and conditions.

use std::ops::Range;

use super::expr::{Arithmetic, Bytes, Expr, Fold, NodeId, Op};
use crate::shape::Rules;

/// The block that is the whole format.
pub const ROOT: NodeId = 0;

/// Bytes of the format's text.
pub type Span = Range<usize>;

pub struct Model {
    pub nodes: Vec<Node>,
    /// How many folds there are.
    pub running_totals: usize,
    /// It has a `sum(sum(a))`, which stands here as `sum(a)`.
    pub has_sum_of_sums: bool,
    pub pools: Vec<PoolSpec>,
}

/// A multiset that fields put values into and take them from.
pub struct PoolSpec {
    /// A list with `times` counts its values in one that has no name.
    pub name: Option<String>,
    /// The node in each of whose rounds it starts empty: the `tests`, such a list, or `ROOT`.
    pub scope: NodeId,
    /// The fields that the first `into` names, one for each part of a member.
    pub columns: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub struct PoolUse {
    pub pool: usize,
    pub column: usize,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Into,
    From,
    In,
}

pub struct Node {
    pub span: Span,
    pub parent: NodeId,
    /// The last node inside it, or itself.
    pub last: NodeId,
    pub children: Vec<NodeId>,
    pub kind: Construct,
}

pub enum Construct {
    /// The format, or a branch of an `either`.
    Block,
    Field(Field),
    Repeat(Repeat),
    Either,
    Require(Expr),
}

/// A tree or a graph is a repeat whose line starts with two vertices.
pub struct Repeat {
    pub count: Expr,
    pub distinct: bool,
    /// Its rounds are test cases, whose answers do not depend on each other.
    pub is_of_tests: bool,
    pub graph: Option<GraphSpec>,
}

pub struct GraphSpec {
    pub vertices: RangeExpr,
    pub rules: Rules,
}

#[derive(Default)]
pub struct Field {
    pub name: Option<String>,
    /// A list's length.
    pub length: Option<Expr>,
    pub choices: Vec<Alternative>,
    /// Its numbers' decimal places.
    pub places: u32,
    pub distinct: bool,
    pub sorted: bool,
    pub prime: bool,
    /// How often each value of the list comes, and the pool that counts them.
    pub times: Option<(Expr, usize)>,
    pub pool: Option<PoolUse>,
    /// It is a row of a table, and stands alone in the repeat of the rows.
    pub is_row: bool,
    /// The list makes a tree, whose root is the least of its range.
    pub is_parents: bool,
    /// The bounds of a long integer. Its one choice is a string of digits.
    pub long: Option<RangeExpr>,
    /// A grid is a list of strings with a line for each, and has each of these letters once.
    pub grid: Option<Vec<u8>>,
    pub ends_line: bool,
    /// What `i`, `distinct` and `sorted` refer to: the list itself, the innermost repeat, or `ROOT`.
    pub series: NodeId,
}

pub enum Alternative {
    Numbers(RangeExpr),
    Word(Bytes),
    Letters(Alphabet, RangeExpr),
}

/// Both belong to the range.
#[derive(Clone)]
pub struct RangeExpr {
    pub low: Expr,
    pub high: Expr,
}

pub struct Alphabet {
    /// In the order of the format, and without a grid's `once` letters.
    pub letters: Vec<u8>,
    allowed: Box<[bool; 256]>,
}

impl Model {
    #[inline]
    pub fn field(&self, id: NodeId) -> Option<&Field> {
        if let Construct::Field(field) = &self.nodes[id].kind { Some(field) } else { None }
    }

    pub fn fields(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Field)> {
        (0..self.nodes.len()).filter_map(|id| Some((id, self.field(id)?)))
    }

    #[inline]
    pub fn graph(&self, id: NodeId) -> Option<&GraphSpec> {
        if let Construct::Repeat(repeat) = &self.nodes[id].kind {
            repeat.graph.as_ref()
        } else {
            None
        }
    }

    /// The graph of which `id` is the first or the second vertex of an edge.
    #[inline]
    pub fn graph_of_vertex(&self, id: NodeId) -> Option<NodeId> {
        let parent = self.nodes[id].parent;
        (self.graph(parent).is_some() && id <= parent + 2).then_some(parent)
    }

    /// The length of a list, or the rounds of a repeat.
    pub fn count(&self, id: NodeId) -> Option<&Expr> {
        match &self.nodes[id].kind {
            Construct::Field(field) => field.length.as_ref(),
            Construct::Repeat(repeat) => Some(&repeat.count),
            _ => None,
        }
    }

    /// Whether `inner` is `outer` or lies within it.
    pub fn encloses(&self, outer: NodeId, inner: NodeId) -> bool {
        outer <= inner && inner <= self.nodes[outer].last
    }

    /// `id` and the nodes around it, from the inside out, without `ROOT`.
    pub fn outward(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| Some(self.nodes[id].parent))
            .take_while(|&id| id != ROOT)
    }

    /// The innermost repeat that `id` lies within.
    pub fn repeat_around(&self, id: NodeId) -> Option<NodeId> {
        self.outward(id).skip(1).find(|&outer| self.count(outer).is_some())
    }

    /// The count and the repeat of a format that is only those, as `t: 1..=9; repeat t { … }` is.
    pub fn outermost_repeat(&self) -> Option<(NodeId, NodeId)> {
        let mut lines = self.nodes[ROOT].children.clone();
        lines.retain(|&id| !matches!(self.nodes[id].kind, Construct::Require(_)));
        let [first, repeat] = lines[..] else { return None };
        matches!(self.count(repeat)?.op, Op::Name(count) if count == first)
            .then_some((first, repeat))
    }

    pub fn is_tests(&self, id: NodeId) -> bool {
        matches!(&self.nodes[id].kind, Construct::Repeat(repeat) if repeat.is_of_tests)
    }

    pub fn is_list(&self, id: NodeId) -> bool {
        self.field(id).is_some_and(|field| field.length.is_some())
    }

    /// The fold of `term` over the values of `driver` within `root`.
    pub fn fold(&mut self, root: NodeId, driver: NodeId, per_element: bool, term: Expr) -> Fold {
        let mut outside = Vec::new();
        let mut is_running = per_element || !self.is_list(driver);
        term.visit(&mut |expr| match &expr.op {
            Op::Name(id) | Op::At(id) | Op::Element(id) | Op::Position(id) => outside.push(*id),
            Op::Fold(_, parts) => {
                is_running &= expr.latest < root;
                outside.push(parts[0].root);
            }
            _ => {}
        });
        outside.retain(|&id| !self.encloses(root, id));
        is_running &= outside.iter().all(|&id| id < root);
        self.running_totals += 1;
        Fold {
            total_index: self.running_totals - 1,
            root,
            driver,
            per_element,
            term,
            outside,
            is_running,
        }
    }

    pub fn folded(&self, arithmetic: Arithmetic, parts: Vec<Fold>) -> Expr {
        let outside = parts.iter().flat_map(|part| &part.outside).copied();
        let latest = outside.fold(self.nodes[parts[0].root].last, NodeId::max);
        let nodes = parts.iter().map(|part| part.term.nodes + 1).sum();
        Expr { op: Op::Fold(arithmetic, parts), args: Vec::new(), latest, nodes }
    }
}

impl Field {
    /// Its range, if it is a number with a single one.
    #[inline]
    pub fn range(&self) -> Option<&RangeExpr> {
        if let [Alternative::Numbers(bounds)] = &self.choices[..] { Some(bounds) } else { None }
    }

    pub fn alphabet(&self) -> Option<&Alphabet> {
        self.choices.iter().find_map(|choice| match choice {
            Alternative::Letters(alphabet, _) => Some(alphabet),
            _ => None,
        })
    }

    /// The ranges of its numbers and of its strings' lengths.
    pub fn bounds(&self) -> impl Iterator<Item = &RangeExpr> {
        self.choices.iter().filter_map(|choice| match choice {
            Alternative::Numbers(bounds) | Alternative::Letters(_, bounds) => Some(bounds),
            Alternative::Word(_) => None,
        })
    }

    /// Where its value comes from, if it is a member of a pool.
    #[inline]
    pub fn member_of(&self) -> Option<PoolUse> {
        self.pool.filter(|it| it.access != Access::Into)
    }

    /// Whether more than its range and `sorted` rule values out.
    #[inline]
    pub fn is_choosy(&self) -> bool {
        self.prime || self.times.is_some() || self.member_of().is_some()
    }

    /// The series within which it is `distinct`. For a row that is the whole table.
    pub fn distinct_within(&self) -> Option<NodeId> {
        self.distinct.then(|| self.series - usize::from(self.is_row))
    }

    pub fn once(&self) -> &[u8] {
        self.grid.as_deref().unwrap_or_default()
    }
}

impl RangeExpr {
    pub fn count(&self) -> Expr {
        self.high.clone().with(Arithmetic::Subtract, self.low.clone()).plus(1)
    }

    pub fn contains(&self, is_wanted: impl Fn(&Op) -> bool) -> bool {
        self.low.contains(&is_wanted) || self.high.contains(&is_wanted)
    }
}

impl Alphabet {
    pub fn new(mut letters: Vec<u8>, once: &[u8]) -> Self {
        let mut allowed = Box::new([false; 256]);
        for &letter in once {
            allowed[usize::from(letter)] = true;
        }
        letters.retain(|&letter| !std::mem::replace(&mut allowed[usize::from(letter)], true));
        Self { letters, allowed }
    }

    pub fn allows(&self, letter: u8) -> bool {
        self.allowed[usize::from(letter)]
    }
}
