//! Loads, links and shakes the program, in the edition that is asked for, or else in the oldest
//! that keeps its meaning.

use std::collections::HashSet;

use anyhow::{Error, Result, bail, ensure};
use cargo_metadata::Edition;

use crate::caveat::{Caveats, TooLarge};
use crate::edition::{self, Suitability};
use crate::graph::{CrateKind, CrateSources, KeptFor, SLOW_CRATE_BYTES};
use crate::job::BundleJob;
use crate::link::{Linked, link};
use crate::load::{Extent, LoadReport, load};
use crate::rustc::Rustc;
use crate::shake::{Shaken, Shaker, Shaking};
use crate::source::tokens::words;

/// The first Rust that has edition 2024.
const RUST_OF_2024: u32 = 85;

pub struct Prepared {
    pub linked: Linked,
    pub rustc: Rustc,
    pub shaking: Shaking,
    pub report: LoadReport,
}

impl Prepared {
    /// The program with nothing shaken out, if that compiles.
    pub fn whole(&self) -> Option<Shaken> {
        Shaker::new(&self.linked).ok()?.whole(&self.rustc).ok()?
    }
}

pub fn prepare(job: &BundleJob, extent: Extent, warn: &dyn Fn(&str)) -> Result<Prepared> {
    let edition = job.edition().unwrap_or(Edition::E2021);
    ensure!(edition > Edition::E2015, "a bundle cannot be of edition 2015");
    ensure!(
        edition < Edition::E2024 || job.toolchain.minor >= RUST_OF_2024,
        "the bundle has to be of edition 2024, and Rust {} is too old to check that; use a newer \
         toolchain, or --edition 2021",
        job.toolchain.release
    );
    let mut report = LoadReport::default();
    let mut sources = load(job, extent, &mut report).map_err(|it| blame(job, it))?;
    warn_of_slow_crates(job, &sources, warn);
    let mut rustc = job.rustc(edition);
    rustc.flags.extend(kept_crate_flags(job, &sources)?);

    let caveats = &mut report.caveats;
    let mut linked = join(job, &mut sources, (Edition::E2015, &rustc), caveats)?;
    let newest = sources.keys().map(|&id| job.graph.crates[id].target.edition).max();
    let Some(newest) = newest.filter(|newest| *newest > edition) else {
        let shaking = shake(job, &Shaker::new(&linked)?, &rustc)?;
        return Ok(Prepared { linked, rustc, shaking, report });
    };

    // Only the code in use has to suit the older edition, and either edition can tell which it is.
    let newer = Rustc { edition: newest, ..rustc.clone() };
    let shaker = Shaker::new(&linked)?;
    let mut shaking = shake(job, &shaker, &rustc)?;
    if matches!(shaking, Shaking::Fails(_))
        && let shaken @ Shaking::Compiles(_) = shake(job, &shaker, &newer)?
    {
        shaking = shaken;
    }
    match edition::suitability(&shaking, &linked, &job.graph, &rustc)? {
        Suitability::Suits => {}
        Suitability::Unknown if !job.may_raise_edition() => {}
        Suitability::Differs(cause) if !job.may_raise_edition() => bail!(
            "the bundle has to be of edition {edition}, and this needs {newest}: {cause}\n  \
             Rewrite it, or if the judge has that edition, bundle with --edition {newest}."
        ),
        Suitability::Unknown | Suitability::Differs(_) => {
            linked = join(job, &mut sources, (edition, &newer), caveats)?;
            shaking = shake(job, &Shaker::new(&linked)?, &newer)?;
            rustc = newer;
        }
    }
    Ok(Prepared { linked, rustc, shaking, report })
}

fn warn_of_slow_crates(job: &BundleJob, sources: &CrateSources, warn: &dyn Fn(&str)) {
    for (&id, source) in sources.iter().filter(|(_, it)| it.text.len() > SLOW_CRATE_BYTES) {
        let (size, name) = (source.text.len() / 1000, &job.graph.crates[id].package.name);
        warn(&format!("the solution reaches {size} kB of {name}, which can take minutes to shake"));
    }
}

/// Cargo explains a mistake in the sources better than a parser that met it by the way.
fn blame(job: &BundleJob, error: Error) -> Error {
    if error.is::<TooLarge>() { error } else { job.cargo.check().err().unwrap_or(error) }
}

/// Links the crates, which are at least of edition `floor`, once none is older than `rustc`'s.
fn join(
    job: &BundleJob,
    sources: &mut CrateSources,
    (floor, rustc): (Edition, &Rustc),
    caveats: &mut Caveats,
) -> Result<Linked> {
    edition::migrate(sources, floor..rustc.edition, job, caveats)?;
    let linked = link(&job.graph, sources, caveats).map_err(|error| blame(job, error))?;
    edition::review_exported_macros(sources, &linked, &job.graph, rustc, caveats)?;
    Ok(linked)
}

fn shake(job: &BundleJob, shaker: &Shaker, rustc: &Rustc) -> Result<Shaking> {
    // Even in code that would be shaken out, an error of the author's is worth stopping for.
    shaker.shake(rustc, &|| job.cargo.check().map(drop))
}

/// The flags that link the crates which the judge provides. None is built unless one is named.
fn kept_crate_flags(job: &BundleJob, sources: &CrateSources) -> Result<Vec<String>> {
    let crates = &job.graph.crates;
    let kept: Vec<_> = (0..crates.len()).filter(|&id| crates[id].is_kept()).collect();
    if kept.is_empty() {
        return Ok(Vec::new());
    }
    let named: HashSet<_> = sources.values().flat_map(|source| words(&source.tokens)).collect();
    let dependencies = sources.keys().flat_map(|&id| &crates[id].dependencies);
    let used: Vec<_> = dependencies
        .filter(|(name, id)| kept.contains(id) && named.contains(name.as_str()))
        .collect();
    for &(_, &id) in
        used.iter().filter(|(_, id)| crates[**id].kind == CrateKind::Kept(KeptFor::Request))
    {
        if let Some(&shared) = sources.keys().find(|&&inlined| job.graph.reaches(id, inlined)) {
            let (kept, shared) = (&crates[id].package.name, &crates[shared].package.name);
            bail!(
                "{shared} would exist twice, inlined and inside {kept}; add --keep-extern {shared}"
            );
        }
    }
    if used.is_empty() {
        return Ok(Vec::new());
    }
    // What a procedural macro generates may name any of them.
    let build = job.cargo.libraries()?;
    let mut flags = build.search_flags();
    for krate in kept.iter().map(|&id| &crates[id]) {
        flags.extend(build.extern_flags(&krate.name(), &krate.package, &krate.target)?);
    }
    Ok(flags)
}
