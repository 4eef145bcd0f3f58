//! Which large families a format has. Each takes one extreme of every kind of field at once.
//!
//! Users' checksums pin what these make, so a change to a family must raise its row's version.

use super::blueprint::{Arrangement, Letters, Pick, Style};
use super::layout::{Sizes, Strain, layouts};
use super::numbers::Numbers;
use super::rows::{GREATEST, HIGH, LEAST, RANDOM, ROWS, Row, WIDE};
use crate::format::model::expr::SiteId;
use crate::format::model::{Alternative, Construct, Field};
use crate::format::study::Spec;
use crate::format::study::role::{Duty, End};
use crate::shape::{Pattern, Skeleton, Topology};

const MAX_KINDS: usize = 6;
/// Single values get corners of their own until there are this many families.
const ENOUGH: usize = 24;

pub struct Family {
    pub name: String,
    pub version: u32,
    pub styles: Vec<Style>,
    pub reached: Vec<i128>,
}

struct Roster<'a> {
    spec: &'a Spec,
    all: Vec<Family>,
}

pub fn families(spec: &Spec) -> Vec<Family> {
    let (main, others) = layouts(spec);
    let mut families = Roster { spec, all: Vec::new() };
    let has_many = spec
        .model
        .fields()
        .any(|(id, field)| !spec.roles[id].is_single || field.alphabet().is_some());
    for row in if has_many { &ROWS[..] } else { &ROWS[..3] } {
        families.add(families.name(row), row, &main, |_| {});
    }
    if has_many && families.has_more_than_lists() {
        families.add(families.name(&WIDE), &WIDE, &main, |_| {});
    }
    for sizes in &others {
        let (first, second) = match sizes.strain {
            Strain::Plain => (&RANDOM, None),
            Strain::Sparse => (&WIDE, None),
            Strain::Crowded if families.has_values() => (&RANDOM, Some(&GREATEST)),
            Strain::Crowded => (&RANDOM, Some(&LEAST)),
            Strain::Matching => (&LEAST, families.has_letters().then_some(&HIGH)),
            Strain::Balanced => (&GREATEST, None),
        };
        families.add(sizes.name.clone(), first, sizes, |_| {});
        if let Some(row) = second {
            families.add(format!("{}-{}", sizes.name, families.name(row)), row, sizes, |_| {});
        }
    }
    families.add_kinds(&main, &others);
    families.add_corners(&main);
    families.all
}

impl Roster<'_> {
    fn add(&mut self, name: String, row: &Row, sizes: &Sizes, adjust: impl Fn(&mut [Style])) {
        let name = name.replace('_', "-").trim_start_matches('-').to_ascii_lowercase();
        if self.all.iter().all(|family| family.name != name) {
            let mut styles: Vec<_> =
                (0..sizes.caps.len()).map(|id| self.style(row, id, sizes.caps[id])).collect();
            for (id, style) in styles.iter_mut().enumerate() {
                if sizes.reached[id] > 0 {
                    style.numbers = Numbers::Greatest;
                }
                style.pick = self.sized_branch(id, sizes).map_or(style.pick, Pick::Only);
            }
            adjust(&mut styles);
            self.all.push(Family {
                name,
                version: row.version,
                styles,
                reached: sizes.reached.clone(),
            });
        }
    }

    /// How large the repeat around a site is, by the sizes in its count. `None` outside of one.
    fn rounds(&self, id: SiteId, sizes: &Sizes) -> Option<i128> {
        let model = &self.spec.model;
        let count = model.count(model.repeat_around(id)?)?;
        count.fields().into_iter().map(|size| sizes.reached[size]).max()
    }

    /// An `either` that is met only once must not leave the input without its large part.
    fn sized_branch(&self, id: SiteId, sizes: &Sizes) -> Option<usize> {
        let Spec { model, roles, .. } = self.spec;
        let site = &model.sites[id];
        if !matches!(site.kind, Construct::Either) || self.rounds(id, sizes) != Some(1) {
            return None;
        }
        let has_size = |&branch: &usize| {
            let first = site.children[branch];
            roles[first..=model.sites[first].last].iter().any(|role| role.is_size())
        };
        let sized: Vec<_> = (0..site.children.len()).filter(has_size).collect();
        sized.into_iter().cycle().nth(self.all.len())
    }

    fn has_letters(&self) -> bool {
        self.spec.model.fields().any(|(_, field)| field.alphabet().is_some())
    }

    fn is_value(&self, id: SiteId, field: &Field) -> bool {
        let is_vertex = self.spec.model.graph_of_vertex(id).is_some();
        self.spec.roles[id].duty == Duty::Value && !is_vertex && field.alphabet().is_none()
    }

    fn has_values(&self) -> bool {
        self.spec.model.fields().any(|(id, field)| self.is_value(id, field))
    }

    /// Otherwise `WIDE` is only `RANDOM` again.
    fn has_more_than_lists(&self) -> bool {
        self.spec.model.fields().any(|(id, field)| {
            let role = self.spec.roles[id];
            match self.is_value(id, field) {
                true => role.is_single || role.end.is_some(),
                false => !role.is_size() || field.alphabet().is_some(),
            }
        })
    }

    fn name(&self, row: &Row) -> String {
        let (model, roles) = (&self.spec.model, &self.spec.roles);
        let has_tree =
            (0..roles.len()).any(|id| model.graph(id).is_some() || roles[id].duty == Duty::Parent);
        let has_letters = self.has_letters();
        let has_lists =
            model.fields().any(|(id, field)| self.is_value(id, field) && !roles[id].is_single);
        let mut parts = Vec::new();
        parts.extend((has_lists || !has_tree && !has_letters).then_some(row.values.0));
        parts.extend(has_tree.then_some(row.tree.0));
        parts.extend(has_letters.then_some(row.letters.0));
        parts.dedup();
        parts.join("-")
    }

    fn style(&self, row: &Row, id: SiteId, cap: i128) -> Style {
        let ((_, shape, is_shuffled), (_, pattern, subset)) = (row.tree, row.letters);
        let letters =
            Letters { in_corners: pattern != Pattern::Palindrome, ..Letters::of(pattern, subset) };
        let style =
            Style { cap, letters, layout: Topology { shape, is_shuffled }, ..Style::UNIFORM };
        let role = self.spec.roles[id];
        let numbers = match (role.duty, role.end.zip(row.ranges)) {
            (Duty::Parent, _) => match shape {
                Skeleton::Random => Numbers::Uniform,
                Skeleton::Path | Skeleton::Rings => Numbers::Greatest,
                Skeleton::Star => Numbers::Least,
                Skeleton::Binary => Numbers::Middle,
                Skeleton::Caterpillar | Skeleton::Deep => Numbers::NearGreatest(2),
                Skeleton::Broom => Numbers::Alternating,
            },
            (Duty::Size | Duty::Tests | Duty::Ceiling, _) => Numbers::Greatest,
            _ if self.kinds(id).is_some() && !self.spec.model.is_list(id) => Numbers::Uniform,
            (_, Some((end, slack))) => {
                let slack = slack.min((self.spec.hulls[id].width() / 100).min(1 << 60) as i128);
                if end == End::Low {
                    Numbers::NearLeast(slack)
                } else {
                    Numbers::NearGreatest(slack)
                }
            }
            _ if role.is_single => row.singles,
            // A random `r` in `l..=n` is what a statement's tests mostly have.
            _ if role.end.is_some() && row.values.1 != Numbers::Least => Numbers::Uniform,
            _ => {
                let pick = match row.values.1 {
                    Numbers::Least => Pick::Only(0),
                    Numbers::Greatest => Pick::Only(usize::MAX),
                    _ => Pick::Any,
                };
                let pick = if self.spec.model.field(id).is_some() { pick } else { Pick::Any };
                return Style { numbers: row.values.1, order: row.values.2, pick, ..style };
            }
        };
        Style { numbers, ..style }
    }

    /// How many kinds of query the site chooses from, as an `either` or as the first field of a round.
    fn kinds(&self, id: SiteId) -> Option<usize> {
        let model = &self.spec.model;
        let site = &model.sites[id];
        let count = match &site.kind {
            Construct::Either => return Some(site.children.len()),
            Construct::Field(it)
                if it.length.is_some() || it.ends_line || id != site.parent + 1 =>
            {
                return None;
            }
            Construct::Field(_)
                if self.spec.roles[id].is_single || model.graph_of_vertex(id).is_some() =>
            {
                return None;
            }
            Construct::Field(field) if field.range().is_some() => {
                self.spec.hulls[id].width().min(99) as usize + 1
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

    fn add_kinds(&mut self, main: &Sizes, others: &[Sizes]) {
        let (spec, mut paths) = (self.spec, Vec::new());
        let is_outermost =
            |&id: &SiteId| spec.model.outward(id).skip(1).all(|outer| self.kinds(outer).is_none());
        for id in (0..spec.roles.len()).filter(is_outermost) {
            for kind in 0..self.kinds(id).unwrap_or(0) {
                let first = spec.model.sites[id].children.get(kind).map(|branch| branch + 1);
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
    fn add_corners(&mut self, main: &Sizes) {
        let spec = self.spec;
        let is_wide = |id: SiteId| spec.hulls[id].width() > MAX_KINDS as u128;
        let mut fields: Vec<_> = spec
            .model
            .fields()
            .filter(|&(id, it)| self.is_value(id, it) && is_wide(id))
            .map(|it| it.0)
            .collect();
        fields.retain(|&id| spec.roles[id].is_single || !spec.roles[id].is_index);
        let singles: Vec<_> =
            fields.iter().copied().filter(|&id| spec.roles[id].is_single).collect();
        if singles.iter().any(|&id| spec.hulls[id].high > 1000 && !spec.roles[id].is_index) {
            self.add("prime".into(), &RANDOM, main, |styles| {
                singles.iter().for_each(|&id| styles[id].numbers = Numbers::Prime);
            });
        }
        let corners =
            [("least", &GREATEST, Numbers::Least), ("greatest", &LEAST, Numbers::Greatest)];
        // With two fields, one's least is the other's greatest.
        for (name, row, numbers) in corners.into_iter().take(fields.len().saturating_sub(1)) {
            for &id in &fields {
                if self.all.len() < ENOUGH {
                    let name = format!("{name}-{}-alone", spec.label(id));
                    self.add(name, row, main, |styles| styles[id].numbers = numbers);
                }
            }
        }
    }
}
