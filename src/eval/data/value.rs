//! Values. Each is a tag and one word, so it travels in two registers; large ones are copied only
//! when a shared one is written to.

use std::borrow::Cow;
use std::rc::Rc;

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::memory::{self, Weight};
use super::{Address, Alias, Array, Element, Key, Letter, Member, Pointer, Real, work};
use crate::diagnostic::Diagnostic;
use crate::resolve::types::Type;
use crate::source::Span;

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
    /// In a shared parameter's slot: the caller's variable.
    Alias(Alias),
    /// In a shared parameter's slot: a cell of the caller's array. It saves making a `Ref`.
    Element(Element),
    /// In a shared parameter's slot, or in the cell that `adresse` makes: any other place.
    Ref(Rc<Address>),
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

#[derive(Debug)]
pub struct Big {
    value: IBig,
    _weight: Weight,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub chars: Vec<char>,
    weight: Weight,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub ty: Type,
    pub fields: Vec<Value>,
    weight: Weight,
}

#[derive(Clone, Debug)]
pub struct Dictionary {
    /// With a fixed hash, a program could choose keys that all collide.
    pub entries: IndexMap<Key, Value, RandomState>,
    pub items: Type,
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
            _ => Value::Text(Rc::new(Text {
                weight: Weight::new(chars.capacity() * size_of::<char>()),
                chars,
            })),
        }
    }

    pub fn record(ty: Type, fields: Vec<Value>) -> Value {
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

    pub fn chars(&self) -> Option<Cow<'_, [char]>> {
        match self {
            Value::Char(letter) => Some(Cow::Owned(vec![letter.get()])),
            Value::Text(text) => Some(Cow::Borrowed(&text.chars)),
            _ => None,
        }
    }

    pub fn string(&self) -> Option<String> {
        work::charge(self.size());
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
            Value::Text(text) => text.chars.len(),
            Value::Array(array) | Value::Tuple(array) => array.len(),
            Value::Dictionary(dictionary) | Value::Set(dictionary) => dictionary.entries.len(),
            Value::Record(record) => record.fields.len(),
            _ => 0,
        }
    }

    /// Whether it is a value, or the lack of one, that owns nothing.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        !self.owns_memory() && !self.is_reference()
    }

    #[inline(always)]
    pub fn is_reference(&self) -> bool {
        matches!(self, Value::Alias(_) | Value::Element(_) | Value::Ref(_))
    }

    #[inline(always)]
    pub fn owns_memory(&self) -> bool {
        use Value::*;
        matches!(
            self,
            Ref(_) | Big(_) | Text(_) | Array(_) | Record(_) | Dictionary(_) | Set(_) | Tuple(_)
        )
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
        work::charge(self.value.bit_len() / 64);
        &self.value
    }
}

impl Text {
    pub fn append(&mut self, more: &[char], span: Span) -> Result<(), Diagnostic> {
        let needed = self.chars.len() + more.len();
        if needed > self.chars.capacity() {
            let capacity = memory::grown(self.chars.capacity(), needed);
            memory::reserve((capacity - self.chars.capacity()) * size_of::<char>(), span)?;
            self.chars.reserve_exact(capacity - self.chars.len());
            self.weight.set(capacity * size_of::<char>());
        }
        self.chars.extend_from_slice(more);
        Ok(())
    }
}

impl Dictionary {
    /// An entry, its hash, and the room that the tables keep spare.
    const ENTRY_BYTES: usize = 96;

    pub fn new(items: Type) -> Dictionary {
        Dictionary {
            entries: IndexMap::default(),
            items,
            weight: Weight::default(),
        }
    }

    pub fn cell(&mut self, key: &Key, span: Span) -> Result<&mut Value, Diagnostic> {
        let index = match self.entries.get_index_of(key) {
            Some(index) => index,
            None => {
                memory::reserve(Self::ENTRY_BYTES, span)?;
                // The tables keep their size when keys are removed.
                let needed = (self.entries.len() + 1) * Self::ENTRY_BYTES;
                self.weight.add(needed.saturating_sub(self.weight.size()));
                self.entries.insert_full(key.clone(), Value::Unset).0
            }
        };
        Ok(&mut self.entries[index])
    }

    pub fn key_list(&self, span: Span) -> Result<Value, Diagnostic> {
        memory::reserve(self.entries.len() * size_of::<Value>(), span)?;
        Ok(Array::list(self.entries.keys().map(|key| key.0.clone()).collect()).into())
    }
}

impl memory::Weighed for Text {
    fn bytes(&self) -> usize {
        self.weight.bytes()
    }
}

impl memory::Weighed for Record {
    fn bytes(&self) -> usize {
        self.weight.bytes()
    }
}

impl memory::Weighed for Dictionary {
    fn bytes(&self) -> usize {
        self.weight.bytes()
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        if self
            .fields
            .iter()
            .any(|field| matches!(field, Value::Record(_)))
        {
            dismantle(self.fields.drain(..));
        }
    }
}

impl Drop for Dictionary {
    fn drop(&mut self) {
        dismantle(self.entries.drain(..).map(|(_, value)| value));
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
                        .flat_map(|record| record.fields.drain(..))
                        .filter(is_nested),
                ),
                Value::Dictionary(map) => {
                    pending.extend(
                        Rc::get_mut(map)
                            .into_iter()
                            .flat_map(|map| map.entries.drain(..))
                            .map(|entry| entry.1)
                            .filter(is_nested),
                    );
                }
                _ => {}
            }
        }
    }
}
