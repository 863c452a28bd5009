//! Values. Each is a tag and one word, so it travels in two registers; large ones are copied only
//! when a shared one is written to.

use std::borrow::Cow;
use std::rc::Rc;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::memory::{self, Weight};
use super::{Array, Chars, Dictionary, Fields, Letter, Member, Pointer, Real, Text, fuel};
use crate::resolve::types::Type;

#[derive(Clone, Debug, Default)]
// There it travels through memory, where reading a whole word just after writing half stalls.
#[cfg_attr(target_family = "wasm", repr(u64))]
pub enum Value {
    #[default]
    Unset,
    False,
    True,
    Nil,
    Int(i64),
    Real(Real),
    /// Every string of one character.
    Char(Letter),
    Enumerated(Member),
    Pointer(Pointer),
    File(u64),
    /// Every integer that `Int` cannot hold.
    Big(Rc<Big>),
    Text(Rc<Text>),
    Array(Rc<Array>),
    Record(Rc<Record>),
    Dictionary(Rc<Dictionary>),
    /// Its elements are the keys.
    Set(Rc<Dictionary>),
    /// A list that never changes.
    Tuple(Rc<Array>),
}

const _: () = assert!(size_of::<Value>() == 16);

#[derive(Debug)]
pub struct Big {
    value: IBig,
    _weight: Weight,
}

/// Its type stands beside its first fields, since each use of one checks it.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Record {
    pub ty: Type,
    pub fields: Fields,
    weight: Weight,
}

impl Value {
    pub fn real(value: f64) -> Value {
        Value::Real(Real::new(value))
    }

    /// Of a finite real.
    pub fn whole_part(real: f64) -> Value {
        if real.abs() < i64::MAX as f64 {
            Value::Int(real as i64)
        } else {
            IBig::try_from(real).unwrap_or_default().into()
        }
    }

    pub fn text(text: &str) -> Value {
        Value::from_chars(text.chars().collect())
    }

    pub fn from_chars(chars: Vec<char>) -> Value {
        match chars[..] {
            [only] => Value::Char(Letter::new(only)),
            _ => Value::Text(Rc::new(Text::new(chars))),
        }
    }

    pub fn record(ty: Type, fields: Fields) -> Value {
        Value::Record(Rc::new(Record {
            ty,
            weight: Weight::new(size_of_val(&fields[..])),
            fields,
        }))
    }

    pub fn dictionary(items: Type) -> Value {
        Value::Dictionary(Dictionary::new(items).into())
    }

    pub fn tuple(parts: Vec<Value>) -> Value {
        Value::Tuple(Array::list(parts).into())
    }

    pub fn chars(&self) -> Option<Chars<'_>> {
        match self {
            Value::Char(letter) => Some(Chars::One([letter.get()])),
            Value::Text(text) => Some(Chars::Many(text.chars())),
            _ => None,
        }
    }

    pub fn string(&self) -> Option<String> {
        fuel::charge(self.size());
        self.chars().map(|chars| chars.iter().collect())
    }

    pub fn big(&self) -> Option<Cow<'_, IBig>> {
        match self {
            Value::Int(value) => Some(Cow::Owned((*value).into())),
            Value::Big(big) => Some(Cow::Borrowed(big.read())),
            _ => None,
        }
    }

    /// Infinite for an integer too large for a real.
    pub fn float(&self) -> Option<f64> {
        match self {
            Value::Int(value) => Some(*value as f64),
            Value::Real(real) => Some(real.get()),
            Value::Big(big) => Some(big.read().to_f64().value()),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn as_array(&self) -> Option<&Array> {
        if let Value::Array(array) = self {
            Some(array)
        } else {
            None
        }
    }

    /// The same to be changed, unless something else holds it too.
    #[inline(always)]
    pub fn own_array(&mut self) -> Option<&mut Array> {
        if let Value::Array(array) = self {
            Rc::get_mut(array)
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn as_pointer(&self) -> Option<Pointer> {
        if let Value::Pointer(pointer) = *self {
            Some(pointer)
        } else {
            None
        }
    }

    /// Players are numbered from 1.
    pub fn as_player(&self) -> Option<u32> {
        let is_player =
            |number: &f64| number.fract() == 0.0 && (1.0..=f64::from(u32::MAX)).contains(number);
        self.float().filter(is_player).map(|number| number as u32)
    }

    pub fn is_infinity(&self) -> bool {
        matches!(self, Value::Real(real) if real.get().is_infinite())
    }

    pub fn is_unset(&self) -> bool {
        matches!(self, Value::Unset)
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Real(_) | Value::Big(_))
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Value::Char(_) | Value::Text(_))
    }

    /// What an unmarked parameter shares with its caller.
    pub fn is_container(&self) -> bool {
        matches!(self, Value::Array(_) | Value::Dictionary(_) | Value::Set(_))
    }

    /// The words of memory that going through it touches, at its top level.
    pub fn size(&self) -> usize {
        match self {
            Value::Big(big) => big.value.bit_len() / 8,
            Value::Text(text) => text.chars().len(),
            Value::Array(array) | Value::Tuple(array) => array.len(),
            Value::Dictionary(dictionary) | Value::Set(dictionary) => dictionary.len(),
            Value::Record(record) => record.fields.len(),
            _ => 0,
        }
    }

    #[inline(always)]
    pub fn owns_memory(&self) -> bool {
        use Value::*;
        matches!(
            self,
            Big(_) | Text(_) | Array(_) | Record(_) | Dictionary(_) | Set(_) | Tuple(_)
        )
    }

    /// Where it is in memory, if it owns some.
    #[inline]
    pub fn location(&self) -> Option<usize> {
        self.holders().map(|(at, _)| at)
    }

    /// The same, if something else holds it too.
    #[inline]
    pub fn shared_at(&self) -> Option<usize> {
        self.holders()
            .filter(|(_, count)| *count > 1)
            .map(|(at, _)| at)
    }

    /// Its location, and how many hold it.
    #[inline]
    pub fn holders(&self) -> Option<(usize, usize)> {
        fn of<T>(held: &Rc<T>) -> Option<(usize, usize)> {
            Some((Rc::as_ptr(held).addr(), Rc::strong_count(held)))
        }
        match self {
            Value::Big(big) => of(big),
            Value::Text(text) => of(text),
            Value::Array(array) | Value::Tuple(array) => of(array),
            Value::Record(record) => of(record),
            Value::Dictionary(dictionary) | Value::Set(dictionary) => of(dictionary),
            _ => None,
        }
    }

    /// Drops it, without a call when it owns nothing.
    #[inline(always)]
    pub fn discard(self) {
        if !self.owns_memory() {
            std::mem::forget(self);
        }
    }

    #[inline(always)]
    pub fn set(&mut self, value: Value) {
        std::mem::replace(self, value).discard();
    }

    /// Whether a place of this type takes it unchanged.
    #[inline(always)]
    pub fn fits(&self, ty: Type) -> bool {
        if let Value::Int(_) = self {
            return matches!(ty, Type::ANY | Type::INTEGER | Type::NUMBER);
        }
        ty == Type::ANY
            || match self {
                Value::Real(_) => matches!(ty, Type::REAL | Type::NUMBER),
                Value::True | Value::False => ty == Type::BOOLEAN,
                Value::Char(_) | Value::Text(_) => ty.is_text(),
                Value::Nil | Value::Pointer(_) => ty.is_pointer(),
                Value::Big(_) => matches!(ty, Type::INTEGER | Type::NUMBER),
                Value::Enumerated(member) => member.ty() == ty,
                Value::Record(record) => record.ty == ty,
                Value::File(_) => ty == Type::FILE,
                _ => false,
            }
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(value: bool) -> Value {
        if value { Value::True } else { Value::False }
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Value {
        Value::Int(count as i64)
    }
}

impl From<IBig> for Value {
    fn from(value: IBig) -> Value {
        match i64::try_from(&value) {
            Ok(small) => Value::Int(small),
            Err(_) => Value::Big(Rc::new(Big {
                _weight: Weight::new(value.bit_len() / 8),
                value,
            })),
        }
    }
}

impl From<Array> for Value {
    fn from(array: Array) -> Value {
        Value::Array(Rc::new(array))
    }
}

impl Big {
    /// Whatever uses its digits goes through them all.
    pub fn read(&self) -> &IBig {
        fuel::charge(self.value.bit_len() / 64);
        &self.value
    }
}

impl memory::Weighed for Record {
    fn bytes(&self) -> usize {
        self.weight.bytes()
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let is_record = |field: &Value| matches!(field, Value::Record(_));
        if self.fields.iter().any(is_record) {
            dismantle(self.fields.iter_mut().map(std::mem::take));
        }
    }
}

/// Drops nested values in a loop: a list inside a million lists would overflow the stack.
pub(super) fn dismantle(values: impl Iterator<Item = Value>) {
    let is_nested = |value: &Value| {
        matches!(
            value,
            Value::Array(_) | Value::Record(_) | Value::Dictionary(_) | Value::Tuple(_)
        )
    };
    let mut pending: Vec<Value> = Vec::new();
    for value in values.filter(is_nested) {
        let mut next = Some(value);
        while let Some(mut value) = next.take().or_else(|| pending.pop()) {
            match &mut value {
                Value::Array(array) | Value::Tuple(array) => pending.extend(
                    Rc::get_mut(array)
                        .into_iter()
                        .flat_map(Array::drain)
                        .filter(is_nested),
                ),
                Value::Record(record) => pending.extend(
                    Rc::get_mut(record)
                        .into_iter()
                        .flat_map(|record| record.fields.iter_mut().map(std::mem::take))
                        .filter(is_nested),
                ),
                Value::Dictionary(map) => {
                    pending.extend(
                        Rc::get_mut(map)
                            .into_iter()
                            .flat_map(Dictionary::drain)
                            .filter(is_nested),
                    );
                }
                _ => {}
            }
        }
    }
}
