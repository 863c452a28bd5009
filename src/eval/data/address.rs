//! A place, worked out: variable, cell, field or pointed-to value.

use std::hash::{Hash, Hasher};

use super::memory::Weight;
use super::{Element, Key, Pointer, Value};
use crate::resolve::ir::ListsStart;
use crate::resolve::types::Type;

/// A path grows with each call that passes on a part of a shared parameter, so it has a weight.
#[derive(Clone, Debug)]
pub struct Address {
    pub root: Root,
    path: Vec<Step>,
    weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    Slot(usize, Type),
    Cell(Pointer),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// It counts as it did where it was written, wherever the address goes.
    Index(Key, ListsStart),
    Field(usize),
}

impl Address {
    #[inline]
    pub fn new(root: Root, path: Vec<Step>) -> Address {
        Address {
            root,
            weight: Weight::new(path.capacity() * size_of::<Step>()),
            path,
        }
    }

    pub fn of_element(element: Element, first: i64) -> Address {
        let step = Step::Index(
            Key(Value::Int(element.index())),
            ListsStart {
                first,
                is_guess: false,
            },
        );
        Address::new(Root::Slot(element.slot(), Type::ANY), vec![step])
    }

    #[inline(always)]
    pub fn path(&self) -> &[Step] {
        &self.path
    }

    pub fn push(&mut self, step: Step) {
        self.path.push(step);
        self.weight.set(self.path.capacity() * size_of::<Step>());
    }
}

impl From<Root> for Address {
    fn from(root: Root) -> Address {
        Address::new(root, vec![])
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Address) -> bool {
        super::work::charge(self.path().len().min(other.path().len()));
        (self.root, &self.path) == (other.root, &other.path)
    }
}

impl Eq for Address {}

impl Hash for Address {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.root, &self.path).hash(hasher);
    }
}
