//! What a variable holds: a value of its own, or a reference to another place.
//!
//! In `procédure p(var n)`, the slot of `n` refers to the caller's place. No value ever holds a
//! reference, so only the code that finds a variable has to follow one.

use std::rc::Rc;

use super::{Address, Key, Link, Root, Step, Value};
use crate::resolve::ir::ListsStart;
use crate::resolve::types::Type;

/// Any reference could be a `Path`. The three usual kinds fit in a word, and save an allocation.
#[derive(Clone, Debug)]
pub enum Slot {
    Path(Rc<Address>),
    Alias(Alias),
    Element(Element),
    Link(Link),
    Own(Value),
}

const _: () = assert!(size_of::<Slot>() == size_of::<Value>());

impl Slot {
    pub const EMPTY: Slot = Slot::Own(Value::Unset);

    #[inline(always)]
    pub fn own(&self) -> Option<&Value> {
        if let Slot::Own(value) = self {
            Some(value)
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn own_mut(&mut self) -> Option<&mut Value> {
        if let Slot::Own(value) = self {
            Some(value)
        } else {
            None
        }
    }

    /// Matching both levels at once takes one comparison.
    #[inline(always)]
    pub fn integer(&self) -> Option<i64> {
        if let Slot::Own(Value::Int(value)) = *self {
            Some(value)
        } else {
            None
        }
    }

    /// The place that it refers to, if it is a reference.
    pub fn address(&self) -> Option<Address> {
        match self {
            Slot::Path(address) => Some((**address).clone()),
            Slot::Alias(_) | Slot::Own(_) => self.root().map(Address::from),
            Slot::Element(element) => Some(Address::new(self.root()?, [step(element.index())])),
            Slot::Link(link) => {
                let steps = [Step::Field(link.field().rank())].into_iter();
                Some(Address::new(
                    self.root()?,
                    steps.chain(link.index().map(step)),
                ))
            }
        }
    }

    /// The variable or the node that holds that place.
    #[inline]
    pub fn root(&self) -> Option<Root> {
        match self {
            Slot::Path(address) => Some(address.root),
            Slot::Alias(alias) => Some(Root::Slot(alias.slot(), alias.ty())),
            Slot::Element(element) => Some(Root::Slot(element.slot(), Type::ANY)),
            Slot::Link(link) => Some(Root::Node(link.pointer())),
            Slot::Own(_) => None,
        }
    }

    /// It makes no call unless the old content owns memory.
    #[inline(always)]
    pub fn set(&mut self, content: Slot) {
        if matches!(self, Slot::Own(value) if value.owns_memory()) | matches!(self, Slot::Path(_)) {
            *self = content;
        } else {
            std::mem::forget(std::mem::replace(self, content));
        }
    }
}

fn step((index, first): (i64, i64)) -> Step {
    Step::Index(
        Key(Value::Int(index)),
        ListsStart {
            first,
            is_guess: false,
        },
    )
}

impl From<Value> for Slot {
    #[inline(always)]
    fn from(value: Value) -> Slot {
        Slot::Own(value)
    }
}

impl From<Address> for Slot {
    fn from(address: Address) -> Slot {
        match (address.root, address.path()) {
            (Root::Slot(slot, ty), []) => Slot::Alias(Alias::new(slot, ty)),
            _ => Slot::Path(Rc::new(address)),
        }
    }
}

/// A whole variable: the position of its slot, and its type.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Alias(u64);

impl Alias {
    #[inline(always)]
    pub fn new(slot: usize, ty: Type) -> Alias {
        Alias(u64::from(ty.0) << 32 | slot as u64)
    }

    #[inline(always)]
    pub fn ty(self) -> Type {
        Type((self.0 >> 32) as u32)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }
}

/// An element of the array that a variable holds.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Element(u64);

impl Element {
    /// `first` is the index at which a list starts there. It is `None` if they do not fit.
    #[inline(always)]
    pub fn new(slot: usize, index: i64, first: i64) -> Option<Element> {
        let index = i32::try_from(index.checked_mul(2)? | first).ok()?;
        matches!(first, 0 | 1).then_some(Element(u64::from(index as u32) << 32 | slot as u64))
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as u32 as usize
    }

    /// The index, then that at which a list starts.
    #[inline(always)]
    pub fn index(self) -> (i64, i64) {
        (self.0 as i64 >> 33, self.0 as i64 >> 32 & 1)
    }
}
