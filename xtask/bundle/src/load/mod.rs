//! Turns each crate into one text that needs no other file and nothing from cargo.

mod attributes;
mod builtins;
pub mod callers;
mod config;
mod extents;
mod generators;
mod modules;
mod report;

use anyhow::{Result, ensure};
use indexmap::IndexMap;

use crate::expansion::Procedural;
use crate::graph::{BINARY, CrateKind, CrateSources, SLOW_CRATE_BYTES};
use crate::job::BundleJob;
use crate::reach::{self, Catalogue};
use crate::source::Lexed;
pub use builtins::standard_call;
use callers::Callers;
pub use config::CrateConfig;
pub use modules::module_body;
pub use report::LoadReport;

/// Of macros whose output calls macros. The compiler allows 128, but real ones need a few.
const MOST_EXPANSIONS: usize = 40;

/// How much of the libraries to load.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// What the binary's names lead to.
    Reached,
    /// All of every crate that any code names. This fails on a crate that would be slow.
    Everything,
}

pub fn load(job: &BundleJob, extent: Extent, report: &mut LoadReport) -> Result<CrateSources> {
    let (graph, mut procedural) = (&job.graph, Procedural::default());
    let (mut catalogue, mut config) = (Catalogue::default(), IndexMap::new());
    let (mut waiting, mut expansions) = (vec![BINARY], 0);
    let mut sources = loop {
        for id in waiting {
            let mut own = CrateConfig::new(&graph.crates[id], job.cargo)?;
            own.keeps_docs =
                own.krate.kind == CrateKind::Library && graph.reaches_a_procedural_macro(id);
            let mut text = modules::flatten_crate(&own, report)?;
            if own.krate.kind == CrateKind::ProcMacro {
                text = procedural.add(id, &text)?;
            }
            ensure!(
                extent == Extent::Reached || text.len() <= SLOW_CRATE_BYTES,
                "{} is too large to load whole",
                own.krate.package.name
            );
            catalogue.add(id, text, id == BINARY || extent == Extent::Everything)?;
            config.insert(id, own);
        }
        let reached = reach::follow(&catalogue, graph)?;
        waiting = Vec::from_iter(reached.crates_to_load.clone());
        if !waiting.is_empty() {
            continue;
        }
        let expanded = procedural.expand(job, &catalogue, &reached, &mut report.caveats)?;
        if expanded.is_empty() {
            break reach::sources(&catalogue, &reached.is_kept)?;
        }
        expansions += 1;
        ensure!(
            expansions <= MOST_EXPANSIONS,
            "macros that have to be expanded nest over {MOST_EXPANSIONS} deep"
        );
        let settle = |(id, text)| Ok((id, modules::flatten_output(&config[&id], &text, report)?));
        catalogue =
            catalogue.with_texts(expanded.into_iter().map(settle).collect::<Result<_>>()?)?;
    };
    for (id, source) in &mut sources {
        if std::mem::take(&mut config[id].keeps_docs) {
            *source = Lexed::new(modules::flatten_output(&config[id], &source.text, report)?)?;
        }
    }
    sources.sort_by_cached_key(|&id, _| graph.crates[id].kind != CrateKind::Solution);

    let callers = Callers::find(graph, &sources);
    let mut settled = CrateSources::new();
    for (&id, source) in &sources {
        let text = builtins::settle(id, source, &config, &callers, report);
        settled.insert(id, Lexed::new(text)?);
    }
    Ok(settled)
}
