//! The layouts of large inputs: how sizes that limit each other are shared out, as between one huge
//! test and many small ones.

use std::collections::BTreeSet;

use super::size_search::{SizeSearch, UNCAPPED, capped};
use crate::format::model::Construct;
use crate::format::model::expr::{Arithmetic, Expr, NodeId, Op};
use crate::format::study::Spec;
use crate::format::study::role::Purpose;

/// Only so many sizes get a layout that favours them.
const MAX_FAVOURED: usize = 5;
/// Only so many get layouts in which they are shorter than the rest.
const MAX_SHORTENED: usize = 2;
/// A ceiling above this is a value, such as a coordinate, and not a count of things.
const MAX_COUNTING_CEILING: i128 = 10_000_000;

/// Each size is as large as its cap and the sizes before it allow.
#[derive(Clone)]
pub struct Layout {
    pub name: String,
    pub kind: LayoutKind,
    /// For each node.
    pub caps: Vec<i128>,
    /// What each node then comes to.
    pub reached: Vec<i128>,
}

/// What a layout is hard for, which decides the values that fill it.
#[derive(Clone, Copy)]
pub enum LayoutKind {
    Plain,
    Sparse,
    /// One size takes all that it can from the others.
    Crowded,
    /// A shorter text or list may match a longer one at every place.
    Matching,
    /// Values that limit each other are all as large as they can be together.
    Balanced,
}

impl Layout {
    fn new(size_search: &SizeSearch, name: &str, kind: LayoutKind, caps: Vec<i128>) -> Self {
        Self { name: name.into(), kind, reached: size_search.reached(&caps), caps }
    }
}

/// Whether `bench --scaling` should halve the field.
pub fn scales(spec: &Spec, id: NodeId) -> bool {
    let role = spec.roles[id];
    role.is_size()
        || role.purpose == Purpose::Ceiling && spec.widest[id].high <= MAX_COUNTING_CEILING
}

/// The main layout, and the others that are worth a test.
pub fn layouts(spec: &Spec) -> (Layout, Vec<Layout>) {
    let size_search = &SizeSearch::new(spec, &[]);
    let uncapped = vec![UNCAPPED; spec.roles.len()];
    let tests =
        size_search.fields.iter().copied().find(|&id| spec.roles[id].purpose == Purpose::Tests);
    let mut inner = size_search.fields.clone();
    inner.retain(|&id| Some(id) != tests);
    let mut base = uncapped.clone();
    let mut others = Vec::new();
    if let Some(tests) = tests {
        let with_one_test = size_search.reached(&capped(&uncapped, &[tests], 1));
        let with_most_tests = size_search.reached(&uncapped);
        if inner.iter().any(|&id| with_one_test[id] > with_most_tests[id]) {
            base[tests] = 1;
            let some = capped(&uncapped, &[tests], with_most_tests[tests].max(0).isqrt());
            others.push(Layout::new(
                size_search,
                "many-tests",
                LayoutKind::Crowded,
                size_search.balanced(&uncapped, &inner),
            ));
            others.push(Layout::new(
                size_search,
                "some-tests",
                LayoutKind::Plain,
                size_search.balanced(&some, &inner),
            ));
        }
        others.push(Layout::new(
            size_search,
            "tiny-tests",
            LayoutKind::Plain,
            capped(&uncapped, &inner, 0),
        ));
    }
    let main = Layout::new(size_search, "", LayoutKind::Plain, size_search.balanced(&base, &inner));
    for id in 0..spec.roles.len() {
        others.extend(of_graph(size_search, id, &main));
    }
    for &id in inner.iter().take(MAX_FAVOURED) {
        let (name, caps) =
            (format!("most-{}", spec.label(id)), size_search.favouring(id, &main.caps, &inner));
        let favoured = Layout::new(size_search, &name, LayoutKind::Crowded, caps);
        others.extend((favoured.reached[id] > main.reached[id]).then_some(favoured));
    }
    for id in needle_sizes(size_search, &inner, &main).into_iter().take(MAX_SHORTENED) {
        for (how, cap) in [("half", main.reached[id] / 2), ("short", 2)] {
            let name = format!("{how}-{}", spec.label(id));
            others.push(Layout::new(
                size_search,
                &name,
                LayoutKind::Matching,
                capped(&main.caps, &[id], cap),
            ));
        }
    }
    others.extend(of_rival_values(size_search, &main));
    let mut kept: Vec<Layout> = Vec::new();
    for sizes in others {
        let is_new = kept
            .iter()
            .chain([&main])
            .all(|it| it.reached != sizes.reached && it.name != sizes.name);
        kept.extend((is_new && sizes.reached.iter().any(|&it| it > 0)).then_some(sizes));
    }
    (main, kept)
}

/// For each `sum` that `existing` layouts only share out, one in which a single element takes it
/// all. Each comes with the fields of that element.
pub fn undivided(spec: &Spec, existing: &[&Layout]) -> Vec<(Layout, Vec<NodeId>)> {
    let mut found: Vec<(Layout, Vec<NodeId>)> = Vec::new();
    let elements = Vec::from_iter(summed_fields(spec).into_iter().take(MAX_FAVOURED));
    for element in &elements {
        let sharing = SizeSearch::new(spec, &elements.concat());
        // Only the main layout is sure to be filled with the greatest values.
        let has_values = element.iter().any(|&id| !spec.roles[id].is_size());
        let layouts = existing.iter().take(if has_values { 1 } else { existing.len() });
        let mut known: Vec<_> = layouts.map(|layout| sharing.reached(&layout.caps)).collect();
        let greedy = SizeSearch { greedy: element.clone(), ..sharing };
        for &id in element.iter().take(MAX_SHORTENED) {
            let caps = greedy.favouring(id, &vec![UNCAPPED; spec.roles.len()], &greedy.fields);
            let name = format!("one-huge-{}", spec.label(id));
            let layout = Layout::new(&greedy, &name, LayoutKind::Plain, caps);
            if !known.iter().any(|it| element.iter().all(|&id| it[id] >= layout.reached[id])) {
                known.push(layout.reached.clone());
                found.push((layout, element.clone()));
            }
        }
    }
    found
}

/// The fields of each term that a condition sums up: `h` and `w` for `sum(h * w)`.
fn summed_fields(spec: &Spec) -> BTreeSet<Vec<NodeId>> {
    let is_counting = |op: &Op| matches!(op, Op::Compare(_) | Op::CompareText(_) | Op::Occurrences);
    let mut terms = BTreeSet::new();
    for node in &spec.model.nodes {
        let Construct::Require(condition) = &node.kind else { continue };
        condition.visit(&mut |expr| {
            let Op::Fold(Arithmetic::Add, parts) = &expr.op else { return };
            for part in parts.iter().filter(|part| !part.term.contains(is_counting)) {
                terms
                    .insert(part.term.fields().into_iter().filter(|&id| id >= part.root).collect());
            }
        });
    }
    terms
}

/// The most edges on the fewest vertices, and no more edges than a tree has.
fn of_graph(size_search: &SizeSearch, id: NodeId, main: &Layout) -> Vec<Layout> {
    let model = &size_search.spec.model;
    let Some((graph, count)) = model.graph(id).zip(model.count(id)) else { return Vec::new() };
    let vertices: Vec<_> = graph.vertices.high.fields().into_iter().collect();
    let Some(edges) = count.fields().into_iter().find(|it| !vertices.contains(it)) else {
        return Vec::new();
    };
    let most = vertices.iter().map(|&it| main.reached[it]).max().unwrap_or(0);
    let mut dense = size_search.lowest_cap_for(edges, &main.caps, &vertices);
    for &vertex in &vertices {
        // Where edges may repeat, one vertex would do.
        dense[vertex] = dense[vertex].max(main.reached[edges].isqrt());
    }
    vec![
        Layout::new(size_search, "dense", LayoutKind::Plain, dense),
        Layout::new(
            size_search,
            "sparse",
            LayoutKind::Sparse,
            capped(&main.caps, &[edges], (most - 1).max(0)),
        ),
    ]
}

/// The sizes of what may be searched for in something longer: those that another size bounds, or
/// else the lengths of two texts.
fn needle_sizes(size_search: &SizeSearch, inner: &[NodeId], main: &Layout) -> Vec<NodeId> {
    let Spec { model, roles, .. } = size_search.spec;
    let counts_edges = |id: NodeId| {
        let mut graphs = (0..roles.len()).filter(|&it| model.graph(it).is_some());
        graphs.any(|graph| model.count(graph).is_some_and(|count| count.fields().contains(&id)))
    };
    let is_candidate = |&id: &NodeId| {
        roles[id].purpose == Purpose::Size && roles[id].is_single && !counts_edges(id)
    };
    let is_bounded = |&id: &NodeId| {
        let earlier: Vec<_> = inner.iter().copied().filter(|&other| other < id).collect();
        size_search.reached(&capped(&main.caps, &earlier, main.reached[id] / 2))[id]
            < main.reached[id]
    };
    let bounded: Vec<_> = inner.iter().copied().filter(is_candidate).filter(is_bounded).collect();
    if !bounded.is_empty() {
        return bounded;
    }
    let texts =
        model.fields().filter(|(_, field)| field.alphabet().is_some() && field.long.is_none());
    let lengths = texts.filter_map(|(id, field)| match roles[id].is_size() {
        true => Some(id),
        false => field.bounds().next()?.high.fields().pop_last(),
    });
    let lengths: BTreeSet<_> = lengths.filter(is_candidate).collect();
    if lengths.len() > 1 { lengths.into_iter().rev().collect() } else { Vec::new() }
}

/// Under `a * b <= 1e18`, the greatest `a` leaves nothing to `b`.
fn of_rival_values(size_search: &SizeSearch, main: &Layout) -> Option<Layout> {
    let spec = size_search.spec;
    let is_lone_number = |&id: &NodeId| {
        let is_number = spec.model.field(id).is_some_and(|field| field.range().is_some());
        is_number && spec.roles[id].purpose == Purpose::Value && !spec.model.is_list(id)
    };
    let earlier_rivals = |id: NodeId| {
        let conditions = spec.guards(id).filter(|it| !it.is_limit).map(|it| &it.condition);
        let ends = spec.model.field(id).and_then(|field| field.range()).map(|range| &range.high);
        let is_computed = |it: &&Expr| it.contains(|op| matches!(op, Op::Arithmetic(_)));
        let mentioned = conditions.chain(ends).filter(is_computed).flat_map(Expr::fields);
        mentioned.filter(move |&other| other < id).filter(is_lone_number)
    };
    let pairs = (0..spec.roles.len()).filter(is_lone_number);
    let pairs = pairs.flat_map(|id| earlier_rivals(id).flat_map(move |other| [other, id]));
    let rivals = Vec::from_iter(BTreeSet::from_iter(pairs));
    if rivals.is_empty() {
        return None;
    }
    let size_search = &SizeSearch::new(spec, &rivals);
    let caps = size_search.balanced(&main.caps, &rivals);
    (caps != main.caps)
        .then(|| Layout::new(size_search, "greatest-together", LayoutKind::Balanced, caps))
}
