//! A problem's ID: as typed, or made from a name.

use std::fmt::{self, Display};

use anyhow::{Result, ensure};
use tiltyard_input::stable_hash;

use crate::workspace::PROBLEM_PREFIX;

/// With a longer one, rustfmt would wrap the templates' lines.
const MAX_LENGTH: usize = 40;
const TAG_LENGTH: usize = 6;

/// Lower-case text that is safe in a crate's name, a command and a path, on every system.
#[derive(Clone, PartialEq)]
pub struct Id(String);

impl Id {
    pub fn parse(text: &str) -> Result<Self> {
        let lower = text.to_ascii_lowercase();
        let id = lower.trim_start_matches(PROBLEM_PREFIX);
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_alphanumeric());
        ensure!(
            id.split(['-', '_']).all(is_word),
            "{text:?} is not a plain name: an ID is ASCII letters and digits, with single `-` or \
             `_` between them, like 1a or abc300_f"
        );
        ensure!(id.len() <= MAX_LENGTH, "an ID has at most {MAX_LENGTH} characters");
        let is_device = matches!(id, "con" | "prn" | "aux" | "nul")
            || id.len() == 4 && matches!(id.trim_end_matches(char::is_numeric), "com" | "lpt");
        ensure!(!is_device, "{text:?} cannot be an ID: Windows allows no folder of that name");
        Ok(Self(id.into()))
    }

    /// The first words of `name` in Latin letters.
    pub fn of_name(name: &str) -> Self {
        let latin = deunicode::deunicode_with_tofu(name, " ").replace('\'', "");
        let words = latin.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut id = words.collect::<Vec<_>>().join("-");
        if id.len() > MAX_LENGTH {
            id.truncate(id[..=MAX_LENGTH].rfind('-').unwrap_or(MAX_LENGTH));
        }
        Self::parse(&id).unwrap_or_else(|_| Self("unnamed".into()))
    }

    /// This ID with an ending that depends only on `identity`.
    pub fn tagged(&self, identity: &str) -> Self {
        let stem = &self.0[..self.0.len().min(MAX_LENGTH - TAG_LENGTH - 1)];
        let tag = stable_hash(identity.as_bytes()) % (1 << (4 * TAG_LENGTH));
        Self(format!("{}-{tag:0TAG_LENGTH$x}", stem.trim_end_matches(['-', '_'])))
    }

    pub fn package_name(&self) -> String {
        format!("{PROBLEM_PREFIX}{self}")
    }

    pub fn crate_name(&self) -> String {
        self.package_name().replace('-', "_")
    }

    /// Whether rustc, or a file system that ignores case, would take `package` for this one's.
    pub fn clashes_with(&self, package: &str) -> bool {
        package.replace('-', "_").eq_ignore_ascii_case(&self.crate_name())
    }
}

impl Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_valid_id() {
        let (letters, words) = ("x".repeat(99), "word ".repeat(99));
        for (name, expected) in [
            ("G. Castle Defense", "g-castle-defense"),
            ("Problem B: Euler's Café", "b-eulers-cafe"),
            ("А. Башни", "a-bashni"),
            ("../../up\n\"away\"", "up-away"),
            ("?!", "unnamed"),
            ("NUL", "unnamed"),
            (&letters, &letters[..40]),
            (&words, "word-word-word-word-word-word-word-word"),
        ] {
            let id = Id::of_name(name);
            assert_eq!(id.0, expected);
            assert!(Id::parse(&id.tagged(name).0).is_ok(), "{name}");
        }
    }
}
