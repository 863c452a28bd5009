//! The cells that pointers lead to. They live in one table, so no list is ever dropped recursively.

use std::collections::VecDeque;

use super::Value;
use super::memory::{self, Weight};
use crate::diagnostic::Diagnostic;
use crate::eval::messages;
use crate::resolve::types::Type;
use crate::source::Span;

/// Freed cells wait this long before reuse, so that an error can still say where one was freed.
const RESTING_CELLS: usize = 100_000;
/// With its place among those that rest.
const CELL_BYTES: usize = size_of::<HeapCell>() + size_of::<u32>();

/// A cell's number, and how many times that cell had been freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer(u64);

#[derive(Clone)]
pub struct HeapCell {
    pub value: Value,
    pub ty: Type,
    generation: u32,
    made: Span,
    freed: Span,
}

#[derive(Clone, Default)]
pub struct Heap {
    cells: Vec<HeapCell>,
    resting: VecDeque<u32>,
    weight: Weight,
}

impl Pointer {
    fn index(self) -> usize {
        self.0 as u32 as usize
    }

    fn generation(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

impl Heap {
    pub fn bytes(&self) -> usize {
        self.weight.bytes()
    }

    pub fn allocate(&mut self, value: Value, ty: Type, made: Span) -> Result<Pointer, Diagnostic> {
        let mut cell = HeapCell {
            value,
            ty,
            generation: 0,
            made,
            freed: Span::default(),
        };
        let reused = (self.resting.len() > RESTING_CELLS)
            .then(|| self.resting.pop_front())
            .flatten();
        let index = reused.map_or(self.cells.len(), |index| index as usize);
        if index == self.cells.capacity() {
            let capacity = memory::grown(index, index + 1);
            memory::reserve((capacity - index) * CELL_BYTES, made)?;
            self.cells.reserve_exact(capacity - index);
            self.weight.set(capacity * CELL_BYTES);
        }
        match self.cells.get_mut(index) {
            Some(old) => {
                cell.generation = old.generation;
                *old = cell;
            }
            None => self.cells.push(cell),
        }
        Ok(Pointer(
            u64::from(self.cells[index].generation) << 32 | index as u64,
        ))
    }

    #[inline(always)]
    pub fn get(&self, pointer: Pointer) -> Option<&HeapCell> {
        self.cells
            .get(pointer.index())
            .filter(|cell| cell.generation == pointer.generation())
    }

    #[inline(always)]
    pub fn get_mut(&mut self, pointer: Pointer) -> Option<&mut HeapCell> {
        self.cells
            .get_mut(pointer.index())
            .filter(|cell| cell.generation == pointer.generation())
    }

    /// The value stays only if it is the address of a variable, to tell that case apart.
    pub fn free(&mut self, pointer: Pointer, span: Span) {
        let Some(cell) = self.get_mut(pointer) else {
            return;
        };
        (cell.generation, cell.freed) = (cell.generation.wrapping_add(1), span);
        if !matches!(cell.value, Value::Ref(_)) {
            cell.value = Value::Unset;
        }
        self.resting.push_back(pointer.index() as u32);
    }

    /// Why a pointer that `get` refuses cannot be used.
    #[cold]
    pub fn explain_gone(&self, pointer: Pointer, error: Diagnostic) -> Diagnostic {
        let cell = &self.cells[pointer.index()];
        let remembers = cell.generation == pointer.generation().wrapping_add(1)
            && cell.freed != Span::default();
        match cell.value {
            _ if !remembers => error,
            Value::Ref(_) => messages::variable_gone(error.span)
                .label(cell.made, messages::ADDRESS_TAKEN_HERE)
                .label(cell.freed, messages::VARIABLE_ENDED_HERE),
            _ => error
                .label(cell.made, messages::CELL_MADE_HERE)
                .label(cell.freed, messages::CELL_FREED_HERE),
        }
    }
}
