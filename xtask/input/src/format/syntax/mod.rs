//! From a format's text to its model.

mod expression;
mod field;
mod fold;
mod line;
mod parser;
mod pool;
mod spelling;
mod token;

pub use line::parse;
pub use token::{Mistake, is_blank};
