//! The solution against a plain deep search, at every k up to 200 and at huge ones.

#[path = "support/maze.rs"]
mod maze;
mod support;

use maze::{maze, Exits};
use support::{layers, parse, text, total, Square, MAX_MOVES};
use tiltyard_harness::Draw;

const DEPTH: usize = 330;

/// Gives the layers, for a look at the maze.
fn check(deleted: &[Square]) -> Vec<i128> {
    let layers = layers(deleted, DEPTH);
    assert!(layers[DEPTH - 50..].windows(2).all(|it| it[1] == 0 || it[1] - it[0] == 28));
    let answer = tiltyard_core::on_text(problem_57e::answer);
    for moves in (0..=DEPTH as u64).chain([1000, 1_000_000_007, 987_654_321_987_654_321, MAX_MOVES])
    {
        let input = text(moves, deleted);
        assert_eq!(answer(&input).unwrap(), format!("{}\n", total(&layers, moves)), "{input}");
    }
    layers
}

#[test]
fn the_saved_mazes_in_all_eight_symmetries() {
    let inputs = [
        include_str!("cases/late-exit-k-125.in"),
        include_str!("cases/dead-end-k-125.in"),
        include_str!("cases/sealed-k-125.in"),
    ];
    for (_, mut deleted) in inputs.map(parse) {
        for turn in 0..8 {
            check(&deleted);
            let next = |(x, y): Square| if turn % 2 == 0 { (y, x) } else { (-x, y) };
            deleted = deleted.into_iter().map(next).collect();
        }
    }
}

#[test]
fn generated_mazes_are_deep_and_of_their_kind() {
    for seed in 0..3 {
        let draw = &mut Draw::seeded(seed);
        let mut layers = |exits| check(&maze(draw, 440, exits));
        let last_odd_step = |layers: &[i128]| layers.windows(2).rposition(|it| it[1] - it[0] != 28);

        let sealed = layers(Exits::None);
        assert!(sealed[110] == 1 && sealed[DEPTH] == 0, "{sealed:?}");
        let late = layers(Exits::Late);
        assert!(late[100] == 1 && late[DEPTH] > 0, "{late:?}");
        let dead_end = layers(Exits::Early);
        assert!(dead_end[50] > 500 && last_odd_step(&dead_end) >= Some(105), "{dead_end:?}");
        layers(Exits::Several);
    }
}

#[test]
fn random_boards_of_every_density() {
    let draw = &mut Draw::seeded(1);
    for percent in (0..=85).step_by(5) {
        let the_box = (-10..=10).flat_map(|x| (-10..=10).map(move |y| (x, y)));
        check(
            &the_box.filter(|&it| it != (0, 0) && draw.int(0..=99) < percent).collect::<Vec<_>>(),
        );
    }
}
