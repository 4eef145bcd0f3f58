//! Reads an input's text. Lines matter; spacing within them, and blank lines, do not.

use std::cmp::Ordering;

use super::values::{Entry, Quota, Value, Values};
use super::walk::{Cause, Slot, Stop, ValueSource, walk};
use crate::format::model::expr::NodeId;
use crate::format::model::interval::Interval;
use crate::format::model::{Alternative, Model, ROOT};

/// Why an input is not legal.
pub struct Misread {
    pub stop: Stop,
    /// The byte at which the token to blame starts.
    pub offset: usize,
}

pub fn read(model: &Model, input: &str) -> Result<Vec<Entry>, Misread> {
    let place = Bookmark { at: 0, token: 0, is_line_empty: true };
    let eithers = model.nodes.iter().map(|_| Attempts::default()).collect();
    let mut reader = Reader { text: input.as_bytes(), place, eithers, lines: Vec::new() };
    let mut values = Values::new(model, Quota::MOST);
    if let Err(stop) = walk(&mut values, &mut reader) {
        let edge = if let Cause::Graph(flaw) = stop.cause { flaw.edge() } else { None };
        let offset = edge.map_or(reader.place.token, |edge| reader.lines[edge]);
        return Err(Misread { stop, offset });
    }
    reader.skip(|byte| byte.is_ascii_whitespace());
    if reader.place.at < input.len() {
        let stop = Stop { node: ROOT, cause: Cause::LineGoesOn };
        return Err(Misread { stop, offset: reader.place.at });
    }
    Ok(values.entries)
}

struct Reader<'a> {
    text: &'a [u8],
    place: Bookmark,
    eithers: Vec<Attempts>,
    /// Where each edge of the latest graph starts.
    lines: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Bookmark {
    at: usize,
    /// The start of the latest token.
    token: usize,
    is_line_empty: bool,
}

/// Where an `either` started, and the failure of the branch that got furthest.
#[derive(Default)]
struct Attempts {
    start: Bookmark,
    furthest: Option<(Bookmark, Stop)>,
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<'a> Reader<'a> {
    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.place.at..];
        let length = rest.iter().position(|&byte| !is_skipped(byte)).unwrap_or(rest.len());
        self.place.at += length;
        &rest[..length]
    }

    #[inline]
    fn token(&mut self) -> &'a [u8] {
        let is_first = self.place.is_line_empty;
        self.skip(|byte| is_space(byte) || is_first && byte == b'\n');
        (self.place.token, self.place.is_line_empty) = (self.place.at, false);
        self.skip(|byte| !is_space(byte) && byte != b'\n')
    }

    /// Only the spacing shows an empty string, or the spaces in one.
    fn exact_text(&mut self, has_spaces: bool) -> &'a [u8] {
        if !self.place.is_line_empty && self.text.get(self.place.at) == Some(&b' ') {
            self.place.at += 1;
        }
        (self.place.token, self.place.is_line_empty) = (self.place.at, false);
        self.skip(|byte| !byte.is_ascii_whitespace() || has_spaces && byte == b' ')
    }

    /// Of "GO" and "GO LEFT", the longer is meant if it fits.
    fn longest_choice(&mut self, slot: &Slot) -> Option<Value> {
        let (start, choices) = (self.place, &slot.field.choices);
        let mut best: Option<(Bookmark, Value)> = None;
        for (at, choice) in choices.iter().enumerate() {
            self.place = start;
            let value = self.choice(choice, slot.ranges[at], slot.field.places);
            let is_longer = best.as_ref().is_none_or(|best| best.0.at < self.place.at);
            if let Some(value) = value.filter(|it| is_longer && slot.choice_has(at, it)) {
                best = Some((self.place, value));
            }
        }
        let (place, value) = best?;
        self.place = place;
        Some(value)
    }

    fn choice(&mut self, choice: &Alternative, range: Interval, places: u32) -> Option<Value> {
        match choice {
            Alternative::Numbers(_) => number(self.token(), places).map(Value::Number),
            Alternative::Word(word) => {
                let is_next = word.split(|&byte| byte == b' ').all(|part| self.token() == part);
                is_next.then(|| Value::Text(word.clone()))
            }
            Alternative::Letters(alphabet, _) => {
                let is_exact = alphabet.allows(b' ') || range.contains(0);
                let text =
                    if is_exact { self.exact_text(alphabet.allows(b' ')) } else { self.token() };
                let is_padded = text.len() as i128 > range.high;
                Some(Value::Text(if is_padded { text.trim_ascii_end() } else { text }.into()))
            }
        }
    }
}

impl ValueSource for Reader<'_> {
    fn value(&mut self, slot: &Slot) -> Result<Value, Cause> {
        if slot.field.range().is_none() {
            return self.longest_choice(slot).ok_or_else(|| slot.no_value());
        }
        let token = self.token();
        if slot.id == slot.field.series + 1 && slot.values.model.graph(slot.field.series).is_some()
        {
            self.lines.truncate(slot.position() - 1);
            self.lines.push(self.place.token);
        }
        match number(token, slot.field.places) {
            Some(number) => Ok(Value::Number(number)),
            None => Err(slot.no_value()),
        }
    }

    fn branch(
        &mut self,
        values: &Values,
        id: NodeId,
        attempt: usize,
        failed: Option<Stop>,
    ) -> Result<usize, Stop> {
        let attempts = &mut self.eithers[id];
        let Some(stop) = failed else {
            *attempts = Attempts { start: self.place, furthest: None };
            return Ok(0);
        };
        let order = attempts.furthest.as_ref().map(|it| self.place.token.cmp(&it.0.token));
        match order {
            None | Some(Ordering::Greater) => attempts.furthest = Some((self.place, stop)),
            Some(Ordering::Equal) => {
                attempts.furthest = Some((self.place, Stop { node: id, cause: Cause::NoBranch }));
            }
            Some(Ordering::Less) => {}
        }
        self.place = attempts.start;
        let is_last = attempt == values.model.nodes[id].children.len();
        let Some((place, stop)) = attempts.furthest.take_if(|_| is_last) else {
            return Ok(attempt);
        };
        self.place = place;
        Err(stop)
    }

    fn end_line(&mut self) -> Result<(), Cause> {
        self.skip(is_space);
        match self.text.get(self.place.at) {
            None => {}
            Some(b'\n') => self.place.at += 1,
            // The blank line of an empty list was left out.
            Some(_) if self.place.is_line_empty => {}
            Some(_) => {
                self.place.token = self.place.at;
                return Err(Cause::LineGoesOn);
            }
        }
        self.place.is_line_empty = true;
        Ok(())
    }
}

/// With no plus sign and no needless zero in front. A decimal may have fewer places.
#[inline]
fn number(token: &[u8], places: u32) -> Option<i128> {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let is_negative = unsigned.len() < token.len();
    let point = if places == 0 { None } else { unsigned.iter().position(|&byte| byte == b'.') };
    let whole = &unsigned[..point.unwrap_or(unsigned.len())];
    if whole.len() > 1 && whole[0] == b'0' {
        return None;
    }
    let mut value = digits(whole)?;
    if places > 0 {
        value = value.checked_mul(10_u128.pow(places))?;
    }
    if let Some(fraction) = point.map(|point| &unsigned[point + 1..]) {
        let missing = places.checked_sub(fraction.len().try_into().ok()?)?;
        value = value.checked_add(digits(fraction)? * 10_u128.pow(missing))?;
    }
    match is_negative {
        true => 0_i128.checked_sub_unsigned(value).filter(|_| value > 0 || places > 0),
        false => value.try_into().ok(),
    }
}

#[inline]
fn digits(text: &[u8]) -> Option<u128> {
    // 128-bit arithmetic is slow, and 19 digits need none.
    let (head, tail) = text.split_at(text.len().min(19));
    let digit = |byte: u8| Some(byte.wrapping_sub(b'0')).filter(|&digit| digit < 10);
    let mut short = 0;
    for &byte in head {
        short = short * 10 + u64::from(digit(byte)?);
    }
    let mut value = u128::from(short);
    for &byte in tail {
        value = value.checked_mul(10)?.checked_add(digit(byte)?.into())?;
    }
    (!text.is_empty()).then_some(value)
}
