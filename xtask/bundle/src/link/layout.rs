//! Which module each crate becomes, under names that change the meaning of no path.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::survey::ProgramSurvey;
use super::unlinked::Unlinked;
use crate::graph::{BINARY, CrateId};
use crate::outline::{Meaning, Namespace, PathSearch};
use crate::source::tokens::{Attribute, escaped, split_commas};

pub const BUILT_IN_CRATES: [&str; 5] = ["std", "core", "alloc", "proc_macro", "test"];

/// The [`ModuleLayout::root_alias`]es in use, which every module then has to import.
pub type Aliases = BTreeSet<Option<CrateId>>;

pub struct ModuleLayout<'a> {
    /// The binary is here only if it cannot stay at the root.
    modules: IndexMap<CrateId, String>,
    /// For each crate, the paths that stand for the crates it can name in any of its modules.
    externs: IndexMap<CrateId, IndexMap<String, String>>,
    survey: &'a ProgramSurvey<'a>,
}

impl<'a> ModuleLayout<'a> {
    pub fn new(program: &'a Unlinked) -> Self {
        let survey = &program.survey;
        let mut layout = Self { modules: IndexMap::new(), externs: IndexMap::new(), survey };
        if binary_would_leak(program) {
            layout.modules.insert(BINARY, layout.fresh("solution"));
        }
        for &id in program.sources.keys().skip(1) {
            layout.modules.insert(id, layout.choose_name(program, id));
        }
        for &id in program.sources.keys() {
            layout.externs.insert(id, layout.externs_of(program, id));
        }
        layout
    }

    pub fn module(&self, krate: CrateId) -> Option<&str> {
        self.modules.get(&krate).map(String::as_str)
    }

    /// What `crate` has to become in `krate`.
    pub fn root_path(&self, krate: CrateId) -> String {
        self.module(krate).map_or("crate".to_owned(), |module| format!("crate::{module}"))
    }

    pub fn externs(&self, krate: CrateId) -> &IndexMap<String, String> {
        &self.externs[&krate]
    }

    /// The path of the crate that `extern crate name` means in `krate`, if that is inlined.
    pub fn inlined_path(&self, program: &Unlinked, krate: CrateId, name: &str) -> Option<String> {
        if name == "self" {
            return Some(self.root_path(krate));
        }
        let id = *program.graph.crates[krate].dependencies.get(name)?;
        self.module(id).map(|_| self.root_path(id))
    }

    /// `wanted`, made longer until no source uses it.
    pub fn fresh(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.survey.is_used_anywhere(&name) || self.modules.values().any(|it| *it == name) {
            name.push('_');
        }
        name
    }

    /// A single word for the root of `krate`, or with none, for the root of the crate it is in.
    pub fn root_alias(&self, krate: Option<CrateId>) -> String {
        let owner = krate.map_or("calling", |id| self.module(id).unwrap_or("binary"));
        self.fresh(&format!("{owner}_root"))
    }

    /// The module that holds the exported macro `name`, and nothing else.
    pub fn macro_holder(&self, name: &str) -> String {
        self.fresh(&format!("{name}_macro"))
    }

    /// A path that imports the exported macro `name` of `krate`, and nothing else.
    pub fn macro_path(&self, krate: CrateId, name: &str) -> String {
        format!("{}::{}::{}", self.root_path(krate), self.macro_holder(name), escaped(name))
    }

    fn choose_name(&self, program: &Unlinked, id: CrateId) -> String {
        let (crates, survey) = (&program.graph.crates, &program.survey);
        let known_as = crates[BINARY].dependencies.iter().find(|(_, it)| **it == id).map(|it| it.0);
        let is_free = |name: &String| {
            let is_kept = crates.iter().any(|it| it.is_kept() && it.name() == *name);
            let suits_binary = match known_as == Some(name) {
                true => !binary_binds(program, name, id),
                false => {
                    !survey.has_word(BINARY, name) && !survey.heads_in_rules.contains(name.as_str())
                }
            };
            suits_binary
                && !is_kept
                && !BUILT_IN_CRATES.contains(&name.as_str())
                && !self.modules.values().any(|taken| taken == name)
                && syn::parse_str::<syn::Ident>(name).is_ok()
        };
        let own_name = crates[id].name();
        let free = known_as.cloned().into_iter().chain([own_name.clone()]).find(is_free);
        free.unwrap_or_else(|| self.fresh(&format!("{own_name}_crate")))
    }

    fn externs_of(&self, program: &Unlinked, id: CrateId) -> IndexMap<String, String> {
        let mut externs = IndexMap::new();
        for (name, &dependency) in &program.graph.crates[id].dependencies {
            let dependency = &program.graph.crates[dependency];
            let is_renamed = dependency.is_kept() && dependency.name() != *name;
            let kept_path = is_renamed.then(|| format!("::{}", dependency.name()));
            let path = self.inlined_path(program, id, name).or(kept_path);
            externs.extend(path.map(|path| (name.clone(), path)));
        }
        // Only at the root of the bundle does `extern crate` still reach every module.
        for item in program.survey.crates[&id].extern_crates.iter().filter(|it| it.is_at_root) {
            let name = item.binds();
            let is_everywhere =
                self.module(id).is_none() || (name == item.name && ["std", "core"].contains(&name));
            let beside_root = (!is_everywhere).then(|| format!("{}::{name}", self.root_path(id)));
            let path = self.inlined_path(program, id, item.name).or(beside_root);
            externs.extend(path.filter(|_| name != "_").map(|path| (name.to_owned(), path)));
        }
        externs
    }
}

/// Whether the binary's root has its own `name`, other than by `extern crate` of `krate`.
fn binary_binds(program: &Unlinked, name: &str, krate: CrateId) -> bool {
    let meanings =
        PathSearch::new(&program.outline).member(program.outline.roots[0], name, Namespace::Types);
    let mut items = program.survey.crates[&BINARY].extern_crates.iter();
    let is_declared = items.any(|it| it.is_at_root && it.name == name && it.binds() == name);
    let is_krate = |meaning: &Meaning| program.root(krate).map(Meaning::Local) == Some(*meaning);
    !meanings.iter().all(|meaning| is_declared && is_krate(meaning))
}

/// Whether the binary's macros or crate attributes would reach into libraries placed after it.
fn binary_would_leak(program: &Unlinked) -> bool {
    let binary = &program.survey.crates[&BINARY];
    let mut libraries = program.survey.crates.iter().filter(|(id, _)| **id != BINARY);
    let restricts = |attribute: &Attribute| match attribute.name() {
        "warn" | "deny" | "forbid" => {
            split_commas(attribute.arguments()).any(|lint| lint.len() == 1)
        }
        name => name == "no_implicit_prelude",
    };
    let is_strict = Attribute::run(&program.sources[&BINARY].tokens, true).0.iter().any(restricts);
    libraries.any(|(_, library)| is_strict || !library.invoked.is_disjoint(&binary.outliving))
}
