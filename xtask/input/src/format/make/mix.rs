//! The blueprint of a small input, chosen afresh for each.

use super::blueprint::{Blueprint, Letters, Pick, Style, Subset};
use super::numbers::Numbers;
use super::order::Arrangement;
use crate::format::run::values::Quota;
use crate::format::study::Spec;
use crate::format::study::role::Purpose;
use crate::shape::{Pattern, Random, RandomSource, Topology, variety};

/// How the values of one input are chosen.
#[derive(Clone, Copy)]
enum ValueMix {
    /// Within reach of any brute force.
    Small,
    Medium,
    Wide,
}

/// A bound on sizes: mostly low, and at most `ceiling`.
pub fn cap(random: &mut Random, ceiling: i128) -> i128 {
    let (low, high) = match random.below(100) {
        0..30 => (2, 4),
        30..65 => (5, 8),
        65..83 => (9, 16),
        83..97 => (17, 40),
        _ => (100, 100),
    };
    random.within(low, high).min(ceiling)
}

/// `least` are the limits that the smallest input needs.
pub fn blueprint(spec: &Spec, random: &mut Random, cap: i128, least: Quota) -> Blueprint {
    let mix = value_mix(random);
    let styles = mixed_styles(spec, random, cap, mix);
    let fallback =
        if matches!(mix, ValueMix::Wide) { Numbers::Mixed } else { Numbers::Within(cap) };
    let (cap, fields) = (cap as usize, spec.model.nodes.len());
    let entries = 2 * least.entries + (10 + 4 * cap) * (4 + fields);
    let letters = 2 * least.letters + 100 + 4 * cap * cap;
    let work = 2 * least.work + 400 * entries as u64;
    let limits = Quota { entries, letters, work };
    Blueprint { fallback, repairs_one_in: Some(2), ..Blueprint::new(styles, limits) }
}

pub fn styles(spec: &Spec, random: &mut Random, cap: i128) -> Vec<Style> {
    let mix = value_mix(random);
    mixed_styles(spec, random, cap, mix)
}

fn value_mix(random: &mut Random) -> ValueMix {
    match random.below(100) {
        0..36 => ValueMix::Small,
        36..48 => ValueMix::Medium,
        _ => ValueMix::Wide,
    }
}

fn mixed_styles(spec: &Spec, random: &mut Random, cap: i128, mix: ValueMix) -> Vec<Style> {
    // Values of one kind collide with each other.
    let shared = random.one_in(2).then(|| (numbers(random, mix), letters(random)));
    let styles = spec.roles.iter().enumerate().map(|(id, role)| {
        let (kind, letters) = shared.unwrap_or_else(|| (numbers(random, mix), letters(random)));
        let mut style = Style { numbers: kind, letters, ..details(random) };
        let places = spec.model.field(id).map_or(0, |field| field.places);
        if places > 0 && random.one_in(2) {
            style.step = 10_i128.pow(random.one_of(&[places, places - 1]));
        }
        let is_narrow = role.is_index || spec.widest[id].width() <= 30;
        match role.purpose {
            // What looks like tests may be one test's list of words, so many of them are tried too.
            Purpose::Tests if random.one_in(2) => {
                (style.numbers, style.cap) =
                    (Numbers::Uniform, random.one_of(&[1, 2, 3, 3, 5]).min(cap));
            }
            Purpose::Size | Purpose::Tests => {
                style.cap =
                    cap * random.one_of(&[1, 1, 1, 1, 1, 2]).min(if cap > 20 { 1 } else { 2 });
                style.slack = cap / 2;
                style.numbers = match random.below(12) {
                    0 => Numbers::Greatest,
                    1..5 => Numbers::NearGreatest(cap / 3),
                    5..8 if id > 0 && spec.roles[id - 1].purpose == Purpose::Size => {
                        Numbers::Beside
                    }
                    _ => Numbers::Uniform,
                };
                style.order = Arrangement::AsDrawn;
            }
            Purpose::Ceiling if random.one_in(2) => style.numbers = Numbers::Within(cap),
            Purpose::Parent if random.one_in(3) => style.numbers = Numbers::NearGreatest(1),
            _ if is_narrow && !random.one_in(4) => {
                (style.numbers, style.order) = (Numbers::Uniform, Arrangement::AsDrawn)
            }
            _ => {}
        }
        if matches!(mix, ValueMix::Small) && role.is_index && !role.is_size() {
            (style.cap, style.slack) = (2 * cap, cap);
        }
        style
    });
    styles.collect()
}

fn numbers(random: &mut Random, mix: ValueMix) -> Numbers {
    match mix {
        ValueMix::Small => Numbers::Within(random.one_of(&[1, 2, 3, 4, 5, 7, 10, 10, 20])),
        ValueMix::Medium => {
            Numbers::Within(random.one_of(&[10, 30, 30, 100, 100, 300, 1000, 5000]))
        }
        ValueMix::Wide => match random.below(23) {
            0..3 => Numbers::Uniform,
            3..6 => Numbers::Mixed,
            6 => Numbers::NearGreatest(random.one_of(&[0, 1, 3, 10])),
            7 => random.one_of(&[Numbers::NearLeast(3), Numbers::Greatest, Numbers::Multiples]),
            8 => Numbers::Cluster(random.one_of(&[1, 3, 10])),
            9 => random.one_of(&[Numbers::Few(2), Numbers::Few(3), Numbers::Multiples]),
            10 => Numbers::Extremes(random.one_of(&[1, 3, 10])),
            11 => Numbers::Modular,
            12 => Numbers::Round,
            _ => random.one_of(&Numbers::WIDE),
        },
    }
}

pub fn letters(random: &mut Random) -> Letters {
    let count = variety(random);
    let subset = match random.below(7) {
        0 | 1 => Subset::First(count),
        2 => Subset::Last(count),
        3 => Subset::Ends(count.div_ceil(2)),
        _ => Subset::Themed(count),
    };
    let pattern = Pattern::any(random);
    Letters {
        echoes: random.one_in(4),
        in_corners: random.one_in(8),
        ..Letters::of(pattern, subset)
    }
}

fn details(random: &mut Random) -> Style {
    Style {
        order: match random.below(14) {
            0 => Arrangement::Ascending,
            1 => Arrangement::Descending,
            _ => Arrangement::AsDrawn,
        },
        pick: match random.below(8) {
            0 | 1 => Pick::Mostly(random.index(60)),
            2 => Pick::InTurn { is_reversed: random.one_in(3) },
            _ => Pick::Any,
        },
        shares: !random.one_in(3),
        topology: Topology::any(random),
        ..Style::UNIFORM
    }
}
