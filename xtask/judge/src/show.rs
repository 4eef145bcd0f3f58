//! Puts a program's text on a terminal: cut short, and with nothing that a terminal would obey.

use std::fmt::Write;
use std::time::Duration;

use crate::{Ruling, Trial};

const MAX_LINES: usize = 20;
const MAX_WIDTH: usize = 160;

/// At most `width` characters of `text`, with control characters escaped.
pub fn line(text: &str, width: usize) -> String {
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == width => return shown + "…",
            '"' | '\'' | '\\' | '\t' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    shown
}

/// `text` in a column beside `label`.
pub fn field(label: &str, text: &str) -> String {
    column(label, text, MAX_WIDTH)
}

/// The same for sentences of our own, which must not lose their ends.
pub fn paragraph(label: &str, text: &str) -> String {
    column(label, text, 3 * MAX_WIDTH)
}

fn column(label: &str, text: &str, width: usize) -> String {
    let text = if text.trim().is_empty() { "(nothing)" } else { text.trim_end() };
    let mut lines = text.lines();
    let mut shown = String::new();
    for (index, text) in lines.by_ref().take(MAX_LINES).enumerate() {
        let label = if index == 0 { label } else { "" };
        let _ = writeln!(shown, "  {label:9} {}", line(text, width));
    }
    match lines.count() {
        0 => shown,
        more => shown + &format!("  {:9} … and {more} more lines\n", ""),
    }
}

/// A limit as it was typed. `as_secs_f64` rounds twice, and gives 1.1280000000000001 for 1.128.
pub fn seconds(limit: Duration) -> String {
    (limit.as_nanos() as f64 / 1e9).to_string()
}

/// The input, both answers and the reason of a failed trial.
pub fn trial(trial: &Trial) -> String {
    let mut shown = field("input", &trial.input);
    if trial.ruling.dialogue.is_none() {
        shown.extend(trial.answer.as_ref().map(|answer| field("expected", answer)));
        shown += &field("got", &trial.ruling.output);
    }
    shown + &aftermath(&trial.ruling)
}

/// What a subject said beside its output, and why it failed.
pub fn aftermath(ruling: &Ruling) -> String {
    let mut shown = String::new();
    shown.extend(ruling.dialogue.as_ref().map(|dialogue| field("dialogue", &both_ends(dialogue))));
    let why = ruling.fault.as_ref().map(|fault| fault.detail.as_str());
    // The reason of a crash quotes it already.
    if !why.unwrap_or_default().contains(&ruling.stderr) {
        shown += &field("stderr", &ruling.stderr);
    }
    shown.extend(why.map(|why| field("why", why)));
    shown
}

/// A dialogue goes wrong at its end, so the middle is what is left out.
fn both_ends(text: &str) -> String {
    const FIRST: usize = 6;
    let lines: Vec<_> = text.lines().collect();
    if lines.len() <= MAX_LINES {
        return text.into();
    }
    let resumed = lines.len() - (MAX_LINES - FIRST - 1);
    format!("{}\n…\n{}", lines[..FIRST].join("\n"), lines[resumed..].join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_has_only_its_own_digits() {
        let shown =
            [1128, 2000, 50].map(|milliseconds| seconds(Duration::from_millis(milliseconds)));
        assert_eq!(shown, ["1.128", "2", "0.05"]);
    }
}
