//! Edits that keep an input legal, for the shrinker or any other search.
//!
//! An edit changes a copy of the input's entries, which are then only hints. Replaying them
//! through the format moves each value into its range, and refuses what is still not legal. So an
//! edit only has to be likely to be right.

mod links;
mod random;
mod remove;
mod replay;

use std::sync::Arc;

use super::model::Construct;
use super::model::expr::NodeId;
use super::run::values::{Content, Entry, Quota, Value};
use super::run::write;
use super::study::Spec;
use super::study::role::Purpose;
use links::{Links, links};
pub use random::RandomEdits;
pub use remove::References;

/// A size above this counts nothing that is written out.
const MAX_POSITIONS: i128 = 30_000_000;
const MAX_POSITIONS_OF_A_CEILING: i128 = 1_000_000;

/// A legal input. Edits name its parts by their indices, which `values` and `Editor::sizes` give.
#[derive(Clone)]
pub struct Input {
    pub(super) entries: Vec<Entry>,
    pub(super) text: String,
}

impl Input {
    pub(super) fn new(spec: &Spec, entries: Vec<Entry>) -> Self {
        Self { text: write::text(&spec.model, &entries), entries }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each with its index.
    pub fn values(&self) -> impl Iterator<Item = (usize, &Value)> {
        self.entries.iter().enumerate().filter_map(|(at, entry)| Some((at, entry.value()?)))
    }
}

/// Each edit gives the nearest legal input, or `None` if there is none near.
pub struct Editor {
    pub(super) spec: Arc<Spec>,
    pub(super) links: Vec<Links>,
}

impl Editor {
    pub(super) fn new(spec: &Arc<Spec>) -> Self {
        Self { spec: spec.clone(), links: links(&spec.model) }
    }

    /// How many elements, rounds, vertices or letters the value at `at` counts, if it is a size.
    pub fn size(&self, input: &Input, at: usize) -> Option<usize> {
        let entry = input.entries.get(at)?;
        let most = match self.spec.roles[entry.node()].purpose {
            Purpose::Size | Purpose::Tests => MAX_POSITIONS,
            Purpose::Ceiling => MAX_POSITIONS_OF_A_CEILING.min(100 * input.entries.len() as i128),
            Purpose::Value | Purpose::Parent => return None,
        };
        let size = entry.value()?.measure();
        (1..=most).contains(&size).then_some(size as usize)
    }

    /// Each with its index.
    pub fn sizes(&self, input: &Input) -> Vec<(usize, usize)> {
        (0..input.entries.len()).filter_map(|at| Some((at, self.size(input, at)?))).collect()
    }

    /// The ways to remove from the size at `at` that can differ, the likeliest first.
    pub fn ways(&self, input: &Input, at: usize) -> &'static [References] {
        let size = input.entries[at].node();
        if self.links.iter().any(|links| links.index.is_some_and(|(target, _)| target == size)) {
            &[References::Follow, References::Drop, References::Stay]
        } else {
            &[References::Follow]
        }
    }

    /// Removes the positions, from zero, that `goes` picks among those that the size at `at` counts.
    pub fn remove(
        &self,
        input: &Input,
        at: usize,
        goes: impl Fn(usize) -> bool,
        references: References,
    ) -> Option<Input> {
        let goes = (0..self.size(input, at)?).map(goes).collect();
        self.replay(
            input,
            &remove::hints_without(
                &self.spec.model,
                &self.links,
                &input.entries,
                at,
                goes,
                references,
            ),
        )
    }

    /// Removes an item after adding its values to those of the item before it: `3 4` becomes `7`.
    pub fn merge(&self, input: &Input, at: usize, position: usize) -> Option<Input> {
        let (mut summed, size) = (input.clone(), input.entries[at].node());
        let entries = &mut summed.entries;
        for from in (at + 1..entries.len()).take_while(|&from| input.entries[from].node() != size) {
            let node = entries[from].node();
            let count =
                self.spec.model.field(node).and_then(|field| self.links[field.series].count);
            let is_of_the_item = count.is_some_and(|count| count.size == size)
                && entries[from].position() == position + 1;
            if is_of_the_item
                && self.links[node].index.is_none()
                && let Some(to) = (at..from).rev().find(|&to| entries[to].node() == node)
                && let (Some(one), Some(other)) = (entries[to].number(), entries[from].number())
            {
                entries[to].content = Content::Value(Value::Number(one.saturating_add(other)));
            }
        }
        self.remove(&summed, at, |other| other == position, References::Follow)
    }

    /// Puts other values at some indices. A size that grows is followed by the simplest values.
    pub fn set(
        &self,
        input: &Input,
        values: impl IntoIterator<Item = (usize, Value)>,
    ) -> Option<Input> {
        let mut hints = input.entries.clone();
        for (at, value) in values {
            hints[at].content = Content::Value(value);
        }
        self.replay(input, &hints)
    }

    /// How many branches the `either` at `at` has, or zero if there is none.
    pub fn branches(&self, input: &Input, at: usize) -> usize {
        match input.entries.get(at).map(|entry| &self.spec.model.nodes[entry.node()]) {
            Some(node) if matches!(node.kind, Construct::Either) => node.children.len(),
            _ => 0,
        }
    }

    /// Takes another branch of the `either` at `at`. A field of the same name keeps its value.
    pub fn switch(&self, input: &Input, at: usize, branch: usize) -> Option<Input> {
        let (model, entries) = (&self.spec.model, &input.entries);
        let (either, end) = (entries[at].node(), entries[at].end(at));
        let name =
            |id: NodeId| model.field(id).filter(|field| field.length.is_none())?.name.as_ref();
        let mut hints = entries[..at].to_vec();
        hints.push(Entry::new(either, branch, Content::Group { end }));
        for &id in &model.nodes[model.nodes[either].children[branch]].children {
            let namesake = entries[at..end]
                .iter()
                .find(|old| name(id).is_some() && name(old.node()) == name(id));
            hints.extend(namesake.map(|old| Entry::new(id, old.position(), old.content.clone())));
        }
        hints.extend_from_slice(&entries[end..]);
        self.replay(input, &hints)
    }

    /// Refuses a result that is over about twice as long as `before`, so that no edit takes long.
    fn replay(&self, before: &Input, hints: &[Entry]) -> Option<Input> {
        let (entries, letters) = (2 * before.entries.len() + 50, 2 * before.text.len() + 50);
        let limits = Quota { entries, letters, work: 200 * entries as u64 + letters as u64 };
        Some(Input::new(&self.spec, replay::replay(&self.spec, hints, limits)?))
    }
}
