//! The stages between the small inputs and the limits, and after them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use tiltyard_judge::Verdict;
use tiltyard_stress::source::Generator;
use tiltyard_stress::{Counterexample, Note, Origin};

use crate::script::{AtMost, Scene, Script, length, panic};
use crate::{too_slow, up_to};

fn scene() -> Scene {
    Scene::new().with_all_stages()
}

/// For a run that uses all its time.
fn short(mut scene: Scene) -> Scene {
    scene.options.time = Some(Duration::from_millis(500));
    scene
}

fn failure(scene: Scene, least_wrong: u64) -> Counterexample {
    scene.judge(up_to(least_wrong - 1, Ok(0))).0.unwrap().expect("it must fail")
}

fn with_reference(mut scene: Scene, reference: fn(u64) -> u64) -> Scene {
    scene.helpers.reference = Some(Arc::new(Script(move |n| Ok(reference(n)))));
    scene.helpers.doubts_reference = true;
    scene
}

/// Its input is its size.
fn sized_generator(mut scene: Scene, most: usize) -> Scene {
    let generate =
        move |_, size: usize| Ok(format!("{}\n{}\n", size.min(most), "1 ".repeat(size.min(most))));
    scene.inputs.sources = vec![Box::new(Generator::new(generate))];
    scene.helpers.format = None;
    scene
}

#[test]
fn a_wrong_answer_of_medium_size_is_shrunk_to_the_least_size_and_replayed_from_its_file() {
    let found = failure(scene().brute(up_to(1500, too_slow())), 501);
    assert_eq!((found.fault().verdict, length(&found.trial.input)), (Verdict::WrongAnswer, 501));
    assert!(matches!(found.origin, Origin::ByFile(_)));
}

#[test]
fn a_brute_force_may_assert_its_own_limit_beyond_the_small_inputs() {
    let ledger = short(scene().brute(up_to(200, panic("assertion failed: n <= 200")))).passes();
    assert!((101..=201).contains(&ledger.largest_checked()), "{}", ledger.largest_checked());
    assert!(ledger.not_tried().iter().any(|it| it.contains("sizes above")));
    let crash = scene().brute(up_to(200, panic("called `Option::unwrap()` on a `None` value")));
    assert!(crash.error().contains("the brute force failed"));
}

#[test]
fn a_reference_answers_what_the_brute_force_cannot_and_is_checked_by_it() {
    let slow = || scene().brute(up_to(8, too_slow()));
    assert_eq!(length(&failure(with_reference(slow(), |n| n), 700).trial.input), 700);
    let error = with_reference(slow(), |n| n.min(3)).error();
    assert!(error.contains("the reference and the brute force disagree"), "{error}");
}

#[test]
fn two_runs_that_differ_are_neither_ok_nor_wrong_unless_a_checker_rules() {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    let varying = |n| Ok(if n < 3 { n } else { n + RUNS.fetch_add(1, SeqCst) % 5 });
    let found = scene().judge(varying).0.unwrap().unwrap();
    assert_eq!(
        (found.fault().verdict, found.note),
        (Verdict::AnswersVary, Some(Note::SeveralAnswers))
    );
    assert_eq!(found.trial.input, "3\n1 1 1\n");
    let found = scene().checker(Ok).only("consistency").judge(varying).0.unwrap().unwrap();
    assert_eq!(found.fault().verdict, Verdict::WrongAnswer);
}

#[test]
fn a_generator_grows_and_its_failure_is_sought_at_smaller_sizes() {
    let found = failure(sized_generator(scene().brute(Ok), usize::MAX), 1000);
    assert!((1000..1200).contains(&length(&found.trial.input)), "{}", length(&found.trial.input));
}

#[test]
fn a_generator_stops_where_its_inputs_stop_growing_or_turn_illegal() {
    assert_eq!(sized_generator(scene().brute(Ok), 300).passes().largest_checked(), 301);
    let mut scene = sized_generator(scene().brute(Ok), usize::MAX);
    scene.helpers.validator = Some(Arc::new(AtMost(256)));
    let (found, ledger) = scene.judge(up_to(256, Ok(0)));
    assert!(found.unwrap().is_none() && ledger.largest_checked() == 257);
}
