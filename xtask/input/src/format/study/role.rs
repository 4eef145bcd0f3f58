//! What a field is for, as far as the format shows it.

use super::guard::Guard;
use crate::format::model::expr::{Arithmetic, Expr, NodeId, Op, Relation};
use crate::format::model::{Alternative, Construct, Field, Model, ROOT};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Value,
    /// How much follows: a length, a count of rounds, or of vertices.
    Size,
    /// The count of the repeat that is all the rest of the input.
    Tests,
    /// It counts nothing itself, but bounds a size or many values: `k` in `a[n]: 1..=k`.
    Ceiling,
    /// It is a list of `parents`, or its range ends at `i` as in such a list.
    Parent,
}

/// Of a range such as `l..=r`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

#[derive(Clone, Copy, Default)]
pub struct Role {
    pub purpose: Purpose,
    pub end: Option<End>,
    /// Its range ends at a size, a ceiling or `i`, as with `l: 1..=n`.
    pub is_index: bool,
    /// It stands in no list, and in no repeat but that of the tests.
    pub is_single: bool,
    /// `(100, 3)` if a condition says `x % 100 == 3`.
    pub stride: Option<(i128, i128)>,
}

impl Role {
    pub fn is_size(self) -> bool {
        matches!(self.purpose, Purpose::Size | Purpose::Tests)
    }
}

/// One for each node.
pub fn roles(model: &Model, guards: &[Guard]) -> Vec<Role> {
    let mut roles = vec![Role::default(); model.nodes.len()];
    mark_sizes(model, &mut roles);
    let tests = mark_tests(model, &mut roles);
    for (id, field) in model.fields() {
        roles[id].is_single = field.series == ROOT || Some(field.series) == tests;
    }
    mark_ceilings(model, guards, &mut roles);
    for (id, field) in model.fields() {
        let Some(range) = field.range() else { continue };
        let ends_at_position = range.high.contains(|op| matches!(op, Op::Position(_)));
        let is_large = |&it: &NodeId| roles[it].purpose != Purpose::Value || roles[it].is_index;
        roles[id].is_index = ends_at_position || range.high.fields().iter().any(is_large);
        if (ends_at_position || field.is_parents) && roles[id].purpose == Purpose::Value {
            roles[id].purpose = Purpose::Parent;
        }
    }
    mark_ends(model, guards, &mut roles);
    for (id, stride) in guards.iter().filter_map(|guard| stride(&guard.condition)) {
        roles[id].stride = Some(stride);
    }
    roles
}

/// The fields whose numbers, not whose lengths, `expr` uses.
fn numbers_in(model: &Model, expr: &Expr) -> Vec<NodeId> {
    let is_number = |field: &Field| matches!(field.choices[0], Alternative::Numbers(_));
    expr.fields().into_iter().filter(|&id| model.field(id).is_some_and(is_number)).collect()
}

fn mark_sizes(model: &Model, roles: &mut [Role]) {
    for id in (0..model.nodes.len()).rev() {
        let mut counts: Vec<&Expr> = model.count(id).into_iter().collect();
        counts.extend(model.graph(id).map(|graph| &graph.vertices.high));
        let field = model.field(id).filter(|field| field.member_of().is_none());
        for choice in field.iter().flat_map(|field| &field.choices) {
            match choice {
                Alternative::Letters(_, lengths) => {
                    counts.extend([&lengths.low, &lengths.high]);
                    if lengths.count().constant() != Some(1)
                        && lengths.low.latest < lengths.high.latest.max(1)
                    {
                        roles[id].purpose = Purpose::Size;
                    }
                }
                Alternative::Numbers(range) if roles[id].is_size() => counts.push(&range.low),
                _ => {}
            }
        }
        for size in counts.into_iter().flat_map(|count| numbers_in(model, count)) {
            roles[size].purpose = Purpose::Size;
        }
    }
}

/// Gives the repeat of the tests.
fn mark_tests(model: &Model, roles: &mut [Role]) -> Option<NodeId> {
    let (count, repeat) = model.outermost_repeat()?;
    let has_sizes = (repeat + 1..=model.nodes[repeat].last).any(|id| roles[id].is_size());
    let is_index_bound =
        model.fields().flat_map(|it| it.1.bounds()).any(|it| it.high.fields().contains(&count));
    (has_sizes && !is_index_bound).then(|| {
        roles[count].purpose = Purpose::Tests;
        repeat
    })
}

fn mark_ceilings(model: &Model, guards: &[Guard], roles: &mut [Role]) {
    for (id, field) in model.fields().rev() {
        let is_large = roles[id].purpose != Purpose::Value;
        let mut above = Vec::new();
        if is_large || !roles[id].is_single {
            above.extend(field.bounds().flat_map(|bounds| numbers_in(model, &bounds.high)));
        }
        for guard in guards.iter().filter(|guard| is_large && guard.follows(model, id)) {
            above.extend(numbers_in(model, &guard.condition).into_iter().filter(|&it| it < id));
        }
        for other in above {
            if roles[other].purpose == Purpose::Value && roles[other].is_single {
                roles[other].purpose = Purpose::Ceiling;
            }
        }
    }
}

fn mark_ends(model: &Model, guards: &[Guard], roles: &mut [Role]) {
    let mut pairs: Vec<(NodeId, NodeId)> = Vec::new();
    for guard in
        guards.iter().filter(|it| matches!(model.nodes[it.node].kind, Construct::Require(_)))
    {
        if let (Op::Compare(Relation::Less | Relation::AtMost), [low, high]) =
            (&guard.condition.op, &guard.condition.args[..])
            && let (Op::Name(low), Op::Name(high)) = (&low.op, &high.op)
        {
            pairs.push((*low, *high));
        }
    }
    for (id, range) in model.fields().filter_map(|(id, field)| Some((id, field.range()?))) {
        pairs.extend(range.low.fields().into_iter().map(|low| (low, id)));
        pairs.extend(range.high.fields().into_iter().map(|high| (id, high)));
    }
    // Two indices side by side, like the ends of a path.
    let neighbours = (1..roles.len()).filter(|&id| roles[id - 1].is_index && roles[id].is_index);
    pairs.extend(neighbours.filter(|&id| !model.is_list(id)).map(|id| (id - 1, id)));
    for (low, high) in pairs {
        let is_free = |id: NodeId| roles[id].purpose == Purpose::Value && roles[id].end.is_none();
        if is_free(low) && is_free(high) && model.nodes[low].parent == model.nodes[high].parent {
            (roles[low].end, roles[high].end) = (Some(End::Low), Some(End::High));
        }
    }
}

fn stride(condition: &Expr) -> Option<(NodeId, (i128, i128))> {
    let (Op::Compare(Relation::Equal), [left, rest]) = (&condition.op, &condition.args[..]) else {
        return None;
    };
    let (Op::Arithmetic(Arithmetic::Remainder), [name, step]) = (&left.op, &left.args[..]) else {
        return None;
    };
    let Op::Name(id) = name.op else { return None };
    Some((id, (step.constant().filter(|&step| step > 1)?, rest.constant()?)))
}
