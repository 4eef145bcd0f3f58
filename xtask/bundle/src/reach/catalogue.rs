//! The entries of the crates that are loaded, with the indexes that find them.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use anyhow::Result;
use indexmap::IndexMap;

use super::entry::{CatalogueEntry, EntryId, EntryKind};
use super::list::list;
use super::offers::Offer;
use crate::graph::CrateId;
use crate::source::text::Text;
use crate::source::{Lexed, lexer};

pub struct Listed {
    /// Skimmed.
    pub source: Lexed,
    /// The root module comes first.
    pub entries: Range<EntryId>,
    pub stays_whole: bool,
}

#[derive(Default)]
struct EntryIndex<K>(HashMap<K, Vec<EntryId>>);

impl<K: Hash + Eq> EntryIndex<K> {
    fn add(&mut self, key: K, id: EntryId) {
        let entries = self.0.entry(key).or_default();
        entries.extend((entries.last() != Some(&id)).then_some(id));
    }

    fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> &[EntryId]
    where
        K: std::borrow::Borrow<Q>,
    {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }
}

/// Parents come before their children.
#[derive(Default)]
pub struct Catalogue {
    pub entries: Vec<CatalogueEntry>,
    pub crates: IndexMap<CrateId, Listed>,
    /// For each entry, the module in which a path finds it. For an exported macro that is the root.
    pub homes: Vec<EntryId>,
    by_name: EntryIndex<String>,
    traits_by_member: EntryIndex<String>,
    /// This and the next two are by module.
    globs: EntryIndex<EntryId>,
    opaque: EntryIndex<EntryId>,
    trait_candidates: EntryIndex<EntryId>,
    macro_imports: EntryIndex<CrateId>,
}

impl Catalogue {
    pub fn add(&mut self, krate: CrateId, text: Text, stays_whole: bool) -> Result<()> {
        let (tokens, root) = (lexer::skim(&text)?, self.entries.len());
        list(krate, &tokens, &mut self.entries);
        let (source, entries) = (Lexed { text, tokens }, root..self.entries.len());
        entries.clone().for_each(|id| self.index(id));
        self.crates.insert(krate, Listed { source, entries, stays_whole });
        Ok(())
    }

    /// The same crates, of which some have new `texts`.
    pub fn with_texts(self, mut texts: IndexMap<CrateId, Text>) -> Result<Self> {
        let mut new = Self::default();
        for (krate, listed) in self.crates {
            new.add(
                krate,
                texts.swap_remove(&krate).unwrap_or(listed.source.text),
                listed.stays_whole,
            )?;
        }
        Ok(new)
    }

    fn index(&mut self, id: EntryId) {
        let entry = &self.entries[id];
        let is_exported = !entry.is_private && entry.defines_macro();
        self.homes.push(if is_exported { self.root_of(id) } else { entry.module });
        entry.name.iter().for_each(|name| self.by_name.add(name.clone(), id));
        for offer in &entry.offers {
            match offer {
                Offer::Value(name)
                | Offer::Container(name)
                | Offer::Type(name)
                | Offer::Macro(name) => {
                    self.by_name.add(name.clone(), id);
                }
                Offer::Method(name) => {
                    self.traits_by_member.add(name.clone(), id);
                    self.trait_candidates.add(entry.module, id);
                }
                Offer::Anything => self.opaque.add(entry.module, id),
                Offer::Local(_) | Offer::Impl(_) | Offer::ImplsFor(_) | Offer::Effect => {}
            }
        }
        let EntryKind::Import(import) = &entry.kind else { return };
        if entry.name.is_none() {
            self.globs.add(entry.module, id);
        } else if import.brings_macros {
            self.macro_imports.add(entry.krate, id);
        } else {
            self.trait_candidates.add(entry.module, id);
        }
    }

    /// The entries that have or offer a name.
    pub fn named(&self, name: &str) -> &[EntryId] {
        self.by_name.get(name)
    }

    pub fn traits_with(&self, member: &str) -> &[EntryId] {
        self.traits_by_member.get(member)
    }

    pub fn globs(&self, module: EntryId) -> &[EntryId] {
        self.globs.get(&module)
    }

    /// The calls of macros that may define any name.
    pub fn opaque(&self, module: EntryId) -> &[EntryId] {
        self.opaque.get(&module)
    }

    /// The traits, and the imports by name.
    pub fn trait_candidates(&self, module: EntryId) -> &[EntryId] {
        self.trait_candidates.get(&module)
    }

    /// Each `#[macro_use] extern crate` in the crate of `id`.
    pub fn macro_imports(&self, id: EntryId) -> &[EntryId] {
        self.macro_imports.get(&self.entries[id].krate)
    }

    /// The macros of this name that code in `module` may see by their place in the text.
    pub fn textual_macros(&self, name: &str, module: EntryId) -> Vec<EntryId> {
        let is_it = |offer: &Offer| matches!(offer, Offer::Macro(it) if it == name);
        let mut found = self.named(name).to_vec();
        found.retain(|&id| {
            let entry = &self.entries[id];
            let mut around = self.lineage(id).skip(1).filter(|&it| self.is_module(it));
            let sealed_in = around.find(|&it| !self.entries[it].passes_macros_on);
            entry.offers.iter().any(is_it) && self.lineage(module).any(|it| Some(it) == sealed_in)
        });
        found
    }

    /// Whether the crate of `id` has anything that takes effect without being named.
    pub fn has_effects(&self, id: EntryId) -> bool {
        let own = &self.entries[self.crates[&self.entries[id].krate].entries.clone()];
        let mut items = own.iter().filter(|entry| !matches!(entry.kind, EntryKind::Import(_)));
        items.any(|entry| entry.offers.iter().any(|offer| matches!(offer, Offer::Effect)))
    }

    pub fn is_module(&self, id: EntryId) -> bool {
        matches!(self.entries[id].kind, EntryKind::Module)
    }

    pub fn members(&self, owner: EntryId) -> impl Iterator<Item = EntryId> {
        (owner + 1..self.entries.len())
            .take_while(|&id| matches!(self.entries[id].kind, EntryKind::Member))
    }

    pub fn root(&self, krate: CrateId) -> Option<EntryId> {
        self.crates.get(&krate).map(|listed| listed.entries.start)
    }

    pub fn root_of(&self, id: EntryId) -> EntryId {
        self.lineage(id).last().unwrap_or(id)
    }

    /// `id` itself, then its parent, and so on to the root.
    pub fn lineage(&self, id: EntryId) -> impl Iterator<Item = EntryId> {
        std::iter::successors(Some(id), |&id| self.entries[id].parent)
    }
}
