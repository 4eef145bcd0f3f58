//! The supply that follows an edited log as closely as the format allows.

use crate::format::model::Alternative;
use crate::format::model::expr::SiteId;
use crate::format::run::sheet::{Content, Entry, Quota, Sheet, Value};
use crate::format::run::walk::{Cause, Spot, Stop, Supply, walk};
use crate::format::study::Spec;
use crate::format::study::search::{Aim, Search};

/// Surplus values and rounds are dropped, and missing ones are the simplest. The `end` of a hint is not used.
pub fn replay(spec: &Spec, hints: &[Entry], limits: Quota) -> Option<Vec<Entry>> {
    let mut sheet = Sheet::new(&spec.model, limits);
    sheet.log.reserve(hints.len());
    walk(&mut sheet, &mut Replay { spec, hints }).ok()?;
    Some(sheet.log)
}

struct Replay<'a> {
    spec: &'a Spec,
    hints: &'a [Entry],
}

impl<'a> Replay<'a> {
    fn take(&mut self, id: SiteId, is_wanted: fn(&Content) -> bool) -> Option<&'a Entry> {
        let (first, rest) = self.hints.split_first()?;
        (first.site() == id && is_wanted(&first.content)).then(|| {
            self.hints = rest;
            first
        })
    }

    fn take_group(&mut self, id: SiteId) -> Option<&'a Entry> {
        self.take(id, |content| matches!(content, Content::Group { .. }))
    }
}

fn bent(search: Search, choice: usize, hint: Option<&Value>) -> Option<Value> {
    let range = search.range(choice);
    match &search.spot.field.choices[choice] {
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
                Some(length).filter(|&it| search.spot.sheet.has_room(0, it))?,
                alphabet.letters[0],
            );
            Some(Value::Text(text.into()))
        }
    }
}

impl Supply for Replay<'_> {
    fn value(&mut self, spot: &Spot) -> Result<Value, Cause> {
        let hint = self
            .take(spot.id, |content| matches!(content, Content::Value(_)))
            .and_then(Entry::value);
        let search = Search { spec: self.spec, spot, aim: Aim::Legal };
        if let Some(hint) = hint.filter(|hint| search.accepts(hint)) {
            return Ok(hint.clone());
        }
        let bent = (0..spot.ranges.len()).filter_map(|choice| bent(search, choice, hint));
        let distance =
            |value: &Value| hint.map_or(0, |hint| hint.measure().abs_diff(value.measure()));
        bent.filter(|value| search.accepts(value))
            .min_by_key(distance)
            .ok_or_else(|| spot.no_value())
    }

    fn branch(
        &mut self,
        _: &Sheet,
        id: SiteId,
        _: usize,
        failed: Option<Stop>,
    ) -> Result<usize, Stop> {
        failed.map_or_else(|| Ok(self.take_group(id).map_or(0, Entry::position)), Err)
    }

    fn enter(&mut self, _: &Sheet, id: SiteId) -> Result<(), Cause> {
        self.take_group(id);
        Ok(())
    }

    fn start_round(&mut self, id: SiteId, _: usize) {
        self.take(id, |content| matches!(content, Content::Round { .. }));
    }

    fn leave(&mut self, id: SiteId) {
        let inside = self.hints.iter().take_while(|hint| self.spec.model.encloses(id, hint.site()));
        self.hints = &self.hints[inside.count()..];
    }
}
