//! Shrinks an input by editing it: parts are deleted, and values made simpler.

mod delete;
mod explore;
mod lower;
mod reducer;

use super::edit::{Editor, Input};
use super::make::FirstInput;
use crate::shrink::Failure;
use reducer::Reducer;

const LONG: usize = 40;

/// `None` if nothing smaller than `input` fails.
pub fn shrink(
    editor: &Editor,
    first_input: &FirstInput,
    input: Input,
    failure: &mut dyn Failure,
) -> Option<String> {
    let mut owned = Reducer::new(editor, input, failure);
    let reducer = &mut owned;
    reducer.try_edit(|editor, _| Some(Input::new(&editor.spec, first_input.entries.clone())));
    // If no large part can go, what is left may be too much for the brute force to judge.
    if reducer.longest() > LONG && !delete::long_runs(reducer) && !delete::excerpts(reducer) {
        explore::smaller(reducer, first_input);
    }
    // The cheap passes go on for as long as any helps; then one costly pass may restart them.
    loop {
        reducer.repeat(|reducer| delete::runs(reducer) | lower::all(reducer));
        if reducer.is_over() || !delete::pairs(reducer) && !explore::smaller(reducer, first_input) {
            break;
        }
    }
    owned.into_input()
}
