//! The values that declarations and `redim` start with.

use super::data::memory::unshare;
use super::data::{Array, Dictionary, Key, Shape, Value, offset, work};
use super::machine::Machine;
use super::messages;
use super::stop::Run;
use crate::resolve::ir::ListsStart;
use crate::resolve::types::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::Collection;

impl Machine<'_> {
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
        // `[1..0]` is empty, and `[0]` still has its cell 0.
        let fewest = i128::from(low.is_none());
        if count < fewest {
            return Err(messages::negative_size(span, first, last).into());
        }
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let mut array = Array::filled(count, blank.clone(), span)?;

        array.shape = if low.is_some() {
            Shape::Fixed
        } else {
            Shape::Sized
        };
        (array.low, array.indexed_by, array.grows, array.blank) = (first, indexed_by, false, blank);
        array.items = self.program.types.items(ty).unwrap_or(Type::ANY);
        Ok(array.into())
    }

    /// An empty record, collection or dictionary.
    pub fn blank(&mut self, ty: Type, span: Span) -> Run<Value> {
        match self.program.types.kind(ty) {
            Kind::Record(_) if self.would_build_for_ever(ty) => Ok(Value::Unset),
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

    /// A record may hold a growing array of its own kind, whose cells then start with no value.
    fn would_build_for_ever(&self, record: Type) -> bool {
        self.building.contains(&record) || self.building.len() > crate::limits::NESTING
    }

    /// Copies into a blank array the cells of the old one that it also has.
    pub fn carry_over(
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
        work::spend(old.len(), span)?;
        for (rank, value) in old.cells().iter().enumerate() {
            match offset(old_low.saturating_add(rank as i64), new_low)
                .and_then(|offset| new.cells_mut().get_mut(offset))
            {
                Some(row @ Value::Array(_)) if row.size() > 0 => {
                    self.step(span)?;
                    self.carry_over(value, row, start, span)?
                }
                Some(cell) => *cell = value.clone(),
                None => {}
            }
        }
        Ok(())
    }
}
