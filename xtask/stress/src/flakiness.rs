//! Tells whether a subject does the same each time on its failing input.

use std::time::{Duration, Instant};

use tiltyard_judge::{Effort, Judge, Trial, Verdict};

use crate::Note;

const RERUNS: u32 = 12;
/// The user is waiting for the failure, so a slow program gets fewer.
const TIME: Duration = Duration::from_millis(600);

/// `None` if every rerun does the same, or there is no telling.
pub fn note(judge: &Judge, failed: &Trial) -> Option<Note> {
    let first = &failed.ruling;
    if !matches!(first.verdict(), Some(Verdict::WrongAnswer | Verdict::RuntimeError))
        || first.is_found_by_checks
    {
        return None;
    }
    let (started, mut reruns) = (Instant::now(), Vec::new());
    while reruns.len() < RERUNS as usize && started.elapsed() + first.usage.time < TIME {
        judge.restart();
        let ruling = judge.rule(&failed.input, failed.answer.as_deref(), Effort::QUICK).ok()?;
        reruns.push((ruling.verdict(), ruling.output));
    }
    // The first run may have been the stand-in's, so only the reruns are compared.
    if reruns.windows(2).all(|pair| pair[0] == pair[1]) {
        return None;
    }
    let failures = reruns.iter().filter(|(verdict, _)| verdict.is_some()).count();
    Some(Note::Varies { failed: failures as u32, runs: reruns.len() as u32 })
}
