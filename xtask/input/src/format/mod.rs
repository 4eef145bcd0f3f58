//! Input formats: from one description come small inputs, worst cases, a validator and a shrinker.
//!
//! | Module | Job |
//! |---|---|
//! | `syntax`, `model` | the format's text, and the tree of nodes that it is parsed into |
//! | `run` | the walk through that tree, which is the one place that says what is legal |
//! | `study` | which values keep the later conditions possible, and what each field is for |
//! | `make` | small and large inputs |
//! | `edit`, `reduce` | changes that keep an input legal, and shrinking by them |
//!
//! Reading, making and editing are the same walk, each with its own source of values.
//! ARCHITECTURE.md has a glossary.

mod edit;
mod error;
mod handle;
mod make;
mod model;
mod reach;
mod reduce;
mod run;
mod study;
mod syntax;
mod test_cases;

pub use edit::{Editor, Input, RandomEdits, References};
pub use error::{FormatError, InvalidInput};
pub use handle::{CHECK, Format};
pub use make::{Design, SmallInputs, cure};
pub use reach::ReachEstimate;
pub use run::values::Value;
pub use test_cases::TestCases;
