//! Puts a problem from the browser into the crate it already has, or into a new one.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use cargo_metadata::Package;
use tiltyard_judge::show;

use super::create::{self, Made};
use super::home;
use super::id::Id;
use super::manifest::Details;
use super::samples::{self, Added, Sample};
use super::task::Task;
use super::templates::{self, Templates};
use crate::settings::Settings;
use crate::workspace::{self, PROBLEM_PREFIX, Workspace};
use crate::{files, terminal};

const NEEDS_A_DIALOGUE: &str =
    "it is interactive: have `main` call `tiltyard_core::run_interactive`";

/// Its texts are single lines that are safe to show.
pub struct Imported {
    pub id: String,
    pub package: String,
    folder: PathBuf,
    title: String,
    /// Its crate was made just now.
    is_new: bool,
    new_samples: usize,
    /// What the contestant has to see to by hand.
    pub cautions: Vec<String>,
}

impl Imported {
    pub fn summary(&self) -> String {
        let Self { folder, title, is_new, new_samples, .. } = self;
        let (verb, samples) = if *is_new { ("made", "samples") } else { ("kept", "new samples") };
        format!("{verb} {}  {title}  ({samples}: {new_samples})", terminal::path(folder))
    }
}

pub fn import(task: &Task, templates: &Templates) -> Result<Imported> {
    let workspace = create::workspace()?;
    let mut imported = match home::find(&workspace, task) {
        Some(package) => update(&workspace, package, task)?,
        None => create(&workspace, task, templates)?,
    };
    let cautions = task.cautions().into_iter().chain(imported.cautions);
    imported.cautions = cautions.map(|caution| show::line(&caution, 300)).collect();
    Ok(imported)
}

fn create(workspace: &Workspace, task: &Task, templates: &Templates) -> Result<Imported> {
    let details = task.details();
    let template = templates.for_problem(workspace, &details)?;
    let origin = details.origin();
    let wanted = origin.as_ref().map_or_else(|| Id::of_name(&task.name), |it| it.id());
    let mut ids = [wanted.clone()].into_iter().chain(origin.map(|it| it.id_with_site()));
    let free = ids.find(|id| create::obstacle(workspace, id).is_none());
    let id = free.unwrap_or_else(|| wanted.tagged(&task.identity()));
    let Made { folder, samples, mut cautions } =
        create::create(workspace, &id, &template, &details, &task.tests)?;
    if id != wanted {
        cautions.push(format!("the ID {wanted} is taken by another problem"));
    }
    if details.is_interactive && !template.mentions("run_interactive") {
        cautions.push(format!("{NEEDS_A_DIALOGUE}, or start again with --template interactive"));
    }
    cautions.extend(decimals_caution(task).filter(|_| !template.manifest.has_tolerance()));
    let (id, package, title) = (id.to_string(), format!("{PROBLEM_PREFIX}{id}"), title(task));
    Ok(Imported { id, package, folder, title, is_new: true, new_samples: samples, cautions })
}

fn update(workspace: &Workspace, package: &Package, task: &Task) -> Result<Imported> {
    let folder = workspace::folder(package);
    let Added { count, mut cautions } = samples::add(&folder, &task.tests)?;
    let (kept, sent) = (Details::of(package), task.details());
    if !fill_in_blank_manifest(workspace, package, &sent)? {
        cautions.extend(limits_caution(&kept, &sent));
    }
    if sent.is_interactive && !kept.is_interactive {
        cautions.push(format!(
            "{NEEDS_A_DIALOGUE}, and see that [package.metadata.tiltyard] has `interactive = true`"
        ));
    }
    let has_tolerance = Settings::sound_part_of(package).tolerance.is_some();
    cautions.extend(decimals_caution(task).filter(|_| !has_tolerance));
    let (id, title) = (workspace::id(package).to_string(), title(task));
    let package = package.name.to_string();
    Ok(Imported { id, package, folder, title, is_new: false, new_samples: count, cautions })
}

fn title(task: &Task) -> String {
    show::line(&task.name, 80)
}

fn decimals_caution(task: &Task) -> Option<String> {
    let decimal = task.tests.iter().find_map(Sample::decimal)?;
    (!task.details().is_interactive).then(|| {
        format!(
            "its answers have decimals, like {}: if the statement allows an error, put it under \
             [package.metadata.tiltyard] in Cargo.toml, as in `tolerance = 1e-6`",
            show::line(decimal, 30)
        )
    })
}

/// Whether the manifest was still as `new ID` wrote it. Any other stays as it is.
fn fill_in_blank_manifest(
    workspace: &Workspace,
    package: &Package,
    sent: &Details,
) -> Result<bool> {
    let path = package.manifest_path.as_std_path();
    let text = fs::read_to_string(path)?;
    let Ok(id) = Id::parse(&package.name) else { return Ok(false) };
    let blank = Details { url: Details::of(package).url, ..Details::default() };
    let mut manifests = templates::all(workspace).map(|template| template.manifest);
    let Some(manifest) = manifests.find(|it| it.text(&id, &blank).is_ok_and(|it| it == text))
    else {
        return Ok(false);
    };
    files::write(path, &manifest.text(&id, sent)?)?;
    Ok(true)
}

fn limits_caution(kept: &Details, sent: &Details) -> Option<String> {
    let limits = [("s", sent.seconds, kept.seconds), ("MB", sent.megabytes, kept.megabytes)];
    let differing = limits.into_iter().filter(|(_, sent, kept)| sent != kept);
    let differing: Vec<_> =
        differing.filter_map(|(unit, sent, _)| Some(format!("{} {unit}", sent?))).collect();
    let limits = differing.join(" and ");
    (!limits.is_empty())
        .then(|| format!("the judge allows {limits}; Cargo.toml differs, and is left as is"))
}
