//! A decimal as a whole number of units of its last place, so that no bound is rounded.

/// `-1.5e2` is -15000 units of 2 places. `None` unless it is a number that has so few places.
pub fn in_units(text: &str, places: usize) -> Option<i128> {
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let zeros = exponent.parse::<usize>().ok()?.checked_add(places)?.checked_sub(fraction.len())?;
    let scale = 10_i128.checked_pow(zeros.try_into().ok()?)?;
    format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(scale)
}

pub fn written(units: i128, places: usize) -> String {
    let digits = format!("{:0width$}", units.unsigned_abs(), width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{}{whole}.{fraction}", if units < 0 { "-" } else { "" })
}
