//! Makes a long integer of a string of digits, whose length and pattern have been drawn.

use super::numbers::{DrawContext, Numbers};
use crate::format::model::interval::Interval;
use crate::format::model::long::{compare, negated, sum, tidy};
use crate::shape::RandomSource;

/// Up to here it has the kinds of a short number too, such as a neighbour of 2^63.
const SHORT_DIGITS: usize = 38;

/// All zeros become a power of ten, and all nines that are too much become the bound itself.
pub fn within(mut digits: Vec<u8>, [low, high]: [&[u8]; 2], context: &mut DrawContext) -> Vec<u8> {
    let length = digits.len();
    if length <= SHORT_DIGITS && context.random.one_in(3) {
        let range = Interval::new(0, 10_i128.pow(length as u32) - 1);
        digits = Numbers::Mixed.draw(range, context).to_string().into_bytes();
    } else if length > 1 && digits[0] == b'0' {
        digits[0] = b'1';
    }
    let is_all_nines = digits.iter().all(|&digit| digit == b'9');
    let is_negative = low.starts_with(b"-") && (high.starts_with(b"-") || context.random.one_in(2));
    let (near, far) = match is_negative {
        true => (high.strip_prefix(b"-").unwrap_or(b"0"), &low[1..]),
        false => (low, high),
    };
    if !is_all_nines && digits.len() > 1 && compare(&digits, far).is_gt() {
        digits.pop();
    }
    // As with `r: l..=10^100`, where the nearest would be `l` itself half of the time.
    if compare(&digits, near).is_lt() && digits.len() > 1 {
        digits = sum(near, &tidy(&digits[1..]));
    }
    nearest(&if is_negative { negated(&digits) } else { digits }, [low, high])
}

pub fn nearest(number: &[u8], [low, high]: [&[u8]; 2]) -> Vec<u8> {
    let number = tidy(number);
    match (compare(&number, low).is_lt(), compare(&number, high).is_gt()) {
        (true, _) => low.into(),
        (_, true) => high.into(),
        _ => number,
    }
}
