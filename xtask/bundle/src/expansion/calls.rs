//! Finds the calls of procedural macros in the code that is reached.

use std::ops::Range;

use anyhow::Result;
use proc_macro2::Delimiter;

use super::Program;
use super::exports::{Export, Kind};
use crate::graph::CrateId;
use crate::load::standard_call;
use crate::reach::{EntryId, path_at};
use crate::source::items::Item;
use crate::source::lexer;
use crate::source::text::{FilePosition, Text, line_break_at};
use crate::source::tokens::{
    Attribute, Token, flatten, is_keyword, range_of, split_commas, starts_with,
};
use crate::source::walk::{Cursor, Surroundings, walk};

const IN_RULES: &str = "it is given a variable of a `macro_rules!` that is called inside a function, that shares a name with its arguments, or that puts an argument such as `1 + 2`, with no brackets of its own, beside an operator";
const UNDER_CFG: &str = "it depends on a `cfg` that only the judge settles";
const AMBIGUOUS: &str = "another macro of that name may be meant";
const QUOTED: &str = "the macro around it may turn it into text";
const NO_ITEM: &str = "it does not stand on an item";

/// One macro to run.
pub struct Request {
    pub owner: CrateId,
    pub export: Export,
    /// Of an attribute.
    pub arguments: String,
    pub input: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Items,
    /// With whether a semicolon ended it.
    Statements(bool),
    /// An expression, a type or a pattern, with whether an operator beside it may bind more tightly.
    Value(bool),
}

pub struct Call {
    pub krate: CrateId,
    /// Several for the derives of one item.
    pub requests: Vec<Request>,
    /// What the output replaces. For a derive it is empty, and follows the item.
    pub range: Range<usize>,
    pub position: Position,
    /// The attributes `cfg` that stood on it, and that have to stand on all its output.
    pub guards: String,
    /// What starts another line at its depth.
    pub line_break: String,
    /// What else changes, such as the list of derives.
    pub edits: Vec<(Range<usize>, String)>,
    /// The code around it, whose names the output's own variables must keep clear of.
    pub context: String,
}

pub struct Refusal {
    pub at: Option<FilePosition>,
    pub owner: CrateId,
    pub name: String,
    pub why: &'static str,
}

#[derive(Default)]
pub struct Search {
    pub calls: Vec<Call>,
    pub refusals: Vec<Refusal>,
}

pub fn find(program: &Program) -> Result<Search> {
    let mut search = Search::default();
    for entry in
        program.reached.macros.keys().copied().filter(|&it| program.has_procedural_call(it))
    {
        let (krate, range) = (
            program.catalogue.entries[entry].krate,
            program.catalogue.entries[entry].range.clone(),
        );
        let text = &program.catalogue.crates[&krate].source.text;
        let tokens = lexer::lex_part(text, range)?;
        // A member comes after its impl, and goes with it if that is expanded.
        let last = search.calls.last().filter(|call| call.krate == krate);
        let done_until = last.map_or(0, |call| call.range.end);
        let mut finder = Finder {
            program,
            entry,
            krate,
            text,
            tokens: &tokens,
            search: &mut search,
            done_until,
        };
        walk(&tokens, &mut |cursor, place| finder.visit(cursor, place));
    }
    Ok(search)
}

impl Program<'_> {
    fn export(&self, entry: EntryId) -> Option<(CrateId, &Export)> {
        let entry = &self.catalogue.entries[entry];
        let exports = self.procedural.0.get(&entry.krate)?;
        Some((entry.krate, exports.iter().find(|it| entry.macro_name() == Some(&it.name))?))
    }

    pub(super) fn has_procedural_call(&self, entry: EntryId) -> bool {
        self.reached.macros_in(entry).any(|it| self.export(it).is_some())
    }
}

/// A path that names a procedural macro.
struct Named<'a> {
    owner: CrateId,
    export: &'a Export,
    path: &'a [Token],
    is_ambiguous: bool,
}

struct Finder<'a, 's> {
    program: &'a Program<'a>,
    entry: EntryId,
    krate: CrateId,
    text: &'a Text,
    tokens: &'a [Token],
    search: &'s mut Search,
    done_until: usize,
}

impl<'a> Finder<'a, '_> {
    fn visit(&mut self, cursor: Cursor<'a>, place: &Surroundings) {
        if cursor.token().range.start < self.done_until || place.is_quoted() {
            return;
        }
        let goes_on =
            |it: &Token| it.is("::") || it.is("$") || it.word().is_some() && !is_keyword(it);
        if Attribute::at(cursor.rest).is_some() && cursor.attributes_before().is_empty() {
            self.attributes(cursor, place);
        } else if !cursor.before.last().is_some_and(goes_on)
            && let Some(named) = self.named(cursor.rest, Kind::FunctionLike)
            && let [bang, arguments, ..] = &cursor.rest[named.path.len()..]
            && bang.is("!")
            && arguments.group().is_some()
        {
            self.invocation(cursor, place, &named);
        }
    }

    /// By the path that `tokens` begin with.
    fn named(&self, tokens: &'a [Token], kind: Kind) -> Option<Named<'a>> {
        let (path, length) = path_at(tokens);
        let meant = self.program.reached.macros[&self.entry].get(&path)?;
        let mut exports =
            meant.iter().filter_map(|&it| self.program.export(it)).filter(|it| it.1.kind == kind);
        let (owner, export) = exports.next()?;
        let is_defined_here = |tokens: &[&Token]| {
            tokens[0].is("macro_rules") && path == [tokens[2].word().unwrap_or_default()]
        };
        let has_namesake = meant.iter().any(|&it| self.program.export(it).is_none())
            || flatten(self.tokens).windows(3).any(is_defined_here);
        let is_ambiguous = exports.next().is_some() || kind == Kind::FunctionLike && has_namesake;
        Some(Named { owner, export, path: &tokens[..length], is_ambiguous })
    }

    fn derives(&self, meta: &'a [Token]) -> Vec<Named<'a>> {
        let list =
            meta.last().and_then(Token::group).filter(|_| is_derive(meta)).unwrap_or_default();
        split_commas(list).filter_map(|path| self.named(path, Kind::Derive)).collect()
    }

    fn source(&self, range: Range<usize>) -> &'a str {
        &self.text.as_str()[range]
    }

    /// With the value of each `line!` and `column!`, since a macro's output has no places of its own.
    fn code(&self, range: Range<usize>) -> String {
        let (mut code, mut done) = (String::new(), range.start);
        walk(self.tokens, &mut |cursor, place| {
            if let Some((call, at)) =
                standard_call(cursor).filter(|(_, at)| range.contains(&at.start))
                && place.definitions.is_empty()
                && !place.is_quoted()
                && let Some((line, column)) =
                    self.text.origin(at.start).map(|it| it.line_and_column())
                && let Some((_, value)) =
                    [("line", line), ("column", column)].iter().find(|it| it.0 == call.name)
                && call.arguments.is_empty()
            {
                code += &format!("{}{value}u32", self.source(done..at.start));
                done = at.end;
            }
        });
        code + self.source(done..range.end)
    }

    fn refuse(&mut self, named: &Named, why: &'static str) {
        let at = self.text.origin(range_of(named.path).end - 1);
        self.search.refusals.push(Refusal {
            at,
            owner: named.owner,
            name: named.export.name.clone(),
            why,
        });
    }

    /// Refuses a call of these `tokens` that cannot be expanded where it is.
    fn admits(&mut self, named: &Named, tokens: &[Token], place: &Surroundings) -> bool {
        let catalogue = self.program.catalogue;
        let quotes = |&id: &EntryId| {
            let entry = &catalogue.entries[id];
            let text = catalogue.crates[&entry.krate].source.text.as_str();
            entry.defines_macro() && text[entry.range.clone()].contains("stringify")
        };
        let why = if named.is_ambiguous {
            AMBIGUOUS
        } else if !place.definitions.is_empty() && flatten(tokens).iter().any(|it| it.is("$")) {
            IN_RULES
        } else if place.invocations.iter().flat_map(|name| catalogue.named(name)).any(quotes) {
            QUOTED
        } else {
            return true;
        };
        self.refuse(named, why);
        false
    }

    fn add(
        &mut self,
        requests: Vec<Request>,
        range: Range<usize>,
        position: Position,
        run: &[Attribute],
    ) -> &mut Call {
        let guards =
            run.iter().filter(|it| it.name() == "cfg").map(|it| self.source(it.range.clone()));
        let (guards, context) = (guards.collect(), self.source(range_of(self.tokens)).into());
        let line_break =
            line_break_at(self.text.as_str(), run.first().map_or(range.start, |it| it.range.start));
        self.done_until = range.end;
        let (calls, krate) = (&mut self.search.calls, self.krate);
        calls.push(Call {
            krate,
            requests,
            range,
            position,
            guards,
            line_break,
            edits: Vec::new(),
            context,
        });
        calls.last_mut().expect("it has just been added")
    }

    fn invocation(&mut self, cursor: Cursor<'a>, place: &Surroundings, named: &Named) {
        let (call, after) = cursor.rest.split_at(named.path.len() + 2);
        if !self.admits(named, call, place) {
            return;
        }
        let (group, run) = (&call[call.len() - 1], cursor.attributes_before());
        let is_block = |token: &Token| token.inside(Delimiter::Brace).is_some();
        let starts =
            !run.is_empty() || cursor.before.last().is_none_or(|it| it.is(";") || is_block(it));
        let semicolon = after.first().filter(|it| it.is(";"));
        let is_followed = after.first().is_some_and(|it| !it.is(".") && !it.is("?") && !it.is(","));
        let position = match (starts, place.in_block || place.in_macro()) {
            // The macro around it may put an operator beside its tokens.
            _ if !place.invocations.is_empty() && run.is_empty() => Position::Value(true),
            (true, false) => Position::Items,
            (true, true) if semicolon.is_some() || is_block(group) && is_followed => {
                Position::Statements(true)
            }
            (true, true) if after.is_empty() => Position::Statements(false),
            _ => Position::Value(!is_alone(cursor.before, after)),
        };
        let is_value = matches!(position, Position::Value(_));
        let (mut range, run) = (range_of(call), if is_value { &[][..] } else { &run });
        if !is_value {
            range = run.first().map_or(range.start, |it| it.range.start)
                ..semicolon.map_or(range.end, |it| it.range.end);
        }
        let request = named.request("", &self.code(group.range.start + 1..group.range.end - 1));
        self.add(vec![request], range, position, run);
    }

    /// As in the compiler, the first attribute that is a macro sees the others unexpanded.
    fn attributes(&mut self, cursor: Cursor<'a>, place: &Surroundings) {
        let (run, _) = Attribute::run(cursor.rest, false);
        for attribute in run.iter().filter(|it| it.name() == "cfg_attr") {
            for meta in split_commas(attribute.arguments()).skip(1) {
                let named = self.derives(meta).into_iter().chain(self.named(meta, Kind::Attribute));
                named.collect::<Vec<_>>().iter().for_each(|named| self.refuse(named, UNDER_CFG));
            }
        }
        let first = run
            .iter()
            .enumerate()
            .find_map(|(at, it)| Some((at, self.named(it.meta, Kind::Attribute)?)));
        let before = &run[..first.as_ref().map_or(run.len(), |(at, _)| *at)];
        let derives: Vec<_> = before.iter().flat_map(|it| self.derives(it.meta)).collect();
        let Some(named) = derives.first().or(first.as_ref().map(|(_, named)| named)) else {
            return;
        };
        let Some(item) = Item::at(cursor.rest) else {
            return self
                .refuse(named, if place.definitions.is_empty() { NO_ITEM } else { IN_RULES });
        };
        if derives.iter().any(|named| !self.admits(named, item.tokens, place)) {
            return;
        }
        if !derives.is_empty() {
            self.derive(&derives, before, &item);
        } else if let Some((at, named)) = &first
            && self.admits(named, item.tokens, place)
        {
            self.attribute(named, &run[*at], &item);
        }
    }

    fn attribute(&mut self, named: &Named, own: &Attribute, item: &Item) {
        let arguments = own.meta.get(named.path.len()).filter(|it| it.group().is_some());
        let arguments =
            arguments.map_or("", |it| self.source(it.range.start + 1..it.range.end - 1));
        let request = named.request(arguments, &self.input(item, |it| it.range == own.range));
        self.add(vec![request], range_of(item.tokens), Position::Items, &item.attributes);
    }

    fn derive(&mut self, derives: &[Named], lists: &[Attribute], item: &Item) {
        let mut inner = Vec::new();
        walk(item.tokens, &mut |cursor, _| inner.extend(Attribute::at(cursor.rest)));
        let start = range_of(item.rest).start;
        if inner.iter().any(|it| it.range.start > start && it.name().starts_with("cfg")) {
            return self.refuse(&derives[0], UNDER_CFG);
        }
        let is_helper = |it: &&Attribute| {
            derives.iter().flat_map(|named| &named.export.helpers).any(|name| name == it.name())
        };
        let mut edits: Vec<_> =
            inner.iter().filter(is_helper).map(|it| (it.range.clone(), String::new())).collect();
        for list in lists.iter().filter(|it| !self.derives(it.meta).is_empty()) {
            let paths = split_commas(list.meta.last().and_then(Token::group).unwrap_or_default());
            let left: Vec<_> = paths
                .filter(|it| self.named(it, Kind::Derive).is_none())
                .map(|it| self.source(range_of(it)))
                .collect();
            let shorter = if left.is_empty() {
                String::new()
            } else {
                format!("#[derive({})]", left.join(", "))
            };
            edits.push((list.range.clone(), shorter));
        }
        // A derive sees the lists that follow its own.
        let request = |named: &Named| {
            let own = range_of(named.path).start;
            named.request("", &self.input(item, |it| is_derive(it.meta) && it.range.start < own))
        };
        let (requests, end) = (derives.iter().map(request).collect(), range_of(item.tokens).end);
        self.add(requests, end..end, Position::Items, &item.attributes).edits = edits;
    }

    /// The item as a macro gets it: without its `cfg`s, and those attributes that are `left_out`.
    fn input(&self, item: &Item, left_out: impl Fn(&Attribute) -> bool) -> String {
        let kept = item.attributes.iter().filter(|it| it.name() != "cfg" && !left_out(it));
        let rest = range_of(Attribute::run(item.tokens, false).1);
        Vec::from_iter(kept.map(|it| it.range.clone()).chain([rest]).map(|it| self.code(it)))
            .join("\n")
    }
}

impl Named<'_> {
    fn request(&self, arguments: &str, input: &str) -> Request {
        Request {
            owner: self.owner,
            export: self.export.clone(),
            arguments: arguments.into(),
            input: input.into(),
        }
    }
}

/// Whether what is between them is a whole element of a list, or all of a `let`'s value.
fn is_alone(before: &[Token], after: &[Token]) -> bool {
    let starts = match before {
        [.., name, sign] if sign.is("=") => name.word().is_some(),
        _ => before.last().is_none_or(|it| it.is(",")),
    };
    starts && after.first().is_none_or(|it| it.is(",") || it.is(";"))
}

/// Also by its whole path, as a macro's output has it.
fn is_derive(meta: &[Token]) -> bool {
    meta.len() >= 2 && starts_with(&meta[meta.len() - 2..], &["derive"])
}
