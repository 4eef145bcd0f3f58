//! Integers that are too long for 128 bits, as their decimal text.
//!
//! They stay text because turning a million digits into binary and back would take seconds.

use std::cmp::Ordering;

use super::expr::Arithmetic;

pub const MAX_DIGITS: usize = 2_000_001;
/// A power of any other base than ten takes quadratic time.
const MAX_BITS_OF_A_POWER: i128 = 40_000;

/// Whether it is negative, and its digits.
fn parts(number: &[u8]) -> (bool, &[u8]) {
    number.strip_prefix(b"-").map_or((false, number), |digits| (true, digits))
}

/// With no zero in front, and no sign but a minus before what is not zero.
pub fn tidy(number: &[u8]) -> Vec<u8> {
    let (is_negative, digits) = parts(number);
    let digits = digits.iter().filter(|it| it.is_ascii_digit()).skip_while(|&&it| it == b'0');
    let mut tidy: Vec<u8> = digits.copied().collect();
    if tidy.is_empty() {
        tidy.push(b'0');
    } else if is_negative {
        tidy.insert(0, b'-');
    }
    tidy
}

pub fn compare(left: &[u8], right: &[u8]) -> Ordering {
    match (parts(left), parts(right)) {
        ((false, left), (false, right)) => (left.len(), left).cmp(&(right.len(), right)),
        ((true, left), (true, right)) => compare(right, left),
        ((left, _), (right, _)) => right.cmp(&left),
    }
}

pub fn negated(number: &[u8]) -> Vec<u8> {
    match parts(number) {
        (true, digits) => digits.into(),
        (false, digits) => tidy(&[b"-", digits].concat()),
    }
}

pub fn sum(left: &[u8], right: &[u8]) -> Vec<u8> {
    let (mut larger, mut smaller) = (parts(left), parts(right));
    if compare(larger.1, smaller.1).is_lt() {
        (larger, smaller) = (smaller, larger);
    }
    let sign = if larger.0 == smaller.0 { 1 } else { -1 };
    let others = places(smaller.1).chain(std::iter::repeat(0));
    carried(larger.0, places(larger.1).zip(others).map(|(one, other)| one + sign * other))
}

/// `None` where that is not worked out, or has too many digits.
pub fn apply(arithmetic: Arithmetic, left: &[u8], right: &[u8]) -> Option<Vec<u8>> {
    let result = match (arithmetic, short(left), short(right)) {
        (Arithmetic::Add, ..) => sum(left, right),
        (Arithmetic::Subtract, ..) => sum(left, &negated(right)),
        (Arithmetic::Multiply, _, Some(factor)) => product(left, factor),
        (Arithmetic::Multiply, Some(factor), _) => product(right, factor),
        (Arithmetic::Power, Some(10), Some(zeros)) => shifted(b"1", zeros.try_into().ok()?)?,
        (Arithmetic::Power, Some(base @ 2..), Some(exponent @ 0..))
            if exponent * i128::from(base.ilog2()) <= MAX_BITS_OF_A_POWER =>
        {
            let at_once = i128::from(i128::from(i64::MAX).ilog(base));
            let first = base.pow((exponent % at_once) as u32).to_string().into_bytes();
            (0..exponent / at_once)
                .fold(first, |power, _| product(&power, base.pow(at_once as u32)))
        }
        _ => return None,
    };
    (result.len() <= MAX_DIGITS).then_some(result)
}

/// With so many zeros after it.
pub fn shifted(number: &[u8], zeros: usize) -> Option<Vec<u8>> {
    (zeros < MAX_DIGITS).then(|| tidy(&[number, &vec![b'0'; zeros]].concat()))
}

fn short(number: &[u8]) -> Option<i128> {
    str::from_utf8(number).ok()?.parse::<i64>().ok().map(i128::from)
}

fn product(number: &[u8], factor: i128) -> Vec<u8> {
    let (is_negative, digits) = parts(number);
    carried(is_negative != (factor < 0), places(digits).map(|digit| digit * factor.abs()))
}

/// From the last digit to the first.
fn places(digits: &[u8]) -> impl Iterator<Item = i128> {
    digits.iter().rev().map(|digit| i128::from(digit - b'0'))
}

/// The number whose places hold these amounts, which do not come to less than zero in all.
fn carried(is_negative: bool, mut amounts: impl Iterator<Item = i128>) -> Vec<u8> {
    let (mut digits, mut carry) = (Vec::new(), 0);
    while let Some(amount) = amounts.next().or((carry > 0).then_some(0)) {
        digits.push(b'0' + (carry + amount).rem_euclid(10) as u8);
        carry = (carry + amount).div_euclid(10);
    }
    digits.extend(is_negative.then_some(b'-'));
    digits.reverse();
    tidy(&digits)
}

#[cfg(test)]
mod tests {
    use super::{Arithmetic, apply, compare};

    #[test]
    fn it_agrees_with_the_machine_where_that_can_tell() {
        let numbers = [0, 1, -1, 2, 9, 10, -10, 38, 99, -101, 1000, 999_999_999_999, -123_456_789];
        let text = |number: i128| number.to_string().into_bytes();
        for (left, right) in numbers.into_iter().flat_map(|left| numbers.map(|it| (left, it))) {
            assert_eq!(compare(&text(left), &text(right)), left.cmp(&right));
            for arithmetic in [Arithmetic::Add, Arithmetic::Subtract, Arithmetic::Multiply] {
                let expected = arithmetic.apply(left, right).map(text);
                assert_eq!(apply(arithmetic, &text(left), &text(right)), expected);
            }
            if let Some(power) = Arithmetic::Power.apply(left, right).filter(|_| left > 1) {
                assert_eq!(apply(Arithmetic::Power, &text(left), &text(right)), Some(text(power)));
            }
        }
        assert_eq!(apply(Arithmetic::Power, b"2", b"126"), Some(text(1 << 126)));
    }
}
