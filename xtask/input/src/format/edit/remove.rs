//! Removes some of the things that a size counts, from everything that follows that size.

use rustc_hash::FxHashSet;

use super::links::{Linear, Ties};
use crate::format::model::Model;
use crate::format::model::expr::SiteId;
use crate::format::run::sheet::{Content, Entry, Value};
use crate::shape::{Components, Rules};

/// What becomes of the values that point at positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointers {
    /// They follow what they point at. A vertex that goes is merged into a neighbour.
    Follow,
    /// The same, but a round or an edge that points at something that goes, goes with it.
    Drop,
    /// They were not positions after all, like the `k` of a window.
    Stay,
}

pub struct Removal<'a> {
    model: &'a Model,
    ties: &'a [Ties],
    log: &'a [Entry],
    size: SiteId,
    indices: Pointers,
    /// For each position from zero.
    goes: Vec<bool>,
    /// How many go before each position, and in all.
    gone_before: Vec<u32>,
    /// The position that stands in for one that goes, if any does.
    heirs: Vec<Option<u32>>,
    out: Vec<Entry>,
}

/// The hints for `log` without the positions that `goes` marks, of the size at the index `at`.
pub fn cut(
    model: &Model,
    ties: &[Ties],
    log: &[Entry],
    at: usize,
    mut goes: Vec<bool>,
    indices: Pointers,
) -> Vec<Entry> {
    let size = log[at].site();
    let end = (at + 1..log.len()).find(|&it| {
        log[it].site() == size
            || !model.encloses(model.sites[size].parent, log[it].site())
            || log[it].site() == model.sites[size].parent
    });
    let end = end.unwrap_or(log.len());
    keep_connected(model, ties, &log[at..end], &mut goes);
    let mut gone_before = vec![0];
    for &goes in &goes {
        gone_before.push(gone_before[gone_before.len() - 1] + u32::from(goes));
    }
    let (heirs, mut out) = (vec![None; goes.len()], Vec::with_capacity(log.len()));
    out.extend_from_slice(&log[..at]);
    let mut cut = Removal { model, ties, log, size, indices, goes, gone_before, heirs, out };
    cut.copy(at, end);
    cut.out.extend_from_slice(&log[end..]);
    cut.out
}

/// The two vertices of each round of the graph whose group starts `log`.
fn edges(log: &[Entry]) -> impl Iterator<Item = (i128, i128)> {
    let id = log[0].site();
    let inside = log.iter().take_while(move |entry| entry.site() >= id).enumerate();
    let inside = inside.take_while(move |(at, it)| {
        *at == 0 || it.site() != id || matches!(it.content, Content::Round { .. })
    });
    inside
        .filter(move |(_, entry)| entry.site() == id + 1)
        .filter_map(|(at, it)| it.number().zip(log[at + 1].number()))
}

/// When edges are what goes, spares those that a connected graph needs.
fn keep_connected(model: &Model, ties: &[Ties], scope: &[Entry], goes: &mut [bool]) {
    let size = scope[0].site();
    let is_counted = |it: &Entry| {
        let id = it.site();
        model.graph(id).is_some_and(|graph| graph.rules.connected)
            && ties[id].count.is_some_and(|it| (it.size, it.factor, it.offset) == (size, 1, 0))
            && ties[id + 1].index.is_none_or(|index| index.0 != size)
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
        // Of `n - 1` parents or gaps, the first belongs to the second position.
        let lacking = (-linear.offset / linear.factor).max(0) as usize;
        let position = position / linear.factor as usize + lacking;
        let Some(&goes) = self.goes.get(position) else { return false };
        let owed = self.gone_before[lacking] as usize;
        goes || position - lacking - (self.gone_before[position] as usize - owed) < owed
    }

    /// The position from zero that a value of the site points at.
    fn target(&self, entry: &Entry) -> Option<usize> {
        let (_, first) = self.ties[entry.site()].index.filter(|it| it.0 == self.size)?;
        usize::try_from(entry.number()?.checked_sub(first)?)
            .ok()
            .filter(|_| self.indices != Pointers::Stay)
    }

    fn points_at_gone(&self, entry: &Entry) -> bool {
        self.target(entry).is_some_and(|target| self.goes.get(target) == Some(&true))
    }

    fn renumbered(&self, entry: &Entry) -> Entry {
        let content = match (entry.value(), self.target(entry)) {
            (Some(Value::Number(number)), _) if entry.site() == self.size => {
                Value::Number(number - i128::from(self.gone()))
            }
            (Some(Value::Number(number)), Some(target)) => {
                let heir =
                    self.heirs.get(target).copied().flatten().map_or(target, |heir| heir as usize);
                let new = heir - self.gone_before[heir.min(self.goes.len())] as usize;
                Value::Number(number - target as i128 + new as i128)
            }
            (Some(Value::Text(text)), _) => {
                let own = Some(Linear { size: self.size, factor: 1, offset: 0 });
                let length =
                    if entry.site() == self.size { own } else { self.ties[entry.site()].length };
                if length.is_none_or(|it| it.size != self.size) {
                    return entry.clone();
                }
                let kept = text.iter().enumerate().filter(|&(at, _)| !self.loses(length, at));
                Value::Text(kept.map(|(_, &letter)| letter).collect())
            }
            _ => return entry.clone(),
        };
        Entry::new(entry.site(), entry.position(), Content::Value(content))
    }

    fn copy(&mut self, mut at: usize, end: usize) {
        while at < end {
            let entry = &self.log[at];
            self.out.push(self.renumbered(entry));
            let (id, is_group) = (entry.site(), matches!(entry.content, Content::Group { .. }));
            if !is_group || self.model.count(id).is_none() {
                at += 1;
                continue;
            }
            let has_vertices = self
                .model
                .graph(id)
                .filter(|_| self.ties[id + 1].index.is_some_and(|it| it.0 == self.size));
            match has_vertices {
                Some(graph) => self.copy_graph(at, graph.rules),
                None => self.copy_series(at),
            }
            at = entry.end(at);
        }
    }

    /// The index of each element or round of the group at `start`.
    fn items(&self, start: usize) -> Vec<usize> {
        let end = self.log[start].end(start);
        let next = |&at: &usize| self.log.get(at).map(|entry| entry.end(at));
        std::iter::successors(Some(start + 1), next).take_while(|&at| at < end).collect()
    }

    fn copy_series(&mut self, start: usize) {
        let (log, id, items) = (self.log, self.log[start].site(), self.items(start));
        let count = self.ties[id].count;
        let is_tied = count.is_some_and(|it| it.size == self.size);
        let is_permutation = is_tied && self.model.field(id).is_some_and(|it| it.distinct);
        let (mut dropped, kept_from) = (0, self.out.len());
        for (position, &at) in items.iter().enumerate() {
            let item = &log[at..log[at].end(at)];
            let goes = match self.indices {
                // A permutation loses the values that go, if it is not to lose their places.
                Pointers::Drop if is_permutation && self.target(&item[0]).is_some() => {
                    self.points_at_gone(&item[0])
                }
                Pointers::Drop if !is_tied => item.iter().any(|entry| self.points_at_gone(entry)),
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
        if is_permutation
            && self.indices == Pointers::Follow
            && items.first().is_some_and(|&at| self.target(&log[at]).is_some())
        {
            let kept =
                items.iter().enumerate().filter(|&(position, _)| !self.loses(count, position));
            let mut ranks: Vec<_> =
                kept.filter_map(|(_, &at)| log[at].number()).zip(kept_from..).collect();
            ranks.sort_unstable();
            let first = self.ties[id].index.map_or(1, |index| index.1);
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
            .find(|entry| self.ties[entry.site()].is_parent)
            .and_then(|it| self.target(it));
        let vertex = position + count.map_or(0, |it| (-it.offset).max(0) as usize);
        if let Some(parent) = parent.filter(|&it| it < vertex && vertex < self.heirs.len()) {
            self.heirs[vertex] = self.heirs[parent].or(Some(parent as u32));
        }
    }

    /// Tells the field that counts the series `id` that it has lost some.
    fn lower_count(&mut self, id: SiteId, lost: usize) {
        let Some(count) = self.ties[id].count.filter(|it| it.size != self.size && lost > 0) else {
            return;
        };
        let size = self.out.iter_mut().rev().find(|entry| entry.site() == count.size);
        if let Some(Content::Value(Value::Number(size))) = size.map(|entry| &mut entry.content) {
            *size -= lost as i128 / count.factor;
        }
    }

    fn copy_graph(&mut self, start: usize, rules: Rules) {
        let (log, rounds) = (self.log, self.items(start));
        let ends = |cut: &Self, at: usize| {
            cut.target(&log[at + 1])
                .zip(cut.target(&log[at + 2]))
                .filter(|it| it.0.max(it.1) < cut.goes.len())
        };
        let mut merged = Components::new(self.goes.len());
        let mut contracted = vec![false; rounds.len()];
        for (round, &at) in rounds.iter().enumerate().filter(|_| self.indices == Pointers::Follow) {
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
            self.heirs[vertex] = Some(merged.leader(vertex) as u32);
        }
        let (mut seen, mut dropped) = (FxHashSet::default(), 0);
        for (&at, is_contracted) in rounds.iter().zip(contracted) {
            let is_lost = ends(self, at).is_some_and(|(from, to)| {
                let (from, to) = (merged.leader(from), merged.leader(to));
                self.goes[from]
                    || self.goes[to]
                    || rules.simple && !seen.insert(rules.key((from as u64, to as u64)))
            });
            if is_contracted || is_lost {
                dropped += 1;
                continue;
            }
            let first = self.out.len() + 1;
            self.copy(at, log[at].end(at));
            if let [from, to, ..] = &mut self.out[first..]
                && rules.ordered
                && from.number() > to.number()
            {
                std::mem::swap(&mut from.content, &mut to.content);
            }
        }
        self.lower_count(log[start].site(), dropped);
    }
}
