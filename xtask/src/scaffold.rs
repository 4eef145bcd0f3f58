//! Adding problems to a workspace or a plain folder, by ID or from the browser.
//!
//! Nothing here prints: what happened comes back as values, for each command to show in its own way.

mod built_in;
mod create;
mod hint;
mod home;
mod id;
mod import;
mod lone;
mod maker;
mod manifest;
mod origin;
mod samples;
mod task;
mod template;
mod templates;

pub use built_in::untouched_stress_file;
pub use create::{create, workspace};
pub use hint::is_untouched_hint;
pub use id::Id;
pub use import::{Imported, import};
pub use lone::Folder;
pub use maker::Maker;
pub use manifest::Details;
pub use origin::Origin;
pub use samples::{Sample, add as add_samples};
pub use task::{Delivery, Task};
pub use templates::Templates;
