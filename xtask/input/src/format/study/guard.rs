//! The conditions that each field must leave possible: those written, and those implied.

use std::collections::BTreeSet;

use crate::format::model::expr::{Arithmetic, Expr, NodeId, Op, Relation};
use crate::format::model::{
    Alternative, Construct, Field, GraphSpec, Model, ROOT, RangeExpr, Repeat,
};

/// No input is made with more values of one field than this, or more in one repeat's rounds.
const MADE_VALUES: i128 = 4_200_000;
const MADE_IN_ROUNDS: i128 = 6_000_000;
/// A list that stands once is as long as its statement says, up to this.
const MADE_IN_ONE_LIST: i128 = 11_000_000;
pub const MADE_LETTERS: i128 = 26_000_000;

/// Says those limits.
pub fn limits_of_making() -> String {
    let [list, values, rounds, letters] =
        [MADE_IN_ONE_LIST, MADE_VALUES, MADE_IN_ROUNDS, MADE_LETTERS].map(|it| it as f64 / 1e6);
    format!(
        "The limit is {list} million values in a list that stands once, {values} million of any \
         other field, {rounds} million in one repeat, and {letters} million letters."
    )
}

pub struct Guard {
    pub condition: Expr,
    /// The node to blame. The condition must hold when the input gets there.
    pub node: NodeId,
    /// It only keeps what is made to a size that can be handled, and is no rule of the format.
    pub is_limit: bool,
    /// It bounds a total, as `sum(n) <= 2e5` does.
    pub is_budget: bool,
    pub counts_letters: bool,
    /// The fields that it depends on. With `r: l..=n`, a condition on `r` depends on `l` and `n` too.
    pub fields: BTreeSet<NodeId>,
}

impl Guard {
    /// Whether it depends on the field `id`, and is sure to be checked after it.
    pub fn follows(&self, model: &Model, id: NodeId) -> bool {
        let block = model.nodes[self.node].parent;
        self.fields.contains(&id) && (self.is_limit || id < self.node && model.encloses(block, id))
    }
}

pub fn guards(model: &mut Model) -> Vec<Guard> {
    let mut found: Vec<(NodeId, Expr, bool)> = Vec::new();
    for id in ROOT + 1..model.nodes.len() {
        found.extend(rules(model, id).into_iter().map(|rule| (id, rule, false)));
        found.extend(limits(model, id).into_iter().map(|limit| (id, limit, true)));
    }
    let mut sources: Vec<BTreeSet<NodeId>> = Vec::new();
    for id in 0..model.nodes.len() {
        let bounds = model.field(id).into_iter().flat_map(Field::bounds);
        let exprs = bounds.flat_map(|bounds| [&bounds.low, &bounds.high]);
        sources
            .push(exprs.flat_map(|expr| bearing_on(model, &sources, expr)).chain([id]).collect());
    }
    let guard = |(node, condition, is_limit): (NodeId, Expr, bool)| Guard {
        fields: bearing_on(model, &sources, &condition),
        is_budget: condition.contains(|op| matches!(op, Op::Fold(Arithmetic::Add, _))),
        counts_letters: condition.contains(|op| matches!(op, Op::Occurrences)),
        condition,
        node,
        is_limit,
    };
    found.into_iter().map(guard).collect()
}

/// `sources` has, for each earlier field, itself and all that bears on its range.
fn bearing_on(model: &Model, sources: &[BTreeSet<NodeId>], expr: &Expr) -> BTreeSet<NodeId> {
    let mut fields = expr.fields();
    expr.visit(&mut |inner| {
        let Op::Fold(_, parts) = &inner.op else { return };
        for part in parts {
            let series = model.outward(part.driver).take_while(|&id| id >= part.root);
            fields.extend(series.filter_map(|id| model.count(id)).flat_map(Expr::fields));
        }
    });
    fields.into_iter().flat_map(|id| &sources[id]).copied().collect()
}

fn rules(model: &Model, id: NodeId) -> Vec<Expr> {
    let mut rules = Vec::new();
    rules.extend(model.count(id).map(|count| Expr::number(0).at_most(count.clone())));
    match &model.nodes[id].kind {
        Construct::Require(condition) => rules.extend(condition.conjuncts().into_iter().cloned()),
        Construct::Field(_) if model.graph_of_vertex(id).is_some() => {}
        Construct::Field(field) => {
            rules.extend(of_field(field, model.count(id - 1).filter(|_| field.is_row)));
        }
        Construct::Repeat(repeat) => rules.extend(of_repeat(model, id, repeat)),
        Construct::Block | Construct::Either => {}
    }
    rules
}

/// `height` is that of the table whose row it is.
fn of_field(field: &Field, height: Option<&Expr>) -> Vec<Expr> {
    let mut rules = Vec::new();
    if let [Alternative::Numbers(bounds) | Alternative::Letters(_, bounds)] = &field.choices[..] {
        let has_values = bounds.low.clone().at_most(bounds.high.clone());
        match &field.length {
            Some(length) => rules.push(unless_none(length, has_values)),
            None => rules.push(has_values),
        }
        if let (Some(height), once @ [_, ..]) = (&field.length, field.once()) {
            let cells = height.clone().with(Arithmetic::Multiply, bounds.high.clone());
            rules.push(Expr::number(once.len() as i128).at_most(cells));
        }
    }
    if let Some(length) = field.length.as_ref().filter(|_| field.distinct) {
        let count = match height {
            Some(height) => height.clone().with(Arithmetic::Multiply, length.clone()),
            None => length.clone(),
        };
        rules.extend(capacity(field).map(|capacity| count.at_most(capacity)));
    }
    if let (Some(length), Some((times, _))) = (&field.length, &field.times) {
        let with = |arithmetic| length.clone().with(arithmetic, times.clone());
        let rest = vec![with(Arithmetic::Remainder), Expr::number(0)];
        rules.push(Expr::new(Op::Compare(Relation::Equal), rest));
        rules.extend(capacity(field).map(|capacity| with(Arithmetic::Divide).at_most(capacity)));
    }
    rules
}

fn unless_none(count: &Expr, rule: Expr) -> Expr {
    Expr::new(Op::Or, vec![count.clone().at_most(Expr::number(0)), rule])
}

/// At least as many as the field has different values.
fn capacity(field: &Field) -> Option<Expr> {
    let choices = field.choices.iter().take(20).map(|choice| match choice {
        Alternative::Word(_) => Expr::number(1),
        Alternative::Numbers(bounds) => bounds.count().with(Arithmetic::Max, Expr::number(0)),
        Alternative::Letters(alphabet, lengths) => {
            let letters = Expr::number(alphabet.letters.len() as i128);
            let longest = letters.with(Arithmetic::Power, lengths.high.clone());
            longest.with(Arithmetic::Multiply, RangeExpr::count(lengths))
        }
    });
    let is_whole = field.choices.len() <= 20 && field.once().is_empty();
    choices.reduce(|sum, more| sum.with(Arithmetic::Add, more)).filter(|_| is_whole)
}

fn of_repeat(model: &Model, id: NodeId, repeat: &Repeat) -> Vec<Expr> {
    let mut rules = repeat.graph.as_ref().map_or(Vec::new(), |it| of_graph(it, &repeat.count));
    let mut lines = model.nodes[id].children.clone();
    lines.retain(|&child| !matches!(model.nodes[child].kind, Construct::Require(_)));
    let single = |&child: &NodeId| model.field(child).filter(|field| field.length.is_none());
    let within = |capacity| unless_none(&repeat.count, repeat.count.clone().at_most(capacity));
    let distinct = lines.iter().filter_map(single).filter(|field| field.distinct);
    rules.extend(distinct.filter_map(capacity).map(within));
    if repeat.distinct && lines.len() <= 8 {
        let each: Option<Vec<_>> = lines.iter().map(|child| capacity(single(child)?)).collect();
        let all = each.into_iter().flatten().reduce(|all, it| all.with(Arithmetic::Multiply, it));
        rules.extend(all.map(within));
    }
    rules
}

fn of_graph(graph: &GraphSpec, edges: &Expr) -> Vec<Expr> {
    let (vertices, rules) = (graph.vertices.count(), graph.rules);
    let spanning = vertices.clone().plus(-1);
    let pairs = vertices.clone().with(Arithmetic::Multiply, spanning.clone());
    let mut found = vec![Expr::number(1).at_most(vertices.clone())];
    if rules.connected {
        found.push(spanning.clone().at_most(edges.clone()));
    }
    if rules.is_forest() {
        found.push(edges.clone().at_most(spanning));
    } else if rules.simple {
        let ways = Expr::number(if rules.has_both_ways() { 1 } else { 2 });
        found.push(edges.clone().at_most(pairs.with(Arithmetic::Divide, ways)));
    } else if !rules.allows_loops() {
        found.push(unless_none(edges, Expr::number(2).at_most(vertices)));
    }
    found
}

/// The most values of a field that an input is made with.
pub fn most_made(model: &Model, id: NodeId, field: &Field) -> i128 {
    if field.series == id && model.nodes[id].parent == ROOT {
        return MADE_IN_ONE_LIST;
    }
    let beside = model.fields().filter(|(_, other)| other.series == field.series).count();
    MADE_VALUES.min(MADE_IN_ROUNDS / beside as i128)
}

/// Without these, `t` tests of `n` values each, with no condition on their sum, would fill the memory.
fn limits(model: &mut Model, id: NodeId) -> Vec<Expr> {
    let Some(field) = model.field(id) else { return Vec::new() };
    let (is_list, is_string) = (field.length.is_some(), field.alphabet().is_some());
    let mut terms = vec![(Expr::number(1), most_made(model, id, field))];
    if is_string {
        let value = Expr::new(if is_list { Op::Element(id) } else { Op::Name(id) }, Vec::new());
        terms.push((Expr::new(Op::Len, vec![value]), MADE_LETTERS));
    }
    let root = model.outward(id).last().unwrap_or(id);
    let limit = |(term, most)| {
        let part = model.fold(root, id, is_list, term);
        model.folded(Arithmetic::Add, vec![part]).at_most(Expr::number(most))
    };
    terms.into_iter().map(limit).collect()
}
