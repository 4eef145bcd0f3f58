//! The integer constants in a program's source, where a bug is likelier than anywhere else.
//!
//! It reads C, C++, Rust, Python, Java and their like without telling them apart, since a number
//! that is found in error costs only a few inputs.

use std::collections::BTreeSet;

/// Small inputs are full of anything lower.
const LEAST: i128 = 10;
const MOST_KEPT: usize = 48;
/// What may stand within an expression and leave its value as it is: `(int)1e9`, `1e9 as i64`.
const CASTS: &str = "as int long unsigned ll ull double float i32 i64 i128 u32 u64 u128 usize f64";

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(i128),
    Operator(Operator),
    Open,
    Close,
    /// `pow` as a function: the two arguments follow.
    Pow,
    Comma,
    Other,
}

/// In the order in which they bind.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Operator {
    Shift,
    Add,
    Subtract,
    Multiply,
    Power,
}

/// Of `1e9 + 7` it gives the sum alone. They are sorted, and the greatest are kept.
pub fn constants(source: &str) -> Vec<i128> {
    let (tokens, mut found) = (tokens(source), BTreeSet::new());
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        let (value, after) = expression(rest, 0, 0).unwrap_or((0, &rest[1..]));
        found.insert(value.saturating_abs());
        rest = after;
    }
    // `memset(a, 0x3f, …)` fills every byte of a number.
    if source.contains("memset") {
        for byte in [0x3f, 0x7f].into_iter().filter(|byte| found.contains(byte)).collect::<Vec<_>>()
        {
            found.extend([byte * 0x0101_0101, byte * 0x0101_0101_0101_0101]);
        }
    }
    let kept = found.into_iter().rev().take_while(|&it| it >= LEAST).take(MOST_KEPT);
    Vec::from_iter(BTreeSet::from_iter(kept))
}

/// The longest constant expression at the start of `tokens` whose operators bind at least so much.
fn expression(tokens: &[Token], binding: u8, depth: u8) -> Option<(i128, &[Token])> {
    let depth = depth.checked_add(8)?;
    let (mut value, mut rest) = match tokens {
        [Token::Number(value), rest @ ..] => (*value, rest),
        [Token::Open, rest @ ..] => match expression(rest, 0, depth)? {
            (value, [Token::Close, rest @ ..]) => (value, rest),
            _ => return None,
        },
        [Token::Pow, Token::Open, rest @ ..] => {
            let (base, [Token::Comma, rest @ ..]) = expression(rest, 0, depth)? else {
                return None;
            };
            let (exponent, [Token::Close, rest @ ..]) = expression(rest, 0, depth)? else {
                return None;
            };
            (Operator::Power.apply(base, exponent)?, rest)
        }
        _ => return None,
    };
    while let [Token::Operator(operator), operand @ ..] = rest
        && operator.binding() >= binding
        && let Some((right, after)) = expression(operand, operator.binding() + 1, depth)
        && let Some(result) = operator.apply(value, right)
    {
        (value, rest) = (result, after);
    }
    Some((value, rest))
}

impl Operator {
    fn binding(self) -> u8 {
        match self {
            Self::Shift => 0,
            Self::Add | Self::Subtract => 1,
            Self::Multiply => 2,
            Self::Power => 3,
        }
    }

    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Shift => left.checked_mul(Self::Power.apply(2, right)?),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
        }
    }
}

fn tokens(source: &str) -> Vec<Token> {
    const SIGNS: [(&str, Token); 9] = [
        ("**", Token::Operator(Operator::Power)),
        (".pow", Token::Operator(Operator::Power)),
        ("<<", Token::Operator(Operator::Shift)),
        ("*", Token::Operator(Operator::Multiply)),
        ("+", Token::Operator(Operator::Add)),
        ("-", Token::Operator(Operator::Subtract)),
        ("(", Token::Open),
        (")", Token::Close),
        (",", Token::Comma),
    ];
    let mut tokens = Vec::new();
    for line in source.lines().filter(|line| !is_comment(line.trim_start())) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = &rest[..word_length(rest)];
            let sign = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign));
            match (sign, word) {
                // What is left of a cast such as `(int)`.
                (Some((")", _)), _) if tokens.last() == Some(&Token::Open) => drop(tokens.pop()),
                (Some((_, token)), _) => tokens.push(*token),
                (_, "pow") => tokens.push(Token::Pow),
                _ if CASTS.split(' ').any(|cast| cast == word) => {}
                _ => tokens.push(literal(word).map_or(Token::Other, Token::Number)),
            }
            let length = sign.map_or(word.len().max(first.len_utf8()), |(sign, _)| sign.len());
            rest = rest[length..].trim_start();
        }
        tokens.push(Token::Other);
    }
    tokens
}

fn is_comment(line: &str) -> bool {
    line.starts_with("//") || line.starts_with("# ") && !line.starts_with("# define")
}

/// A number may hold a point before a digit, C++'s `'`, and the sign of its exponent.
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_number = bytes[0].is_ascii_digit();
    let goes_on = |at: usize| match bytes[at..] {
        [b'.' | b'\'', next, ..] => is_number && next.is_ascii_digit(),
        [b'+' | b'-', ..] => {
            is_number && matches!(bytes[at - 1], b'e' | b'E') && !text.starts_with("0x")
        }
        _ => bytes[at].is_ascii_alphanumeric() || bytes[at] == b'_',
    };
    (0..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len())
}

/// `None` for a name, and for a number that is not whole.
fn literal(word: &str) -> Option<i128> {
    if !word.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let word = word.replace(['_', '\''], "").to_ascii_lowercase();
    let word = word.split(['i', 'u', 'l']).next()?;
    for (prefix, radix) in [("0x", 16), ("0b", 2), ("0o", 8)] {
        if let Some(digits) = word.strip_prefix(prefix) {
            return i128::from_str_radix(digits, radix).ok();
        }
    }
    let word = word.split('f').next()?;
    let (digits, exponent) = word.split_once('e').unwrap_or((word, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
    format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(zeros)?)
}

#[cfg(test)]
mod tests {
    use super::constants;

    #[test]
    fn each_usual_spelling_is_folded() {
        let modulus = [
            "const int MOD = 1e9 + 7;",
            "#define MOD ((int)1e9+7)",
            "const long long M = (long long) 1E+9 + 7LL;",
            "const MOD: u64 = 1_000_000_007u64;",
            "let m = 1e9 as i64 + 7;",
            "let m = 10_i64.pow(9) + 7;",
            "MOD = 10**9 + 7",
            "MOD = int(1e9) + 7",
            "print(x % (pow(10, 9) + 7))",
            "int m = 1'000'000'007;",
        ];
        for source in modulus {
            assert_eq!(constants(source), [1_000_000_007], "{source}");
        }
        assert_eq!(constants("x = 1LL << 20; y = (1 << 61) - 1"), [1 << 20, (1 << 61) - 1]);
        assert_eq!(
            constants("a[2 * 100000 + 5], b = n + 640, c = -0x3f3f3f3f"),
            [640, 200_005, 0x3f3f_3f3f]
        );
        assert_eq!(
            constants("memset(d, 0x3f, sizeof d)"),
            [63, 0x3f3f_3f3f, 0x3f3f_3f3f_3f3f_3f3f]
        );
    }

    #[test]
    fn names_comments_and_fractions_are_no_constants() {
        let source = "// 2024\n# 2025\nlet x100: u64 = 1e-9 * 12.5; i128 é 10**999 (((";
        assert_eq!(constants(source), [10, 999]);
        assert_eq!(constants(&"(".repeat(100_000)), []);
    }
}
