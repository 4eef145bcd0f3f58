//! Leaves out the items, modules and crates that the binary's names cannot lead to, before
//! anything is parsed, linked or compiled.
//!
//! This has to be quick on a whole library, so it reads only tokens, and a function's body only
//! once the function is reached. It keeps whatever it is unsure of: `shake` is the exact one.

mod catalogue;
mod cut;
mod entry;
mod header;
mod impls;
mod list;
mod lookup;
mod offers;
mod paths;
mod scope;
mod traversal;

pub use catalogue::Catalogue;
pub use cut::sources;
pub use entry::EntryId;
pub use offers::is_primitive;
pub use paths::path_at;
pub use traversal::{KeptEntries, follow};
