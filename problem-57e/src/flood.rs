//! The squares outside the box where the knight can stand, as a bitboard that grows with them.

use super::outline::Outline;
use super::{Square, BOX, BOX_AREA, RIM};

/// Columns in one word. The four spare bits catch what a step carries into the next strip.
const WIDTH: usize = 60;

#[derive(Default)]
pub struct Flood {
    /// Vertical strips, one word a row. Column 0 and row 0 are at `-radius`.
    strips: Vec<Vec<u64>>,
    radius: i64,
}

impl Flood {
    pub fn insert(&mut self, (x, y): Square) {
        let (column, row) = ((x + self.radius) as usize, (y + self.radius) as usize);
        self.strips[column / WIDTH][row] |= 1 << (column % WIDTH);
    }

    pub fn size(&self) -> i64 {
        self.strips.iter().flatten().map(|word| i64::from(word.count_ones())).sum()
    }

    /// Makes one move from every square. The board grows by two on each side, which turns the
    /// offsets -2 to 2 into shifts of 0 to 4. The first step makes room for the rim.
    pub fn step(&mut self) {
        self.radius = RIM.max(self.radius + 2);
        let side = 2 * self.radius as usize + 1;
        self.strips.resize_with(side / WIDTH + 1, || vec![0; side - 4]);
        let mut carries = vec![0; side];
        for strip in &mut self.strips {
            let padded = [&[0; 4], &strip[..], &[0; 4]].concat();
            strip.clear();
            strip.extend(padded.windows(5).zip(&mut carries).map(|(rows, carry)| {
                let (near, far) = (rows[1] | rows[3], rows[0] | rows[4]);
                let landed = near | near << 4 | far << 1 | far << 3;
                (landed % (1 << WIDTH)) | std::mem::replace(carry, landed >> WIDTH)
            }));
        }
        let (corner, box_side) = ((self.radius - BOX) as usize, 2 * BOX as usize + 1);
        let mut walls = ((1_u128 << box_side) - 1) << (corner % WIDTH);
        for strip in &mut self.strips[corner / WIDTH..] {
            strip[corner..][..box_side].iter_mut().for_each(|word| *word &= !walls as u64);
            walls >>= WIDTH;
        }
    }

    /// The ends of the rows, if they say everything: with the box filled in, each row is one run
    /// across x = 0. The whole rim must have joined, and `time` is the number of moves made.
    pub fn outline(&self, time: u64) -> Option<Outline> {
        let mut rows = vec![[0; 2]; 2 * self.radius as usize + 1];
        for (strip, x) in self.strips.iter().zip((-self.radius as i16..).step_by(WIDTH)) {
            for (row, word) in rows.iter_mut().zip(strip).filter(|it| *it.1 != 0) {
                *row = [row[0].max(-x - word.trailing_zeros() as i16), x + word.ilog2() as i16];
            }
        }
        let outline = Outline::from_runs(&rows)?;
        // The box has one more square of the origin's colour than of the other.
        let in_box = (BOX_AREA + i64::from(time % 2 == 0)) / 2;
        (outline.size() == self.size() + in_box).then_some(outline)
    }
}
