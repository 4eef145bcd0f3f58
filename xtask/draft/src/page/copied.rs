//! Finds the formulas in text that was copied from a browser, where nothing marks them.
//!
//! Codeforces gives `(1≤𝑎𝑖≤2⋅105` and a line break. Some browsers give each formula twice.

use regex_lite::Captures;

use crate::pattern::pattern;

const SIGNS: &str = "≤≥≠<>=⋅×·−∈…⋯⋮∑^_\\⩽";
const FUNCTIONS: [&str; 4] = ["min", "max", "gcd", "sum"];

pub fn is_italic(letter: char) -> bool {
    ('\u{1d400}'..='\u{1d6a3}').contains(&letter) || letter == 'ℎ'
}

/// Unicode has thirteen styles of the 52 letters in a row.
fn upright(letter: char) -> char {
    match (letter as u32).checked_sub(0x1d400).map(|at| (at % 52) as u8) {
        _ if letter == 'ℎ' => 'h',
        Some(at @ ..26) if is_italic(letter) => char::from(b'A' + at),
        Some(at) if is_italic(letter) => char::from(b'a' + at - 26),
        _ => letter,
    }
}

/// With `is_flat`, indices and exponents stand in line with the rest, as in `a1` and `105`.
pub fn marked(text: &str, is_flat: bool) -> String {
    let text = pattern!(r"\b(\d{1,3}) (000)\b").replace_all(text, "$1$2");
    let text = pattern!(r"(_\S+ )(?:\.\.\.|\\[lc]?dots) ").replace_all(&text, "$1… ");
    // Then a line break after a short word ends a formula.
    let breaks_after_formulas = pattern!(r"\n ?[).,]").is_match(&text);
    let mut marked = String::new();
    for line in text.lines() {
        let words: Vec<_> = line.split(' ').collect();
        for (at, word) in words.iter().enumerate() {
            let is_last = breaks_after_formulas && at + 1 == words.len();
            marked += &marked_word(word, is_last, is_flat);
            marked.push(if at + 1 == words.len() { '\n' } else { ' ' });
        }
    }
    let marked = if is_flat { with_letter_indices(&marked) } else { marked };
    // The parts of `1 ≤ n ≤ 100` are one formula.
    let marked = pattern!(r"\$(,?) \$([≤≥≠<>=⋅×·−+*∈]|\\)").replace_all(&marked, "$1 $2");
    let marked = pattern!(r"([≤≥≠<>=⋅×·−+*∈]|\\[a-z]+)\$ \$").replace_all(&marked, "$1 ");
    pattern!(r"(\$[^$\n]*[≤<][^$\n≤<]*)\$, \$([A-Za-z_{}]+ ?[≤<])")
        .replace_all(&marked, "$1, $2")
        .into()
}

/// Where there is a `p_1`, a `pn` is `p_n` and no product.
fn with_letter_indices(marked: &str) -> String {
    let with_indices = |formula: &Captures| {
        let name = pattern!(r"\$([A-Za-z])([A-Za-z][−+]\d)\$|\b([A-Za-z])([A-Za-z])\b");
        let replaced = name.replace_all(&formula[0], |found: &Captures| {
            let (_, [name, index]) = found.extract();
            let edge = if found[0].starts_with('$') { "$" } else { "" };
            let is_indexed = marked.contains(&format!("{name}_{{"));
            if is_indexed { format!("{edge}{name}_{{{index}}}{edge}") } else { found[0].to_owned() }
        });
        replaced.into_owned()
    };
    pattern!(r"\$[^$]*\$").replace_all(marked, with_indices).into()
}

fn marked_word(word: &str, ends_line: bool, is_flat: bool) -> String {
    let body = word.trim_start_matches('(').trim_end_matches(['.', ',', ';', ':']);
    let body = body.strip_suffix("-th").unwrap_or(body);
    let is_open = |body: &str| body.matches('(').count() < body.matches(')').count();
    let body = body.strip_suffix(')').filter(|_| is_open(body)).unwrap_or(body);
    let is_short = pattern!(r"^(?:[A-Za-z][ijk\d]?|\d*[A-Za-z](?:[-+]\d)?)$").is_match(body);
    let is_formula = body.contains(|it| is_italic(it) || SIGNS.contains(it))
        && !body.contains(['"', '\'', '`', '$'])
        || pattern!(
            r"^(?:[B-HJ-Zb-z]|[-+*]|\d+|[A-Za-z](?:,[A-Za-z])+|\d?[A-Za-z][-+]\d|2[nNmM])$"
        )
        .is_match(body)
        || ends_line && is_short
        || matches!(body.as_bytes(), [one, other] if one == other && one.is_ascii_alphabetic());
    let Some((before, after)) = word.split_once(body).filter(|_| is_formula && !body.is_empty())
    else {
        return word.into();
    };
    let formula = once(&body.chars().map(upright).collect::<String>()).to_owned();
    format!("{before}${}${after}", if is_flat { unflattened(&formula) } else { formula })
}

/// Of a formula that came twice. `11` and `1010` are numbers as they stand.
fn once(formula: &str) -> &str {
    let halves = formula.split_at_checked(formula.len() / 2);
    let is_number = formula.bytes().all(|it| it.is_ascii_digit()) && formula.len() < 6;
    halves.filter(|(first, second)| first == second && !is_number).map_or(formula, |it| it.0)
}

fn unflattened(formula: &str) -> String {
    if formula.contains(['_', '^']) {
        return formula.into();
    }
    // In `a1,a2,…,an−1`, all that follows the name is its index.
    if let Some(list) =
        pattern!(r"^([A-Za-z]+?)(?:\d|[ij],?\d)[^≤<]*(?:…|⋯|\.\.\.)[^≤<]*$").captures(formula)
    {
        let items = formula.split(&list[1]).skip(1).map(|rest| {
            let end = rest.find(['…', '⋯', '.']).unwrap_or(rest.len());
            let index = rest[..end].trim_end_matches([',', '+']);
            format!("{}_{{{index}}}{}", &list[1], &rest[index.len()..])
        });
        return items.collect();
    }
    let has_dots = formula.contains(['…', '⋯']);
    let formula =
        pattern!(r"([A-Za-z]+)(\d*(?:,[ij]\b)?)").replace_all(formula, |found: &Captures| {
            let (letters, rest) = (&found[1], &found[2]);
            match letters.split_at(letters.len() - 1) {
                _ if FUNCTIONS.contains(&letters) => found[0].to_owned(),
                (name, index) if !name.is_empty() && (has_dots || "ij".contains(index)) => {
                    format!("{name}_{{{index}{rest}}}")
                }
                _ if rest.starts_with(|it: char| it.is_ascii_digit()) => {
                    format!("{letters}_{{{rest}}}")
                }
                _ => found[0].to_owned(),
            }
        });
    let formula = pattern!(r"\b10(−\d+|[2-9]|1[0-8])\b").replace_all(&formula, "10^{$1}");
    // The bar of `n(n−1)/2` is lost too.
    let formula = pattern!(r"1\)2\b").replace_all(&formula, "1)/2");
    // Only a bound that is left out, or one less, is taken for a power of two.
    let formula = pattern!(r"<2([1-6]\d)\b").replace_all(&formula, "<2^{$1}");
    pattern!(r"\b2([1-6]\d)−1\b").replace_all(&formula, "2^{$1}−1").into()
}
