//! Reads the entries of a crate off its tokens.

use indexmap::IndexSet;
use proc_macro2::Delimiter;

use super::entry::{CatalogueEntry, EntryId, EntryKind, Import};
use super::header::ImplHeader;
use super::offers::{self, Offer, RulesByName};
use super::paths::{import_leaf, path_at};
use crate::graph::CrateId;
use crate::source::items::{Item, items};
use crate::source::tokens::{Attribute, Token, range_of, words};

/// Appends the crate's root module to `entries`, and then all that is in it.
pub fn list(krate: CrateId, tokens: &[Token], entries: &mut Vec<CatalogueEntry>) {
    let root = entries.len();
    entries.push(CatalogueEntry {
        kind: EntryKind::Module,
        krate,
        parent: None,
        module: root,
        name: None,
        offers: Vec::new(),
        is_private: false,
        is_certain: true,
        passes_macros_on: false,
        range: range_of(tokens),
        own_text: 0..0,
    });
    let (macros, calls, bodies, renames) = Default::default();
    let mut lister = Lister { entries, macros, calls, bodies, renames };
    lister.items(tokens, root);
    while let Some(at) = lister.renames.iter().position(|it| lister.macros.contains_key(it.0)) {
        let (old, new) = lister.renames.swap_remove(at);
        let rules = lister.macros[old].clone();
        lister.macros.entry(new).or_default().extend(rules);
    }
    for (id, body) in lister.bodies {
        let entry = &mut lister.entries[id];
        entry.offers.extend(offers::of_body(body, &lister.macros, entry.module));
    }
    for (id, name, arguments) in lister.calls {
        let entry = &mut lister.entries[id];
        entry.offers.extend(offers::of_call(name, arguments, &lister.macros, entry.module));
        (entry.is_private, entry.is_certain) = (false, false);
    }
}

struct Lister<'a, 'e> {
    entries: &'e mut Vec<CatalogueEntry>,
    macros: RulesByName<'a>,
    /// A macro may be defined after its call, so these wait for the end.
    calls: Vec<(EntryId, Option<&'a str>, &'a [Token])>,
    bodies: Vec<(EntryId, &'a [Token])>,
    /// The two names of each `use a as b`, which may be of a macro.
    renames: Vec<(&'a str, &'a str)>,
}

impl<'a> Lister<'a, '_> {
    fn add(
        &mut self,
        kind: EntryKind,
        name: Option<&str>,
        tokens: &[Token],
        parent: EntryId,
    ) -> EntryId {
        let range = range_of(tokens);
        let own_end = match kind {
            EntryKind::Whole | EntryKind::Macro | EntryKind::Member => range.end,
            EntryKind::Trait | EntryKind::Impl | EntryKind::Group => tokens
                .iter()
                .rfind(|it| it.group().is_some())
                .map_or(range.end, |it| it.range.start),
            EntryKind::Module | EntryKind::Import(_) | EntryKind::ImportList => range.start,
        };
        let around = &self.entries[parent];
        self.entries.push(CatalogueEntry {
            kind,
            krate: around.krate,
            parent: Some(parent),
            module: if matches!(around.kind, EntryKind::Module) { parent } else { around.module },
            name: name.map(str::to_owned),
            offers: Vec::new(),
            is_private: false,
            is_certain: false,
            passes_macros_on: false,
            own_text: range.start..own_end,
            range,
        });
        self.entries.len() - 1
    }

    fn items(&mut self, body: &'a [Token], parent: EntryId) {
        let mut end = 0;
        for item in items(body) {
            end = range_of(item.tokens).end;
            let first = self.entries.len();
            self.item(&item, parent);
            let is_certain = !item.has_attribute("cfg")
                && matches!(self.entries[parent].kind, EntryKind::Module);
            let is_private = item.is_private && !item.has_attribute("macro_export");
            let last = if item.keyword == "use" { self.entries.len() } else { first + 1 };
            for entry in &mut self.entries[first..last] {
                let exports_macro = item.keyword != "macro_rules" && entry.defines_macro();
                (entry.is_private, entry.is_certain) = (is_private && !exports_macro, is_certain);
            }
        }
        let unread =
            body.iter().position(|it| it.range.start >= end).map_or(&[][..], |at| &body[at..]);
        let unread = Attribute::run(unread, true).1;
        if !unread.is_empty() {
            let id = self.add(EntryKind::Whole, None, unread, parent);
            self.entries[id].offers.push(Offer::Effect);
        }
    }

    fn item(&mut self, item: &Item<'a>, parent: EntryId) {
        let (name, tokens, body) = (item.name(), item.tokens, item.body().unwrap_or_default());
        match item.keyword {
            "mod" | "extern" => {
                let kind = if item.keyword == "mod" { EntryKind::Module } else { EntryKind::Group };
                let id = self.add(kind, name, tokens, parent);
                let inner = Attribute::run(body, true).0;
                self.entries[id].passes_macros_on =
                    item.attributes.iter().chain(&inner).any(|it| it.name() == "macro_use");
                self.items(body, id);
            }
            "trait" => {
                let id = self.add(EntryKind::Trait, name, tokens, parent);
                self.entries[id].offers.extend(name.map(|it| Offer::Type(it.to_owned())));
                self.members(body, id);
            }
            "impl" => {
                let header = ImplHeader::new(&item.rest[..item.rest.len() - 1], &IndexSet::new());
                let id = self.add(EntryKind::Impl, None, tokens, parent);
                self.entries[id].offers.push(Offer::Impl(header));
                self.members(body, id);
            }
            "use" | "crate" => {
                self.import(item, &item.rest[..item.rest.len() - 1], &[], tokens, parent);
            }
            "!" => self.call(item, parent),
            "const" if name.is_none() => {
                let id = self.add(EntryKind::Whole, None, tokens, parent);
                self.calls.push((id, None, item.rest));
            }
            _ => self.whole(item, parent),
        }
    }

    fn whole(&mut self, item: &Item<'a>, parent: EntryId) {
        let kind = if item.keyword == "macro_rules" { EntryKind::Macro } else { EntryKind::Whole };
        let id = self.add(kind, None, item.tokens, parent);
        let (entry, name) = (&mut self.entries[id], item.name());
        let offer = match item.keyword {
            "struct" | "enum" | "union" => Offer::Type,
            "macro_rules" => Offer::Macro,
            "type" => Offer::Container,
            _ => Offer::Value,
        };
        entry.offers.push(name.map_or(Offer::Anything, |name| offer(name.to_owned())));
        if let Some(name) = name.filter(|_| item.keyword == "macro_rules") {
            let rules = item.rest.iter().find_map(Token::group).unwrap_or_default();
            self.macros.entry(name).or_default().push((entry.module, rules));
            entry.own_text = range_of(rules);
        } else if matches!(item.keyword, "fn" | "const" | "static") {
            let bodies = item.rest.iter().filter_map(|it| it.inside(Delimiter::Brace));
            self.bodies.extend(bodies.map(|body| (id, body)));
        }
        if item.attributes.iter().any(|it| offers::has_effect(it.meta)) {
            entry.offers.push(Offer::Effect);
        }
    }

    fn members(&mut self, body: &'a [Token], owner: EntryId) {
        for member in items(body) {
            let name = member.name().filter(|_| matches!(member.keyword, "fn" | "const"));
            let id = self.add(EntryKind::Member, name, member.tokens, owner);
            self.bodies.extend(member.body().map(|body| (id, body)));
            if matches!(self.entries[owner].kind, EntryKind::Trait) {
                let names: Vec<_> = match member.keyword {
                    "!" => words(member.rest).collect(),
                    _ => Vec::from_iter(name),
                };
                let methods = names.into_iter().map(|name| Offer::Method(name.to_owned()));
                self.entries[owner].offers.extend(methods);
            }
        }
    }

    fn call(&mut self, item: &Item<'a>, parent: EntryId) {
        let name = item.tokens[item.tokens.len() - item.rest.len() - 2].word().unwrap_or_default();
        let arguments = item.rest[0].group().unwrap_or_default();
        if name == "cfg_if" {
            let id = self.add(EntryKind::Group, None, item.tokens, parent);
            let branches = arguments.iter().filter_map(|it| it.inside(Delimiter::Brace));
            branches.for_each(|branch| self.items(branch, id));
        } else {
            let id = self.add(EntryKind::Whole, None, item.tokens, parent);
            self.calls.push((id, Some(name), arguments));
        }
    }

    /// `whole` is the text that goes if this `tree` of the item does.
    fn import(
        &mut self,
        item: &Item,
        tree: &'a [Token],
        prefix: &[String],
        whole: &[Token],
        parent: EntryId,
    ) {
        if let Some(list) = tree.last().and_then(Token::group) {
            let id = self.add(EntryKind::ImportList, None, whole, parent);
            let prefix = [prefix, &path_at(tree).0].concat();
            for part in list.split_inclusive(|token| token.is(",")) {
                let tree = part.split(|token| token.is(",")).next().unwrap_or_default();
                self.import(item, tree, &prefix, part, id);
            }
            return;
        }
        if let [.., old, word, new] = tree
            && word.is("as")
        {
            self.renames.extend(old.word().zip(new.word()));
        }
        let (mut path, name) = import_leaf(tree, prefix);
        let (is_extern_crate, brings_macros) =
            (item.keyword == "crate", item.has_attribute("macro_use"));
        if is_extern_crate && path == ["self"] {
            path = vec!["crate".to_owned()];
        }
        let is_for_effect = is_extern_crate || (path.len() == 1 && name.as_deref() == Some("_"));
        let import = Import { path, is_extern_crate, brings_macros };
        let id = self.add(EntryKind::Import(import), name.as_deref(), whole, parent);
        self.entries[id].offers.extend(is_for_effect.then_some(Offer::Effect));
    }
}
