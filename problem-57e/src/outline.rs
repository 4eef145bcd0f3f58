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
        let followed = (moves - 1).min(self.0[0].len() as u64) as i16;
        let mut done = 0;
        while done < followed {
            let stride = (done + 1).min(followed - done);
            self.widen(stride);
            done += stride;
        }
        let [a, b, c] = [(); 3].map(|()| {
            let before = self.size();
            self.widen(1);
            Count::new(before + self.size())
        });
        // Newton's forward differences. `rest` is zero unless the count has become a quadratic.
        let rest = i128::from(moves - 1) - i128::from(followed);
        a + (b - a) * Count::new(rest) + (c - b - b + a) * Count::new(rest * (rest - 1) / 2)
    }

    /// Makes `moves` more moves, which may be one more than all made so far.
    ///
    /// A side of the octagon is a sum of three segments, one upright and two slanted. Each is
    /// added by its two ends alone, since the earlier moves fill in what lies between them.
    fn widen(&mut self, moves: i16) {
        for side in &mut self.0 {
            for (rows, stay, shift) in [(2 * moves, 0, 0), (moves, moves, 0), (moves, 0, moves)] {
                let old = side.clone();
                side.iter_mut().for_each(|reach| *reach += stay);
                side.resize(old.len() + rows as usize, 0);
                for (reach, old) in side[rows as usize..].iter_mut().zip(old) {
                    *reach = (old + shift).max(*reach);
                }
            }
        }
    }
}
