//! Reads tokens. `proc_macro2` reads the same ones, but cannot pass over a function's body, and
//! most of a library is bodies that no bundle needs.

use std::ops::Range;

use anyhow::{Error, Result};
use proc_macro2::Delimiter;

use super::text::Text;
use super::tokens::{Token, TokenKind, UNCLOSED, syntax_error};

pub fn lex(text: &Text) -> Result<Vec<Token>> {
    lex_part(text, 0..text.len())
}

/// The ranges are still those of the whole text.
pub fn lex_part(text: &Text, part: Range<usize>) -> Result<Vec<Token>> {
    Lexer::new(text, part, false).tokens_until(None)
}

/// Like [`lex`], but a function's body is left empty unless it holds an attribute, a test of a
/// `cfg`, another file, or an item that can be seen from outside or a macro that may make one.
pub fn skim(text: &Text) -> Result<Vec<Token>> {
    Lexer::new(text, 0..text.len(), true).tokens_until(None)
}

#[derive(Clone, Copy)]
enum Lexeme {
    Word,
    Lifetime,
    Literal,
    PathSeparator,
    Punct(u8),
    /// With the byte that closes it.
    Open(Delimiter, u8),
    Close(u8),
    DocComment {
        is_inner: bool,
    },
    End,
}

#[derive(Clone)]
struct Lexer<'a> {
    text: &'a Text,
    bytes: &'a [u8],
    /// The range of the latest lexeme.
    start: usize,
    end: usize,
    skims: bool,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a Text, part: Range<usize>, skims: bool) -> Self {
        let bytes = &text.as_str().as_bytes()[..part.end];
        Self { text, bytes, start: part.start, end: part.start, skims }
    }

    /// `opening` is the offset of the bracket that the tokens are in, and the byte that closes it.
    fn tokens_until(&mut self, opening: Option<(usize, u8)>) -> Result<Vec<Token>> {
        let mut tokens: Vec<Token> = Vec::new();
        let (mut follows_fn, mut in_signature) = (false, false);
        loop {
            let Some(lexeme) = self.advance() else { return Err(self.error(self.start)) };
            let start = self.start;
            in_signature |= follows_fn && matches!(lexeme, Lexeme::Word | Lexeme::Punct(b'$'));
            follows_fn = matches!(self.bytes[start..self.end], [b'f', b'n']);
            let kind = match lexeme {
                Lexeme::Word => TokenKind::Word(self.written()),
                Lexeme::Literal => TokenKind::Literal(self.written()),
                Lexeme::Lifetime => TokenKind::Lifetime,
                Lexeme::PathSeparator => TokenKind::PathSeparator,
                Lexeme::Punct(mark) => {
                    in_signature &= mark != b';';
                    TokenKind::Punct(mark as char)
                }
                Lexeme::DocComment { is_inner } => {
                    tokens.extend(doc_attribute(start..self.end, is_inner));
                    continue;
                }
                Lexeme::Open(delimiter, closer) => {
                    let is_body = closer == b'}' && std::mem::take(&mut in_signature);
                    let inside = match self.skims && is_body && self.pass_plain_body() {
                        true => Vec::new(),
                        false => self.tokens_until(Some((start, closer)))?,
                    };
                    TokenKind::Group(delimiter, inside)
                }
                Lexeme::Close(closer) if opening.is_some_and(|it| it.1 == closer) => {
                    return Ok(tokens);
                }
                Lexeme::Close(_) => return Err(self.error(start)),
                Lexeme::End => return opening.map_or(Ok(tokens), |it| Err(self.error(it.0))),
            };
            tokens.push(Token { kind, range: start..self.end });
        }
    }

    /// Moves past the closing brace, unless something before it has to be seen.
    fn pass_plain_body(&mut self) -> bool {
        let (mut ahead, mut depth) = (self.clone(), 1);
        while depth > 0 {
            match ahead.advance() {
                Some(Lexeme::Open(..)) => depth += 1,
                Some(Lexeme::Close(_)) => depth -= 1,
                Some(Lexeme::Word) => {
                    let word = &ahead.bytes[ahead.start..ahead.end];
                    let is_call = ahead.peek(0) == b'!' && ahead.peek(1) != b'=';
                    if is_call
                        || matches!(word, b"impl" | b"mod" | b"include" | b"cfg" | b"feature")
                    {
                        return false;
                    }
                }
                Some(Lexeme::Punct(b'#') | Lexeme::DocComment { .. } | Lexeme::End) | None => {
                    return false;
                }
                Some(_) => {}
            }
        }
        *self = ahead;
        true
    }

    /// Gives nothing for a string or comment that never ends.
    fn advance(&mut self) -> Option<Lexeme> {
        loop {
            while let b' ' | b'\t'..=b'\r' = self.peek(0) {
                self.end += 1;
            }
            self.start = self.end;
            if self.end >= self.bytes.len() {
                return Some(Lexeme::End);
            }
            let first = self.bytes[self.end];
            self.end += 1;
            return Some(match first {
                b'/' if matches!(self.peek(0), b'/' | b'*') => {
                    self.pass_comment()?;
                    match self.bytes[self.start..self.end] {
                        [_, _, b'!', ..] => Lexeme::DocComment { is_inner: true },
                        [_, b'/', b'/', b'/', ..] | [_, b'*', b'*', b'*' | b'/', ..] => continue,
                        [_, b'/', b'/', ..] | [_, b'*', b'*', ..] => {
                            Lexeme::DocComment { is_inner: false }
                        }
                        _ => continue,
                    }
                }
                0x80.. if self.pass_wide_space() => continue,
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => self.word_or_prefixed_literal()?,
                b'0'..=b'9' => self.number(),
                b'"' => self.quoted(b'"')?,
                b'\'' => self.character_or_lifetime()?,
                b':' if self.peek(0) == b':' => {
                    self.end += 1;
                    Lexeme::PathSeparator
                }
                b'(' => Lexeme::Open(Delimiter::Parenthesis, b')'),
                b'[' => Lexeme::Open(Delimiter::Bracket, b']'),
                b'{' => Lexeme::Open(Delimiter::Brace, b'}'),
                b')' | b']' | b'}' => Lexeme::Close(first),
                _ => Lexeme::Punct(first),
            });
        }
    }

    /// Zero past the end.
    fn peek(&self, ahead: usize) -> u8 {
        if self.end + ahead < self.bytes.len() { self.bytes[self.end + ahead] } else { 0 }
    }

    fn pass_wide_space(&mut self) -> bool {
        const SPACES: [&str; 5] = ["\u{85}", "\u{200e}", "\u{200f}", "\u{2028}", "\u{2029}"];
        let space = SPACES.iter().find(|it| self.bytes[self.start..].starts_with(it.as_bytes()));
        space.inspect(|space| self.end = self.start + space.len()).is_some()
    }

    fn pass_comment(&mut self) -> Option<()> {
        if self.peek(0) == b'/' {
            while self.end < self.bytes.len() && self.bytes[self.end] != b'\n' {
                self.end += 1;
            }
            return Some(());
        }
        self.end += 1;
        let mut depth = 1;
        while depth > 0 {
            let change = match self.bytes[self.end..] {
                [b'/', b'*', ..] => 1,
                [b'*', b'/', ..] => -1,
                [] => return None,
                _ => 0,
            };
            depth += change;
            self.end += if change == 0 { 1 } else { 2 };
        }
        Some(())
    }

    fn pass_word(&mut self) {
        while let b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | 0x80.. = self.peek(0) {
            self.end += 1;
        }
    }

    fn word_or_prefixed_literal(&mut self) -> Option<Lexeme> {
        self.pass_word();
        match (&self.bytes[self.start..self.end], self.peek(0)) {
            (b"r", b'#') if !matches!(self.peek(1), b'#' | b'"') => {
                self.end += 1;
                self.pass_word();
                Some(Lexeme::Word)
            }
            (b"r" | b"br" | b"cr", b'#' | b'"') => self.raw_string(),
            (b"b" | b"c", quote @ b'"') | (b"b", quote @ b'\'') => {
                self.end += 1;
                self.quoted(quote)
            }
            _ => Some(Lexeme::Word),
        }
    }

    fn quoted(&mut self, quote: u8) -> Option<Lexeme> {
        while self.peek(0) != quote {
            if self.end >= self.bytes.len() {
                return None;
            }
            self.end += if self.peek(0) == b'\\' { 2 } else { 1 };
        }
        self.end += 1;
        self.pass_word();
        Some(Lexeme::Literal)
    }

    fn raw_string(&mut self) -> Option<Lexeme> {
        let rest = &self.text.as_str()[self.end..self.bytes.len()];
        let (fence, inside) = rest.split_once('"')?;
        self.end += 2 * (fence.len() + 1) + inside.find(&format!("\"{fence}"))?;
        self.pass_word();
        Some(Lexeme::Literal)
    }

    fn character_or_lifetime(&mut self) -> Option<Lexeme> {
        let after_quote = self.end;
        self.pass_word();
        if self.end == after_quote || self.peek(0) == b'\'' {
            return self.quoted(b'\'');
        }
        if self.bytes[after_quote..].starts_with(b"r#") {
            self.end += 1;
            self.pass_word();
        }
        Some(Lexeme::Lifetime)
    }

    fn number(&mut self) -> Lexeme {
        self.pass_word();
        let is_decimal = !matches!(self.bytes[self.start..], [b'0', b'x' | b'o' | b'b', ..]);
        let last = self.bytes[self.end - 1];
        // In `1..2` and `1.max(2)` the dot is not the number's.
        if is_decimal
            && matches!(last, b'0'..=b'9' | b'_')
            && self.peek(0) == b'.'
            && !matches!(self.peek(1), b'.' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..)
        {
            self.end += 1;
            self.pass_word();
        }
        if is_decimal
            && matches!(self.peek(0), b'+' | b'-')
            && matches!(self.bytes[..self.end], [.., b'0'..=b'9' | b'_', b'e' | b'E'])
        {
            self.end += 1;
            self.pass_word();
        }
        Lexeme::Literal
    }

    fn written(&self) -> String {
        self.text.as_str()[self.start..self.end].to_owned()
    }

    fn error(&self, offset: usize) -> Error {
        syntax_error(self.text, offset, UNCLOSED)
    }
}

/// A doc comment is an attribute to the compiler. Nothing here reads its words.
fn doc_attribute(range: Range<usize>, is_inner: bool) -> impl Iterator<Item = Token> {
    let token = |kind| Token { kind, range: range.clone() };
    let brackets = TokenKind::Group(Delimiter::Bracket, vec![token(TokenKind::Word("doc".into()))]);
    let bang = is_inner.then(|| token(TokenKind::Punct('!')));
    [token(TokenKind::Punct('#'))].into_iter().chain(bang).chain([token(brackets)])
}

#[cfg(test)]
mod tests;
