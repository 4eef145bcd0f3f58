//! What a piece of code that stays or goes whole may be wanted for: the call of a macro, or a
//! function with items in it.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::header::{ImplHeader, WrittenType};
use super::paths::Segments;
use crate::outline::mentions::takes_expressions;
use crate::source::items::end_of_header;
use crate::source::tokens::{Token, transcribers, words};
use crate::source::walk::Cursor;

#[derive(Clone)]
pub enum Offer {
    /// A function, constant or static.
    Value(String),
    /// An alias or a module.
    Container(String),
    /// A type or trait, for which there may be impls elsewhere.
    Type(String),
    /// The same, inside a function.
    Local(String),
    /// A member of a trait, through which the trait serves without being named.
    Method(String),
    Macro(String),
    Impl(ImplHeader),
    /// Unknown impls, from a macro that is given these types and whose rules are elsewhere.
    ImplsFor(Vec<Segments>),
    /// Something unknown, for any code that can see into the module.
    Anything,
    /// It takes effect without being named.
    Effect,
}

/// The rules of a crate's macros by name, each with the module that it is in.
pub type RulesByName<'a> = HashMap<&'a str, Vec<(usize, &'a [Token])>>;

const EFFECTS: [&str; 7] =
    ["global_allocator", "no_mangle", "export_name", "used", "link_section", "ctor", "dtor"];

/// Standard macros that define nothing but what they are given.
const TRANSPARENT: &str = "cfg compile_error concat env stringify thread_local unreachable";

const PRIMITIVES: &str =
    "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 bool char str";

pub fn is_primitive(word: &str) -> bool {
    PRIMITIVES.split(' ').any(|it| it == word)
}

pub fn has_effect(attribute: &[Token]) -> bool {
    let is_wrapped = attribute.first().is_some_and(|it| it.is("unsafe") || it.is("cfg_attr"));
    words(attribute).take(if is_wrapped { usize::MAX } else { 1 }).any(|it| EFFECTS.contains(&it))
}

/// What the items in a function's body, and those that its macros make, offer to code outside it.
pub fn of_body(body: &[Token], macros: &RulesByName, module: usize) -> Vec<Offer> {
    let mut search = OfferSearch::new(macros, module, &[]);
    search.in_rounds(|search| search.scan(body));
    seen_outside(body, search)
}

fn seen_outside(body: &[Token], mut search: OfferSearch) -> Vec<Offer> {
    if search.is_incomplete {
        search.offers.push(Offer::ImplsFor(Vec::from_iter(search.types)));
    }
    let is_exporting = words(body).any(|word| word == "macro_export");
    let outward = |offer| match offer {
        Offer::Type(name) => Some(Offer::Local(name)),
        Offer::Macro(_) if is_exporting => Some(offer),
        Offer::Impl(_) | Offer::ImplsFor(_) | Offer::Effect => Some(offer),
        _ => None,
    };
    search.offers.into_iter().filter_map(outward).collect()
}

/// What `name!(arguments)` in `module` may define, from the rules as they are written. With no
/// name, the arguments are the code itself.
pub fn of_call(
    name: Option<&str>,
    arguments: &[Token],
    macros: &RulesByName,
    module: usize,
) -> Vec<Offer> {
    let mut search = OfferSearch::new(macros, module, arguments);
    search.in_rounds(|search| {
        search.scan(arguments);
        name.inspect(|name| search.call(name));
    });
    if search.offers.is_empty() {
        search.offers.push(Offer::Anything);
    }
    if search.is_incomplete {
        search.offers.push(Offer::ImplsFor(Vec::from_iter(search.types)));
    }
    search.offers
}

struct OfferSearch<'a> {
    macros: &'a RulesByName<'a>,
    module: usize,
    /// The words that a variable may stand for, and the paths that may be of types.
    arguments: IndexSet<String>,
    types: IndexSet<Segments>,
    followed: HashSet<String>,
    /// It has met a macro whose rules it does not have.
    is_incomplete: bool,
    offers: Vec<Offer>,
}

impl<'a> OfferSearch<'a> {
    fn new(macros: &'a RulesByName<'a>, module: usize, given: &[Token]) -> Self {
        let (arguments, types, followed, offers) = Default::default();
        let mut search =
            Self { macros, module, arguments, types, followed, is_incomplete: false, offers };
        search.take_arguments(given);
        search
    }

    /// A macro is read once a round, and a later call of it may give it more.
    fn in_rounds(&mut self, round: impl Fn(&mut Self)) {
        loop {
            let known = (self.arguments.len(), self.types.len());
            (self.followed, self.offers) = Default::default();
            round(self);
            if known == (self.arguments.len(), self.types.len()) {
                return;
            }
        }
    }

    fn take_arguments(&mut self, arguments: &[Token]) {
        self.arguments.extend(words(arguments).filter(|it| !is_primitive(it)).map(str::to_owned));
        let mut written = WrittenType::default();
        written.read(arguments, &[], false);
        self.types.extend(written.inner);
    }

    fn call(&mut self, name: &str) {
        let Some(all) = self.macros.get(name) else {
            let is_standard =
                takes_expressions(name) || TRANSPARENT.split(' ').any(|it| it == name);
            self.is_incomplete |= !is_standard;
            return;
        };
        if self.followed.insert(name.to_owned()) {
            let is_local = all.iter().any(|(module, _)| *module == self.module);
            for (module, rules) in all {
                if *module == self.module || !is_local {
                    transcribers(rules).for_each(|body| self.scan(body));
                }
            }
        }
    }

    /// `$name!(…)` calls one of the macros that have been passed along.
    fn call_back(&mut self) {
        let is_macro = |word: &&String| self.macros.contains_key(word.as_str());
        let names: Vec<_> = self.arguments.iter().filter(is_macro).cloned().collect();
        self.is_incomplete |= names.is_empty();
        names.iter().for_each(|name| self.call(name));
    }

    fn scan(&mut self, tokens: &[Token]) {
        let mut index = 0;
        while index < tokens.len() {
            index += self.visit(Cursor::new(tokens, index));
        }
    }

    /// Gives the number of tokens that it has dealt with.
    fn visit(&mut self, cursor: Cursor) -> usize {
        let rest = &cursor.rest[1..];
        if let Some(inside) = cursor.token().group() {
            match cursor.follows("#") {
                true => self.offers.extend(has_effect(inside).then_some(Offer::Effect)),
                false => self.scan(inside),
            }
        } else if let [_, bang, arguments, ..] = cursor.rest
            && cursor.follows("$")
            && bang.is("!")
            && let Some(arguments) = arguments.group()
        {
            self.take_arguments(arguments);
            self.call_back();
        } else if let Some(call) = cursor.invocation() {
            self.take_arguments(call.arguments);
            self.call(call.name);
        }
        match cursor.token().word().filter(|_| !cursor.follows("$")).unwrap_or_default() {
            "impl" if !["-", ">", ":", "&", "<", "mut"].iter().any(|it| cursor.follows(it)) => {
                let Some(end) = end_of_header(rest) else { return 1 };
                self.offers.push(Offer::Impl(ImplHeader::new(&rest[..end], &self.types)));
                return end + 2;
            }
            "trait" => {
                self.name(rest, Offer::Type);
                let Some(end) = end_of_header(rest) else { return 1 };
                self.members(rest[end].group().unwrap_or_default());
                return end + 2;
            }
            "struct" | "enum" | "union" => self.name(rest, Offer::Type),
            "fn" | "const" | "static" => {
                self.name(rest, Offer::Value);
                // A body's names are its own.
                if let Some(end) = end_of_header(rest).filter(|_| cursor.token().is("fn")) {
                    let (body, followed) =
                        (rest[end].group().unwrap_or_default(), self.followed.clone());
                    let mut inner = Self { followed, ..Self::new(self.macros, self.module, &[]) };
                    inner.scan(body);
                    self.offers.extend(seen_outside(body, inner));
                    return end + 2;
                }
            }
            "type" | "mod" => self.name(rest, Offer::Container),
            "macro_rules" if cursor.precedes("!") => self.name(&rest[1..], Offer::Macro),
            "use" => self.offers.push(Offer::Anything),
            _ => {}
        }
        1
    }

    fn members(&mut self, body: &[Token]) {
        for (index, token) in body.iter().enumerate() {
            if token.is("fn") || token.is("const") {
                self.name(&body[index + 1..], Offer::Method);
            } else if let Some(inside) = token.group() {
                self.members(inside);
            }
        }
    }

    /// Offers the name that `tokens` begin with.
    fn name(&mut self, tokens: &[Token], offer: fn(String) -> Offer) {
        let Some(name) = tokens.iter().find(|it| !it.is("mut") && !it.is("ref")) else { return };
        if name.is("$") {
            self.offers.extend(self.arguments.iter().cloned().map(offer));
        } else if name.is("_") {
            self.offers.push(Offer::Anything);
        } else {
            self.offers.extend(name.word().map(|word| offer(word.to_owned())));
        }
    }
}
