//! Follows `mod` and `include!` from a crate's root, leaving out what its features turn off.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use proc_macro2::Delimiter;
use syn::spanned::Spanned;

use super::attributes::Attributes;
use super::builtins;
use super::config::CrateConfig;
use super::extents;
use super::generators::Generators;
use super::report::LoadReport;
use crate::cfg::Predicate;
use crate::graph::CrateKind;
use crate::source::edits::Edits;
use crate::source::lexer;
use crate::source::text::{Text, line_break_at, line_end};
use crate::source::tokens::{self, Attribute, Token, range_of};
use crate::source::walk::{Cursor, Surroundings, walk};

/// Deeper than this, files are taken to include each other without end.
const MAX_DEPTH: usize = 64;

pub fn flatten_crate(config: &CrateConfig, report: &mut LoadReport) -> Result<Text> {
    let root = config.krate.target.src_path.as_std_path();
    let mut loader = Loader { config, report, generators: Generators::default(), depth: 0 };
    Ok(loader.file(root, None)?.unwrap_or_default())
}

/// Once more for a crate that macros have added to, whose output may test its features.
pub fn flatten_output(config: &CrateConfig, text: &Text, report: &mut LoadReport) -> Result<Text> {
    let root = config.krate.target.src_path.as_std_path();
    let mut loader = Loader { config, report, generators: Generators::default(), depth: 0 };
    let folder = Folder { base: root.with_file_name(""), stem: None };
    Ok(loader.text(text, root, folder)?.unwrap_or_default())
}

/// Where a module's children are looked for.
#[derive(Clone)]
struct Folder {
    /// What `#[path]` is relative to.
    base: PathBuf,
    /// In `a.rs`, as opposed to `a/mod.rs`, plain children are one folder further down.
    stem: Option<String>,
}

impl Folder {
    fn child(&self, name: &str) -> PathBuf {
        self.base.join(self.stem.as_deref().unwrap_or_default()).join(name)
    }
}

struct Loader<'a> {
    config: &'a CrateConfig<'a>,
    report: &'a mut LoadReport,
    generators: Generators,
    depth: usize,
}

impl Loader<'_> {
    /// Gives nothing for a file that turns itself off with `#![cfg]`.
    fn file(&mut self, path: &Path, stem: Option<&str>) -> Result<Option<Text>> {
        self.report.files.push(path.to_owned());
        let folder = Folder { base: path.with_file_name(""), stem: stem.map(str::to_owned) };
        self.text(&Text::read(path)?, path, folder)
    }

    fn text(&mut self, text: &Text, path: &Path, folder: Folder) -> Result<Option<Text>> {
        if self.depth == MAX_DEPTH {
            bail!("{}: modules or includes go round in a circle", path.display());
        }
        let tokens = lexer::skim(text)?;
        let attributes = Attributes { config: self.config, text };
        if attributes.condition(&Attribute::run(&tokens, true).0) == Predicate::Known(false) {
            return Ok(None);
        }
        self.depth += 1;
        let mut file = OpenFile {
            text,
            path,
            attributes,
            folders: HashMap::from([(None, folder)]),
            tokens: &tokens,
            edits: Edits::default(),
            done_until: 0,
        };
        let mut outcome = Ok(());
        walk(&tokens, &mut |cursor, place| {
            if outcome.is_ok()
                && cursor.token().range.start >= file.done_until
                && !place.is_quoted()
            {
                outcome = file.visit(self, cursor, place);
            }
        });
        self.depth -= 1;
        outcome.map(|()| Some(file.edits.apply(text, &tokens).trimmed()))
    }
}

struct OpenFile<'a> {
    text: &'a Text,
    path: &'a Path,
    attributes: Attributes<'a>,
    /// By the offset of an inline module's body; `None` is the file itself.
    folders: HashMap<Option<usize>, Folder>,
    tokens: &'a [Token],
    edits: Edits,
    done_until: usize,
}

impl OpenFile<'_> {
    fn visit(&mut self, loader: &mut Loader, cursor: Cursor, place: &Surroundings) -> Result<()> {
        if let Some(attribute) = Attribute::at(cursor.rest) {
            self.attribute(&attribute, cursor, place);
        } else if !place.definitions.is_empty() {
        } else if let Some(definition) = cursor.definition() {
            loader.generators.define(&definition, self.text);
        } else if let Some(module) = cursor.module() {
            let outer = self.folder(place);
            let chosen = self.paths(cursor).into_iter().next();
            let name = module.name.word().unwrap_or_default();
            let base = chosen.map_or_else(|| outer.child(name), |(_, path)| outer.base.join(path));
            self.folders.insert(Some(module.body.range.start), Folder { base, stem: None });
        } else if let [keyword, name, end, ..] = cursor.rest
            && keyword.is("mod")
            && end.is(";")
        {
            self.module_file(loader, cursor, place, name)?;
        } else if let Some((call, range)) = builtins::standard_call(cursor)
            && call.name == "include"
            && let Some(path) = loader.config.path(call.arguments)
        {
            let path = self.path.with_file_name("").join(path);
            let included = loader.file(&path, None)?.unwrap_or_default();
            self.splice(cursor, place, range, &included)?;
        } else if let Some(call) =
            cursor.invocation().filter(|_| !place.in_block && !place.in_macro())
            && let Some(expansion) = loader.generators.expand(cursor, self.text)
        {
            let items = loader.text(&expansion, self.path, self.folder(place))?.unwrap_or_default();
            self.splice(cursor, place, call.range, &items)?;
        }
        Ok(())
    }

    fn attribute(&mut self, attribute: &Attribute, cursor: Cursor, place: &Surroundings) {
        if place.in_macro() {
            // A macro may read the doc comments it is given, but not those in its own rules.
            let is_comment = !self.text.as_str()[attribute.range.clone()].starts_with('#');
            let is_library = self.attributes.config.krate.kind == CrateKind::Library;
            if is_comment && is_library && !place.definitions.is_empty() {
                self.edits.remove(attribute.range.clone());
            }
            return;
        }
        let (run, after) = Attribute::run(cursor.rest, attribute.is_inner);
        if self.attributes.condition(&run) == Predicate::Known(false) {
            let start = attribute.range.start;
            let end = || extents::end(cursor, place, self.tokens, self.text.as_str());
            match (!attribute.is_inner).then(end).flatten() {
                Some(end) => {
                    let next = after.iter().find(|token| token.range.start >= end);
                    self.done_until = next.filter(|it| it.is(",")).map_or(end, |it| it.range.end);
                    self.edits.remove_with_comments(start..self.done_until);
                    return;
                }
                None if attribute.is_inner => {
                    self.done_until = range_of(cursor.rest).end;
                    return self.edits.replace(start..self.done_until, "#![cfg(any())]");
                }
                None => {}
            }
        }
        for attribute in &run {
            self.attributes.settle(attribute, &mut self.edits);
            self.done_until = attribute.range.end;
        }
    }

    fn folder(&self, place: &Surroundings) -> Folder {
        let known = |body: Option<usize>| self.folders.get(&body);
        let innermost = place.modules.last().and_then(|it| known(Some(it.body.range.start)));
        innermost.unwrap_or(&self.folders[&None]).clone()
    }

    /// The `#[path]`s of the module at `cursor`, each with the condition under which it holds.
    fn paths(&self, cursor: Cursor) -> Vec<(Predicate, String)> {
        let effects = self.attributes.effects(&cursor.item_head().1);
        let paths = effects.into_iter().filter(|effect| effect.is("path"));
        paths.filter_map(|it| Some((it.when, it.meta.get(2)?.string()?))).collect()
    }

    /// Replaces `mod name;` by the module itself, once for each file that the judge may choose.
    fn module_file(
        &mut self,
        loader: &mut Loader,
        cursor: Cursor,
        place: &Surroundings,
        name: &Token,
    ) -> Result<()> {
        let (source, folder) = (self.text.as_str(), self.folder(place));
        let word = name.word().unwrap_or_default();
        let mut choices: Vec<_> = self
            .paths(cursor)
            .into_iter()
            .map(|(when, path)| (when, folder.base.join(path), None))
            .collect();
        choices.push(match folder.child(&format!("{word}.rs")) {
            flat if flat.is_file() => (Predicate::Known(true), flat, Some(word)),
            _ => (Predicate::Known(true), folder.child(word).join("mod.rs"), None),
        });

        let (start, run) = cursor.item_head();
        let whole = run.first().map_or(start, |first| first.range.start)..cursor.rest[2].range.end;
        let line_break = line_break_at(source, start);
        let (mut modules, mut none_earlier) = (Text::default(), Vec::new());
        for (when, path, stem) in choices {
            let chosen = Predicate::All(none_earlier.iter().chain([&when]).cloned().collect());
            let chosen = loader.config.simplify(&chosen);
            none_earlier.push(Predicate::Not(Box::new(when)));
            if chosen == Predicate::Known(false) || !path.is_file() {
                continue;
            }
            let Some(body) = loader.file(&path, stem)? else {
                self.edits.remove_with_comments(whole);
                return Ok(());
            };
            if modules.len() > 0 {
                let is_global = |it: &&Attribute| it.name() == "macro_use";
                let macro_use = run.iter().find(is_global).map_or("", |_| "#[macro_use]\n");
                let condition = self.attributes.condition(&run);
                modules.push_str(
                    &format!("\n#[cfg({condition})]\n{macro_use}").replace("#[cfg(all())]\n", ""),
                );
            }
            if chosen != Predicate::Known(true) {
                modules.push_str(&format!("#[cfg({chosen})]{line_break}"));
            }
            modules.push_part(self.text, start..name.range.end);
            modules.push(&module_body(&body));
            if source[whole.end..line_end(source, whole.end)].trim().is_empty() {
                modules.push_str(&format!(" // mod {word}"));
            }
        }
        if modules.len() > 0 {
            self.edits.replace(start..whole.end, modules);
        }
        Ok(())
    }

    /// Puts `contents` in place of the invocation at `cursor`, whose whole range is `call`.
    fn splice(
        &mut self,
        cursor: Cursor,
        place: &Surroundings,
        call: Range<usize>,
        contents: &Text,
    ) -> Result<()> {
        let earlier = cursor.before.partition_point(|token| token.range.start < call.start);
        let head = Cursor::new(&cursor.before[..earlier], earlier);
        let semicolon = cursor.rest.get(3).filter(|token| token.is(";"));
        let is_initializer = head.follows("=") && semicolon.is_some();
        let tokens = lexer::lex(contents)?;
        self.done_until = call.end;

        let starts_item = head.before.last().is_none_or(|last| {
            last.is(";")
                || last.inside(Delimiter::Brace).or(last.inside(Delimiter::Bracket)).is_some()
        });
        let ends_item = semicolon.is_some() || cursor.rest[2].inside(Delimiter::Brace).is_some();
        if place.in_block || !starts_item || !ends_item {
            let is_whole =
                is_initializer || tokens.len() == 1 || (earlier == 0 && cursor.rest.len() == 3);
            let mut expression = Text::from(if is_whole { "" } else { "(" });
            expression.push_part(contents, range_of(&tokens));
            expression.push_str(if is_whole { "" } else { ")" });
            self.edits.replace(call, expression);
            return Ok(());
        }

        // A `cfg` that stood on the invocation has to stand on each of its items.
        let condition = self.attributes.condition(&head.attributes_before());
        let mut guards = Edits::default();
        if condition != Predicate::Known(true) {
            let file: syn::File = tokens::parse(contents)?;
            for item in file.items.iter().skip(1) {
                guards.insert(item.span().byte_range().start, format!("#[cfg({condition})]\n"));
            }
        }
        let mut items = guards.apply(contents, &tokens);
        if range_of(&tokens).end < contents.len() {
            items.end_line();
        }
        let whole = call.start..semicolon.map_or(call.end, |it| it.range.end);
        match head.attributes_before().first() {
            _ if !tokens.is_empty() => self.edits.replace(whole, items),
            first => self.edits.remove(first.map_or(whole.start, |it| it.range.start)..whole.end),
        }
        Ok(())
    }
}

/// A file keeps its own indentation: that saves bytes, and leaves multi-line strings as they are.
pub fn module_body(file: &Text) -> Text {
    let mut body = Text::from(" {\n");
    body.push(file);
    body.end_line();
    body.push_str("}");
    body
}
