//! Inputs that are known to break a common algorithm or library, each in a file of its own.

mod buckets;
mod diamonds;
mod dijkstra;
mod divisors;
mod growth;
mod huge_test;
mod low_bits;
mod probe_chain;
mod pseudoprimes;
mod quicksort;
mod spfa;
mod staircase;
mod thue_morse;
mod union_find;

use super::blueprint::{Pick, Style};
use super::family::Family;
use super::order::Arrangement;
use super::script::{self, EdgeScript, Script, Series};
use super::volume::Sizes;
use crate::format::model::Field;
use crate::format::model::expr::NodeId;
use crate::format::study::Spec;
use crate::format::study::role::Purpose;

/// The short ones come first, since the time may run out.
const ALL: [&[Hack]; 14] = [
    thue_morse::HACKS,
    pseudoprimes::HACKS,
    growth::HACKS,
    diamonds::HACKS,
    buckets::HACKS,
    probe_chain::HACKS,
    huge_test::HACKS,
    spfa::HACKS,
    dijkstra::HACKS,
    union_find::HACKS,
    divisors::HACKS,
    staircase::HACKS,
    quicksort::HACKS,
    low_bits::HACKS,
];
/// With fewer values, even quadratic time is no trouble.
const LEAST_COUNT: i128 = 5000;

struct Hack {
    name: &'static str,
    /// What it attacks, and the usual cure.
    cure: &'static str,
    /// Says whether the format has a field that fits.
    aim: fn(&mut Target) -> bool,
}

/// A random input at the limits, which a hack makes over.
struct Target<'a> {
    spec: &'a Spec,
    styles: Vec<Style>,
    sizes: Sizes,
}

/// The hacks that fit a format, as families.
pub fn families(spec: &Spec, random: &Family) -> Vec<Family> {
    let family = |hack: &Hack| {
        let (styles, sizes) = (random.styles.clone(), Sizes(random.reached.clone()));
        let mut target = Target { spec, styles, sizes };
        (hack.aim)(&mut target).then(|| {
            let Target { styles, sizes, .. } = target;
            Family { name: hack.name.into(), version: 1, styles, reached: sizes.0 }
        })
    };
    ALL.into_iter().flatten().filter_map(family).collect()
}

pub fn cure(name: &str) -> Option<&'static str> {
    ALL.into_iter().flatten().find(|hack| hack.name == name).map(|hack| hack.cure)
}

impl Target<'_> {
    /// Gives `script` to every long list or column of values that it has something for.
    fn fill_values(&mut self, script: Script) -> bool {
        let (spec, mut has_fit) = (self.spec, false);
        for (id, field) in spec.model.fields().filter(|(_, field)| script::is_scriptable(field)) {
            let (role, count) = (spec.roles[id], self.sizes.count(spec, field.series));
            let is_position = role.is_index && field.length.is_none();
            let is_value = matches!(role.purpose, Purpose::Value) && field.places == 0;
            let series = Series {
                range: spec.widest[id],
                count: count.min(1 << 20) as usize,
                is_distinct: field.distinct,
                seed: 0,
            };
            if is_value
                && !is_position
                && spec.model.graph(field.series).is_none()
                && count >= LEAST_COUNT
                && script(&series).is_some()
            {
                self.styles[id].script = Some(script);
                has_fit = true;
            }
        }
        has_fit
    }

    /// Gives `script` to every large graph that has about two edges for each vertex, or can have.
    fn fill_graphs(&mut self, script: EdgeScript, needs_weights: bool) -> bool {
        let (spec, mut has_fit) = (self.spec, false);
        for id in 0..self.styles.len() {
            let Some(graph) = spec.model.graph(id) else { continue };
            let weights = script::weight_of(&spec.model, id).map(|weight| spec.widest[weight]);
            let has_weights = weights.is_some_and(|it| it.low <= 1 && it.high >= LEAST_COUNT);
            let edges = self.sizes.count(spec, id);
            if edges < LEAST_COUNT || graph.rules.is_forest() || needs_weights && !has_weights {
                continue;
            }
            for vertices in graph.vertices.high.fields() {
                self.cap(vertices, edges / 2);
            }
            self.styles[id].edges = Some(script);
            has_fit = true;
        }
        has_fit
    }

    /// The same for queries that each name two vertices. Those of the first kind come first.
    fn fill_pairs(&mut self, scripts: [Script; 2]) -> bool {
        let (spec, mut has_fit) = (self.spec, false);
        for id in script::pairs(spec).filter(|&id| spec.roles[id].is_index) {
            let repeat = spec.model.repeat_around(id).unwrap_or_default();
            if self.sizes.count(spec, repeat) >= LEAST_COUNT && spec.widest[id].high >= LEAST_COUNT
            {
                [self.styles[id].script, self.styles[id + 1].script] = scripts.map(Some);
                for choice in &mut self.styles[repeat..id] {
                    choice.pick = Pick::InTurn { is_reversed: false };
                    choice.order = Arrangement::Ascending;
                }
                has_fit = true;
            }
        }
        has_fit
    }

    /// The integers that are neither sizes nor positions, and may be `least` or more.
    fn plain_numbers(&self, least: i128) -> Vec<NodeId> {
        let spec = self.spec;
        let is_plain = |(id, field): &(NodeId, &Field)| {
            let role = spec.roles[*id];
            let is_an_integer = field.range().is_some() && field.places == 0 && !field.is_choosy();
            let is_a_value = role.purpose == Purpose::Value && !role.is_index;
            is_an_integer && is_a_value && spec.widest[*id].high >= least
        };
        spec.model.fields().filter(is_plain).map(|(id, _)| id).collect()
    }

    fn cap(&mut self, id: NodeId, most: i128) {
        self.styles[id].cap = self.styles[id].cap.min(most);
        self.sizes.0[id] = self.sizes.0[id].min(most);
    }
}

/// `count` values: each of `keys` once, and then all of them again and again.
fn cycled(keys: impl Iterator<Item = i128> + Clone, count: usize) -> Vec<i128> {
    keys.cycle().take(count).collect()
}

/// The first positive multiple of `step` in the range, and how many there are from that on.
fn multiples(series: &Series, step: i128) -> (i128, usize) {
    let first = (series.range.low.max(1) - 1) / step + 1;
    let available = (series.range.high / step - first + 1).clamp(0, series.count as i128);
    (first.saturating_mul(step), available as usize)
}
