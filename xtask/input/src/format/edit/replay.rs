//! The source of values that follows edited entries as closely as the format allows.

use crate::format::make::long;
use crate::format::model::Alternative;
use crate::format::model::expr::NodeId;
use crate::format::run::values::{Content, Entry, Quota, Value, Values};
use crate::format::run::walk::{Cause, Slot, Stop, ValueSource, walk};
use crate::format::study::Spec;
use crate::format::study::search::{Search, Strictness};

/// Surplus values and rounds are dropped, and missing ones are the simplest. The `end` of a hint is not used.
pub fn replay(spec: &Spec, hints: &[Entry], limits: Quota) -> Option<Vec<Entry>> {
    let mut values = Values::new(&spec.model, limits);
    values.entries.reserve(hints.len());
    walk(&mut values, &mut Replay { spec, hints }).ok()?;
    Some(values.entries)
}

struct Replay<'a> {
    spec: &'a Spec,
    hints: &'a [Entry],
}

impl<'a> Replay<'a> {
    fn take(&mut self, id: NodeId, is_wanted: fn(&Content) -> bool) -> Option<&'a Entry> {
        let (first, rest) = self.hints.split_first()?;
        (first.node() == id && is_wanted(&first.content)).then(|| {
            self.hints = rest;
            first
        })
    }

    fn take_group(&mut self, id: NodeId) -> Option<&'a Entry> {
        self.take(id, |content| matches!(content, Content::Group { .. }))
    }
}

fn nearest(search: Search, choice: usize, hint: Option<&Value>) -> Option<Value> {
    let (range, Slot { values, field, .. }) = (search.range(choice), search.slot);
    if let Some(bounds) = &field.long {
        let [low, high] = values.long_bounds(bounds)?;
        let wish: &[u8] = if let Some(Value::Text(number)) = hint { number } else { b"0" };
        return Some(Value::Text(long::nearest(wish, [&low, &high]).into()));
    }
    if let Some((pool, column)) = search.slot.required_pool().filter(|_| field.range().is_none()) {
        return values.nearest_member(pool, column, hint.unwrap_or(&Value::LEAST)).cloned();
    }
    match &search.slot.field.choices[choice] {
        Alternative::Word(word) => Some(Value::Text(word.clone())),
        Alternative::Numbers(_) => {
            search.near(hint.map_or(0, Value::measure), range).map(Value::Number)
        }
        Alternative::Letters(alphabet, _) => {
            let mut text =
                if let Some(Value::Text(text)) = hint { text.to_vec() } else { Vec::new() };
            let length = usize::try_from(search.near(text.len() as i128, range)?).ok()?;
            text.retain(|&letter| alphabet.allows(letter));
            text.resize(
                Some(length).filter(|&it| search.slot.values.has_room(0, it))?,
                alphabet.letters[0],
            );
            Some(Value::Text(text.into()))
        }
    }
}

impl ValueSource for Replay<'_> {
    fn value(&mut self, slot: &Slot) -> Result<Value, Cause> {
        let hint = self
            .take(slot.id, |content| matches!(content, Content::Value(_)))
            .and_then(Entry::value);
        let search = Search { spec: self.spec, slot, strictness: Strictness::Legal };
        if let Some(hint) = hint.filter(|hint| search.accepts(hint)) {
            return Ok(hint.clone());
        }
        let nearest = (0..slot.ranges.len()).filter_map(|choice| nearest(search, choice, hint));
        let distance =
            |value: &Value| hint.map_or(0, |hint| hint.measure().abs_diff(value.measure()));
        nearest.filter(|value| search.accepts(value)).min_by_key(distance).ok_or_else(|| {
            slot.field.member_of().map_or_else(|| slot.no_value(), |_| Cause::NoMember)
        })
    }

    fn branch(
        &mut self,
        values: &Values,
        id: NodeId,
        attempt: usize,
        failed: Option<Stop>,
    ) -> Result<usize, Stop> {
        match failed {
            None => Ok(self.take_group(id).map_or(0, Entry::position)),
            // What it took from a pool has been deleted, so the round does something else.
            Some(Stop { cause: Cause::NoMember, .. })
                if attempt <= values.model.nodes[id].children.len() =>
            {
                Ok(attempt - 1)
            }
            Some(stop) => Err(stop),
        }
    }

    fn enter(&mut self, _: &Values, id: NodeId) -> Result<(), Cause> {
        self.take_group(id);
        Ok(())
    }

    fn start_round(&mut self, id: NodeId, _: usize) {
        self.take(id, |content| matches!(content, Content::Round { .. }));
    }

    fn leave(&mut self, id: NodeId) {
        let inside = self.hints.iter().take_while(|hint| self.spec.model.encloses(id, hint.node()));
        self.hints = &self.hints[inside.count()..];
    }
}
