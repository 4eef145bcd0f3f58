//! Puts a macro's output in place of its call, where the call itself cannot go into a bundle.
//!
//! That is every procedural macro, and the few `macro_rules!` of [`by_rules`]. Only code that is
//! reached is looked at. An output may have such calls of its own, so loading goes round again.

mod by_rules;
mod calls;
mod exports;
mod host;
mod output;

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;

use crate::caveat::Caveats;
use crate::graph::{CrateGraph, CrateId};
use crate::job::BundleJob;
use crate::reach::{Catalogue, KeptEntries};
use crate::source::edits::Edits;
use crate::source::text::Text;
use calls::{Call, Request, Search};
use exports::Export;
use output::Clash;
pub use output::laid_out;

/// The procedural macros of each crate that has been loaded.
#[derive(Default)]
pub struct Procedural(HashMap<CrateId, Vec<Export>>);

/// The program as far as it has been loaded.
struct Program<'a> {
    graph: &'a CrateGraph,
    catalogue: &'a Catalogue,
    reached: &'a KeptEntries,
    procedural: &'a Procedural,
}

impl Procedural {
    /// Takes a crate of procedural macros, and gives the text that stands for it in the program.
    pub fn add(&mut self, krate: CrateId, text: &Text) -> Result<Text> {
        let exports = self.0.entry(krate).or_insert(exports::of(text)?);
        Ok(exports::stand_in(exports))
    }

    /// The new text of each crate that had a call to expand. If there is none, the calls that are
    /// left become `caveats`.
    pub fn expand(
        &self,
        job: &BundleJob,
        catalogue: &Catalogue,
        reached: &KeptEntries,
        caveats: &mut Caveats,
    ) -> Result<IndexMap<CrateId, Text>> {
        let program = Program { graph: &job.graph, catalogue, reached, procedural: self };
        let Search { calls, refusals } = calls::find(&program)?;
        let mut edits =
            if calls.is_empty() { by_rules::expand(&program)? } else { self.run(job, calls)? };
        for refusal in refusals.into_iter().filter(|_| edits.is_empty()) {
            caveats
                .refuse(refusal.at, cannot_expand(job, refusal.owner, &refusal.name, refusal.why));
        }
        let apply = |(krate, edits): (CrateId, Edits)| {
            let source = &catalogue.crates[&krate].source;
            (krate, edits.apply(&source.text, &source.tokens))
        };
        Ok(edits.drain(..).map(apply).collect())
    }

    /// One run of the compiler serves all the calls from one crate to another.
    fn run(&self, job: &BundleJob, calls: Vec<Call>) -> Result<IndexMap<CrateId, Edits>> {
        let mut batches = IndexMap::<_, Vec<_>>::new();
        for (at, call) in calls.iter().enumerate() {
            for (place, request) in call.requests.iter().enumerate() {
                batches
                    .entry((call.krate, request.owner))
                    .or_default()
                    .push(((at, place), request));
            }
        }
        let mut outputs = HashMap::new();
        for ((caller, owner), batch) in batches {
            let (keys, requests): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            let made = host::run(job, caller, owner, &self.0[&owner], &requests);
            let made = made.with_context(|| {
                cannot_expand(job, owner, &requests[0].export.name, "running it failed")
            })?;
            outputs.extend(keys.into_iter().zip(made));
        }
        let mut edits = IndexMap::<CrateId, Edits>::new();
        for (at, call) in calls.into_iter().enumerate() {
            let own: Vec<_> =
                (0..call.requests.len()).filter_map(|it| outputs.remove(&(at, it))).collect();
            let Request { owner, export, .. } = &call.requests[0];
            if let Err(Clash(name)) =
                output::splice(&call, &own.join("\n"), edits.entry(call.krate).or_default())
            {
                let why = format!("it has a variable `{name}` of its own, so rename yours");
                bail!(cannot_expand(job, *owner, &export.name, &why));
            }
        }
        Ok(edits)
    }
}

fn cannot_expand(job: &BundleJob, owner: CrateId, name: &str, why: &str) -> String {
    let package = &job.graph.crates[owner].package.name;
    format!(
        "{name} is a procedural macro of {package}, and cannot be expanded: {why}; {}",
        way_out(job, owner)
    )
}

/// A judge that is known has its crates kept already.
pub fn way_out(job: &BundleJob, owner: CrateId) -> String {
    let gateway = &job.graph.crates[job.graph.published_gateway(owner)].package.name;
    match job.options.judge {
        Some(_) => "write out what it generates".into(),
        None => format!(
            "write out what it generates, or use --keep-extern {gateway} if the judge provides it"
        ),
    }
}
