//! Puts a problem from the browser into the crate or beside the file that it already has, or makes one.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use tiltyard_judge::show;

use super::create::{self, Made};
use super::home;
use super::id::Id;
use super::lone::Folder;
use super::maker::Maker;
use super::manifest::Details;
use super::samples::{self, Added, Sample};
use super::task::Task;
use super::templates::{self, Templates};
use crate::problem::{Crate, Finder, Problem, SETTINGS_FILE};
use crate::settings::edit;
use crate::workspace::MANIFEST;
use crate::{files, terminal};

const NEEDS_A_DIALOGUE: &str =
    "it is interactive: have `main` call `tiltyard_core::run_interactive`";
const NEEDS_FLUSHING: &str = "it is interactive: flush the output after each line";

/// Its texts are single lines that are safe to show.
pub struct Imported {
    pub id: String,
    /// Its crate's folder, or its source file.
    pub path: PathBuf,
    title: String,
    /// It was made just now.
    is_new: bool,
    new_samples: usize,
    /// What the contestant has to see to by hand.
    pub cautions: Vec<String>,
}

impl Imported {
    fn new(id: &str, task: &Task, Made { path, samples, cautions }: Made) -> Self {
        Self {
            id: id.into(),
            path,
            title: title(task),
            is_new: true,
            new_samples: samples,
            cautions,
        }
    }

    pub fn summary(&self) -> String {
        let Self { path, title, is_new, new_samples, .. } = self;
        let (verb, samples) = if *is_new { ("made", "samples") } else { ("kept", "new samples") };
        format!("{verb} {}  {title}  ({samples}: {new_samples})", terminal::path(path))
    }
}

pub fn import(task: &Task, maker: &Maker) -> Result<Imported> {
    let (known, settings) = match maker {
        Maker::Crates(_) => (Finder::default().all()?, MANIFEST),
        Maker::Files(_) => (Finder::default().files_here()?, SETTINGS_FILE),
    };
    let mut imported = match (home::find(known, task), maker) {
        (Some(problem), _) => update(&problem, task, settings)?,
        (None, Maker::Crates(templates)) => create_crate(task, templates)?,
        (None, Maker::Files(folder)) => create_file(task, folder)?,
    };
    let cautions = task.cautions(settings).into_iter().chain(imported.cautions);
    imported.cautions = cautions.map(|caution| show::line(&caution, 300)).collect();
    Ok(imported)
}

/// The best first. The last is free whatever else there is.
fn ids(task: &Task) -> Vec<Id> {
    let origin = task.details().origin();
    let wanted = origin.as_ref().map_or_else(|| Id::of_name(&task.name), |it| it.id());
    let tagged = wanted.tagged(&task.identity());
    [Some(wanted), origin.map(|it| it.id_with_site()), Some(tagged)].into_iter().flatten().collect()
}

fn first_free(ids: &[Id], is_free: impl Fn(&Id) -> bool) -> &Id {
    ids.iter().find(|id| is_free(id)).unwrap_or(&ids[ids.len() - 1])
}

fn create_crate(task: &Task, templates: &Templates) -> Result<Imported> {
    let (workspace, details, ids) = (&create::workspace()?, task.details(), ids(task));
    let template = templates.for_problem(workspace, &details)?;
    let id = first_free(&ids, |id| create::obstacle(workspace, id).is_none());
    let mut made = create::create(workspace, id, &template, &details, &task.tests)?;
    if *id != ids[0] {
        made.cautions.push(format!("the ID {} is taken by another problem", ids[0]));
    }
    if details.is_interactive && !template.mentions("run_interactive") {
        made.cautions
            .push(format!("{NEEDS_A_DIALOGUE}, or start again with --template interactive"));
    }
    made.cautions
        .extend(decimals_caution(task, MANIFEST).filter(|_| !template.manifest.has_tolerance()));
    Ok(Imported::new(&id.to_string(), task, made))
}

fn create_file(task: &Task, folder: &Folder) -> Result<Imported> {
    let (details, mut names) = (task.details(), ids(task));
    let begun = names.iter().position(|id| folder.source(id).is_some() && folder.has_room_for(id));
    if let (Some(letter), None) = (task.letter(), begun) {
        names.insert(0, Id::of_name(letter));
    }
    let name = first_free(&names, |name| folder.has_room_for(name));
    let mut made = folder.create(name, &details, &task.tests)?;
    made.cautions.extend(details.is_interactive.then(|| NEEDS_FLUSHING.into()));
    made.cautions.extend(decimals_caution(task, SETTINGS_FILE));
    Ok(Imported::new(&terminal::path(&made.path), task, made))
}

/// `settings` is the name of their file.
fn update(problem: &Problem, task: &Task, settings: &str) -> Result<Imported> {
    let Added { count, mut cautions } = samples::add(&problem.cases_folder(), &task.tests)?;
    let (mut kept, sent) = (Details::of(problem), task.details());
    match problem.whole_crate() {
        Some(package) if fill_in_blank_manifest(package, kept.url.clone(), &sent)? => {}
        Some(_) => cautions.extend(limits_caution(&kept, &sent, settings)),
        None => {
            let edited = edit::fill_in(problem.settings_file(), &sent.as_settings())?;
            files::write(&edited.file, &edited.text)?;
            kept = Details::of(problem);
            cautions.extend(limits_caution(&kept, &sent, settings));
        }
    }
    if sent.is_interactive && !kept.is_interactive && problem.source().is_none() {
        cautions.push(format!(
            "{NEEDS_A_DIALOGUE}, and see that [package.metadata.tiltyard] has `interactive = true`"
        ));
    }
    cautions.extend(decimals_caution(task, settings).filter(|_| !kept.has_tolerance));
    let made = Made { path: problem.path(), samples: count, cautions };
    Ok(Imported { is_new: false, ..Imported::new(problem.id(), task, made) })
}

fn title(task: &Task) -> String {
    show::line(&task.name, 80)
}

fn decimals_caution(task: &Task, settings: &str) -> Option<String> {
    let decimal = task.tests.iter().find_map(Sample::decimal)?;
    (!task.details().is_interactive).then(|| {
        format!(
            "its answers have decimals, like {}: if the statement allows an error, put it among \
             the limits in {settings}, as in `tolerance = 1e-6`",
            show::line(decimal, 30)
        )
    })
}

/// Whether the manifest was still as `new ID` wrote it. Any other stays as it is.
fn fill_in_blank_manifest(
    Crate { workspace, package, .. }: &Crate,
    url: Option<String>,
    sent: &Details,
) -> Result<bool> {
    let path = package.manifest_path.as_std_path();
    let text = fs::read_to_string(path)?;
    let Ok(id) = Id::parse(&package.name) else { return Ok(false) };
    let blank = Details { url, ..Details::default() };
    let mut manifests = templates::all(workspace).map(|template| template.manifest);
    let Some(manifest) = manifests.find(|it| it.text(&id, &blank).is_ok_and(|it| it == text))
    else {
        return Ok(false);
    };
    files::write(path, &manifest.text(&id, sent)?)?;
    Ok(true)
}

fn limits_caution(kept: &Details, sent: &Details, settings: &str) -> Option<String> {
    let limits = [("s", sent.seconds, kept.seconds), ("MB", sent.megabytes, kept.megabytes)];
    let differing = limits.into_iter().filter(|(_, sent, kept)| sent != kept);
    let differing: Vec<_> =
        differing.filter_map(|(unit, sent, _)| Some(format!("{} {unit}", sent?))).collect();
    let limits = differing.join(" and ");
    (!limits.is_empty())
        .then(|| format!("the judge allows {limits}; {settings} differs, and is left as is"))
}
