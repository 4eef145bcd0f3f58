//! Which macros a crate of procedural macros has.

use anyhow::Result;

use crate::source::items::items;
use crate::source::lexer;
use crate::source::text::Text;
use crate::source::tokens::{Token, escaped, split_commas, words};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    FunctionLike,
    Attribute,
    Derive,
}

#[derive(Clone)]
pub struct Export {
    pub kind: Kind,
    pub name: String,
    /// At the root of its crate.
    pub function: String,
    /// The attributes that a derive reads, and that mean nothing without it.
    pub helpers: Vec<String>,
}

pub fn of(text: &Text) -> Result<Vec<Export>> {
    let tokens = lexer::skim(text)?;
    let functions = items(&tokens).filter(|item| item.keyword == "fn");
    let exports = functions.filter_map(|item| {
        let function = item.name()?;
        item.attributes.iter().find_map(|attribute| {
            let kind = match attribute.name() {
                "proc_macro" => Kind::FunctionLike,
                "proc_macro_attribute" => Kind::Attribute,
                "proc_macro_derive" => Kind::Derive,
                _ => return None,
            };
            // As in `proc_macro_derive(Name, attributes(helper))`.
            let mut arguments = split_commas(attribute.arguments());
            let name = arguments.next().and_then(|it| it[0].word()).unwrap_or(function).into();
            let helpers = arguments.next().and_then(<[Token]>::last).and_then(Token::group);
            let helpers = words(helpers.unwrap_or_default()).map(Into::into).collect();
            Some(Export { kind, name, function: escaped(function), helpers })
        })
    });
    Ok(exports.collect())
}

/// A `macro_rules!` of each name. Imports then resolve as they did, and are shaken out like any
/// others, while a call that has been missed cannot compile.
pub fn stand_in(exports: &[Export]) -> Text {
    let definition = |export: &Export| {
        let name = escaped(&export.name);
        let error = format!("compile_error! {{ \"{name} is a procedural macro\" }}");
        format!("#[macro_export]\nmacro_rules! {name} {{ ($($any:tt)*) => {{ {error} }}; }}\n")
    };
    exports.iter().map(definition).collect::<String>().into()
}
