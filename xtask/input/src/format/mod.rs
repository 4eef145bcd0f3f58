//! Input formats: from one description come small inputs, worst cases, a validator and a shrinker.
//!
//! `syntax` parses the text into a `model`. `run` walks the model with values from some supply,
//! and is the one place that says what is legal. `study` tells a supply which values keep the
//! later conditions possible. The supplies are the reader in `run`, the makers in `make`, and the
//! replay of an edited input in `reduce`.

mod error;
mod handle;
mod make;
mod model;
mod reach;
mod reduce;
mod run;
mod study;
mod syntax;

pub use error::{FormatError, InvalidInput};
pub use handle::Format;
pub use make::SmallInputs;
pub use reach::ReachEstimate;
