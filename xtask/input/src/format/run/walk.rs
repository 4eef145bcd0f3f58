//! Asks a source for each value of an input, and checks every rule of the format.

use rustc_hash::FxHashSet;

use super::values::{Value, Values};
use super::write::write;
use crate::format::model::expr::{Expr, NodeId, Op};
use crate::format::model::interval::Interval;
use crate::format::model::{Alternative, Construct, Field, GraphSpec, ROOT, Repeat, long};
use crate::shape::{Flaw, Rules, VertexPair, is_prime};

/// Why a walk did not come to an input, and at which node.
#[derive(Clone)]
pub struct Stop {
    pub node: NodeId,
    pub cause: Cause,
}

#[derive(Clone)]
pub enum Cause {
    /// No value, or none in these ranges, one for each choice of the field.
    Value(Vec<Interval>),
    Repeated,
    Unsorted,
    NotPrime,
    /// With this value, not all of the list's can come as often as `times` says.
    Times,
    NoMember,
    NoTree,
    RepeatedRound,
    /// A count is negative or has no value, or a graph has no vertices.
    Count,
    Condition,
    Graph(Flaw),
    Once {
        letter: u8,
        count: usize,
    },
    NoBranch,
    LineGoesOn,
    Limit,
}

/// The place of the next value.
pub struct Slot<'a> {
    pub values: &'a Values<'a>,
    pub id: NodeId,
    pub field: &'a Field,
    /// For each choice, the range of its numbers or lengths.
    pub ranges: &'a [Interval],
}

pub trait ValueSource {
    fn value(&mut self, slot: &Slot) -> Result<Value, Cause>;

    /// The branch to try, from 0, after `attempt` others of which the last one `failed`.
    fn branch(
        &mut self,
        values: &Values,
        id: NodeId,
        attempt: usize,
        failed: Option<Stop>,
    ) -> Result<usize, Stop>;

    /// A list or a repeat starts.
    fn enter(&mut self, _values: &Values, _id: NodeId) -> Result<(), Cause> {
        Ok(())
    }

    fn start_round(&mut self, _id: NodeId, _attempt: usize) {}

    /// A list, a repeat or an `either` has ended.
    fn leave(&mut self, _id: NodeId) {}

    fn end_line(&mut self) -> Result<(), Cause> {
        Ok(())
    }

    /// How often a round that fails is drawn again.
    fn retries(&self, _values: &Values, _id: NodeId) -> usize {
        0
    }

    /// May change earlier values to make a false condition true.
    fn repair(&mut self, _values: &mut Values, _condition: &Expr) -> bool {
        false
    }

    /// A dry run wants only the first value of each list and repeat, and no conditions checked.
    fn is_dry_run(&self) -> bool {
        false
    }
}

pub fn walk(values: &mut Values, source: &mut dyn ValueSource) -> Result<(), Stop> {
    let is_dry_run = source.is_dry_run();
    Walk { values, source, is_dry_run, ranges: Vec::new() }.block(ROOT)
}

impl Slot<'_> {
    /// From 1, or 0 outside any list or repeat.
    #[inline]
    pub fn position(&self) -> usize {
        self.values.nodes[self.field.series].position
    }

    pub fn count(&self) -> usize {
        self.values.nodes[self.field.series].count
    }

    pub fn no_value(&self) -> Cause {
        Cause::Value(self.ranges.to_vec())
    }

    #[inline]
    pub fn choice_has(&self, choice: usize, value: &Value) -> bool {
        let fits = self.ranges[choice].contains(value.measure());
        fits && match (&self.field.choices[choice], value) {
            (Alternative::Numbers(_), Value::Number(_)) => true,
            (Alternative::Word(word), Value::Text(text)) => word == text,
            (Alternative::Letters(alphabet, _), Value::Text(text)) => {
                text.iter().all(|&letter| alphabet.allows(letter))
            }
            _ => false,
        }
    }

    #[inline]
    pub fn check(&self, value: &Value) -> Result<(), Cause> {
        if !(0..self.ranges.len()).any(|choice| self.choice_has(choice, value)) {
            return Err(self.no_value());
        }
        if self.field.is_choosy() || self.field.long.is_some() {
            self.check_choosy(value)?;
        }
        let Field { distinct, sorted, .. } = *self.field;
        match sorted.then(|| self.values.previous(self.id)).flatten() {
            Some(previous) if value < previous => Err(Cause::Unsorted),
            Some(previous) if distinct && value == previous => Err(Cause::Repeated),
            _ if distinct && !sorted && self.values.is_taken(self.id, value) => {
                Err(Cause::Repeated)
            }
            _ => Ok(()),
        }
    }

    /// The pool and the column that the value must be a member of. A list with `times` that has
    /// all its different values can only repeat them.
    pub fn required_pool(&self) -> Option<(usize, usize)> {
        if let Some(from) = self.field.member_of() {
            return Some((from.pool, from.column));
        }
        let (times, pool) = self.times()?;
        (self.values.pool_size(pool).different >= self.count() / times).then_some((pool, 0))
    }

    /// How often each value comes, and the pool that counts them.
    pub fn times(&self) -> Option<(usize, usize)> {
        let (times, pool) = self.field.times.as_ref()?;
        let times = self.values.number(times).and_then(|it| usize::try_from(it).ok());
        Some((times.filter(|&it| it > 0).unwrap_or(usize::MAX), *pool))
    }

    pub fn check_choosy(&self, value: &Value) -> Result<(), Cause> {
        let values = self.values;
        if let Some((pool, column)) = self.required_pool()
            && values.member_near(pool, column, value, true) != Some(value)
        {
            return Err(if self.field.times.is_some() { Cause::Times } else { Cause::NoMember });
        }
        if self
            .times()
            .is_some_and(|(times, pool)| values.pool_count(pool, vec![value.clone()]) >= times)
        {
            return Err(Cause::Times);
        }
        if self.field.prime && !is_prime(value.measure()) {
            return Err(Cause::NotPrime);
        }
        if let (Some(bounds), Value::Text(number)) = (&self.field.long, value) {
            let [low, high] = values.long_bounds(bounds).ok_or_else(|| self.no_value())?;
            let is_within =
                long::compare(&low, number).is_le() && long::compare(number, &high).is_le();
            if !is_within || long::tidy(number) != **number {
                return Err(self.no_value());
            }
        }
        Ok(())
    }
}

struct Walk<'a, 'm> {
    values: &'a mut Values<'m>,
    source: &'a mut dyn ValueSource,
    is_dry_run: bool,
    ranges: Vec<Interval>,
}

impl Walk<'_, '_> {
    fn block(&mut self, block: NodeId) -> Result<(), Stop> {
        let model = self.values.model;
        for &id in &model.nodes[block].children {
            let here = |cause| Stop { node: id, cause };
            match &model.nodes[id].kind {
                Construct::Block => self.block(id)?,
                Construct::Field(field) => self.field(id, field).map_err(here)?,
                Construct::Repeat(repeat) => self.repeat(id, repeat)?,
                Construct::Either => self.either(id)?,
                Construct::Require(condition) => self.require(condition).map_err(here)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn check_room(&self) -> Result<(), Cause> {
        if self.values.has_room(0, 0) { Ok(()) } else { Err(Cause::Limit) }
    }

    fn require(&mut self, condition: &Expr) -> Result<(), Cause> {
        if self.is_dry_run
            || self.values.holds(condition)
            || self.source.repair(self.values, condition)
        {
            return Ok(());
        }
        self.check_room().and(Err(Cause::Condition))
    }

    /// Opens a list or a repeat, and gives its index and how many positions to go through.
    fn open(&mut self, id: NodeId, count: &Expr) -> Result<(usize, usize), Cause> {
        let count = self.values.number(count).filter(|&count| count >= 0).ok_or(Cause::Count)?;
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let around = self.values.model.repeat_around(id);
        let start = self.values.open(id, self.values.nodes[around.unwrap_or(ROOT)].position, count);
        self.source.enter(self.values, id)?;
        Ok((start, if self.is_dry_run { count.min(1) } else { count }))
    }

    fn close(&mut self, id: NodeId, start: usize) {
        self.values.close(start);
        self.source.leave(id);
    }

    fn field(&mut self, id: NodeId, field: &Field) -> Result<(), Cause> {
        match &field.length {
            Some(length) => self.list(id, field, length)?,
            None => {
                self.find_ranges(field);
                self.value(id, field)?;
            }
        }
        if field.ends_line && field.grid.is_none() { self.source.end_line() } else { Ok(()) }
    }

    fn list(&mut self, id: NodeId, field: &Field, length: &Expr) -> Result<(), Cause> {
        let (start, count) = self.open(id, length)?;
        let is_own_position = |op: &Op| matches!(op, Op::Position(of) if *of == id);
        let varies = field.bounds().any(|bounds| bounds.contains(is_own_position));
        for position in 1..=count {
            self.values.nodes[id].position = position;
            if position == 1 || varies {
                self.find_ranges(field);
            }
            self.value(id, field)?;
            if field.grid.is_some() {
                self.source.end_line()?;
            }
        }
        self.close(id, start);
        if field.is_parents && !self.is_dry_run && count > 0 {
            let (root, parents) = (self.ranges[0].low, &self.values.entries[start + 1..]);
            let parents = parents.iter().filter_map(|entry| entry.number());
            let edges: Vec<_> = parents.map(|it| it.abs_diff(root) as u64).zip(1..).collect();
            Rules::TREE.check(count as u64 + 1, &edges).map_err(|_| Cause::NoTree)?;
        }
        for &letter in field.once().iter().filter(|_| !self.is_dry_run) {
            let rows = self.values.entries[start..].iter().filter_map(|entry| entry.text());
            let count = rows.map(|row| row.iter().filter(|&&it| it == letter).count()).sum();
            if count != 1 {
                return Err(Cause::Once { letter, count });
            }
        }
        Ok(())
    }

    fn find_ranges(&mut self, field: &Field) {
        self.ranges.clear();
        for choice in &field.choices {
            self.ranges.push(match choice {
                Alternative::Numbers(bounds) => self.values.interval(bounds),
                Alternative::Word(word) => Interval::point(word.len() as i128),
                Alternative::Letters(_, length) => {
                    self.values.interval(length).intersection(Interval::NATURAL)
                }
            });
        }
    }

    fn value(&mut self, id: NodeId, field: &Field) -> Result<(), Cause> {
        let slot = Slot { values: self.values, id, field, ranges: &self.ranges };
        let value = self.source.value(&slot).map_err(|it| self.check_room().err().unwrap_or(it))?;
        slot.check(&value)?;
        self.values.push(id, value);
        self.check_room()
    }

    fn repeat(&mut self, id: NodeId, repeat: &Repeat) -> Result<(), Stop> {
        let here = |cause| Stop { node: id, cause };
        if repeat.graph.as_ref().is_some_and(|it| self.values.interval(&it.vertices).is_empty()) {
            return Err(here(Cause::Count));
        }
        let (start, count) = self.open(id, &repeat.count).map_err(here)?;
        let (retries, mut texts) = (self.source.retries(self.values, id), FxHashSet::default());
        for position in 1..=count {
            let (mark, mut attempt) = (self.values.entries.len(), 0);
            while let Err(stop) =
                self.round(id, position, attempt, repeat.distinct.then_some(&mut texts))
            {
                if attempt == retries || matches!(stop.cause, Cause::Limit) {
                    return Err(stop);
                }
                self.values.truncate(mark);
                attempt += 1;
            }
        }
        self.close(id, start);
        match &repeat.graph {
            Some(graph) if !self.is_dry_run => self.check_graph(id, graph, start).map_err(here),
            _ => Ok(()),
        }
    }

    fn round(
        &mut self,
        id: NodeId,
        position: usize,
        attempt: usize,
        texts: Option<&mut FxHashSet<Vec<u8>>>,
    ) -> Result<(), Stop> {
        let start = self.values.open_round(id, position);
        self.check_room().map_err(|cause| Stop { node: id, cause })?;
        self.source.start_round(id, attempt);
        self.block(id)?;
        self.values.close(start);
        if let Some(texts) = texts {
            let mut text = Vec::with_capacity(24);
            write(self.values.model, &self.values.entries, start, &mut text);
            if !texts.insert(text) {
                return Err(Stop { node: id, cause: Cause::RepeatedRound });
            }
        }
        Ok(())
    }

    fn check_graph(&self, id: NodeId, graph: &GraphSpec, start: usize) -> Result<(), Cause> {
        let vertices = self.values.interval(&graph.vertices);
        let count = u64::try_from(vertices.width()).ok().and_then(|it| it.checked_add(1));
        let count = count.ok_or(Cause::Limit)?;
        let ends = self.values.entries[start..].windows(2).filter(|pair| pair[0].node() == id + 1);
        let vertex = |number: Option<i128>| number.map_or(0, |it| it.abs_diff(vertices.low) as u64);
        let edges: Vec<VertexPair> =
            ends.map(|it| (vertex(it[0].number()), vertex(it[1].number()))).collect();
        graph.rules.check(count, &edges).map_err(Cause::Graph)
    }

    fn either(&mut self, id: NodeId) -> Result<(), Stop> {
        let (mut attempt, mut failed) = (0, None);
        loop {
            let branch = self.source.branch(self.values, id, attempt, failed)?;
            let start = self.values.open(id, branch, 1);
            let Err(stop) = self.block(self.values.model.nodes[id].children[branch]) else {
                self.close(id, start);
                return Ok(());
            };
            if matches!(stop.cause, Cause::Limit) {
                return Err(stop);
            }
            self.values.truncate(start);
            (attempt, failed) = (attempt + 1, Some(stop));
        }
    }
}
