//! The sections of a statement, and its samples.

use crate::page::{Cut, FENCE, Page};
use crate::pattern::pattern;

/// Of each section. A longer one is no statement's, and would take too long to read.
const MAX_SECTION_BYTES: usize = 12_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

#[derive(Default)]
pub struct Statement {
    /// All that stands before the other sections.
    pub story: String,
    pub constraints: String,
    pub input: String,
    pub output: String,
    pub samples: Vec<Sample>,
    /// It was copied as text in which 2^30 and 230 look alike.
    pub is_flat: bool,
    /// It was copied as text, in which only a line break parts the constraints.
    pub has_lost_bullets: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Constraints,
    Input,
    Output,
    Examples,
    SampleInput,
    SampleOutput,
    Other,
}

impl Statement {
    /// `None` if nothing describes an input.
    pub fn of(page: &Page) -> Option<Self> {
        let sections = sections(&page.text);
        let text = |wanted: Section| {
            let bodies = sections.iter().filter(|it| it.0 == wanted).map(|it| it.1.as_str());
            let text = bodies.collect::<Vec<_>>().join("\n");
            // A whole page has its menus before the story.
            let start = if wanted == Section::Story {
                text.len().saturating_sub(MAX_SECTION_BYTES)
            } else {
                0
            };
            let text = &text[text.floor_boundary(start)..];
            page.marked(&text[..text.floor_boundary(MAX_SECTION_BYTES)])
        };
        let blocks =
            |wanted| sections.iter().filter(move |it| it.0 == wanted).map(|it| block(&it.1));
        let samples = blocks(Section::SampleInput).zip(blocks(Section::SampleOutput));
        let statement = Self {
            story: text(Section::Story),
            constraints: text(Section::Constraints),
            input: text(Section::Input),
            output: text(Section::Output),
            samples: samples.map(|(input, output)| Sample { input, output }).collect(),
            is_flat: page.is_flat,
            has_lost_bullets: page.is_copied,
        };
        (!statement.input.trim().is_empty()).then_some(statement)
    }
}

fn sections(text: &str) -> Vec<(Section, String)> {
    let (mut sections, mut is_in_block) = (vec![(Section::Story, String::new())], false);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let label = line.strip_prefix(FENCE);
        let has = |wanted| sections.iter().any(|it: &(Section, String)| it.0 == wanted);
        let started = match label {
            _ if is_in_block => None,
            Some(label) if label.starts_with("input") => Some(Section::SampleInput),
            Some(label) if label.starts_with("output") => Some(Section::SampleOutput),
            Some(_) => None,
            // Under its limits, Codeforces says where the input comes from.
            None if lines.peek().is_some_and(|next| next.starts_with("standard ")) => None,
            None => heading(line).map(|section| match section {
                Section::Input if has(Section::Output) || has(Section::Examples) => {
                    Section::SampleInput
                }
                Section::Output if has(Section::SampleInput) => Section::SampleOutput,
                section => section,
            }),
        };
        is_in_block ^= label.is_some();
        sections.extend(started.map(|section| (section, String::new())));
        if let (Some((_, body)), true) = (sections.last_mut(), started.is_none() || label.is_some())
        {
            body.extend([line, "\n"]);
        }
    }
    sections
}

fn heading(line: &str) -> Option<Section> {
    let line = line.trim_matches(['#', '*', ':', ' ', '\t']);
    if line.len() > 40 || !line.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let is_capital = line.starts_with(|first: char| first.is_ascii_uppercase());
    let words = line.to_ascii_lowercase();
    let words = words
        .trim_end_matches("copy")
        .trim_end_matches(|it: char| it.is_ascii_digit() || " #".contains(it));
    Some(match words {
        "sample input" | "example input" => Section::SampleInput,
        "sample output" | "example output" => Section::SampleOutput,
        "input" if !is_capital && line.ends_with("Copy") => Section::SampleInput,
        "output" if !is_capital && line.ends_with("Copy") => Section::SampleOutput,
        _ if !is_capital => return None,
        "input" | "input format" | "input specification" => Section::Input,
        "output" | "output format" | "output specification" => Section::Output,
        "constraints" => Section::Constraints,
        "example" | "examples" | "samples" => Section::Examples,
        "note" | "notes" | "scoring" | "explanation" | "interaction" | "partial score" => {
            Section::Other
        }
        _ => return None,
    })
}

/// A sample is a block, or in copied text the lines up to an empty one.
fn block(body: &str) -> String {
    let lines: Vec<_> = match body.split(FENCE).nth(1) {
        Some(block) => block.lines().skip(1).collect(),
        None => {
            let lines =
                body.lines().skip_while(|line| pattern!(r"^\s*(?:Copy)?\s*$").is_match(line));
            lines.take_while(|line| !line.trim().is_empty()).collect()
        }
    };
    format!("{}\n", lines.join("\n").trim_matches('\n'))
}
