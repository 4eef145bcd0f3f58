//! Adds to a problem's settings, and keeps the rest of their file as it is.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tiltyard_judge::text;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::{files, terminal};

/// What the templates say after a limit that is only their default.
const ASSUMED: &str = "# Assumed";

/// Not written yet.
pub struct Edited {
    pub file: PathBuf,
    pub text: String,
    /// Each line that was set.
    pub changes: Vec<String>,
}

/// Sets the keys that are missing or only assumed, to values that are given as TOML. The settings
/// are under `tables` in a `file` that need not exist.
pub fn fill_in(
    (file, tables): (PathBuf, &[&str]),
    values: &[(&str, Option<String>)],
) -> Result<Edited> {
    let saved = files::saved_as(&file);
    let old = saved.as_deref().map(text::read).transpose()?.unwrap_or_default();
    let file = saved.unwrap_or(file);
    let document = text::decode(&old).parse::<DocumentMut>();
    let mut document =
        document.with_context(|| format!("cannot read {}", terminal::path(&file)))?;
    let tables = if document.contains_key("package") { super::MANIFEST_TABLES } else { tables };
    let top: &mut dyn TableLike = document.as_table_mut();
    let settings = tables.iter().try_fold(top, |outer, key| table(outer, key))?;
    let mut changes = Vec::new();
    for (key, value) in values {
        let comment = |item: &Item| Some(item.as_value()?.decor().suffix()?.as_str()?.to_owned());
        let is_open = settings
            .get(key)
            .is_none_or(|item| comment(item).is_some_and(|it| it.contains(ASSUMED)));
        if let (Some(value), true) = (value, is_open) {
            set(settings, key, value)?;
            changes.push(format!("{key} = {value}"));
        }
    }
    Ok(Edited { file, text: document.to_string(), changes })
}

pub fn table<'a>(outer: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike> {
    let mut empty = Table::new();
    empty.set_implicit(true);
    let item = outer.entry(key).or_insert(empty.into());
    item.as_table_like_mut().with_context(|| format!("`{key}` in the manifest is not a table"))
}

/// Takes the value as TOML, so that it is written just so.
pub fn set(table: &mut dyn TableLike, key: &str, value: &str) -> Result<()> {
    *table.entry(key).or_insert(Item::None) = value.parse::<Value>()?.into();
    Ok(())
}

pub fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
