//! The nodes that pointers lead to. They live in one table, so no list is ever dropped recursively.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::memory::{self, Weight};
use super::{FieldPosition, Slot, Value, fuel};
use crate::diagnostic::Diagnostic;
use crate::eval::messages;
use crate::limits::MEGABYTE;
use crate::resolve::types::Type;
use crate::source::Span;

/// Freed nodes wait this long before reuse, so that an error can still say where one was freed.
const RESTING_NODES: usize = 100_000;
/// With its place among those that rest.
const NODE_BYTES: usize = size_of::<HeapNode>() + size_of::<u32>();

/// A collection waits for this many new nodes, and for one for every few values that the last
/// went through. So it costs a constant time for each.
const FEWEST_NEW_NODES: usize = 256;
const VALUES_A_NEW_NODE: usize = 4;

/// A node's number and its generation, which goes up when it is freed and when it is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer(u64);

/// A field of a node, or an element of the array in that field. From the lowest bits, it has the
/// node's number and generation, the field's position, a list's first index, and the index plus one.
#[derive(Clone, Copy, Debug)]
pub struct Link(u64);

#[derive(Clone)]
pub struct HeapNode {
    /// It is a reference if `adresse` made the node.
    pub content: Slot,
    pub ty: Type,
    /// Even while it is in use.
    generation: u32,
    made: Span,
    freed: Span,
}

#[derive(Clone, Default)]
pub struct Heap {
    nodes: Vec<HeapNode>,
    resting: VecDeque<u32>,
    /// Those that nothing reached, which need no rest.
    vacant: Vec<u32>,
    /// Since the last collection, less those that the program has freed.
    new_nodes: usize,
    /// The next one is due past so many of them, or once values take so much memory.
    most_new_nodes: usize,
    most_bytes: usize,
    weight: Weight,
}

impl Pointer {
    pub(super) fn index(self) -> usize {
        self.0 as u32 as usize
    }

    fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl Link {
    const GENERATION: u32 = 26;
    const FIELD: u32 = 46;
    const FIRST: u32 = 51;
    const INDEX: u32 = 52;

    /// It is `None` if they do not fit in one word.
    #[inline(always)]
    pub fn new(pointer: Pointer, FieldPosition(field): FieldPosition) -> Option<Link> {
        let (node, generation) = (pointer.index() as u64, u64::from(pointer.generation()));
        let link = Link(node | generation << Self::GENERATION | (field as u64) << Self::FIELD);
        let fits = node >> Self::GENERATION == 0
            && generation >> (Self::FIELD - Self::GENERATION) == 0
            && field >> (Self::FIRST - Self::FIELD) == 0;
        fits.then_some(link)
    }

    /// The link to an element of this field, where a list starts at `first`.
    #[inline(always)]
    pub fn at(self, index: i64, first: i64) -> Option<Link> {
        let fits =
            matches!(first, 0 | 1) && (0..(1 << (u64::BITS - Self::INDEX)) - 1).contains(&index);
        fits.then(|| {
            Link(self.0 | (first as u64) << Self::FIRST | (index as u64 + 1) << Self::INDEX)
        })
    }

    #[inline(always)]
    fn bits(self, from: u32, to: u32) -> u64 {
        self.0 >> from & ((1 << (to - from)) - 1)
    }

    #[inline(always)]
    pub fn pointer(self) -> Pointer {
        Pointer(self.bits(Self::GENERATION, Self::FIELD) << 32 | self.bits(0, Self::GENERATION))
    }

    #[inline(always)]
    pub fn field(self) -> FieldPosition {
        FieldPosition(self.bits(Self::FIELD, Self::FIRST) as usize)
    }

    /// The element's index, then that at which a list starts.
    #[inline(always)]
    pub fn index(self) -> Option<(i64, i64)> {
        let index = (self.0 >> Self::INDEX).checked_sub(1)?;
        Some((index as i64, self.bits(Self::FIRST, Self::INDEX) as i64))
    }
}

impl Heap {
    /// With those that are not in use.
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        self.weight.bytes()
    }

    pub fn allocate(&mut self, content: Slot, ty: Type, made: Span) -> Result<Pointer, Diagnostic> {
        let rested = (self.resting.len() > RESTING_NODES).then(|| self.resting.pop_front());
        let index = match rested.flatten().or_else(|| self.vacant.pop()) {
            Some(index) => index as usize,
            None => self.add_unused(made)?,
        };
        let node = &mut self.nodes[index];
        let generation = node.generation.wrapping_add(1);
        node.content.set(content);
        (node.ty, node.generation, node.made, node.freed) = (ty, generation, made, Span::default());
        self.new_nodes += 1;
        if self.is_due() {
            fuel::look_soon();
        }
        Ok(Pointer(u64::from(generation) << 32 | index as u64))
    }

    fn add_unused(&mut self, span: Span) -> Result<usize, Diagnostic> {
        let index = self.nodes.len();
        if index == self.nodes.capacity() {
            let capacity = memory::grown(index, index + 1);
            memory::reserve((capacity - index) * NODE_BYTES, span)?;
            self.nodes.reserve_exact(capacity - index);
            self.weight.set(capacity * NODE_BYTES);
        }
        self.nodes.push(HeapNode {
            content: Slot::EMPTY,
            ty: Type::ANY,
            generation: u32::MAX,
            made: span,
            freed: span,
        });
        Ok(index)
    }

    /// Whether it is time to look for the nodes that nothing reaches.
    pub fn is_due(&self) -> bool {
        self.new_nodes > self.most_new_nodes
            || !self.nodes.is_empty() && memory::used() > self.most_bytes
    }

    /// Frees the others. `values` is what it took to find these.
    pub(super) fn keep_only(&mut self, reached: &FixedBitSet, values: usize) {
        // The first is taken first, so that nodes made together stay together.
        for (index, node) in self.nodes.iter_mut().enumerate().rev() {
            if node.generation.is_multiple_of(2) && !reached[index] {
                node.generation += 1;
                node.content.set(Slot::EMPTY);
                self.vacant.push(index as u32);
            }
        }
        self.new_nodes = 0;
        self.most_new_nodes = match self.nodes.len() {
            // So that a test's few nodes are enough to show one that is freed too soon.
            count if cfg!(test) && count < FEWEST_NEW_NODES => 0,
            count => FEWEST_NEW_NODES.max((values + count) / VALUES_A_NEW_NODE),
        };
        // Twice as much, or sooner near the limit, but never so soon that it does nothing else.
        let used = memory::used();
        let growth = used.max(MEGABYTE).min(memory::available() / 2);
        self.most_bytes = used + growth.max(used / 16);
    }

    #[inline(always)]
    pub fn get(&self, pointer: Pointer) -> Option<&HeapNode> {
        self.nodes
            .get(pointer.index())
            .filter(|node| node.generation == pointer.generation())
    }

    #[inline(always)]
    fn get_mut(&mut self, pointer: Pointer) -> Option<&mut HeapNode> {
        self.nodes
            .get_mut(pointer.index())
            .filter(|node| node.generation == pointer.generation())
    }

    /// The value stays only if it is the address of a variable, to tell that case apart.
    pub fn free(&mut self, pointer: Pointer, span: Span) {
        let Some(node) = self.get_mut(pointer) else {
            return;
        };
        (node.generation, node.freed) = (node.generation.wrapping_add(1), span);
        if let Slot::Own(value) = &mut node.content {
            *value = Value::Unset;
        }
        self.resting.push_back(pointer.index() as u32);
        self.new_nodes = self.new_nodes.saturating_sub(1);
    }

    /// What a node holds, unless `adresse` made it.
    #[inline(always)]
    pub fn value(&self, pointer: Pointer) -> Option<&Value> {
        self.get(pointer)?.content.own()
    }

    /// The same to be changed, with the type that it must keep.
    #[inline(always)]
    pub fn value_mut(&mut self, pointer: Pointer) -> Option<(&mut Value, Type)> {
        let node = self.get_mut(pointer)?;
        Some((node.content.own_mut()?, node.ty))
    }

    /// Why a pointer that `get` refuses cannot be used.
    #[cold]
    pub fn explain_gone(&self, pointer: Pointer, error: Diagnostic) -> Diagnostic {
        let node = &self.nodes[pointer.index()];
        let remembers = node.generation == pointer.generation().wrapping_add(1)
            && node.freed != Span::default();
        match node.content.own() {
            _ if !remembers => error,
            None => messages::variable_gone(error.span)
                .label(node.made, messages::ADDRESS_TAKEN_HERE)
                .label(node.freed, messages::VARIABLE_ENDED_HERE),
            Some(_) => error
                .label(node.made, messages::NODE_MADE_HERE)
                .label(node.freed, messages::NODE_FREED_HERE),
        }
    }
}
