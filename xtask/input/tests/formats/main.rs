//! Input formats, through the interface that the tools use.

mod editing;
mod errors;
mod fuzzing;
mod growing;
mod hacks;
mod large;
mod notation;
mod properties;
mod reach;
mod reading;
mod shrinking;
mod small;
mod support;
