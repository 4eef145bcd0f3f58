//! Decides which units stay, by following names from `main`.

use std::collections::HashSet;

use super::dangling::without_dangling_imports;
use super::needs::Need;
use super::tree::{Live, UnitTree};
use crate::cfg::{CfgSetting, Predicate};
use crate::outline::{Outline, UnitId, UnitKind};

/// What the compiler has had to say so far.
#[derive(Default)]
pub struct Feedback {
    /// Units that it found dead.
    pub dead: HashSet<UnitId>,
    /// Names that it missed when they were gone.
    pub missed: HashSet<String>,
}

pub fn live(tree: &UnitTree, feedback: &Feedback) -> Live {
    without_dangling_imports(tree, Spread::new(tree, feedback).run())
}

/// What becomes of the dead units that a unit names when it is kept.
#[derive(Clone, Copy, PartialEq)]
enum Reviving {
    /// The compiler has seen the unit in use, so they are only namesakes.
    Nothing,
    /// The unit is dead too, and stays since its text cannot be cut. It only has to compile, and
    /// the compiler will say which of the many members of one name it misses.
    AllButMembers,
    /// The unit may be in use where the compiler did not look.
    All,
}

/// One search for the units that stay. At first it believes the compiler. Then it takes in the
/// code that the compiler did not see or thought dead, and what that code names stays too.
struct Spread<'a> {
    tree: &'a UnitTree<'a>,
    outline: &'a Outline,
    feedback: &'a Feedback,
    live: Live,
    words: HashSet<&'a str>,
    methods: HashSet<&'a str>,
    reviving: Reviving,
    /// Names of members that stay even if the compiler found them dead.
    revived_members: HashSet<&'a str>,
    /// The same for all other units.
    revived: HashSet<&'a str>,
    /// For each unit, whether anything but imports stays in it.
    has_code: Vec<bool>,
    /// For each unit, whether code in it has revived any name.
    has_revived: Vec<bool>,
}

impl<'a> Spread<'a> {
    fn new(tree: &'a UnitTree, feedback: &'a Feedback) -> Self {
        let none = vec![false; tree.outline.units.len()];
        Self {
            tree,
            outline: &tree.outline,
            feedback,
            live: none.clone(),
            words: HashSet::from(["main"]),
            methods: HashSet::new(),
            reviving: Reviving::Nothing,
            revived_members: HashSet::new(),
            revived: HashSet::new(),
            has_code: none.clone(),
            has_revived: none,
        }
    }

    fn run(mut self) -> Live {
        self.keep(self.outline.roots[0]);
        self.settle();
        self.reviving = Reviving::All;
        for names in [&mut self.words, &mut self.revived, &mut self.revived_members] {
            names.extend(self.feedback.missed.iter().map(String::as_str));
        }
        loop {
            let revived = |this: &Self| (this.revived.len(), this.revived_members.len());
            let before = (self.live.clone(), revived(&self));
            for &id in &self.tree.needs.escaping {
                if self.outline[id].condition != Predicate::Known(false) && self.applies(id) {
                    self.keep(id);
                }
            }
            self.revive_for_unseen_code();
            self.settle();
            if before != (self.live.clone(), revived(&self)) {
                continue;
            }
            self.reviving = Reviving::AllButMembers;
            let stuck = self.tree.fringe(&self.live).into_iter().filter(|(_, can_go)| !can_go);
            stuck.for_each(|(id, _)| self.keep_stuck(id));
            if before.0 == self.live {
                return self.live;
            }
        }
    }

    /// A member of an impl cannot stay without its declaration in the trait.
    fn keep_stuck(&mut self, id: UnitId) {
        self.keep(id);
        if let Need::Units(declarations) = &self.tree.needs.of_unit[id] {
            declarations.iter().for_each(|&declaration| self.keep(declaration));
        }
    }

    fn settle(&mut self) {
        let mut grew = true;
        while std::mem::take(&mut grew) {
            // Whether each unit lets its children stay.
            let mut is_open = self.live.clone();
            for (id, unit) in self.outline.iter() {
                if self.live[id]
                    || !unit.parent.is_some_and(|it| is_open[it])
                    || !self.is_allowed(id)
                {
                    continue;
                }
                if self.is_wanted(id) {
                    self.keep(id);
                    grew = true;
                }
                is_open[id] = self.live[id] || matches!(self.tree.needs.of_unit[id], Need::Child);
            }
        }
    }

    fn is_allowed(&self, id: UnitId) -> bool {
        self.outline[id].condition != Predicate::Known(false)
            && self.applies(id)
            && (!self.feedback.dead.contains(&id) || self.is_needed_though_dead(id))
    }

    fn applies(&self, id: UnitId) -> bool {
        self.tree.needs.prerequisites[id].iter().all(|any| any.iter().any(|&it| self.live[it]))
    }

    fn is_wanted(&self, id: UnitId) -> bool {
        let unit = &self.outline[id];
        let is_named = || unit.name.as_deref().is_some_and(|name| self.words.contains(name));
        let any_stays = |units: &[UnitId]| units.iter().any(|&it| self.live[it]);
        // Anything else serves with no path to it, yet not from a crate that nothing names.
        let gate = match unit.kind {
            UnitKind::Value | UnitKind::Type | UnitKind::Alias(_) | UnitKind::Import(_) => {
                Some(unit.scope)
            }
            _ => self.tree.needs.library[id],
        };
        // The import of a trait may be all that names its crate.
        let is_imported = || {
            let scopes = self.tree.needs.scopes_of_trait.get(&id);
            scopes.is_some_and(|scopes| scopes.iter().any(|&it| self.has_code[it]))
        };
        let is_private_import = matches!(unit.kind, UnitKind::Import(_))
            && unit.private_to == Some(unit.scope)
            && unit.scope != self.outline.roots[0];
        match &self.tree.needs.of_unit[id] {
            _ if is_private_import && !self.has_code[unit.scope] => false,
            _ if !unit.is_anchored
                && !gate.is_none_or(|it| self.is_entered(it))
                && !is_imported() =>
            {
                false
            }
            Need::Always => true,
            Need::Child => unit.name.as_ref().is_some_and(|it| self.feedback.missed.contains(it)),
            Need::Name => is_named(),
            Need::AnyOf(names) => names
                .iter()
                .any(|it| self.words.contains(it.as_str()) || self.methods.contains(it.as_str())),
            Need::NameOrUnits(units) => is_named() || any_stays(units),
            Need::Units(units) => any_stays(units),
        }
    }

    /// Nothing in a module can be named unless the module is, or code inside it stays.
    fn is_entered(&self, scope: UnitId) -> bool {
        self.outline.lineage(scope).take_while(|&id| !self.has_code[id]).all(|id| {
            let unit = &self.outline[id];
            !matches!(unit.kind, UnitKind::Module)
                || unit.name.as_deref().is_none_or(|it| self.words.contains(it))
        })
    }

    fn is_revived(&self, id: UnitId) -> bool {
        let unit = &self.outline[id];
        let is_in = |names: &HashSet<&str>, name: &String| names.contains(name.as_str());
        match (&unit.kind, &self.tree.needs.of_unit[id]) {
            (UnitKind::Member, _) => unit.name.iter().any(|it| is_in(&self.revived_members, it)),
            (UnitKind::Trait, Need::AnyOf(members)) => {
                unit.name.iter().any(|it| is_in(&self.revived, it))
                    || (members.iter().any(|it| is_in(&self.revived_members, it))
                        && self.tree.needs.scopes_of_trait[&id]
                            .iter()
                            .any(|&it| self.has_revived[it]))
            }
            (_, Need::AnyOf(names)) => names.iter().any(|it| is_in(&self.revived, it)),
            _ => unit.name.iter().any(|it| is_in(&self.revived, it)),
        }
    }

    fn is_needed_though_dead(&self, id: UnitId) -> bool {
        let unit = &self.outline[id];
        self.is_revived(id)
            || match (&unit.kind, &self.tree.needs.of_unit[id]) {
                (UnitKind::Rule, _) => unit.parent.is_some_and(|it| self.is_revived(it)),
                // A glob or a trait serves without being named.
                (UnitKind::Import(_), need) if !matches!(need, Need::NameOrUnits(it) if it.is_empty()) => {
                    self.has_revived[unit.private_to.unwrap_or(self.outline.roots[0])]
                }
                // The compiler overlooks an alias that only the head of an impl uses.
                (UnitKind::Alias(_), _) => self.outline.iter().any(|(id, it)| {
                    self.live[id]
                        && matches!(it.kind, UnitKind::Impl(_))
                        && it.mentions.words.iter().any(|it| Some(it) == unit.name.as_ref())
                }),
                _ => false,
            }
    }

    fn keep(&mut self, id: UnitId) {
        let outline = self.outline;
        let is_code = match outline[id].kind {
            UnitKind::Group | UnitKind::Module => false,
            UnitKind::Import(_) => outline[id].private_to != Some(outline[id].scope),
            _ => true,
        };
        for id in outline.lineage(id) {
            self.has_code[id] |= is_code;
            if !std::mem::replace(&mut self.live[id], true) {
                self.words.extend(outline[id].mentions.words.iter().map(String::as_str));
                self.methods.extend(outline[id].mentions.methods.iter().map(String::as_str));
                self.revive(id, outline[id].mentions.all(), self.reviving);
            }
        }
    }

    fn revive(&mut self, id: UnitId, names: impl Iterator<Item = &'a str>, reviving: Reviving) {
        if reviving == Reviving::Nothing {
            return;
        }
        let mut names = names.peekable();
        if names.peek().is_some()
            && !matches!(
                self.outline[id].kind,
                UnitKind::Import(_) | UnitKind::Module | UnitKind::Invocation
            )
        {
            self.outline.lineage(id).for_each(|it| self.has_revived[it] = true);
        }
        for name in names {
            self.revived.insert(name);
            if reviving == Reviving::All {
                self.revived_members.insert(name);
            }
        }
    }

    fn revive_for_unseen_code(&mut self) {
        for (id, unit) in self.outline.iter() {
            if !self.live[id] {
                continue;
            }
            let is_rule_of = |names: &HashSet<&str>| {
                let called = unit.parent.map(|it| &self.tree.needs.of_unit[it]);
                matches!((&unit.kind, called), (UnitKind::Rule, Some(Need::AnyOf(keys))) if keys.iter().any(|it| names.contains(it.as_str())))
            };
            if is_rule_of(&self.revived_members) || !CfgSetting::covers(&unit.condition) {
                self.revive(id, unit.mentions.all(), Reviving::All);
            } else {
                if is_rule_of(&self.revived) {
                    self.revive(id, unit.mentions.all(), Reviving::AllButMembers);
                }
                self.revive(id, unit.mentions.untried.iter().map(String::as_str), Reviving::All);
            }
        }
    }
}
