//! All that has been read of an input: its layout, its variables, and the conditions on them.

use crate::formula::{Expr, Function, Name, Relation};

/// The number of a variable, in the order of the input.
pub type Id = usize;

#[derive(Default)]
pub struct Input {
    pub items: Vec<Item>,
    pub variables: Vec<Variable>,
    pub conditions: Vec<Condition>,
    /// Each with the sentence that says it.
    pub graph: Vec<(GraphFact, String)>,
    /// The statement speaks of edges or roads, and of directed ones.
    pub has_edges: bool,
    pub has_directions: bool,
    /// What no rule used up.
    pub checks: Vec<String>,
    /// Sentences of the story that may restrict a graph.
    pub doubts_on_graph: Vec<String>,
    pub is_flat: bool,
}

pub enum Item {
    Line(Vec<Cell>),
    Repeat(Repeat),
    Either(Vec<Vec<Item>>),
}

pub struct Repeat {
    pub count: Expr,
    pub body: Vec<Item>,
    pub is_of_tests: bool,
}

#[derive(Clone)]
pub enum Cell {
    Value(Id),
    /// If it `is_joined`, it was printed with no spaces.
    List {
        id: Id,
        length: Expr,
        is_joined: bool,
    },
    Word(String),
}

#[derive(Default)]
pub struct Variable {
    /// Until the statement names it: empty, or `#` and its number once its length needs a name.
    pub base: String,
    /// The `1` of `l_1`.
    pub suffix: String,
    pub has_index: bool,
    /// By how much the statement's `i` is ahead of its position: 1 for `p_2, …, p_n`.
    pub index_shift: i128,
    /// Of the `either` that it stands in, from 0.
    pub branch: Option<usize>,
    pub is_text: bool,
    /// The characters of its strings.
    pub alphabet: Option<String>,
    /// Values, or ranges with both ends.
    pub choices: Vec<(Expr, Option<Expr>)>,
    /// What "positive" or "non-negative" says.
    pub least: Option<i128>,
    pub is_one_letter: bool,
    pub is_real: bool,
    /// The digits after its point, if they are told.
    pub places: Option<usize>,
    pub is_distinct: bool,
    pub is_sorted: bool,
    pub is_prime: bool,
    pub is_permutation: bool,
    pub times: Option<i128>,
    /// The rounds of the repeat that it stands in differ from each other.
    pub has_distinct_rounds: bool,
    /// How often a character comes.
    pub counts: Vec<(char, Relation, Expr)>,
}

/// `Less`, `AtMost`, `Equal` or `Unequal` between two values.
#[derive(Clone)]
pub struct Condition {
    pub left: Expr,
    pub relation: Relation,
    pub right: Expr,
    pub place: Place,
    /// Its sum runs over all test cases.
    pub is_overall: bool,
    pub sentence: String,
}

/// Where in the statement a name is used, which tells apart variables of one name.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// So many variables had come by then. `None` in a list of constraints, which holds for all.
    pub horizon: Option<usize>,
    pub branch: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GraphFact {
    Tree,
    Connected,
    Loopless,
    NoTwins,
    Acyclic,
}

impl GraphFact {
    /// What adjectives such as "simple connected" say.
    pub fn named_in(words: &str) -> Vec<Self> {
        let facts = [
            ("simple", Self::Loopless),
            ("simple", Self::NoTwins),
            ("connected", Self::Connected),
            ("acyclic", Self::Acyclic),
        ];
        facts.into_iter().filter(|it| words.contains(it.0)).map(|it| it.1).collect()
    }
}

impl Variable {
    /// All that it can be, if that is single characters.
    pub fn characters(&self) -> Option<String> {
        let character = |choice: &(Expr, Option<Expr>)| match choice {
            (Expr::Text(text) | Expr::Number(text), None) => text.parse::<char>().ok(),
            _ => None,
        };
        let listed: Option<String> = self.choices.iter().map(character).collect();
        listed.filter(|it| !it.is_empty()).or(self.alphabet.clone())
    }

    pub fn is_nameless(&self) -> bool {
        self.base.is_empty() || self.base.starts_with('#')
    }
}

impl Cell {
    pub fn id(&self) -> Option<Id> {
        if let Self::Value(id) | Self::List { id, .. } = self { Some(*id) } else { None }
    }
}

/// The text of an index that is a number or a letter.
pub fn plain_index(index: &Expr) -> Option<&str> {
    match index {
        Expr::Number(digits) => Some(digits),
        Expr::Name(name) if name.indices.is_empty() => Some(&name.base),
        _ => None,
    }
}

/// The indices that are no `i` or `j`, side by side.
pub fn suffix(name: &Name) -> String {
    name.indices
        .iter()
        .filter_map(plain_index)
        .filter(|it| !["i", "j", "ij"].contains(it))
        .collect()
}

impl Input {
    pub fn declare(&mut self, variable: Variable) -> Id {
        self.variables.push(variable);
        self.variables.len() - 1
    }

    /// Gives a nameless variable the name that the statement uses for it.
    pub fn rename(&mut self, id: Id, name: &Name) {
        let old = std::mem::replace(&mut self.variables[id].base, name.base.clone());
        self.variables[id].suffix = suffix(name);
        self.variables[id].has_index |= !name.indices.is_empty();
        let new = self.name(id);
        for condition in
            self.conditions.iter_mut().filter(|it| it.left.names().iter().any(|it| it.base == old))
        {
            condition.left = Expr::Call(Function::Abs, vec![new.clone()]);
        }
    }

    /// Whether any condition names it.
    pub fn is_bounded(&self, id: Id) -> bool {
        self.conditions.iter().any(|condition| self.named_by(condition).contains(&id))
    }

    pub fn named_by(&self, condition: &Condition) -> Vec<Id> {
        let names = [&condition.left, &condition.right].into_iter().flat_map(Expr::names);
        names.flat_map(|name| self.meant(name, condition.place)).collect()
    }

    /// What a formula would call it.
    pub fn name(&self, id: Id) -> Expr {
        let Variable { base, suffix, has_index, .. } = &self.variables[id];
        let index = Expr::Name(Name {
            base: if suffix.is_empty() { "i" } else { suffix }.into(),
            indices: Vec::new(),
        });
        Expr::Name(Name { base: base.clone(), indices: Vec::from_iter(has_index.then_some(index)) })
    }

    /// The variables that `name` may mean anywhere: `l_1` is that one alone, and `l_i` all of them unless there is a list `l`.
    pub fn namesakes(&self, name: &Name) -> Vec<Id> {
        let all = |is_meant: &dyn Fn(&Variable) -> bool| {
            let is_meant =
                |&id: &Id| self.variables[id].base == name.base && is_meant(&self.variables[id]);
            Some((0..self.variables.len()).filter(is_meant).collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        };
        let (suffix, has_index) = (suffix(name), !name.indices.is_empty());
        all(&|it| it.suffix == suffix && it.has_index == has_index)
            .or_else(|| {
                all(&|it| it.has_index == has_index && (suffix.is_empty() || it.suffix.is_empty()))
            })
            .or_else(|| all(&|it| suffix.is_empty() || it.is_text && it.suffix.is_empty()))
            .unwrap_or_default()
    }

    /// Those of them that it means at `place`. In prose that is the latest, of each branch.
    pub fn meant(&self, name: &Name, place: Place) -> Vec<Id> {
        let mut ids = self.namesakes(name);
        ids.retain(|&id| {
            place.branch.zip(self.variables[id].branch).is_none_or(|(one, other)| one == other)
        });
        let Some(horizon) = place.horizon.filter(|&it| ids.iter().any(|&id| id < it)) else {
            return ids;
        };
        ids.retain(|&id| id < horizon);
        let is_hidden = |id: Id, later: Id| {
            let (one, other) = (&self.variables[id], &self.variables[later]);
            later > id
                && one.suffix == other.suffix
                && (one.branch.is_none() || one.branch == other.branch || other.branch.is_none())
        };
        ids.iter().copied().filter(|&id| !ids.iter().any(|&later| is_hidden(id, later))).collect()
    }
}
