//! Codeforces 57E: how many squares can a knight reach in `k` moves, when some are deleted?
//!
//! Deleted squares lie in the *box* |x|, |y| ≤ 10. Round it runs the *rim*, two squares thick,
//! which no move can jump. A maze in the box can hold the knight for over a hundred moves, let it
//! out early and hide a long blind corridor, or seal it in. So the box and the outside are counted
//! apart, and neither count stops at a fixed depth or on a run of regular layers.
//!
//! 1. **The box.** A breadth-first search runs until it is exhausted, in a window a little wider
//!    than the rim. Its distances in the box and on the rim are exact: a shortest path leaves the
//!    window only on a detour from rim to rim, and every such detour has an equally short one in
//!    the window. If the rim is never reached, the knight is sealed in and this is the answer.
//!
//! 2. **The flood.** A path to an outside square leaves the box for the last time on the rim. So a
//!    bitboard floods the outside, with the box as a wall and each rim square joining at its own
//!    distance. It holds the squares where the knight can stand after exactly `t` moves. A knight
//!    can step there and back, so the squares within `k` moves are those for `t = k - 1` and
//!    `t = k`, which differ in colour.
//!
//! 3. **The stop.** The flood ends when the whole rim has joined and, with the box filled in, the
//!    squares of its colour form one unbroken run in each row, across the line x = 0. From then on
//!    the box cannot matter, since whatever leaves it lands on squares already reached. And runs
//!    stay runs: a row of the next step is a union of widened runs that all cross x = 0. That state
//!    always comes, because every reached square spreads into an ever larger solid octagon.
//!
//! 4. **The outline.** Only the two ends of each row are left to follow. After `s` more moves, an
//!    end is the furthest of the old ends, each pushed out by the side of the octagon of `s` moves,
//!    whose corners are at least `s` rows apart. Once `s` is the outline's height, no row feels two
//!    corners. Each corner's band of rows then moves rigidly, the straight bands between grow by
//!    the same number of rows each move, and so the count is a quadratic in `s`. Three values fix it.
//!
//! **Proved:** steps 2 to 4, as argued here, given that `s` ≥ 3 moves fill their octagon.
//! **Only tested:** the claim about detours in step 1, which a unit test checks for every pair of
//! rim squares, and the running time: no bound is proved on how soon the stop comes.

mod flood;
mod outline;

use tiltyard_core::bfs::Bfs;
use tiltyard_core::modular::ModInt;
use tiltyard_core::{knight, InputError, Scanner};

use flood::Flood;

pub type Count = ModInt<1_000_000_007>;
type Square = (i64, i64);

const BOX_AREA: i64 = 21 * 21;
// Half-widths.
const BOX: i64 = 10;
const RIM: i64 = BOX + 2;
const WINDOW: i64 = RIM + 2;
const EDGE: i64 = WINDOW + 2;
/// The window lies in a flat array with rows this long, and walls out to the edge.
const STRIDE: i64 = 2 * EDGE;

pub struct Board {
    moves: u64,
    deleted: Vec<Square>,
}

pub fn answer(input: &mut Scanner) -> Result<Count, InputError> {
    Ok(solve(&parse(input)?))
}

pub fn parse(input: &mut Scanner) -> Result<Board, InputError> {
    let moves = input.int("k", 0..=10_u64.pow(18))?;
    let mut deleted = Vec::new();
    for _ in 0..input.int("the number of deleted squares", 0..=440)? {
        match (input.int("x", -BOX..=BOX)?, input.int("y", -BOX..=BOX)?) {
            (0, 0) => return Err(input.error("the origin cannot be deleted")),
            square => deleted.push(square),
        }
    }
    Ok(Board { moves, deleted })
}

pub fn solve(board: &Board) -> Count {
    if board.deleted.iter().all(|&(x, y)| knight::distance(x, y) > board.moves) {
        return Count::new(knight::count_within(board.moves));
    }
    let (mut in_box, mut rim) = (0, Vec::new());
    search_window((0, 0), &board.deleted, |(x, y), distance| match x.abs().max(y.abs()) {
        0..=BOX => in_box += u32::from(distance <= board.moves),
        ring if ring <= RIM => rim.push((distance, (x, y))),
        _ => {}
    });
    Count::new(in_box) + count_outside(&rim, board.moves)
}

/// Visits every square of the window that can be reached within it, nearest first.
fn search_window(start: Square, deleted: &[Square], mut visit: impl FnMut(Square, u64)) {
    let index = |(x, y): Square| ((y + EDGE) * STRIDE + x + EDGE) as usize;
    let square = |at: i64| (at % STRIDE - EDGE, at / STRIDE - EDGE);
    let mut walls = vec![true; index((EDGE, EDGE)) + 1];
    (-WINDOW..=WINDOW).for_each(|y| walls[index((-WINDOW, y))..=index((WINDOW, y))].fill(false));
    deleted.iter().for_each(|&it| walls[index(it)] = true);

    let mut search = Bfs::new([index(start)], walls);
    while !search.layer().is_empty() {
        search.layer().iter().for_each(|&at| visit(square(at as i64), search.depth() as u64));
        search.advance(|at| knight::MOVES.map(|(x, y)| (at as i64 + y * STRIDE + x) as usize));
    }
}

/// The squares outside the box within `moves`, given the rim's distances in ascending order.
fn count_outside(mut rim: &[(u64, Square)], moves: u64) -> Count {
    let (mut flood, mut count) = (Flood::default(), 0);
    for time in rim.first().map_or(u64::MAX, |exit| exit.0)..=moves {
        flood.step();
        let (joining, waiting) = rim.split_at(rim.partition_point(|it| it.0 == time));
        joining.iter().for_each(|it| flood.insert(it.1));
        rim = waiting;
        if time + 1 >= moves {
            count += flood.size();
        } else if let Some(outline) = rim.is_empty().then(|| flood.outline(time)).flatten() {
            return outline.count_within(moves - time) - Count::new(BOX_AREA);
        }
    }
    Count::new(count)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    fn squares_within(half_width: i64) -> impl Iterator<Item = Square> {
        let axis = move || -half_width..=half_width;
        axis().flat_map(move |x| axis().map(move |y| (x, y)))
    }

    #[test]
    fn the_window_holds_a_shortest_detour_between_any_two_rim_squares() {
        let the_box: Vec<_> = squares_within(BOX).collect();
        let rim: HashSet<_> = squares_within(RIM).filter(|it| !the_box.contains(it)).collect();
        for &start in &rim {
            let mut in_window = HashMap::new();
            search_window(start, &the_box, |square, distance| {
                in_window.insert(square, distance);
            });
            let mut unbounded = Bfs::new([start], the_box.iter().copied().collect::<HashSet<_>>());
            let mut compared = 0;
            while compared < rim.len() {
                for square in unbounded.layer().iter().filter(|square| rim.contains(square)) {
                    assert_eq!(in_window[square], unbounded.depth() as u64, "{start:?} {square:?}");
                    compared += 1;
                }
                unbounded.advance(|(x, y)| knight::MOVES.map(|(dx, dy)| (x + dx, y + dy)));
            }
        }
    }
}
