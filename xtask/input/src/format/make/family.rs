//! Which large families a format has. Each takes one extreme of every kind of field at once.
//!
//! Users' checksums pin what these make, so a change to a family must raise its extreme's version.

mod shapes;

use super::blueprint::{Letters, Pick, Style};
use super::extremes::{EXTREMES, Extreme, GREATEST, HIGH, LEAST, RANDOM, WIDE};
use super::layout::{Layout, LayoutKind, layouts, undivided};
use super::numbers::Numbers;
use super::order::Arrangement;
use crate::format::model::expr::NodeId;
use crate::format::model::{Alternative, Construct, Field};
use crate::format::study::Spec;
use crate::format::study::role::{End, Purpose};
use crate::shape::{Pattern, Skeleton, Topology};

const MAX_KINDS: usize = 6;
/// Families with one lone value at its least or greatest are added up to this many in all.
const ENOUGH: usize = 24;

pub struct Family {
    pub name: String,
    pub version: u32,
    pub styles: Vec<Style>,
    pub reached: Vec<i128>,
}

struct FamilyList<'a> {
    spec: &'a Spec,
    all: Vec<Family>,
}

pub fn families(spec: &Spec) -> Vec<Family> {
    let (main, others) = layouts(spec);
    let mut families = FamilyList { spec, all: Vec::new() };
    let has_many = spec
        .model
        .fields()
        .any(|(id, field)| !spec.roles[id].is_single || field.alphabet().is_some());
    for extreme in if has_many { &EXTREMES[..] } else { &EXTREMES[..3] } {
        families.add(families.name(extreme), extreme, &main, |_| {});
    }
    if has_many && families.has_more_than_lists() {
        families.add(families.name(&WIDE), &WIDE, &main, |_| {});
    }
    for sizes in &others {
        let (first, second) = match sizes.kind {
            LayoutKind::Plain => (&RANDOM, None),
            LayoutKind::Sparse => (&WIDE, None),
            LayoutKind::Crowded if families.has_values() => (&RANDOM, Some(&GREATEST)),
            LayoutKind::Crowded => (&RANDOM, Some(&LEAST)),
            LayoutKind::Matching => (&LEAST, families.has_letters().then_some(&HIGH)),
            LayoutKind::Balanced => (&GREATEST, None),
        };
        families.add(sizes.name.clone(), first, sizes, |_| {});
        if let Some(extreme) = second {
            families.add(
                format!("{}-{}", sizes.name, families.name(extreme)),
                extreme,
                sizes,
                |_| {},
            );
        }
    }
    families.add_kinds(&main, &others);
    families.add_corners(&main);
    for (sizes, element) in undivided(spec, &Vec::from_iter([&main].into_iter().chain(&others))) {
        families.add(sizes.name.clone(), &RANDOM, &sizes, |styles| {
            element.iter().for_each(|&id| styles[id].shares = false);
        });
    }
    families.add_shapes(&main);
    families.add_long_ways(&main);
    families.all
}

impl FamilyList<'_> {
    fn add(
        &mut self,
        name: String,
        extreme: &Extreme,
        sizes: &Layout,
        adjust: impl Fn(&mut [Style]),
    ) {
        let name = name.replace('_', "-").trim_start_matches('-').to_ascii_lowercase();
        if self.all.iter().all(|family| family.name != name) {
            let mut styles: Vec<_> =
                (0..sizes.caps.len()).map(|id| self.style(extreme, id, sizes.caps[id])).collect();
            for (id, style) in styles.iter_mut().enumerate() {
                if sizes.reached[id] > 0 {
                    style.numbers = Numbers::Greatest;
                }
                style.pick = self.sized_branch(id, sizes).map_or(style.pick, Pick::Only);
            }
            adjust(&mut styles);
            self.all.push(Family {
                name,
                // A sum of sums is shared out from version 2 on.
                version: extreme.version + u32::from(self.spec.model.has_sum_of_sums),
                styles,
                reached: sizes.reached.clone(),
            });
        }
    }

    /// How large the repeat around a node is, by the sizes in its count. `None` outside of one.
    fn rounds(&self, id: NodeId, sizes: &Layout) -> Option<i128> {
        let model = &self.spec.model;
        let count = model.count(model.repeat_around(id)?)?;
        count.fields().into_iter().map(|size| sizes.reached[size]).max()
    }

    /// An `either` that is met only once must not leave the input without its large part.
    fn sized_branch(&self, id: NodeId, sizes: &Layout) -> Option<usize> {
        let Spec { model, roles, .. } = self.spec;
        let node = &model.nodes[id];
        if !matches!(node.kind, Construct::Either) || self.rounds(id, sizes) != Some(1) {
            return None;
        }
        let has_size = |&branch: &usize| {
            let first = node.children[branch];
            roles[first..=model.nodes[first].last].iter().any(|role| role.is_size())
        };
        let sized: Vec<_> = (0..node.children.len()).filter(has_size).collect();
        sized.into_iter().cycle().nth(self.all.len())
    }

    fn has_letters(&self) -> bool {
        self.spec.model.fields().any(|(_, field)| field.alphabet().is_some())
    }

    fn has_tree(&self) -> bool {
        let Spec { model, roles, .. } = self.spec;
        (0..roles.len()).any(|id| model.graph(id).is_some() || roles[id].purpose == Purpose::Parent)
    }

    fn is_value(&self, id: NodeId, field: &Field) -> bool {
        let is_vertex = self.spec.model.graph_of_vertex(id).is_some();
        self.spec.roles[id].purpose == Purpose::Value && !is_vertex && field.alphabet().is_none()
    }

    fn has_values(&self) -> bool {
        self.spec.model.fields().any(|(id, field)| self.is_value(id, field))
    }

    /// Whether it has a lone value, a range, a string or a graph. Without, `WIDE` would equal `RANDOM`.
    fn has_more_than_lists(&self) -> bool {
        self.spec.model.fields().any(|(id, field)| {
            let role = self.spec.roles[id];
            match self.is_value(id, field) {
                true => role.is_single || role.end.is_some(),
                false => !role.is_size() || field.alphabet().is_some(),
            }
        })
    }

    fn name(&self, extreme: &Extreme) -> String {
        let (model, roles) = (&self.spec.model, &self.spec.roles);
        let (has_tree, has_letters) = (self.has_tree(), self.has_letters());
        let has_lists =
            model.fields().any(|(id, field)| self.is_value(id, field) && !roles[id].is_single);
        let mut parts = Vec::new();
        parts.extend((has_lists || !has_tree && !has_letters).then_some(extreme.values.0));
        parts.extend(has_tree.then_some(extreme.tree.0));
        parts.extend(has_letters.then_some(extreme.letters.0));
        parts.dedup();
        parts.join("-")
    }

    fn style(&self, extreme: &Extreme, id: NodeId, cap: i128) -> Style {
        let ((_, shape, is_shuffled), (_, pattern, subset)) = (extreme.tree, extreme.letters);
        let letters =
            Letters { in_corners: pattern != Pattern::Palindrome, ..Letters::of(pattern, subset) };
        let style =
            Style { cap, letters, topology: Topology { shape, is_shuffled }, ..Style::UNIFORM };
        let role = self.spec.roles[id];
        let numbers = match (role.purpose, role.end.zip(extreme.ranges)) {
            (Purpose::Parent, _) => match shape {
                Skeleton::Random => Numbers::Uniform,
                Skeleton::Path | Skeleton::Rings | Skeleton::UnevenFork => Numbers::Greatest,
                Skeleton::Star => Numbers::Least,
                Skeleton::Fork => Numbers::BelowGreatest,
                Skeleton::Binary => Numbers::Middle,
                Skeleton::Caterpillar | Skeleton::Deep => Numbers::NearGreatest(2),
                Skeleton::Broom => Numbers::Alternating,
            },
            (Purpose::Size | Purpose::Tests | Purpose::Ceiling, _) => Numbers::Greatest,
            _ if self.kinds(id).is_some() && !self.spec.model.is_list(id) => Numbers::Uniform,
            (_, Some((end, slack))) => {
                let slack = slack.min((self.spec.widest[id].width() / 100).min(1 << 60) as i128);
                if end == End::Low {
                    Numbers::NearLeast(slack)
                } else {
                    Numbers::NearGreatest(slack)
                }
            }
            _ if role.is_single => extreme.singles,
            // A random `r` in `l..=n` is what a statement's tests mostly have.
            _ if role.end.is_some() && extreme.values.1 != Numbers::Least => Numbers::Uniform,
            _ => {
                let pick = match extreme.values.1 {
                    Numbers::Least => Pick::Only(0),
                    Numbers::Greatest => Pick::Only(usize::MAX),
                    _ => Pick::Any,
                };
                let pick = if self.spec.model.field(id).is_some() { pick } else { Pick::Any };
                return Style { numbers: extreme.values.1, order: extreme.values.2, pick, ..style };
            }
        };
        Style { numbers, ..style }
    }

    /// How many kinds of query the node chooses from, as an `either` or as the first field of a round.
    fn kinds(&self, id: NodeId) -> Option<usize> {
        let model = &self.spec.model;
        let node = &model.nodes[id];
        let count = match &node.kind {
            Construct::Either => return Some(node.children.len()),
            Construct::Field(it)
                if it.length.is_some() || it.ends_line || id != node.parent + 1 =>
            {
                return None;
            }
            Construct::Field(_)
                if self.spec.roles[id].is_single || model.graph_of_vertex(id).is_some() =>
            {
                return None;
            }
            Construct::Field(field) if field.range().is_some() => {
                self.spec.widest[id].width().min(99) as usize + 1
            }
            Construct::Field(field)
                if !field.choices.iter().any(|it| matches!(it, Alternative::Letters(..))) =>
            {
                field.choices.len()
            }
            _ => return None,
        };
        Some(count).filter(|count| (2..=MAX_KINDS).contains(count))
    }

    fn add_kinds(&mut self, main: &Layout, others: &[Layout]) {
        let (spec, mut paths) = (self.spec, Vec::new());
        let is_outermost =
            |&id: &NodeId| spec.model.outward(id).skip(1).all(|outer| self.kinds(outer).is_none());
        for id in (0..spec.roles.len()).filter(is_outermost) {
            for kind in 0..self.kinds(id).unwrap_or(0) {
                let first = spec.model.nodes[id].children.get(kind).map(|branch| branch + 1);
                match first
                    .filter(|&it| it < spec.roles.len())
                    .and_then(|it| Some((it, self.kinds(it)?)))
                {
                    Some((first, count)) => {
                        paths.extend((0..count).map(|it| vec![(id, kind), (first, it)]))
                    }
                    None => paths.push(vec![(id, kind)]),
                }
            }
        }
        let Some(&(id, _)) = paths.first().map(|path| &path[0]) else { return };
        // Under a `sum`, the main layout may spend all on one query. On a tie it is the one taken.
        let layouts = others.iter().rev().chain([main]);
        let busiest = layouts.max_by_key(|sizes| self.rounds(id, sizes)).unwrap_or(main);
        for (number, path) in paths.iter().take(MAX_KINDS).enumerate() {
            self.add(format!("only-kind-{}", number + 1), &WIDE, busiest, |styles| {
                for &(id, kind) in path {
                    styles[id].pick = Pick::Only(kind);
                    styles[id].numbers = Numbers::Greatest;
                    if spec.model.field(id).is_some_and(|field| field.range().is_some()) {
                        (styles[id].cap, styles[id].slack) = (i128::MIN, kind as i128);
                    }
                }
            });
        }
        for (name, is_reversed) in [("kinds-in-turn", false), ("kinds-in-reverse", true)] {
            self.add(name.into(), if is_reversed { &WIDE } else { &GREATEST }, busiest, |styles| {
                styles[id].pick = Pick::InTurn { is_reversed };
                if spec.model.field(id).is_some_and(|field| field.range().is_some()) {
                    styles[id].order =
                        if is_reversed { Arrangement::Descending } else { Arrangement::Ascending };
                }
            });
        }
    }

    /// One value at one end and the rest at the other, as when a step is 1 and the distance 10^18.
    fn add_corners(&mut self, main: &Layout) {
        let spec = self.spec;
        let is_wide = |id: NodeId| spec.widest[id].width() > MAX_KINDS as u128;
        let mut fields: Vec<_> = spec
            .model
            .fields()
            .filter(|&(id, it)| self.is_value(id, it) && is_wide(id))
            .map(|it| it.0)
            .collect();
        fields.retain(|&id| spec.roles[id].is_single || !spec.roles[id].is_index);
        let singles: Vec<_> =
            fields.iter().copied().filter(|&id| spec.roles[id].is_single).collect();
        if singles.iter().any(|&id| spec.widest[id].high > 1000 && !spec.roles[id].is_index) {
            self.add("prime".into(), &RANDOM, main, |styles| {
                singles.iter().for_each(|&id| styles[id].numbers = Numbers::Prime);
            });
        }
        let corners =
            [("least", &GREATEST, Numbers::Least), ("greatest", &LEAST, Numbers::Greatest)];
        // With two fields, one's least is the other's greatest.
        for (name, extreme, numbers) in corners.into_iter().take(fields.len().saturating_sub(1)) {
            for &id in &fields {
                if self.all.len() < ENOUGH {
                    let name = format!("{name}-{}-alone", spec.label(id));
                    self.add(name, extreme, main, |styles| styles[id].numbers = numbers);
                }
            }
        }
    }
}
