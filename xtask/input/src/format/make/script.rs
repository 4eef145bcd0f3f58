//! Values that are worked out for a whole list or repeat at once, instead of being drawn one by one.
//!
//! They are only wishes. One that the format does not allow gives way to the nearest that it does.

use super::blueprint::Style;
use crate::format::model::expr::NodeId;
use crate::format::model::interval::Interval;
use crate::format::model::{Field, Model, RangeExpr};
use crate::format::run::values::Values;
use crate::format::study::Spec;
use crate::shape::{Random, Rules, VertexPair, complete};

/// What a script knows of the values that it is to give.
pub struct Series {
    pub range: Interval,
    pub count: usize,
    pub is_distinct: bool,
    /// The same for all fields of one repeat, so that `x` and `y` can be of one point.
    pub seed: u64,
}

/// `None` if it has nothing for such a series.
pub type Script = fn(&Series) -> Option<Vec<i128>>;

/// Up to `2 * vertices - 3` different edges, each from a lower vertex to a higher, with a weight of
/// at most `2 * vertices`.
pub type EdgeScript = fn(vertices: u64) -> Vec<(VertexPair, i128)>;

/// Whether the field has one range of numbers, the same throughout its list or repeat, and takes any.
pub fn is_scriptable(field: &Field) -> bool {
    let is_fixed = |range: &RangeExpr| range.low.latest.max(range.high.latest) < field.series;
    let is_distinct_table = field.is_row && field.distinct;
    field.range().is_some_and(is_fixed)
        && !field.is_choosy()
        && !field.is_parents
        && !is_distinct_table
}

/// Two fields side by side in a round that have the same range: a point, or the ends of an edge.
pub fn pairs(spec: &Spec) -> impl Iterator<Item = NodeId> {
    let is_single = |id: NodeId| {
        spec.model.field(id).is_some_and(|field| field.length.is_none() && is_scriptable(field))
            && !spec.roles[id].is_single
            && !spec.roles[id].is_size()
            && spec.model.graph_of_vertex(id).is_none()
    };
    (1..spec.roles.len() - 1).filter(move |&id| {
        is_single(id)
            && is_single(id + 1)
            && spec.widest[id] == spec.widest[id + 1]
            && spec.model.field(id).is_some_and(|field| !field.ends_line)
    })
}

/// The first field after an edge's vertices, if that is a number.
pub fn weight_of(model: &Model, graph: NodeId) -> Option<NodeId> {
    let id = graph + 3;
    (id <= model.nodes[graph].last && model.field(id).is_some_and(is_scriptable)).then_some(id)
}

/// The values for those fields of `series` that have a script.
pub fn values(
    styles: &[Style],
    values: &Values,
    series: NodeId,
    random: &mut Random,
) -> Vec<(NodeId, Vec<i128>)> {
    let (model, count, mut seed) = (values.model, values.nodes[series].count, None);
    let mut scripted = Vec::new();
    for (id, style) in (series..).zip(&styles[series..=model.nodes[series].last]) {
        if let Some(script) = style.script
            && let Some(field) = model.field(id).filter(|it| it.series == series && count > 1)
            && let Some(range) = field.range().map(|range| values.interval(range))
            && !range.is_empty()
        {
            let seed = *seed.get_or_insert_with(|| random.bits());
            let made = script(&Series { range, count, is_distinct: field.distinct, seed });
            scripted.extend(made.map(|mut numbers| {
                if field.sorted {
                    numbers.sort_unstable();
                }
                (id, numbers)
            }));
        }
    }
    scripted
}

/// The script's own graph, if that has just so many edges. Otherwise its edges on as many of the
/// vertices as there are edges for, and then heavy edges that make the graph legal. The last vertex
/// is then left out, so that a search for it ends last.
pub fn graph(
    script: EdgeScript,
    (vertices, count): (u64, usize),
    rules: Rules,
    weights: Option<Interval>,
    random: &mut Random,
) -> Option<(Vec<VertexPair>, Vec<i128>)> {
    let count_of_edges = count as u64;
    let whole = (4..=count_of_edges).contains(&vertices).then(|| script(vertices));
    if let Some(whole) = whole.filter(|edges| edges.len() == count) {
        return Some(whole.into_iter().unzip());
    }
    let room = if rules.connected {
        (count_of_edges + 3).checked_sub(vertices)?
    } else {
        count_of_edges / 2
    };
    let heaviest = weights.map_or(i128::MAX, |weights| weights.high);
    let used = room.min(vertices - 1).min(u64::try_from(heaviest / 2).unwrap_or(u64::MAX));
    let (fewest, most) = rules.edge_counts(vertices);
    if used < 4 || !(fewest..=most).contains(&count_of_edges) {
        return None;
    }
    let (mut edges, mut weights): (Vec<_>, Vec<_>) = script(used).into_iter().unzip();
    edges.extend((used..vertices).filter(|_| rules.connected).map(|vertex| (0, vertex)));
    complete(random, rules, vertices, count, &mut edges);
    weights.resize(count, heaviest);
    Some((edges, weights))
}
