//! Looks for a shorter failing input that no single edit of the best one leads to.

use std::time::{Duration, Instant};

use super::lower::{self, switched};
use super::reducer::{Candidate, Reducer};
use crate::format::make::maker::make;
use crate::format::make::numbers::{Numbers, Setting};
use crate::format::make::{Witness, mix};
use crate::format::model::interval::Interval;
use crate::format::model::{Alternative, Construct};
use crate::format::reach::ReachEstimate;
use crate::format::run::sheet::{Content, Entry, Value};
use crate::shape::{Dice, Random};

/// The search ends after a number of runs that grows with what there is to gain, or after so many
/// candidates, of which most were not worth a run.
const MAX_RUNS: usize = 900;
const RUNS_PER_TOKEN: usize = 60;
const RUNS_FOR_DIGITS: usize = 300;
const RUNS_PER_BYTE: usize = 12;
const MAX_CANDIDATES: usize = 8000;
/// A longer input is only compared with fresh small ones.
const MAX_ENTRIES_TO_WANDER: usize = 400;
/// A run this long that did not fail was probably a brute force that gave up.
const GAVE_UP: Duration = Duration::from_millis(700);

struct Explorer<'a, 'b> {
    it: &'a mut Reducer<'b>,
    setting: Setting,
    reach: ReachEstimate,
    longest: usize,
}

/// Takes turns at fresh small inputs, and at deletions from a failing input that wanders by
/// random changes. Those raise values too, as an overflow with fewer terms needs. Says whether it
/// found fewer tokens or letters; shorter numbers are adopted on the way.
pub fn smaller(it: &mut Reducer, witness: &Witness) -> bool {
    let least = Candidate::new(it.spec, witness.log.clone()).weight;
    let ((tokens, _), bytes) = it.best.weight.length();
    let has_long_number =
        it.best.log.iter().filter_map(Entry::number).any(|it| it.unsigned_abs() > 9);
    let runs = RUNS_PER_TOKEN * tokens.saturating_sub(least.bulk.0)
        + RUNS_PER_BYTE * bytes
        + if has_long_number { RUNS_FOR_DIGITS } else { 0 };
    let (last_run, mut wanderer) = (it.runs + runs.min(MAX_RUNS), it.best.log.clone());
    let mut random = Random::new(it.runs as u64);
    let setting = Setting { theme: random.bits(), random, position: 0, recent: [0; 4] };
    let mut explorer = Explorer {
        reach: ReachEstimate::of(it.spec.clone()),
        longest: it.longest().max(1),
        it,
        setting,
    };
    for turn in 0..MAX_CANDIDATES {
        let (bulk, length) = (explorer.it.best.weight.bulk, explorer.it.best.weight.length());
        if explorer.it.runs >= last_run || explorer.it.is_over() || length <= least.length() {
            break;
        }
        let is_shorter = |it: &Candidate| it.weight.length() < length;
        let candidate = match turn % 4 {
            0 => explorer.fresh(witness).filter(is_shorter),
            2 if bulk <= least.bulk => explorer.fresh(witness).filter(is_shorter),
            _ if wanderer.len() > MAX_ENTRIES_TO_WANDER => None,
            1 => explorer.changed(&wanderer).filter(|it| it.weight.bulk <= bulk),
            _ if bulk <= least.bulk => explorer.changed(&wanderer).filter(is_shorter),
            _ => explorer.shortened(&wanderer).filter(|it| it.weight.bulk < bulk),
        };
        let Some(found) = candidate.filter(|candidate| explorer.fails(candidate)) else { continue };
        wanderer = found.log.clone();
        if is_shorter(&found) && explorer.it.try_candidate(found) {
            if explorer.it.best.weight.bulk < bulk {
                return true;
            }
            explorer.it.repeat(lower::all);
            wanderer = explorer.it.best.log.clone();
        }
    }
    false
}

impl Explorer<'_, '_> {
    fn fails(&mut self, candidate: &Candidate) -> bool {
        if self.it.has_run(candidate) || !self.reach.allows(&candidate.text) {
            return false;
        }
        let started = Instant::now();
        let fails = self.it.fails(candidate);
        // Short of giving up, the time is not to change the result.
        self.reach.record(
            &candidate.text,
            (fails || started.elapsed() < GAVE_UP).then_some(Duration::ZERO),
        );
        fails
    }

    fn fresh(&mut self, witness: &Witness) -> Option<Candidate> {
        let (it, random) = (&*self.it, &mut self.setting.random);
        let cap = mix::cap(random, self.longest as i128);
        let blueprint = mix::blueprint(it.spec, random, cap, witness.needs);
        Some(Candidate::new(it.spec, make(it.spec, &blueprint, random.bits()).ok()?))
    }

    fn shortened(&mut self, log: &[Entry]) -> Option<Candidate> {
        let (it, random) = (&*self.it, &mut self.setting.random);
        let sizes: Vec<_> =
            (0..log.len()).filter_map(|at| Some((at, it.positions(&log[at])?))).collect();
        let &(at, size) = sizes.get(random.index(sizes.len().max(1)))?;
        let (position, way) = (random.index(size), random.one_of(it.ways(&log[at])));
        let shorter = it.replay(&it.without(log, at, |it| it == position, way))?;
        if it.has_run(&shorter) { self.changed(&shorter.log) } else { Some(shorter) }
    }

    /// With one, a few or many values drawn again.
    fn changed(&mut self, log: &[Entry]) -> Option<Candidate> {
        let (spec, mut hints) = (self.it.spec, log.to_vec());
        let random = &mut self.setting.random;
        let start = random.index(log.len().max(1));
        let site = log.get(start)?.site();
        if matches!(spec.model.sites[site].kind, Construct::Either) {
            let branch = random.index(spec.model.sites[site].children.len());
            return self.it.replay(&switched(self.it, log, start, branch));
        }
        let places: Vec<_> = match random.below(10) {
            8.. if spec.roles.iter().any(|role| role.is_index) => {
                let is_index = |id: usize| spec.roles[id].is_index && !spec.roles[id].is_size();
                (0..log.len()).filter(|&at| is_index(log[at].site())).collect()
            }
            0 => (0..log.len()).filter(|&at| log[at].site() == site).collect(),
            1 => (0..log.len()).filter(|&at| log[at].value() == log[start].value()).collect(),
            count => (0..count / 2).map(|_| random.index(log.len())).collect(),
        };
        let shared = random
            .one_in(2)
            .then(|| random.one_of(&[Numbers::Greatest, Numbers::Within(4), Numbers::Echo]));
        for at in places {
            if let Some(value) = self.other_value(log, at, shared) {
                hints[at].content = Content::Value(value);
            }
        }
        self.it.replay(&hints)
    }

    fn other_value(&mut self, log: &[Entry], at: usize, numbers: Option<Numbers>) -> Option<Value> {
        let (spec, id, old) = (self.it.spec, log[at].site(), log[at].value()?);
        let (field, random) = (spec.model.field(id)?, &mut self.setting.random);
        let old = match (&field.choices[random.index(field.choices.len())], old) {
            (Alternative::Word(word), _) => return Some(Value::Text(word.clone())),
            (Alternative::Letters(alphabet, _), Value::Text(text)) if !text.is_empty() => {
                let (mut text, few) =
                    (text.to_vec(), random.one_of(&[2, 3, 128]).min(alphabet.letters.len()));
                let (one, other) = (random.index(text.len()), random.index(text.len()));
                if random.one_in(3) {
                    text.swap(one, other)
                } else {
                    text[one] = random.one_of(&alphabet.letters[..few])
                }
                return Some(Value::Text(text.into()));
            }
            (_, old) => old.measure(),
        };
        let size = self.it.ties[id]
            .index
            .and_then(|index| log[..at].iter().rfind(|entry| entry.site() == index.0)?.value());
        let range =
            spec.hulls[id].toward(Interval::new(i128::MIN, size.map_or(i128::MAX, Value::measure)));
        self.setting.recent =
            std::array::from_fn(|_| log[random.index(log.len())].number().unwrap_or(old));
        Some(Value::Number(match numbers {
            _ if random.one_in(4) || spec.roles[id].is_size() => {
                old.saturating_add(random.one_of(&[-1, 1, 1, 2]))
            }
            _ if old.unsigned_abs() > 99 && random.one_in(3) => match random.below(4) {
                0 => old % 10_i128.pow(1 + random.below(old.unsigned_abs().ilog10().into()) as u32),
                _ => old / random.within(2, 10),
            },
            _ if range.width() <= 30 => random.within(range.low, range.high),
            numbers => numbers.unwrap_or(Numbers::Mixed).draw(range, &mut self.setting),
        }))
    }
}
