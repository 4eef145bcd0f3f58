//! Text as people save it. This is the one place where a user's bytes become characters.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// What a web page or a word processor puts in place of plain characters.
const TYPOGRAPHY: [(char, &str); 5] =
    [('\u{2212}', "-"), ('\u{a0}', " "), ('\u{202f}', " "), ('\u{200b}', ""), ('\u{feff}', "")];
const MOST_BYTES: u64 = 256 << 20;
/// DOS's `copy` ends a file with it.
const END_OF_FILE: char = '\x1a';

/// UTF-8, or UTF-16 with its byte-order mark. The mark is dropped, and bad bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Decoded, with every line ended by a line feed alone.
pub fn as_written(bytes: &[u8]) -> String {
    let mut text = decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.contains(END_OF_FILE) {
        text = text.replace(END_OF_FILE, "").into();
    }
    text.into_owned()
}

/// As written, and with no typographic minus signs or spaces.
pub fn plain(bytes: &[u8]) -> String {
    without_typography(&as_written(bytes), "").into_owned()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || read_all(File::open(path)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A device or a pipe may never end, so there is a limit.
pub fn read_all(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is over the limit of {} MB", MOST_BYTES >> 20);
    Ok(bytes)
}

/// An input or an answer, as written. Every character of it counts, so none may be lost.
pub fn read_exactly(path: &Path) -> Result<String> {
    let text = as_written(&read(path)?);
    ensure!(
        !has(&text, char::REPLACEMENT_CHARACTER),
        "{} is neither UTF-8 nor UTF-16: save it as UTF-8",
        path.display()
    );
    Ok(text)
}

/// With debug assertions on, `contains` takes 70 ms for 10 MB if the character is not ASCII.
fn has(text: &str, non_ascii: char) -> bool {
    !text.is_ascii() && text.contains(non_ascii)
}

/// `text` with plain characters, but for those that a program's `output` has too: they are meant.
pub fn without_typography<'a>(text: &'a str, output: &str) -> Cow<'a, str> {
    let mut text = Cow::from(text);
    for (fancy, plain) in TYPOGRAPHY {
        if has(&text, fancy) && !has(output, fancy) {
            text = text.replace(fancy, plain).into();
        }
    }
    text
}

/// An answer as it is saved.
pub fn with_line_end(answer: &str) -> String {
    format!("{}\n", answer.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_save_a_file_gives_the_same_text() {
        for saved in [
            &b"1 -2\n\n3\n"[..],
            b"\xef\xbb\xbf1 -2\r\n\r\n3\r\n\x1a",
            b"1 -2\r\r3\r",
            "1\u{a0}\u{2212}2\n\n3\n".as_bytes(),
            b"\xff\xfe1\0 \0\x12\x222\0\r\0\n\0\n\x003\0\n\0",
            b"\xfe\xff\x001\0 \0-\x002\0\n\0\n\x003\0\n",
        ] {
            assert_eq!(plain(saved), "1 -2\n\n3\n");
        }
    }
}
