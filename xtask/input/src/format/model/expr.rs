//! Expressions, with their names resolved.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The number of a node. What stands earlier in the format has a lower one.
pub type NodeId = usize;
pub type Bytes = Arc<[u8]>;

#[derive(Clone)]
pub struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
    /// Once the input has got past this node, the expression has a value.
    pub latest: NodeId,
    pub nodes: usize,
}

/// A truth is 0 or 1, and a decimal is counted in units of its last place.
#[derive(Clone)]
pub enum Op {
    Number(i128),
    Text(Bytes),
    Name(NodeId),
    /// `a[j]`, or `a[y][x]` of a table.
    At(NodeId),
    /// `i` of a list or a repeat.
    Position(NodeId),
    /// A list's element in the term of a fold.
    Element(NodeId),
    /// `i` in the term of a fold.
    TermPosition,
    /// `s[j]`
    Letter,
    Len,
    /// How often a string has a character, or whether it equals a longer text.
    Occurrences,
    Not,
    And,
    Or,
    Abs,
    Arithmetic(Arithmetic),
    Compare(Relation),
    CompareText(Relation),
    /// One side or both are long integers.
    CompareLong(Relation),
    /// How many members a pool has: in all, or equal to the arguments.
    Members(usize),
    /// One part for each branch of an `either` that has the names.
    Fold(Arithmetic, Vec<Fold>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
}

/// What `sum`, `min`, `max` or `count` runs over: a term for each value of `driver` within `root`.
#[derive(Clone)]
pub struct Fold {
    /// Which of an input's running totals is this fold's.
    pub total_index: usize,
    /// The outermost block that has ended, or else the driver.
    pub root: NodeId,
    /// The field that it runs over: `w`, the later of the two, in `sum(h * w)`.
    pub driver: NodeId,
    pub per_element: bool,
    pub term: Expr,
    /// The nodes outside `root` that the term uses.
    pub outside: Vec<NodeId>,
    /// Each term is known as soon as its driver is.
    pub is_running: bool,
}

impl Expr {
    pub fn new(op: Op, args: Vec<Expr>) -> Self {
        let own = match op {
            Op::Name(id) | Op::At(id) | Op::Position(id) => id,
            Op::Element(_) | Op::TermPosition => NodeId::MAX,
            _ => 0,
        };
        let latest = args.iter().map(|arg| arg.latest).fold(own, NodeId::max);
        let nodes = 1 + args.iter().map(|arg| arg.nodes).sum::<usize>();
        Self { op, args, latest, nodes }
    }

    pub fn number(value: i128) -> Self {
        Self::new(Op::Number(value), Vec::new())
    }

    pub fn constant(&self) -> Option<i128> {
        if let Op::Number(value) = self.op { Some(value) } else { None }
    }

    pub fn with(self, arithmetic: Arithmetic, other: Self) -> Self {
        let known = self.constant().zip(other.constant());
        match known.and_then(|(left, right)| arithmetic.apply(left, right)) {
            Some(value) => Self::number(value),
            None => Self::new(Op::Arithmetic(arithmetic), vec![self, other]),
        }
    }

    pub fn plus(self, value: i128) -> Self {
        self.with(Arithmetic::Add, Self::number(value))
    }

    pub fn at_most(self, other: Self) -> Self {
        Self::new(Op::Compare(Relation::AtMost), vec![self, other])
    }

    /// Calls `visit` on this and every expression inside it, the terms of folds included.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        if let Op::Fold(_, parts) = &self.op {
            parts.iter().for_each(|part| part.term.visit(visit));
        }
        self.args.iter().for_each(|arg| arg.visit(visit));
    }

    pub fn contains(&self, is_wanted: impl Fn(&Op) -> bool) -> bool {
        let mut found = false;
        self.visit(&mut |expr| found |= is_wanted(&expr.op));
        found
    }

    /// The fields whose values it uses.
    pub fn fields(&self) -> BTreeSet<NodeId> {
        let mut fields = BTreeSet::new();
        self.visit(&mut |expr| {
            if let Op::Name(id) | Op::At(id) | Op::Element(id) = expr.op {
                fields.insert(id);
            }
        });
        fields
    }

    /// The conditions that `&&` joins.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        match self.op {
            Op::And => self.args.iter().flat_map(Expr::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

impl Arithmetic {
    /// `None` on overflow, division by zero and a negative exponent.
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Gcd => {
                let (mut left, mut right) = (left.unsigned_abs(), right.unsigned_abs());
                while right != 0 {
                    (left, right) = (right, left % right);
                }
                left.try_into().ok()
            }
        }
    }
}

impl Relation {
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
        }
    }
}
