//! Writing what the commands produce.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Makes the file's folder too, and names the file if it fails.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
