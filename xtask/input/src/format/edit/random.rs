//! Edits that are chosen at random.

use super::{Editor, Input};
use crate::format::make::numbers::{DrawContext, Numbers};
use crate::format::model::Alternative;
use crate::format::model::interval::Interval;
use crate::format::run::values::{Entry, Value};
use crate::shape::{Random, RandomSource};

/// The same edits for a seed on every platform.
pub struct RandomEdits<'a> {
    editor: &'a Editor,
    pub(in crate::format) context: DrawContext,
}

impl<'a> RandomEdits<'a> {
    pub fn new(editor: &'a Editor, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let context = DrawContext {
            theme: random.bits(),
            random,
            position: 0,
            recent: [0; 4],
            constants: Default::default(),
        };
        Self { editor, context }
    }

    /// Without one element, round, vertex or letter.
    pub fn shortened(&mut self, input: &Input) -> Option<Input> {
        let (sizes, random) = (self.editor.sizes(input), &mut self.context.random);
        let &(at, size) = sizes.get(random.index(sizes.len().max(1)))?;
        let (position, way) = (random.index(size), random.one_of(self.editor.ways(input, at)));
        self.editor.remove(input, at, |other| other == position, way)
    }

    /// With another branch, or with one, a few or many values drawn again.
    pub fn changed(&mut self, input: &Input) -> Option<Input> {
        let (editor, entries, random) = (self.editor, &input.entries, &mut self.context.random);
        let start = random.index(entries.len().max(1));
        let node = entries.get(start)?.node();
        if let branches @ 1.. = editor.branches(input, start) {
            return editor.switch(input, start, random.index(branches));
        }
        let roles = &editor.spec.roles;
        // All indices, all of one field, all that are equal, or a few anywhere.
        let places: Vec<_> = match random.below(10) {
            8.. if roles.iter().any(|role| role.is_index) => {
                let is_index = |id: usize| roles[id].is_index && !roles[id].is_size();
                (0..entries.len()).filter(|&at| is_index(entries[at].node())).collect()
            }
            0 => (0..entries.len()).filter(|&at| entries[at].node() == node).collect(),
            1 => (0..entries.len())
                .filter(|&at| entries[at].value() == entries[start].value())
                .collect(),
            count => (0..count / 2).map(|_| random.index(entries.len())).collect(),
        };
        let shared = random
            .one_in(2)
            .then(|| random.one_of(&[Numbers::Greatest, Numbers::Within(4), Numbers::Echo]));
        let values =
            places.into_iter().filter_map(|at| Some((at, self.other_value(entries, at, shared)?)));
        editor.set(input, values)
    }

    fn other_value(
        &mut self,
        entries: &[Entry],
        at: usize,
        numbers: Option<Numbers>,
    ) -> Option<Value> {
        let (spec, id, old) = (&self.editor.spec, entries[at].node(), entries[at].value()?);
        let (field, random) = (spec.model.field(id)?, &mut self.context.random);
        let old = match (&field.choices[random.index(field.choices.len())], old) {
            (Alternative::Word(word), _) => return Some(Value::Text(word.clone())),
            (Alternative::Letters(alphabet, _), Value::Text(text)) if !text.is_empty() => {
                let (mut text, few) =
                    (text.to_vec(), random.one_of(&[2, 3, 128]).min(alphabet.letters.len()));
                let (one, other) = (random.index(text.len()), random.index(text.len()));
                if random.one_in(3) {
                    text.swap(one, other)
                } else {
                    text[one] = random.one_of(&alphabet.letters[..few])
                }
                return Some(Value::Text(text.into()));
            }
            (_, old) => old.measure(),
        };
        let size = self.editor.links[id]
            .index
            .and_then(|index| entries[..at].iter().rfind(|entry| entry.node() == index.0)?.value());
        let range = spec.widest[id]
            .toward(Interval::new(i128::MIN, size.map_or(i128::MAX, Value::measure)));
        self.context.recent =
            std::array::from_fn(|_| entries[random.index(entries.len())].number().unwrap_or(old));
        Some(Value::Number(match numbers {
            _ if random.one_in(4) || spec.roles[id].is_size() => {
                old.saturating_add(random.one_of(&[-1, 1, 1, 2]))
            }
            _ if old.unsigned_abs() > 99 && random.one_in(3) => match random.below(4) {
                0 => old % 10_i128.pow(1 + random.below(old.unsigned_abs().ilog10().into()) as u32),
                _ => old / random.within(2, 10),
            },
            _ if range.width() <= 30 => random.within(range.low, range.high),
            numbers => numbers.unwrap_or(Numbers::Mixed).draw(range, &mut self.context),
        }))
    }
}
