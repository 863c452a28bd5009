//! Fits a value to a declared type.

use std::rc::Rc;

use super::arithmetic::finite;
use super::data::memory::{Weighed, unshare};
use super::data::{Array, Shape, Value, fuel, memory};
use super::machine::Machine;
use super::messages;
use super::stop::Run;
use crate::diagnostic::counted;
use crate::resolve::types::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::Collection;

impl Machine<'_> {
    #[inline(always)]
    pub fn conform(&mut self, value: Value, ty: Type, span: Span) -> Run<Value> {
        if value.fits(ty) {
            Ok(value)
        } else {
            self.convert(value, ty, span)
        }
    }

    fn convert(&mut self, value: Value, ty: Type, span: Span) -> Run<Value> {
        match (self.program.types.kind(ty), value) {
            (_, Value::Unset) => Ok(Value::Unset),
            (_, number) if ty == Type::REAL && number.is_number() => {
                finite(number.float().unwrap_or_default(), span)
            }
            (_, number) if ty == Type::INTEGER && number.is_number() => self.whole(number, span),
            (kind @ (Kind::Array(items) | Kind::Collection(_, items)), Value::Array(mut array)) => {
                let is_queue = matches!(kind, Kind::Collection(Collection::Queue, _));
                if is_queue && !array.is_queue {
                    unshare(&mut array, span)?.is_queue = true;
                }
                if items != Type::ANY && array.items != items {
                    fuel::spend(array.len(), span)?;
                    let own = unshare(&mut array, span)?;
                    own.items = items;
                    for element in own.elements_mut() {
                        *element = self.conform(std::mem::take(element), items, span)?;
                    }
                }
                Ok(Value::Array(array))
            }
            (Kind::Dictionary(items), Value::Dictionary(mut dictionary)) => {
                if items != Type::ANY && dictionary.items != items {
                    fuel::spend(dictionary.len(), span)?;
                    let own = unshare(&mut dictionary, span)?;
                    own.items = items;
                    for element in own.values_mut() {
                        *element = self.conform(std::mem::take(element), items, span)?;
                    }
                }
                Ok(Value::Dictionary(dictionary))
            }
            (Kind::Set(items), Value::Set(set)) if items == Type::ANY || set.items == items => {
                Ok(Value::Set(set))
            }
            (Kind::Set(items), Value::Set(set)) => self.set_of(set.keys(), items, span),
            (_, value) => Err(self.mismatch(&self.program.types.describe(ty), &value, span)),
        }
    }

    /// A declared array keeps its bounds when another is copied into it.
    pub fn keep_shape(&mut self, old: &Array, mut new: Rc<Array>, span: Span) -> Run<Value> {
        if !old.has_bounds() {
            // After `t ← [1, 2]`, `t[5] ← 0` must still make room, with the same default elements.
            let would_stop_growing = old.grows && !new.grows && !new.has_bounds();
            let would_lose_default = !old.default_value.is_unset() && new.default_value.is_unset();
            if would_stop_growing || would_lose_default {
                let own = unshare(&mut new, span)?;
                (own.grows, own.default_value) =
                    (old.grows && !own.has_bounds(), old.default_value.clone());
            }
            return Ok(Value::Array(new));
        }
        if (old.shape, old.low, old.len()) == (new.shape, new.low, new.len()) {
            return Ok(Value::Array(new));
        }
        let count = new.used().len();
        if count > old.len() {
            return Err(messages::too_many_elements(
                span,
                counted(count, "valeur"),
                counted(old.length(), "case"),
            )
            .into());
        }
        // `t[3]` has a spare element: the values start at 0 or at 1, as they did.
        let first = match old.shape {
            Shape::Sized if count < old.len() && new.shape == Shape::List => {
                self.first_index(self.program.lists_start_at(span), span)
            }
            Shape::Sized if count < old.len() => (new.low + new.used().start as i64).clamp(0, 1),
            _ => 0,
        };

        memory::reserve(old.bytes(), span)?;
        let mut copy = old.clone();
        let mut values = new.used_elements().iter();
        for (offset, element) in copy.elements_mut().iter_mut().enumerate() {
            let value = if offset as i64 >= first {
                values.next()
            } else {
                None
            };
            *element = match (&old.default_value, value) {
                (Value::Array(row), Some(Value::Array(new))) => {
                    self.keep_shape(row, new.clone(), span)?
                }
                (default_value, value) => value.unwrap_or(default_value).clone(),
            };
        }
        copy.note_defaults();
        if count > 0 {
            copy.note_write(first as usize);
            copy.note_write(first as usize + count - 1);
        }
        Ok(copy.into())
    }
}
