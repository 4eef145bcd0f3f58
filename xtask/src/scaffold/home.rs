//! Finds the crate or the file that already holds a problem, whatever it is called.

use super::manifest::Details;
use super::samples;
use super::task::Task;
use crate::problem::Problem;
use crate::site::Page;

/// Why one is taken for a problem's, from the weakest reason to the strongest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// It was made by hand, with this page or with the judge's ID.
    MadeForIt,
    Translation,
    SameProblem,
}

pub fn find(problems: Vec<Problem>, task: &Task) -> Option<Problem> {
    let candidates = problems.into_iter().filter_map(|it| Some((evidence(&it, task)?, it)));
    // Of equals this keeps the last, which is the first by name.
    candidates.rev().max_by(|a, b| a.0.cmp(&b.0)).map(|(_, problem)| problem)
}

fn evidence(problem: &Problem, task: &Task) -> Option<Evidence> {
    let (kept, sent) = (Details::of(problem), task.details());
    match (kept.origin(), sent.origin()) {
        (Some(kept), Some(sent)) => return (kept == sent).then_some(Evidence::SameProblem),
        (None, Some(sent)) if kept.url.is_none() => {
            let name = &problem.whole_crate()?.package.name;
            return sent.id().clashes_with(name).then_some(Evidence::MadeForIt);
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
        Some(_) => {
            samples::has_any(&problem.cases_folder(), &task.tests).then_some(Evidence::Translation)
        }
    }
}
