#[path = "support/maze.rs"]
mod maze;
mod support;

use std::collections::HashSet;
use std::process::ExitCode;

use maze::{maze, Exits};
use support::{layers, parse, text, total, Square, JUMPS, MAX_MOVES, PRIME};
use tiltyard_harness::{Draw, Problem};

const MAX_DELETED: usize = 440;

fn main() -> ExitCode {
    let in_maze = |exits| move |draw: &mut Draw, size| text(huge(draw), &maze(draw, size, exits));
    Problem::new(tiltyard_core::on_text(problem_57e::answer))
        .validator(parse)
        .brute(play_every_move)
        .reference(deep_search)
        .small("near-the-origin", |draw| text(draw.int(0..=4), &squares(draw, 0..=14, 3)))
        .small("hemmed-in", |draw| text(draw.int(0..=7), &hemmed_in(draw)))
        .small("near-the-rim", |draw| text(draw.int(4..=9), &squares(draw, 0..=30, 10)))
        .small("any-k", |draw| {
            let highest = draw.pick(&[12, 25, 300, MAX_MOVES]);
            text(draw.int(0..=highest), &hemmed_in(draw))
        })
        .large("scattered", MAX_DELETED, |draw, size| {
            let count = size.min(MAX_DELETED);
            text(huge(draw), &squares(draw, count..=count, 10))
        })
        .large("late-exit", MAX_DELETED, in_maze(Exits::Late))
        .large("dead-end", MAX_DELETED, in_maze(Exits::Early))
        .large("sealed", MAX_DELETED, in_maze(Exits::None))
        .large("several-exits", MAX_DELETED, in_maze(Exits::Several))
        .large("k-near-the-exit", MAX_DELETED, |draw, size| {
            text(draw.int(110..=135), &maze(draw, size, Exits::Late))
        })
        // What the fastest public solution does, as a yardstick; right only on mazes this shallow.
        .variant("depth-200", |input| to_depth(input, 200))
        .must_catch("a fixed shallow depth", |input| to_depth(input, 40))
        .must_catch("a fixed window", |input| {
            let (moves, deleted) = parse(input);
            total(&layers(&deleted, 30), moves.min(30))
        })
        .must_catch("stop after ten steps of +28", |input| {
            let (moves, deleted) = parse(input);
            let layers = layers(&deleted, depth_for(moves, &deleted));
            let steady =
                layers.windows(11).position(|run| run.windows(2).all(|it| it[1] - it[0] == 28));
            total(&layers[..steady.map_or(layers.len(), |at| at + 11)], moves)
        })
        .must_catch("the final formula for every k above 40", |input| {
            let (moves, deleted) = parse(input);
            let layers = layers(&deleted, depth_for(MAX_MOVES, &deleted));
            let total = |moves| total(&layers, moves);
            // The formula repeats with the prime.
            total(if moves > 40 { moves % PRIME as u64 + PRIME as u64 } else { moves })
        })
        .must_catch("deleted squares are only subtracted", |input| {
            let (moves, deleted) = parse(input);
            (total(&layers(&[], 10), moves) - deleted.len() as i128).rem_euclid(PRIME)
        })
        .run()
}

fn play_every_move(input: &str) -> Option<usize> {
    let (moves, deleted) = parse(input);
    let (mut reached, mut newest) = (HashSet::from([(0, 0)]), vec![(0, 0)]);
    for _ in 0..Some(moves).filter(|&moves| moves <= 7)? {
        let landings = newest.iter().flat_map(|(x, y)| JUMPS.map(|(dx, dy)| (x + dx, y + dy)));
        newest = landings.filter(|it| !deleted.contains(it) && reached.insert(*it)).collect();
    }
    Some(reached.len())
}

/// A corridor needs walls, and these depths are well past where so many let the layers settle.
fn depth_for(moves: u64, deleted: &[Square]) -> usize {
    moves.min(28 + deleted.len() as u64) as usize
}

fn deep_search(input: &str) -> i128 {
    let (moves, deleted) = parse(input);
    let layers = layers(&deleted, depth_for(moves, &deleted));
    let has_settled = layers.windows(2).rev().take(10).all(|it| it[1] == 0 || it[1] - it[0] == 28);
    assert!(has_settled || moves < layers.len() as u64, "the layers have not settled");
    total(&layers, moves)
}

fn to_depth(input: &str, depth: u64) -> i128 {
    let (moves, deleted) = parse(input);
    total(&layers(&deleted, moves.min(depth) as usize), moves)
}

fn huge(draw: &mut Draw) -> u64 {
    draw.int(MAX_MOVES / 2..=MAX_MOVES)
}

fn squares(draw: &mut Draw, counts: std::ops::RangeInclusive<usize>, reach: i32) -> Vec<Square> {
    let mut squares =
        draw.list(counts, |draw| (draw.int(-reach..=reach), draw.int(-reach..=reach)));
    squares.retain(|&square| square != (0, 0));
    squares
}

/// Many of the first moves are gone, so the knight sets off lopsided or not at all.
fn hemmed_in(draw: &mut Draw) -> Vec<Square> {
    let mut deleted = draw.list(0..=16, |draw| draw.pick(&JUMPS));
    deleted.extend(squares(draw, 0..=10, 4));
    deleted
}
