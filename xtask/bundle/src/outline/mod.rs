//! The program as a tree of units, each of which can stay or go, with what its names refer to.

mod build;
mod macros;
mod made_impls;
pub mod mentions;
mod paths;
mod resolve;
mod std_modules;
mod subjects;
mod units;

pub use build::build;
pub use paths::Path;
pub use resolve::{Meaning, Namespace, PathSearch};
pub use units::{Impl, Outline, Unit, UnitId, UnitKind};
