//! The values that can be a dictionary's keys, or an array's indices.

use std::hash::{Hash, Hasher};

use super::{Letter, Member, Real, Value, work};

/// A number, a text, a boolean or a value of an enumeration.
#[derive(Clone, Debug)]
pub struct Key(pub Value);

impl Key {
    pub fn new(value: &Value) -> Option<Key> {
        use Value::*;
        match value {
            Real(real) if real.get().fract() == 0.0 => Some(Key(Value::whole_part(real.get()))),
            False | True | Int(_) | Real(_) | Char(_) | Enumerated(_) | Big(_) | Text(_) => {
                Some(Key(value.clone()))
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

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        use Value::*;
        match (&self.0, &other.0) {
            (False, False) | (True, True) => true,
            (Int(a), Int(b)) => a == b,
            (Real(a), Real(b)) => a.get() == b.get(),
            (Char(a), Char(b)) => a == b,
            (Enumerated(a), Enumerated(b)) => a == b,
            (Big(a), Big(b)) => a.read() == b.read(),
            // A table of one key compares it without hashing it.
            (Text(a), Text(b)) => {
                work::charge(a.chars.len().min(b.chars.len()));
                a.chars == b.chars
            }
            _ => false,
        }
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::mem::discriminant(&self.0).hash(hasher);
        match &self.0 {
            Value::Int(value) => value.hash(hasher),
            Value::Real(Real(word))
            | Value::Char(Letter(word))
            | Value::Enumerated(Member(word))
            | Value::File(word) => word.hash(hasher),
            Value::Big(big) => big.read().hash(hasher),
            Value::Text(text) => {
                work::charge(text.chars.len());
                text.chars.hash(hasher)
            }
            _ => {}
        }
    }
}
