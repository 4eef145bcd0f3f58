//! How two programs' times compare, from runs made in pairs.

/// Two copies of one program differ by up to this much for as long as they lie where they do in
/// memory. No number of runs averages that away, so every interval is widened by it.
const PLACEMENT_BIAS: f64 = 1.02;

/// The median of the pairs' ratios, and an interval that holds the true one 95 % of the time or more.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub middle: f64,
    pub low: f64,
    pub high: f64,
}

impl Ratio {
    /// Fewer pairs than this cannot give 95 % confidence.
    pub const MIN_PAIRS: usize = 6;

    /// Uses only the order of the ratios, so a few runs that something disturbed change nothing.
    pub fn of(pairs: impl Iterator<Item = (f64, f64)>) -> Self {
        let mut ratios: Vec<_> =
            pairs.map(|(numerator, denominator)| numerator / denominator).collect();
        let middle = median(&mut ratios);
        let outside = outside_interval(ratios.len());
        let (low, high) = (ratios[outside], ratios[ratios.len() - 1 - outside]);
        Self { middle, low: low / PLACEMENT_BIAS, high: high * PLACEMENT_BIAS }
    }

    /// The part of the interval's half-width that more runs would remove, as a fraction.
    pub fn noise(&self) -> f64 {
        (self.high / self.low).sqrt() / PLACEMENT_BIAS - 1.0
    }

    /// Of the denominator's program.
    pub fn verdict(&self) -> &'static str {
        match *self {
            Self { low, .. } if low > 1.0 => "faster",
            Self { high, .. } if high < 1.0 => "slower",
            _ => "same",
        }
    }
}

/// Leaves `values` sorted.
pub fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

/// The sign test: the most values that may lie beyond each end while the chance that the median
/// does too stays within 2.5 %.
fn outside_interval(count: usize) -> usize {
    let (mut log_chance, mut tail) = (-(count as f64) * std::f64::consts::LN_2, 0.0);
    let too_many = (0..count).find(|&below| {
        tail += log_chance.exp();
        log_chance += ((count - below) as f64 / (below + 1) as f64).ln();
        tail > 0.025
    });
    too_many.unwrap_or(0).saturating_sub(1)
}

#[cfg(test)]
mod tests {
    use tiltyard_input::Draw;

    use super::*;

    #[test]
    fn intervals_have_the_ranks_of_the_sign_tests_tables() {
        for (count, lowest_rank) in [(6, 1), (9, 2), (12, 3), (20, 6), (100, 40), (2000, 956)] {
            assert_eq!(outside_interval(count) + 1, lowest_rank, "{count}");
        }
    }

    #[test]
    fn noise_with_spikes_neither_makes_nor_hides_a_difference() {
        let draw = &mut Draw::seeded(1);
        let mut verdicts = |slowdown: f64, verdict| {
            let mut time =
                || f64::from(draw.int(100..=125) * draw.pick(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 3]));
            let mut ratio = || Ratio::of((0..100).map(|_| (time(), time() * slowdown)));
            (0..200).filter(|_| ratio().verdict() == verdict).count()
        };
        assert!(verdicts(1.0, "same") >= 190);
        assert!(verdicts(1.1, "slower") >= 180);
        assert!(verdicts(0.9, "faster") >= 180);
    }
}
