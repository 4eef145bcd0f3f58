//! The impls that a macro makes inside a function. They apply whether or not that is ever called.

use std::collections::HashSet;

use proc_macro2::Ident;
use syn::parse::Parser;
use syn::visit::{self, Visit};
use syn::{Block, Item};

use super::macros::{MAX_EXPANSION_DEPTH, Macros};
use super::units::Impl;

#[derive(Default)]
pub struct MadeImpls {
    /// Of types and traits that the call does not make itself.
    pub outward: Vec<Impl>,
    /// It may make more, but it is not certain which macro is meant.
    pub is_incomplete: bool,
}

struct Search<'a> {
    macros: &'a mut Macros,
    depth: usize,
    impls: Vec<syn::ItemImpl>,
    defined: HashSet<Ident>,
    is_incomplete: bool,
}

pub fn made_by(call: &syn::Macro, macros: &mut Macros) -> MadeImpls {
    let (impls, defined) = Default::default();
    let mut search = Search { macros, depth: 0, impls, defined, is_incomplete: false };
    search.visit_macro(call);
    let is_defined = |path: &syn::Path| {
        path.segments.first().is_some_and(|first| search.defined.contains(&first.ident))
    };
    let is_inward = |item: &&syn::ItemImpl| {
        matches!(&*item.self_ty, syn::Type::Path(it) if is_defined(&it.path))
            || item.trait_.as_ref().is_some_and(|it| is_defined(&it.0))
    };
    let outward = search.impls.iter().filter(|item| !is_inward(item)).map(Impl::from).collect();
    MadeImpls { outward, is_incomplete: search.is_incomplete }
}

impl Visit<'_> for Search<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        if !self.macros.may_implement(call) || self.depth == MAX_EXPANSION_DEPTH {
            return;
        }
        let Some(output) = self.macros.expand(call) else {
            self.is_incomplete = true;
            return;
        };
        // What is no statements is a type or a pattern.
        let statements = Block::parse_within.parse2(output).unwrap_or_default();
        self.depth += 1;
        statements.iter().for_each(|statement| self.visit_stmt(statement));
        self.depth -= 1;
    }

    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Impl(it) => self.impls.push(it.clone()),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Mod(syn::ItemMod { ident, .. }) => _ = self.defined.insert(ident.clone()),
            _ => {}
        }
        visit::visit_item(self, item);
    }
}
