//! Gives one field another shape, chosen at random. Growing inputs get their variety from it, and
//! the search for the slowest input its steps.

use super::blueprint::{Pick, Style};
use super::numbers::Numbers;
use super::order::Arrangement;
use super::{mix, points, script};
use crate::format::model::Construct;
use crate::format::model::expr::NodeId;
use crate::format::study::Spec;
use crate::format::study::role::Purpose;
use crate::shape::{Pattern, Random, RandomSource, Skeleton, Topology};

/// The nodes that have a shape to change.
pub fn shaped_nodes(spec: &Spec) -> Vec<NodeId> {
    let has_shape = |&id: &NodeId| match &spec.model.nodes[id].kind {
        Construct::Field(field) if field.alphabet().is_some() => true,
        Construct::Field(field) => {
            !spec.roles[id].is_size()
                && spec.model.graph_of_vertex(id).is_none()
                && (field.choices.len() > 1 || spec.widest[id].width() > 0)
        }
        Construct::Repeat(repeat) => repeat.graph.is_some(),
        Construct::Either => true,
        Construct::Block | Construct::Require(_) => false,
    };
    (0..spec.roles.len()).filter(has_shape).collect()
}

/// `id` is one of `shaped_nodes`.
pub fn reshape(spec: &Spec, styles: &mut [Style], id: NodeId, random: &mut Random) {
    let (role, style) = (spec.roles[id], &mut styles[id]);
    let Some(field) = spec.model.field(id) else {
        style.topology = topology(random);
        style.pick = pick(random);
        return;
    };
    if field.alphabet().is_some() {
        style.letters = mix::letters(random);
        if random.one_in(3) {
            style.letters.pattern = long_pattern(random);
        }
        return;
    }
    (style.order, style.outliers, style.script) = (Arrangement::AsDrawn, 0, None);
    style.pick = pick(random);
    if field.is_parents {
        style.topology = topology(random);
    } else if role.purpose == Purpose::Parent {
        style.numbers = random.one_of(&PARENTS);
    } else if role.is_single {
        style.numbers = random.one_of(&SINGLES);
    } else if role.is_index && field.length.is_none() {
        style.numbers = random.one_of(&INDICES);
    } else if script::pairs(spec).any(|first| first == id) && random.one_in(2) {
        let figure = random.one_of(&[points::CONVEX, points::COLLINEAR, points::CLUSTERED]);
        [styles[id].script, styles[id + 1].script] = figure.map(Some);
    } else {
        list(style, random);
    }
}

/// Every list is alike but for a few values, and the lone numbers are mostly at their greatest. An
/// outlier often needs both, which shapes chosen field by field seldom give.
pub fn with_outliers(spec: &Spec, styles: &mut [Style], random: &mut Random) {
    for id in shaped_nodes(spec) {
        let (role, style) = (spec.roles[id], &mut styles[id]);
        if spec.model.is_list(id) && role.purpose == Purpose::Value {
            (style.order, style.script, style.cap) = (Arrangement::AsDrawn, None, i128::MAX);
            style.numbers =
                if random.one_in(3) { Numbers::Greatest } else { random.one_of(&BACKGROUNDS) };
            style.outliers = random.one_of(&[1, 2, 2, 2, 3]);
        } else if role.is_single && !random.one_in(4) {
            (style.numbers, style.cap) = (Numbers::Greatest, i128::MAX);
        }
    }
}

const PARENTS: [Numbers; 7] = [
    Numbers::Greatest,
    Numbers::BelowGreatest,
    Numbers::NearGreatest(2),
    Numbers::Least,
    Numbers::Middle,
    Numbers::Alternating,
    Numbers::Uniform,
];
const SINGLES: [Numbers; 11] = [
    Numbers::Greatest,
    Numbers::Greatest,
    Numbers::NearGreatest(10),
    Numbers::Least,
    Numbers::NearLeast(10),
    Numbers::Middle,
    Numbers::Uniform,
    Numbers::Uniform,
    Numbers::Magnitudes,
    Numbers::Prime,
    Numbers::Smooth,
];
const INDICES: [Numbers; 9] = [
    Numbers::Uniform,
    Numbers::Uniform,
    Numbers::Least,
    Numbers::Greatest,
    Numbers::NearLeast(30),
    Numbers::NearGreatest(30),
    Numbers::Middle,
    Numbers::Extremes(3),
    Numbers::Few(3),
];
/// An outlier shows best among values that are all alike.
const BACKGROUNDS: [Numbers; 8] = [
    Numbers::Greatest,
    Numbers::Greatest,
    Numbers::Least,
    Numbers::Few(1),
    Numbers::Few(1),
    Numbers::NearGreatest(10),
    Numbers::UpperHalf,
    Numbers::Uniform,
];
const VARIED: [Numbers; 9] = [
    Numbers::Uniform,
    Numbers::Uniform,
    Numbers::Uniform,
    Numbers::Magnitudes,
    Numbers::Within(10),
    Numbers::Within(1000),
    Numbers::NearGreatest(1000),
    Numbers::Smooth,
    Numbers::Alternating,
];

fn list(style: &mut Style, random: &mut Random) {
    match random.below(10) {
        0..4 => {
            style.numbers = random.one_of(&BACKGROUNDS);
            style.outliers = random.one_of(&[0, 1, 1, 2, 2, 2, 3, 8]);
        }
        4 => style.numbers = Numbers::Skewed(random.one_of(&[1, 2, 2, 5])),
        5..8 => {
            style.numbers = random.one_of(&VARIED);
            style.order = random.one_of(&Arrangement::ORDERED);
            style.outliers = random.one_of(&[0, 0, 0, 1]);
        }
        _ => style.numbers = random.one_of(&VARIED),
    }
}

fn topology(random: &mut Random) -> Topology {
    let shape = if random.one_in(8) { Skeleton::Fork } else { random.one_of(&Skeleton::ALL) };
    Topology { shape, is_shuffled: random.one_in(2) }
}

fn pick(random: &mut Random) -> Pick {
    match random.below(8) {
        0 | 1 => Pick::Mostly(random.index(60)),
        2 => Pick::Only(random.index(3)),
        3 | 4 => Pick::InTurn { is_reversed: random.one_in(3) },
        _ => Pick::Any,
    }
}

fn long_pattern(random: &mut Random) -> Pattern {
    let length = 1 << random.below(10);
    random.one_of(&[
        Pattern::Mostly(8 * length),
        Pattern::Runs(4 * length),
        Pattern::Periodic(1 + length as usize),
        Pattern::ThueMorse,
        Pattern::OddEnd,
        Pattern::Balanced,
    ])
}
