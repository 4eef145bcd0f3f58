//! The values of one input, in order, with what it takes to look them up and to take them back.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use super::pool::Pool;
use crate::format::model::expr::{Bytes, NodeId};
use crate::format::model::{Access, Field, Model, PoolUse};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(i128),
    Text(Bytes),
}

#[derive(Clone)]
pub struct Entry {
    node: u32,
    /// From 1, in its list or else its innermost repeat. For an `either`, the branch from 0.
    position: u32,
    pub content: Content,
}

/// What a group or a round holds follows it, up to the index `end`.
#[derive(Clone)]
pub enum Content {
    Value(Value),
    /// A list, a repeat or an `either`.
    Group {
        end: usize,
    },
    Round {
        end: usize,
    },
}

/// Where a walk gives up. Work is counted in values and in steps of evaluation.
#[derive(Clone, Copy, Default)]
pub struct Quota {
    pub entries: usize,
    pub letters: usize,
    pub work: u64,
}

pub struct Values<'m> {
    pub model: &'m Model,
    pub entries: Vec<Entry>,
    pub nodes: Vec<NodeState>,
    pub running_totals: Vec<RefCell<RunningTotal>>,
    pub(super) pools: Vec<Pool>,
    pub limits: Quota,
    letters: usize,
    work: Cell<u64>,
}

#[derive(Default)]
pub struct NodeState {
    /// Where in the entries each of its groups, or each of its single values, is.
    pub starts: Vec<u32>,
    pub position: usize,
    pub count: usize,
    /// The index of its latest round, or of a list's start.
    pub round_start: usize,
    /// Grows whenever the node changes, so that a running total can tell that it is out of date.
    pub stamp: u64,
    taken: Taken,
}

/// A fold's total so far, which makes asking for it again and again linear.
#[derive(Default)]
pub struct RunningTotal {
    /// The totals are stale once this changes: where its block starts, and the latest change to
    /// another field that its term uses.
    pub key: (usize, u64),
    pub scanned: usize,
    /// The total after each term, with the term's index in the entries.
    pub totals: Vec<(usize, i128)>,
}

/// The values of a `distinct` field so far. Low numbers, as in a permutation, need no hashing.
#[derive(Default)]
struct Taken {
    low: Vec<bool>,
    rest: FxHashSet<Value>,
}

impl Value {
    pub const LEAST: Self = Self::Number(i128::MIN);

    /// Above any that an input has.
    pub fn greatest() -> Self {
        Self::Text([u8::MAX].into())
    }

    /// A number itself, and the length of a text.
    #[inline]
    pub fn measure(&self) -> i128 {
        match self {
            Self::Number(number) => *number,
            Self::Text(text) => text.len() as i128,
        }
    }
}

impl Entry {
    #[inline]
    pub fn new(node: NodeId, position: usize, content: Content) -> Self {
        Self { node: node as u32, position: position as u32, content }
    }

    #[inline]
    pub fn node(&self) -> NodeId {
        self.node as NodeId
    }

    pub fn position(&self) -> usize {
        self.position as usize
    }

    #[inline]
    pub fn value(&self) -> Option<&Value> {
        if let Content::Value(value) = &self.content { Some(value) } else { None }
    }

    #[inline]
    pub fn number(&self) -> Option<i128> {
        if let Content::Value(Value::Number(number)) = self.content { Some(number) } else { None }
    }

    pub fn text(&self) -> Option<&Bytes> {
        if let Content::Value(Value::Text(text)) = &self.content { Some(text) } else { None }
    }

    /// The index after all that it holds, if it is at `at`.
    #[inline]
    pub fn end(&self, at: usize) -> usize {
        match self.content {
            Content::Value(_) => at + 1,
            Content::Group { end } | Content::Round { end } => end,
        }
    }
}

impl Quota {
    /// For any input.
    pub const MOST: Self = Self { entries: 12_000_000, letters: 200_000_000, work: 200_000_000 };

    /// Twice this, and enough for so many more values or letters.
    pub fn with_room_for(self, more: usize) -> Self {
        let more = more.saturating_add(1000);
        Self {
            entries: (2 * self.entries).saturating_add(more).min(Self::MOST.entries),
            letters: (2 * self.letters).saturating_add(more).min(Self::MOST.letters),
            work: (2 * self.work + 20 * more as u64 + 100_000).min(Self::MOST.work / 3),
        }
    }
}

impl Taken {
    fn index(&self, value: &Value) -> Option<usize> {
        let Value::Number(number) = *value else { return None };
        usize::try_from(number).ok().filter(|&index| index < self.low.len())
    }

    fn set(&mut self, value: &Value, is_taken: bool) {
        match self.index(value) {
            Some(index) => self.low[index] = is_taken,
            None if is_taken => drop(self.rest.insert(value.clone())),
            None => drop(self.rest.remove(value)),
        }
    }
}

impl<'m> Values<'m> {
    pub fn new(model: &'m Model, limits: Quota) -> Self {
        let nodes = model.nodes.iter().map(|_| NodeState::default()).collect();
        let running_totals = (0..model.running_totals).map(|_| RefCell::default()).collect();
        Self {
            model,
            entries: Vec::new(),
            nodes,
            running_totals,
            pools: model.pools.iter().map(|_| Pool::default()).collect(),
            limits,
            letters: 0,
            work: Cell::new(0),
        }
    }

    /// Counts work, and says whether it is still within the limit.
    #[inline]
    pub fn spend(&self, work: u64) -> bool {
        self.work.set(self.work.get() + work);
        self.work.get() <= self.limits.work
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    #[inline]
    pub fn has_room(&self, entries: usize, letters: usize) -> bool {
        self.entries.len().saturating_add(entries) <= self.limits.entries
            && self.letters.saturating_add(letters) <= self.limits.letters
            && self.spend(0)
    }

    /// Where the latest group or single value of `id` is.
    #[inline]
    pub fn start(&self, id: NodeId) -> Option<usize> {
        self.nodes[id].starts.last().map(|&start| start as usize)
    }

    /// Starts a list or a repeat of `count`, or an `either`. Gives its index, for `close`.
    pub fn open(&mut self, id: NodeId, position: usize, count: usize) -> usize {
        for inner in id..=self.model.nodes[id].last {
            if self.model.field(inner).and_then(Field::distinct_within) == Some(id) {
                let low = vec![false; count.min(self.limits.entries) * 2 + 2];
                self.spend(low.len() as u64 / 256);
                self.nodes[inner].taken = Taken { low, rest: FxHashSet::default() };
            }
        }
        self.nodes[id].count = count;
        self.nodes[id].round_start = self.entries.len();
        self.nodes[id].starts.push(self.entries.len() as u32);
        self.append(id, position, Content::Group { end: usize::MAX })
    }

    pub fn open_round(&mut self, id: NodeId, position: usize) -> usize {
        self.nodes[id].position = position;
        self.nodes[id].round_start = self.entries.len();
        self.append(id, position, Content::Round { end: usize::MAX })
    }

    pub fn close(&mut self, at: usize) {
        let length = self.entries.len();
        if let Content::Group { end } | Content::Round { end } = &mut self.entries[at].content {
            *end = length;
        }
    }

    #[inline]
    pub fn push(&mut self, id: NodeId, value: Value) {
        let Some(field) = self.model.field(id) else { return };
        if field.series != id {
            self.nodes[id].starts.push(self.entries.len() as u32);
        }
        if field.distinct && !field.sorted {
            self.nodes[id].taken.set(&value, true);
        }
        if let Value::Text(text) = &value {
            self.letters += text.len();
            self.spend(text.len() as u64 / 16);
        }
        self.append(id, self.nodes[field.series].position, Content::Value(value));
        if let Some(pool) = field.pool {
            self.update_pool(pool);
        }
        if let Some((_, pool)) = field.times {
            self.update_pool(PoolUse { pool, column: 0, access: Access::Into });
        }
    }

    #[inline(always)]
    fn append(&mut self, id: NodeId, position: usize, content: Content) -> usize {
        self.spend(1);
        self.nodes[id].stamp = self.work();
        self.entries.push(Entry::new(id, position, content));
        self.entries.len() - 1
    }

    /// Takes back all but the first `length` entries.
    pub fn truncate(&mut self, length: usize) {
        for entry in self.entries.drain(length..) {
            let node = &mut self.nodes[entry.node()];
            node.starts.pop_if(|start| *start as usize >= length);
            if let Some(value) = entry.value() {
                node.taken.set(value, false);
            }
            self.letters -= entry.text().map_or(0, |text| text.len());
        }
        self.pools.iter_mut().for_each(|pool| pool.truncate(length));
        for total_index in &mut self.running_totals {
            let total_index = total_index.get_mut();
            total_index.scanned = total_index.scanned.min(length);
            while total_index.totals.pop_if(|total| total.0 >= length).is_some() {}
        }
    }

    /// Replaces a text by one as long. Nothing checks that the rules still hold.
    pub fn overwrite(&mut self, at: usize, text: Bytes) {
        self.spend(text.len() as u64 / 16);
        self.entries[at].content = Content::Value(Value::Text(text));
        self.running_totals.fill_with(RefCell::default);
    }

    /// For a `distinct` field that is not `sorted`.
    pub fn is_taken(&self, id: NodeId, value: &Value) -> bool {
        let taken = &self.nodes[id].taken;
        taken.index(value).map_or_else(|| taken.rest.contains(value), |index| taken.low[index])
    }

    /// The value before the next one of `id`, in the same list or repeat.
    pub fn previous(&self, id: NodeId) -> Option<&Value> {
        let series = self.model.field(id)?.series;
        let at = if series == id { self.entries.len() - 1 } else { self.start(id)? };
        self.entries[at].value().filter(|_| Some(at) > self.start(series))
    }
}
