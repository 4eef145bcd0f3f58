//! What a new crate starts with: a built-in template, and perhaps the user's files over it.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tiltyard_judge::text;
use walkdir::{DirEntry, WalkDir};

use super::built_in::{BuiltIn, with_crate_name};
use super::id::Id;
use super::manifest::{Details, Manifest};

/// What building or keeping a template leaves in its folder.
const NOT_COPIED: [&str; 3] = ["target", "Cargo.lock", ".git"];
const TITLE_LINE: &str = "//! TITLE";

pub struct Template {
    pub(super) manifest: Manifest,
    files: BTreeMap<PathBuf, File>,
}

struct File {
    bytes: Vec<u8>,
    /// A user's script stays executable.
    permissions: Option<Permissions>,
}

impl Template {
    pub(super) fn built_in(built_in: &BuiltIn) -> Result<Self> {
        let file = |text: &str| File { bytes: text.into(), permissions: None };
        let files = built_in.files.iter().map(|(path, text)| (path.into(), file(text))).collect();
        Ok(Self { manifest: Manifest::parse(built_in.manifest)?, files })
    }

    pub(super) fn with_files_of(mut self, folder: &Path) -> Result<Self> {
        let is_copied = |entry: &DirEntry| {
            entry.depth() > 1 || !NOT_COPIED.iter().any(|name| entry.file_name() == *name)
        };
        let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        for entry in entries.filter_entry(is_copied) {
            let source = entry.with_context(|| format!("cannot read {}", folder.display()))?;
            let source = source.path();
            if !source.is_dir() {
                self.take(source.strip_prefix(folder)?, source)
                    .with_context(|| format!("cannot read {}", source.display()))?;
            }
        }
        Ok(self)
    }

    fn take(&mut self, path: &Path, source: &Path) -> Result<()> {
        let bytes = fs::read(source)?;
        if path == Path::new("Cargo.toml") {
            self.manifest.cover_with(Manifest::parse(&text::decode(&bytes))?);
        } else {
            let permissions = Some(source.metadata()?.permissions()).filter(|it| !it.readonly());
            self.files.insert(path.into(), File { bytes, permissions });
        }
        Ok(())
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(Path::new(path))
    }

    pub(super) fn text(&self, path: &str) -> Option<String> {
        Some(text::plain(&self.files.get(Path::new(path))?.bytes))
    }

    pub(super) fn mentions(&self, words: &str) -> bool {
        self.files.values().any(|file| text::decode(&file.bytes).contains(words))
    }

    /// Writes one problem's crate into `folder`.
    pub(super) fn write(&self, folder: &Path, id: &Id, details: &Details) -> Result<()> {
        fs::create_dir(folder)?;
        fs::write(folder.join("Cargo.toml"), self.manifest.text(id, details)?)?;
        for (path, File { bytes, permissions }) in &self.files {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            if path.extension() == Some("rs".as_ref()) {
                fs::write(&path, fill_in(&text::decode(bytes), id, details))?;
            } else {
                fs::write(&path, bytes)?;
            }
            if let Some(permissions) = permissions {
                fs::set_permissions(&path, permissions.clone())?;
            }
        }
        Ok(())
    }
}

/// The title goes in last, so that it stays text whatever it says.
fn fill_in(source: &str, id: &Id, details: &Details) -> String {
    let source = with_crate_name(source, &id.crate_name());
    let first_line = source.lines().next().unwrap_or_default();
    if first_line.trim_end() != TITLE_LINE {
        return source;
    }
    let title = details.title.as_deref().unwrap_or("what is asked, and why this solves it.");
    format!("//! {id}: {}{}", without_markup(title), &source[first_line.len()..])
}

fn without_markup(title: &str) -> String {
    let escaped = |c| "\\`*_[]<&~".contains(c).then_some('\\').into_iter().chain([c]);
    title.chars().flat_map(escaped).collect()
}
