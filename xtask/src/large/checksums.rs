//! A problem's checksum file, in the format of `sha256sum`.
//!
//! A family's version stands in a comment, which `sha256sum` skips. With none, it is the first.
//!
//! ```text
//! # 1a/random version 1
//! a3dd…  1a/random.in
//! cfe7…  1a/random.ans
//! ```

use anyhow::{Context, Result};
use indexmap::IndexMap;
use sha2::{Digest, Sha256};
use tiltyard_input::LargeFamily;

/// By `ID/FAMILY`.
#[derive(Default)]
pub struct Checksums(pub IndexMap<String, Pin>);

#[derive(Clone, PartialEq)]
pub struct Pin {
    pub version: u32,
    pub input: String,
    pub answer: String,
}

/// How what was made stands to what is pinned.
#[derive(Default)]
pub struct Changes {
    /// Files that differ although the tool makes them as it did.
    pub drifted: Vec<String>,
    pub new: Vec<String>,
    pub made_differently: Vec<String>,
    pub gone: Vec<String>,
}

pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Checksums {
    pub fn parse(text: &str) -> Result<Self> {
        let mut this = Self::default();
        for (index, line) in text.lines().enumerate() {
            this.read_line(line.trim())
                .with_context(|| format!("line {} is no checksum", index + 1))?;
        }
        Ok(this)
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        if let Some(comment) = line.strip_prefix('#') {
            if let [family, "version", version] = comment.split_whitespace().collect::<Vec<_>>()[..]
                && let Ok(version) = version.parse()
            {
                self.pin(family).version = version;
            }
        } else if !line.is_empty() {
            let (hash, file) = line.split_once(char::is_whitespace)?;
            // `sha256sum --binary` puts a star before the name.
            match file.trim_start().trim_start_matches('*').rsplit_once('.')? {
                (family, "in") => self.pin(family).input = hash.to_lowercase(),
                (family, "ans") => self.pin(family).answer = hash.to_lowercase(),
                _ => return None,
            }
        }
        Some(())
    }

    fn pin(&mut self, family: &str) -> &mut Pin {
        let empty = Pin {
            version: LargeFamily::first_version(),
            input: String::new(),
            answer: String::new(),
        };
        self.0.entry(family.into()).or_insert(empty)
    }

    pub fn text(&self) -> String {
        let lines = |(family, Pin { version, input, answer }): (&String, &Pin)| {
            format!("# {family} version {version}\n{input}  {family}.in\n{answer}  {family}.ans\n")
        };
        self.0.iter().map(lines).collect()
    }

    pub fn changes_since(&self, pinned: &Self) -> Changes {
        let mut changes = Changes::default();
        for (family, made) in &self.0 {
            let Some(pin) = pinned.0.get(family) else {
                changes.new.push(family.clone());
                continue;
            };
            // A new version need not change every format's input, and then the answer must stay too.
            if pin.version != made.version && pin.input != made.input {
                changes.made_differently.push(family.clone());
                continue;
            }
            changes.drifted.extend((pin.input != made.input).then(|| format!("{family}.in")));
            changes.drifted.extend((pin.answer != made.answer).then(|| format!("{family}.ans")));
        }
        let gone = pinned.0.keys().filter(|family| !self.0.contains_key(*family));
        changes.gone.extend(gone.cloned());
        changes
    }
}
