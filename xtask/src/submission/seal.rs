//! A checksum in a bundle's first line, which tells whether anyone has edited it since.

use std::fs;
use std::path::Path;

use tiltyard_bundle::MARK;
use tiltyard_input::stable_hash;
use tiltyard_judge::text;

const LABEL: &str = " Checksum ";
/// What it adds to a bundle.
pub const LENGTH: usize = LABEL.len() + 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    /// No file, or one with nothing to lose.
    Nothing,
    Bundle,
    EditedBundle,
    /// It has no checksum, so it may or may not have been edited.
    UnsealedBundle,
    Other,
}

pub fn sealed(bundle: &str) -> String {
    let (header, body) = bundle.split_once('\n').unwrap_or((bundle, ""));
    format!("{header}{LABEL}{}\n{body}", checksum(body))
}

pub fn contents(path: &Path) -> Contents {
    if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Contents::Nothing;
    }
    let text = text::as_written(&fs::read(path).unwrap_or_default());
    let (header, body) = text.split_once('\n').unwrap_or_default();
    match header.rsplit_once(LABEL) {
        _ if !header.starts_with(MARK) => Contents::Other,
        Some((_, kept)) if kept == checksum(body) => Contents::Bundle,
        Some(_) => Contents::EditedBundle,
        None => Contents::UnsealedBundle,
    }
}

/// Git may change the line ends, which is no edit.
fn checksum(body: &str) -> String {
    format!("{:08x}", stable_hash(text::as_written(body.as_bytes()).as_bytes()) >> 32)
}
