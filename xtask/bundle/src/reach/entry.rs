//! One item, or one name of a `use`, that can stay or go.

use std::ops::Range;

use super::offers::Offer;
use super::paths::Segments;
use crate::graph::CrateId;

pub type EntryId = usize;

pub enum EntryKind {
    Module,
    /// An item, or the call of a macro, that has no entries in it.
    Whole,
    /// A `macro_rules!`.
    Macro,
    Trait,
    Impl,
    /// Of a trait or an impl. One without a name stays if its owner does.
    Member,
    /// A name that a `use` or `extern crate` brings in; without a name, a glob.
    Import(Import),
    /// The braces of a `use`.
    ImportList,
    /// The call of `cfg_if!`, or an `extern` block.
    Group,
}

pub struct Import {
    pub path: Segments,
    pub is_extern_crate: bool,
    /// It has `#[macro_use]`.
    pub brings_macros: bool,
}

pub struct CatalogueEntry {
    pub kind: EntryKind,
    pub krate: CrateId,
    pub parent: Option<EntryId>,
    /// The module around it, or for a crate's root itself.
    pub module: EntryId,
    pub name: Option<String>,
    pub offers: Vec<Offer>,
    pub is_private: bool,
    /// It is written out, and no `cfg` may take it away.
    pub is_certain: bool,
    /// It is a module with `#[macro_use]`.
    pub passes_macros_on: bool,
    pub range: Range<usize>,
    /// The part of `range` that is not its children's.
    pub own_text: Range<usize>,
}

impl CatalogueEntry {
    pub fn defines_macro(&self) -> bool {
        self.macro_name().is_some()
    }

    pub fn macro_name(&self) -> Option<&String> {
        self.offers
            .iter()
            .find_map(|offer| if let Offer::Macro(name) = offer { Some(name) } else { None })
    }

    /// False for most entries that are not the call of a macro.
    pub fn may_be_a_call(&self) -> bool {
        matches!(self.kind, EntryKind::Whole | EntryKind::Member)
            && !self.is_certain
            && self.name.is_none()
    }
}
