//! What a new crate starts with: a built-in template, and perhaps the user's files over it.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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
        let mut waiting = vec![PathBuf::new()];
        while let Some(path) = waiting.pop() {
            let source = folder.join(&path);
            let inner = self.take(path, &source);
            waiting.extend(inner.with_context(|| format!("cannot read {}", source.display()))?);
        }
        Ok(self)
    }

    /// Takes in one of the user's files, or gives the paths in one of their folders.
    fn take(&mut self, path: PathBuf, source: &Path) -> Result<Vec<PathBuf>> {
        let mut inner = Vec::new();
        if source.is_dir() {
            for entry in fs::read_dir(source)? {
                inner.push(path.join(entry?.file_name()));
            }
            inner.retain(|path| !NOT_COPIED.iter().any(|name| path == Path::new(name)));
        } else if path == Path::new("Cargo.toml") {
            self.manifest.cover_with(Manifest::parse(&fs::read_to_string(source)?)?);
        } else {
            let permissions = Some(source.metadata()?.permissions()).filter(|it| !it.readonly());
            self.files.insert(path, File { bytes: fs::read(source)?, permissions });
        }
        Ok(inner)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(Path::new(path))
    }

    pub(super) fn mentions(&self, words: &str) -> bool {
        self.files.values().any(|file| String::from_utf8_lossy(&file.bytes).contains(words))
    }

    /// Writes one problem's crate into `folder`.
    pub(super) fn write(&self, folder: &Path, id: &Id, details: &Details) -> Result<()> {
        fs::create_dir(folder)?;
        fs::write(folder.join("Cargo.toml"), self.manifest.text(id, details)?)?;
        for (path, File { bytes, permissions }) in &self.files {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let is_rust = path.extension().is_some_and(|it| it == "rs");
            match str::from_utf8(bytes) {
                Ok(source) if is_rust => fs::write(&path, fill_in(source, id, details))?,
                _ => fs::write(&path, bytes)?,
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
    if first_line.trim_start_matches('\u{feff}').trim_end() != TITLE_LINE {
        return source;
    }
    let title = details.title.as_deref().unwrap_or("what is asked, and why this solves it.");
    format!("//! {id}: {}{}", without_markup(title), &source[first_line.len()..])
}

fn without_markup(title: &str) -> String {
    let escaped = |c| "\\`*_[]<&~".contains(c).then_some('\\').into_iter().chain([c]);
    title.chars().flat_map(escaped).collect()
}
