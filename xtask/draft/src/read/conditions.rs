//! Reads what a formula says: bounds, choices, an order, or that values differ.

use super::Reader;
use crate::formula::{Chain, Expr, Function, Name, Relation};
use crate::model::{Condition, Id, plain_index};
use crate::pattern::pattern;
use crate::sentence::running;

impl Reader {
    pub(super) fn require(&mut self, left: Expr, relation: Relation, right: Expr) {
        let resolved = |side: Expr| {
            self.aliases.iter().fold(side, |side, (name, meaning)| side.replaced(name, meaning))
        };
        let (left, right) = (resolved(left), resolved(right));
        let (left, relation, right) = match relation {
            Relation::Greater => (right, Relation::Less, left),
            Relation::AtLeast => (right, Relation::AtMost, left),
            _ => (left, relation, right),
        };
        let (place, sentence) = (self.place, self.sentence.quoted());
        let is_overall = pattern!(r"\b(?:tests?|cases|file)\b").is_match(&self.sentence.text)
            && !pattern!(r"(?:each|every|one|single) test case").is_match(&self.sentence.text);
        // The story may say again what the constraints have said.
        let is_same = |it: &Condition| {
            (&it.left, it.relation, &it.right, it.place.branch)
                == (&left, relation, &right, place.branch)
        };
        if place.horizon.is_none() && self.input.conditions.iter().any(is_same) {
            return;
        }
        self.input.conditions.push(Condition {
            left,
            relation,
            right,
            place,
            is_overall,
            sentence,
        });
    }

    /// `None` if it says something that the model has no place for.
    pub(super) fn chain(&mut self, chain: &Chain) -> Option<()> {
        if chain.relations.is_empty() || self.is_about_indices(chain) {
            return Some(());
        }
        self.name_the_nameless(chain);
        let chain = &with_dots_apart(chain);
        if chain.groups.iter().any(|group| group[..] == [Expr::Dots]) {
            return self.sorted_run(chain);
        }
        for (at, &relation) in chain.relations.iter().enumerate() {
            let (left, right) = (&chain.groups[at], &chain.groups[at + 1]);
            match (relation, &right[..]) {
                (Relation::In, [Expr::Call(Function::Set | Function::Tuple, choices)]) => {
                    self.choose(left, choices)?
                }
                (Relation::In, _) => return None,
                (Relation::Equal, [_, _, ..]) => self.choose(left, right)?,
                _ => {
                    for (left, right) in subjects(left)
                        .iter()
                        .flat_map(|it| subjects(right).into_iter().map(move |right| (it, right)))
                    {
                        self.pair(left, relation, &right)?;
                    }
                }
            }
        }
        Some(())
    }

    /// As `1 ≤ i < j ≤ N` and `(i, j) ≠ (i', j')` are.
    pub(super) fn is_about_indices(&self, chain: &Chain) -> bool {
        let names: Vec<_> = chain.groups.iter().flatten().flat_map(Expr::names).collect();
        let is_index = |name: &&Name| {
            name.base.starts_with(['i', 'j', 'k'])
                && name.base.trim_end_matches('\'').len() == 1
                && self.input.namesakes(name).is_empty()
        };
        names.iter().any(is_index) && names.iter().all(|name| name.indices.is_empty())
    }

    /// "The line has an integer (1 ≤ n ≤ 9)" names it only there.
    fn name_the_nameless(&mut self, chain: &Chain) {
        let is_length = |item: &Expr| matches!(item, Expr::Call(Function::Abs, _));
        let has_lengths = chain.groups.iter().flatten().any(is_length) && self.strings().is_some();
        for name in chain.groups.iter().flatten().flat_map(Expr::names) {
            let is_new = self.input.namesakes(name).is_empty()
                && !["i", "j"].contains(&&*name.base)
                && self.aliases.iter().all(|it| it.0 != *name);
            let nameless = self.latest.iter().find(|&&id| {
                let variable = &self.input.variables[id];
                variable.is_nameless() && variable.is_text == has_lengths
            });
            if let (Some(&id), true) = (nameless, is_new) {
                self.input.rename(id, name);
            }
        }
    }

    fn pair(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Option<()> {
        match (left, right) {
            (Expr::Call(Function::Tuple, left), Expr::Call(Function::Tuple, right)) => {
                let are_alike = left.iter().zip(right).all(|(one, other)| {
                    one.name().zip(other.name()).is_some_and(|(one, other)| one.base == other.base)
                });
                let ids = self
                    .variables_of(left.first()?.name()?)
                    .filter(|_| relation == Relation::Unequal)?;
                if are_alike {
                    ids.into_iter()
                        .for_each(|id| self.input.variables[id].has_distinct_rounds = true);
                } else {
                    // `(x, y) ≠ (0, 0)`
                    let distances = left.iter().zip(right).map(|(one, other)| {
                        Expr::Call(Function::Abs, vec![one.clone().with('-', other.clone())])
                    });
                    self.require(
                        Expr::number(0),
                        Relation::Less,
                        distances.reduce(|sum, more| sum.with('+', more))?,
                    );
                }
            }
            (Expr::Name(one), Expr::Name(other))
                if one.base == other.base
                    && self.input.namesakes(one) == self.input.namesakes(other) =>
            {
                let is_next = one.indices.last()?.clone().plus(1) == *other.indices.last()?;
                let is_free = |name: &Name| {
                    name.indices
                        .iter()
                        .all(|it| plain_index(it).is_some_and(|it| it.starts_with(['i', 'j', 'k'])))
                };
                let (is_sorted, is_distinct) = match relation {
                    Relation::Unequal if is_free(one) && is_free(other) => (false, true),
                    Relation::Less | Relation::AtMost if is_next => {
                        (true, relation == Relation::Less)
                    }
                    _ => return None,
                };
                self.order(one, is_sorted, is_distinct)?;
            }
            _ => self.require(left.clone(), relation, right.clone()),
        }
        Some(())
    }

    fn variables_of(&self, name: &Name) -> Option<Vec<Id>> {
        Some(self.input.meant(name, self.place)).filter(|ids| !ids.is_empty())
    }

    fn order(&mut self, name: &Name, is_sorted: bool, is_distinct: bool) -> Option<()> {
        for id in self.variables_of(name)? {
            let variable = &mut self.input.variables[id];
            variable.is_sorted |= is_sorted;
            variable.is_distinct |= is_distinct;
        }
        Some(())
    }

    /// `1 ≤ a_1 < a_2 < … < a_n ≤ 9` is `1 ≤ a_i ≤ 9`, and an order.
    fn sorted_run(&mut self, chain: &Chain) -> Option<()> {
        let dots = chain.groups.iter().position(|group| group[..] == [Expr::Dots])?;
        let base = &chain.groups.get(dots + 1)?[0].name()?.base;
        let is_of_run = |group: &Vec<Expr>| {
            group[0].name().is_some_and(|it| it.base == *base && !it.indices.is_empty())
        };
        let (first, last) =
            (chain.groups.iter().position(is_of_run)?, chain.groups.iter().rposition(is_of_run)?);
        let each = Name { base: base.clone(), indices: vec![running()] };
        let mut shorter = chain.clone();
        let inner: Vec<_> = shorter.relations.drain(first..last).collect();
        let removed: Vec<_> =
            shorter.groups.splice(first..=last, [vec![Expr::Name(each.clone())]]).collect();
        if !(first..last).contains(&dots)
            || !removed.iter().all(|group| is_of_run(group) || group[..] == [Expr::Dots])
        {
            return None;
        }
        // In `0 = a_1 < … < a_n = 9` each end is one value, and bounds the others.
        for (at, end) in [(first.checked_sub(1), &removed[0]), (Some(first), removed.last()?)] {
            if let Some(at) = at.filter(|&at| shorter.relations.get(at) == Some(&Relation::Equal)) {
                let value = shorter.groups[if at < first { at } else { at + 1 }][0].clone();
                self.require(end[0].clone(), Relation::Equal, value);
                shorter.relations[at] = Relation::AtMost;
            }
        }
        self.chain(&shorter)?;
        let relation =
            Some(*inner.first()?).filter(|it| matches!(it, Relation::Less | Relation::AtMost))?;
        self.order(&each, true, relation == Relation::Less)
    }

    fn choose(&mut self, subjects: &[Expr], choices: &[Expr]) -> Option<()> {
        let choices = match choices {
            [first, .., last] if choices.contains(&Expr::Dots) => {
                vec![(first.clone(), Some(last.clone()))]
            }
            _ => choices.iter().map(|choice| (self.as_choice(choice), None)).collect(),
        };
        subjects.iter().try_for_each(|subject| self.set_choices(subject.name()?, &choices))
    }

    /// Those for `s_i`, where `s` is one string, are its characters.
    pub(super) fn set_choices(
        &mut self,
        name: &Name,
        choices: &[(Expr, Option<Expr>)],
    ) -> Option<()> {
        for id in self.variables_of(name)? {
            let variable = &mut self.input.variables[id];
            variable.choices = choices.into();
            if variable.is_text && name.indices.len() > usize::from(variable.has_index) {
                variable.alphabet = variable.characters();
                variable.choices.clear();
            }
        }
        Some(())
    }

    /// The `L` of `c ∈ {L, R}` is a letter.
    fn as_choice(&self, choice: &Expr) -> Expr {
        match choice.name().filter(|name| self.input.namesakes(name).is_empty()) {
            Some(name) => Expr::Text(name.base.clone()),
            None => choice.clone(),
        }
    }

    /// `x = -1` or `1 ≤ x ≤ n`
    pub(super) fn alternatives(&mut self, chains: &[Chain]) -> Option<()> {
        // `x_i ≠ x_j` or `y_i ≠ y_j`
        let differing = |chain: &Chain| match (&chain.groups.concat()[..], &chain.relations[..]) {
            ([Expr::Name(one), Expr::Name(other)], [Relation::Unequal])
                if one.base == other.base =>
            {
                self.variables_of(one)
            }
            _ => None,
        };
        if let Some(ids) = chains.iter().map(differing).collect::<Option<Vec<_>>>() {
            ids.concat()
                .into_iter()
                .for_each(|id| self.input.variables[id].has_distinct_rounds = true);
            return Some(());
        }
        let (mut subject, mut choices) = (None, Vec::new());
        for chain in chains.iter().filter(|chain| !self.is_about_indices(chain)) {
            let groups: Vec<_> = chain.groups.iter().map(|group| &group[..]).collect();
            let (name, choice) = match (&groups[..], &chain.relations[..]) {
                ([[Expr::Name(name)], [value]], [Relation::Equal]) => {
                    (name, (self.as_choice(value), None))
                }
                ([[low], [Expr::Name(name)], [high]], [Relation::AtMost, Relation::AtMost]) => {
                    (name, (low.clone(), Some(high.clone())))
                }
                _ => return None,
            };
            if *subject.get_or_insert(name) != name {
                return None;
            }
            choices.push(choice);
        }
        self.set_choices(subject?, &choices)
    }
}

/// `a_1 < a_2 … < a_n` has left out a sign.
fn with_dots_apart(chain: &Chain) -> Chain {
    let mut whole = chain.clone();
    let is_short = |group: &Vec<Expr>| {
        matches!(group[..], [Expr::Name(_), Expr::Dots] | [Expr::Dots, Expr::Name(_)])
    };
    if let Some(at) = chain.groups.iter().position(is_short).filter(|&at| at > 0) {
        whole.groups.splice(at..=at, chain.groups[at].iter().map(|item| vec![item.clone()]));
        whole.relations.insert(at, chain.relations[at - 1]);
    }
    whole
}

/// `a_1, …, a_n` in a group stands for `a_i`.
fn subjects(group: &[Expr]) -> Vec<Expr> {
    match group.first().and_then(Expr::name).filter(|_| group.contains(&Expr::Dots)) {
        Some(name) => vec![Expr::Name(Name { base: name.base.clone(), indices: vec![running()] })],
        None => group.into(),
    }
}
