//! What is known of a problem, and the `Cargo.toml` that says it.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::id::Id;
use super::origin::Origin;
use crate::settings::Settings;

#[derive(Default)]
pub struct Details {
    /// One short line, with no control characters.
    pub title: Option<String>,
    pub url: Option<String>,
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub is_interactive: bool,
}

impl Details {
    pub(super) fn of(package: &cargo_metadata::Package) -> Self {
        let settings = Settings::sound_part_of(package);
        Self {
            title: package.description.clone(),
            url: settings.url,
            seconds: settings.time_limit_seconds,
            megabytes: settings.memory_limit_mb.map(f64::from),
            is_interactive: settings.interactive,
        }
    }

    pub(super) fn origin(&self) -> Option<Origin> {
        Origin::of(self.url.as_ref()?, self.title.as_deref().unwrap_or_default())
    }
}

/// A template's `Cargo.toml`.
pub struct Manifest(DocumentMut);

impl Manifest {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.parse()?))
    }

    /// A whole manifest, which names its package, replaces this one. Any other adds its keys.
    pub fn cover_with(&mut self, upper: Self) {
        match upper.0.get("package").and_then(|package| package.get("name")) {
            Some(_) => *self = upper,
            None => merge(&mut self.0, upper.0.into_table()),
        }
    }

    pub fn has_tolerance(&self) -> bool {
        let keys = ["package", "metadata", "tiltyard", "tolerance"];
        keys.into_iter().try_fold(self.0.as_item(), |item, key| item.get(key)).is_some()
    }

    /// With one problem's name and details. The template's limits stand in for unknown ones.
    pub fn text(&self, id: &Id, details: &Details) -> Result<String> {
        let mut document = self.0.clone();
        let package = table(document.as_table_mut(), "package")?;
        set_text(package, "name", Some(&id.package_name()))?;
        set_text(package, "description", details.title.as_deref())?;
        let settings = table(table(package, "metadata")?, "tiltyard")?;
        set_text(settings, "url", details.url.as_deref())?;
        for (key, limit) in
            [("time-limit-seconds", details.seconds), ("memory-limit-mb", details.megabytes)]
        {
            if let Some(limit) = limit {
                set(settings, key, &limit.to_string())?;
            }
        }
        if details.is_interactive {
            set(settings, "interactive", "true")?;
        }
        Ok(document.to_string())
    }
}

/// Sections are merged. Any other key is replaced whole, so a dependency never has two sources.
fn merge(lower: &mut Table, upper: Table) {
    for (key, item) in upper {
        match (lower.get_mut(&key), item) {
            (Some(Item::Table(lower)), Item::Table(upper)) if !lower.is_dotted() => {
                merge(lower, upper);
            }
            (_, mut item) => {
                if let Item::Table(section) = &mut item {
                    section.set_position(None);
                }
                lower.insert(&key, item);
            }
        }
    }
}

fn table<'a>(outer: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike> {
    let mut empty = Table::new();
    empty.set_implicit(true);
    let item = outer.entry(key).or_insert(empty.into());
    item.as_table_like_mut().with_context(|| format!("`{key}` in the template is not a table"))
}

/// With no text, the key goes: it is a placeholder, or belongs to another problem.
fn set_text(table: &mut dyn TableLike, key: &str, text: Option<&str>) -> Result<()> {
    let Some(text) = text else {
        table.remove(key);
        return Ok(());
    };
    set(table, key, &TomlStringBuilder::new(text).as_basic().to_toml_value())
}

/// Takes the value as TOML, so that it is written just so.
fn set(table: &mut dyn TableLike, key: &str, value: &str) -> Result<()> {
    *table.entry(key).or_insert(Item::None) = value.parse::<Value>()?.into();
    Ok(())
}
