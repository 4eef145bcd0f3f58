//! A problem's statement in, its input format out. Pure: no process, no file, and no model.
//!
//! | Module | Job |
//! |---|---|
//! | `page` | HTML, Markdown or copied text becomes one plain text, with its formulas in `$` |
//! | `statement`, `settings` | its sections and samples; its limits, and how answers are compared |
//! | `sentence`, `formula` | a sentence with a placeholder for each formula, and what those say |
//! | `read` | the layout, from a block or from prose, and the rules that give the values their bounds |
//! | `model`, `write` | all that is known of the input, and the format that says it |
//! | `skeleton` | the shape that samples alone suggest |

mod formula;
mod model;
mod page;
mod pattern;
mod read;
mod sentence;
mod settings;
mod skeleton;
mod statement;
mod write;

use std::collections::BTreeSet;
use std::fmt;

use tiltyard_input::format::{CHECK, Format};

pub use read::rule_names;
pub use settings::Settings;
pub use skeleton::skeleton;
pub use statement::Sample;
use statement::Statement;

pub const MAX_BYTES: usize = 5 << 20;
const LONGEST_CHECK: usize = 300;

pub struct Draft {
    /// The text of `input.format`.
    pub text: String,
    /// What a person must look at. Each is a comment in the text too.
    pub checks: Vec<String>,
    /// Otherwise it lacks a bound or rejects a sample, and the text is all comments.
    pub is_usable: bool,
    /// Those that the statement prints.
    pub samples: Vec<Sample>,
    pub settings: Settings,
    pub rules_used: BTreeSet<&'static str>,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    Empty,
    TooLong,
    NoStatement,
}

/// The draft is tried on `saved`, each an input with its name, or else on the statement's own samples.
pub fn draft(page: &str, saved: &[(String, String)]) -> Result<Draft, Refusal> {
    if page.len() > MAX_BYTES {
        return Err(Refusal::TooLong);
    } else if page.trim().is_empty() {
        return Err(Refusal::Empty);
    }
    let page = page::read(page);
    let statement = Statement::of(&page).ok_or(Refusal::NoStatement)?;
    let own =
        (1..).zip(&statement.samples).map(|(at, it)| (format!("sample {at}"), it.input.clone()));
    let samples: Vec<_> = if saved.is_empty() { own.collect() } else { saved.into() };
    let (input, rules_used) = read::input(&statement);

    // Only a sample shows for sure whether a row of characters has spaces.
    let mut written = write::format(&input, false);
    let mut objection = objection_to(&written, &samples);
    if objection.is_some() {
        let other = write::format(&input, true);
        if other.lines != written.lines && objection_to(&other, &samples).is_none() {
            (written, objection) = (other, None);
        }
    }
    let is_usable = written.is_complete && objection.is_none();
    let mut checks = Vec::new();
    for check in written.checks.iter().chain(objection.iter().filter(|_| written.is_complete)) {
        checks.extend(Some(one_line(check)).filter(|check| !checks.contains(check)));
    }
    let mut lines: Vec<_> = checks.iter().map(|check| format!("{CHECK} {check}")).collect();
    if page.has_guessed_powers {
        lines.push(
            "// The text was copied without its exponents, so 105 has been read as 10^5.".into(),
        );
    }
    let start = if is_usable { "" } else { "// " };
    lines.extend(written.lines.iter().map(|line| format!("{start}{line}")));
    let text = lines.iter().map(|line| format!("{line}\n")).collect();
    let settings = Settings::of(&statement);
    Ok(Draft { text, checks, is_usable, samples: statement.samples, settings, rules_used })
}

fn objection_to(written: &write::Written, samples: &[(String, String)]) -> Option<String> {
    let first_line = |error: &dyn fmt::Display| error.to_string().lines().next().map(String::from);
    let format = match Format::parse("the draft", &written.lines.join("\n")) {
        Ok(format) => format,
        Err(error) => return Some(format!("the draft is no format yet: {}", first_line(&error)?)),
    };
    samples.iter().find_map(|(name, input)| {
        Some(format!("the draft rejects {name}: {}", first_line(&format.validate(input).err()?)?))
    })
}

/// Whatever the page holds, this stays one comment.
fn one_line(text: &str) -> String {
    let words =
        text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty());
    let line = words.collect::<Vec<_>>().join(" ");
    line.chars().take(LONGEST_CHECK).chain(line.chars().nth(LONGEST_CHECK).map(|_| '…')).collect()
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "it is empty"),
            Self::TooLong => write!(out, "it is over the limit of {} MB", MAX_BYTES >> 20),
            Self::NoStatement => {
                write!(out, "it is no statement in English: it has no section called Input")
            }
        }
    }
}

impl std::error::Error for Refusal {}
