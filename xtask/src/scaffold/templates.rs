//! Which template a problem gets: the one that a flag or the workspace names, or else the one that
//! suits it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::built_in::{self, ATCODER, CONTEST, INTERACTIVE};
use super::manifest::Details;
use super::template::Template;
use crate::files;
use crate::settings::WorkspaceSettings;
use crate::site::Site;
use crate::workspace::Workspace;

/// The files are read afresh for each problem, since a listener may run for hours.
pub struct Templates {
    name: Option<String>,
}

impl Templates {
    pub fn new(workspace: &Workspace, flag: Option<&str>) -> Result<Self> {
        let name = match flag {
            Some(name) => Some(name.to_string()),
            None => WorkspaceSettings::of(workspace.metadata())?.template,
        };
        if let Some(name) = &name {
            named(workspace, name)?;
        }
        Ok(Self { name })
    }

    pub fn for_problem(&self, workspace: &Workspace, details: &Details) -> Result<Template> {
        let is_on_atcoder = details.origin().is_some_and(|it| it.site == Site::AtCoder);
        let name = match &self.name {
            Some(name) => name,
            None if details.is_interactive => INTERACTIVE.name,
            None if is_on_atcoder => ATCODER.name,
            None => CONTEST.name,
        };
        named(workspace, name)
    }
}

/// Every template that a crate of this workspace may have been made from.
pub fn all(workspace: &Workspace) -> impl Iterator<Item = Template> {
    let users = users_names(workspace).into_iter().map(|name| named(workspace, &name));
    built_in::ALL.into_iter().map(Template::built_in).chain(users).flatten()
}

fn named(workspace: &Workspace, name: &str) -> Result<Template> {
    let built_in = built_in::ALL.into_iter().find(|it| it.name == name);
    let mut names = users_names(workspace);
    let folder = users_folder(workspace).join(name);
    match built_in {
        _ if names.contains(name) => {
            Template::built_in(built_in.unwrap_or(&CONTEST))?.with_files_of(&folder)
        }
        Some(built_in) => Template::built_in(built_in),
        None => {
            names.extend(built_in::ALL.map(|it| it.name.to_string()));
            bail!(
                "no template is called {name:?}: choose among {}, or make a folder in templates/",
                Vec::from_iter(names).join(", ")
            );
        }
    }
}

fn users_folder(workspace: &Workspace) -> PathBuf {
    workspace.root().join("templates")
}

fn users_names(workspace: &Workspace) -> BTreeSet<String> {
    let folders = files::children(&users_folder(workspace)).filter(|path| path.is_dir());
    folders.filter_map(|folder| Some(folder.file_name()?.to_str()?.into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_problem_a_dialogue_comes_before_the_judge() {
        let workspace = Workspace::load(None).unwrap();
        let templates = Templates { name: None };
        let atcoder = "https://atcoder.jp/contests/abc300/tasks/abc300_f";
        for (url, is_interactive, mark) in [
            (atcoder, false, "proconio"),
            (atcoder, true, "run_interactive"),
            ("https://codeforces.com/contest/1/problem/A", false, "run_contest"),
        ] {
            let details = Details { url: Some(url.into()), is_interactive, ..Details::default() };
            assert!(templates.for_problem(&workspace, &details).unwrap().mentions(mark), "{mark}");
        }
    }
}
