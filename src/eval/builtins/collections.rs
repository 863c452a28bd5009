//! Built-ins on arrays, lists, stacks, queues and dictionaries.

use std::rc::Rc;

use super::Site;
use crate::eval::data::{Address, Array, Value, memory};
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::places::unshare;
use crate::eval::stop::Run;
use crate::resolve::builtins::Builtin;
use crate::source::Span;

impl Machine<'_> {
    pub(super) fn look_into(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let (whole, at) = (&values[0], site.arguments[0]);
        let length = match whole {
            _ if site.builtin == Builtin::Filled => {
                let count = self.count(whole, at)?;
                self.charge(count);
                return Ok(
                    Array::filled(count, values.get(1).cloned().unwrap_or_default(), site.span)?.into()
                );
            }
            Value::Array(array) => array.length(),
            Value::Char(_) => 1,
            Value::Text(_) | Value::Dictionary(_) => whole.size(),
            _ => return Err(self.mismatch("un tableau ou un texte", whole, at)),
        };
        match (site.builtin, whole) {
            (Builtin::Length, _) => Ok(length.into()),
            (Builtin::IsEmpty, _) => Ok((length == 0).into()),
            (Builtin::Keys, Value::Dictionary(dictionary)) => {
                self.charge(length);
                memory::reserve(length * size_of::<Value>(), site.span)?;
                Ok(Array::list(dictionary.entries.keys().map(|key| key.0.clone()).collect()).into())
            }
            (Builtin::Keys, _) => Err(self.mismatch("un dictionnaire", whole, at)),
            (_, Value::Array(array)) => {
                let offset = if site.builtin == Builtin::Front || array.is_queue {
                    array.used().next()
                } else {
                    array.used().next_back()
                };
                let cell = offset.ok_or_else(|| messages::empty(site.span, self.text_at(at)))?;
                self.defined(array.cells()[cell].clone(), site.span)
            }
            _ => Err(self.mismatch("une pile, une file ou une liste", whole, at)),
        }
    }

    pub fn defined(&self, value: Value, span: Span) -> Run<Value> {
        if value.is_unset() { Err(messages::unset_cell(span, self.text_at(span)).into()) } else { Ok(value) }
    }

    pub(super) fn swap(&mut self, site: &Site, first: &Address, second: &Address) -> Run<()> {
        let (at_first, at_second) = (site.arguments[0], site.arguments[1]);
        let (a, b) = (self.load(first, at_first)?, self.load(second, at_second)?);
        let (a, b) = (self.defined(a, at_first)?, self.defined(b, at_second)?);
        let ty = self.inspect(second, at_second)?.0;
        let a = self.conform(a, ty, at_first)?;
        self.store(first, b, at_first, at_second)?;
        self.store(second, a, at_second, at_first)
    }

    pub(super) fn change(&mut self, site: &Site, places: &[Address], values: &[Value]) -> Run<Value> {
        let (place, at, span) = (&places[0], site.arguments[0], site.span);
        let whole = self.load(place, at)?;
        let array = match (self.defined(whole, at)?, site.builtin) {
            (Value::Array(array), Builtin::Fill) => {
                let filled = self.filled(array, &values[0], site.arguments[1])?;
                *self.cell_mut(place, at)? = filled;
                return Ok(Value::Unset);
            }
            (Value::Array(array), _) if array.has_bounds() => {
                return Err(messages::fixed_size(span, self.text_at(at)).into());
            }
            (Value::Array(array), _) => array,
            (Value::Dictionary(dictionary), Builtin::Remove) => {
                self.cell(&Value::Dictionary(dictionary), &values[0], span, false)?;
                let key = self.key(&values[0], span)?;
                if let Value::Dictionary(dictionary) = self.cell_mut(place, at)? {
                    let moved = Rc::make_mut(dictionary)
                        .entries
                        .shift_remove_full(&key)
                        .map_or(0, |(index, ..)| dictionary.entries.len() - index);
                    self.charge(moved);
                }
                return Ok(Value::Unset);
            }
            (other, _) => return Err(self.mismatch("une liste, une pile ou une file", &other, at)),
        };
        let offset = self.changed_offset(site, &array, values)?;
        let added = values.last().filter(|_| matches!(site.builtin, Builtin::Append | Builtin::Insert));
        let added = added
            .map(|value| self.conform(value.clone(), array.items, site.arguments[values.len()]))
            .transpose()?;
        self.charge(if Rc::strong_count(&array) > 2 {
            array.len()
        } else {
            (array.len() - offset) * usize::from(offset > 0 || added.is_some())
        });
        drop(array);
        let Value::Array(array) = self.cell_mut(place, at)? else { return Ok(Value::Unset) };
        let array = unshare(array, span)?;
        if let Some(value) = added {
            array.insert(offset, value, span)?;
            return Ok(Value::Unset);
        }
        let removed = array.remove(offset);
        if let Some(output) = places.get(1) {
            self.store(output, removed.clone(), site.arguments[1], span)?;
        }
        if site.builtin == Builtin::Remove { Ok(Value::Unset) } else { self.defined(removed, span) }
    }

    /// Where a cell is to be added or removed.
    fn changed_offset(&mut self, site: &Site, array: &Array, values: &[Value]) -> Run<usize> {
        match site.builtin {
            Builtin::Append => Ok(array.len()),
            Builtin::Insert | Builtin::Remove => match self.offset(array, &values[0], site.span)? {
                (_, Some(offset)) => Ok(offset),
                (position, _)
                    if site.builtin == Builtin::Insert
                        && position
                            == array.first_index(self.program.first_index.value) + array.len() as i64 =>
                {
                    Ok(array.len())
                }
                (position, _) => Err(self.out_of_bounds(array, position, site.span)),
            },
            _ if array.len() == 0 => Err(messages::empty(site.span, self.text_at(site.arguments[0])).into()),
            Builtin::Pop => Ok(array.len() - 1),
            _ => Ok(0),
        }
    }

    /// Every cell at every depth, unless the value is itself a row.
    fn filled(&mut self, mut array: Rc<Array>, value: &Value, span: Span) -> Run<Value> {
        if stacker::remaining_stack().is_some_and(|left| left < crate::limits::MEGABYTE) {
            return Err(messages::value_too_deep(span, crate::limits::NESTING).into());
        }
        self.step(span)?;
        self.charge(array.len());
        let own = unshare(&mut array, span)?;
        let items = own.items;
        for cell in own.cells_mut() {
            *cell = match std::mem::take(cell) {
                Value::Array(row) if !value.is_container() => self.filled(row, value, span)?,
                _ => self.conform(value.clone(), items, span)?,
            };
        }
        Ok(Value::Array(array))
    }
}
