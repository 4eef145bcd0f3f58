//! The fast path for plain integers: eight digits at a time.

const EACH_BYTE: u64 = u64::MAX / 255;
const POWERS: [u64; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// The value and the length of one separator and an integer of up to 19 digits.
///
/// Declines whatever else starts `text`, and anything too near its end.
#[inline(always)]
pub fn after_separator<T: TryFrom<i128>>(text: &[u8]) -> Option<(T, usize)> {
    let is_separator = |byte| byte == b' ' || byte == b'\n';
    let text = text.get(..32).filter(|text| is_separator(text[0]))?;
    let (sign, start) = if text[1] == b'-' { (-1, 2) } else { (1, 1) };
    let mut value = 0_u64;
    for at in [start, start + 8, start + 16] {
        let word = u64::from_le_bytes(text[at..at + 8].try_into().ok()?) ^ (EACH_BYTE * 0x30);
        // Digits are now 0 to 9, and only a larger byte gets its top bit from adding 0x76.
        let others = (word.wrapping_add(EACH_BYTE * 0x76) | word) & (EACH_BYTE * 0x80);
        if others == 0 {
            value = value.wrapping_mul(POWERS[8]).wrapping_add(combine(word));
            continue;
        }
        let count = others.trailing_zeros() as usize / 8;
        let end = Some(at + count).filter(|end| (1..20).contains(&(end - start)))?;
        let value = value * POWERS[count] + combine(word << 8 << (56 - 8 * count));
        return is_separator(text[end]).then_some((T::try_from(sign * value as i128).ok()?, end));
    }
    None
}

/// Eight digits, the most significant in the lowest byte: joins pairs, then fours, then all.
#[inline]
fn combine(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
