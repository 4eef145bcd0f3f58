//! The kinds of number that find bugs.

use std::sync::Arc;

use crate::format::model::interval::Interval;
use crate::shape::{PRIMES, Random, RandomSource, is_prime};

const MODULI: [i128; 2] = [998_244_353, 1_000_000_007];
/// The square of 46 341 is the first to overflow an `i32`, and 2^53 + 1 the first that is no double.
const OVERFLOW_EDGES: [i128; 5] = [46_341, 3_037_000_500, 94_906_266, 1 << 31, 1 << 53];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Least,
    Greatest,
    Middle,
    /// The least and the greatest in turn.
    Alternating,
    Uniform,
    /// This close to zero, or to the end that is nearest to it.
    Within(i128),
    NearLeast(i128),
    NearGreatest(i128),
    /// At either end or at zero, or next to those.
    Ends,
    /// This close to either end.
    Extremes(i128),
    /// Each number of digits is as likely.
    Magnitudes,
    /// Powers, squares and well-known constants, and their neighbours.
    Round,
    /// Next to a multiple of a common modulus, or what the number before lacks to make one.
    Modular,
    /// Products of small primes.
    Smooth,
    Prime,
    /// This close to a number that is the same for the whole input.
    Cluster(i128),
    /// Small multiples of such a number.
    Multiples,
    /// This many values, which fields with the same range share.
    Few(u64),
    /// The number before, or next to it.
    Beside,
    /// Made from the values just before.
    Echo,
    /// Another kind each time.
    Mixed,
    UpperHalf,
    /// One less than the greatest. As parents, these make a path that is rooted at its middle.
    BelowGreatest,
    AboveLeast(i128),
    /// The least, plus a multiple of this.
    Strides(i128),
    /// One value a little over half of the time, and so many rivals.
    Skewed(u64),
    /// One time in so many, made from a constant of the solution's source.
    Constants(u64),
    /// Those of these that are in range, one after another.
    InTurn(&'static [i128]),
    /// Its own place in its list or repeat.
    Position,
}

/// What a number may depend on, besides its range.
pub struct DrawContext {
    pub random: Random,
    /// A seed for what stays the same throughout an input, such as the few values that it uses.
    pub theme: u64,
    pub position: usize,
    /// The latest numbers, from the last one back.
    pub recent: [i128; 4],
    pub constants: Arc<[i128]>,
}

impl Numbers {
    pub const WIDE: [Self; 12] = [
        Self::Uniform,
        Self::Magnitudes,
        Self::Magnitudes,
        Self::Ends,
        Self::Ends,
        Self::Round,
        Self::Smooth,
        Self::Echo,
        Self::Echo,
        Self::Within(2),
        Self::Within(10),
        Self::Within(100),
    ];

    /// `range` is not empty.
    pub fn draw(self, range: Interval, context: &mut DrawContext) -> i128 {
        let Interval { low, high } = range;
        let random = &mut context.random;
        let mut within = |part: Interval| {
            let part = range.toward(part);
            random.within(part.low, part.high)
        };
        let wish = match self {
            Self::Least => low,
            Self::Greatest => high,
            Self::Middle => low.wrapping_add_unsigned(range.width() / 2),
            Self::Alternating => [high, low][context.position % 2],
            Self::Uniform => within(range),
            Self::Within(radius) => within(Interval::around(range.nearest(0), radius)),
            Self::NearLeast(radius) => within(Interval::around(low, radius)),
            Self::NearGreatest(radius) => within(Interval::around(high, radius)),
            Self::Ends => {
                let end = random.one_of(&[low, low, high, high, high, range.nearest(0)]);
                end.saturating_add(random.one_of(&[0, 0, 0, 0, 1, -1, 1, -1, 2, -2]))
            }
            Self::Extremes(radius) => {
                let (near_low, near_high) =
                    (Interval::around(low, radius), Interval::around(high, radius));
                let both = [within(near_low), within(near_high)];
                random.one_of(&both)
            }
            Self::Modular => modular(range, context),
            Self::Magnitudes => magnitude(range, random),
            Self::Round => round(range, random),
            Self::Smooth => smooth(range, random),
            Self::Prime => {
                let below = (low.max(2)..=high.min(u64::MAX.into())).rev();
                below.take(2000).find(|&it| is_prime(it)).unwrap_or(high)
            }
            Self::Cluster(radius) => {
                let centre = themed(range, context.theme);
                within(Interval::around(centre, radius))
            }
            Self::Multiples => {
                let unit = (themed(range, context.theme) / 12).saturating_abs().max(2);
                within(Interval::new(low / unit, high / unit).toward(Interval::around(0, 12)))
                    .saturating_mul(unit)
            }
            Self::Few(count) => themed(range, context.theme.wrapping_add(random.below(count))),
            Self::Beside => context.recent[0].saturating_add(random.one_of(&[-1, -1, 0, 0, 1])),
            Self::Echo => echo(range, context),
            Self::UpperHalf => {
                within(Interval::new(high.wrapping_sub_unsigned(range.width() / 2), high))
            }
            Self::BelowGreatest => high.saturating_sub(1),
            Self::AboveLeast(distance) => low.saturating_add(distance),
            Self::Strides(stride) => {
                low + stride * random.within(0, high.saturating_sub(low) / stride)
            }
            Self::Skewed(rivals) => {
                let rank = if random.below(100) < 52 { 0 } else { 1 + random.below(rivals) };
                themed(range, context.theme.wrapping_add(rank))
            }
            Self::Constants(odds) if random.one_in(odds) => from_a_constant(range, context),
            Self::Constants(_) => Self::Mixed.draw(range, context),
            Self::InTurn(numbers) => {
                let fitting = numbers.iter().copied().filter(|&number| range.contains(number));
                let turn = context.position.saturating_sub(1) % fitting.clone().count().max(1);
                fitting.clone().nth(turn).unwrap_or(high)
            }
            Self::Position => context.position as i128,
            Self::Mixed => random.one_of(&Self::WIDE).draw(range, context),
        };
        range.nearest(wish)
    }
}

fn themed(range: Interval, theme: u64) -> i128 {
    let mut random = Random::new(theme);
    if random.one_in(2) {
        random.within(range.low, range.high)
    } else {
        magnitude(range, &mut random)
    }
}

fn magnitude(range: Interval, random: &mut Random) -> i128 {
    let origin = range.nearest(0);
    let is_negative = origin == range.high || origin > range.low && random.one_in(2);
    let reach = origin.abs_diff(if is_negative { range.low } else { range.high });
    let reach = i128::try_from(reach).unwrap_or(i128::MAX);
    let bits = random.below(u64::from(128 - reach.leading_zeros()) + 1);
    let least = if bits == 0 { 0 } else { 1 << (bits - 1) };
    let distance = random.within(least, reach.min(least + (least - 1).max(0)));
    if is_negative { origin.saturating_sub(distance) } else { origin.saturating_add(distance) }
}

fn round(range: Interval, random: &mut Random) -> i128 {
    let near = match random.one_in(3) {
        true => random.within(range.low, range.high),
        false => magnitude(range, random),
    };
    let size = near.saturating_abs().max(1);
    let ten = 10_i128.pow(size.ilog10());
    let round = match random.below(10) {
        0..=2 => 1 << size.ilog2(),
        3..=4 => ten,
        5 => size / ten * ten,
        6..=7 => size.isqrt().pow(2),
        8 => {
            let base = random.within(2, 12);
            base.pow(size.ilog(base))
        }
        _ => {
            Some(random.one_of(&OVERFLOW_EDGES)).filter(|&it| it <= range.abs().high).unwrap_or(ten)
        }
    };
    let nudged = round.saturating_add(random.one_of(&[0, 0, 0, -1, -1, 1]));
    if near < 0 { -nudged } else { nudged }
}

fn modular(range: Interval, context: &mut DrawContext) -> i128 {
    let (modulus, random) = (MODULI[context.theme as usize % MODULI.len()], &mut context.random);
    let multiple = modulus * random.one_of(&[1, 1, 1, 2, (range.high / modulus).max(1)]);
    let wish = match random.below(3) {
        0 => modulus - context.recent[0].rem_euclid(modulus),
        _ => multiple.saturating_add(random.one_of(&[0, 0, -1, -1, 1])),
    };
    if range.contains(wish) { wish } else { Numbers::Mixed.draw(range, context) }
}

impl DrawContext {
    /// One of the solution's constants up to `most`: mostly the same one throughout an input. Large
    /// ones are likelier, since chance finds the others.
    pub fn constant(&mut self, most: i128) -> Option<i128> {
        let fitting = &self.constants[..self.constants.partition_point(|&it| it <= most)];
        let mut themed = Random::new(self.theme);
        let random = if self.random.one_in(8) { &mut self.random } else { &mut themed };
        let count = Some(fitting.len()).filter(|&count| count > 0)?;
        Some(fitting[random.index(count).max(random.index(count))])
    }
}

/// The constant itself, a neighbour, a multiple, or what the number before lacks to make it.
fn from_a_constant(range: Interval, context: &mut DrawContext) -> i128 {
    let most = range.abs().high;
    // One that is out of range may still be a sum of two.
    let Some(constant) = context.constant(most.saturating_mul(2)) else {
        return Numbers::Mixed.draw(range, context);
    };
    let random = &mut context.random;
    let wish = match random.below(12) {
        0..5 => constant,
        5..7 => constant.saturating_add(random.one_of(&[-1, 1])),
        7 => constant.saturating_mul(random.within(2, 4)),
        8 => constant.saturating_mul(random.within(1, (most / constant).max(1))),
        9 => constant / 2 + random.within(0, 1),
        _ => constant.saturating_sub(context.recent[0]),
    };
    let is_negative = range.low < 0 && random.one_in(3);
    let wish = if is_negative { wish.saturating_neg() } else { wish };
    if range.contains(wish) { wish } else { Numbers::Mixed.draw(range, context) }
}

fn smooth(range: Interval, random: &mut Random) -> i128 {
    let near = magnitude(range, random);
    let primes = random.one_of(&[1, 2, 3, 3, 5, 12]);
    let mut product: i128 = if near < 0 { -1 } else { 1 };
    while product.abs() < near.saturating_abs() {
        let next = product.checked_mul(random.one_of(&PRIMES[..primes]));
        let Some(next) =
            next.filter(|&next| range.hull(Interval::point(0)).contains(next) && next > i128::MIN)
        else {
            break;
        };
        product = next;
    }
    product
}

fn echo(range: Interval, context: &mut DrawContext) -> i128 {
    let random = &mut context.random;
    // There are zeros where no number has been drawn yet.
    let known = context.recent.iter().rposition(|&it| it != 0).map_or(1, |last| last + 1);
    let [one, other] = [(); 2].map(|()| random.one_of(&context.recent[..known]));
    let echo = match random.below(10) {
        0..=3 => one,
        4 => one.saturating_add(other),
        5 => one.saturating_sub(other).saturating_abs(),
        6 => one.saturating_mul(other),
        7 => one.saturating_mul(random.within(2, 6)),
        8 => one / random.within(2, 3),
        _ => one.saturating_neg(),
    };
    let echo = echo.saturating_add(random.one_of(&[0, 0, 0, 0, 1, -1]));
    if range.contains(echo) && one != 0 { echo } else { magnitude(range, random) }
}
