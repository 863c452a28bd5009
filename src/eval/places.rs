//! Reading and writing a place: variable, element, field or pointed-to value.

use super::data::memory::unshare;
use super::data::{Address, Array, Fields, Key, Root, Step, Value, fuel};
use super::machine::Machine;
use super::messages::{self, wanted};
use super::stop::{Run, Stop};
use crate::diagnostic::nearest;
use crate::resolve::ir::ListsStart;
use crate::resolve::types::{Kind, Type, Types};
use crate::source::Span;
use crate::syntax::ast::Name;

impl Machine<'_> {
    /// The type of the variable or node that holds a place, and its value.
    fn root_of(&self, address: &Address, span: Span) -> Run<(Type, Value)> {
        let ty = match address.root {
            Root::Slot(_, ty) => ty,
            Root::Node(pointer) => self.node(pointer, span)?.ty,
        };
        Ok((ty, self.state.root(address).cloned().unwrap_or_default()))
    }

    /// The value at an address, which may be `Unset`.
    pub fn load(&mut self, address: &Address, span: Span) -> Run<Value> {
        let (_, mut value) = self.root_of(address, span)?;
        for step in address.path() {
            value = match (&value, step) {
                (Value::Unset, _) => break,
                (Value::Record(record), Step::Field(index)) if *index < record.fields.len() => {
                    record.fields[*index].clone()
                }
                (_, Step::Field(_)) => return Err(self.mismatch(wanted::A_RECORD, &value, span)),
                (_, Step::Index(key, start)) => self.indexed(&value, &key.0, *start, span, true)?,
            };
        }
        Ok(value)
    }

    /// The position of a field in a record whose type is only known now.
    pub fn field_index(&self, record: &Value, name: &Name, span: Span) -> Run<usize> {
        let shape = match record {
            Value::Record(record) => self.program.types.record(record.ty),
            Value::Nil => return Err(messages::nil_followed(span, self.text_at(span)).into()),
            _ => None,
        };
        let shape = shape.ok_or_else(|| self.mismatch(wanted::A_RECORD, record, span))?;
        fuel::charge(shape.fields.len());
        shape.position(name).ok_or_else(|| {
            let fields = shape.fields.iter().map(|field| &*field.name.text);
            messages::no_such_field(name.span, name, &shape.name)
                .suggest(nearest(&name.text, fields))
                .into()
        })
    }

    /// Converts the value to the place's type, and stores it.
    /// After an error the place is unchanged.
    pub fn store(
        &mut self,
        address: &Address,
        value: Value,
        span: Span,
        value_span: Span,
    ) -> Run<()> {
        let (ty, old) = self.inspect(address, span)?;
        let value = self.conform(value, ty, value_span)?;
        let value = match (&old, value) {
            (Value::Array(old), Value::Array(new)) if ty != Type::ANY => {
                self.keep_shape(old, new, value_span)?
            }
            (_, value) => value,
        };
        drop(old);
        // `s[i] ← "a"`
        if ty == Type::CHARACTER
            && let Some((parent, Step::Index(key, start))) = address.split_last()
            && self.load(&parent, span)?.is_text()
        {
            return self.replace_character(&parent, &key.0, *start, &value, span);
        }
        self.place_mut(address, span)?.set(value);
        Ok(())
    }

    fn replace_character(
        &mut self,
        text: &Address,
        index: &Value,
        start: ListsStart,
        value: &Value,
        span: Span,
    ) -> Run<()> {
        let Value::Char(letter) = value else {
            return Err(self.mismatch(wanted::ONE_CHARACTER, value, span));
        };
        let length = self
            .load(text, span)?
            .chars()
            .map_or(0, |chars| chars.len());
        let offset = self.text_offset(length, index, start, span)?;
        match self.place_mut(text, span)? {
            Value::Text(text) => unshare(text, span)?.chars_mut()[offset] = letter.get(),
            whole => *whole = value.clone(),
        }
        Ok(())
    }

    /// The type that a place must keep, and what it holds. Every error of the path shows here.
    pub fn inspect(&mut self, address: &Address, span: Span) -> Run<(Type, Value)> {
        let (mut ty, mut value) = self.root_of(address, span)?;
        let types = &self.program.types;
        let field_type = |record: Type, index: usize| {
            let field = types
                .record(record)
                .and_then(|shape| shape.fields.get(index));
            field.map_or(Type::ANY, |field| field.ty)
        };
        for step in address.path() {
            (ty, value) = match (&value, step) {
                (Value::Record(record), Step::Field(index)) if *index < record.fields.len() => {
                    (field_type(record.ty, *index), record.fields[*index].clone())
                }
                (Value::Unset, Step::Field(index)) if types.record(ty).is_some() => {
                    (field_type(ty, *index), Value::Unset)
                }
                (Value::Unset, Step::Index(key, _))
                    if ty == Type::ANY || types.items(ty).is_some() =>
                {
                    if key.0.is_number() && !matches!(types.kind(ty), Kind::Dictionary(_)) {
                        self.small_integer(&key.0, span)?;
                    }
                    (types.items(ty).unwrap_or(Type::ANY), Value::Unset)
                }
                (Value::Unset, _) => {
                    return Err(messages::unset_element(span, self.text_at(span)).into());
                }
                (_, Step::Field(_)) => return Err(self.mismatch(wanted::A_RECORD, &value, span)),
                (base, Step::Index(key, start)) => {
                    let items = match base {
                        Value::Array(array) | Value::Tuple(array) => array.items,
                        Value::Dictionary(dictionary) => dictionary.items,
                        _ => Type::CHARACTER,
                    };
                    (items, self.indexed(base, &key.0, *start, span, true)?)
                }
            };
        }
        Ok((ty, value))
    }

    /// The place itself, made if need be and no longer shared.
    /// `inspect` or `load` has checked the path.
    pub fn place_mut(&mut self, address: &Address, span: Span) -> Run<&mut Value> {
        let types = &self.program.types;
        let gone = || Stop::from(messages::place_gone(span));
        let (mut element, mut ty) = self.state.root_mut(address).ok_or_else(gone)?;
        for step in address.path() {
            if element.is_unset() {
                *element = empty_container(types, ty);
            }
            (element, ty) = match (element, step) {
                (Value::Record(record), Step::Field(index)) => {
                    let field = types
                        .record(record.ty)
                        .and_then(|shape| shape.fields.get(*index))
                        .ok_or_else(gone)?;
                    (&mut unshare(record, span)?.fields[*index], field.ty)
                }
                (Value::Dictionary(dictionary), Step::Index(key, _)) => {
                    let dictionary = unshare(dictionary, span)?;
                    let items = dictionary.items;
                    (dictionary.entry(key, span)?, items)
                }
                (Value::Array(array), Step::Index(key, start)) => {
                    let array = unshare(array, span)?;
                    let items = array.items;
                    (array_element(array, key, start.first, span)?, items)
                }
                (Value::Tuple(_), _) => return Err(messages::tuple_changed(span).into()),
                _ => return Err(gone()),
            };
        }
        Ok(element)
    }
}

/// What a place without a value becomes when a part of it is written, as by `t[1] ← 0`.
fn empty_container(types: &Types, ty: Type) -> Value {
    match (types.record(ty), types.kind(ty)) {
        (Some(shape), _) => Value::record(ty, Fields::new(shape.fields.len())),
        (_, Kind::Dictionary(items)) => Value::dictionary(items),
        _ => Array::empty(types.items(ty).unwrap_or(Type::ANY), Value::Unset).into(),
    }
}

/// The array grows to hold the element, if it can.
fn array_element<'v>(
    array: &'v mut Array,
    key: &Key,
    lists_start: i64,
    span: Span,
) -> Run<&'v mut Value> {
    let whole_part = || key.0.float().map(|real| real as i64);
    let Some(position) = key.position().or_else(whole_part) else {
        return Err(messages::key_without_dictionary(span).into());
    };
    array.grow_to(position, lists_start, span)?;
    let (element, _) = array
        .at_mut(position, || Some(lists_start))
        .ok_or_else(|| messages::negative_index(span, position))?;
    Ok(element)
}
