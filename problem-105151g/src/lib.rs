//! Gym 105151G: can a pawn climb a two-column board 10^18 rows tall?
//!
//! The pawn starts in column 1 of row 1. It goes straight on to an empty cell, or captures into
//! the other column. Empty rows change nothing, so each column is compressed to its occupied rows.
//!
//! A full row is no wall: it forces a capture, which swaps the pawn's column. The lowest row with
//! exactly one piece decides the game. If that piece is straight ahead, the pawn is stuck. If not,
//! the pawn may take it or pass it, so both columns are open, and they stay open: a full row swaps
//! them, and a single piece can again be taken or passed.
//!
//! While rows are full, the two compressed columns agree point for point. So the deciding row is
//! their first difference, and its index is the number of swaps before it. Most boards differ
//! among their lowest pieces, and the rest of those is never put in order.
//!
//! Takes O(n log n) time at worst. The rules come from an editorial, not from the statement.

use tiltyard_core::compression::Compression;
use tiltyard_core::{InputError, Scanner};

const TOP: i64 = 1_000_000_000_000_000_000;
const MAX_PIECES: usize = 10_000_000;
/// How many pieces of each column to try first. It affects only the speed.
const FIRST_LOOK: usize = 16;

/// For each column, the rows above the first that hold a piece, in any order and with repeats.
pub struct Board {
    columns: [Vec<i64>; 2],
}

pub fn answer(input: &mut Scanner) -> Result<&'static str, InputError> {
    Ok(if solve(parse(input)?) { "YES" } else { "NO" })
}

pub fn parse(input: &mut Scanner) -> Result<Board, InputError> {
    let mut columns = [Vec::new(), Vec::new()];
    for _ in 0..input.int("the number of pieces", 0..=MAX_PIECES)? {
        let column: usize = input.int("column", 1..=2)?;
        let row = input.int("row", 1..=TOP)?;
        if row > 1 {
            columns[column - 1].push(row);
        }
    }
    Ok(Board { columns })
}

pub fn solve(board: Board) -> bool {
    let [left, right] = board.columns;
    let lowest = [&left, &right].map(|rows| Compression::lowest(rows, FIRST_LOOK));
    passes_first_single(&lowest).unwrap_or_else(|| {
        let whole = [left, right].map(Compression::new);
        passes_first_single(&whole).unwrap_or_else(|| {
            // One column may go on where the other has ended.
            let [left, right] = whole.map(|column| column.points().len());
            left == right || passes(left.min(right), left > right)
        })
    })
}

/// The outcome at the first difference of the columns, if it comes before either has ended.
fn passes_first_single([left, right]: &[Compression; 2]) -> Option<bool> {
    let pairs = left.points().iter().zip(right.points());
    let (full_rows, (left, right)) = pairs.enumerate().find(|(_, (left, right))| left != right)?;
    Some(passes(full_rows, left < right))
}

fn passes(full_rows: usize, piece_is_left: bool) -> bool {
    let pawn_is_left = full_rows % 2 == 0;
    pawn_is_left != piece_is_left
}
