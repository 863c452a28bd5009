//! The fields of a record. Those of most records stand beside its counts, which saves an allocation
//! and a load.

use std::ops::{Deref, DerefMut};

use super::Value;

const INLINE: usize = 4;

#[derive(Clone, Debug)]
#[repr(C)]
pub struct Fields {
    inline: [Value; INLINE],
    count: usize,
    /// All of them, if they are more than that.
    spilled: Box<[Value]>,
}

/// Where a field is, in every record of one type. Finding it takes a single test.
#[derive(Clone, Copy)]
pub struct FieldPosition(pub(super) usize);

impl FieldPosition {
    /// For the field of this rank, among so many.
    pub fn new(rank: usize, count: usize) -> FieldPosition {
        FieldPosition(if count > INLINE { INLINE + rank } else { rank })
    }

    pub fn rank(self) -> usize {
        self.0.checked_sub(INLINE).unwrap_or(self.0)
    }
}

impl Fields {
    /// None has a value.
    #[inline]
    pub fn new(count: usize) -> Fields {
        Fields {
            inline: Default::default(),
            count,
            spilled: if count > INLINE {
                vec![Value::Unset; count].into()
            } else {
                Box::default()
            },
        }
    }

    #[inline(always)]
    pub fn at(&self, FieldPosition(at): FieldPosition) -> Option<&Value> {
        if at < INLINE {
            Some(&self.inline[at])
        } else {
            self.spilled.get(at - INLINE)
        }
    }

    #[inline(always)]
    pub fn at_mut(&mut self, FieldPosition(at): FieldPosition) -> Option<&mut Value> {
        if at < INLINE {
            Some(&mut self.inline[at])
        } else {
            self.spilled.get_mut(at - INLINE)
        }
    }
}

impl Deref for Fields {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        self.inline.get(..self.count).unwrap_or(&self.spilled)
    }
}

impl DerefMut for Fields {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Value] {
        self.inline
            .get_mut(..self.count)
            .unwrap_or(&mut self.spilled)
    }
}
