//! What is said about a format that is wrong, and about an input that does not fit one.

use std::fmt;

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term::{Chars, Config, emit_into_string};

use super::model::interval::Interval;
use super::model::{Alternative, Construct, Field, Model, ROOT};
use super::run::read::Misread;
use super::run::values::Quota;
use super::run::walk::{Cause, Stop};
use super::run::write::number;
use super::study::{Spec, limits_of_making};
use super::syntax::Mistake;
use crate::shape::Flaw;

const MAX_QUOTED: usize = 70;

/// Displays as a whole diagnostic, from its message to its caret, with no final newline.
#[derive(Debug)]
pub struct FormatError(String);

/// Displays the input's line, what was expected there, and the format's line.
#[derive(Debug)]
pub struct InvalidInput(String);

/// A format's text, and what to call it.
pub struct FormatText {
    pub name: String,
    pub text: String,
}

impl FormatText {
    pub fn diagnose(&self, mistake: Mistake) -> FormatError {
        let mut diagnostic = Diagnostic::error().with_message(&mistake.message);
        if mistake.span != (0..0) {
            diagnostic.labels.push(Label::primary((), mistake.span));
        }
        diagnostic.notes.extend(mistake.help);
        let config = Config { chars: Chars::ascii(), ..Config::default() };
        let text = emit_into_string(&config, &SimpleFile::new(&self.name, &self.text), &diagnostic);
        FormatError(
            text.map_or(mistake.message, |text| {
                text.trim_start_matches("error: ").trim_end().into()
            }),
        )
    }

    /// For a format that `stop` keeps from having an input.
    pub fn blame(&self, spec: &Spec, stop: &Stop, is_proved: bool) -> FormatError {
        if let Some(field) = spec.too_large.filter(|_| spec.impossible.is_none()) {
            let span = spec.model.nodes[field].span.clone();
            let mistake = Mistake::new(span, "even the smallest input has too many of these");
            return self.diagnose(mistake.help(limits_of_making()));
        }
        let node = &spec.model.nodes[stop.node];
        let what = match (&stop.cause, &node.kind) {
            (Cause::Limit, _) => {
                let message = format!("the smallest input is past the limit of {}", limit());
                return self.diagnose(Mistake::new(node.span.clone(), message));
            }
            (_, Construct::Require(_)) => "this condition",
            (Cause::Count, _) => "this count",
            (_, Construct::Field(field)) if field.distinct => "this field and its `distinct`",
            (_, Construct::Field(field)) if field.grid.is_none() && field.alphabet().is_none() => {
                "this range"
            }
            _ => "this line",
        };
        if is_proved {
            return self
                .diagnose(Mistake::new(node.span.clone(), format!("no input satisfies {what}")));
        }
        let mut help =
            "If there is one, say it with ranges, or leave the condition to a validator."
                .to_owned();
        if spec.may_pass_a_limit() {
            help = format!("{help}\nOr it may be too large to make. {}", limits_of_making());
        }
        let message = format!("found no input that satisfies {what}");
        self.diagnose(Mistake::new(node.span.clone(), message).help(help))
    }

    pub fn explain(&self, model: &Model, input: &str, misread: &Misread) -> InvalidInput {
        let Misread { stop, offset } = misread;
        let (before, rest) = input.split_at(*offset);
        let found = match rest.lines().next().and_then(|line| line.split_ascii_whitespace().next())
        {
            Some(token) => format!("`{}`", shortened(token)),
            None if rest.trim().is_empty() => "the end of the input".into(),
            None => "the end of the line".into(),
        };
        let line = before.matches('\n').count() + 1;
        let token = before.rsplit('\n').next().unwrap_or("").split_ascii_whitespace().count() + 1;
        let at_token = |expected: &str| {
            format!("line {line}, token {token}: expected {expected}, found {found}")
        };
        let at_line = |problem: &str| format!("line {line}: {problem}");
        let mut message = match &stop.cause {
            Cause::Value(ranges) => {
                at_token(&model.field(stop.node).map(|it| expected(it, ranges)).unwrap_or_default())
            }
            Cause::Repeated => at_token("a value that has not come before"),
            Cause::Unsorted => at_token("a value no less than the one before"),
            Cause::NotPrime => at_token("a prime"),
            Cause::Times => at_token("a value with which each can come as often as it must"),
            Cause::NoMember => at_token("a member of the pool"),
            Cause::NoTree => at_line("these parents have a cycle"),
            Cause::NoBranch => at_token("what one of the branches allows"),
            Cause::LineGoesOn if stop.node == ROOT => at_token("the end of the input"),
            Cause::LineGoesOn => at_token("the end of the line"),
            Cause::RepeatedRound => at_line("this round is the same as an earlier one"),
            Cause::Count => at_line("the values so far give no valid count for what follows"),
            Cause::Condition => at_line("the values so far break a condition"),
            Cause::Once { letter, count } => {
                at_line(&format!("expected one {} in the grid, found {count}", char::from(*letter)))
            }
            Cause::Graph(Flaw::Loop(_)) => at_line("this edge is a loop"),
            Cause::Graph(Flaw::Repeated(_)) => at_line("this edge has come before"),
            Cause::Graph(Flaw::Unordered(_)) => at_line("expected the smaller vertex first"),
            Cause::Graph(Flaw::Cycle(Some(_))) => at_line("this edge closes a cycle"),
            Cause::Graph(Flaw::Cycle(None)) => at_line("the edges up to here have a cycle"),
            Cause::Graph(Flaw::Disconnected) => {
                at_line("the edges up to here do not connect every vertex")
            }
            Cause::Limit => at_line(&format!("the input is past the limit of {}", limit())),
        };
        if stop.node != ROOT {
            let span = model.nodes[stop.node].span.clone();
            let line = self.text[..span.start].matches('\n').count() + 1;
            let written = self.text[span].lines().next().unwrap_or_default();
            message += &format!("\n  {}:{line} has `{}`", self.name, shortened(written));
        }
        InvalidInput(message)
    }
}

impl FormatError {
    pub(super) fn plain(message: &str) -> Self {
        Self(message.into())
    }
}

fn limit() -> String {
    let Quota { entries, letters, work } = Quota::MOST;
    format!("{entries} values and rounds, {letters} letters or {work} steps to check")
}

fn expected(field: &Field, ranges: &[Interval]) -> String {
    let numbers = |range: &Interval, places| match range.only_value() {
        Some(value) => number(value, places),
        None => format!("{}..={}", number(range.low, places), number(range.high, places)),
    };
    let choices = field.choices.iter().zip(ranges).map(|(choice, range)| match choice {
        _ if field.member_of().is_some() => "a member of the pool".into(),
        Alternative::Numbers(_) => numbers(range, field.places),
        Alternative::Word(word) => format!("\"{}\"", String::from_utf8_lossy(word)),
        Alternative::Letters(..) if field.long.is_some() => "an integer within its bounds".into(),
        Alternative::Letters(..) => {
            format!("a string of its letters with length {}", numbers(range, 0))
        }
    });
    let choices = choices.collect::<Vec<_>>().join(" or ");
    field.name.as_ref().map_or_else(|| choices.clone(), |name| format!("{name}: {choices}"))
}

fn shortened(text: &str) -> String {
    let shown = text.chars().take(MAX_QUOTED).map(|it| if it.is_control() { '?' } else { it });
    shown.chain(text.chars().nth(MAX_QUOTED).map(|_| '…')).collect()
}

impl fmt::Display for FormatError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl fmt::Display for InvalidInput {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for FormatError {}
impl std::error::Error for InvalidInput {}
