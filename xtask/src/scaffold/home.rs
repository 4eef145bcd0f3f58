//! One problem, one crate: finds the crate that already holds a problem, whatever it is called.

use cargo_metadata::Package;

use super::manifest::Details;
use super::samples;
use super::task::Task;
use crate::problem;
use crate::site::Page;
use crate::workspace::{self, Workspace};

/// Why a crate is taken for a problem's, from the weakest reason to the strongest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// It was made by hand, with this page or with the judge's ID.
    MadeForIt,
    Translation,
    SameProblem,
}

pub fn find<'a>(workspace: &'a Workspace, task: &Task) -> Option<&'a Package> {
    let problems = workspace.packages().into_iter().filter(|it| problem::is_problem(it));
    let candidates = problems.filter_map(|package| Some((evidence(package, task)?, package)));
    // Of equals this keeps the last, which is the first by name.
    candidates.rev().max_by(|a, b| a.0.cmp(&b.0)).map(|(_, package)| package)
}

fn evidence(package: &Package, task: &Task) -> Option<Evidence> {
    let (kept, sent) = (Details::of(package), task.details());
    match (kept.origin(), sent.origin()) {
        (Some(kept), Some(sent)) => return (kept == sent).then_some(Evidence::SameProblem),
        (None, Some(sent)) if kept.url.is_none() => {
            return sent.id().clashes_with(&package.name).then_some(Evidence::MadeForIt);
        }
        _ => {}
    }
    let [kept_page, sent_page] = [&kept, &sent].map(|it| Page::of(it.url.as_deref().unwrap_or("")));
    if !kept_page.is(&sent_page) {
        return None;
    }
    // Some judges show a whole contest on one page, so the page alone is not enough.
    match &kept.title {
        None => kept.url.is_some().then_some(Evidence::MadeForIt),
        Some(_) if kept.title == sent.title => Some(Evidence::SameProblem),
        Some(_) if kept_page.has_language_of(&sent_page) => None,
        Some(_) => samples::has_any(&workspace::folder(package), &task.tests)
            .then_some(Evidence::Translation),
    }
}
