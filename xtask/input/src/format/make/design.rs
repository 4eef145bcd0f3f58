//! A large input's recipe, which a search for the slowest input changes step by step.

use super::blueprint::{Blueprint, Style};
use super::family::Family;
use super::maker::make;
use super::shapes;
use super::volume::Sizes;
use crate::format::run::values::{Entry, Quota};
use crate::format::study::Spec;
use crate::shape::{Random, RandomSource};

/// Opaque outside of this crate.
#[derive(Clone)]
pub struct Design {
    /// The large family that it descends from.
    pub family: String,
    styles: Vec<Style>,
    sizes: Sizes,
    seed: u64,
}

impl Design {
    pub(in crate::format) fn of(family: &Family, seed: u64) -> Self {
        let (styles, sizes) = (family.styles.clone(), Sizes(family.reached.clone()));
        Self { family: family.name.clone(), styles, sizes, seed }
    }

    /// With other shapes for a few fields, or another split of the sizes. One change alone is often
    /// no slower, as when wide ranges only matter among equal values.
    pub(in crate::format) fn changed(&self, spec: &Spec, families: &[Family], step: u64) -> Self {
        let random = &mut Random::new(self.seed.wrapping_add(step));
        let (mut changed, nodes) = (self.clone(), shapes::shaped_nodes(spec));
        for _ in 0..random.one_of(&[1, 1, 2, 2, 3]) {
            let other = &families[random.index(families.len())];
            if nodes.is_empty() || random.one_in(6) {
                changed.sizes = Sizes(other.reached.clone());
                continue;
            }
            let id = random.one_of(&nodes);
            if random.one_in(3) {
                // Both ends of a range go together.
                let is_end =
                    |it: &usize| spec.roles[*it].end.is_some() && spec.roles[id].end.is_some();
                for id in nodes.iter().copied().filter(is_end).chain([id]) {
                    changed.styles[id] = other.styles[id];
                }
            } else {
                shapes::reshape(spec, &mut changed.styles, id, random);
            }
        }
        changed
    }

    /// With at most about `volume` values and letters, if that is given.
    pub(in crate::format) fn make(&self, spec: &Spec, volume: Option<usize>) -> Option<Vec<Entry>> {
        let (mut styles, mut sizes) = (self.styles.clone(), self.sizes.clone());
        if let Some(volume) = volume {
            sizes.fit(spec, volume as i128, &mut Random::new(0));
        }
        sizes.impose(spec, &mut styles);
        let room = sizes.volume(spec).clamp(0, Quota::MOST.letters as i128) as usize;
        let limits = Quota::default().with_room_for(4 * room);
        make(spec, &Blueprint::new(styles, limits), self.seed).ok()
    }
}
