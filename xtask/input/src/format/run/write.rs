//! The text of an input.

use super::values::{Entry, Value};
use crate::format::model::Model;

pub fn text(model: &Model, entries: &[Entry]) -> String {
    let mut out = Vec::with_capacity(entries.len() * 4);
    write(model, entries, 0, &mut out);
    String::from_utf8(out).unwrap_or_else(|it| String::from_utf8_lossy(it.as_bytes()).into())
}

/// Writes the lines from the index `at` of the entries on.
pub fn write(model: &Model, entries: &[Entry], mut at: usize, out: &mut Vec<u8>) {
    let mut is_line_empty = true;
    while let Some(entry) = entries.get(at) {
        let Some(field) = model.field(entry.node()) else {
            at += 1;
            continue;
        };
        let end = entry.end(at);
        for value in entries[at..end].iter().filter_map(Entry::value) {
            if !is_line_empty {
                out.push(b' ');
            }
            match value {
                Value::Number(value) => write_number(*value, field.places, out),
                Value::Text(text) => out.extend_from_slice(text),
            }
            is_line_empty = field.grid.is_some();
            if is_line_empty {
                out.push(b'\n');
            }
        }
        if field.ends_line && field.grid.is_none() {
            out.push(b'\n');
            is_line_empty = true;
        }
        at = end;
    }
}

pub fn number(value: i128, places: u32) -> String {
    let mut out = Vec::new();
    write_number(value, places, &mut out);
    out.into_iter().map(char::from).collect()
}

#[inline]
fn write_number(value: i128, places: u32, out: &mut Vec<u8>) {
    if value < 0 {
        out.push(b'-');
    }
    let mut buffer = itoa::Buffer::new();
    let digits = match u64::try_from(value.unsigned_abs()) {
        Ok(short) => buffer.format(short),
        Err(_) => buffer.format(value.unsigned_abs()),
    };
    let places = places as usize;
    if places == 0 {
        return out.extend_from_slice(digits.as_bytes());
    }
    out.resize(out.len() + (places + 1).saturating_sub(digits.len()), b'0');
    out.extend_from_slice(digits.as_bytes());
    out.insert(out.len() - places, b'.');
}
