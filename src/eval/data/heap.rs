//! The nodes that pointers lead to. They live in one table, so no list is ever dropped recursively.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::memory::{self, Weight};
use super::{Value, fuel};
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

/// A pointer, with the rank of a field in the top byte of its generation.
#[derive(Clone, Copy, Debug)]
pub struct Link(u64);

#[derive(Clone)]
pub struct HeapNode {
    pub value: Value,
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
    const FIELD_SHIFT: u32 = 56;

    /// `None` if they do not fit in one word.
    #[inline(always)]
    pub fn new(pointer: Pointer, field: usize) -> Option<Link> {
        let field = u64::from(u8::try_from(field).ok()?);
        (pointer.0 >> Self::FIELD_SHIFT == 0)
            .then_some(Link(pointer.0 | field << Self::FIELD_SHIFT))
    }

    #[inline(always)]
    pub fn pointer(self) -> Pointer {
        Pointer(self.0 & ((1 << Self::FIELD_SHIFT) - 1))
    }

    #[inline(always)]
    pub fn field(self) -> usize {
        (self.0 >> Self::FIELD_SHIFT) as usize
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

    pub fn allocate(&mut self, value: Value, ty: Type, made: Span) -> Result<Pointer, Diagnostic> {
        let rested = (self.resting.len() > RESTING_NODES).then(|| self.resting.pop_front());
        let index = match rested.flatten().or_else(|| self.vacant.pop()) {
            Some(index) => index as usize,
            None => self.add_unused(made)?,
        };
        let node = &mut self.nodes[index];
        let generation = node.generation.wrapping_add(1);
        node.value.set(value);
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
            value: Value::Unset,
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
                node.value.set(Value::Unset);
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
    pub fn get_mut(&mut self, pointer: Pointer) -> Option<&mut HeapNode> {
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
        if !matches!(node.value, Value::Ref(_)) {
            node.value = Value::Unset;
        }
        self.resting.push_back(pointer.index() as u32);
        self.new_nodes = self.new_nodes.saturating_sub(1);
    }

    #[inline(always)]
    pub fn field(&self, link: Link) -> Option<&Value> {
        match &self.get(link.pointer())?.value {
            Value::Record(record) => record.fields.get(link.field()),
            _ => None,
        }
    }

    /// Why a pointer that `get` refuses cannot be used.
    #[cold]
    pub fn explain_gone(&self, pointer: Pointer, error: Diagnostic) -> Diagnostic {
        let node = &self.nodes[pointer.index()];
        let remembers = node.generation == pointer.generation().wrapping_add(1)
            && node.freed != Span::default();
        match node.value {
            _ if !remembers => error,
            Value::Ref(_) => messages::variable_gone(error.span)
                .label(node.made, messages::ADDRESS_TAKEN_HERE)
                .label(node.freed, messages::VARIABLE_ENDED_HERE),
            _ => error
                .label(node.made, messages::NODE_MADE_HERE)
                .label(node.freed, messages::NODE_FREED_HERE),
        }
    }
}
