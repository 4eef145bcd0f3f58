//! Brings HTML, Markdown and copied text to one form.
//!
//! In it a formula stands between `$`, a literal between backticks, and a block between lines of
//! three backticks. An empty line ends a paragraph.

mod copied;
mod html;
mod katex;

use crate::pattern::pattern;

pub const FENCE: &str = "```";
/// No statement is longer, and the menus around one are no part of it.
const MAX_TEXT_BYTES: usize = 200_000;

pub struct Page {
    pub text: String,
    /// Its formulas have no `$`, so `marked` must find them.
    pub is_copied: bool,
    is_of_katex: bool,
    /// It would write a power as `105`, and does.
    pub is_flat: bool,
    pub has_guessed_powers: bool,
}

pub fn read(source: &str) -> Page {
    let source = source.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    let is_html =
        ["<p>", "<p ", "<div", "<h3", "<span", "<pre"].iter().any(|tag| source.contains(tag));
    let (is_markdown, mut text) =
        (source.starts_with("# ") || source.contains("\n## "), String::new());
    // Markdown's blocks stay as they are, even amid HTML.
    for (at, part) in source.split(FENCE).enumerate() {
        match at % 2 {
            0 if is_html => text += &html::text(part, is_markdown),
            0 => {
                text += &part
                    .replace("<br>", "\n")
                    .replace("&lt;", "<")
                    .replace("&gt;", ">")
                    .replace("\\_", "_")
            }
            _ => text += &format!("\n{FENCE}{}\n{FENCE}\n", part.trim_end_matches([' ', '\n'])),
        }
    }
    text.truncate(text.floor_boundary(MAX_TEXT_BYTES));
    let mut text = text
        .replace("$$$", "$")
        .replace("$$", "$")
        .replace(['\u{a0}', '\u{2009}', '\u{202f}'], " ");
    if text.contains("\\(") {
        text = text.replace("\\(", "$").replace("\\)", "$");
    }
    let text = text.replace(html::JOINT, "$$");
    let is_copied = text.matches('$').count() < 4 || text.contains(copied::is_italic) && !is_html;
    let is_of_katex = is_copied && katex::is_its_text(&text);
    let is_flat = is_copied && !is_of_katex && !text.contains("10^");
    let has_guessed_powers = is_flat && pattern!(r"[≤<⋅×−]\s*10(?:[2-9]|1[0-8])\b").is_match(&text);
    Page { text, is_copied, is_of_katex, is_flat, has_guessed_powers }
}

impl Page {
    /// A part of the text, with every formula between `$`.
    pub fn marked(&self, part: &str) -> String {
        if self.is_of_katex {
            let part = katex::with_scripts(part);
            katex::marked(&part).unwrap_or_else(|| copied::marked(&part, false))
        } else if self.is_copied {
            copied::marked(part, self.is_flat)
        } else {
            part.into()
        }
    }
}

pub trait Cut {
    /// The greatest length up to `most` that splits no character.
    fn floor_boundary(&self, most: usize) -> usize;
}

impl Cut for str {
    fn floor_boundary(&self, most: usize) -> usize {
        (0..=most.min(self.len())).rfind(|&at| self.is_char_boundary(at)).unwrap_or(0)
    }
}
