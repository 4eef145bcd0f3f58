//! Inputs of every size between the small ones and the limits.
//!
//! They come in rungs, each twice as large as the last. Two in three have the small inputs' variety
//! and some new shapes, and the third is a large family made smaller.

use std::sync::Arc;

use super::blueprint::{Blueprint, Style};
use super::family::Family;
use super::layout::scales;
use super::maker::make;
use super::numbers::Numbers;
use super::volume::Sizes;
use super::{mix, shapes};
use crate::format::run::values::{Entry, Quota};
use crate::format::study::Spec;
use crate::format::study::role::Purpose;
use crate::shape::{Random, RandomSource};

/// As small as the small inputs, for the constants and the shapes that those lack.
const FIRST_RUNG: usize = 16;
const SECOND_RUNG: usize = 128;
/// An input has up to so many values and letters for each unit of its rung.
const VOLUME_PER_SIZE: i128 = 8;
const ATTEMPTS: u64 = 3;

pub struct Growing<'a> {
    pub spec: &'a Spec,
    /// The first has the main layout.
    pub families: &'a [Family],
    /// What the smallest input needs.
    pub least: Quota,
}

impl Growing<'_> {
    /// The last is at the limits.
    pub fn rungs(&self) -> Vec<usize> {
        let top = self.top();
        let doubling = (0..).map(|step| SECOND_RUNG << step).take_while(|&size| size < top / 4 * 3);
        [FIRST_RUNG].into_iter().chain(doubling).chain((top > FIRST_RUNG).then_some(top)).collect()
    }

    fn top(&self) -> usize {
        let reach = |family: &Family| {
            let sizes = (0..family.reached.len()).filter(|&id| scales(self.spec, id));
            let largest = sizes.map(|id| family.reached[id]).max().unwrap_or(0);
            largest.max(Sizes(family.reached.clone()).volume(self.spec) / VOLUME_PER_SIZE)
        };
        self.families.iter().map(reach).max().unwrap_or(0).clamp(1, 1 << 25) as usize
    }

    /// `None` if no draw came to a legal input.
    pub fn make(
        &self,
        rung: usize,
        seed: u64,
        index: u64,
        constants: &Arc<[i128]>,
    ) -> Option<Vec<Entry>> {
        let random = &mut Random::new(seed);
        let is_top = rung >= self.top() && rung > FIRST_RUNG;
        // So few fit at the limits that the families, which are the likeliest, get every other one.
        let (period, offset) = if is_top { (2, 0) } else { (3, 1) };
        (0..ATTEMPTS).find_map(|attempt| {
            let size = self.size(rung, is_top, constants, random);
            let (mut styles, mut sizes) = if index % period == offset && attempt == 0 {
                let family =
                    &self.families[(index / period + offset) as usize % self.families.len()];
                (family.styles.clone(), Sizes(family.reached.clone()))
            } else {
                self.varied(size, random)
            };
            if !constants.is_empty() && random.one_in(if rung == FIRST_RUNG { 1 } else { 6 }) {
                self.use_constants(&mut styles, random);
            }
            for value in &mut sizes.0 {
                *value = match is_top {
                    true if *value > 100 => *value - random.one_of(&[1, 1, 1, 2, 3, 7]),
                    _ => size.min(*value),
                };
            }
            let volume = VOLUME_PER_SIZE * rung as i128;
            sizes.fit(self.spec, volume, random);
            sizes.impose(self.spec, &mut styles);
            let blueprint = Blueprint {
                constants: constants.clone(),
                ..Blueprint::new(styles, self.least.with_room_for(4 * volume as usize))
            };
            make(self.spec, &blueprint, random.bits()).ok()
        })
    }

    /// Anywhere in the rung, at its power of two, or where the solution's own numbers are.
    fn size(&self, rung: usize, is_top: bool, constants: &[i128], random: &mut Random) -> i128 {
        let rung = rung as i128;
        let below = if rung <= SECOND_RUNG as i128 { rung / 8 - 2 } else { rung / 2 };
        let near =
            |&it: &i128| [it - 1, it, it + 1, it + 2, it + it / 4, 2 * it, 2 * it + 1, 3 * it];
        let small_enough = constants.iter().filter(|&&constant| constant <= rung);
        let suspects: Vec<_> =
            small_enough.flat_map(near).filter(|&it| below < it && it <= rung).collect();
        match random.below(8) {
            _ if is_top => rung,
            0 | 1 => rung + random.one_of(&[-1, 0, 1, 1, 2]),
            2 | 3 if !suspects.is_empty() => random.one_of(&suspects),
            _ => random.within(below + 1, rung),
        }
    }

    fn varied(&self, size: i128, random: &mut Random) -> (Vec<Style>, Sizes) {
        let spec = self.spec;
        let mut styles = mix::styles(spec, random, size);
        for id in shapes::shaped_nodes(spec).into_iter().rev() {
            let is_query =
                spec.roles[id].is_index && !spec.model.is_list(id) && !spec.roles[id].is_single;
            if random.below(3) < if is_query { 1 } else { 2 } {
                shapes::reshape(spec, &mut styles, id, random);
            }
        }
        if random.one_in(3) {
            shapes::with_outliers(spec, &mut styles, random);
        }
        let layout = if random.one_in(3) { random.index(self.families.len()) } else { 0 };
        let mut sizes = Sizes(self.families[layout].reached.clone());
        let fields: Vec<_> = (0..styles.len()).filter(|&id| spec.roles[id].is_size()).collect();
        for &id in &fields {
            styles[id].shares = true;
            if spec.roles[id].purpose == Purpose::Tests && sizes.0[id] == 1 && random.one_in(5) {
                sizes.0[id] = random.within(2, 4);
            }
        }
        // Many queries on a short list crowd together, and few on a long one are quick to answer.
        if fields.len() > 1 && random.one_in(3) {
            let id = random.one_of(&fields);
            let reduced =
                if random.one_in(2) { random.within(1, 8) } else { random.within(1, size) };
            sizes.0[id] = sizes.0[id].min(reduced);
        }
        (styles, sizes)
    }

    fn use_constants(&self, styles: &mut [Style], random: &mut Random) {
        let odds = random.one_of(&[1, 2, 2, 4, 30]);
        for id in shapes::shaped_nodes(self.spec) {
            let (role, style) = (self.spec.roles[id], &mut styles[id]);
            style.letters.is_multiple = !random.one_in(6);
            let is_position = role.is_index && !role.is_single || role.purpose == Purpose::Parent;
            if !role.is_size() && !is_position && !random.one_in(4) {
                style.numbers = Numbers::Constants(if role.is_single { odds.min(2) } else { odds });
                style.script = None;
            }
        }
    }
}
