//! The few values of a list that are unlike the rest: where they stand, and of what kind they are.

use super::blueprint::Style;
use super::numbers::{DrawContext, Numbers};
use crate::shape::RandomSource;

const KINDS: [Numbers; 8] = [
    Numbers::Least,
    Numbers::Least,
    Numbers::Least,
    Numbers::Greatest,
    Numbers::Greatest,
    Numbers::Beside,
    Numbers::Uniform,
    Numbers::Magnitudes,
];

/// Their positions among `count`, and their kinds. Mostly they are of one kind.
pub fn outliers(style: &Style, count: usize, context: &mut DrawContext) -> Vec<(usize, Numbers)> {
    let random = &mut context.random;
    let shared = match style.numbers {
        _ if random.one_in(3) => random.one_of(&KINDS),
        Numbers::Least => Numbers::Greatest,
        Numbers::Greatest | Numbers::NearGreatest(_) | Numbers::UpperHalf => Numbers::Least,
        _ => random.one_of(&KINDS),
    };
    let mut previous = None;
    let outlier = |_| {
        let position = *previous.insert(position(previous, count, context));
        let random = &mut context.random;
        (position, if random.one_in(8) { random.one_of(&KINDS) } else { shared })
    };
    (0..style.outliers).map(outlier).collect()
}

/// The first is often at an end. The next is often just over one of the solution's constants from
/// it, where a window or a block of that size ends.
fn position(previous: Option<usize>, count: usize, context: &mut DrawContext) -> usize {
    let constant = context.constant(count as i128 - 2).map(|it| it as usize);
    let random = &mut context.random;
    let anywhere = 1 + random.index(count);
    match previous.zip(constant).filter(|_| !random.one_in(3)) {
        Some((previous, constant)) => {
            let distance = constant + random.one_of(&[0, 1, 1, 2, 1 + constant / 8]);
            if previous > distance { previous - distance } else { count.min(previous + distance) }
        }
        None if previous.is_none() => {
            random.one_of(&[1, count, count, count, count / 2 + 1, anywhere, anywhere])
        }
        None => random.one_of(&[1, count, anywhere, anywhere, anywhere, anywhere]),
    }
}
