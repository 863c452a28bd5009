//! The built-ins that change a place, when it is plainly there.

use std::mem::discriminant;

use super::assignments::Sequel;
use super::forms::{FastPlace, Path};
use super::operands::Operand;
use super::places::{Indexed, Item, Place};
use crate::eval::compile::{Action, Compiler, Eval, Sequence};
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, ExprKind, ListsStart};
use crate::resolve::types::Type;
use crate::source::Span;

impl Compiler<'_> {
    /// `dépiler` and `défiler`.
    pub fn fast_builtin(self, builtin: Builtin, arguments: &[Expr], general: Eval) -> Eval {
        let list = match (builtin, arguments) {
            (Builtin::Pop | Builtin::Dequeue, [list])
                if let Some(list) = self.fusable_place(list) =>
            {
                self.boxed_place(&list)
            }
            _ => return general,
        };
        let take = move |m: &mut Machine| {
            let list = list.array_mut(m).filter(|list| !list.has_bounds())?;
            let offset = if builtin == Builtin::Pop {
                list.len().checked_sub(1)?
            } else {
                0
            };
            (!list.elements().get(offset)?.is_unset()).then(|| list.remove(offset))
        };
        Box::new(move |m| take(m).map_or_else(|| general(m), Ok))
    }

    /// Puts the call of a built-in before `rest`, if it has a fast path.
    pub fn fast_change(self, call: &Expr, rest: &mut Sequence) -> Option<()> {
        let (ExprKind::Builtin(builtin, arguments), span) = (&call.kind, call.span) else {
            return None;
        };
        let [first, second] = &arguments[..] else {
            return None;
        };
        let place = self
            .fusable_place(first)
            .filter(|_| self.trusts_guesses && self.keeps_nothing(call))?;
        let general = |this: Self, steps: &mut Sequence| this.evaluate(call, steps);
        match builtin {
            Builtin::Append if !second.has_effects() => {
                self.link(rest, general, |sequel| {
                    match self.as_array_variable(&place) {
                        Some(list) => append(list, self.value(second), span, sequel),
                        None => append(self.boxed_place(&place), self.value(second), span, sequel),
                    }
                })
            }
            Builtin::Allocate => {
                let store = self.store(first, span);
                self.then(
                    second,
                    Type::ANY,
                    rest,
                    move |m, new| Ok(store.put(m, new)?),
                )
            }
            Builtin::Swap => {
                let other = self
                    .fusable_place(second)
                    .filter(|other| self.can_swap(&place, other))?;
                self.link(rest, general, |sequel| self.swap(&place, &other, sequel))
            }
            _ => return None,
        }
        Some(())
    }

    /// Both are found before either changes, or else changing the second does not move the first.
    fn can_swap(self, first: &FastPlace, second: &FastPlace) -> bool {
        let is_variable = |place: &FastPlace| place.expr().as_var().is_some();
        self.are_in_one_array(first, second)
            || is_variable(first)
            || !is_variable(second) && self.is_found_by_locals(first)
    }

    fn are_in_one_array(self, first: &FastPlace, second: &FastPlace) -> bool {
        matches!((first.path(), second.path()), (Path::Index(array, _), Path::Index(other, _))
            if array.expr().same_as(other.expr()) && !self.is_dictionary(array.expr()))
    }

    fn swap(self, first: &FastPlace, second: &FastPlace, sequel: Sequel) -> Action {
        if let (Path::Index(array, i), Path::Index(other, j)) = (first.path(), second.path()) {
            let (start, shifted) = (
                self.lists_start(array.expr()),
                self.as_shifted(i).zip(self.as_shifted(j)),
            );
            if self.are_in_one_array(first, second) {
                return match (self.as_array_variable(array), shifted) {
                    (Some(array), Some(indices)) => {
                        swap_within(array, indices.into(), start, sequel)
                    }
                    _ => swap_within(
                        self.boxed_place(array),
                        [i, j].map(|index| self.boxed::<i64>(index)),
                        start,
                        sequel,
                    ),
                };
            } else if let (Some(row), Some(other_row), Some((i, j))) = (
                self.as_plain_item(array),
                self.as_plain_item(other),
                shifted,
            ) {
                let second = Item(other_row, j, self.lists_start(other.expr()));
                return swap_apart(Item(row, i, start), second, sequel);
            }
        }
        swap_apart(self.boxed_place(first), self.boxed_place(second), sequel)
    }

    /// Whether only variables that hold their own values are read on the way to it.
    fn is_found_by_locals(self, place: &FastPlace) -> bool {
        match place.path() {
            Path::Variable(_) => true,
            Path::Index(base, index) => {
                let is_local = self.as_shifted(index).is_some() && !self.is_dictionary(base.expr());
                (is_local || index.as_literal().is_some()) && self.is_found_by_locals(base)
            }
            Path::Field(base, _) => self.is_found_by_locals(base),
            Path::Deref(_) => false,
        }
    }
}

fn append(list: impl Indexed, item: Eval, span: Span, sequel: Sequel) -> Action {
    Box::new(move |m| {
        let item = item(m)?;
        match list.array_mut(m) {
            Some(list) if !list.has_bounds() && item.fits(list.items) => list.push(item, span)?,
            _ => {
                drop(item);
                return sequel.in_general(m);
            }
        }
        sequel.go_on(m)
    })
}

/// Two elements of one array.
fn swap_within(
    array: impl Indexed,
    [i, j]: [impl Operand<i64>; 2],
    start: ListsStart,
    sequel: Sequel,
) -> Action {
    sequel.after(move |m| {
        let (i, j, has_warned) = (m.get(&i)?, m.get(&j)?, m.state.has_warned_of_guess);
        let (array, first) = (array.array_mut(m)?, || start.known(has_warned));
        let (i, j) = (array.offset_of(i, first)?, array.offset_of(j, first)?);
        // A declared row keeps its bounds when another is put in its place.
        let is_declared = array.items != Type::ANY;
        let is_movable =
            |element: &Value| !(element.is_unset() || is_declared && element.is_container());
        let elements = array.elements_mut();
        if !is_movable(elements.get(i)?) || !is_movable(elements.get(j)?) {
            return None;
        }
        elements.swap(i, j);
        array.note_write(i);
        array.note_write(j);
        Some(())
    })
}

/// Two values without parts, of one kind.
fn swap_apart(first: impl Place, second: impl Place, sequel: Sequel) -> Action {
    sequel.after(move |m| {
        let own = first.write(m)?.0;
        if let Value::Int(own) = *own {
            let Value::Int(other) = second.write(m)?.0 else {
                return None;
            };
            let other = std::mem::replace(other, own);
            first.write(m)?.0.set(Value::Int(other));
            return Some(());
        }
        let own = Some(own)
            .filter(|own| matches!(own, Value::Real(_) | Value::Char(_) | Value::Text(_)))?
            .clone();
        let other = second
            .write(m)
            .filter(|(other, _)| discriminant(*other) == discriminant(&own))?
            .0;
        let other = std::mem::replace(other, own);
        first.write(m)?.0.set(other);
        Some(())
    })
}
