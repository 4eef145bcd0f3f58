//! Joins the crates into one: the binary stays at the root, and every other becomes a module.

mod crate_attributes;
mod exports;
mod headers;
mod imports;
mod layout;
mod paths;
mod shared_visibility;
mod survey;
mod unlinked;

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;

use crate::caveat::Caveats;
use crate::graph::{BINARY, Crate, CrateGraph, CrateId, CrateKind, CrateSources};
use crate::load::module_body;
use crate::source::Lexed;
use crate::source::edits::Edits;
use crate::source::text::Text;
use crate_attributes::CrateAttributes;
use layout::ModuleLayout;
use unlinked::Unlinked;

/// The whole program as one crate.
pub struct Linked {
    pub source: Lexed,
    /// Where each crate is in it, the binary first.
    pub parts: Vec<(CrateId, Range<usize>)>,
    /// Where the solution ends and the libraries begin.
    pub solution_end: usize,
}

impl Linked {
    pub fn crate_at(&self, offset: usize) -> Option<CrateId> {
        self.parts.iter().find(|(_, range)| range.contains(&offset)).map(|(id, _)| *id)
    }
}

pub fn link(graph: &CrateGraph, sources: &CrateSources, caveats: &mut Caveats) -> Result<Linked> {
    let program = Unlinked::new(graph, sources)?;
    let layout = ModuleLayout::new(&program);
    shared_visibility::refuse(&program, caveats);
    let mut attributes = CrateAttributes::default();
    let mut aliases = BTreeSet::new();
    let mut edits: Vec<Edits> = Vec::new();
    for &id in sources.keys() {
        let mut own = paths::rewrite(&program, &layout, id, &mut aliases, caveats);
        attributes.take_from(&program, &layout, id, &mut own);
        edits.push(own);
    }

    let (mut text, mut parts) = (attributes.opening(), Vec::new());
    for ((&id, source), mut edits) in sources.iter().zip(edits) {
        let mut headers = exports::export(&program, &layout, id, &mut edits, caveats);
        imports::add(&program, &layout, id, &aliases, &mut headers);
        headers.insert_into(source, &mut edits);
        let start = text.len();
        append(
            &mut text,
            &program,
            &layout,
            id,
            edits.apply(&source.text, &source.tokens).trimmed(),
        );
        parts.push((id, start..text.len()));
    }
    attributes.macro_imports.iter().for_each(|item| text.push_str(item));
    let solution = parts.iter().filter(|(id, _)| graph.crates[*id].kind == CrateKind::Solution);
    let solution_end = solution.map(|(_, range)| range.end).max().unwrap_or(0);
    Ok(Linked { source: Lexed::new(text)?, parts, solution_end })
}

fn append(text: &mut Text, program: &Unlinked, layout: &ModuleLayout, id: CrateId, mut body: Text) {
    let Some(module) = layout.module(id) else {
        text.push(&body);
        return text.end_line();
    };
    let entry =
        (id == BINARY && program.survey.has_word(id, "main")).then(|| layout.fresh("run_main"));
    let signature = "() -> impl ::std::process::Termination";
    if let Some(entry) = &entry {
        body.push_str(&format!("\n\npub(super) fn {entry}{signature} {{\n    main()\n}}"));
    }
    if text.len() > 0 {
        text.push_str("\n");
    }
    text.push_str(&format!("{}mod {module}", credit(&program.graph.crates[id])));
    text.push(&module_body(&body));
    text.push_str(&format!(" // mod {module}\n"));
    if let Some(entry) = &entry {
        text.push_str(&format!("\nfn main{signature} {{\n    {module}::{entry}()\n}}\n"));
    }
}

/// A comment with a library's name, version and licence.
fn credit(krate: &Crate) -> String {
    if krate.kind != CrateKind::Library {
        return String::new();
    }
    let package = &krate.package;
    let licence = match (&package.license, &package.license_file) {
        (Some(licence), _) => format!(", licence: {licence}"),
        (None, Some(file)) => {
            format!(", licence: see its {}", file.file_name().unwrap_or_default())
        }
        (None, None) if package.source.is_some() => ", no licence stated".to_owned(),
        (None, None) => String::new(),
    };
    format!("// {} {}{}\n", package.name, package.version, licence.replace(char::is_control, " "))
}
