//! Primes of up to 64 bits.

pub const PRIMES: [i128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Miller and Rabin's test. The first twelve primes are bases enough for 64 bits, and four for 31.
pub fn is_prime(number: i128) -> bool {
    let Ok(number @ 2..) = u64::try_from(number) else { return false };
    if let Some(&prime) = PRIMES.iter().find(|&&prime| number.is_multiple_of(prime as u64)) {
        return number == prime as u64;
    }
    let is_short = number < 1 << 31;
    let product = |left: u64, right: u64| match is_short {
        true => left * right % number,
        false => (u128::from(left) * u128::from(right) % u128::from(number)) as u64,
    };
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    PRIMES[..if is_short { 4 } else { 12 }].iter().all(|&base| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = product(power, power);
            if odd >> bit & 1 == 1 { product(square, base as u64) } else { square }
        });
        let squares = std::iter::successors(Some(power), |&it| Some(product(it, it)));
        power == 1 || squares.take(twos as usize).any(|it| it == number - 1)
    })
}

/// Moves ascending numbers to different primes of at most `most`. `None` if there are too few.
pub fn move_to_primes(numbers: &mut [i128], most: i128) -> Option<()> {
    let (most, mut previous) = (most.min(u64::MAX.into()), 1);
    for number in numbers.iter_mut() {
        let from = (*number).max(previous + 1);
        previous = (from..=most).find(|&it| is_prime(it)).unwrap_or(most);
        *number = previous;
    }
    let mut next = most + 1;
    for number in numbers.iter_mut().rev() {
        next = (2..=(*number).min(next - 1)).rev().find(|&it| is_prime(it))?;
        *number = next;
    }
    Some(())
}
