//! The fast path for plain integers: eight digits at a time.

const EACH_BYTE: u64 = u64::MAX / 255;

/// The value and the length of one separator and an integer of up to 19 digits.
///
/// Declines whatever else starts `text`, and anything too near its end.
#[inline(always)]
pub fn after_separator<T: TryFrom<i128>>(text: &[u8]) -> Option<(T, usize)> {
    let is_separator = |byte| byte == b' ' || byte == b'\n';
    let text = text.get(..24).filter(|text| is_separator(text[0]))?;
    let (sign, start) = if text[1] == b'-' { (-1, 2) } else { (1, 1) };
    let (mut value, mut end) = (0, start);
    while let Some(block) = eight(&text[end..]) {
        (value, end) = (value * 100_000_000 + block, end + 8);
    }
    while end < start + 19 && text[end].is_ascii_digit() {
        (value, end) = (value * 10 + u64::from(text[end] - b'0'), end + 1);
    }
    let value = T::try_from(sign * i128::from(value)).ok()?;
    (end > start && is_separator(text[end])).then_some((value, end))
}

/// The number that the first eight bytes spell, if they are all digits.
#[inline]
fn eight(text: &[u8]) -> Option<u64> {
    let digits = u64::from_le_bytes(text.get(..8)?.try_into().ok()?) ^ (EACH_BYTE * 0x30);
    // Digits are now 0 to 9, and only a larger byte gets its top bit from adding 0x76.
    let others = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    (others == 0).then(|| {
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        fours.wrapping_mul(10_000 << 32 | 1) >> 32
    })
}
