//! What a new problem becomes in the current folder: a crate, or a lone file.

use anyhow::{Context, Result};

use super::create;
use super::lone::{self, Folder};
use super::templates::Templates;
use crate::problem::Finder;

pub enum Maker {
    Crates(Templates),
    Files(Folder),
}

impl Maker {
    /// Fails on a template that cannot be used now, and not once the user has gone to the browser.
    pub fn here(template: Option<&str>) -> Result<Self> {
        let Some(workspace) = Finder::default().workspace_here().context(create::NEEDS)? else {
            return Folder::new(std::env::current_dir()?, template).map(Self::Files);
        };
        match (create::check_for_the_core(&workspace), lone::binaries_folder()) {
            (Ok(()), _) => Templates::new(&workspace, template).map(Self::Crates),
            (Err(_), Some(folder)) => Folder::new(folder, template).map(Self::Files),
            (Err(error), None) => Err(error),
        }
    }
}
