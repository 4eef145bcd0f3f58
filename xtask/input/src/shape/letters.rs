//! Makes strings.

use super::random::RandomSource;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Random,
    /// The first letter, but for one place in this many.
    Mostly(u64),
    /// A random start of this length, again and again.
    Periodic(usize),
    /// The letters in turn.
    Cycle,
    /// Each letter equally often, in a random order.
    Even,
    /// Runs of one letter, this long on average.
    Runs(u64),
    Palindrome,
    /// An equal run of each letter, in order.
    Blocks,
    /// The first letter, and the last one at the very end.
    OddEnd,
    /// The first two letters as brackets that match, but for the last place of an odd length.
    Balanced,
    /// `abbabaab…`: each doubling is the start with its two letters swapped.
    ThueMorse,
    /// This row, from 0, of a corridor that winds through a grid. The second letter is the wall.
    Corridor(usize),
}

impl Pattern {
    /// One for a short string, each about as often as it finds bugs.
    pub fn any(random: &mut impl RandomSource) -> Self {
        match random.below(22) {
            0..10 => Self::Random,
            10..14 => Self::Mostly(random.one_of(&[3, 4, 6, 10])),
            14..16 => Self::Runs(random.one_of(&[2, 4])),
            16 | 17 => Self::Periodic(2 + random.index(3)),
            18 | 19 => Self::Even,
            20 => Self::Palindrome,
            _ => random.one_of(&[Self::Balanced, Self::Blocks, Self::OddEnd]),
        }
    }

    /// There is at least one of `letters`.
    pub fn string(self, random: &mut impl RandomSource, letters: &[u8], length: usize) -> Vec<u8> {
        if let [only] = letters {
            return vec![*only; length];
        }
        let mut text: Vec<u8> = Vec::with_capacity(length);
        let mut depth = 0;
        for at in 0..length {
            text.push(match self {
                Self::Mostly(odds) if !random.one_in(odds) => letters[0],
                Self::Mostly(_) => random.one_of(&letters[1..]),
                Self::Periodic(period) if at >= period => text[at - period],
                Self::Cycle | Self::Even => letters[at % letters.len()],
                Self::Runs(run) if at > 0 && !random.one_in(run) => text[at - 1],
                Self::Palindrome if 2 * at >= length => text[length - 1 - at],
                Self::Blocks => {
                    letters[(at as u64 * letters.len() as u64 / length as u64) as usize]
                }
                Self::OddEnd => letters[if at + 1 == length { letters.len() - 1 } else { 0 }],
                Self::Balanced => {
                    let opens = depth == 0 || depth + 1 < length - at && random.one_in(2);
                    depth = if opens { depth + 1 } else { depth - 1 };
                    letters[usize::from(!opens)]
                }
                Self::ThueMorse => letters[at.count_ones() as usize % 2],
                Self::Corridor(row) => {
                    let gap = if row % 4 == 1 { length - 1 } else { 0 };
                    letters[usize::from(row % 2 == 1 && at != gap)]
                }
                _ => random.one_of(letters),
            });
        }
        if self == Self::Even {
            random.mix(&mut text);
        }
        text
    }
}

/// Changes the end of a number in decimal so that it leaves `remainder` modulo `modulus`, if it has
/// the digits for that. It then has no leading zero.
pub fn set_remainder(digits: &mut [u8], modulus: u64, remainder: u64) {
    let modulus = u128::from(modulus);
    if digits.len() <= modulus.ilog10() as usize + 1 {
        return;
    }
    digits[0] = digits[0].clamp(b'1', b'8');
    let value = |digit: u8| u128::from(digit - b'0');
    let now = digits.iter().fold(0, |rest, &digit| (rest * 10 + value(digit)) % modulus);
    let mut carry = (modulus + u128::from(remainder) % modulus - now) % modulus;
    for digit in digits.iter_mut().rev() {
        carry += value(*digit);
        (*digit, carry) = (b'0' + (carry % 10) as u8, carry / 10);
    }
}

/// How many of an alphabet's letters a short string uses. With few, they repeat.
pub fn variety(random: &mut impl RandomSource) -> usize {
    random.one_of(&[usize::MAX, usize::MAX, usize::MAX, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4])
}

/// Writes over `text` what is nearly a copy of `model`: turned, reversed, shuffled or enciphered.
pub fn echo(random: &mut impl RandomSource, model: &[u8], text: &mut [u8], letters: &[u8]) {
    let rank = |letter| letters.iter().position(|it| it == letter);
    let shift = if random.one_in(6) { random.index(letters.len()) } else { 0 };
    let shifted = |rank: usize| letters[(rank + shift) % letters.len()];
    let mut model: Vec<_> = model.iter().filter_map(rank).map(shifted).collect();
    if model.is_empty() || text.is_empty() {
        return;
    }
    let turn = random.index(model.len());
    match random.below(6) {
        0 => model.reverse(),
        1 => random.mix(&mut model),
        2 | 3 => model.rotate_left(turn),
        _ => {}
    }
    let start =
        if random.one_in(2) { random.index(text.len().saturating_sub(model.len()) + 1) } else { 0 };
    let end = if random.one_in(2) { text.len() } else { text.len().min(start + model.len()) };
    let kept = random.one_in(3).then(|| random.index(text.len()));
    for at in (start..end).filter(|&at| Some(at) != kept) {
        text[at] = model[(at - start) % model.len()];
    }
}
