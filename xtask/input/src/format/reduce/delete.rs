//! The passes that delete.

use std::borrow::Cow;

use super::reducer::Reducer;
use crate::format::edit::{Editor, Input, References};

const MAX_POSITIONS_FOR_PAIRS: usize = 18;
const MAX_ENTRIES_FOR_PAIRS: usize = 120;
/// In a longer input, a run is only deleted in the likeliest way.
const MAX_ENTRIES_FOR_ALL_WAYS: usize = 400;
const EXCERPT: usize = 8;
/// The entries that may be copied for all excerpts together.
const EXCERPT_WORK: usize = 10_000_000;

/// Afterwards no single element, round, vertex, row or letter can go. Long runs are tried first,
/// so a failure that needs little of a huge input costs a few runs for each halving.
pub fn runs(reducer: &mut Reducer) -> bool {
    runs_down_to(reducer, 1)
}

/// Only deletes halves and quarters.
pub fn long_runs(reducer: &mut Reducer) -> bool {
    runs_down_to(reducer, reducer.longest().div_ceil(4))
}

/// Keeps a few neighbouring things of each kind. A brute force may manage those and nothing longer.
pub fn excerpts(reducer: &mut Reducer) -> bool {
    let all = reducer.longest().div_ceil(EXCERPT);
    let affordable = (EXCERPT_WORK / reducer.best.entries.len()).max(1);
    let mut numbers = (0..all).step_by(all.div_ceil(affordable).max(1));
    numbers.any(|number| reducer.try_edit(|editor, best| excerpt(editor, best, number)))
}

fn excerpt(editor: &Editor, whole: &Input, number: usize) -> Option<Input> {
    let (mut short, mut at) = (Cow::Borrowed(whole), 0);
    while at < short.entries.len() {
        if let Some(size) = editor.size(&short, at).filter(|&size| size > EXCERPT) {
            let kept = number % size.div_ceil(EXCERPT);
            let goes = |position| position / EXCERPT != kept;
            short = Cow::Owned(editor.remove(&short, at, goes, References::Follow)?);
        }
        at += 1;
    }
    Some(short.into_owned())
}

fn runs_down_to(reducer: &mut Reducer, shortest: usize) -> bool {
    let (mut length, mut helped) = (reducer.longest().div_ceil(2), false);
    while length >= shortest.max(1) && !reducer.is_over() {
        let mut at = 0;
        while at < reducer.best.entries.len() {
            if reducer.size(at).is_some_and(|size| size >= length + length / 2) {
                helped |= runs_of(reducer, at, length) | unused(reducer, at);
            }
            at += 1;
        }
        length = if length == 1 { 0 } else { length.div_ceil(2) };
    }
    helped
}

fn try_without(reducer: &mut Reducer, at: usize, goes: impl Fn(usize) -> bool + Copy) -> bool {
    let ways = reducer.editor.ways(&reducer.best, at);
    let count = if reducer.best.entries.len() > MAX_ENTRIES_FOR_ALL_WAYS { 2 } else { ways.len() };
    ways.iter()
        .take(count)
        .any(|&way| reducer.try_edit(|editor, best| editor.remove(best, at, goes, way)))
}

/// The end goes first, since what comes after a failure seldom matters.
fn runs_of(reducer: &mut Reducer, at: usize, length: usize) -> bool {
    let (node, mut end, mut helped) = (reducer.best.entries[at].node(), usize::MAX, false);
    while let Some(size) = reducer.size(at)
        && reducer.best.entries[at].node() == node
    {
        end = end.min(size);
        if end == 0 || reducer.is_over() {
            break;
        }
        let start = end.saturating_sub(length);
        helped |= try_without(reducer, at, |position| (start..end).contains(&position));
        end = start;
    }
    helped
}

/// Deletes at once all the positions that nothing points at.
fn unused(reducer: &mut Reducer, at: usize) -> bool {
    let Some(count) = reducer.size(at) else { return false };
    let (model, entries) = (&reducer.spec.model, &reducer.best.entries);
    let (size, mut is_used) = (entries[at].node(), vec![false; count]);
    for entry in entries[at + 1..].iter().take_while(|entry| entry.node() != size) {
        // The edges of a connected graph point at every vertex, so they show nothing.
        let graph = model.graph_of_vertex(entry.node()).and_then(|graph| model.graph(graph));
        if !graph.is_some_and(|graph| graph.rules.connected)
            && let Some((target, first)) = reducer.editor.links[entry.node()].index
            && target == size
            && let Some(position) = entry.number().and_then(|number| number.checked_sub(first))
            && (0..count as i128).contains(&position)
        {
            is_used[position as usize] = true;
        }
    }
    let goes = |position: usize| !is_used[position];
    is_used.contains(&true)
        && is_used.contains(&false)
        && reducer.try_edit(|editor, best| editor.remove(best, at, goes, References::Follow))
}

/// Two things may matter only to each other, like a pair of brackets, and two values only by their sum.
pub fn pairs(reducer: &mut Reducer) -> bool {
    if reducer.best.entries.len() > MAX_ENTRIES_FOR_PAIRS {
        return false;
    }
    let mut sizes = reducer.editor.sizes(&reducer.best);
    sizes.retain(|&(_, size)| size <= MAX_POSITIONS_FOR_PAIRS);
    sizes.into_iter().any(|(at, size)| {
        let mut pairs = (0..size).flat_map(|one| (0..one).map(move |other| [one, other]));
        (1..size).any(|position| reducer.try_edit(|editor, best| editor.merge(best, at, position)))
            || pairs.any(|pair| {
                let goes = |position| pair.contains(&position);
                reducer.try_edit(|editor, best| editor.remove(best, at, goes, References::Follow))
            })
    })
}
