//! The variables of a run: those of the main program, then a frame for each call in progress.
//!
//! ```text
//! │ globals │ frame of f │ frame of g │ empty slots
//!                        base         top
//!                        ├───────── window ─────────┤
//! ```
//!
//! Every slot from `top` on is empty, so a caller pushes its arguments, and making a frame of them
//! only moves `top`. A running stack has a whole window of slots past `top`. One check
//! then lends the current frame as an array, in which a `u8` finds a variable with no other check.

use std::ops::{Index, IndexMut};

use super::{Slot, Value, memory};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

const WINDOW: usize = u8::MAX as usize + 1;
const LARGEST_WORKSPACE: usize = 4 * WINDOW;

pub type Window = [Slot; WINDOW];

#[derive(Default)]
pub struct Stack {
    slots: Vec<Slot>,
    top: usize,
    /// Where the current call's variables start.
    pub base: usize,
}

/// Empty slots, which one run after another works in. A search keeps many states, and none of them
/// has to pay for a window.
#[derive(Default)]
pub struct Workspace(Vec<Slot>);

impl Stack {
    /// Gets a window, and at least the main program's variables. A small stack moves into the
    /// workspace for that.
    pub fn start(&mut self, workspace: &mut Workspace, globals: usize) {
        let top = self.top.max(globals);
        if top + WINDOW > LARGEST_WORKSPACE {
            resize(&mut self.slots, top + WINDOW);
        } else {
            self.move_to(workspace, workspace.0.len().max(top + WINDOW));
        }
        self.top = top;
    }

    /// Gives its window back.
    pub fn stop(&mut self, workspace: &mut Workspace) {
        if self.slots.len() > LARGEST_WORKSPACE {
            self.slots.truncate(self.top);
            self.slots.shrink_to(self.room_at_rest());
        } else {
            self.move_to(workspace, self.top);
        }
    }

    /// A large stack keeps the room for its window, so that starting it moves nothing.
    fn room_at_rest(&self) -> usize {
        match self.top + WINDOW > LARGEST_WORKSPACE {
            true => self.top + WINDOW,
            false => self.top,
        }
    }

    fn move_to(&mut self, Workspace(other): &mut Workspace, length: usize) {
        resize(other, length);
        other[..self.top].swap_with_slice(&mut self.slots[..self.top]);
        std::mem::swap(&mut self.slots, other);
    }

    /// The slots of the main program and of every call.
    pub fn used(&self) -> &[Slot] {
        &self.slots[..self.top]
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<Slot>()
    }

    #[inline(always)]
    pub fn window(&self) -> Option<&Window> {
        let base = self.base as u32 as usize;
        self.slots
            .get(base..base.checked_add(WINDOW)?)?
            .first_chunk()
    }

    #[inline(always)]
    pub fn window_mut(&mut self) -> Option<&mut Window> {
        let base = self.base as u32 as usize;
        self.slots
            .get_mut(base..base.checked_add(WINDOW)?)?
            .first_chunk_mut()
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> Option<&Slot> {
        self.slots.get(position)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, position: usize) -> Option<&mut Slot> {
        self.slots.get_mut(position)
    }

    /// What a slot holds, unless it is a reference.
    #[inline(always)]
    pub fn value(&self, position: usize) -> Option<&Value> {
        self.slots.get(position)?.own()
    }

    #[inline(always)]
    pub fn value_mut(&mut self, position: usize) -> Option<&mut Value> {
        self.slots.get_mut(position)?.own_mut()
    }

    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    /// Whether a whole window would be left past a frame that ended there.
    #[inline(always)]
    pub fn has_room_up_to(&self, top: usize) -> bool {
        top + WINDOW <= self.slots.len()
    }

    pub(super) fn grow(&mut self, top: usize, span: Span) -> Result<(), Diagnostic> {
        let length = memory::grown(self.slots.len(), top + WINDOW);
        memory::reserve((length - self.slots.len()) * size_of::<Slot>(), span)?;
        resize(&mut self.slots, length);
        Ok(())
    }

    /// Adds empty slots, for which there must be room.
    #[inline(always)]
    pub fn raise_to(&mut self, top: usize) {
        self.top = top;
    }

    /// Adds one slot, unless there is no room.
    #[inline(always)]
    pub fn push(&mut self, content: Slot) -> Option<()> {
        std::mem::forget(std::mem::replace(self.slots.get_mut(self.top)?, content));
        self.top += 1;
        Some(())
    }

    #[inline(always)]
    pub fn push_integers<const COUNT: usize>(&mut self, values: [i64; COUNT]) -> Option<()> {
        let top = self.top as u32 as usize;
        for (slot, value) in self
            .slots
            .get_mut(top..top.checked_add(COUNT)?)?
            .iter_mut()
            .zip(values)
        {
            std::mem::forget(std::mem::replace(slot, Value::Int(value).into()));
        }
        self.top = top + COUNT;
        Some(())
    }

    /// Removes the slots from this position on. There are `COUNT` of them, unless that is 0.
    #[inline(always)]
    pub(super) fn pop<const COUNT: usize>(&mut self, position: usize) {
        let end = if COUNT == 0 {
            self.top
        } else {
            position + COUNT
        };
        if let Some(slots) = self.slots.get_mut(position..end) {
            slots.iter_mut().for_each(|slot| slot.set(Slot::EMPTY));
            self.top = position;
        }
    }
}

fn resize(slots: &mut Vec<Slot>, length: usize) {
    slots.reserve_exact(length.saturating_sub(slots.len()));
    slots.resize_with(length, || Slot::EMPTY);
}

/// The copy is at rest, and has no window.
impl Clone for Stack {
    fn clone(&self) -> Stack {
        let mut slots = Vec::with_capacity(self.room_at_rest());
        slots.extend_from_slice(self.used());
        Stack { slots, ..*self }
    }
}

impl Index<usize> for Stack {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, position: usize) -> &Slot {
        &self.slots[position]
    }
}

impl IndexMut<usize> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, position: usize) -> &mut Slot {
        &mut self.slots[position]
    }
}
