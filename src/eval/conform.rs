//! Fits a value to a declared type, and makes the blank values that declarations start with.

use std::rc::Rc;

use super::arithmetic::finite;
use super::data::{Array, Key, Shape, Value, memory};
use super::machine::Machine;
use super::messages;
use super::places::unshare;
use super::stop::Run;
use crate::diagnostic::counted;
use crate::resolve::types::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::Collection;

impl Machine<'_> {
    #[inline(always)]
    pub fn conform(&mut self, value: Value, ty: Type, span: Span) -> Run<Value> {
        if value.fits(ty) { Ok(value) } else { self.convert(value, ty, span) }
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
                    self.charge(array.len());
                    let own = unshare(&mut array, span)?;
                    own.items = items;
                    for cell in own.cells_mut() {
                        *cell = self.conform(std::mem::take(cell), items, span)?;
                    }
                }
                Ok(Value::Array(array))
            }
            (Kind::Dictionary(items), Value::Dictionary(mut dictionary)) => {
                if items != Type::ANY && dictionary.items != items {
                    let own = Rc::make_mut(&mut dictionary);
                    own.items = items;
                    for cell in own.entries.values_mut() {
                        *cell = self.conform(std::mem::take(cell), items, span)?;
                    }
                }
                Ok(Value::Dictionary(dictionary))
            }
            (_, value) => Err(self.mismatch(&self.program.types.describe(ty), &value, span)),
        }
    }

    /// A declared array keeps its bounds when another is copied into it.
    pub fn keep_shape(&mut self, old: &Array, mut new: Rc<Array>, span: Span) -> Run<Value> {
        if !old.has_bounds() {
            if old.grows && !new.grows && !new.has_bounds() || new.blank.is_unset() && !old.blank.is_unset() {
                let own = unshare(&mut new, span)?;
                (own.grows, own.blank) = (old.grows && !own.has_bounds(), old.blank.clone());
            }
            return Ok(Value::Array(new));
        }
        if (old.shape, old.low, old.len()) == (new.shape, new.low, new.len()) {
            return Ok(Value::Array(new));
        }
        let count = new.used().len();
        if count > old.len() {
            return Err(messages::too_many_cells(
                span,
                counted(count, "valeur"),
                counted(old.length(), "case"),
            )
            .into());
        }
        let first = match old.shape {
            Shape::Sized if count < old.len() && new.shape == Shape::List => self.first_index(span),
            Shape::Sized if count < old.len() => (new.low + new.used().start as i64).clamp(0, 1),
            _ => 0,
        };
        self.charge(old.len());
        memory::reserve(old.bytes(), span)?;
        let mut copy = old.clone();
        let mut values = new.used_cells();
        for (offset, cell) in copy.cells_mut().iter_mut().enumerate() {
            let value = if offset as i64 >= first { values.next() } else { None };
            *cell = match (&old.blank, value) {
                (Value::Array(row), Some(Value::Array(new))) => self.keep_shape(row, new.clone(), span)?,
                (blank, value) => value.unwrap_or(blank).clone(),
            };
        }
        Ok(copy.into())
    }

    /// `low` is `None` for a size alone.
    pub fn blank_array(
        &mut self,
        ty: Type,
        low: Option<Value>,
        high: &Value,
        blank: Value,
        span: Span,
    ) -> Run<Value> {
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
        if count < i128::from(low.is_none()) {
            return Err(messages::negative_size(span, first, last).into());
        }
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let mut array = Array::filled(count, blank.clone(), span)?;
        self.charge(count);
        array.shape = if low.is_some() { Shape::Fixed } else { Shape::Sized };
        (array.low, array.indexed_by, array.grows, array.blank) = (first, indexed_by, false, blank);
        array.items = self.program.types.items(ty).unwrap_or(Type::ANY);
        Ok(array.into())
    }

    /// An empty record, collection or dictionary.
    pub fn blank(&mut self, ty: Type, span: Span) -> Run<Value> {
        match self.program.types.kind(ty) {
            // A record may hold a growing array of its own kind, whose cells then start with no value.
            Kind::Record(_)
                if self.building.contains(&ty) || self.building.len() > crate::limits::NESTING =>
            {
                Ok(Value::Unset)
            }
            Kind::Record(index) => {
                if !self.building.is_empty() {
                    self.step(span)?;
                }
                self.building.push(ty);
                let code = self.code;
                let fields = code.record_blanks[index]
                    .iter()
                    .map(|blank| blank.as_ref().map_or(Ok(Value::Unset), |blank| blank(self)));
                let fields: Run<Vec<Value>> = fields.collect();
                self.building.pop();
                Ok(Value::record(ty, fields?))
            }
            Kind::Dictionary(items) => Ok(Value::dictionary(items)),
            kind => {
                let mut array = Array::empty(self.program.types.items(ty).unwrap_or(Type::ANY), Value::Unset);
                array.is_queue = matches!(kind, Kind::Collection(Collection::Queue, _));
                Ok(array.into())
            }
        }
    }

    /// Copies into a blank array the cells of the old one that it also has.
    pub fn carry_over(&mut self, old: &Value, new: &mut Value, span: Span) -> Run<()> {
        let (Value::Array(old), Value::Array(new)) = (old, new) else { return Ok(()) };
        let (old_low, new) = (old.first_index(self.program.first_index.value), unshare(new, span)?);
        let new_low = new.low;
        self.charge(old.len());
        for (offset, value) in old.cells().iter().enumerate() {
            match new.cells_mut().get_mut(old_low.wrapping_add(offset as i64).wrapping_sub(new_low) as usize)
            {
                Some(row @ Value::Array(_)) if row.size() > 0 => self.carry_over(value, row, span)?,
                Some(cell) => *cell = value.clone(),
                None => {}
            }
        }
        Ok(())
    }
}
