//! Removes some of the things that a size counts, from everything that depends on that size.
//!
//! Removing position 2 of `n` lowers `n`, deletes `a[2]` from every list of `n`, and lowers each
//! index `l: 1..=n` that lies past it.

use rustc_hash::FxHashSet;

use super::links::{Linear, Links};
use crate::format::model::Model;
use crate::format::model::expr::NodeId;
use crate::format::run::values::{Content, Entry, Value};
use crate::shape::{Components, Rules};

/// What becomes of the values that point at positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum References {
    /// They follow what they point at. A vertex that goes is merged into a neighbour.
    Follow,
    /// The same, but a round or an edge that points at something that goes, goes with it.
    Drop,
    /// They were not positions after all, like the `k` of a window.
    Stay,
}

pub struct Removal<'a> {
    model: &'a Model,
    links: &'a [Links],
    entries: &'a [Entry],
    size: NodeId,
    references: References,
    /// For each position from zero.
    goes: Vec<bool>,
    /// How many go before each position, and in all.
    gone_before: Vec<u32>,
    /// The position that stands in for one that goes, if any does.
    replacements: Vec<Option<u32>>,
    out: Vec<Entry>,
}

/// The hints for `entries` without the positions that `goes` marks, of the size at the index `at`.
pub fn hints_without(
    model: &Model,
    links: &[Links],
    entries: &[Entry],
    at: usize,
    mut goes: Vec<bool>,
    references: References,
) -> Vec<Entry> {
    let size = entries[at].node();
    let end = (at + 1..entries.len()).find(|&it| {
        entries[it].node() == size
            || !model.encloses(model.nodes[size].parent, entries[it].node())
            || entries[it].node() == model.nodes[size].parent
    });
    let end = end.unwrap_or(entries.len());
    keep_connected(model, links, &entries[at..end], &mut goes);
    let mut gone_before = vec![0];
    for &goes in &goes {
        gone_before.push(gone_before[gone_before.len() - 1] + u32::from(goes));
    }
    let (replacements, mut out) = (vec![None; goes.len()], Vec::with_capacity(entries.len()));
    out.extend_from_slice(&entries[..at]);
    let mut removal =
        Removal { model, links, entries, size, references, goes, gone_before, replacements, out };
    removal.copy(at, end);
    removal.out.extend_from_slice(&entries[end..]);
    removal.out
}

/// The two vertices of each round of the graph whose group starts `entries`.
fn edges(entries: &[Entry]) -> impl Iterator<Item = (i128, i128)> {
    let id = entries[0].node();
    let inside = entries.iter().take_while(move |entry| entry.node() >= id).enumerate();
    let inside = inside.take_while(move |(at, it)| {
        *at == 0 || it.node() != id || matches!(it.content, Content::Round { .. })
    });
    inside
        .filter(move |(_, entry)| entry.node() == id + 1)
        .filter_map(|(at, it)| it.number().zip(entries[at + 1].number()))
}

/// If the size counts the edges of a connected graph, keeps those without which it falls apart.
fn keep_connected(model: &Model, links: &[Links], scope: &[Entry], goes: &mut [bool]) {
    let size = scope[0].node();
    let is_counted = |it: &Entry| {
        let id = it.node();
        model.graph(id).is_some_and(|graph| graph.rules.connected)
            && links[id].count.is_some_and(|it| (it.size, it.factor, it.offset) == (size, 1, 0))
            && links[id + 1].index.is_none_or(|index| index.0 != size)
    };
    let Some(start) = scope.iter().position(is_counted) else { return };
    let edges: Vec<_> = edges(&scope[start..]).collect();
    let first = edges.iter().map(|edge| edge.0.min(edge.1)).min().unwrap_or(0);
    let mut components = Components::new(edges.len() + 1);
    for is_spare in [false, true] {
        for (goes, &(from, to)) in goes.iter_mut().zip(&edges).filter(|it| *it.0 == is_spare) {
            *goes &= !components.join((from - first) as usize, (to - first) as usize);
        }
    }
}

impl Removal<'_> {
    fn gone(&self) -> u32 {
        self.gone_before[self.goes.len()]
    }

    /// Whether the item at `position`, from zero, of something as long as `linear` goes.
    fn loses(&self, linear: Option<Linear>, position: usize) -> bool {
        let Some(linear) = linear.filter(|it| it.size == self.size) else { return false };
        // A list of `n - 1` parents has no item for vertex 1, so item 0 belongs to position 1.
        let lacking = (-linear.offset / linear.factor).max(0) as usize;
        let position = position / linear.factor as usize + lacking;
        let Some(&goes) = self.goes.get(position) else { return false };
        // If vertex 1 goes all the same, the first vertex that stays becomes the root and loses its item.
        let owed = self.gone_before[lacking] as usize;
        goes || position - lacking - (self.gone_before[position] as usize - owed) < owed
    }

    /// The position from zero that a value of the node points at.
    fn target(&self, entry: &Entry) -> Option<usize> {
        let (_, first) = self.links[entry.node()].index.filter(|it| it.0 == self.size)?;
        usize::try_from(entry.number()?.checked_sub(first)?)
            .ok()
            .filter(|_| self.references != References::Stay)
    }

    fn points_at_gone(&self, entry: &Entry) -> bool {
        self.target(entry).is_some_and(|target| self.goes.get(target) == Some(&true))
    }

    fn renumbered(&self, entry: &Entry) -> Entry {
        let content = match (entry.value(), self.target(entry)) {
            (Some(Value::Number(number)), _) if entry.node() == self.size => {
                Value::Number(number - i128::from(self.gone()))
            }
            (Some(Value::Number(number)), Some(target)) => {
                let replacement = self
                    .replacements
                    .get(target)
                    .copied()
                    .flatten()
                    .map_or(target, |replacement| replacement as usize);
                let new = replacement - self.gone_before[replacement.min(self.goes.len())] as usize;
                Value::Number(number - target as i128 + new as i128)
            }
            (Some(Value::Text(text)), _) => {
                let own = Some(Linear { size: self.size, factor: 1, offset: 0 });
                let length =
                    if entry.node() == self.size { own } else { self.links[entry.node()].length };
                if length.is_none_or(|it| it.size != self.size) {
                    return entry.clone();
                }
                let kept = text.iter().enumerate().filter(|&(at, _)| !self.loses(length, at));
                Value::Text(kept.map(|(_, &letter)| letter).collect())
            }
            _ => return entry.clone(),
        };
        Entry::new(entry.node(), entry.position(), Content::Value(content))
    }

    fn copy(&mut self, mut at: usize, end: usize) {
        while at < end {
            let entry = &self.entries[at];
            self.out.push(self.renumbered(entry));
            let (id, is_group) = (entry.node(), matches!(entry.content, Content::Group { .. }));
            if !is_group || self.model.count(id).is_none() {
                at += 1;
                continue;
            }
            let has_vertices = self
                .model
                .graph(id)
                .filter(|_| self.links[id + 1].index.is_some_and(|it| it.0 == self.size));
            match has_vertices {
                Some(graph) => self.copy_graph(at, graph.rules),
                None => self.copy_series(at),
            }
            at = entry.end(at);
        }
    }

    /// The index of each element or round of the group at `start`.
    fn items(&self, start: usize) -> Vec<usize> {
        let end = self.entries[start].end(start);
        let next = |&at: &usize| self.entries.get(at).map(|entry| entry.end(at));
        std::iter::successors(Some(start + 1), next).take_while(|&at| at < end).collect()
    }

    fn copy_series(&mut self, start: usize) {
        let (entries, id, items) = (self.entries, self.entries[start].node(), self.items(start));
        let count = self.links[id].count;
        let is_tied = count.is_some_and(|it| it.size == self.size);
        let field = self.model.field(id).filter(|_| is_tied);
        let is_permutation = field.is_some_and(|it| it.distinct && !it.is_row);
        let has_each_value = is_permutation || field.is_some_and(|it| it.times.is_some());
        if field.is_some_and(|it| it.is_parents) {
            self.inherit_in_any_order(&items);
        }
        let (mut dropped, kept_from) = (0, self.out.len());
        for (position, &at) in items.iter().enumerate() {
            let item = &entries[at..entries[at].end(at)];
            let goes = match self.references {
                // To remove 2 from the permutation `2 3 1`, this way deletes the value 2, and the
                // other ways delete the second place.
                References::Drop if has_each_value && self.target(&item[0]).is_some() => {
                    self.points_at_gone(&item[0])
                }
                References::Drop if !is_tied => item.iter().any(|entry| self.points_at_gone(entry)),
                _ => self.loses(count, position),
            };
            if !goes {
                self.copy(at, at + item.len());
            } else if is_tied {
                self.inherit(item, position, count);
            } else {
                dropped += 1;
            }
        }
        // What is left of a permutation is renumbered by rank: `5 1 4` becomes `3 1 2`.
        if is_permutation
            && self.references == References::Follow
            && items.first().is_some_and(|&at| self.target(&entries[at]).is_some())
        {
            let kept =
                items.iter().enumerate().filter(|&(position, _)| !self.loses(count, position));
            let mut ranks: Vec<_> =
                kept.filter_map(|(_, &at)| entries[at].number()).zip(kept_from..).collect();
            ranks.sort_unstable();
            let first = self.links[id].index.map_or(1, |index| index.1);
            for (rank, (_, at)) in (first..).zip(ranks) {
                self.out[at].content = Content::Value(Value::Number(rank));
            }
        }
        self.lower_count(id, dropped);
    }

    /// The children of a vertex that goes from a list of parents pass to its parent.
    fn inherit(&mut self, item: &[Entry], position: usize, count: Option<Linear>) {
        let parent = item
            .iter()
            .find(|entry| self.links[entry.node()].is_parent)
            .and_then(|it| self.target(it));
        let vertex = position + count.map_or(0, |it| (-it.offset).max(0) as usize);
        if let Some(parent) = parent.filter(|&it| it < vertex && vertex < self.replacements.len()) {
            self.replacements[vertex] = self.replacements[parent].or(Some(parent as u32));
        }
    }

    /// The same for `parents`, where a child may come before its parent.
    fn inherit_in_any_order(&mut self, items: &[usize]) {
        let mut merged = Components::new(self.goes.len());
        for (vertex, &at) in (1..self.goes.len()).zip(items) {
            let parent = self.target(&self.entries[at]).filter(|&it| it < self.goes.len());
            if let (Some(parent), true) = (parent, self.goes[vertex]) {
                merged.join(parent, vertex);
            }
        }
        for vertex in (0..self.goes.len()).filter(|&vertex| self.goes[vertex]) {
            self.replacements[vertex] = Some(merged.leader(vertex) as u32);
        }
    }

    /// Lowers the field that counts the series `id`, as `m` when edges went with a vertex.
    fn lower_count(&mut self, id: NodeId, lost: usize) {
        let Some(count) = self.links[id].count.filter(|it| it.size != self.size && lost > 0) else {
            return;
        };
        let size = self.out.iter_mut().rev().find(|entry| entry.node() == count.size);
        if let Some(Content::Value(Value::Number(size))) = size.map(|entry| &mut entry.content) {
            *size -= lost as i128 / count.factor;
        }
    }

    /// A vertex that goes is merged into a neighbour. Edges that become loops or twins go too.
    fn copy_graph(&mut self, start: usize, rules: Rules) {
        let (entries, rounds) = (self.entries, self.items(start));
        let ends = |removal: &Self, at: usize| {
            removal
                .target(&entries[at + 1])
                .zip(removal.target(&entries[at + 2]))
                .filter(|it| it.0.max(it.1) < removal.goes.len())
        };
        let mut merged = Components::new(self.goes.len());
        let mut contracted = vec![false; rounds.len()];
        for (round, &at) in
            rounds.iter().enumerate().filter(|_| self.references == References::Follow)
        {
            let Some((from, to)) = ends(self, at) else { continue };
            let (from, to) = (merged.leader(from), merged.leader(to));
            if self.goes[from] || self.goes[to] {
                contracted[round] = true;
                if self.goes[to] {
                    merged.join(from, to)
                } else {
                    merged.join(to, from)
                };
            }
        }
        for vertex in (0..self.goes.len()).filter(|&vertex| self.goes[vertex]) {
            self.replacements[vertex] = Some(merged.leader(vertex) as u32);
        }
        let (mut seen, mut dropped) = (FxHashSet::default(), 0);
        for (&at, is_contracted) in rounds.iter().zip(contracted) {
            let is_lost = ends(self, at).is_some_and(|(from, to)| {
                let (from, to) = (merged.leader(from), merged.leader(to));
                self.goes[from]
                    || self.goes[to]
                    || from == to && !rules.allows_loops()
                    || rules.simple && !seen.insert(rules.key((from as u64, to as u64)))
            });
            if is_contracted || is_lost {
                dropped += 1;
                continue;
            }
            let first = self.out.len() + 1;
            self.copy(at, entries[at].end(at));
            if let [from, to, ..] = &mut self.out[first..]
                && rules.ordered
                && from.number() > to.number()
            {
                std::mem::swap(&mut from.content, &mut to.content);
            }
        }
        self.lower_count(entries[start].node(), dropped);
    }
}
