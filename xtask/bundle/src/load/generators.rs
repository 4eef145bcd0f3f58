//! Macros whose output the bundler has to see, because it names a file, a feature or a new
//! exported macro. Their invocations are replaced by that output.

use std::collections::HashMap;

use proc_macro2::TokenStream;

use crate::expand::{MacroRules, with_visible_groups};
use crate::expansion::laid_out;
use crate::source::text::Text;
use crate::source::tokens::{Token, flatten, starts_with};
use crate::source::walk::{Cursor, Definition, walk};

#[derive(Default)]
pub struct Generators(HashMap<String, MacroRules>);

impl Generators {
    pub fn define(&mut self, definition: &Definition, text: &Text) {
        let name = definition.name.word().unwrap_or_default();
        self.0.remove(name);
        let mut is_generator = false;
        walk(definition.rules.group().unwrap_or_default(), &mut |cursor, _| {
            is_generator |= hides_something(cursor)
                || cursor.invocation().is_some_and(|call| self.0.contains_key(call.name));
        });
        if is_generator
            && let Some(rules) = contents(definition.rules, text).and_then(MacroRules::parse)
        {
            self.0.insert(name.to_owned(), rules);
        }
    }

    /// The output of the invocation at `cursor`, if it is that of a generator.
    pub fn expand(&self, cursor: Cursor, text: &Text) -> Option<Text> {
        let rules = self.0.get(cursor.invocation()?.name).filter(|_| !cursor.follows("::"))?;
        let output = rules.expand(contents(&cursor.rest[2], text)?)?;
        let mut expansion = Text::default();
        let origin = text.origin(cursor.token().range.start);
        expansion.push_at(&Text::from(laid_out(&with_visible_groups(output).to_string())), origin);
        Some(expansion)
    }
}

fn hides_something(cursor: Cursor) -> bool {
    let has_variable = |it: &Token| flatten(std::slice::from_ref(it)).iter().any(|it| it.is("$"));
    let is_predicate = starts_with(cursor.rest, &["feature", "=", "$"])
        || (starts_with(cursor.rest, &["cfg", "!"])
            && cursor.rest.get(2).is_some_and(has_variable));
    is_predicate
        || declares_module_file(cursor)
        || cursor.definition().is_some_and(|it| it.is_exported)
}

/// `mod name;` or `mod $name;`.
pub fn declares_module_file(cursor: Cursor) -> bool {
    let end = 2 + usize::from(cursor.precedes("$"));
    cursor.token().is("mod") && cursor.rest.get(end).is_some_and(|token| token.is(";"))
}

fn contents(group: &Token, text: &Text) -> Option<TokenStream> {
    text.as_str()[group.range.start + 1..group.range.end - 1].parse().ok()
}
