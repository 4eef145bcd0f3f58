//! Chooses the size of the next growing input, so that each size gets its share of the time.
//!
//! Small inputs are cheap, so this gives many medium ones and a few huge ones.

use std::time::Duration;

/// Up to here a size finds the most for its cost.
const MEDIUM: usize = 2048;
const MOST_OF_A_RUNG: u64 = 500;
/// Making an input takes a few hundred bytes for each unit of its size.
pub const SIZE_AT_ONCE: usize = 2_000_000;

pub(crate) struct Ladder {
    rungs: Vec<Rung>,
    /// Whether the sizes end where the inputs stop growing, rather than at a known limit.
    is_open_ended: bool,
}

#[derive(Default)]
struct Rung {
    size: usize,
    started: u64,
    ended: u64,
    spent: Duration,
    /// How often the second program gave an answer, and how often the input was too much for it.
    answered: u64,
    refused: u64,
    /// Of the inputs that were legal.
    legal: u64,
    longest: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    rung: usize,
    pub size: usize,
    /// Among the steps of this size.
    pub index: u64,
    pub asks_for_answer: bool,
}

/// What came of a step.
#[derive(Default)]
pub(crate) struct Footing {
    /// `None` if it gave no legal input.
    pub bytes: Option<usize>,
    /// `None` if no second program was asked.
    pub is_answered: Option<bool>,
}

impl Rung {
    fn cost(&self) -> Option<Duration> {
        self.spent.checked_div(self.ended.try_into().ok()?)
    }
}

impl Ladder {
    pub fn new(sizes: Vec<usize>, is_open_ended: bool) -> Self {
        let rungs = sizes.into_iter().map(|size| Rung { size, ..Rung::default() }).collect();
        Self { rungs, is_open_ended }
    }

    /// `None` if no step is worth taking within `time_left`, as things stand.
    pub fn next(&mut self, time_left: Duration) -> Option<Step> {
        let running = |rung: &Rung| (rung.started - rung.ended) as usize;
        let in_flight: usize = self.rungs.iter().map(|rung| running(rung) * rung.size).sum();
        let claim = |at: usize| {
            let rung = &self.rungs[at];
            let cost = self.expected_cost(at)?;
            let is_untried = rung.ended == 0;
            let fits = in_flight == 0 || in_flight + rung.size <= SIZE_AT_ONCE;
            let is_barren = rung.legal == 0 && rung.ended >= 20;
            if cost >= time_left || !fits || is_barren || is_untried && running(rung) > 0 {
                return None;
            }
            let committed = rung.spent + cost * running(rung) as u32;
            (rung.started < self.most_steps(at)).then(|| (committed.div_f64(self.weight(at)), at))
        };
        let (_, at) = (0..self.rungs.len()).filter_map(claim).min()?;
        let (asks_for_answer, rung) = (self.asks(at), &mut self.rungs[at]);
        rung.started += 1;
        Some(Step { rung: at, size: rung.size, index: rung.started - 1, asks_for_answer })
    }

    pub fn is_busy(&self) -> bool {
        self.rungs.iter().any(|rung| rung.started > rung.ended)
    }

    pub fn record(&mut self, step: Step, footing: &Footing, took: Duration) {
        let rung = &mut self.rungs[step.rung];
        rung.ended += 1;
        rung.spent += took;
        rung.legal += u64::from(footing.bytes.is_some());
        rung.longest = rung.longest.max(footing.bytes.unwrap_or(0));
        rung.answered += u64::from(footing.is_answered == Some(true));
        rung.refused += u64::from(footing.is_answered == Some(false));
    }

    /// The greatest size at which an answer was had, and whether there are greater ones.
    pub fn highest_answered(&self) -> Option<(usize, bool)> {
        let at = self.rungs.iter().rposition(|rung| rung.answered > 0)?;
        Some((self.rungs[at].size, self.expected_cost(at + 1).is_some()))
    }

    /// `None` for a rung that cannot be reached yet.
    fn expected_cost(&self, at: usize) -> Option<Duration> {
        if let Some(cost) = self.rungs.get(at)?.cost() {
            return Some(cost);
        }
        let Some(below) = at.checked_sub(1).map(|below| &self.rungs[below]) else {
            return Some(Duration::ZERO);
        };
        // A generator may draw its sizes at random, so the comparison is with three rungs before.
        let has_grown = at < 4 || below.longest > self.rungs[at - 4].longest * 3 / 2;
        let is_firm = !self.is_open_ended || below.legal * 2 > below.ended && has_grown;
        below.cost().filter(|_| is_firm).map(|cost| 2 * cost)
    }

    /// A second program that failed as often as not is asked about nothing larger.
    fn asks(&self, at: usize) -> bool {
        let rung = &self.rungs[at];
        let tried = self.rungs[..at].iter().rfind(|below| below.answered + below.refused > 0);
        rung.refused <= rung.answered + u64::from(rung.size <= MEDIUM)
            && tried.is_none_or(|below| below.answered > below.refused)
    }

    fn most_steps(&self, at: usize) -> u64 {
        if self.asks(at) { MOST_OF_A_RUNG } else { MOST_OF_A_RUNG / 10 }
    }

    fn weight(&self, at: usize) -> f64 {
        match self.rungs[at].size {
            // Only a crash can show here.
            _ if !self.asks(at) => 0.05,
            ..=MEDIUM => 1.0,
            _ if at + 1 == self.rungs.len() => 1.5,
            _ => 0.2,
        }
    }
}
