//! Boards on which only one long corridor is left.

use std::collections::HashSet;

use tiltyard_harness::Draw;

use crate::support::{Square, JUMPS};

/// Beyond this, a square of the corridor would be one move from outside the box.
const INNER: i32 = 8;
const SIDE: usize = 2 * INNER as usize + 1;
const BEAM: usize = 600;

#[derive(Clone, Copy)]
pub enum Exits {
    None,
    Late,
    /// Near the start, with the rest of the corridor blind.
    Early,
    Several,
}

/// The deleted squares of a maze whose corridor is at most `length` moves long.
pub fn maze(draw: &mut Draw, length: usize, exits: Exits) -> Vec<Square> {
    let corridor = corridor(draw, length);
    let the_box = || (-10..=10).flat_map(|x| (-10..=10).map(move |y| (x, y)));
    let mut open: HashSet<Square> = corridor.iter().copied().collect();
    // A door is an outer square next to just one square of the corridor, so it is no short cut.
    let is_door =
        |it: &Square| !is_inner(*it) && neighbours(*it).filter(|it| open.contains(it)).count() == 1;
    let doors: Vec<_> =
        corridor.iter().filter_map(|&square| neighbours(square).find(is_door)).collect();
    match exits {
        Exits::None => {}
        Exits::Late => open.extend(doors.last()),
        Exits::Early => open.extend(doors.first()),
        Exits::Several => open.extend(doors.iter().filter(|_| draw.int(0..=7) == 0)),
    }
    the_box().filter(|square| !open.contains(square)).collect()
}

fn neighbours((x, y): Square) -> impl Iterator<Item = Square> {
    JUMPS.into_iter().map(move |(dx, dy)| (x + dx, y + dy))
}

fn is_inner((x, y): Square) -> bool {
    x.abs().max(y.abs()) <= INNER
}

#[derive(Clone)]
struct Path {
    squares: Vec<Square>,
    /// One bit for each square that the path has taken or passed by.
    spoilt: [u32; SIDE],
}

impl Path {
    fn is_free(&self, (x, y): Square) -> bool {
        is_inner((x, y)) && self.spoilt[(y + INNER) as usize] >> (x + INNER) & 1 == 0
    }

    fn spoil(&mut self, (x, y): Square) {
        self.spoilt[(y + INNER) as usize] |= 1 << (x + INNER);
    }
}

/// A path from the origin that never comes within a move of itself. A beam search keeps the paths
/// that have spoilt the fewest squares.
fn corridor(draw: &mut Draw, length: usize) -> Vec<Square> {
    let mut beam = vec![Path { squares: vec![(0, 0)], spoilt: [0; SIDE] }];
    beam[0].spoil((0, 0));
    for _ in 0..length {
        let mut steps = Vec::new();
        for (parent, path) in beam.iter_mut().enumerate() {
            let end = path.squares[path.squares.len() - 1];
            let free: Vec<_> = neighbours(end).filter(|&square| path.is_free(square)).collect();
            free.iter().for_each(|&square| path.spoil(square));
            let spoilt: u32 = path.spoilt.iter().map(|row| row.count_ones()).sum();
            for square in free {
                let onward = neighbours(square).filter(|&it| path.is_free(it)).count() as u32;
                let cost = 8 * (spoilt + onward) + draw.int(0..=15);
                steps.extend((onward > 0).then_some((cost, parent, square)));
            }
        }
        if steps.is_empty() {
            break;
        }
        steps.sort_unstable();
        let extend = |(_, parent, square): (u32, usize, Square)| {
            let mut path = beam[parent].clone();
            path.squares.push(square);
            path
        };
        beam = steps.into_iter().take(BEAM).map(extend).collect();
    }
    beam.swap_remove(0).squares
}
