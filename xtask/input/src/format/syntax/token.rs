//! The words of the notation.

use super::spelling;
use crate::format::model::Span;

const MAX_BYTES: usize = 16 * 1024;
const MAX_PLACES: u32 = 18;
/// Each stands before those that it starts with.
const SIGNS: [&str; 28] = [
    "..=", "..", "<=", ">=", "==", "!=", "&&", "||", "<", ">", "!", "|", "+", "-", "*", "/", "%",
    "^", "(", ")", "[", "]", "{", "}", ",", ":", ";", "\n",
];

/// What is wrong with a format, and where.
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol<'a> {
    Name(&'a str),
    /// In units of its last decimal place.
    Number {
        value: i128,
        places: u32,
    },
    /// An integer that is too long for that: what stands before its exponent, and the zeros to add.
    Long {
        digits: &'a str,
        zeros: u32,
    },
    /// What stands between the quotes, with its escapes.
    Quoted(&'a str),
    Sign(&'static str),
    End,
}

impl Mistake {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

pub fn is_blank(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines.all(|line| line.is_empty() || line.starts_with("//"))
}

/// The last one is `End`. Within round brackets a line may go on past its end.
pub fn tokens(text: &str) -> Result<Vec<(Symbol<'_>, Span)>, Mistake> {
    if text.len() > MAX_BYTES {
        return Err(Mistake::new(0..0, format!("a format may have at most {MAX_BYTES} bytes")));
    }
    let (mut tokens, mut at, mut brackets) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if rest.starts_with("//") {
            let comment = rest.split('\n').next().unwrap_or(rest);
            spelling::floor_division(&tokens, at, &symbols(&comment[2..])).map_or(Ok(()), Err)?;
            at += comment.len();
        } else if first.is_whitespace() && (first != '\n' || brackets > 0) {
            at += first.len_utf8();
        } else {
            let (token, length) = token(&text[..at], rest, first).map_err(|mistake| Mistake {
                span: at + mistake.span.start..at + mistake.span.end,
                ..mistake
            })?;
            let grouped = spelling::grouped_digits(&text[..at], &rest[..length], brackets != 0);
            grouped.map_or(Ok(()), Err)?;
            brackets += i32::from(first == '(') - i32::from(first == ')');
            tokens.push((token, at..at + length));
            at += length;
        }
    }
    let end = text.trim_end().len();
    tokens.push((Symbol::End, end..end));
    spelling::of_tokens(&tokens).map_or(Ok(tokens), Err)
}

/// A comment as if it were notation, up to a comment of its own. `End` stands for what is none.
fn symbols(comment: &str) -> Vec<Symbol<'_>> {
    let (mut symbols, mut rest) = (Vec::new(), comment.trim());
    while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
        let (symbol, length) = token("", rest, first).unwrap_or((Symbol::End, rest.len()));
        symbols.push(symbol);
        rest = rest[length..].trim_start();
    }
    symbols
}

fn token<'a>(before: &str, text: &'a str, first: char) -> Result<(Symbol<'a>, usize), Mistake> {
    if first.is_ascii_digit() {
        return number(text);
    }
    if first == '"' {
        return quoted(text);
    }
    if first.is_ascii_alphabetic() || first == '_' {
        let length = word_length(text);
        return Ok((Symbol::Name(&text[..length]), length));
    }
    if let Some(sign) = SIGNS.into_iter().find(|sign| text.starts_with(sign)) {
        return Ok((Symbol::Sign(sign), sign.len()));
    }
    let mistake = Mistake::new(0..first.len_utf8(), format!("{first:?} has no meaning here"));
    let follows_a_digit = before.ends_with(|it: char| it.is_ascii_digit());
    Err(Mistake {
        help: spelling::for_character(first, follows_a_digit).map(Into::into),
        ..mistake
    })
}

fn word_length(text: &str) -> usize {
    text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_').unwrap_or(text.len())
}

/// `2.5e5` is an integer, and `1e-3` is `0.001`.
fn number(text: &str) -> Result<(Symbol<'_>, usize), Mistake> {
    let mut length = word_length(text);
    for joints in [&['.'][..], &['-', '+']] {
        let may_join = joints == ['.'] || text[..length].ends_with(['e', 'E']);
        let rest = text[length..].strip_prefix(joints).filter(|_| may_join);
        if let Some(rest) = rest.filter(|it| it.starts_with(|it: char| it.is_ascii_digit())) {
            length += 1 + word_length(rest);
        }
    }
    let written = text[..length].replace('_', "");
    let (digits, exponent) = written.split_once(['e', 'E']).unwrap_or((&written, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let digits = [whole, fraction].concat();
    let mistake = |message: &str| Mistake::new(0..length, message);
    let exponent = exponent.parse::<i32>().ok();
    let Some(exponent) = exponent.filter(|_| digits.bytes().all(|it| it.is_ascii_digit())) else {
        return Err(mistake("this is not a number")
            .help("A product needs its sign, as in 2 * n, and a number is decimal."));
    };
    let shift = exponent.saturating_sub(fraction.len() as i32);
    let places = shift.min(0).unsigned_abs();
    if places > MAX_PLACES {
        return Err(mistake(&format!("a decimal may have at most {MAX_PLACES} places")));
    }
    let scale = 10_i128.checked_pow(shift.max(0).unsigned_abs());
    let value = digits.parse::<i128>().ok().and_then(|digits| digits.checked_mul(scale?));
    match value {
        Some(value) => Ok((Symbol::Number { value, places }, length)),
        None if places > 0 => Err(mistake("this decimal does not fit in 128 bits")),
        None => {
            let digits = text[..length].split(['e', 'E']).next().unwrap_or_default();
            Ok((Symbol::Long { digits, zeros: shift.unsigned_abs() }, length))
        }
    }
}

fn quoted(text: &str) -> Result<(Symbol<'_>, usize), Mistake> {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '"' => return Ok((Symbol::Quoted(&text[1..at]), at + 1)),
            '\\' if !matches!(characters.next(), Some((_, '"' | '\\' | '-'))) => {
                return Err(Mistake::new(at..at + 1, "expected \", \\ or - after this backslash"));
            }
            '\n' | '\r' => break,
            _ if character.is_control() => {
                let span = at..at + character.len_utf8();
                return Err(Mistake::new(span, "a control character cannot be part of an input"));
            }
            _ => {}
        }
    }
    Err(Mistake::new(0..1, "expected a closing quote on this line"))
}
