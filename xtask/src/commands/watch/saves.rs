//! Tells which files were saved.
//!
//! It watches folders and not files, so an editor may save by renaming another file into place.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::sources::{Sources, canonical, is_noise};
use crate::files;
use crate::workspace::Workspace;

/// One save is several events, and a file may be missing or empty between them.
const QUIET: Duration = Duration::from_millis(10);
/// Something that never stops writing must not hold a save back.
const LONGEST_BURST: Duration = Duration::from_millis(200);

pub struct Saves {
    watcher: Option<RecommendedWatcher>,
    sender: Sender<Event>,
    events: Receiver<Event>,
}

#[derive(Default)]
pub struct Changes {
    pub paths: BTreeSet<PathBuf>,
    /// The system dropped events, so anything may have changed.
    pub has_gaps: bool,
}

pub struct Places {
    /// Watched to any depth.
    trees: BTreeSet<PathBuf>,
    /// Watched only for what lies directly in them.
    folders: BTreeSet<PathBuf>,
}

impl Places {
    pub fn of<'a>(workspace: &Workspace, problems: impl Iterator<Item = &'a Sources>) -> Self {
        let (mut trees, mut folders) =
            (BTreeSet::new(), BTreeSet::from([canonical(workspace.root())]));
        for sources in problems {
            trees.extend(sources.packages().cloned());
            folders.extend(sources.outlying.iter().filter_map(|it| it.parent()).map(PathBuf::from));
        }
        // A package at the root holds cargo's output, which is large and busy.
        let target = canonical(workspace.target_dir());
        for package in Vec::from_iter(trees.iter().filter(|it| target.starts_with(it)).cloned()) {
            let inner = files::children(&package)
                .filter(|path| !is_noise(path.file_name().unwrap_or_default().as_ref()));
            trees.extend(inner.filter(|it| it.is_dir() && *it != target));
            folders.extend(trees.take(&package));
        }
        folders.retain(|folder| !trees.iter().any(|tree| folder.starts_with(tree)));
        Self { trees, folders }
    }
}

/// Some systems also report a folder whenever a file in it changes.
fn is_a_change(event: &Event) -> bool {
    match event.kind {
        EventKind::Access(_) => false,
        EventKind::Modify(ModifyKind::Name(_)) => true,
        EventKind::Modify(_) => !event.paths.iter().all(|path| path.is_dir()),
        _ => true,
    }
}

impl Saves {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        Self { watcher: None, sender, events }
    }

    /// From now on, watches these and nothing else.
    pub fn watch(&mut self, Places { trees, folders }: &Places) -> Result<()> {
        let sender = self.sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(is_a_change) {
                let _ = sender.send(event);
            }
        })
        .context("cannot watch files")?;
        let folders = folders.iter().map(|folder| (folder, RecursiveMode::NonRecursive));
        let mut paths = watcher.paths_mut();
        for (path, mode) in trees.iter().map(|it| (it, RecursiveMode::Recursive)).chain(folders) {
            // One that has just been deleted needs no watching.
            if let Some(error) = paths.add(path, mode).err().filter(|_| path.exists()) {
                return Err(error).with_context(|| format!("cannot watch {}", path.display()));
            }
        }
        paths.commit().context("cannot watch files")?;
        // The old one goes only now, so that no save falls between the two.
        self.watcher = Some(watcher);
        Ok(())
    }

    /// Waits for at most `patience`, unless a save has begun.
    pub fn changes(&self, patience: Duration) -> Changes {
        let Ok(first) = self.events.recv_timeout(patience) else { return Changes::default() };
        let (started, mut burst) = (Instant::now(), vec![first]);
        while started.elapsed() < LONGEST_BURST
            && let Ok(event) = self.events.recv_timeout(QUIET)
        {
            burst.push(event);
        }
        let has_gaps = burst.iter().any(Event::need_rescan);
        Changes { paths: burst.into_iter().flat_map(|event| event.paths).collect(), has_gaps }
    }
}
