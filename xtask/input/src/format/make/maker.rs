//! The source of values that draws an input by a blueprint: its branches, rounds and edges.

use super::blueprint::Blueprint;
use super::repair::repair;
use super::script;
use super::value_maker::{ValueMaker, distinct_retries};
use crate::format::model::Construct;
use crate::format::model::expr::{Expr, NodeId};
use crate::format::run::read::read;
use crate::format::run::values::{Entry, Value, Values};
use crate::format::run::walk::{Cause, Slot, Stop, ValueSource, walk};
use crate::format::run::write;
use crate::format::study::Spec;
use crate::shape::{RandomSource, VertexPair};

const ROUND_RETRIES: usize = 24;

pub struct Maker<'a> {
    spec: &'a Spec,
    blueprint: &'a Blueprint,
    value_maker: ValueMaker<'a>,
    edges: Vec<VertexPair>,
    has_repaired: bool,
}

/// A legal input, or why the draw came to none.
pub fn make(spec: &Spec, blueprint: &Blueprint, seed: u64) -> Result<Vec<Entry>, Stop> {
    let mut values = Values::new(&spec.model, blueprint.limits);
    Maker::new(spec, blueprint, seed).fill(&mut values)?;
    Ok(values.entries)
}

impl<'a> Maker<'a> {
    pub fn new(spec: &'a Spec, blueprint: &'a Blueprint, seed: u64) -> Self {
        let value_maker = ValueMaker::new(spec, blueprint, seed);
        Self { spec, blueprint, value_maker, edges: Vec::new(), has_repaired: false }
    }

    /// Only shows which sizes the blueprint comes to.
    pub fn dry_run(mut self) -> Self {
        self.value_maker.is_dry_run = true;
        self
    }

    pub fn fill(&mut self, values: &mut Values) -> Result<(), Stop> {
        walk(values, self).map_err(|stop| match (&stop.cause, self.value_maker.obstacle) {
            (Cause::Value(_), Some(node)) => Stop { node, cause: Cause::Condition },
            _ => stop,
        })?;
        if self.has_repaired {
            read(values.model, &write::text(values.model, &values.entries))
                .map_err(|it| it.stop)?;
        }
        Ok(())
    }
}

impl ValueSource for Maker<'_> {
    fn value(&mut self, slot: &Slot) -> Result<Value, Cause> {
        if let Some(graph) = self.spec.model.graph_of_vertex(slot.id) {
            let (from, to) = self.edges.get(slot.position() - 1).copied().unwrap_or_default();
            let vertex = if slot.id == graph + 1 { from } else { to };
            return Ok(Value::Number(slot.ranges[0].low + i128::from(vertex)));
        }
        self.value_maker.draw(slot)
    }

    fn branch(
        &mut self,
        values: &Values,
        id: NodeId,
        attempt: usize,
        failed: Option<Stop>,
    ) -> Result<usize, Stop> {
        let branches = values.model.nodes[id].children.len();
        if let Some(stop) = failed.filter(|_| attempt > 2 * branches) {
            return Err(stop);
        }
        let around = values.model.repeat_around(id);
        let (position, count) =
            around.map_or((0, 0), |it| (values.nodes[it].position, values.nodes[it].count));
        // A branch gets a second chance before the next is tried.
        Ok((self.value_maker.branch(id, branches, position, count) + attempt / 2) % branches)
    }

    fn enter(&mut self, values: &Values, id: NodeId) -> Result<(), Cause> {
        let count = values.nodes[id].count;
        if !values.has_room(if self.value_maker.is_dry_run { 0 } else { count }, 0) {
            return Err(Cause::Limit);
        }
        // A table of distinct values is planned as a whole, when its first row starts.
        if !values.model.field(id).is_some_and(|field| field.is_row && field.distinct) {
            self.value_maker.restart(id..=values.model.nodes[id].last);
        }
        if self.value_maker.is_dry_run {
            return Ok(());
        }
        let styles = &self.blueprint.styles;
        for (field, numbers) in script::values(styles, values, id, self.value_maker.random()) {
            self.value_maker.follow(field, numbers);
        }
        if let Some(range) =
            values.model.field(id).filter(|it| it.is_parents).and_then(|it| it.range())
        {
            let root = values.interval(range).low;
            let parents = styles[id].topology.parents(self.value_maker.random(), count as u64 + 1);
            let parents = parents.into_iter().map(|parent| root.saturating_add(parent.into()));
            self.value_maker.follow(id, parents.collect());
        }
        let Some(graph) = values.model.graph(id) else { return Ok(()) };
        let width = values.interval(&graph.vertices).width();
        let vertices =
            u64::try_from(width).ok().and_then(|it| it.checked_add(1)).ok_or(Cause::Limit)?;
        let (random, weight) = (self.value_maker.random(), script::weight_of(values.model, id));
        let weights = weight.map(|weight| self.spec.widest[weight]);
        if let Some(script) = styles[id].edges
            && let Some((edges, weights)) =
                script::graph(script, (vertices, count), graph.rules, weights, random)
        {
            self.edges = edges;
            if let Some(weight) = weight {
                self.value_maker.follow(weight, weights);
            }
        } else {
            let edges = styles[id].topology.edges(random, graph.rules, vertices, count);
            self.edges = edges.ok_or(Cause::Count)?;
        }
        Ok(())
    }

    fn start_round(&mut self, id: NodeId, attempt: usize) {
        if attempt > 0 {
            self.value_maker.failing = Some((id, attempt));
        } else {
            self.leave(id);
        }
    }

    fn leave(&mut self, id: NodeId) {
        self.value_maker.failing.take_if(|(repeat, _)| *repeat >= id);
    }

    fn retries(&self, values: &Values, id: NodeId) -> usize {
        let is_distinct =
            matches!(&values.model.nodes[id].kind, Construct::Repeat(it) if it.distinct);
        ROUND_RETRIES + if is_distinct { distinct_retries(values.nodes[id].count) } else { 0 }
    }

    fn repair(&mut self, values: &mut Values, condition: &Expr) -> bool {
        let random = self.value_maker.random();
        if !self.blueprint.repairs_one_in.is_some_and(|odds| random.one_in(odds)) {
            return false;
        }
        self.has_repaired |= repair(values, condition, random);
        values.holds(condition)
    }

    fn is_dry_run(&self) -> bool {
        self.value_maker.is_dry_run
    }
}
