//! The values that can be a dictionary's keys, a set's elements, or an array's indices.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

use super::{Letter, Member, Real, Value, fuel};
use crate::limits;

/// Any value without a pointer, a file or an element that lacks a value.
#[derive(Clone, Debug)]
pub struct Key(pub Value);

/// A position such as `(x, y)`, if its two or three integers fit in one number below 2^62.
#[derive(Clone, Copy)]
pub struct Packed(pub(super) u64);

impl Packed {
    #[inline(always)]
    pub fn new<const COUNT: usize>(parts: [i64; COUNT]) -> Option<Packed> {
        let bits = 60 / COUNT;
        let add = |packed: u64, part: &i64| {
            let part = part.wrapping_add(1 << (bits - 1)).cast_unsigned();
            (part >> bits == 0).then_some(packed << bits | part)
        };
        parts.iter().try_fold(COUNT as u64, add).map(Packed)
    }
}

/// What a dictionary can be searched for. A position need not be made into a tuple.
pub enum Lookup {
    Key(Key),
    Position(Packed),
}

impl Key {
    #[inline]
    pub fn new(value: &Value) -> Option<Key> {
        use Value::*;
        match value {
            False | True | Int(_) | Char(_) | Enumerated(_) | Big(_) | Text(_) => {
                Some(Key(value.clone()))
            }
            _ => Key::of_other(value),
        }
    }

    fn of_other(value: &Value) -> Option<Key> {
        let mut room = limits::KEY_ELEMENTS;
        let is_key = can_be_key(value, 0, &mut room);
        fuel::charge(limits::KEY_ELEMENTS - room);
        is_key.then(|| Key(as_whole(value).unwrap_or_else(|| value.clone())))
    }

    #[inline(always)]
    pub(super) fn packed(&self) -> Option<Packed> {
        let integer = |part: &Value| match *part {
            Value::Int(part) => Some(part),
            _ => Key(as_whole(part)?).position(),
        };
        match &self.0 {
            Value::Tuple(parts) if let [x, y] = parts.elements() => {
                Packed::new([integer(x)?, integer(y)?])
            }
            Value::Tuple(parts) if let [x, y, z] = parts.elements() => {
                Packed::new([integer(x)?, integer(y)?, integer(z)?])
            }
            _ => None,
        }
    }

    /// The whole number that it stands for as an array's index.
    pub fn position(&self) -> Option<i64> {
        match self.0 {
            Value::Int(index) => Some(index),
            Value::Enumerated(member) => Some(member.rank().into()),
            Value::Char(letter) => Some(letter.code()),
            _ => None,
        }
    }
}

/// `2.0` and `2` are one key.
fn as_whole(value: &Value) -> Option<Value> {
    match value {
        Value::Real(real) if real.get().fract() == 0.0 => Some(Value::whole_part(real.get())),
        _ => None,
    }
}

/// Parts may be shared, so `room` bounds the elements that hashing it will go through.
fn can_be_key(value: &Value, depth: usize, room: &mut usize) -> bool {
    use Value::*;
    if depth > limits::VALUE_NESTING || *room == 0 {
        return false;
    }
    *room -= 1;
    let mut deeper = |part: &Value| can_be_key(part, depth + 1, room);
    match value {
        False | True | Int(_) | Real(_) | Char(_) | Enumerated(_) | Big(_) | Text(_) => true,
        Array(array) | Tuple(array) => array.used_elements().iter().all(deeper),
        Record(record) => record.fields.iter().all(deeper),
        Dictionary(table) | Set(table) => table
            .iter()
            .all(|(key, item)| deeper(&key.0) && deeper(item)),
        Unset | Nil | Pointer(_) | File(_) => false,
    }
}

fn are_same(left: &Value, right: &Value) -> bool {
    use Value::*;
    match (left, right) {
        (False, False) | (True, True) => true,
        (Int(a), Int(b)) => a == b,
        (Real(a), Real(b)) => a.get() == b.get(),
        (Char(a), Char(b)) => a == b,
        (Enumerated(a), Enumerated(b)) => a == b,
        (Big(a), Big(b)) => a.read() == b.read(),
        // A table of one key compares it without hashing it.
        (Text(a), Text(b)) => {
            fuel::charge(a.chars().len().min(b.chars().len()));
            a.chars() == b.chars()
        }
        (Real(_), Int(_) | Big(_)) => as_whole(left).is_some_and(|whole| are_same(&whole, right)),
        (Int(_) | Big(_), Real(_)) => are_same(right, left),
        (Array(a), Array(b)) | (Tuple(a), Tuple(b)) => {
            all_same(a.used_elements(), b.used_elements())
        }
        (Record(a), Record(b)) => a.ty == b.ty && all_same(&a.fields, &b.fields),
        (Dictionary(a), Dictionary(b)) | (Set(a), Set(b)) => {
            let is_in_both =
                |(key, item): (&Key, _)| b.get(key).is_some_and(|other| are_same(item, other));
            a.len() == b.len() && a.iter().all(is_in_both)
        }
        _ => false,
    }
}

fn all_same(left: &[Value], right: &[Value]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(a, b)| are_same(a, b))
}

#[inline(always)]
fn hash_value<H: Hasher>(value: &Value, hasher: &mut H) {
    match value {
        // Each kind starts in its own way, so that a program cannot make many keys of one hash.
        Value::Int(value) => (u8::MAX, value).hash(hasher),
        other => hash_other(other, hasher),
    }
}

fn hash_other<H: Hasher>(value: &Value, hasher: &mut H) {
    if let Some(whole) = as_whole(value) {
        return hash_value(&whole, hasher);
    }
    std::mem::discriminant(value).hash(hasher);
    match value {
        Value::Real(Real(word)) | Value::Char(Letter(word)) | Value::Enumerated(Member(word)) => {
            word.hash(hasher)
        }
        Value::Big(big) => big.read().hash(hasher),
        Value::Text(text) => {
            fuel::charge(text.chars().len());
            text.chars().hash(hasher)
        }
        Value::Array(array) | Value::Tuple(array) => {
            array.used().len().hash(hasher);
            array
                .used_elements()
                .iter()
                .for_each(|part| hash_value(part, hasher))
        }
        Value::Record(record) => record
            .fields
            .iter()
            .for_each(|field| hash_value(field, hasher)),
        // A sum, since the order of the entries does not count.
        Value::Dictionary(table) | Value::Set(table) => {
            let mixed = |(key, item): (&Key, &Value)| {
                let hash = FxBuildHasher.hash_one((key, Key(item.clone())));
                xxhash_rust::xxh3::xxh3_64(&hash.to_le_bytes())
            };
            table
                .iter()
                .map(mixed)
                .fold(0, u64::wrapping_add)
                .hash(hasher)
        }
        _ => {}
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Key) -> bool {
        match (&self.0, &other.0) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (left, right) => are_same(left, right),
        }
    }
}

impl Eq for Key {}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hash_value(&self.0, hasher)
    }
}
