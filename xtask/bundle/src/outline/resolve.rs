//! What a path means, through imports, globs and visibility. Types are not looked into.

use std::collections::HashSet;

use super::paths::Path;
use super::std_modules;
use super::units::{Outline, Unit, UnitId, UnitKind};
use crate::cfg::Predicate;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Local(UnitId),
    /// A variant or associated item of this unit.
    Inside(UnitId),
    /// Something of the standard library or another crate that is not inlined.
    Foreign,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Namespace {
    /// Modules, types and traits.
    Types,
    Macros,
    All,
}

impl Outline {
    pub(super) fn index_names(&mut self) {
        let mut globs = Vec::new();
        for (id, unit) in self.units.iter().enumerate() {
            match (&unit.kind, &unit.name) {
                _ if unit.condition == Predicate::Known(false) => {}
                (UnitKind::Member | UnitKind::Fixed, _) => {}
                (UnitKind::Import(path), None) => globs.push((unit.scope, id, path)),
                (_, Some(name)) => {
                    let is_exported =
                        matches!(unit.kind, UnitKind::Macro) && unit.private_to.is_none();
                    let scope = if is_exported { self.root_of(id) } else { unit.scope };
                    self.named.entry(scope).or_default().entry(name.clone()).or_default().push(id);
                }
                _ => {}
            }
        }
        // One glob's path may lead through another glob, so go on until none learns more.
        for _ in 0..=globs.len() {
            let mut opened = std::collections::HashMap::<_, Vec<_>>::new();
            for &(scope, glob, path) in &globs {
                let meanings =
                    PathSearch::new(self).ignoring(glob).path(scope, path, Namespace::Types);
                let modules = meanings.into_iter().filter_map(|meaning| match meaning {
                    Meaning::Local(id) => Some(id),
                    _ => None,
                });
                opened.entry(scope).or_default().push((glob, modules.collect()));
            }
            if opened == self.globs {
                break;
            }
            self.globs = opened;
        }
    }

    /// The scopes that have the unit in them, themselves or through globs.
    pub fn scopes_seeing(&self, id: UnitId) -> Vec<UnitId> {
        let (mut scopes, mut next) = (vec![self[id].scope], 0);
        while let Some(&source) = scopes.get(next) {
            for (&scope, globs) in &self.globs {
                let opens_it = globs.iter().any(|(_, modules)| modules.contains(&source));
                if opens_it && self.can_see(scope, id) && !scopes.contains(&scope) {
                    scopes.push(scope);
                }
            }
            next += 1;
        }
        scopes
    }

    fn can_see(&self, viewer: UnitId, id: UnitId) -> bool {
        self[id].private_to.is_none_or(|module| self.lineage(viewer).any(|it| it == module))
    }
}

pub struct PathSearch<'a> {
    outline: &'a Outline,
    /// Which units count; all of them if there is no list.
    present: Option<&'a [bool]>,
    /// The imports being followed. An import never sees itself.
    following: Vec<UnitId>,
}

impl<'a> PathSearch<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        Self { outline, present: None, following: Vec::new() }
    }

    pub fn among(self, present: &'a [bool]) -> Self {
        Self { present: Some(present), ..self }
    }

    pub fn ignoring(mut self, import: UnitId) -> Self {
        self.following.push(import);
        self
    }

    pub fn path(&mut self, scope: UnitId, path: &Path, namespace: Namespace) -> Vec<Meaning> {
        let outline = self.outline;
        let mut meanings = Vec::new();
        for (index, name) in path.segments.iter().enumerate() {
            let is_last = index + 1 == path.segments.len();
            let namespace = if is_last { namespace } else { Namespace::Types };
            let from =
                if index == 0 { vec![Meaning::Local(outline.module_of(scope))] } else { meanings };
            meanings = match name.as_str() {
                "crate" => vec![Meaning::Local(outline.root_of(scope))],
                "self" => from,
                _ if index == 0 && name != "super" => self.first(scope, path, namespace),
                _ => from.into_iter().flat_map(|outer| self.step(outer, name, namespace)).collect(),
            };
        }
        meanings
    }

    /// What `name` means in `scope` or the blocks around it, before any prelude is asked.
    pub fn lexical(&mut self, scope: UnitId, name: &str, namespace: Namespace) -> Vec<Meaning> {
        let found = self.member(scope, name, namespace);
        match self.outline[scope].kind {
            UnitKind::Block if found.is_empty() => {
                self.lexical(self.outline[scope].scope, name, namespace)
            }
            _ => found,
        }
    }

    pub fn member(&mut self, scope: UnitId, name: &str, namespace: Namespace) -> Vec<Meaning> {
        self.member_seen_by(&[scope], scope, name, namespace, &mut HashSet::new())
    }

    /// What another crate finds under `name`.
    pub fn public_member(
        &mut self,
        module: UnitId,
        name: &str,
        namespace: Namespace,
    ) -> Vec<Meaning> {
        let stranger =
            self.outline.roots.iter().find(|&&root| root != self.outline.root_of(module));
        self.member_seen_by(
            stranger.map_or(&[], std::slice::from_ref),
            module,
            name,
            namespace,
            &mut HashSet::new(),
        )
    }

    fn first(&mut self, scope: UnitId, path: &Path, namespace: Namespace) -> Vec<Meaning> {
        let (outline, name) = (self.outline, &path.segments[0]);
        let near = if path.is_global { Vec::new() } else { self.lexical(scope, name, namespace) };
        if !near.is_empty() {
            return near;
        }
        let root = outline.root_of(scope);
        if let Some(&krate) = outline.externs.get(&root).and_then(|externs| externs.get(name)) {
            return Vec::from_iter(
                (namespace != Namespace::Macros).then_some(Meaning::Local(krate)),
            );
        }
        // `use name;` of a macro finds it by its place in the text, whichever module that is in.
        let is_textual = |(_, unit): &(UnitId, &Unit)| {
            matches!(unit.kind, UnitKind::Macro) && unit.name.as_ref() == Some(name)
        };
        let textual: Vec<_> = match path.segments.len() == 1 && !path.is_global {
            true => outline.iter().filter(is_textual).map(|(id, _)| id).collect(),
            false => Vec::new(),
        };
        if textual.is_empty() {
            return vec![Meaning::Foreign];
        }
        textual
            .into_iter()
            .filter(|&id| namespace != Namespace::Types && self.counts(id))
            .map(Meaning::Local)
            .collect()
    }

    fn step(&mut self, outer: Meaning, name: &str, namespace: Namespace) -> Vec<Meaning> {
        match outer {
            Meaning::Local(id) if !matches!(self.outline[id].kind, UnitKind::Module) => {
                vec![Meaning::Inside(id)]
            }
            Meaning::Local(module) if name == "super" => {
                self.outline.parent_module(module).map(Meaning::Local).into_iter().collect()
            }
            Meaning::Local(module) => self.member(module, name, namespace),
            other => vec![other],
        }
    }

    fn counts(&self, id: UnitId) -> bool {
        !self.following.contains(&id) && self.present.is_none_or(|present| present[id])
    }

    /// `viewers` are the scopes through whose globs the search has come.
    fn member_seen_by(
        &mut self,
        viewers: &[UnitId],
        scope: UnitId,
        name: &str,
        namespace: Namespace,
        opened: &mut HashSet<UnitId>,
    ) -> Vec<Meaning> {
        let outline = self.outline;
        let is_visible = |id| viewers.iter().all(|&viewer| outline.can_see(viewer, id));
        let (mut found, mut hides_globs) = (Vec::new(), false);
        for &id in outline.named.get(&scope).and_then(|names| names.get(name)).into_iter().flatten()
        {
            let meanings = if self.counts(id) { self.binding(id, namespace) } else { Vec::new() };
            hides_globs |= !meanings.is_empty()
                && namespace != Namespace::All
                && outline[id].condition == outline[scope].condition;
            found.extend(meanings.into_iter().filter(|_| is_visible(id)));
        }
        for (glob, modules) in outline.globs.get(&scope).into_iter().flatten() {
            if hides_globs || !self.counts(*glob) || !is_visible(*glob) || !opened.insert(*glob) {
                continue;
            }
            if let UnitKind::Import(path) = &outline[*glob].kind
                && modules.is_empty()
                && namespace != Namespace::Macros
                && std_modules::has_module(path, name)
            {
                found.push(Meaning::Foreign);
            }
            let viewers = [viewers, &[scope]].concat();
            for &module in modules {
                found.extend(self.member_seen_by(&viewers, module, name, namespace, opened));
            }
        }
        found
    }

    fn binding(&mut self, id: UnitId, namespace: Namespace) -> Vec<Meaning> {
        let unit = &self.outline[id];
        let own_namespace = match &unit.kind {
            UnitKind::Import(path) => {
                self.following.push(id);
                let meanings = self.path(unit.scope, path, namespace);
                self.following.pop();
                return meanings;
            }
            UnitKind::Value => Namespace::All,
            UnitKind::Macro => Namespace::Macros,
            _ => Namespace::Types,
        };
        if [own_namespace, Namespace::All].contains(&namespace) {
            vec![Meaning::Local(id)]
        } else {
            Vec::new()
        }
    }
}
