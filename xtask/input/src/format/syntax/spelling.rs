//! What people type or paste from a statement, where the notation would read something else.
//!
//! Each check refuses only a spelling that hardly anyone means as the notation has it, and names
//! the one to use. Anything else keeps its meaning.

use super::token::{Mistake, Symbol};
use crate::format::model::Span;

type Token<'a> = (Symbol<'a>, Span);

const RANGE: &str = "A range is written 1..=100, as in `n: 1..=100`.";
const POWER: &str = "A power is written 10^5 or 1e5.";
const PRODUCT: &str = "A product is written with *, as in 2 * 10^5.";
const DIGITS: &str = "Write 100_000 or 1e5.";

/// The spelling to use for a character that is no part of the notation.
pub fn for_character(character: char, follows_a_digit: bool) -> Option<&'static str> {
    Some(match character {
        '\'' | '’' if follows_a_digit => DIGITS,
        '\'' | '`' | '‘' | '’' | '“' | '”' | '„' => {
            "Text stands in straight double quotes: \"abc\"."
        }
        '#' => "A comment starts with //.",
        '=' => "A field is written `n: 1..=9`, and equality is ==.",
        '.' => "A range is written 1..=9, and a decimal 0.5.",
        '~' | '〜' | '～' | '…' | '∈' => RANGE,
        '&' | '∧' | '∨' => "Conditions are joined with && or ||.",
        '≤' | '≥' | '≦' | '≧' | '⩽' | '⩾' | '≠' => "Type it as <=, >= or !=.",
        '×' | '⋅' | '·' | '∙' | '•' | '∗' => PRODUCT,
        '÷' | '⌊' | '⌋' | '⌈' | '⌉' => {
            "A quotient is written n / 2, and is rounded toward 0."
        }
        '−' | '‐'..='―' => "A minus sign is typed as -, and a range as 1..=9.",
        '¹' | '²' | '³' | '⁰'..='⁻' => POWER,
        '\\' | '$' => "LaTeX is not read: \\le is <=, \\cdot is *, and 10^{5} is 10^5.",
        _ if character.is_ascii() => return None,
        _ => "Outside quotes and comments, a format has only ASCII. Type this part afresh.",
    })
}

/// The spelling to use where the parser stopped, at the middle one of these three tokens.
pub fn for_tokens(around: [Symbol; 3]) -> Option<&'static str> {
    use Symbol::{Name, Number, Sign};
    Some(match around {
        [Sign("*"), Sign("*"), _] | [Sign("^"), Sign("{"), _] => POWER,
        [_, Sign("<"), Sign("<")] | [Sign("<"), Sign("<"), _] => "Write 1 << 20 as 2^20.",
        [Number { .. }, Number { .. }, _] => DIGITS,
        [_, Name("x" | "X"), Number { .. }] => PRODUCT,
        [_, Name("mod"), _] => "A remainder is written n % 2.",
        [_, Name("and" | "or"), _] => "Conditions are joined with && or ||.",
        [_, Name("to") | Sign("<=" | "<" | ">=" | ">" | "["), _]
        | [Number { .. }, Sign(":"), Number { .. }] => RANGE,
        [_, Sign("|"), Name(_)] => "Write |x| as abs(x), or as len(x) for a string.",
        _ => return None,
    })
}

/// `100,000` would be two fields, or two arguments. `before` is the text up to `digits`.
pub fn grouped_digits(before: &str, digits: &str, is_in_brackets: bool) -> Option<Mistake> {
    let is_group = matches!(before.as_bytes(), [.., b'0'..=b'9', b','])
        && digits.len() == 3
        && digits.bytes().all(|it| it.is_ascii_digit());
    (is_group && (!is_in_brackets || digits.starts_with('0'))).then(|| {
        Mistake::new(before.len() - 1..before.len() + 3, "a comma ends a field, even in a number")
            .help("Write 100_000 or 1e5, or put a space after the comma.")
    })
}

/// The first misreading that a few tokens in a row show.
pub fn of_tokens(tokens: &[Token]) -> Option<Mistake> {
    use Symbol::{End, Number, Sign};
    let symbols: Vec<_> = tokens.iter().map(|token| token.0).collect();
    (0..tokens.len()).find_map(|at| {
        let span = |from: usize, to: usize| tokens[at + from].1.start..tokens[at + to].1.end;
        let decimal = |to| {
            Mistake::new(span(0, to), "this product is a decimal, with places")
                .help("For an integer, write 2.5e5. For a decimal, write it out: 250000.0.")
        };
        let choice = |from, to, message| {
            Mistake::new(span(from, to), message).help("One of several is written 0 | 1.")
        };
        let is_end = |it: &Symbol| matches!(it, End | Sign("\n" | ";" | "," | "}" | "/"));
        match &symbols[at..] {
            [
                Number { places: 1.., .. },
                Sign("*"),
                Number { value: 10, places: 0 },
                Sign("^"),
                Number { .. },
                ..,
            ] => Some(decimal(4)),
            [Number { places: 1.., .. }, Sign("*"), Number { value: 1000.., places: 0 }, ..] => {
                Some(decimal(2))
            }
            [Sign(":"), Number { value: ..10, .. }, Sign("/"), Number { .. }, end, ..]
                if is_end(end) =>
            {
                Some(choice(1, 3, "this is a quotient, and so a single value"))
            }
            [
                Sign(":"),
                Sign("-"),
                Number { value: ..10, .. },
                Sign("/"),
                Number { .. },
                end,
                ..,
            ] if is_end(end) => Some(choice(1, 4, "this is a quotient, and so a single value")),
            [Sign("]"), Sign(":"), Number { .. }, Sign(","), Number { .. }, end, ..]
                if is_end(end) && tokens[at + 3].1.end == tokens[at + 4].1.start =>
            {
                Some(choice(2, 4, "this comma ends the list, which then has a single value"))
            }
            _ => None,
        }
    })
}

/// `n // 2` is a quotient in Python, and here would be `n` and a comment.
///
/// `before` has the tokens up to the slashes at `start`. `after` has those of the comment, as far as
/// it has any.
pub fn floor_division(before: &[Token], start: usize, after: &[Symbol]) -> Option<Mistake> {
    let labels: Vec<_> = (before.windows(2))
        .filter_map(|pair| match pair {
            [(Symbol::Name(name), _), (Symbol::Sign(":" | "["), _)] => Some(*name),
            _ => None,
        })
        .collect();
    // A comment may well repeat the name of the field that it follows.
    let is_known = |name: &str| name == "i" || labels.iter().rev().skip(1).any(|it| *it == name);
    let (last, span) = before.last()?;
    let is_tight = span.end == start;
    let may_be_divided = match last {
        Symbol::Name(name) => *name == "i" || labels.contains(name),
        Symbol::Sign(")") => !closes_a_shape(before),
        Symbol::Sign("]") => true,
        // With a space, as in `t: 1..=5 // 100`, the comment is likely another bound.
        Symbol::Number { .. } => is_tight,
        _ => false,
    };
    let may_divide = match after.first()? {
        Symbol::Number { value, places: 0 } => is_tight || (2..100).contains(value),
        Symbol::Name(_) => after[0] != *last,
        sign => *sign == Symbol::Sign("("),
    };
    let ends = |it: &&Symbol| matches!(it, Symbol::Sign("," | ";" | "{" | "}"));
    let mut divisor = after.iter().take_while(|it| !ends(it));
    let is_notation = divisor.all(|symbol| match symbol {
        Symbol::Name("distinct" | "sorted" | "min" | "max" | "len" | "abs") => true,
        Symbol::Name(name) => is_known(name),
        Symbol::End | Symbol::Quoted(_) | Symbol::Long { .. } => false,
        Symbol::Number { .. } | Symbol::Sign(_) => true,
    });
    (may_be_divided && may_divide && is_notation).then(|| {
        Mistake::new(start..start + 2, "this starts a comment, but looks like a division")
            .help("A quotient is written n / 2. If it is a comment, start it with a word.")
    })
}

/// Whether the last token is the bracket that ends `string(…)`, `tree(…)` or the like.
fn closes_a_shape(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let opening = tokens.iter().rposition(|(symbol, _)| {
        depth += i32::from(*symbol == Symbol::Sign(")")) - i32::from(*symbol == Symbol::Sign("("));
        depth == 0
    });
    let name = opening.and_then(|at| tokens.get(at.checked_sub(1)?));
    matches!(name, Some((Symbol::Name("string" | "grid" | "tree" | "graph"), _)))
}

/// What is wrong with an alphabet that was written as in another notation, and what to write.
pub fn of_alphabet(written: &[(u8, bool)]) -> Option<(String, &'static str)> {
    let mut rest = written;
    while let [(first, _), more @ ..] = rest {
        rest = match more {
            [(b'-', false), (last, _), more @ ..] if is_usual_run(*first, *last) => more,
            [(b'-', false), (last, _), ..] => {
                let all: String = (*first..=*last).map(char::from).collect();
                let help = match first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() {
                    true => "Give each kind its own run: \"0-9A-Za-z\".",
                    false => "A minus sign is written \\-. To have them all, list them.",
                };
                return Some((format!("this has a run of the characters {all}"), help));
            }
            _ => more,
        };
    }
    let text: String = written.iter().map(|&(byte, _)| char::from(byte)).collect();
    let has_dots = text.split("..").skip(1).zip(text.split("..")).any(|(after, before)| {
        let ends = before.bytes().last().zip(after.trim_start_matches(['.', '=']).bytes().next());
        ends.is_some_and(|(first, last)| first < last && is_one_kind(first, last))
    });
    let class =
        text.trim_end_matches(['+', '*']).strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    if has_dots {
        Some(("these dots are characters of the alphabet".into(), "A run is written \"a-z\"."))
    } else if class.is_some_and(|inner| {
        inner.bytes().all(|it| it == b'-' || it.is_ascii_alphanumeric()) && inner.len() > 1
    }) {
        let help = "Leave them out: \"a-z\". To have them, put them last.";
        Some(("these brackets are characters of the alphabet".into(), help))
    } else {
        let separator = [',', '|', '/'].into_iter().find(|&it| is_list(&text, it))?;
        let help = "Write the characters side by side: \"abc\". To have this one, put it last.";
        Some((format!("the `{separator}` is a character of the alphabet"), help))
    }
}

/// What to write for a word that was meant as a choice of letters, as `"a-z"` and `"L|R"` are.
/// Among other words, a short run such as `"0-1"` may well be a score.
pub fn of_word(written: &[(u8, bool)], is_alone: bool) -> Option<&'static str> {
    let least = if is_alone { 1 } else { 5 };
    let is_run = |run: &[(u8, bool)]| matches!(*run, [(first, _), (b'-', false), (last, _)] if last >= first + least && is_one_kind(first, last));
    let text: String = written.iter().map(|&(byte, _)| char::from(byte)).collect();
    if text.is_ascii() && !text.is_empty() && written.chunks(3).all(is_run) {
        return Some("One letter is string(\"a-z\", 1). For this very word, put it in brackets.");
    }
    (is_alone && ['|', '/'].into_iter().any(|it| is_list(&text, it)))
        .then_some("One of several is \"L\" | \"R\". For this very word, put it in brackets.")
}

fn is_one_kind(first: u8, last: u8) -> bool {
    let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
    kinds.iter().any(|is_of_kind| is_of_kind(&first) && is_of_kind(&last))
}

/// Those who write `+-/` mean three characters, but those who write `!-~` know their ASCII.
fn is_usual_run(first: u8, last: u8) -> bool {
    let is_from_the_start =
        matches!(first, b' ' | b'!') && matches!(last, b'/' | b'9' | b'Z' | b'z');
    let is_block = matches!(&[first, last], b":@" | b"[`");
    is_one_kind(first, last) || is_from_the_start || is_block || last == b'~'
}

/// As `a,b,c` and `a-z, A-Z` are.
fn is_list(text: &str, separator: char) -> bool {
    let items: Vec<_> = text.split(separator).map(|item| item.trim().as_bytes()).collect();
    let are_single = items.iter().all(|item| matches!(item, [_] | [_, b'-', _]));
    let are_letters = || items.iter().all(|item| item[0].is_ascii_alphanumeric());
    are_single && items.len() > 1 && (items.len() > 2 && separator == ',' || are_letters())
}
