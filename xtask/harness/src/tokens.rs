//! Plain reading and writing of tokens, which shares nothing with a solution's scanner.

use std::any::type_name;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::{FromStr, SplitAsciiWhitespace};

/// Reads a text token by token, and panics with a clear message where it cannot.
///
/// ```
/// let mut input = tiltyard_harness::Tokens::new("2\n7 -1\n");
/// let count = input.within(1..=10);
/// assert_eq!(input.list::<i64>(count), [7, -1]);
/// input.end();
/// ```
pub struct Tokens<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.split_ascii_whitespace())
    }

    /// The next token, as any type that can be parsed.
    #[track_caller]
    pub fn read<T: FromStr>(&mut self) -> T {
        let Some(token) = self.0.next() else { panic!("expected another token") };
        let Ok(value) = token.parse() else {
            panic!("expected {}, found {token:?}", type_name::<T>())
        };
        value
    }

    /// The next token, which must lie in `range`.
    #[track_caller]
    pub fn within<T: FromStr + PartialOrd + Display>(&mut self, range: RangeInclusive<T>) -> T {
        let value = self.read();
        assert!(range.contains(&value), "{value} is outside {} to {}", range.start(), range.end());
        value
    }

    /// The next `count` tokens.
    pub fn list<T: FromStr>(&mut self, count: usize) -> Vec<T> {
        (0..count).map(|_| self.read()).collect()
    }

    /// Requires that no token is left.
    #[track_caller]
    pub fn end(mut self) {
        if let Some(token) = self.0.next() {
            panic!("expected the end, found {token:?}");
        }
    }
}

/// `values` with spaces between them, for a generator's lines.
///
/// ```
/// assert_eq!(tiltyard_harness::spaced([1, 2, 3]), "1 2 3");
/// ```
pub fn spaced(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}
