//! Which entries a path may mean, through imports and globs. It may list too many.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use cargo_metadata::Edition;
use indexmap::IndexMap;

use super::catalogue::Catalogue;
use super::entry::{CatalogueEntry, EntryId, EntryKind};
use super::offers::Offer;
use crate::graph::{CrateGraph, CrateId};

const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    /// A module, type or trait, as before a `::`.
    Container,
    NoModule,
    Anything,
}

#[derive(Clone, Default)]
pub struct Resolution {
    pub entries: Vec<EntryId>,
    /// The imports, modules and types that the path leads through.
    pub route: Vec<EntryId>,
    /// It may be something that the catalogue does not list.
    pub is_unlisted: bool,
    /// The crates that it leads into, and that are not loaded.
    pub unloaded: Vec<CrateId>,
    /// Those that it might lead into, by a glob.
    pub maybe_unloaded: Vec<CrateId>,
}

impl Resolution {
    pub fn of(entry: EntryId) -> Self {
        Self { entries: vec![entry], ..Self::default() }
    }

    fn is_empty(&self) -> bool {
        self.entries.is_empty() && !self.is_unlisted && self.unloaded.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.route.extend(other.route);
        self.is_unlisted |= other.is_unlisted;
        self.unloaded.extend(other.unloaded);
        self.maybe_unloaded.extend(other.maybe_unloaded);
    }
}

/// The modules whose names one module has, which are itself and those behind its globs.
#[derive(Default)]
pub struct View {
    /// For each, the globs that lead straight to it.
    pub modules: IndexMap<EntryId, Vec<EntryId>>,
    /// Globs of what is not a listed module.
    unlisted_globs: Vec<EntryId>,
    unloaded: Vec<CrateId>,
}

pub struct Lookup<'a> {
    pub catalogue: &'a Catalogue,
    pub graph: &'a CrateGraph,
    imports: RefCell<HashMap<EntryId, Rc<Resolution>>>,
    views: RefCell<HashMap<EntryId, Rc<View>>>,
    /// The imports being followed. An import never sees itself.
    following: RefCell<Vec<EntryId>>,
}

impl<'a> Lookup<'a> {
    pub fn new(catalogue: &'a Catalogue, graph: &'a CrateGraph) -> Self {
        let (imports, views, following) = Default::default();
        Self { catalogue, graph, imports, views, following }
    }

    pub fn path(&self, scope: EntryId, path: &[String], sought: Sought) -> Resolution {
        let Some((head, rest)) = path.split_first() else { return Resolution::default() };
        if head.is_empty() && !rest.is_empty() {
            let first = self.global(
                scope,
                &rest[0],
                if rest.len() > 1 { Sought::Container } else { sought },
            );
            return self.follow(first, &rest[1..], sought);
        }
        let first = match head.as_str() {
            "crate" => Resolution::of(self.catalogue.root_of(scope)),
            "self" => Resolution::of(scope),
            "super" => Resolution::of(self.catalogue.entries[scope].module),
            _ => self.first(scope, head, if rest.is_empty() { sought } else { Sought::Container }),
        };
        self.follow(first, rest, sought)
    }

    /// What the `rest` of a path means after a beginning that means `meaning`.
    pub fn follow(&self, mut meaning: Resolution, rest: &[String], sought: Sought) -> Resolution {
        for (index, name) in rest.iter().enumerate() {
            let sought = if index + 1 == rest.len() { sought } else { Sought::Container };
            for outer in std::mem::take(&mut meaning.entries) {
                meaning.route.push(outer);
                let entry = &self.catalogue.entries[outer];
                if !matches!(entry.kind, EntryKind::Module) {
                    meaning.is_unlisted = true;
                } else if name == "super" {
                    meaning.entries.push(entry.module);
                } else {
                    let found = self.member(outer, name, sought);
                    meaning.add(if found.is_empty() { self.unlisted_in(outer) } else { found });
                }
            }
        }
        meaning
    }

    /// What an import brings in, or for a glob what it opens.
    pub fn import(&self, id: EntryId) -> Rc<Resolution> {
        let entry = &self.catalogue.entries[id];
        let EntryKind::Import(import) = &entry.kind else { return Rc::default() };
        if let Some(known) = self.imports.borrow().get(&id) {
            return known.clone();
        } else if self.following.borrow().contains(&id) {
            return Rc::default();
        }
        self.following.borrow_mut().push(id);
        let sought = if entry.name.is_some() { Sought::Anything } else { Sought::Container };
        let meaning = Rc::new(self.imported(entry.module, &import.path, sought));
        self.following.borrow_mut().pop();
        self.imports.borrow_mut().insert(id, meaning.clone());
        meaning
    }

    /// What the `path` of a `use` in `scope` means.
    pub fn imported(&self, scope: EntryId, path: &[String], sought: Sought) -> Resolution {
        let is_relative = path.first().is_some_and(|head| head == "self" || head == "super");
        let from_root = self.is_of_2015(scope) && !is_relative;
        let mut meaning =
            self.path(if from_root { self.catalogue.root_of(scope) } else { scope }, path, sought);
        if let [name] = path {
            meaning.entries.extend(self.catalogue.textual_macros(name, scope));
        }
        meaning
    }

    pub fn view(&self, module: EntryId) -> Rc<View> {
        if let Some(known) = self.views.borrow().get(&module) {
            return known.clone();
        }
        let (mut view, mut next) = (View::default(), 0);
        view.modules.insert(module, Vec::new());
        while let Some((&from, _)) = view.modules.get_index(next) {
            for &glob in self.catalogue.globs(from).iter().filter(|&&it| self.can_see(module, it)) {
                let opened = self.import(glob);
                let is_module =
                    |&id: &EntryId| matches!(self.catalogue.entries[id].kind, EntryKind::Module);
                for to in opened.entries.iter().copied().filter(is_module) {
                    view.modules.entry(to).or_default().push(glob);
                }
                if opened.is_unlisted || !opened.entries.iter().all(is_module) {
                    view.unlisted_globs.push(glob);
                }
                view.unloaded.extend(opened.unloaded.iter().chain(&opened.maybe_unloaded));
            }
            next += 1;
        }
        let view = Rc::new(view);
        // A glob that is being followed is missing from it.
        if self.following.borrow().iter().all(|&id| self.catalogue.entries[id].name.is_some()) {
            self.views.borrow_mut().insert(module, view.clone());
        }
        view
    }

    /// Every glob by which the names of `home` get into the view.
    pub fn globs_to(&self, view: &View, home: EntryId) -> Vec<EntryId> {
        let (mut globs, mut modules, mut next) = (Vec::new(), vec![home], 0);
        while let Some(module) = modules.get(next) {
            let (index, _, leading) = view.modules.get_full(module).expect("it is in the view");
            for &glob in leading.iter().filter(|_| index > 0) {
                let from = self.catalogue.entries[glob].module;
                globs.push(glob);
                modules.extend((!modules.contains(&from)).then_some(from));
            }
            next += 1;
        }
        globs
    }

    /// All that could give `module` a name which is not listed.
    pub fn unlisted_in(&self, module: EntryId) -> Resolution {
        let (view, entries) = (self.view(module), &self.catalogue.entries);
        let opaque = view.modules.keys().flat_map(|&it| self.catalogue.opaque(it));
        let mut route = Vec::new();
        for &id in view.unlisted_globs.iter().chain(opaque) {
            route.push(id);
            route.extend(self.globs_to(&view, entries[id].module));
        }
        Resolution {
            route,
            is_unlisted: true,
            maybe_unloaded: view.unloaded.clone(),
            ..Resolution::default()
        }
    }

    /// What `name` means in `module`, itself or through its globs.
    pub fn member(&self, module: EntryId, name: &str, sought: Sought) -> Resolution {
        let entries = &self.catalogue.entries;
        let mut found = Resolution::default();
        let (mut elsewhere, mut hides_globs) = (Vec::new(), false);
        for &id in self.catalogue.named(name) {
            let home = self.catalogue.homes[id];
            if home != module {
                elsewhere.push((id, home));
            }
            if home == module || entries[id].module == module {
                let own = self.binding(id, name, sought);
                // A function may have the name of its module, and a macro's output is a guess.
                let is_one_thing =
                    sought == Sought::Container || name.starts_with(char::is_uppercase);
                hides_globs |= is_one_thing && !own.is_empty() && entries[id].is_certain;
                found.add(own);
            }
        }
        if !hides_globs && !elsewhere.is_empty() {
            let view = self.view(module);
            for (id, home) in elsewhere {
                if view.modules.contains_key(&home) && self.can_see(module, id) {
                    let mut behind = self.binding(id, name, sought);
                    if !behind.is_empty() {
                        behind.route.extend(self.globs_to(&view, home));
                        found.add(behind);
                    }
                }
            }
        }
        found
    }

    pub fn can_see(&self, viewer: EntryId, id: EntryId) -> bool {
        let entry = &self.catalogue.entries[id];
        !entry.is_private || self.catalogue.lineage(viewer).any(|it| it == entry.module)
    }

    fn first(&self, scope: EntryId, name: &str, sought: Sought) -> Resolution {
        let entries = &self.catalogue.entries;
        let mut near = self.member(scope, name, sought);
        if sought == Sought::NoModule {
            near.is_unlisted |= near.is_empty();
        } else if near.is_empty() {
            return self.crate_named(scope, name);
        } else if !near.entries.iter().chain(&near.route).all(|&id| entries[id].is_certain)
            && self.graph.crates[entries[scope].krate].dependencies.contains_key(name)
        {
            // What may not be there cannot hide a crate.
            near.add(self.crate_named(scope, name));
        }
        near
    }

    fn global(&self, scope: EntryId, name: &str, sought: Sought) -> Resolution {
        match self.is_of_2015(scope) {
            true => self.first(self.catalogue.root_of(scope), name, sought),
            false => self.crate_named(scope, name),
        }
    }

    fn crate_named(&self, scope: EntryId, name: &str) -> Resolution {
        let (entries, root) = (&self.catalogue.entries, self.catalogue.root_of(scope));
        let mut found = Resolution::default();
        for &id in self.catalogue.named(name) {
            if entries[id].module == root
                && matches!(&entries[id].kind, EntryKind::Import(it) if it.is_extern_crate)
            {
                found.add(self.binding(id, name, Sought::Container));
            }
        }
        if !found.is_empty() {
            return found;
        }
        let dependency = self.graph.crates[entries[scope].krate].dependencies.get(name).copied();
        match dependency.filter(|&id| !self.graph.crates[id].is_kept()) {
            Some(id) => match self.catalogue.root(id) {
                Some(root) => found.entries.push(root),
                None => found.unloaded.push(id),
            },
            None => {
                found.is_unlisted = true;
                if dependency.is_none() && !STANDARD_CRATES.contains(&name) {
                    found.maybe_unloaded.clone_from(&self.view(scope).unloaded);
                }
            }
        }
        found
    }

    fn binding(&self, id: EntryId, name: &str, sought: Sought) -> Resolution {
        let entries = &self.catalogue.entries;
        if !matches!(entries[id].kind, EntryKind::Import(_)) {
            return if binds(&entries[id], Some(name), sought) {
                Resolution::of(id)
            } else {
                Resolution::default()
            };
        }
        let mut meaning = Resolution::clone(&self.import(id));
        meaning.entries.retain(|&it| binds(&entries[it], None, sought));
        meaning.route.push(id);
        if meaning.is_empty() { Resolution::default() } else { meaning }
    }

    fn is_of_2015(&self, scope: EntryId) -> bool {
        self.graph.crates[self.catalogue.entries[scope].krate].target.edition == Edition::E2015
    }
}

/// Whether `entry` defines something that is `sought`, under `name` or with none under any.
fn binds(entry: &CatalogueEntry, name: Option<&str>, sought: Sought) -> bool {
    match entry.kind {
        EntryKind::Module => sought != Sought::NoModule,
        EntryKind::Member => false,
        _ => entry.offers.iter().any(|offer| match offer {
            Offer::Type(it) | Offer::Container(it) => name.is_none_or(|name| it == name),
            Offer::Value(it) | Offer::Macro(it) => {
                sought != Sought::Container && name.is_none_or(|name| it == name)
            }
            _ => false,
        }),
    }
}
