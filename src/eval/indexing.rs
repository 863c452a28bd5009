//! From an index to an element, a character or an entry, or to the reason why there is none.

use super::data::{Array, Key, Letter, Member, Shape, Value};
use super::machine::Machine;
use super::messages::{self, wanted};
use super::stop::{Run, Stop};
use crate::diagnostic::Diagnostic;
use crate::resolve::ir::{IndexEvidence, ListsStart};
use crate::resolve::types::Type;
use crate::source::Span;

impl Machine<'_> {
    /// An index as a step: fractions are cut here, once.
    pub fn key(&mut self, index: &Value, span: Span) -> Run<Key> {
        Key::new(index).ok_or_else(|| self.mismatch(wanted::A_KEY, index, span))
    }

    /// `base[index]`. With `may_be_new`, an element that writing would create is `Unset`
    /// rather than an error.
    pub fn indexed(
        &mut self,
        base: &Value,
        index: &Value,
        start: ListsStart,
        span: Span,
        may_be_new: bool,
    ) -> Run<Value> {
        match base {
            Value::Array(array) | Value::Tuple(array) => {
                match self.offset(array, index, start, span)? {
                    (_, Some(offset)) => Ok(array.elements()[offset].clone()),
                    (position, None) if may_be_new && array.grows && position >= 0 => {
                        Ok(array.default_value.clone())
                    }
                    (position, None) => Err(self.out_of_bounds(array, position, start, span)),
                }
            }
            Value::Dictionary(dictionary) => match dictionary.get(&self.key(index, span)?) {
                Some(value) => Ok(value.clone()),
                None if may_be_new => Ok(Value::Unset),
                None => Err(messages::missing_key(span, self.brief(index)).into()),
            },
            Value::Set(_) => Err(messages::set_indexed(span).into()),
            _ => {
                let text = base
                    .chars()
                    .ok_or_else(|| self.mismatch(wanted::AN_ARRAY_OR_TEXT, base, span))?;
                Ok(Value::Char(Letter::new(
                    text[self.text_offset(text.len(), index, start, span)?],
                )))
            }
        }
    }

    /// The index as a whole number, and the element's offset if it exists.
    pub fn offset(
        &mut self,
        array: &Array,
        index: &Value,
        start: ListsStart,
        span: Span,
    ) -> Run<(i64, Option<usize>)> {
        let position = match index {
            Value::Enumerated(member) if member.ty() == array.indexed_by => member.rank().into(),
            Value::Char(letter) if array.indexed_by == Type::CHARACTER => letter.code(),
            _ => self.small_integer(index, span)?,
        };
        let depends_on_first_index = array.shape == Shape::List && array.len() > 0;
        let low = array.first_index(if depends_on_first_index {
            self.first_index(start, span)
        } else {
            start.first
        });
        let offset = position
            .checked_sub(low)
            .and_then(|offset| usize::try_from(offset).ok());
        Ok((position, offset.filter(|&offset| offset < array.len())))
    }

    pub fn text_offset(
        &mut self,
        length: usize,
        index: &Value,
        start: ListsStart,
        span: Span,
    ) -> Run<usize> {
        let (position, low) = (
            self.small_integer(index, span)?,
            self.first_index(start, span),
        );
        match usize::try_from(position.saturating_sub(low)) {
            Ok(offset) if offset < length => Ok(offset),
            _ if length == 0 => {
                Err(messages::index_in_empty(span, position, self.text_at(span)).into())
            }
            _ => {
                let (name, high) = (self.text_at(span), low + length as i64 - 1);
                let error = messages::out_of_bounds(span, position, name, low, high);
                Err(self.with_first_index(error, start).into())
            }
        }
    }

    #[cold]
    pub fn out_of_bounds(
        &self,
        array: &Array,
        position: i64,
        start: ListsStart,
        span: Span,
    ) -> Stop {
        if array.len() == 0 {
            return messages::index_in_empty(span, position, self.text_at(span)).into();
        }
        let low = array.first_index(start.first);
        let shown = |position| self.shown_index(array.indexed_by, position);
        let error = messages::out_of_bounds(
            span,
            shown(position),
            self.text_at(span),
            shown(low),
            shown(low.saturating_add(array.len() as i64 - 1)),
        );
        if array.shape == Shape::List {
            self.with_first_index(error, start).into()
        } else {
            error.into()
        }
    }

    /// As the program would write it: a letter, a value of an enumeration or a number.
    fn shown_index(&self, indexed_by: Type, position: i64) -> String {
        let members = self
            .program
            .types
            .enumeration(indexed_by)
            .map_or(0, |each| each.values.len());
        match u32::try_from(position) {
            Ok(code) if indexed_by == Type::CHARACTER => {
                let letter = Letter::new(char::from_u32(code).unwrap_or_default());
                self.brief(&Value::Char(letter))
            }
            Ok(rank) if (rank as usize) < members => {
                self.brief(&Value::Enumerated(Member::new(indexed_by, rank)))
            }
            _ => position.to_string(),
        }
    }

    fn with_first_index(&self, error: Diagnostic, start: ListsStart) -> Diagnostic {
        let first = self.program.first_index_at(error.span);
        match first.evidence {
            _ if start != self.program.lists_start_at(error.span) => {
                error.hint(messages::counted_by_parameter(start.first))
            }
            IndexEvidence::Stated(line) => error.label(line, messages::FIRST_INDEX_STATED_HERE),
            IndexEvidence::Shown(clue) | IndexEvidence::Borrowed(clue) if clue != error.span => {
                error
                    .label(clue, crate::resolve::shows_first_index(first.value))
                    .hint(messages::choose_first_index(first.value))
            }
            IndexEvidence::Shown(_) | IndexEvidence::Borrowed(_) | IndexEvidence::Lacking => {
                error.hint(messages::choose_first_index(first.value))
            }
        }
    }
}
