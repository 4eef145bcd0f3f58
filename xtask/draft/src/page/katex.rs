//! Mends text that was copied from a page whose formulas KaTeX drew, as AtCoder's and CSES's are.
//!
//! Each index and exponent stands on a line of its own. Chromium also puts before each formula all
//! its signs, one a line: `A⏎i⏎A ⏎i⏎` is `A_i`.

use crate::pattern::pattern;

const MAX_SIGNS: usize = 200;

pub fn is_its_text(text: &str) -> bool {
    let comes_twice = |(sign, next): (&str, &str)| {
        sign.len() == 1
            && sign.starts_with(char::is_alphabetic)
            && next.starts_with(&format!("{sign} is "))
    };
    text.lines().zip(text.lines().skip(1)).any(comes_twice)
        || text.contains("\n\u{200b}")
        || text.contains("\n≤\n")
        || pattern!(r"10 \n\d+\n ").is_match(text)
}

/// An index or a fraction is followed by a space of no width, and an exponent is not.
pub fn with_scripts(text: &str) -> String {
    let text = pattern!(" \n([^\n]{1,12})\n\u{200b}\\s*?\n ").replace_all(text, "_{$1}");
    let text = pattern!(" \n([^\n]{1,20})\n([^\n]{1,30})\n\u{200b}\\s*?\n ")
        .replace_all(&text, "\\frac{$2}{$1}");
    let text = pattern!(r"([\dA-Za-z]) \n(−?[\dA-Za-z]{1,6})\n ").replace_all(&text, "$1^{$2}");
    text.replace('\u{200b}', "").replace("\n\u{e020}\n=", "≠").replace("\u{e020}=", "≠")
}

/// With each formula once, between `$`. `None` if none comes twice.
pub fn marked(text: &str) -> Option<String> {
    let lines: Vec<_> = text.lines().collect();
    let (mut marked, mut at) = (String::new(), 0);
    while let Some(line) = lines.get(at) {
        let signs = lines[at..]
            .iter()
            .take(MAX_SIGNS)
            .take_while(|it| !it.is_empty() && !it.trim().contains(' '))
            .count();
        let formula = (1..=signs).rev().find_map(|count| {
            let drawn = lines.get(at + count)?;
            Some((count, drawn.split_at(length_of(&lines[at..at + count].concat(), drawn)?)))
        });
        let Some((count, (formula, rest))) = formula else {
            marked.extend([line, "\n"]);
            at += 1;
            continue;
        };
        // After a space the line went on.
        if marked.ends_with(" \n") || marked.ends_with("(\n") {
            marked.pop();
        }
        marked += &format!("${formula}${rest}\n");
        at += count + 1;
    }
    marked.contains('$').then_some(marked)
}

/// How much of the start of `drawn` has just these signs.
fn length_of(signs: &str, drawn: &str) -> Option<usize> {
    let mut rest = drawn;
    for sign in signs.chars().filter(|it| !it.is_whitespace() && *it != '\u{2061}') {
        let marks = pattern!(r"^(?:[_^{} ]|\\frac)*").find(rest)?.len();
        rest = rest[marks..].strip_prefix(sign).or_else(|| rest.strip_prefix(sign))?;
    }
    Some(drawn.len() - rest.trim_start_matches('}').len()).filter(|&length| length > 0)
}
