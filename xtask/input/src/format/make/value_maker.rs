//! Draws the value of each field, in the style that a blueprint gives it.

use std::ops::RangeInclusive;

use super::blueprint::{Blueprint, Pick, Style, Subset};
use super::numbers::{DrawContext, Numbers};
use super::order::Arrangement;
use super::outliers::outliers;
use super::{long, member};
use crate::format::model::expr::{Bytes, NodeId};
use crate::format::model::interval::Interval;
use crate::format::model::{Alphabet, Alternative};
use crate::format::run::values::Value;
use crate::format::run::walk::{Cause, Slot};
use crate::format::study::Spec;
use crate::format::study::search::{Search, Strictness};
use crate::shape::{Pattern, Random, RandomSource, echo, move_to_primes, set_remainder};

const VALUE_RETRIES: usize = 12;
/// The last free value of `n` distinct ones takes `n` draws to find. Longer series are given up.
const RETRIES_PER_ROUND: usize = 10;
const MAX_RETRIED_ROUNDS: usize = 3000;
/// In a longer list or repeat, a search for each value would take too long.
const LONG_SERIES: usize = 200;

pub struct ValueMaker<'a> {
    spec: &'a Spec,
    blueprint: &'a Blueprint,
    context: DrawContext,
    plans: Vec<SeriesPlan>,
    last_string: Option<Bytes>,
    strings_made: usize,
    /// The repeat whose round is being drawn again, and how often it has failed.
    pub failing: Option<(NodeId, usize)>,
    pub is_dry_run: bool,
    /// The latest guard that left a field no value.
    pub obstacle: Option<NodeId>,
}

/// What is decided for a field when its list or repeat starts.
#[derive(Default)]
struct SeriesPlan {
    /// Drawn ahead, to be sorted or distinct.
    planned_values: Vec<Value>,
    /// Its even share of a `sum`, when that was last worked out.
    share: Option<i128>,
    /// What the conditions left of its range, when that was last searched.
    open: Option<Interval>,
    /// The cells of a grid's `once` letters, counted row by row.
    cells: Vec<u64>,
    is_scripted: bool,
    /// Their positions, and their kind.
    outliers: Vec<(usize, Numbers)>,
}

impl<'a> ValueMaker<'a> {
    pub fn new(spec: &'a Spec, blueprint: &'a Blueprint, seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self {
            spec,
            blueprint,
            context: DrawContext {
                theme: random.bits(),
                random,
                position: 0,
                recent: [0; 4],
                constants: blueprint.constants.clone(),
            },
            strings_made: 0,
            plans: blueprint.styles.iter().map(|_| SeriesPlan::default()).collect(),
            last_string: None,
            failing: None,
            is_dry_run: false,
            obstacle: None,
        }
    }

    /// The one stream that all of an input is drawn from.
    pub fn random(&mut self) -> &mut Random {
        &mut self.context.random
    }

    #[inline]
    pub fn draw(&mut self, slot: &Slot) -> Result<Value, Cause> {
        let search = Search { spec: self.spec, slot, strictness: Strictness::Makeable };
        (self.obstacle, self.context.position) = (None, slot.position());
        if let Some(from) = slot.field.member_of() {
            let numbers = self.style(slot.id, 0).numbers;
            return member::draw(search, from, numbers, self.random()).ok_or(Cause::NoMember);
        }
        if planned_place(slot).0 == 1 {
            self.prepare(search);
            self.context.position = 1;
        }
        let value = self
            .outlier(search)
            .or_else(|| self.planned(search))
            .or_else(|| self.unplanned(search));
        if let Some(Value::Number(number)) = value {
            let [last, second, third, _] = self.context.recent;
            self.context.recent = [number, last, second, third];
        }
        value.ok_or_else(|| slot.no_value())
    }

    /// The branch of `id` to try in round `position` of `count`.
    pub fn branch(&mut self, id: NodeId, branches: usize, position: usize, count: usize) -> usize {
        self.pick(self.style(id, 0).pick, branches, position, count)
    }

    /// Forgets what was settled for these fields, whose list or repeat starts again.
    pub fn restart(&mut self, fields: RangeInclusive<NodeId>) {
        for plans in &mut self.plans[fields] {
            plans.planned_values.clear();
            plans.outliers.clear();
            (plans.share, plans.open, plans.is_scripted) = (None, None, false);
        }
    }

    /// The field `id` is to have these values, from the start of its list or repeat on.
    pub fn follow(&mut self, id: NodeId, numbers: Vec<i128>) {
        self.plans[id].planned_values = numbers.into_iter().map(Value::Number).collect();
        self.plans[id].is_scripted = true;
    }

    /// The blueprint's style, loosened by each failure of the round or of the value.
    #[inline]
    fn style(&self, id: NodeId, attempt: usize) -> Style {
        let (mut style, failures) =
            (self.blueprint.styles[id], self.failing.map_or(0, |it| it.1) + attempt);
        if failures == 0 {
            return style;
        }
        style.numbers = match self.blueprint.fallback {
            _ if self.spec.roles[id].is_size() && failures < 4 => style.numbers,
            Numbers::Within(radius) => Numbers::Within(radius + failures as i128),
            _ if failures % 4 == 0 => Numbers::Mixed,
            fallback => fallback,
        };
        (style.step, style.letters.pattern) = (1, Pattern::Random);
        if failures > 2 {
            (style.pick, style.letters.subset) = (Pick::Any, Subset::ALL);
            style.slack += failures as i128 / 4;
        }
        style
    }

    #[inline]
    fn pick(&mut self, pick: Pick, options: usize, position: usize, count: usize) -> usize {
        match pick {
            _ if options == 1 => 0,
            Pick::Only(option) => option.min(options - 1),
            Pick::Mostly(option) if !self.context.random.one_in(3) => option % options,
            Pick::InTurn { is_reversed } if count > 1 => {
                let turn = ((position as u64 - 1) * options as u64 / count as u64) as usize;
                if is_reversed { options - 1 - turn } else { turn }
            }
            _ => self.context.random.index(options),
        }
    }

    /// The part of `range` that the style's cap and a budget's share leave.
    #[inline]
    fn window(&mut self, search: Search, style: &Style, range: Interval) -> Interval {
        let Slot { id, field, .. } = *search.slot;
        let mut high = range.high.min(style.cap.max(range.low.saturating_add(style.slack)));
        if style.shares && self.spec.is_guarded(id) && self.spec.guards(id).any(|it| it.is_budget) {
            // A search for each value would take longer than all the rest.
            let period = if field.series == id { 64 } else { 1 } + search.slot.count() / 2048;
            let known =
                self.plans[id].share.filter(|_| !search.slot.position().is_multiple_of(period));
            let share = known.unwrap_or_else(|| search.share(Interval::new(range.low, high)));
            self.plans[id].share = Some(share);
            high = high.min(share.max(range.low));
        }
        Interval::new(range.low, high)
    }

    #[inline]
    fn wanted(&mut self, id: NodeId, style: &Style, window: Interval) -> i128 {
        let (step, rest) = self.spec.roles[id].stride.unwrap_or((style.step, 0));
        if step == 1 {
            return style.numbers.draw(window, &mut self.context);
        }
        let steps = |end: i128| end.saturating_sub(rest).div_euclid(step);
        let steps = Interval::new(steps(window.low.saturating_sub(1)) + 1, steps(window.high));
        if steps.is_empty() {
            return window.low;
        }
        style.numbers.draw(steps, &mut self.context).saturating_mul(step).saturating_add(rest)
    }

    /// A number or a length for which the later conditions can still hold.
    #[inline]
    fn measure(&mut self, search: Search, style: &Style, range: Interval) -> Option<i128> {
        let id = search.slot.id;
        if range.low == range.high && search.slot.field.alphabet().is_some() {
            return Some(range.low);
        }
        let window = self.window(search, style, range);
        let wanted = self.wanted(id, style, window);
        let is_guarded = self.spec.is_guarded(id);
        let obstacle = is_guarded.then(|| search.obstacle(Interval::point(wanted), None));
        let Some(obstacle) = obstacle.flatten() else {
            return if search.slot.field.distinct || search.slot.field.is_choosy() {
                search.near(wanted, range)
            } else {
                Some(wanted)
            };
        };
        if let Some(open) = self.plans[id].open.filter(|_| search.slot.count() > LONG_SERIES) {
            let window = self.window(search, style, range.toward(open));
            let wanted = self.wanted(id, style, window);
            if search.accepts(&Value::Number(wanted)) {
                return Some(wanted);
            }
        }
        // The nearest value would nearly always be the bound itself, so it is drawn again.
        let Some(range) = search.narrowed(range) else {
            self.obstacle = Some(obstacle);
            return None;
        };
        self.plans[id].open = Some(range);
        let window = self.window(search, style, range);
        search.near(self.wanted(id, style, window), range)
    }

    fn fresh(&mut self, search: Search, style: &Style) -> Option<Value> {
        let slot = search.slot;
        let choice = self.pick(style.pick, slot.ranges.len(), self.context.position, slot.count());
        let range = Some(search.range(choice)).filter(|range| !range.is_empty())?;
        match &slot.field.choices[choice] {
            Alternative::Word(word) => Some(Value::Text(word.clone())),
            Alternative::Numbers(_) => self.measure(search, style, range).map(Value::Number),
            Alternative::Letters(alphabet, _) => {
                let length =
                    usize::try_from(self.measure(search, style, range)?).unwrap_or(usize::MAX);
                if !slot.values.has_room(0, length) {
                    slot.values.spend(self.blueprint.limits.work);
                    return None;
                }
                let text = self.string(slot, style, alphabet, length);
                let Some(bounds) = &slot.field.long else { return Some(Value::Text(text)) };
                let [low, high] = slot.values.long_bounds(bounds)?;
                let number = match self.is_dry_run {
                    true => long::nearest(&vec![b'9'; length], [&low, &high]),
                    false => long::within(text.to_vec(), [&low, &high], &mut self.context),
                };
                Some(Value::Text(number.into()))
            }
        }
    }

    fn string(&mut self, slot: &Slot, style: &Style, alphabet: &Alphabet, length: usize) -> Bytes {
        if self.is_dry_run {
            return vec![alphabet.letters[0]; length].into();
        }
        slot.values.spend(length as u64 / 16);
        let mut letters = style.letters.subset.of(&alphabet.letters, self.context.theme);
        self.strings_made += 1;
        if style.letters.alternates && self.strings_made.is_multiple_of(2) {
            letters.to_mut().reverse();
        }
        let pattern = match style.letters.pattern {
            Pattern::Corridor(_) => Pattern::Corridor(self.context.position.saturating_sub(1)),
            other => other,
        };
        let mut text = pattern.string(&mut self.context.random, &letters, length);
        if style.letters.is_multiple
            && text.iter().all(u8::is_ascii_digit)
            && (b'0'..=b'9').all(|digit| alphabet.allows(digit))
            && let Some(modulus) = self.context.constant(u64::MAX.into())
        {
            let remainder = self.context.random.one_of(&[0, 0, 0, 0, 1, modulus - 1]);
            set_remainder(&mut text, modulus as u64, remainder as u64);
        }
        let random = &mut self.context.random;
        if style.letters.echoes {
            if let Some(last) = self.last_string.as_ref().filter(|_| !random.one_in(4)) {
                echo(random, last, &mut text, &alphabet.letters);
            }
            self.last_string = Some(text[..].into());
        }
        let row_start = (self.context.position.max(1) as u64 - 1) * length as u64;
        for (&cell, &letter) in self.plans[slot.id].cells.iter().zip(slot.field.once()) {
            if let Some(column) = cell.checked_sub(row_start).filter(|&it| it < length as u64) {
                text[column as usize] = letter;
            }
        }
        text.into()
    }

    /// Settles what depends on the whole series of the field, at its first value.
    fn prepare(&mut self, search: Search) {
        let (slot, style) = (search.slot, self.style(search.slot.id, 0));
        let (field, count) = (slot.field, planned_place(slot).1);
        let cells = (count as u64).saturating_mul(slot.ranges[0].high.clamp(0, 1 << 32) as u64);
        let once = field.once().len().min(cells.min(128) as usize);
        let mut corners =
            [0, cells.saturating_sub(1)].into_iter().filter(|_| style.letters.in_corners);
        self.plans[slot.id].cells.clear();
        while self.plans[slot.id].cells.len() < once {
            let cell = corners.next().unwrap_or_else(|| self.context.random.below(cells));
            if !self.plans[slot.id].cells.contains(&cell) {
                self.plans[slot.id].cells.push(cell);
            }
        }
        if self.plans[slot.id].is_scripted {
            return;
        }
        let is_counted = field.times.is_some() || field.is_row && field.distinct;
        if style.outliers > 0
            && count > 2
            && !field.sorted
            && !is_counted
            && field.range().is_some()
        {
            self.plans[slot.id].outliers = outliers(&style, count, &mut self.context);
        }
        // A range that changes along the way would be drawn from wrongly.
        let is_fixed = field.bounds().all(|it| it.low.latest.max(it.high.latest) < field.series);
        let has_order = style.order != Arrangement::AsDrawn && is_fixed && field.grid.is_none();
        let is_spread =
            (field.distinct && field.range().is_some() || field.times.is_some()) && is_fixed;
        if !self.is_dry_run && count > 1 && (field.sorted || has_order || is_spread) {
            self.plans[slot.id].planned_values =
                self.planned_values(search, &style).unwrap_or_default();
        }
    }

    fn planned_values(&mut self, search: Search, style: &Style) -> Option<Vec<Value>> {
        let (slot, times) = (search.slot, search.slot.times().map_or(1, |(times, _)| times));
        let count =
            Some(planned_place(slot).1 / times).filter(|&it| slot.values.has_room(it, 0))?;
        let is_distinct = slot.field.distinct || slot.field.times.is_some();
        let mut planned_values = Vec::with_capacity(count);
        slot.values.spend(count as u64 / 4);
        if slot.field.range().is_some() {
            // Sorted numbers from a narrower range become distinct when each has its rank added.
            let (range, gap) = (slot.ranges[0], i128::from(is_distinct));
            let step = self.spec.roles[slot.id].stride.map_or(gap, |stride| stride.0 * gap);
            let room = step.checked_mul(count as i128 - 1)?;
            let window = self.window(search, style, Some(range).filter(|it| !it.is_empty())?);
            let window = Interval::new(range.low, window.high.saturating_sub(room).max(range.low));
            let mut numbers = Vec::with_capacity(count);
            for position in 1..=count {
                self.context.position = position;
                let only = window.only_value();
                numbers.push(only.unwrap_or_else(|| self.wanted(slot.id, style, window)));
            }
            numbers.sort_unstable();
            for (rank, number) in (0..).zip(&mut numbers) {
                *number = number.saturating_add(rank * step);
            }
            if slot.field.prime && is_distinct {
                move_to_primes(&mut numbers, range.high)?;
            }
            planned_values.extend(numbers.into_iter().map(Value::Number));
        } else {
            for attempt in 0..VALUE_RETRIES {
                let style = self.style(slot.id, attempt);
                for position in planned_values.len() + 1..=count {
                    self.context.position = position;
                    planned_values
                        .extend(self.fresh(search, &style).filter(|_| slot.values.spend(1)));
                }
                planned_values.sort_unstable();
                planned_values.dedup_by(|one, other| is_distinct && one == other);
            }
        }
        if times > 1 {
            let copies = |value| std::iter::repeat_n(value, times);
            planned_values = planned_values.into_iter().flat_map(copies).collect();
        }
        if !slot.field.sorted {
            style.order.apply(&mut planned_values, &mut self.context.random);
        }
        Some(planned_values)
    }

    #[inline]
    fn outlier(&mut self, search: Search) -> Option<Value> {
        let (id, position) = (search.slot.id, search.slot.position());
        let &(_, numbers) = self.plans[id].outliers.iter().find(|it| it.0 == position)?;
        self.fresh(search, &Style { numbers, shares: false, ..Style::UNIFORM })
    }

    #[inline]
    fn planned(&mut self, search: Search) -> Option<Value> {
        let slot = search.slot;
        let wanted =
            self.plans[slot.id].planned_values.get(planned_place(slot).0.checked_sub(1)?)?;
        match wanted {
            _ if self.failing.is_some_and(|(_, failures)| failures % 2 == 0) => None,
            _ if search.accepts(wanted) => Some(wanted.clone()),
            Value::Number(wanted) if slot.field.range().is_some() => {
                search.near(*wanted, search.range(0)).map(Value::Number)
            }
            _ => None,
        }
    }

    fn unplanned(&mut self, search: Search) -> Option<Value> {
        let slot = search.slot;
        if slot.field.range().is_some() {
            return self.fresh(search, &self.style(slot.id, 0));
        }
        let distinct_retries =
            if slot.field.distinct { distinct_retries(slot.position()) } else { 0 };
        (0..VALUE_RETRIES + distinct_retries).take_while(|_| slot.values.spend(1)).find_map(
            |attempt| {
                self.fresh(search, &self.style(slot.id, attempt))
                    .filter(|it| self.is_dry_run || search.accepts(it))
            },
        )
    }
}

/// The position and the count among the values that are planned together: those of a series, or of a
/// whole table if they are distinct.
#[inline]
fn planned_place(slot: &Slot) -> (usize, usize) {
    if !(slot.field.is_row && slot.field.distinct) {
        return (slot.position(), slot.count());
    }
    let (rows, width) = (&slot.values.nodes[slot.id - 1], slot.count());
    ((rows.position - 1) * width + slot.position(), rows.count.saturating_mul(width))
}

pub fn distinct_retries(rounds: usize) -> usize {
    RETRIES_PER_ROUND * if rounds <= MAX_RETRIED_ROUNDS { rounds } else { 10 }
}
