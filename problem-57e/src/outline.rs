//! A set of squares of one colour that is a single run in each row, known by the ends of its rows.

use crate::Count;

/// How far each row reaches to the left and to the right of x = 0.
pub struct Outline([Vec<i16>; 2]);

impl Outline {
    pub fn across_the_axis(left: Vec<i16>, right: Vec<i16>) -> Option<Self> {
        left.iter().chain(&right).all(|&reach| reach > 0).then_some(Self([left, right]))
    }

    pub fn size(&self) -> i64 {
        let [left, right] = &self.0;
        left.iter().zip(right).map(|(left, right)| i64::from((left + right) / 2 + 1)).sum()
    }

    /// The squares of both colours that are covered after `moves` more moves, at least one.
    pub fn count_within(mut self, moves: u64) -> Count {
        let followed = (moves - 1).min(self.0[0].len() as u64);
        (0..followed).for_each(|_| self.step());
        let [a, b, c] = [(); 3].map(|()| {
            let before = self.size();
            self.step();
            Count::new(before + self.size())
        });
        // Newton's forward differences. `rest` is zero unless the count has become a quadratic.
        let rest = i128::from(moves - 1 - followed);
        a + (b - a) * Count::new(rest) + (c - b - b + a) * Count::new(rest * (rest - 1) / 2)
    }

    fn step(&mut self) {
        for side in &mut self.0 {
            let padded = [&[i16::MIN; 4], &side[..], &[i16::MIN; 4]].concat();
            side.clear();
            let reach = |rows: &[i16]| (rows[1].max(rows[3]) + 2).max(rows[0].max(rows[4]) + 1);
            side.extend(padded.windows(5).map(reach));
        }
    }
}
