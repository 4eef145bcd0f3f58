//! The engine, against a scripted judge.

mod later_stages;
mod script;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread::sleep;
use std::time::Duration;

use script::{AtMost, Scene, Script, length, panic};
use tiltyard_input::Case;
use tiltyard_judge::{Fault, Verdict};
use tiltyard_stress::source::{Generator, Source};
use tiltyard_stress::{Fate, Gap, Ledger, Note, Origin};

const OUT_OF_BOUNDS: &str = "index out of bounds: the len is 1 but the index is 1";

fn count(ledger: &Ledger, fate: Fate) -> u64 {
    ledger.count(|other| other == fate)
}

fn up_to(most: u64, beyond: Result<u64, Fault>) -> impl Fn(u64) -> Result<u64, Fault> {
    move |n| if n <= most { Ok(n) } else { beyond.clone() }
}

fn too_slow() -> Result<u64, Fault> {
    Err(Fault::new(Verdict::TimeLimit, "still running"))
}

/// Its inputs are 1, 2, 3 and so on.
fn counting(mut scene: Scene) -> Scene {
    let namer = Generator::new(|_, _| Ok(String::new()));
    let seed = |index| namer.name(Case { family: "generator".into(), seed: 1, index }).seed;
    let numbers: HashMap<u64, u64> = (0..2000).map(|index| (seed(index), index + 1)).collect();
    scene.inputs.sources =
        vec![Box::new(Generator::new(move |seed, _| Ok(format!("{}\n", numbers[&seed]))))];
    scene.helpers.format = None;
    scene
}

#[test]
fn every_input_has_one_fate() {
    let ledger = Scene::new().brute(up_to(1000, too_slow())).saved("1\n5\n", "1").passes();
    let large = ledger.timed().count() as u64;
    assert!(large > 5);
    assert_eq!(count(&ledger, Fate::Compared), 1 + 300);
    assert_eq!(count(&ledger, Fate::LimitsOnly(Gap::NoReference)), large);
    assert_eq!(ledger.count(|_| true), 1 + 300 + large);
    assert!(ledger.has_checked_answers() && ledger.largest_checked() < 200);
    assert!(ledger.not_tried()[0].starts_with(&format!("the answers of {large} inputs")));
}

#[test]
fn a_reference_checks_the_large_inputs_too() {
    let mut scene = Scene::new();
    scene.helpers.reference = Some(Arc::new(Script(Ok)));
    let ledger = scene.passes();
    assert_eq!((ledger.largest_checked(), ledger.not_tried()), (5001, vec![]));
}

#[test]
fn two_answers_of_a_hundred_are_not_called_checked() {
    let mut scene = counting(Scene::new()).brute(up_to(2, panic("attempt to add with overflow")));
    scene.options.cases = Some(100);
    let ledger = scene.passes();
    assert_eq!((ledger.answers_checked(), ledger.limits_only()), (2, 98));
    assert!(!ledger.has_checked_answers());
}

#[test]
fn one_slow_input_of_a_generator_does_not_switch_the_brute_force_off() {
    let slow_at_1 = |n| if n == 1 { too_slow() } else { Ok(n) };
    assert_eq!(counting(Scene::new()).brute(slow_at_1).passes().limits_only(), 1);
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let counted = |n| {
        CALLS.fetch_add(1, SeqCst);
        if n < 10 { Ok(n) } else { too_slow() }
    };
    assert_eq!(counting(Scene::new()).brute(counted).passes().answers_checked(), 9);
    assert!(CALLS.load(SeqCst) < 300);
}

#[test]
fn a_saved_answer_does_not_make_a_search_checked() {
    let mut scene = Scene::new().saved("1\n5\n", "1").only("saved");
    assert!(scene.passes().has_checked_answers());
    scene = counting(Scene::new()).saved("1\n5\n", "1");
    scene.options.cases = Some(1);
    assert!(!scene.passes().has_checked_answers());
}

#[test]
fn time_depth_and_overflow_end_the_reach_at_any_size() {
    let too_deep = Err(Fault::of_message("thread 'main' has overflowed its stack"));
    for beyond in [too_slow(), too_deep, panic("attempt to multiply with overflow")] {
        let ledger = Scene::new().brute(up_to(2, beyond)).passes();
        assert!(ledger.brute_reach.as_ref().unwrap().contains("n up to 2"));
        assert_eq!(ledger.largest_checked(), 3);
        assert!(count(&ledger, Fate::LimitsOnly(Gap::BeyondBrute)) > 0);
    }
}

#[test]
fn an_index_out_of_bounds_ends_the_reach_only_past_size_8() {
    assert!(Scene::new().brute(up_to(8, panic(OUT_OF_BOUNDS))).passes().brute_reach.is_some());
    let only_at_8 = |n| if n == 8 { panic(OUT_OF_BOUNDS) } else { Ok(n) };
    assert!(Scene::new().brute(only_at_8).error().contains("the brute force failed"));
    assert!(Scene::new().brute(up_to(8, panic("no"))).error().contains("the brute force failed"));
}

#[test]
fn a_helper_that_does_nothing_is_an_error() {
    let never = || up_to(0, too_slow());
    assert!(Scene::new().brute(never()).error().contains("answered no input"));
    assert!(Scene::new().brute(never()).checker(Ok).error().contains("answered no input"));
    assert!(Scene::new().checker(never()).error().contains("judged no input"));
    let mut scene = Scene::new();
    scene.helpers.validator = Some(Arc::new(AtMost(0)));
    assert!(scene.error().contains("rejects every input that was made: too long"));
}

#[test]
fn what_a_lone_checker_cannot_finish_is_owned_up_to() {
    let ledger = Scene::new().checker(up_to(1000, too_slow())).passes();
    assert_eq!(count(&ledger, Fate::CheckedAlone), 300);
    assert_eq!(count(&ledger, Fate::LimitsOnly(Gap::BeyondChecker)), ledger.timed().count() as u64);
    assert!(ledger.not_tried()[0].contains("beyond the checker's reach"));
}

#[test]
fn a_rejected_input_is_not_counted_as_run() {
    let mut scene = Scene::new().brute(Ok);
    scene.helpers.validator = Some(Arc::new(AtMost(1000)));
    let ledger = scene.passes();
    assert_eq!((ledger.timed().count(), ledger.cases), (0, 300));
    assert!(ledger.not_tried()[0].ends_with("the validator rejects, the first with: too long"));
}

#[test]
fn the_failure_reported_is_the_first_in_order_though_a_later_one_ends_sooner() {
    let subject = |n| {
        sleep(Duration::from_millis(if n == 20 { 100 } else { 0 }));
        Ok(if n < 20 { n } else { 0 })
    };
    let (found, ledger) = counting(Scene::new()).brute(Ok).judge(subject);
    assert_eq!((length(&found.unwrap().unwrap().trial.input), ledger.cases), (20, 20));
}

#[test]
fn a_subject_whose_output_varies_is_said_to() {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    let note =
        |subject: fn(u64) -> _| Scene::new().brute(Ok).judge(subject).0.unwrap().unwrap().note;
    let every_other = note(|n| Ok(n + RUNS.fetch_add(1, SeqCst) % 2));
    assert_eq!(every_other, Some(Note::Varies { failed: 6, runs: 12 }));
    assert_eq!(note(|n| Ok(n + 1)), None);
}

#[test]
fn each_stage_shrinks_its_failure() {
    let wrong_from = |least| move |n| if n < least { Ok(n) } else { panic("too long") };
    let small = Scene::new().judge(wrong_from(3)).0.unwrap().unwrap();
    assert_eq!(small.trial.input, "3\n1 1 1\n");
    let large = Scene::new().judge(wrong_from(300)).0.unwrap().unwrap();
    assert_eq!((length(&large.original), length(&large.trial.input)), (5000, 300));
    let (saved, ledger) = Scene::new().saved("3\n7 8 9\n", "3").judge(wrong_from(2));
    let saved = saved.unwrap().unwrap();
    assert!(matches!(saved.origin, Origin::Saved(0)) && ledger.cases == 0);
    assert_eq!(saved.trial.input, "2\n1 1\n");
}

#[test]
fn nothing_else_runs_while_a_large_input_is_timed() {
    static BUSY: AtomicU64 = AtomicU64::new(0);
    let work = |n| {
        let others = BUSY.fetch_add(1, SeqCst);
        sleep(Duration::from_millis(3));
        (others + BUSY.fetch_sub(1, SeqCst) - 1, n)
    };
    let mut scene = Scene::new().only("large");
    scene.helpers.reference = Some(Arc::new(Script(move |n| Ok(work(n).1))));
    let (found, ledger) =
        scene.judge(move |n| if work(n).0 == 0 { Ok(n) } else { panic("disturbed") });
    assert!(found.unwrap().is_none() && ledger.timed().count() > 5);
}
