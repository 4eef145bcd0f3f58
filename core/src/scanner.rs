//! Checked reading of numbers, words and lines.

mod digits;
mod source;

use std::fmt::{self, Display};
use std::io::{self, BufRead};
use std::ops::RangeInclusive;

/// Why an input was refused, as one line that names the place and the cause.
#[derive(Debug)]
pub struct InputError(String);

type Result<T> = std::result::Result<T, InputError>;

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

/// Reads an input token by token, and says what is wrong with it instead of panicking.
///
/// Text is taken as people save it: any line ends, a byte-order mark, UTF-16, tabs, no-break
/// spaces, blank lines, a Unicode minus sign, a final Ctrl-Z. More than 256 MiB is refused.
/// Every method takes time linear in what it reads; `name` is what an error calls the value.
///
/// ```
/// # use tiltyard_core::Scanner;
/// let mut input = Scanner::new("2\r\n+5 -3\r\n7".as_bytes());
/// let count = input.int("the count", 0..=10)?;
/// assert_eq!(input.list(count, |input| input.int("a value", -9..=9))?, [5, -3]);
///
/// let error = input.int("column", 1..=2).unwrap_err();
/// assert_eq!(error.to_string(), r#"line 3: expected column (1 to 2), found "7""#);
/// # Ok::<(), tiltyard_core::InputError>(())
/// ```
pub struct Scanner<'a> {
    source: source::Source<'a>,
    /// Whole lines, whose only separators are spaces and line feeds.
    text: Vec<u8>,
    at: usize,
    line: usize,
}

impl<'a> Scanner<'a> {
    /// Scans `reader`, which it reads in pieces of about 64 KB.
    pub fn new(reader: impl BufRead + 'a) -> Self {
        let source = io::Read::take(Box::new(reader) as _, source::LIMIT + 1);
        Self { source, text: Vec::new(), at: 0, line: 1 }
    }

    /// An integer within `range`, of any primitive type. Values from 2^127 up are refused.
    #[inline(always)]
    pub fn int<T>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        match digits::after_separator(&self.text[self.at..]) {
            Some((value, length)) if range.contains(&value) => {
                self.line += usize::from(self.text[self.at] == b'\n');
                self.at += length;
                Ok(value)
            }
            _ => self.number(name, range, |token| T::try_from(token.parse().ok()?).ok()),
        }
    }

    /// A decimal number within `range`, such as `2`, `-0.5` or `1e-9`.
    pub fn float(&mut self, name: &str, range: RangeInclusive<f64>) -> Result<f64> {
        self.number(name, range, |token| token.parse().ok().filter(|it: &f64| it.is_finite()))
    }

    /// The next token as bytes.
    pub fn bytes(&mut self, name: &str) -> Result<Vec<u8>> {
        self.until(b' ', name).map(<[u8]>::to_vec)
    }

    /// The next token as text.
    pub fn word(&mut self, name: &str) -> Result<String> {
        self.until(b' ', name).map(|token| String::from_utf8_lossy(token).into_owned())
    }

    /// From the next token to the end of its line, spaces included.
    pub fn line(&mut self, name: &str) -> Result<&[u8]> {
        self.until(b'\n', name)
    }

    /// `count` items. Memory grows with the items that are there, not with `count`.
    pub fn list<T>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        (0..count).map(|_| item(self)).collect()
    }

    /// An error of the solution's own, placed on the line of the last token read.
    pub fn error(&self, message: impl Display) -> InputError {
        InputError(format!("line {}: {message}", self.line))
    }

    /// Reads to the end, and warns of tokens that a solution which `is_done` never asked for.
    pub(crate) fn finish(mut self, is_done: bool) -> Result<()> {
        let has_more = self.find_token()?;
        let rest = io::copy(&mut self.source, &mut io::sink());
        self.check(rest.map(drop))?;
        if is_done && has_more {
            eprintln!("warning: {}", self.error("extra input was ignored"));
        }
        Ok(())
    }

    fn check(&self, read: io::Result<()>) -> Result<()> {
        match self.source.limit() {
            0 => Err(InputError("the input is over the limit of 256 MiB".into())),
            _ => read.map_err(|error| self.error(error)),
        }
    }

    #[cold]
    fn number<T: PartialOrd + Display>(
        &mut self,
        name: &str,
        range: RangeInclusive<T>,
        parse: fn(&str) -> Option<T>,
    ) -> Result<T> {
        let token = String::from_utf8_lossy(self.token(b' ')?);
        let found = match parse(&token) {
            Some(value) if range.contains(&value) => return Ok(value),
            _ if token.is_empty() => "the end of the input".into(),
            _ if token.len() > 40 => format!("{:?}...", format!("{token:.40}")),
            _ => format!("{token:?}"),
        };
        let (low, high) = range.into_inner();
        Err(self.error(format!("expected {name} ({low} to {high}), found {found}")))
    }

    fn until(&mut self, separator: u8, name: &str) -> Result<&[u8]> {
        if self.find_token()? {
            return self.token(separator);
        }
        Err(self.error(format!("expected {name}, found the end of the input")))
    }

    /// The next token, up to `separator` or the end of the line; empty at the end of the input.
    fn token(&mut self, separator: u8) -> Result<&[u8]> {
        self.find_token()?;
        let rest = &self.text[self.at..];
        let token = rest.split(|&byte| byte == separator || byte == b'\n').next().unwrap_or(rest);
        self.at += token.len();
        Ok(token)
    }

    fn find_token(&mut self) -> Result<bool> {
        loop {
            while let Some(&byte @ (b' ' | b'\n')) = self.text.get(self.at) {
                self.line += usize::from(byte == b'\n');
                self.at += 1;
            }
            if self.at < self.text.len() {
                return Ok(true);
            }
            self.at = 0;
            let read = source::read_lines(&mut self.source, &mut self.text);
            self.check(read)?;
            if self.text.is_empty() {
                return Ok(false);
            }
        }
    }
}
