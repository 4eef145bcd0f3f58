//! Listing a folder, and writing what the commands produce whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;
use walkdir::{DirEntry, WalkDir};

/// Makes the file's folder too, and names the file if it fails.
pub fn write(path: &Path, text: &str) -> Result<()> {
    write_together(&[(path, text)])
}

/// No file is replaced until all have been written beside their places.
pub fn write_together(files: &[(&Path, &str)]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for &(path, text) in files {
        drafts.extend(draft(path, text).with_context(|| cannot_write(path))?);
    }
    for (draft, path) in drafts {
        draft.persist(&path).map_err(|it| it.error).with_context(|| cannot_write(&path))?;
    }
    Ok(())
}

/// The draft and its place. `None` for a device, which is written to at once.
fn draft(path: &Path, text: &str) -> io::Result<Option<(TempPath, PathBuf)>> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|it| !it.is_file()) {
        return fs::write(path, text).map(|()| None);
    }
    // A link stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok(Some((file.into_temp_path(), path)))
}

/// With its links followed, if it exists.
pub fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// What lies directly in `folder`, in order. A folder that cannot be read has nothing.
pub fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
    entries.into_iter().flatten().map(DirEntry::into_path)
}

/// Waits until no other run of the tool holds `path`, and holds it until the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let lock = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        // A file system without locks loses only the guard against a second run.
        while let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            tiltyard_judge::interrupt::check()?;
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        anyhow::Ok(file)
    };
    lock().with_context(|| format!("cannot lock {}", path.display()))
}

/// In any letter case, and whatever its ending.
pub fn is_called(file: &Path, stem: &str) -> bool {
    file.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
}

/// In any letter case.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The file as Windows and macOS would find it, so that a `Checker.cpp` counts on Linux too.
fn in_any_case(file: &Path) -> Option<PathBuf> {
    if file.is_file() {
        return Some(file.into());
    }
    let name = file.file_name()?;
    let is_namesake =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
    children(file.parent()?).find(|path| is_namesake(path) && path.is_file())
}

/// The file that is there under this name, or nearly so.
pub fn saved_as(file: &Path) -> Option<PathBuf> {
    // Notepad adds this ending unasked, and Explorer hides it.
    in_any_case(file).or_else(|| in_any_case(&with_ending(file, ".txt")))
}

/// After the one that it has.
pub fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
