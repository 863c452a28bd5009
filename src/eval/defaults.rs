//! The values that declarations and `redim` start with.

use std::rc::Rc;

use super::compile::Eval;
use super::data::memory::unshare;
use super::data::{Address, Array, Dictionary, Fields, Key, Shape, Value, fuel, offset};
use super::machine::Machine;
use super::messages;
use super::stop::Run;
use crate::resolve::ir::ListsStart;
use crate::resolve::types::{Kind, RecordId, Type};
use crate::source::Span;
use crate::syntax::ast::Collection;

/// An array, before it has elements.
pub struct Layout {
    shape: Shape,
    low: i64,
    count: usize,
    indexed_by: Type,
    items: Type,
    default_value: Value,
}

impl Layout {
    /// Without bounds.
    pub fn open(items: Type, default_value: Value) -> Layout {
        Layout {
            shape: Shape::List,
            low: 0,
            count: 0,
            indexed_by: Type::ANY,
            items,
            default_value,
        }
    }

    pub fn default_array(self, span: Span) -> Run<Value> {
        let mut array = Array::filled(self.count, self.default_value.clone(), span)?;
        (array.shape, array.low, array.grows) = (self.shape, self.low, self.shape == Shape::List);
        (array.indexed_by, array.items, array.default_value) =
            (self.indexed_by, self.items, self.default_value);
        array.note_defaults();
        Ok(array.into())
    }

    /// An array that would shrink to far less is copied, to give its memory back.
    fn only_moves_the_end_of(&self, array: &Array) -> bool {
        (self.shape, self.low, self.indexed_by, self.items)
            == (array.shape, array.low, array.indexed_by, array.items)
            && array.has_bounds()
            && self.count >= array.len() / 2
            && are_rows_like(array, &self.default_value)
    }
}

/// Whether no row would have to be cut or padded to be like `default_value`.
fn are_rows_like(array: &Array, default_value: &Value) -> bool {
    let Value::Array(model) = default_value else {
        return true;
    };
    let bounds = |row: &Array| (row.shape, row.low, row.len(), row.items);
    let is_like = |element: &Value| matches!(element, Value::Array(row) if bounds(row) == bounds(model) && are_rows_like(row, &model.default_value));
    fuel::charge(array.len());
    model.len() == 0 || array.elements().iter().all(is_like)
}

impl Machine<'_> {
    /// `low` is `None` for a size alone.
    pub fn layout(
        &mut self,
        ty: Type,
        low: Option<Value>,
        high: &Value,
        default_value: Value,
        span: Span,
    ) -> Run<Layout> {
        let indexed_by = match high {
            Value::Enumerated(member) => member.ty(),
            Value::Char(_) => Type::CHARACTER,
            _ => Type::ANY,
        };
        let mut position = |bound: &Value| match Key(bound.clone()).position() {
            Some(position) => Ok(position),
            None => self.small_integer(bound, span),
        };
        let (first, last) = (low.as_ref().map_or(Ok(0), &mut position)?, position(high)?);
        let count = i128::from(last) - i128::from(first) + 1;
        // `[1..0]` is empty, and `[0]` still has its element 0.
        let fewest = i128::from(low.is_none());
        if count < fewest {
            return Err(messages::negative_size(span, first, last).into());
        }
        Ok(Layout {
            shape: if low.is_some() {
                Shape::Fixed
            } else {
                Shape::Sized
            },
            low: first,
            count: usize::try_from(count).unwrap_or(usize::MAX),
            indexed_by,
            items: self.program.types.items(ty).unwrap_or(Type::ANY),
            default_value,
        })
    }

    /// `redim`. `span` is the place's, and `layout_span` that of its new size.
    pub fn resize(
        &mut self,
        address: &Address,
        layout: Layout,
        start: ListsStart,
        span: Span,
        layout_span: Span,
    ) -> Run<()> {
        let types = &self.program.types;
        if let Some((Value::Array(array), ty)) = self.state.peek_mut(address, types)
            && let Some(own) = Rc::get_mut(array)
            && types.items(ty).is_none_or(|items| items == own.items)
            && layout.only_moves_the_end_of(own)
        {
            let old_default = std::mem::replace(&mut own.default_value, layout.default_value);
            let (ends, old_len) = (own.ends(), own.len());
            own.resize(layout.count, layout_span)
                .inspect_err(|_| own.default_value = old_default)?;
            own.note_resizing(ends, old_len);
            return Ok(());
        }
        let mut new = layout.default_array(layout_span)?;
        let (ty, old) = self.inspect(address, span)?;
        self.carry_over(&old, &mut new, start, span)?;
        *self.place_mut(address, span)? = self.conform(new, ty, span)?;
        Ok(())
    }

    /// An empty record, collection or dictionary.
    pub fn default_value(&mut self, ty: Type, span: Span) -> Run<Value> {
        match self.program.types.kind(ty) {
            Kind::Record(_) if self.would_build_for_ever(ty) => Ok(Value::Unset),
            Kind::Record(index) => {
                if !self.building.is_empty() {
                    self.step(span)?;
                }
                Ok(Value::record(ty, self.default_fields(ty, index)?))
            }
            Kind::Dictionary(items) => Ok(Value::dictionary(items)),
            Kind::Set(items) => Ok(Value::Set(Dictionary::new(items).into())),
            kind => {
                let mut array = Array::empty(
                    self.program.types.items(ty).unwrap_or(Type::ANY),
                    Value::Unset,
                );
                array.is_queue = matches!(kind, Kind::Collection(Collection::Queue, _));
                Ok(array.into())
            }
        }
    }

    /// Works out a part of a record that is not in the state yet.
    pub fn part_of(&mut self, record: Type, part: &Eval) -> Run<Value> {
        self.building.push(record);
        let value = part(self);
        self.building.pop();
        value
    }

    fn default_fields(&mut self, ty: Type, record: RecordId) -> Run<Fields> {
        let defaults = &self.code.record_defaults[record];
        let mut fields = Fields::new(defaults.len());
        for (field, default_value) in fields.iter_mut().zip(defaults) {
            if let Some(default_value) = default_value {
                field.set(self.part_of(ty, default_value)?);
            }
        }
        Ok(fields)
    }

    /// A record may hold a growing array of its own kind, whose elements then start with no value.
    fn would_build_for_ever(&self, record: Type) -> bool {
        self.building.contains(&record) || self.building.len() > crate::limits::NESTING
    }

    /// Copies into a default array the elements of the old one that it also has.
    fn carry_over(
        &mut self,
        old: &Value,
        new: &mut Value,
        start: ListsStart,
        span: Span,
    ) -> Run<()> {
        let (Value::Array(old), Value::Array(new)) = (old, new) else {
            return Ok(());
        };
        let old_low = old.first_index(start.first);
        let new = unshare(new, span)?;
        let new_low = new.low;
        fuel::spend(old.len(), span)?;
        for (rank, value) in old.elements().iter().enumerate() {
            match offset(old_low.saturating_add(rank as i64), new_low)
                .and_then(|offset| new.elements_mut().get_mut(offset))
            {
                Some(row @ Value::Array(_)) if row.size() > 0 => {
                    self.step(span)?;
                    self.carry_over(value, row, start, span)?
                }
                Some(element) => *element = value.clone(),
                None => {}
            }
        }
        if old.shape == Shape::Sized {
            new.note_resizing(old.ends(), old.len());
        } else {
            let last = old_low
                .saturating_add(old.len() as i64 - 1)
                .min(new.length() as i64);
            if old.len() > 0 {
                [old_low, last]
                    .into_iter()
                    .filter_map(|index| offset(index, new_low))
                    .for_each(|at| new.note_write(at));
            }
        }
        Ok(())
    }
}
