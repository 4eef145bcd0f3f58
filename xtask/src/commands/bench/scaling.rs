//! Times programs on a family at doubling sizes.

mod growth;
mod plot;
mod series;

use anyhow::{Context, Result};
use serde_json::json;
use tiltyard_input::{LargeFamily, Recipe};
use tiltyard_judge::{Ruling, interrupt, show};

use super::programs::Programs;
use crate::large::{Families, NO_FAMILIES, SEED};
use crate::problem::Problem;
use crate::setup::Setup;
use crate::status::Status;
use crate::terminal;
use growth::{Growth, Point};
use series::{FLOOR, Series};

/// How many doublings past the largest legal size a fast program is followed: at that size, it may
/// still take less time than starting it does.
const DOUBLINGS_BEYOND: u32 = 4;
/// Tinier sizes take no time, and are often below the least that a statement allows.
const SMALLEST: usize = 8;

pub fn run(problem: &Problem, setup: &Setup, programs: &Programs, as_json: bool) -> Result<Status> {
    let Some(families) = Families::of(setup)? else { return problem.not_checked(NO_FAMILIES) };
    let (id, limits) = (problem.id(), setup.limits());
    if families.helpers.reference.is_none() {
        terminal::warning(format_args!("{id} has no reference, so the answers are not checked"));
    }
    let mut status = Status::Ok;
    for family in &families.list {
        if families.make(family, limits)?.is_none() {
            continue;
        }
        let named = [
            ("ours", Some(&programs.ours)),
            ("other", programs.other.as_ref()),
            (FLOOR, Some(&programs.floor)),
        ];
        let mut all: Vec<_> =
            named.into_iter().filter_map(|(name, it)| Some(Series::new(name, it?))).collect();
        climb(setup, &families, family, &mut all).with_context(|| family.name.clone())?;

        let title = format!("{id}, {}", family.name);
        let picture =
            problem.output_folder()?.join("scaling").join(id).join(format!("{}.svg", family.name));
        plot::draw(&picture, &title, &all, family.size, limits.time)?;
        let mut text = format!("{title}\n{}\n", table(&all, family.size));
        for series in all.iter().filter(|series| series.name != FLOOR) {
            let (growth, (holds, reason)) =
                (Growth::of(&series.points), series.verdict(family.size, limits));
            status = status.max(if holds { Status::Ok } else { Status::Failed });
            text += &show::field(series.name, &format!("{growth}\n{reason}"));
            if as_json {
                let points = series.points.iter().map(|Point { size, usage }| {
                    json!({ "size": size, "seconds": usage.time.as_secs_f64(), "peak_bytes": usage.peak_bytes })
                });
                terminal::result(json!({
                    "problem": id, "input": family.name, "program": series.name, "growth": growth.name,
                    "exponent": growth.exponent, "holds": holds, "points": points.collect::<Vec<_>>(),
                    "plot": picture.to_string_lossy(),
                }));
            }
        }
        terminal::for_a_person(&(text + &show::field("plot", &terminal::path(&picture))), as_json);
    }
    Ok(status)
}

fn climb(
    setup: &Setup,
    families: &Families,
    family: &LargeFamily,
    all: &mut [Series],
) -> Result<()> {
    let limits = setup.limits();
    let below = (0..=family.size.max(1).ilog2()).rev().map(|halvings| family.size >> halvings);
    let below = below.filter(|&size| size >= SMALLEST.min(family.size / 4));
    let beyond =
        (1..=DOUBLINGS_BEYOND).filter_map(|doublings| family.size.checked_mul(1 << doublings));
    let sizes: Vec<_> = below.chain(beyond).collect();
    let bar = terminal::bar(&family.name, sizes.len() as u64);
    let mut last_length = 0;
    for size in bar.wrap_iter(sizes.into_iter()) {
        let wants = |series: &Series| series.wants(size, family.size, limits);
        if !all.iter().any(|series| series.name != FLOOR && wants(series)) {
            continue;
        }
        let is_legal = size <= family.size;
        let made = if is_legal {
            let resized = LargeFamily { size, ..family.clone() };
            let made = families.make(&resized, limits);
            made.and_then(|made| made.context("the validator rejects it"))
        } else {
            let made = families.source.make(Recipe::Large(family.case(SEED), size));
            made.and_then(|input| Ok((input.context("it makes no input")?, None)))
        };
        interrupt::check()?;
        // A family need not make sense at every size, or grow past the legal one.
        let (input, mut answer) = match made {
            Ok(made) if is_legal || made.0.len() > last_length / 4 * 5 => made,
            Err(error) if size == family.size => return Err(error),
            _ if is_legal => continue,
            _ => break,
        };
        last_length = input.len();
        for series in all.iter_mut().filter(|series| wants(series)) {
            let ruling = series.measure(setup, &input, answer.as_deref());
            interrupt::check()?;
            match ruling {
                Ok(Ruling { fault: None, usage, output, .. }) => {
                    series.points.push(Point { size, usage });
                    // Past the statement's limits only our output can say that the other kept working.
                    answer = answer.or((!is_legal).then_some(output));
                }
                Ok(Ruling { fault: Some(fault), .. }) if is_legal => {
                    series.failure = Some((size, fault))
                }
                Err(error) if is_legal => return Err(error),
                _ => series.has_ended = true,
            }
        }
    }
    Ok(())
}

/// The largest sizes: below them there is only the cost of starting.
fn table(all: &[Series], legal: usize) -> String {
    let subjects = all.iter().filter(|series| series.name != FLOOR);
    let mut sizes: Vec<_> =
        subjects.flat_map(|it| it.points.iter().rev().take(9)).map(|it| it.size).collect();
    sizes.sort_unstable();
    sizes.dedup();
    let rows = sizes.into_iter().map(|size| {
        let cell = |series: &Series| match series.points.iter().find(|point| point.size == size) {
            Some(Point { usage, .. }) => {
                format!("{}, {}", terminal::time(usage.time), terminal::memory(usage.peak_bytes))
            }
            None => "-".into(),
        };
        let label = format!("  {size}{}", if size == legal { " (limit)" } else { "" });
        [label].into_iter().chain(all.iter().map(cell)).collect()
    });
    let header: Vec<_> = ["  n"].into_iter().chain(all.iter().map(|series| series.name)).collect();
    terminal::table(&header, rows)
}
