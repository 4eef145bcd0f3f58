//! Writes lines of two vertices as a tree or a graph.

use super::Writer;
use super::range::Side;
use crate::formula::Relation;
use crate::model::{Cell, GraphFact, Id, Item, Repeat};

impl Writer<'_> {
    /// Says whether the repeat was one of edges. `is_distinct` if no two of its lines are the same.
    pub(super) fn graph(&mut self, repeat: &Repeat, count: &str, is_distinct: bool) -> bool {
        let ([Item::Line(cells)], false) = (&repeat.body[..], repeat.is_of_tests) else {
            return false;
        };
        let [Cell::Value(from), Cell::Value(to), others @ ..] = &cells[..] else { return false };
        let Some((vertices, size)) = self.vertices([*from, *to]) else { return false };
        let has = |fact| {
            self.input
                .graph
                .iter()
                .zip(&self.is_graph_fact_used)
                .any(|(it, is_used)| it.0 == fact && (!is_used || fact == GraphFact::Tree))
        };
        let is_tree =
            count == format!("{size}-1") && (has(GraphFact::Tree) || has(GraphFact::Connected));
        let is_first = !self
            .written
            .lines
            .iter()
            .any(|line| line.trim().starts_with("graph(") || line.trim().starts_with("tree("));
        let has_facts = self.input.graph.iter().any(|it| it.0 != GraphFact::Tree);
        if !is_tree && !(is_first && (has_facts || self.input.has_edges && count != "q")) {
            return false;
        }
        let between = self.conditions_between(*from, *to);
        let relates =
            |relation| between.iter().any(|&at| self.input.conditions[at].relation == relation);
        let is_ordered = relates(Relation::Less) || relates(Relation::AtMost);
        let is_loopless =
            has(GraphFact::Loopless) || relates(Relation::Less) || relates(Relation::Unequal);
        let is_simple = is_loopless && is_distinct || has(GraphFact::NoTwins);
        if !is_simple && !is_tree && is_distinct {
            return false;
        }
        let is_acyclic = has(GraphFact::Acyclic);
        // That no pair comes twice still allows `1 2` beside `2 1`.
        let is_directed = !is_ordered
            && (self.input.has_directions && (is_simple || is_acyclic)
                || is_simple && !has(GraphFact::NoTwins));
        let rules = [
            (is_simple && !is_tree, " simple"),
            (is_loopless && !is_simple && !is_tree, " loopless"),
            (has(GraphFact::Connected) && !is_tree, " connected"),
            (is_directed && !is_tree, " directed"),
            (is_acyclic && !is_tree, " acyclic"),
            (is_ordered, " ordered"),
        ];
        let mut line = if is_tree {
            format!("tree({vertices})")
        } else {
            format!("graph({vertices}, {count})")
        };
        line.extend(rules.into_iter().filter(|it| it.0).map(|it| it.1));
        if is_tree {
            self.use_graph_facts(&[
                GraphFact::Tree,
                GraphFact::Connected,
                GraphFact::Loopless,
                GraphFact::NoTwins,
            ]);
        } else {
            self.note_doubts(&line);
            self.use_graph_facts(&[GraphFact::Connected, GraphFact::Loopless, GraphFact::Acyclic]);
            // The notation cannot allow loops and forbid twins, so then that sentence stays to be checked.
            self.use_graph_facts(&Vec::from_iter(is_loopless.then_some(GraphFact::NoTwins)));
        }
        between.into_iter().for_each(|at| self.is_condition_used[at] = true);
        [*from, *to].into_iter().for_each(|end| self.use_bounds(end));
        if !others.is_empty() {
            let outer = self.scope.len();
            let (fields, conditions) = self.line(others);
            line += &format!(" {{ {} }}", [vec![fields], conditions].concat().join("; "));
            self.scope.truncate(outer);
        }
        self.push(line);
        true
    }

    /// Their range and its size, if both ends are plain numbers that run from 0 or 1 to a size.
    fn vertices(&self, ends: [Id; 2]) -> Option<(String, String)> {
        let is_plain = ends
            .iter()
            .map(|&id| &self.input.variables[id])
            .all(|it| !it.is_text && it.choices.is_empty() && !it.is_distinct && !it.is_sorted);
        // With `u < v`, only the first has the least vertex and only the second the greatest.
        let low = self.bound_as_text(ends[0], Side::Low).filter(|_| is_plain)?;
        let high = self.bound_as_text(ends[1], Side::High)?;
        let is_alike = self.bound_as_text(ends[0], Side::High).is_some_and(|it| {
            it == high || it == format!("{high}-1") || it.replace("-2", "-1") == high
        });
        let is_size =
            |size: &&str| is_alike && self.scope.iter().any(|&id| self.names[id] == *size);
        let starts_alike = self
            .bound_as_text(ends[1], Side::Low)
            .is_none_or(|it| it == low || !self.conditions_between(ends[0], ends[1]).is_empty());
        match &*low {
            "1" if starts_alike => {
                Some(&*high).filter(is_size).map(|size| (format!("1..={size}"), size.into()))
            }
            "0" if starts_alike => high
                .strip_suffix("-1")
                .filter(is_size)
                .map(|size| (format!("0..{size}"), size.into())),
            _ => None,
        }
    }

    /// The conditions `u ≠ v`, `u < v` and `u ≤ v`.
    fn conditions_between(&self, from: Id, to: Id) -> Vec<usize> {
        let is_between = |&at: &usize| {
            let condition = &self.input.conditions[at];
            let means = |side: &crate::formula::Expr, id| {
                side.name().is_some_and(|it| self.input.meant(it, condition.place).contains(&id))
            };
            let (left, right) = (&condition.left, &condition.right);
            means(left, from) && means(right, to) && condition.relation != Relation::Equal
                || means(left, to) && means(right, from) && condition.relation == Relation::Unequal
        };
        (0..self.input.conditions.len()).filter(is_between).collect()
    }

    pub(super) fn use_graph_facts(&mut self, facts: &[GraphFact]) {
        for (is_used, (fact, _)) in self.is_graph_fact_used.iter_mut().zip(&self.input.graph) {
            *is_used |= facts.contains(fact);
        }
    }

    /// The story may promise more than the line says.
    fn note_doubts(&mut self, line: &str) {
        let is_met = |doubt: &&String| {
            let promises = [
                ("simple", "simple"),
                ("connected", "connected"),
                (" any two ", "connected"),
                ("loop", "simple"),
                ("multiple", "simple"),
            ];
            let mut made = promises.iter().filter(|it| doubt.contains(it.0)).peekable();
            made.peek().is_some() && made.all(|it| line.contains(it.1))
        };
        self.written
            .checks
            .extend(self.input.doubts_on_graph.iter().filter(|it| !is_met(it)).cloned());
    }
}
