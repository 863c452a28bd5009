//! The built-ins that change a place, when it is plainly there.

use super::forms::Path;
use super::operands::Operand;
use super::places::{Place, own_array};
use crate::eval::compile::{Compiler, Eval};
use crate::eval::data::{Value, offset};
use crate::eval::machine::Machine;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::Expr;
use crate::source::Span;

impl Compiler<'_> {
    pub fn fast_builtin(
        self,
        builtin: Builtin,
        arguments: &[Expr],
        span: Span,
        general: Eval,
    ) -> Eval {
        let place = |place: &Expr| Some(self.any_place(&self.fusable_place(place)?));
        match (builtin, arguments) {
            (Builtin::Append, [list, item])
                if let Some(list) = place(list).filter(|_| !item.has_effects()) =>
            {
                let item = self.value(item);
                Box::new(move |m| {
                    let item = item(m)?;
                    match list.write(m).and_then(|(list, _)| own_array(list)) {
                        Some(list) if !list.has_bounds() && item.fits(list.items) => {
                            list.push(item, span)?
                        }
                        _ => return general(m),
                    }
                    Ok(Value::Unset)
                })
            }
            (Builtin::Pop | Builtin::Dequeue, [list]) if let Some(list) = place(list) => {
                Box::new(move |m| {
                    let taken = list
                        .write(m)
                        .and_then(|(list, _)| own_array(list))
                        .filter(|list| !list.has_bounds())
                        .and_then(|list| {
                            let offset = if builtin == Builtin::Pop {
                                list.len().checked_sub(1)?
                            } else {
                                0
                            };
                            (!list.elements().get(offset)?.is_unset()).then(|| list.remove(offset))
                        });
                    taken.map_or_else(|| general(m), Ok)
                })
            }
            (Builtin::Allocate, [pointer, new]) if self.fusable_place(pointer).is_some() => {
                let (store, new) = (self.store(pointer, span), self.value(new));
                Box::new(move |m| {
                    new(m)
                        .and_then(|new| store.put(m, new))
                        .map(|()| Value::Unset)
                })
            }
            (Builtin::Swap, [first, second])
                if let Some(swap) = self.swap_of_elements(first, second) =>
            {
                Box::new(move |m| swap(m).map_or_else(|| general(m), |()| Ok(Value::Unset)))
            }
            _ => general,
        }
    }

    /// Two elements of one array.
    fn swap_of_elements(
        self,
        first: &Expr,
        second: &Expr,
    ) -> Option<impl Fn(&mut Machine) -> Option<()> + use<>> {
        let (first, second) = (self.fusable_place(first)?, self.fusable_place(second)?);
        let (Path::Index(array, i), Path::Index(other, j)) = (first.path(), second.path()) else {
            return None;
        };
        let start = self.lists_start(array.expr());
        let array = array
            .expr()
            .same_as(other.expr())
            .then(|| self.any_place(array))?;
        let (i, j) = (self.boxed::<i64>(i), self.boxed::<i64>(j));
        Some(move |m: &mut Machine| {
            let (i, j, lists_start) = (i.get(m)?, j.get(m)?, m.known_start(start));
            let array = own_array(array.write(m)?.0)?;
            let first = array.known_first_index(|| lists_start)?;
            let (i, j) = (offset(i, first)?, offset(j, first)?);
            // A row keeps its bounds when another is put in its place.
            let is_movable = |element: &Value| !element.is_unset() && !element.is_container();
            array.note_write(i);
            array.note_write(j);
            let elements = array.elements_mut();
            (is_movable(elements.get(i)?) && is_movable(elements.get(j)?))
                .then(|| elements.swap(i, j))
        })
    }
}
