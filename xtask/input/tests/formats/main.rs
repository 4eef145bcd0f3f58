//! Input formats, through the interface that the tools use.

mod editing;
mod errors;
mod fuzzing;
mod large;
mod notation;
mod reach;
mod reading;
mod shrinking;
mod small;
mod support;
