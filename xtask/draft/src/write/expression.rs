//! Writes a formula in the notation, with the names that can be used where it stands.

use super::Writer;
use crate::formula::{Expr, Function, Name};
use crate::model::{Id, Place, plain_index, suffix};

/// From where an expression is seen.
#[derive(Clone, Copy, Default)]
pub struct View<'a> {
    place: Place,
    /// The variable whose range or condition it is. The statement's `i` is that one's index.
    own: Option<Id>,
    /// It is a condition on each element of `own`, in which a list stands with no index.
    is_of_each: bool,
    /// The variables that only a sum can name.
    summed: &'a [Id],
    is_in_sum: bool,
}

/// How tightly a text binds.
const SUM: u8 = 0;
const PRODUCT: u8 = 1;
const ATOM: u8 = 3;

impl<'a> Writer<'a> {
    pub(super) fn at_top(&self) -> View<'static> {
        View::default()
    }

    pub(super) fn in_range_of(&self, id: Id, place: Place) -> View<'static> {
        View { place, own: Some(id), ..View::default() }
    }

    pub(super) fn as_element(&self, id: Id, place: Place) -> View<'static> {
        View { is_of_each: self.is_list[id], ..self.in_range_of(id, place) }
    }

    pub(super) fn over<'v>(&self, summed: &'v [Id], place: Place) -> View<'v> {
        View { place, summed, ..View::default() }
    }

    /// The conditions that name `id`.
    pub(super) fn conditions_about(&self, id: Id) -> Vec<usize> {
        let is_about = |&at: &usize| {
            let condition = &self.input.conditions[at];
            let names = [&condition.left, &condition.right].into_iter().flat_map(Expr::names);
            names
                .flat_map(|name| self.readings(name))
                .any(|name| self.input.meant(&name, condition.place).contains(&id))
        };
        (0..self.input.conditions.len()).filter(is_about).collect()
    }

    /// The name itself if any variable has it. Otherwise `NK` is two names, and a copied `n2` is `n`.
    fn readings(&self, name: &Name) -> Vec<Name> {
        if !self.input.namesakes(name).is_empty() {
            return vec![name.clone()];
        }
        name.base.chars().map(|letter| Name { base: letter.into(), indices: Vec::new() }).collect()
    }

    pub(super) fn sides(&self, at: usize, view: View) -> Option<[String; 2]> {
        let condition = &self.input.conditions[at];
        Some([self.text(&condition.left, view)?, self.text(&condition.right, view)?])
    }

    /// `None` if it names what cannot be used here.
    pub(super) fn text(&self, expr: &Expr, view: View) -> Option<String> {
        Some(self.bound_text(expr, view)?.0)
    }

    fn bound_text(&self, expr: &Expr, view: View) -> Option<(String, u8)> {
        if let Some(short) = scientific(expr) {
            return Some((short, ATOM));
        }
        let operand = |expr: &Expr, least: u8| {
            let (text, binding) = self.bound_text(expr, view)?;
            Some(if binding < least { format!("({text})") } else { text })
        };
        Some(match expr {
            Expr::Number(digits) => (digits.clone(), ATOM),
            Expr::Text(text) => (super::field::quoted(text), ATOM),
            Expr::Name(name) => self.name_text(name, view)?,
            Expr::Binary(left, '^', right) => {
                (format!("{}^{}", operand(left, ATOM)?, operand(right, ATOM)?), 2)
            }
            Expr::Binary(left, sign, right) => {
                let binding = if "+-".contains(*sign) { SUM } else { PRODUCT };
                let space = if *sign == '%' { " " } else { "" };
                (
                    format!(
                        "{}{space}{sign}{space}{}",
                        operand(left, binding)?,
                        operand(right, binding + 1)?
                    ),
                    binding,
                )
            }
            Expr::Call(Function::Negate, inner) => {
                (format!("-{}", operand(&inner[0], PRODUCT)?), SUM)
            }
            Expr::Call(Function::Floor, inner) => self.bound_text(&inner[0], view)?,
            Expr::Call(Function::Ceiling, inner) => {
                let Expr::Binary(top, '/', bottom) = &inner[0] else { return None };
                let top = bottom.small().map_or_else(
                    || top.clone().with('+', bottom.clone().plus(-1)),
                    |it| top.clone().plus(it - 1),
                );
                self.bound_text(&top.with('/', *bottom.clone()), view)?
            }
            Expr::Call(Function::Sum, term) if !view.summed.is_empty() && !view.is_in_sum => {
                (format!("sum({})", self.text(&term[0], View { is_in_sum: true, ..view })?), ATOM)
            }
            Expr::Call(
                function @ (Function::Min | Function::Max | Function::Gcd | Function::Abs),
                arguments,
            ) => {
                let is_text = |name: &Name| {
                    self.variable(name, view).is_some_and(|id| self.input.variables[id].is_text)
                };
                let function = match function {
                    Function::Abs if arguments[0].name().is_some_and(is_text) => "len".into(),
                    Function::Abs => "abs".into(),
                    _ if arguments.len() < 2 => return None,
                    _ => format!("{function:?}").to_lowercase(),
                };
                let arguments: Option<Vec<_>> =
                    arguments.iter().map(|it| self.text(it, view)).collect();
                (format!("{function}({})", arguments?.join(", ")), ATOM)
            }
            Expr::Dots | Expr::Call(..) => return None,
        })
    }

    /// Of those that the name means, the one at hand, or else the latest that can be used.
    fn variable(&self, name: &Name, view: View) -> Option<Id> {
        let meant = self.input.meant(name, view.place);
        let summed = view.summed.iter().filter(|_| view.is_in_sum);
        let usable: Vec<_> =
            self.scope.iter().chain(summed).copied().filter(|id| meant.contains(id)).collect();
        match view.own.filter(|own| meant.contains(own)) {
            Some(own) => usable.contains(&own).then_some(own),
            None => usable.last().copied(),
        }
    }

    fn name_text(&self, name: &Name, view: View) -> Option<(String, u8)> {
        let Some(id) = self.variable(name, view) else { return self.other_reading(name, view) };
        let (variable, text) = (&self.input.variables[id], &self.names[id]);
        let is_running = name.indices.iter().all(|index| {
            let is_declared = index.name().is_some_and(|it| !self.input.namesakes(it).is_empty());
            plain_index(index).is_some_and(|it| {
                ["i", "j"].contains(&it)
                    || variable.suffix.contains(it)
                    || !is_declared && index.small().is_none()
            })
        });
        let has_position =
            view.own.is_some_and(|own| self.is_list[own] || self.input.variables[own].has_index);
        Some(match &name.indices[..] {
            // Each letter of a string cannot be named.
            [_, ..] if is_running && variable.is_text && !variable.has_index => return None,
            _ if is_running && (!self.is_list[id] || view.is_in_sum || view.is_of_each) => {
                (text.clone(), ATOM)
            }
            _ if is_running && has_position => (format!("{text}[i]"), ATOM),
            // The last element has no next one.
            [index] if view.is_of_each && index.names().iter().any(|it| it.base == "i") => {
                return None;
            }
            [row, column] if self.is_list[id] && !is_running => {
                (format!("{text}[{}][{}]", self.text(row, view)?, self.text(column, view)?), ATOM)
            }
            [index]
                if (self.is_list[id] || variable.is_text && !variable.has_index) && !is_running =>
            {
                (
                    format!(
                        "{text}[{}]",
                        self.text(&index.clone().plus(-variable.index_shift), view)?
                    ),
                    ATOM,
                )
            }
            _ => return None,
        })
    }

    fn other_reading(&self, name: &Name, view: View) -> Option<(String, u8)> {
        let plain = |base: &str| Expr::Name(Name { base: base.into(), indices: Vec::new() });
        if !self.input.namesakes(name).is_empty() {
            return None;
        } else if name.base == "i" && name.indices.is_empty() {
            // In a count, it is the round of the repeat around it.
            let Some(own) = view.own else { return (self.depth > 0).then(|| ("i".into(), ATOM)) };
            let own = &self.input.variables[own];
            let position = match own.index_shift {
                0 => "i".into(),
                shift => format!("i{shift:+}"),
            };
            return own
                .has_index
                .then_some((position, if own.index_shift == 0 { ATOM } else { SUM }));
        } else if self.input.is_flat && name.base.len() == 1 && ["2", "3"].contains(&&*suffix(name))
        {
            return self.bound_text(&plain(&name.base).with('^', name.indices[0].clone()), view);
        }
        let (first, rest) = name
            .base
            .split_at_checked(1)
            .filter(|it| !it.1.is_empty() && name.indices.is_empty())?;
        self.bound_text(&plain(first).with('*', plain(rest)), view)
    }
}

/// `2·10^5` and `200000` are `2e5`, as a person would write them.
fn scientific(expr: &Expr) -> Option<String> {
    let exponent = |power: &Expr| match power {
        Expr::Binary(base, '^', exponent) if base.small() == Some(10) => match &**exponent {
            Expr::Number(digits) => digits.parse::<u32>().ok(),
            _ => None,
        },
        _ => None,
    };
    let (digits, zeros) = match expr {
        Expr::Number(digits) => {
            let short = digits.trim_end_matches('0');
            (Some(short).filter(|it| it.len() == 1)?, (digits.len() - short.len()) as u32)
        }
        Expr::Binary(factor, '*', power) => (
            plain_index(factor)
                .filter(|it| it.parse::<f64>().is_ok() && factor.name().is_none())?,
            exponent(power)?,
        ),
        _ => ("1", exponent(expr)?),
    };
    Some(if zeros < 4 && !digits.contains('.') {
        format!("{digits}{}", "0".repeat(zeros as usize))
    } else {
        format!("{digits}e{zeros}")
    })
}
