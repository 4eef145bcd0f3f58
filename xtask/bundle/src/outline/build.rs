//! Reads the units off the syntax tree.

use std::rc::Rc;

use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{ForeignItem, Ident, ImplItem, Item, Stmt, TraitItem, UseTree};

use super::macros::{Clause, MAX_EXPANSION_DEPTH, Macros, is_cuttable};
use super::made_impls::made_by;
use super::mentions::{Mentions, macro_key};
use super::paths::{Path, Subject};
use super::units::{Expansion, Impl, Outline, Unit, UnitId, UnitKind};
use crate::cfg::Predicate;
use crate::expand::MacroRules;
use crate::source::Lexed;
use crate::source::tokens::{
    self, Attribute, Token, flatten, range_of, skip_visibility, tokens_of,
};

/// Attributes that neither make an item take effect nor stand for code of their own.
const INERT: &str = "allow automatically_derived cfg cfg_attr clippy cold default deny deprecated \
    derive diagnostic doc expect forbid inline link link_name macro_export macro_use must_use \
    no_implicit_prelude non_exhaustive repr rustfmt target_feature track_caller warn";

/// `externs` are triples of a source's index, a name, and the index of the source it names.
pub fn build(sources: &[&Lexed], externs: &[(usize, &str, usize)]) -> Result<Outline> {
    let files = sources.iter().map(|it| tokens::parse(&it.text)).collect::<Result<Vec<_>>>()?;
    let mut builder = OutlineBuilder::default();
    files.iter().for_each(|file| builder.macros.collect(file.to_token_stream()));
    builder.macros.follow_renames();
    for (source, file) in sources.iter().zip(&files) {
        builder.tokens = &source.tokens;
        builder.macros.in_scope.clear();
        let root = builder.add(UnitKind::Module, None, &[]);
        builder.outline.roots.push(root);
        builder.inside(root, |builder| file.items.iter().for_each(|it| builder.visit_item(it)));
    }
    let mut outline = builder.outline;
    for &(from, name, to) in externs {
        let (from, to) = (outline.roots[from], outline.roots[to]);
        outline.externs.entry(from).or_default().insert(name.to_owned(), to);
    }
    outline.index_names();
    Ok(outline)
}

#[derive(Default)]
struct OutlineBuilder<'a> {
    outline: Outline,
    tokens: &'a [Token],
    macros: Macros,
    parent: Option<UnitId>,
    /// The starts of the invocations being expanded, outermost first.
    sites: Vec<usize>,
}

impl OutlineBuilder<'_> {
    fn add(&mut self, kind: UnitKind, name: Option<&Ident>, tokens: &[Token]) -> UnitId {
        let id = self.outline.units.len();
        let is_scope =
            |id: &UnitId| matches!(self.outline[*id].kind, UnitKind::Module | UnitKind::Block);
        let scope =
            self.parent.and_then(|it| self.outline.lineage(it).find(is_scope)).unwrap_or(id);
        let (mut attributes, item) = Attribute::run(tokens, false);
        let body = tokens.last().and_then(|last| last.inside(Delimiter::Brace)).unwrap_or_default();
        attributes.extend(Attribute::run(body, true).0);

        let own = match kind {
            UnitKind::Trait | UnitKind::Impl(_) => &tokens[..tokens.len().saturating_sub(1)],
            UnitKind::Module
            | UnitKind::Block
            | UnitKind::Macro
            | UnitKind::Group
            | UnitKind::Import(_) => &[],
            UnitKind::Invocation => {
                &item[..item.iter().position(|it| it.is("!")).map_or(0, |bang| bang + 1)]
            }
            _ => tokens,
        };
        let cfgs = attributes.iter().filter(|it| it.name() == "cfg");
        let conditions = (self
            .parent
            .map(|parent| self.outline[parent].condition.clone())
            .into_iter())
        .chain(cfgs.map(|it| Predicate::parse(it.arguments(), "")))
        .chain(attributes.iter().filter(|it| it.name() == "test").map(|_| Predicate::Known(false)));
        let is_exported = attributes.iter().any(|it| it.name() == "macro_export");
        let starts = |tokens| flatten(tokens).iter().map(|it| it.range.start).collect();
        let range = range_of(tokens);
        let unit = Unit {
            parent: self.parent,
            scope,
            name: name.map(|name| name.unraw().to_string()),
            label: name.map_or(range.clone(), |name| name.span().byte_range()),
            range: Some(range).filter(|it| self.sites.is_empty() || is_cuttable(self.tokens, it)),
            expansion: self.sites.first().map(|&site| {
                let ends = tokens.last().map(|last| last.range.start);
                Expansion { site, tokens: [starts(own), Vec::from_iter(ends)].concat() }
            }),
            private_to: self
                .parent
                .filter(|_| !is_exported)
                .and_then(|_| self.private_to(item, scope)),
            condition: Predicate::All(conditions.collect()).simplify(&|_, _| None),
            mentions: Mentions::of(own),
            is_anchored: attributes.iter().any(takes_effect)
                || (matches!(kind, UnitKind::Import(_))
                    && attributes.iter().any(|it| it.name() == "macro_use")),
            kind,
        };
        self.outline.units.push(unit);
        id
    }

    fn private_to(&self, item: &[Token], scope: UnitId) -> Option<UnitId> {
        let module = self.outline.module_of(scope);
        let outwards: Vec<_> =
            std::iter::successors(Some(module), |&it| self.outline.parent_module(it)).collect();
        let limit = match item.len() - skip_visibility(item).len() {
            0 => return Some(module),
            1 => return None,
            _ => item[1].group().unwrap_or_default(),
        };
        let path: Vec<_> = tokens::words(limit).filter(|word| *word != "in").collect();
        let steps = match path.first() {
            Some(&"crate") => outwards.len().saturating_sub(path.len()),
            _ => path.iter().filter(|word| **word == "super").count(),
        };
        outwards.get(steps).copied()
    }

    fn inside(&mut self, parent: UnitId, fill: impl FnOnce(&mut Self)) {
        let outer = self.parent.replace(parent);
        fill(self);
        self.parent = outer;
    }

    /// Adds a unit, and then as its children whatever `fill` adds.
    fn nest(
        &mut self,
        kind: UnitKind,
        name: Option<&Ident>,
        node: &impl ToTokens,
        fill: impl FnOnce(&mut Self),
    ) {
        let id = self.add(kind, name, &tokens_of(node));
        self.inside(id, fill);
    }

    /// An associated type is given no `name`: it stays whether or not it is named.
    fn member(&mut self, name: Option<&Ident>, node: &impl ToTokens, fill: impl FnOnce(&mut Self)) {
        self.nest(
            if name.is_some() { UnitKind::Member } else { UnitKind::Fixed },
            name,
            node,
            fill,
        );
    }

    fn invocation<T: Parse>(
        &mut self,
        node: &impl ToTokens,
        call: &syn::Macro,
        visit: impl Fn(&mut Self, &T),
    ) {
        let parse_all = |input: ParseStream| {
            std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse()))
                .collect::<syn::Result<Vec<T>>>()
        };
        let output = self.macros.expand(call).filter(|_| self.sites.len() < MAX_EXPANSION_DEPTH);
        let parsed = output.and_then(|it| Some((parse_all.parse2(it.clone()).ok()?, it)));
        let Some((items, output)) = parsed else {
            return self.nest(UnitKind::Fixed, None, node, |_| ());
        };
        // What a repetition makes has no text of its own to cut, but its clause has.
        let clauses: Option<Vec<_>> = self.macros.clauses(call, &output).and_then(|clauses| {
            let parse = |it: Clause| Some((it.arguments, parse_all.parse2(it.output).ok()?));
            clauses.into_iter().map(parse).collect()
        });
        self.nest(UnitKind::Invocation, None, node, |this| {
            this.sites.push(Path::from(&call.path).start);
            let visit_all =
                |this: &mut Self, items: &[T]| items.iter().for_each(|it| visit(this, it));
            match clauses {
                Some(clauses) => clauses.iter().for_each(|(arguments, items)| {
                    this.nest(UnitKind::Invocation, None, arguments, |this| visit_all(this, items));
                }),
                None => visit_all(this, &items),
            }
            this.sites.pop();
        });
    }

    fn definition(&mut self, item: &Item, name: &Ident, rules: TokenStream) {
        let id = self.add(UnitKind::Macro, Some(name), &tokens_of(item));
        let is_certain =
            self.outline[id].condition == self.outline[self.outline[id].scope].condition;
        let parsed = MacroRules::parse(rules.clone()).filter(|_| is_certain);
        self.macros.in_scope.push((name.to_string(), parsed.map(Rc::new)));
        self.inside(id, |this| {
            for rule in tokens::from_stream(rules).split_inclusive(|token| token.is(";")) {
                let id = this.add(UnitKind::Rule, None, rule);
                this.outline.units[id].label = rule[0].range.clone();
            }
        });
    }

    /// `whole` is the text that goes if this part of the tree does.
    fn import(
        &mut self,
        tree: &UseTree,
        prefix: &Path,
        whole: &[Token],
        private_to: Option<UnitId>,
    ) {
        let (path, name) = match tree {
            UseTree::Path(it) => {
                return self.import(&it.tree, &prefix.joined(&it.ident), whole, private_to);
            }
            UseTree::Group(group) => {
                let id = self.add(UnitKind::Group, None, whole);
                return self.inside(id, |this| {
                    for pair in group.items.pairs() {
                        this.import(pair.value(), prefix, &tokens_of(&pair), private_to);
                    }
                });
            }
            UseTree::Name(it) => {
                let path = prefix.joined(&it.ident);
                let name = path.segments.iter().rfind(|segment| *segment != "self").cloned();
                (path, name)
            }
            UseTree::Rename(it) => (prefix.joined(&it.ident), Some(it.rename.unraw().to_string())),
            UseTree::Glob(_) => (prefix.clone(), None),
        };
        let id = self.add(UnitKind::Import(path.clone()), None, whole);
        let unit = &mut self.outline.units[id];
        (unit.name, unit.private_to) = (name, private_to);
        unit.mentions.words.extend(path.segments.last().map(|last| macro_key(last)));
        unit.mentions.words.extend(path.segments);
    }

    fn current_scope(&self) -> UnitId {
        self.parent.map_or(0, |parent| self.outline.module_of(parent))
    }
}

fn takes_effect(attribute: &Attribute) -> bool {
    let is_inert = |name: &str| INERT.split(' ').any(|inert| inert == name);
    let mut conditional = tokens::split_commas(attribute.arguments()).skip(1);
    !is_inert(attribute.name())
        || (attribute.name() == "cfg_attr"
            && conditional.any(|it| !it[0].word().is_some_and(is_inert)))
}

impl Visit<'_> for OutlineBuilder<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (kind, name) = match item {
            Item::Const(it) if it.ident == "_" => (UnitKind::Fixed, None),
            Item::Const(it) => (UnitKind::Value, Some(&it.ident)),
            Item::Static(it) => (UnitKind::Value, Some(&it.ident)),
            Item::Fn(it) => (UnitKind::Value, Some(&it.sig.ident)),
            Item::Enum(it) => (UnitKind::Type, Some(&it.ident)),
            Item::Struct(it) => (UnitKind::Type, Some(&it.ident)),
            Item::Union(it) => (UnitKind::Type, Some(&it.ident)),
            Item::Trait(it) => (UnitKind::Trait, Some(&it.ident)),
            Item::Type(it) => {
                (UnitKind::Alias(Subject::in_type(&it.ty, &it.generics)), Some(&it.ident))
            }
            Item::Mod(it) => (UnitKind::Module, Some(&it.ident)),
            Item::ForeignMod(_) => (UnitKind::Group, None),
            Item::Impl(it) => (UnitKind::Impl(Impl::from(it)), None),
            Item::ExternCrate(it) => {
                let root = Path { is_global: it.ident != "self", ..Path::default() };
                let krate = if root.is_global {
                    it.ident.clone()
                } else {
                    Ident::new("crate", it.ident.span())
                };
                (
                    UnitKind::Import(root.joined(&krate)),
                    Some(it.rename.as_ref().map_or(&it.ident, |it| &it.1)),
                )
            }
            Item::Use(it) => {
                let (tokens, root) = (
                    tokens_of(item),
                    Path { is_global: it.leading_colon.is_some(), ..Path::default() },
                );
                let private_to =
                    self.private_to(Attribute::run(&tokens, false).1, self.current_scope());
                return self.import(&it.tree, &root, &tokens, private_to);
            }
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                return self.definition(item, name, mac.tokens.clone());
            }
            Item::Macro(it) => {
                return self.invocation(item, &it.mac, |this, it| this.visit_item(it));
            }
            _ => (UnitKind::Fixed, None),
        };
        let macros_before = self.macros.in_scope.len();
        self.nest(kind, name, item, |this| visit::visit_item(this, item));
        if !matches!(item, Item::Mod(it) if it.attrs.iter().any(|it| it.path().is_ident("macro_use")))
        {
            self.macros.in_scope.truncate(macros_before);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        let name = match item {
            ImplItem::Const(it) => Some(&it.ident),
            ImplItem::Fn(it) => Some(&it.sig.ident),
            ImplItem::Macro(it) => {
                return self.invocation(item, &it.mac, |this, it| this.visit_impl_item(it));
            }
            _ => None,
        };
        self.member(name, item, |this| visit::visit_impl_item(this, item));
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        let name = match item {
            TraitItem::Const(it) => Some(&it.ident),
            TraitItem::Fn(it) => Some(&it.sig.ident),
            TraitItem::Macro(it) => {
                return self.invocation(item, &it.mac, |this, it| this.visit_trait_item(it));
            }
            _ => None,
        };
        self.member(name, item, |this| visit::visit_trait_item(this, item));
    }

    fn visit_foreign_item(&mut self, item: &ForeignItem) {
        match item {
            ForeignItem::Fn(it) => self.nest(UnitKind::Value, Some(&it.sig.ident), item, |_| ()),
            ForeignItem::Static(it) => self.nest(UnitKind::Value, Some(&it.ident), item, |_| ()),
            _ => self.nest(UnitKind::Fixed, None, item, |_| ()),
        }
    }

    /// A call in an expression or a statement stays or goes with its function, and so these units
    /// have no text. They are there to keep that function.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let made = made_by(call, &mut self.macros);
        if made.outward.is_empty() && !made.is_incomplete {
            return;
        }
        let add = |this: &mut Self, kind, is_anchored| {
            let id = this.add(kind, None, &[]);
            let unit = &mut this.outline.units[id];
            (unit.range, unit.is_anchored) = (None, is_anchored);
            id
        };
        let block = add(self, UnitKind::Block, false);
        self.inside(block, |this| {
            for header in made.outward {
                add(this, UnitKind::Impl(header), false);
            }
            if made.is_incomplete {
                add(this, UnitKind::Fixed, true);
            }
        });
    }

    fn visit_block(&mut self, block: &syn::Block) {
        if block.stmts.iter().any(|statement| matches!(statement, Stmt::Item(_))) {
            self.nest(UnitKind::Block, None, block, |this| visit::visit_block(this, block));
        } else {
            visit::visit_block(self, block);
        }
    }
}
