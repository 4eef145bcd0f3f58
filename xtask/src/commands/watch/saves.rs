//! Tells which files were saved.
//!
//! It watches folders and not files, so an editor may save by renaming another file into place.
//!
//! A network or WSL folder sends no events, or only those of this machine's own writes, and nothing
//! says which folders are such. So all are polled as well, and a save counts once.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher};

use super::board::Standing;
use super::sources::is_noise;
use crate::files::{self, canonical};

/// One save is several events, and a file may be missing or empty between them.
const QUIET: Duration = Duration::from_millis(10);
/// Something that never stops writing must not hold a save back.
const LONGEST_BURST: Duration = Duration::from_millis(200);
const POLL: Duration = Duration::from_secs(1);

pub struct Saves {
    watchers: Option<(RecommendedWatcher, PollWatcher)>,
    sender: Sender<(Sighting, Event)>,
    events: Receiver<(Sighting, Event)>,
    /// Each file as it was when its last save was told.
    told: HashMap<PathBuf, Stamp>,
    /// What the last poll found. A poll goes by whole seconds, and so misses a quick second save.
    just_polled: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sighting {
    Notified,
    Polled,
}

/// `None` for a file that is gone.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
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
    pub fn of(mut folders: BTreeSet<PathBuf>, problems: &[Standing]) -> Self {
        let (mut trees, mut targets) = (BTreeSet::new(), BTreeSet::new());
        for Standing { sources, problem, .. } in problems {
            let (whole, single): (Vec<_>, Vec<_>) =
                sources.places().partition(|place| place.is_dir());
            trees.extend(whole.into_iter().cloned());
            folders.extend(
                single
                    .into_iter()
                    .chain(&sources.outlying)
                    .filter_map(|it| it.parent())
                    .map(PathBuf::from),
            );
            targets.extend(problem.package().map(|it| it.workspace.target_dir()));
        }
        // A package at the root holds cargo's output, which is large and busy.
        for target in targets.into_iter().map(canonical) {
            for package in Vec::from_iter(trees.iter().filter(|it| target.starts_with(it)).cloned())
            {
                let inner = files::children(&package)
                    .filter(|path| !is_noise(path.file_name().unwrap_or_default().as_ref()));
                trees.extend(inner.filter(|it| it.is_dir() && *it != target));
                folders.extend(trees.take(&package));
            }
        }
        folders
            .retain(|folder| folder.is_dir() && !trees.iter().any(|tree| folder.starts_with(tree)));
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
        Self { watchers: None, sender, events, told: HashMap::new(), just_polled: Vec::new() }
    }

    /// From now on, watches these and nothing else.
    pub fn watch(&mut self, places: &Places) -> Result<()> {
        let watchers =
            (self.start(Sighting::Notified, places)?, self.start(Sighting::Polled, places)?);
        // The old ones go only now, so that no save falls between the two.
        self.watchers = Some(watchers);
        Ok(())
    }

    fn start<W: Watcher>(&self, how: Sighting, Places { trees, folders }: &Places) -> Result<W> {
        let sender = self.sender.clone();
        let handler = move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(is_a_change) {
                let _ = sender.send((how, event));
            }
        };
        let mut watcher = W::new(handler, Config::default().with_poll_interval(POLL))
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
        Ok(watcher)
    }

    /// Waits for at most `patience`, unless a save has begun.
    pub fn changes(&mut self, patience: Duration) -> Changes {
        let mut burst = Vec::from_iter(self.events.recv_timeout(patience));
        let started = Instant::now();
        while !burst.is_empty()
            && started.elapsed() < LONGEST_BURST
            && let Ok(event) = self.events.recv_timeout(QUIET)
        {
            burst.push(event);
        }
        let has_gaps = burst.iter().any(|(_, event)| event.need_rescan());
        let paths_of = |how| {
            let events = burst.iter().filter(move |it| it.0 == how);
            events.flat_map(|(_, event)| event.paths.clone())
        };
        let mut paths: BTreeSet<_> = paths_of(Sighting::Notified).collect();
        let is_untold = |path: &PathBuf| self.told.get(path) != Some(&stamp(path));
        let found: Vec<_> = paths_of(Sighting::Polled).filter(is_untold).collect();
        paths.extend(self.just_polled.iter().filter(|path| is_untold(path)).cloned());
        if !found.is_empty() {
            paths.extend(found.clone());
            self.just_polled = found;
        }
        self.told.extend(paths.iter().map(|path| (path.clone(), stamp(path))));
        Changes { paths, has_gaps }
    }
}
