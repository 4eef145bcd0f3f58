//! The signs of a formula, whichever way they are spelt.

use super::Function;
use crate::pattern::pattern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    In,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(String),
    Word(String),
    Text(String),
    Relation(Relation),
    Function(Function),
    /// A set's braces are `⟨` and `⟩`, since `{` and `}` only group.
    Sign(char),
    Fraction,
    Dots,
    Space,
}

/// Ends a word or a command, and is no space.
pub const TOUCHING: char = '\u{2060}';

/// Spellings apart by spaces, and what they stand for.
const SPELLINGS: [(&str, Token); 27] = [
    (r"\le \leq \leqslant \leqq <= ≤ ⩽ ≦", Token::Relation(Relation::AtMost)),
    (r"\ge \geq \geqslant \geqq >= ≥ ⩾ ≧", Token::Relation(Relation::AtLeast)),
    (r"\ne \neq != ≠", Token::Relation(Relation::Unequal)),
    (r"\lt <", Token::Relation(Relation::Less)),
    (r"\gt >", Token::Relation(Relation::Greater)),
    ("=", Token::Relation(Relation::Equal)),
    (r"\in ∈", Token::Relation(Relation::In)),
    (r"\cdot \times \ast ⋅ × · ∗ *", Token::Sign('*')),
    ("− – -", Token::Sign('-')),
    (r"\bmod \mod \%", Token::Sign('%')),
    (r"\lvert \rvert \vert \mid ∣ |", Token::Sign('|')),
    (r"\{ \lbrace", Token::Sign('⟨')),
    (r"\} \rbrace", Token::Sign('⟩')),
    (r"\lfloor", Token::Sign('⌊')),
    (r"\rfloor", Token::Sign('⌋')),
    (r"\lceil", Token::Sign('⌈')),
    (r"\rceil", Token::Sign('⌉')),
    // What follows "i ≠ j ⇒" holds for all pairs, and is a chain of its own.
    (r"\Rightarrow \implies \Longrightarrow \rightarrow ⇒ ⟹", Token::Sign(';')),
    (r"\dots \ldots \cdots \vdots \dotsc \dotsb ... .. … ⋯ ⋮ :", Token::Dots),
    (r"\frac \dfrac \tfrac", Token::Fraction),
    (r"\sum ∑ Σ", Token::Function(Function::Sum)),
    (r"\min min", Token::Function(Function::Min)),
    (r"\max max", Token::Function(Function::Max)),
    (r"\gcd gcd", Token::Function(Function::Gcd)),
    (r"\, \; \: \! ~ \quad \qquad \enspace \space", Token::Space),
    (r"\left \right \displaystyle \limits \big \Big \bigl \bigr \rm \it \bf", Token::Space),
    ("\u{2061} \u{2062} \u{200b}", Token::Space),
];

/// `None` if it has a command that is not known.
pub fn tokens(formula: &str) -> Option<Vec<Token>> {
    let formula =
        formula.replace(r"\ell", "l").replace('ℓ', "l").replace(r"\not=", "≠").replace("{,}", ",");
    let formula = pattern!(r"\\(?:[hv]space|phantom|(?:text)?color)\*?\{[^}]*\}|\\ |\\$")
        .replace_all(&formula, " ");
    let formula = pattern!(r"\\(?:mathrm|mathsf|underline|mathit|mathbf|textbf|textrm|textit|text|operatorname|bm|boldsymbol)\s*\{([^{}]*)\}")
        .replace_all(&formula, "$1");
    let formula = pattern!(r"\s*([_^])\s*").replace_all(&formula, "$1");
    // Only for a product, since `%` binds more tightly than a sum.
    let formula = pattern!(r"((?:^|,)[^,+\-=<>]*)\\equiv\s*(\d+)\s*\\pmod\s*(\{[^{}]*\}|\w)")
        .replace_all(&formula, r"$1 \bmod $3 = $2");
    let token = pattern!(
        r"^(?:\\(?:texttt|mathtt|tt)\s*\{([^{}]*)\}|(\d{1,3}(?:(?:\\[,;]|[ ~'])\s*\d{3}|,000)+\b|\d+(?:\.\d+)?)|\\[A-Za-z]+|\\.|[A-Za-z]+'*|[<>!]=|\.\.\.?|(?s:.))"
    );
    let (mut tokens, mut rest) = (Vec::new(), formula.trim().trim_end_matches('.'));
    while let Some(found) = token.captures(rest) {
        let mut text = found.get(0)?.as_str();
        let first = text.chars().next()?;
        if first == TOUCHING {
            rest = &rest[text.len()..];
            continue;
        }
        // `A_iB_i` has an index of one letter.
        if first.is_ascii_alphabetic() && matches!(tokens.last(), Some(Token::Sign('_' | '^'))) {
            text = &text[..1];
        }
        let known =
            SPELLINGS.iter().find(|(spellings, _)| spellings.split(' ').any(|it| it == text));
        tokens.push(match (found.get(1), found.get(2), known) {
            (Some(text), ..) => Token::Text(text.as_str().replace('\\', "")),
            (_, Some(_), _) => {
                Token::Number(text.chars().filter(|it| it.is_ascii_digit() || *it == '.').collect())
            }
            (.., Some((_, token))) => token.clone(),
            _ if first.is_ascii_alphabetic() => Token::Word(text.into()),
            _ if first.is_whitespace() => Token::Space,
            _ if first == '\\' => return None,
            _ => Token::Sign(first),
        });
        rest = &rest[text.len()..];
    }
    Some(tokens)
}
