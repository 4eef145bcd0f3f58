//! A model with all that is worked out from it once.

use super::bounds::Bounds;
use super::guard::{Guard, guards};
use super::role::{Role, roles};
use crate::format::model::expr::NodeId;
use crate::format::model::interval::Interval;
use crate::format::model::{Access, Model, PoolUse};
use crate::format::run::values::{Quota, Values};

const STUDY_WORK: u64 = 100_000;

/// Each list has an item for each node.
pub struct Spec {
    pub model: Model,
    /// All that a field's numbers, or its lengths, can be.
    pub widest: Vec<Interval>,
    pub roles: Vec<Role>,
    /// A node with a rule that cannot hold, though every input comes to it.
    pub impossible: Option<NodeId>,
    /// A field that every input has more of than is ever made.
    pub too_large: Option<NodeId>,
    guards: Vec<Guard>,
    guards_after: Vec<Vec<usize>>,
}

impl Spec {
    pub fn new(mut model: Model) -> Self {
        let mut guards = guards(&mut model);
        let values = Values::new(&model, Quota { work: STUDY_WORK, ..Quota::MOST });
        let mut widest = vec![Interval::ANY; model.nodes.len()];
        // What is taken from a pool may have been put in further down, so that takes a second pass.
        for _ in 0..if model.pools.is_empty() { 1 } else { 2 } {
            for (id, field) in model.fields() {
                widest[id] = match field.member_of() {
                    Some(from) => sources(&model, from)
                        .map(|it| widest[it])
                        .fold(Interval::EMPTY, Interval::hull),
                    None => Bounds::new(&values, &widest).of_field(id),
                };
            }
        }
        let truth = |guard: &Guard| Bounds::new(&values, &widest).of(&guard.condition);
        guards.retain(|guard| truth(guard).low < 1);
        let is_met = |id| {
            let count = |it| model.count(it).map(|it| Bounds::new(&values, &widest).of(it));
            model.outward(id).skip(1).all(|outer| count(outer).is_some_and(|count| count.low > 0))
        };
        let mut broken = guards.iter().filter(|it| !it.is_limit && truth(it).high == 0);
        let impossible = broken.find(|guard| is_met(guard.node)).map(|guard| guard.node);
        let too_large =
            guards.iter().find(|it| it.is_limit && truth(it).high == 0).map(|it| it.node);
        let following =
            |id| (0..guards.len()).filter(|&at| guards[at].follows(&model, id)).collect();
        let guards_after = (0..model.nodes.len()).map(following).collect();
        let roles = roles(&model, &guards);
        Self { model, widest, roles, impossible, too_large, guards, guards_after }
    }

    /// What a value of the field `id` must leave possible.
    pub fn guards(&self, id: NodeId) -> impl Iterator<Item = &Guard> {
        self.guards_after[id].iter().map(|&at| &self.guards[at])
    }

    /// Whether the format allows more than is ever made.
    pub fn may_pass_a_limit(&self) -> bool {
        self.guards.iter().any(|guard| guard.is_limit)
    }

    #[inline]
    pub fn is_guarded(&self, id: NodeId) -> bool {
        !self.guards_after[id].is_empty()
    }

    /// A field's name, or else its number among the fields.
    pub fn label(&self, id: NodeId) -> String {
        let number = self.model.fields().take_while(|(other, _)| *other <= id).count();
        let name = self.model.field(id).and_then(|field| field.name.clone());
        name.unwrap_or_else(|| format!("field{number}"))
    }
}

/// The fields that put in what `from` takes.
fn sources(model: &Model, from: PoolUse) -> impl Iterator<Item = NodeId> {
    let is_source = move |it: PoolUse| {
        (it.pool, it.column, it.access) == (from.pool, from.column, Access::Into)
    };
    model.fields().filter(move |(_, field)| field.pool.is_some_and(is_source)).map(|(id, _)| id)
}
