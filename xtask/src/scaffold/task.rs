//! A problem as Competitive Companion describes it.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;

use super::manifest::Details;
use super::samples::Sample;
use crate::site::Page;

const BELIEVABLE_MILLISECONDS: RangeInclusive<f64> = 10.0..=3_600_000.0;
const BELIEVABLE_MEGABYTES: RangeInclusive<f64> = 1.0..=65_536.0;
/// The extension sends these milliseconds and megabytes for a page that states no limits.
const FILLED_IN: (Option<f64>, Option<f64>) = (Some(1000.0), Some(1024.0));
const MAX_NAME_CHARACTERS: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub name: String,
    pub tests: Vec<Sample>,
    #[serde(rename = "batch")]
    pub delivery: Option<Delivery>,
    group: Option<String>,
    url: Option<String>,
    // The limits are scraped from a page. One that makes no sense must not cost the samples.
    #[serde(default)]
    time_limit: Value,
    #[serde(default)]
    memory_limit: Value,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
}

/// The problems that one click sends.
#[derive(Clone, Deserialize)]
pub struct Delivery {
    pub id: String,
    pub size: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: String,
    #[serde(alias = "pattern")]
    file_name: Option<String>,
}

impl Task {
    pub fn details(&self) -> Details {
        let within = |limit: &Value, range: RangeInclusive<f64>| {
            limit.as_f64().filter(|it| range.contains(it)).map(f64::round)
        };
        Details {
            title: Some(self.title()),
            url: self.url.clone().filter(|url| !url.is_empty()),
            seconds: within(&self.time_limit, BELIEVABLE_MILLISECONDS).map(|it| it / 1000.0),
            megabytes: within(&self.memory_limit, BELIEVABLE_MEGABYTES),
            is_interactive: self.interactive == Some(true),
            has_tolerance: false,
        }
    }

    fn title(&self) -> String {
        let name = Some(plain_line(&self.name)).filter(|name| !name.is_empty());
        let name = name.unwrap_or("untitled".into());
        match plain_line(self.group.as_deref().unwrap_or_default()) {
            group if group.is_empty() => name,
            group => format!("{name} ({group})"),
        }
    }

    /// The same for a problem each time it is sent.
    pub fn identity(&self) -> String {
        format!("{}\n{}", self.url.as_deref().unwrap_or_default(), self.title())
    }

    /// The letter by which its contest lists it, as in "A. Watermelon" or "B2 - Chess".
    pub fn letter(&self) -> Option<&str> {
        let letter = self.name.trim().split_once(['.', '-', ':'])?.0.trim();
        let digits = letter.strip_prefix(|first: char| first.is_ascii_uppercase())?;
        (digits.len() <= 1 && digits.bytes().all(|it| it.is_ascii_digit())).then_some(letter)
    }

    /// What the contestant has to see to by hand. `settings` is the name of their file.
    pub fn cautions(&self, settings: &str) -> Vec<String> {
        let mut cautions = Vec::new();
        for (channel, standard, verb) in
            [(&self.input, "stdin", "reads"), (&self.output, "stdout", "writes")]
        {
            if let Some(channel) = channel.as_ref().filter(|it| it.r#type != standard) {
                let name = channel.file_name.as_ref().unwrap_or(&channel.r#type);
                cautions.push(format!(
                    "on the judge it {verb} a file ({name}), but the solution uses {standard}: \
                     change that before you submit"
                ));
            }
        }
        let details = self.details();
        for (name, unit, sent, taken) in [
            ("time", "ms", &self.time_limit, details.seconds),
            ("memory", "MB", &self.memory_limit, details.megabytes),
        ] {
            if taken.is_none() {
                cautions
                    .push(format!("check the {name} limit in {settings}: {sent} {unit} was sent"));
            }
        }
        let states_its_limits =
            self.url.as_deref().is_some_and(|url| Page::of(url).site().is_some());
        if (self.time_limit.as_f64(), self.memory_limit.as_f64()) == FILLED_IN && !states_its_limits
        {
            cautions.push(format!(
                "check the limits in {settings}: 1000 ms and 1024 MB were sent, as they are for a \
                 page that states none"
            ));
        }
        cautions
    }
}

/// A title ends up in a comment, where rustc refuses direction marks, and in an environment
/// variable of every build, which can be neither long nor hold a NUL.
fn plain_line(text: &str) -> String {
    let text: String = text.chars().take(MAX_NAME_CHARACTERS).collect();
    let is_direction_mark = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || is_direction_mark(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
