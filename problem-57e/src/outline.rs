//! A set of squares of one colour that is a single run in each row, known by the ends of its rows.

use super::Count;

/// How far each row reaches to the left and to the right of x = 0.
pub struct Outline(Vec<[i16; 2]>);

impl Outline {
    /// `None` unless every row crosses x = 0, apart from empty ones above and below the rest.
    pub fn from_runs(rows: &[[i16; 2]]) -> Option<Self> {
        let is_used = |row: &_| *row != [0; 2];
        let rows = &rows[rows.iter().position(is_used)?..=rows.iter().rposition(is_used)?];
        rows.iter().flatten().all(|&reach| reach > 0).then(|| Self(rows.into()))
    }

    pub fn size(&self) -> i64 {
        self.0.iter().map(|[left, right]| i64::from((left + right) / 2 + 1)).sum()
    }

    /// The squares of both colours that are covered after `moves` more moves, at least one.
    pub fn count_within(mut self, moves: u64) -> Count {
        let followed = (moves - 1).min(self.0.len() as u64);
        // Strides of 1, 2, 4 and so on, and what is left.
        for done in (0..16).map(|bit| (1 << bit) - 1).filter(|&done| done < followed) {
            self.widen((followed - done).min(done + 1) as i16);
        }
        let [a, b, c] = [(); 3].map(|()| {
            let before = self.size();
            self.widen(1);
            Count::new(before + self.size())
        });
        // Newton's forward differences. `rest` is zero unless the count has become a quadratic.
        let rest = i128::from(moves - 1 - followed);
        a + (b - a) * Count::new(rest) + (c - b - b + a) * Count::new(rest * (rest - 1) / 2)
    }

    /// Makes `moves` more moves, which may be one more than all made so far.
    ///
    /// A side of the octagon is a sum of three segments, one upright and two slanted. Each is
    /// added by its two ends alone, since the earlier moves fill in what lies between them.
    fn widen(&mut self, moves: i16) {
        for (rows, stay, shift) in [(2 * moves, 0, 0), (moves, moves, 0), (moves, 0, moves)] {
            let old = std::mem::replace(&mut self.0, vec![[0; 2]; rows as usize]);
            self.0.extend(old.iter().map(|row| row.map(|reach| reach + shift)));
            for (new, old) in self.0.iter_mut().zip(old) {
                *new = [new[0].max(old[0] + stay), new[1].max(old[1] + stay)];
            }
        }
    }
}
