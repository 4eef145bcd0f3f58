//! Finds sources that changed without cargo noticing.
//!
//! Cargo goes by the time of the last change, and a file that is moved or copied into place may
//! keep an old one.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use serde::{Deserialize, Serialize};
use tiltyard_input::stable_hash;
use tiltyard_judge::programs::makefile;

/// What an artifact was built from.
#[derive(PartialEq, Serialize, Deserialize)]
struct Stamp {
    built: SystemTime,
    hashes: BTreeMap<PathBuf, u64>,
}

/// Gives each such source the present time, and says whether there was any. Stamps go in `folder`.
pub fn touch_replaced_sources(artifacts: &[Artifact], folder: &Path) -> Result<bool> {
    let mut has_touched = false;
    for artifact in artifacts.iter().filter(|it| it.package_id.repr.contains("path+file:")) {
        let Some((rule, now)) = Stamp::of(artifact) else { continue };
        let name = stable_hash(format!("{}{:?}", rule.display(), artifact.features).as_bytes());
        let file = folder.join("sources").join(format!("{name:016x}.json"));
        let kept =
            fs::read(&file).ok().and_then(|json| serde_json::from_slice::<Stamp>(&json).ok());
        let kept = kept.filter(|kept| kept.built == now.built);
        let is_replaced = |&(source, hash): &(&PathBuf, &u64)| match &kept {
            Some(kept) => kept.hashes.get(source) != Some(hash),
            // Something else built it, such as `cargo test`.
            None => artifact.fresh && was_put_in_place_after(source, now.built),
        };
        let replaced: Vec<_> = now.hashes.iter().filter(is_replaced).collect();
        for (source, _) in &replaced {
            let opened = File::options().append(true).open(source).or_else(|_| File::open(source));
            let touched = opened.and_then(|file| file.set_modified(SystemTime::now()));
            touched
                .with_context(|| format!("{} has changed: run `cargo clean`", source.display()))?;
            has_touched = true;
        }
        if replaced.is_empty() && kept.is_none() {
            crate::files::write(&file, &serde_json::to_string(&now)?)?;
        }
    }
    Ok(has_touched)
}

impl Stamp {
    /// From the makefile that lies beside the artifact, whose path it gives too.
    fn of(artifact: &Artifact) -> Option<(PathBuf, Self)> {
        let mut rules = artifact.filenames.iter().rev().flat_map(|file| {
            let stem = file.file_stem().unwrap_or_default();
            let stems = [stem.strip_prefix("lib").unwrap_or(stem), stem];
            stems.map(|stem| (file, file.with_file_name(format!("{stem}.d"))))
        });
        let (file, rule) = rules.find(|(_, rule)| rule.exists())?;
        let built = file.metadata().ok()?.modified().ok()?;
        // A relative path starts at the root of a workspace, which lies above the package.
        let root_file = artifact.target.src_path.as_std_path();
        let sources = makefile::prerequisites(&fs::read_to_string(&rule).ok()?);
        let mut roots = root_file.ancestors();
        let root = roots.find(|root| sources.iter().any(|it| root.join(it) == root_file))?;
        let hashed = |source: PathBuf| Some((source.clone(), stable_hash(&fs::read(source).ok()?)));
        let hashes = sources.iter().map(|it| root.join(it)).filter_map(hashed).collect();
        Some((rule.into(), Self { built, hashes }))
    }
}

#[cfg(unix)]
fn was_put_in_place_after(source: &Path, time: SystemTime) -> bool {
    use std::os::unix::fs::MetadataExt;
    source.metadata().is_ok_and(|it| {
        let changed = std::time::Duration::new(it.ctime() as u64, it.ctime_nsec() as u32);
        SystemTime::UNIX_EPOCH + changed > time
    })
}

/// Nothing tells, so it may have been.
#[cfg(not(unix))]
fn was_put_in_place_after(_: &Path, _: SystemTime) -> bool {
    true
}
