//! Follows paths from the binary until they lead to nothing new.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use anyhow::{Result, ensure};
use indexmap::IndexSet;

use super::catalogue::Catalogue;
use super::entry::{EntryId, EntryKind};
use super::impls::{self, Requirements};
use super::lookup::{Lookup, Resolution, Sought};
use super::offers::Offer;
use super::paths::{PathUse, References, Segments, VARIABLE};
use super::scope::TraitScope;
use crate::caveat::TooLarge;
use crate::graph::{CrateGraph, CrateId, SLOW_CRATE_BYTES};
use crate::source::lexer;

pub struct KeptEntries {
    /// For each entry of the catalogue.
    pub is_kept: Vec<bool>,
    /// Crates that the paths lead into, and that are not in the catalogue.
    pub crates_to_load: BTreeSet<CrateId>,
    /// For each entry that calls macros, those that each of its paths may mean.
    pub macros: BTreeMap<EntryId, HashMap<Segments, IndexSet<EntryId>>>,
}

impl KeptEntries {
    pub fn macros_in(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        self.macros.get(&entry).into_iter().flat_map(HashMap::values).flatten().copied()
    }
}

pub fn follow(catalogue: &Catalogue, graph: &CrateGraph) -> Result<KeptEntries> {
    let is_kept = vec![false; catalogue.entries.len()];
    let mut traversal = Traversal {
        catalogue,
        lookup: Lookup::new(catalogue, graph),
        applies: is_kept.clone(),
        reached: KeptEntries { is_kept, crates_to_load: BTreeSet::new(), macros: BTreeMap::new() },
        kept_bytes: vec![0; graph.crates.len()],
        readings: IndexSet::new(),
        scopes: HashMap::new(),
        members: HashSet::new(),
        spliced: Spliced::default(),
    };
    traversal.run()?;
    Ok(traversal.reached)
}

/// The text of an entry, as code of a module. A macro's text is code of every module that calls it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Reading {
    entry: EntryId,
    module: EntryId,
}

/// A macro may put together any of these modules with any of these paths.
#[derive(Default)]
struct Spliced {
    modules: IndexSet<EntryId>,
    paths: IndexSet<Segments>,
    done: (usize, usize),
}

struct Traversal<'a> {
    catalogue: &'a Catalogue,
    lookup: Lookup<'a>,
    reached: KeptEntries,
    /// For each entry, whether it is a trait that is kept or an impl that can be used.
    applies: Vec<bool>,
    /// For each crate.
    kept_bytes: Vec<usize>,
    /// Those that are done, then those that wait.
    readings: IndexSet<Reading>,
    scopes: HashMap<EntryId, Rc<TraitScope>>,
    /// The names of the members that stay wherever their owners apply.
    members: HashSet<String>,
    spliced: Spliced,
}

impl Traversal<'_> {
    fn run(&mut self) -> Result<()> {
        for listed in self.catalogue.crates.values().filter(|listed| listed.stays_whole) {
            listed.entries.clone().for_each(|id| self.keep_whole(id));
        }
        let mut waiting = self.unnamed();
        let mut done = 0;
        loop {
            while let Some(&reading) = self.readings.get_index(done) {
                self.check_size(self.catalogue.entries[reading.entry].krate)?;
                self.read(reading)?;
                done += 1;
            }
            self.splice();
            let is_met = |any: &Vec<EntryId>| any.iter().any(|&id| self.reached.is_kept[id]);
            let met: Vec<_> = waiting.extract_if(.., |(_, all)| all.iter().all(is_met)).collect();
            if met.is_empty() && done == self.readings.len() {
                return Ok(());
            }
            met.into_iter().for_each(|(id, _)| self.apply(id));
        }
    }

    fn check_size(&self, krate: CrateId) -> Result<()> {
        let is_published = self.lookup.graph.crates[krate].package.source.is_some();
        ensure!(!is_published || self.kept_bytes[krate] <= SLOW_CRATE_BYTES, TooLarge(krate));
        Ok(())
    }

    /// What serves without being named, with what has to be reached first.
    fn unnamed(&self) -> Vec<(EntryId, Requirements)> {
        let mut found = Vec::new();
        for (id, entry) in self.catalogue.entries.iter().enumerate() {
            for offer in &entry.offers {
                let mut all = match offer {
                    Offer::Effect => Vec::new(),
                    Offer::Impl(header) => impls::requirements(&self.lookup, header, id),
                    Offer::ImplsFor(types) => {
                        impls::requirements_of_unknown(&self.lookup, types, id)
                    }
                    _ => continue,
                };
                all.push(vec![self.catalogue.root_of(id)]);
                found.push((id, all));
            }
        }
        found
    }

    fn apply(&mut self, id: EntryId) {
        let entry = &self.catalogue.entries[id];
        match (&entry.kind, &entry.offers[..]) {
            (EntryKind::Impl, [Offer::Impl(header)]) => {
                let needs_all = !impls::has_optional_members(&self.lookup, header, id);
                self.open(id, needs_all);
                if header.of_trait.is_some() {
                    self.keep(id);
                }
            }
            // `extern crate` may be there only for what the crate does unasked.
            (EntryKind::Import(_), _) => {
                let meaning = self.lookup.import(id);
                self.reached.crates_to_load.extend(&meaning.unloaded);
                if meaning.is_unlisted
                    || meaning.entries.iter().any(|&it| self.catalogue.has_effects(it))
                {
                    self.keep_whole(id);
                }
            }
            _ => self.keep(id),
        }
    }

    /// Keeps the members of a trait or impl that are wanted, now or later.
    fn open(&mut self, owner: EntryId, needs_all: bool) {
        self.applies[owner] = true;
        for member in self.catalogue.members(owner) {
            let name = &self.catalogue.entries[member].name;
            if needs_all || name.as_ref().is_none_or(|name| self.members.contains(name)) {
                self.keep(member);
            }
        }
    }

    /// For an import, with all that it brings in.
    fn keep_whole(&mut self, id: EntryId) {
        self.keep(id);
        self.want(&self.lookup.import(id));
    }

    fn keep(&mut self, id: EntryId) {
        if std::mem::replace(&mut self.reached.is_kept[id], true) {
            return;
        }
        let entry = &self.catalogue.entries[id];
        self.kept_bytes[entry.krate] += entry.own_text.len();
        entry.parent.inspect(|&parent| self.keep(parent));
        match &entry.kind {
            EntryKind::Module | EntryKind::ImportList => {}
            EntryKind::Import(_) => {
                let meaning = self.lookup.import(id);
                meaning.route.iter().for_each(|&it| self.keep(it));
                // What seems unlisted may lie behind a glob of a crate that is not loaded yet. An
                // older crate is compiled before it is shaken, so no import of it may dangle.
                if entry.name.is_none() || meaning.is_unlisted {
                    self.want(&meaning);
                }
            }
            // Its rules mean something only where it is called.
            EntryKind::Macro => {}
            EntryKind::Whole
            | EntryKind::Trait
            | EntryKind::Impl
            | EntryKind::Member
            | EntryKind::Group => {
                self.readings.insert(Reading { entry: id, module: entry.module });
                if matches!(entry.kind, EntryKind::Trait) {
                    self.open(id, false);
                }
            }
        }
    }

    fn want(&mut self, meaning: &Resolution) {
        meaning.route.iter().chain(&meaning.entries).for_each(|&id| self.keep(id));
        self.reached.crates_to_load.extend(meaning.unloaded.iter().chain(&meaning.maybe_unloaded));
    }

    fn scope(&mut self, module: EntryId) -> Rc<TraitScope> {
        if let Some(known) = self.scopes.get(&module) {
            return known.clone();
        }
        let scope = Rc::new(TraitScope::of(&self.lookup, module));
        self.scopes.insert(module, scope.clone());
        self.want(&scope.unlisted);
        scope
    }

    fn read(&mut self, reading: Reading) -> Result<()> {
        let entry = &self.catalogue.entries[reading.entry];
        let text = &self.catalogue.crates[&entry.krate].source.text;
        let found = References::of(&lexer::lex_part(text, entry.own_text.clone())?);

        // What the code imports for itself is taken to hold all through it.
        let mut inside = Inside { reading, modules: vec![reading.module], imported: Vec::new() };
        for (path, name) in &found.imports {
            let meaning = self.meaning(&inside, path, Sought::Anything, found.has_module);
            self.want(&meaning);
            self.want(&self.lookup.imported(reading.module, path, Sought::Anything));
            match name {
                Some(name) => inside.imported.push((name, meaning)),
                None => inside
                    .modules
                    .extend(meaning.entries.iter().filter(|&&it| self.catalogue.is_module(it))),
            }
        }
        let distinct: IndexSet<_> = found.paths.iter().collect();
        for (path, usage) in distinct {
            let sought =
                if *usage == PathUse::Argument { Sought::Anything } else { Sought::NoModule };
            let mut meaning = self.meaning(&inside, path, sought, found.has_module);
            if *usage != PathUse::Plain {
                self.call(&mut meaning, path, &inside);
            }
            if *usage == PathUse::Argument {
                self.spliced.paths.insert(path.clone());
                self.spliced
                    .modules
                    .extend(meaning.entries.iter().filter(|&&it| self.catalogue.is_module(it)));
            }
            self.want(&meaning);
        }

        let scopes: Vec<_> = inside.modules.iter().map(|&module| self.scope(module)).collect();
        let called: IndexSet<_> = found.called.iter().collect();
        for name in &called {
            for &id in self.catalogue.traits_with(name) {
                for route in scopes.iter().filter_map(|scope| scope.traits.get(&id)) {
                    route.iter().chain([&id]).for_each(|&it| self.keep(it));
                }
            }
        }
        // A member that an impl defines has to stay in its trait.
        let is_free = matches!(entry.offers[..], [Offer::Value(_)]);
        called
            .into_iter()
            .chain(found.defined.iter().filter(|_| !is_free))
            .for_each(|it| self.use_member(it));
        Ok(())
    }

    fn meaning(
        &mut self,
        inside: &Inside,
        path: &[String],
        sought: Sought,
        has_module: bool,
    ) -> Resolution {
        if let Some(at) = path.iter().position(|segment| segment == VARIABLE) {
            let prefix = self.meaning(inside, &path[..at], Sought::Container, has_module);
            self.spliced
                .modules
                .extend(prefix.entries.iter().filter(|&&it| self.catalogue.is_module(it)));
            self.spliced.paths.insert(path[at + 1..].to_vec());
            return prefix;
        }
        let Some((head, rest)) = path.split_first() else { return Resolution::default() };
        if head == "$crate" {
            let root = self.catalogue.root_of(inside.reading.entry);
            return self.lookup.follow(Resolution::of(root), rest, sought);
        }
        let mut meaning = Resolution::default();
        for &module in &inside.modules {
            meaning.add(self.lookup.path(module, path, sought));
        }
        for (_, imported) in inside.imported.iter().filter(|(name, _)| *name == head) {
            meaning.add(self.lookup.follow(imported.clone(), rest, sought));
        }
        if has_module && head == "super" {
            meaning.add(self.lookup.follow(Resolution::of(inside.reading.module), rest, sought));
            meaning.add(self.meaning(inside, rest, sought, has_module));
        }
        meaning
    }

    /// Adds the macros that `path` may call without an import, and reads all that it may call.
    fn call(&mut self, meaning: &mut Resolution, path: &Segments, inside: &Inside) {
        let catalogue = self.catalogue;
        if let Some(name) = path.last() {
            meaning.entries.extend(catalogue.textual_macros(name, inside.reading.module));
            let imports = catalogue.macro_imports(inside.reading.module).iter();
            let imported = imports.map(|&id| (id, self.lookup.import(id).entries.clone()));
            // With `local_inner_macros`, a bare name in a macro is one of its own crate.
            let own_root = catalogue.root_of(inside.reading.entry);
            let is_macro = catalogue.entries[inside.reading.entry].defines_macro();
            for (way, roots) in imported.chain(is_macro.then(|| (own_root, vec![own_root]))) {
                for root in roots {
                    let mut exported = self.lookup.member(root, name, Sought::NoModule);
                    exported.entries.retain(|&it| catalogue.entries[it].defines_macro());
                    if !exported.entries.is_empty() {
                        exported.route.extend([way, root]);
                        meaning.add(exported);
                    }
                }
            }
        }
        for &entry in meaning.entries.iter().filter(|&&it| catalogue.entries[it].defines_macro()) {
            self.readings.extend(inside.modules.iter().map(|&module| Reading { entry, module }));
            let calls = self.reached.macros.entry(inside.reading.entry).or_default();
            calls.entry(path.clone()).or_default().insert(entry);
        }
    }

    fn use_member(&mut self, name: &str) {
        if self.members.insert(name.to_owned()) {
            for &id in self.catalogue.named(name) {
                let entry = &self.catalogue.entries[id];
                if matches!(entry.kind, EntryKind::Member)
                    && entry.parent.is_some_and(|it| self.applies[it])
                {
                    self.keep(id);
                }
            }
        }
    }

    fn splice(&mut self) {
        let Spliced { modules, paths, done } = &mut self.spliced;
        let (old_modules, old_paths) = std::mem::replace(done, (modules.len(), paths.len()));
        let mut meanings = Vec::new();
        for (index, &module) in modules.iter().enumerate() {
            for path in paths.iter().skip(if index < old_modules { old_paths } else { 0 }) {
                meanings.push(self.lookup.follow(Resolution::of(module), path, Sought::Anything));
            }
        }
        meanings.iter().for_each(|meaning| self.want(meaning));
    }
}

/// Where the paths of one reading are looked up.
struct Inside<'a> {
    reading: Reading,
    /// Its module, and those that its own globs open.
    modules: Vec<EntryId>,
    imported: Vec<(&'a String, Resolution)>,
}
