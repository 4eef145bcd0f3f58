//! What is known of a problem, and the `Cargo.toml` that says it.

use anyhow::Result;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::id::Id;
use super::origin::Origin;
use crate::problem::Problem;
use crate::settings::Settings;
use crate::settings::edit::{quoted, set, table};

#[derive(Default)]
pub struct Details {
    /// One short line, with no control characters.
    pub title: Option<String>,
    pub url: Option<String>,
    pub seconds: Option<f64>,
    pub megabytes: Option<f64>,
    pub is_interactive: bool,
    pub has_tolerance: bool,
}

impl Details {
    /// A mistake in one problem's settings must not stop work on another.
    pub(super) fn of(problem: &Problem) -> Self {
        let (title, settings) = match problem.whole_crate() {
            Some(it) => (it.package.description.clone(), Settings::sound_part_of(&it.package)),
            None => (None, problem.kept().map(|kept| kept.settings).unwrap_or_default()),
        };
        Self {
            title: title.or(settings.title),
            has_tolerance: settings.tolerance.is_some(),
            url: settings.url,
            seconds: settings.time_limit_seconds,
            megabytes: settings.memory_limit_mb.map(f64::from),
            is_interactive: settings.interactive,
        }
    }

    /// Each key, with its value as TOML.
    pub(super) fn as_settings(&self) -> [(&'static str, Option<String>); 5] {
        [
            ("title", self.title.as_deref().map(quoted)),
            ("url", self.url.as_deref().map(quoted)),
            ("time-limit-seconds", self.seconds.map(|it| it.to_string())),
            ("memory-limit-mb", self.megabytes.map(|it| it.to_string())),
            ("interactive", self.is_interactive.then(|| "true".into())),
        ]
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
        let [_title, _url, rest @ ..] = details.as_settings();
        for (key, value) in rest {
            value.map(|value| set(settings, key, &value)).transpose()?;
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

/// With no text, the key goes: it is a placeholder, or belongs to another problem.
fn set_text(table: &mut dyn TableLike, key: &str, text: Option<&str>) -> Result<()> {
    let Some(text) = text else {
        table.remove(key);
        return Ok(());
    };
    set(table, key, &quoted(text))
}
