//! The families in which one kind of field has a shape of its own, while the others stay random.

use super::super::blueprint::{Style, Subset};
use super::super::extremes::{FORK, RANDOM, UNEVEN_FORK, WIDE};
use super::super::layout::Layout;
use super::super::numbers::Numbers;
use super::super::order::Arrangement;
use super::super::{points, script};
use super::FamilyList;
use crate::format::model::Field;
use crate::format::model::expr::NodeId;
use crate::format::study::role::Purpose;
use crate::shape::Pattern;

impl FamilyList<'_> {
    pub(super) fn add_shapes(&mut self, main: &Layout) {
        let spec = self.spec;
        let is_list = |&(id, field): &(NodeId, &Field)| {
            let role = spec.roles[id];
            self.is_value(id, field)
                && script::is_scriptable(field)
                && !role.is_single
                && (field.length.is_some()
                    || !role.is_index
                        && spec.model.nodes[field.series].last == id
                        && id == field.series + 1)
                && !field.sorted
        };
        let lists: Vec<_> = spec.model.fields().filter(is_list).map(|it| it.0).collect();
        let shapes = [
            ("two-runs", Numbers::Uniform, Arrangement::TwoRuns, 0),
            ("spike-at-end", Numbers::Uniform, Arrangement::SpikeAtEnd, 0),
            ("outliers", Numbers::Middle, Arrangement::AsDrawn, 3),
            ("skewed", Numbers::Skewed(2), Arrangement::AsDrawn, 0),
        ];
        for (name, numbers, order, outliers) in shapes.into_iter().filter(|_| !lists.is_empty()) {
            self.add(name.into(), &WIDE, main, |styles| {
                for &id in &lists {
                    styles[id] = Style { numbers, order, outliers, ..styles[id] };
                }
            });
        }
        if self.has_tree() {
            self.add("forked-path".into(), &FORK, main, |styles| {
                // The highest vertices are the ends of the two arms, by turns.
                let is_query = |&id: &NodeId| {
                    spec.roles[id].is_index && spec.roles[id].purpose == Purpose::Value
                };
                (0..styles.len())
                    .filter(is_query)
                    .for_each(|id| styles[id].numbers = Numbers::NearGreatest(99));
            });
        }
        let pairs: Vec<_> = script::pairs(spec).filter(|&id| !spec.roles[id].is_index).collect();
        let figures = [("convex", points::CONVEX), ("collinear", points::COLLINEAR)];
        for (name, figure) in figures.into_iter().filter(|_| !pairs.is_empty()) {
            self.add(name.into(), &RANDOM, main, |styles| {
                for &id in &pairs {
                    [styles[id].script, styles[id + 1].script] = figure.map(Some);
                }
            });
        }
    }

    /// The farthest that a search can have to go: along a path, or through a maze.
    pub(super) fn add_long_ways(&mut self, main: &Layout) {
        let spec = self.spec;
        let is_query = |id: NodeId, field| {
            self.is_value(id, field) && spec.roles[id].is_index && !spec.roles[id].is_single
        };
        // In `path` every query is of the last vertex, and `forked-path` is only half as deep.
        if self.has_tree() && spec.model.fields().any(|(id, field)| is_query(id, field)) {
            self.add("queries-on-a-path".into(), &UNEVEN_FORK, main, |_| {});
        }
        let rows = spec.model.fields().filter(|(id, _)| !spec.roles[*id].is_single);
        let mazes =
            rows.filter_map(|(id, field)| Some((id, floor_and_wall(&field.alphabet()?.letters)?)));
        let mazes: Vec<_> = mazes.collect();
        if !mazes.is_empty() {
            self.add("maze".into(), &RANDOM, main, |styles| {
                for &(id, pair) in &mazes {
                    styles[id].letters.pattern = Pattern::Corridor(0);
                    styles[id].letters.subset = Subset::Pair(pair);
                }
            });
        }
    }
}

/// By the usual signs, or else in their order if there are only two.
fn floor_and_wall(letters: &[u8]) -> Option<[u8; 2]> {
    let first_of = |usual: &[u8]| usual.iter().copied().find(|it| letters.contains(it));
    match (letters, first_of(b"."), first_of(b"#*Xx@")) {
        (_, Some(floor), Some(wall)) => Some([floor, wall]),
        (&[floor, wall], ..) => Some([floor, wall]),
        _ => None,
    }
}
