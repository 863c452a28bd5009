//! What a value holds when it fits in one word.

use crate::resolve::types::Type;

/// An `f64` by its bits. A payload that is not a plain word would send every `Value`
/// through memory.
#[derive(Clone, Copy, Debug)]
pub struct Real(pub(super) u64);

impl Real {
    #[inline(always)]
    pub fn new(value: f64) -> Real {
        Real(value.to_bits())
    }

    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Letter(pub(super) u64);

impl Letter {
    #[inline(always)]
    pub fn new(c: char) -> Letter {
        Letter(c.into())
    }

    pub fn get(self) -> char {
        char::from_u32(self.0 as u32).unwrap_or_default()
    }

    pub fn code(self) -> i64 {
        self.0 as i64
    }
}

/// A value of an enumeration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Member(pub(super) u64);

impl Member {
    pub fn new(ty: Type, rank: u32) -> Member {
        Member(u64::from(ty.0) << 32 | u64::from(rank))
    }

    pub fn ty(self) -> Type {
        Type((self.0 >> 32) as u32)
    }

    pub fn rank(self) -> u32 {
        self.0 as u32
    }
}
