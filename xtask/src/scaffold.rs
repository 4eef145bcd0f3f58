//! Adding problems to a workspace, by ID or from the browser.
//!
//! Nothing here prints: what happened comes back as values, for each command to show in its own way.

mod built_in;
mod create;
mod home;
mod http;
mod id;
mod import;
mod inbox;
mod manifest;
mod origin;
mod samples;
mod task;
mod template;
mod templates;

pub use built_in::untouched_stress_file;
pub use create::{create, workspace};
pub use id::Id;
pub use import::{Imported, import};
pub use inbox::{Arrival, DEFAULT_PORT, Inbox};
pub use manifest::Details;
pub use task::{Delivery, Task};
pub use templates::Templates;
