//! A place, worked out: variable, element, field or pointed-to value.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::memory::Weight;
use super::{Key, Pointer, Value};
use crate::resolve::ir::ListsStart;
use crate::resolve::types::Type;

/// Most are short enough to need no allocation.
type Path = SmallVec<[Step; 2]>;

/// A path may grow with each call that passes on a part of a shared parameter, so it has a weight.
#[derive(Clone, Debug)]
pub struct Address {
    pub root: Root,
    path: Path,
    weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    Slot(usize, Type),
    Node(Pointer),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// It counts as it did where it was written, wherever the address goes.
    Index(Key, ListsStart),
    Field(usize),
}

impl Address {
    #[inline]
    pub(super) fn new(root: Root, steps: impl IntoIterator<Item = Step>) -> Address {
        let path = Path::from_iter(steps);
        Address {
            root,
            weight: Weight::new(size_of_val(&path[..])),
            path,
        }
    }

    /// What holds the place, and the last step to it.
    pub fn split_last(&self) -> Option<(Address, &Step)> {
        let (last, path) = self.path.split_last()?;
        Some((Address::new(self.root, path.iter().cloned()), last))
    }

    #[inline(always)]
    pub fn path(&self) -> &[Step] {
        &self.path
    }

    pub fn push(&mut self, step: Step) {
        self.path.push(step);
        self.weight.set(self.path.capacity() * size_of::<Step>());
    }

    /// Whether the two are surely other parts of their root, or have other roots.
    pub fn is_apart_from(&self, other: &Address) -> bool {
        let has_same_root = match (self.root, other.root) {
            (Root::Slot(own, _), Root::Slot(slot, _)) => own == slot,
            (own, root) => own == root,
        };
        let differ = |steps: (&Step, &Step)| match steps {
            (Step::Field(own), Step::Field(index)) => own != index,
            (
                Step::Index(Key(Value::Int(own)), from),
                Step::Index(Key(Value::Int(index)), start),
            ) => from.first == start.first && own != index,
            _ => false,
        };
        !has_same_root || self.path.iter().zip(&other.path).any(differ)
    }
}

impl From<Root> for Address {
    fn from(root: Root) -> Address {
        Address::new(root, [])
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Address) -> bool {
        super::fuel::charge(self.path().len().min(other.path().len()));
        (self.root, &self.path) == (other.root, &other.path)
    }
}

impl Eq for Address {}

impl Hash for Address {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.root, &self.path).hash(hasher);
    }
}
