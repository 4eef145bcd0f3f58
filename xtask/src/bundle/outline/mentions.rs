//! The names that a piece of code could be using. It may list too many, never too few.

use crate::bundle::cfg::{Predicate, Setting};
use crate::bundle::source::tokens::{Attribute, Token, TokenKind};
use crate::bundle::source::walk::Cursor;

#[derive(Default)]
pub struct Mentions {
    pub words: Vec<String>,
    /// Words after a dot, which can only be members.
    pub methods: Vec<String>,
    /// Those of both kinds under a `cfg` that cannot be tried on this machine.
    pub untried: Vec<String>,
}

impl Mentions {
    pub fn of(tokens: &[Token]) -> Self {
        let mut mentions = Self::default();
        mentions.collect(tokens, false);
        mentions
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.words.iter().chain(&self.methods).map(String::as_str)
    }

    fn collect(&mut self, tokens: &[Token], all_untried: bool) {
        let mut is_untried = all_untried;
        for (index, token) in tokens.iter().enumerate() {
            let cursor = Cursor::new(tokens, index);
            let is_method = cursor.follows(".") && !Cursor::new(tokens, index - 1).follows(".");
            let words = match &token.kind {
                TokenKind::Word(_) if !cursor.follows("fn") && !cursor.follows("$") => {
                    token.word().into_iter().map(str::to_owned).collect()
                }
                TokenKind::Literal(text) if text.contains(['{', '\\']) => {
                    token.string().map(|text| format_arguments(&text)).unwrap_or_default()
                }
                TokenKind::Group(_, inside) => {
                    if !(cursor.follows("#") && inside.first().is_some_and(|it| it.is("doc"))) {
                        self.collect(inside, is_untried);
                    }
                    continue;
                }
                _ => {
                    // Whatever a `cfg` stands on has ended by the next semicolon.
                    is_untried &= all_untried || !token.is(";");
                    is_untried |= Attribute::at(cursor.rest).is_some_and(|it| is_untried_cfg(&it));
                    continue;
                }
            };
            if is_untried {
                self.untried.extend_from_slice(&words);
            }
            if is_method { &mut self.methods } else { &mut self.words }.extend(words);
        }
    }
}

fn is_untried_cfg(attribute: &Attribute) -> bool {
    attribute.name() == "cfg" && !Setting::covers(&Predicate::parse(attribute.arguments(), ""))
}

/// The words between braces, such as `value` and `WIDTH` in `"{value:>WIDTH$}"`.
fn format_arguments(text: &str) -> Vec<String> {
    let placeholders = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = placeholders.flat_map(identifiers);
    // In `{:0WIDTH$}` the zero is a flag.
    words.map(|word| word.trim_start_matches('0').to_owned()).collect()
}

pub fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_ascii() && !it.is_alphanumeric() && it != '_')
        .filter(|it| !it.is_empty())
}
