//! An input of several tests, taken apart so that they can be put together otherwise.

use std::sync::Arc;

use super::model::expr::{NodeId, Op};
use super::model::{Model, ROOT};
use super::run::read::read;
use super::run::values::{Content, Entry, Value};
use super::run::write;
use super::study::Spec;

pub struct TestCases {
    /// The lines of each.
    pub tests: Vec<String>,
    spec: Arc<Spec>,
    /// All that stands before the tests, and the index of their count in it if that is a field.
    head: Vec<Entry>,
    count: Option<usize>,
    tail: String,
}

impl TestCases {
    pub(super) fn repeat_of(model: &Model, or_rounds: bool) -> Option<NodeId> {
        let is_plain = |&id: &NodeId| or_rounds && !model.is_list(id) && model.graph(id).is_none();
        let marked = model.nodes[ROOT].children.iter().copied().find(|&id| model.is_tests(id));
        marked.or_else(|| model.outermost_repeat().map(|(_, repeat)| repeat).filter(is_plain))
    }

    pub(super) fn new(spec: &Arc<Spec>, repeat: NodeId, entries: &[Entry]) -> Option<Self> {
        let text = |from: usize, to: usize| {
            let mut out = Vec::new();
            write::write(&spec.model, &entries[..to], from, &mut out);
            String::from_utf8_lossy(&out).into_owned()
        };
        let start = entries.iter().position(|entry| entry.node() == repeat)?;
        let end = entries[start].end(start);
        let (mut tests, mut at) = (Vec::new(), start + 1);
        while at < end {
            tests.push(text(at, entries[at].end(at)));
            at = entries[at].end(at);
        }
        let count = match spec.model.count(repeat)?.op {
            Op::Name(count) => entries.iter().position(|entry| entry.node() == count),
            _ => None,
        };
        let (head, tail) = (entries[..start].to_vec(), text(end, entries.len()));
        Some(Self { tests, spec: spec.clone(), head, count, tail })
    }

    /// The input with these tests in place of its own, if that is legal.
    pub fn with(&self, tests: &[String]) -> Option<String> {
        let mut head = self.head.clone();
        if let Some(count) = self.count {
            head[count].content = Content::Value(Value::Number(tests.len() as i128));
        }
        let input = write::text(&self.spec.model, &head) + &tests.concat() + &self.tail;
        read(&self.spec.model, &input).is_ok().then_some(input)
    }
}
