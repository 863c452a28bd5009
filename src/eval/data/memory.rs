//! Counts the bytes that values hold. A run stays on one thread, and so does its count.

use std::cell::Cell;
use std::rc::Rc;

use super::fuel;
use crate::diagnostic::Diagnostic;
use crate::eval::messages;
use crate::limits;
use crate::source::Span;

/// What the allocator and the counts of an `Rc` add to each value.
const OVERHEAD: usize = 96;

thread_local! {
    static USED: Cell<usize> = const { Cell::new(0) };
    static LIMIT: Cell<usize> = const { Cell::new(limits::MEMORY_BYTES) };
}

pub fn set_limit(bytes: usize) {
    LIMIT.set(bytes);
}

pub fn used() -> usize {
    USED.get()
}

pub fn available() -> usize {
    LIMIT.get().saturating_sub(USED.get())
}

/// Call it before allocating. A run that has no steps left may not allocate either.
#[inline]
pub fn reserve(bytes: usize, span: Span) -> Result<(), Diagnostic> {
    if USED.get().saturating_add(bytes) > LIMIT.get() {
        return Err(exhausted(span));
    }
    fuel::check(span)
}

#[cold]
pub fn exhausted(span: Span) -> Diagnostic {
    messages::out_of_memory(span, LIMIT.get() / limits::MEGABYTE)
}

/// The capacity to grow to. Large buffers grow gently, since unused room counts too.
pub fn grown(capacity: usize, needed: usize) -> usize {
    let step = if capacity < 1 << 20 {
        capacity
    } else {
        capacity / 8
    };
    needed.max(capacity + step).max(4)
}

/// Lets a buffer hold so many items in all. `weight` is its own.
#[inline]
pub fn make_room<T>(
    buffer: &mut Vec<T>,
    weight: &mut Weight,
    needed: usize,
    span: Span,
) -> Result<(), Diagnostic> {
    if needed > buffer.capacity() {
        let capacity = grown(buffer.capacity(), needed);
        reserve(
            (capacity - buffer.capacity()).saturating_mul(size_of::<T>()),
            span,
        )?;
        buffer.reserve_exact(capacity - buffer.len());
        weight.set(capacity * size_of::<T>());
    }
    Ok(())
}

/// Puts at least `needed` fillers before the items, and returns how many.
#[cold]
pub fn make_room_before<T: Clone>(
    buffer: &mut Vec<T>,
    weight: &mut Weight,
    needed: usize,
    filler: T,
    span: Span,
) -> Result<usize, Diagnostic> {
    let count = needed + grown(buffer.len(), 0).saturating_sub(buffer.len()) / 2 + 4;
    make_room(buffer, weight, buffer.len() + count, span)?;
    fuel::charge(buffer.len());
    buffer.resize(buffer.len() + count, filler);
    buffer.rotate_right(count);
    Ok(count)
}

#[inline]
fn take(bytes: usize) {
    USED.set(USED.get() + bytes);
    fuel::charge(bytes / size_of::<super::Value>());
    if USED.get() > LIMIT.get() {
        fuel::look_soon();
    }
}

/// Bytes that count for as long as this lives. Taking them, or a copy of them, costs steps.
#[derive(Debug, Hash)]
pub struct Weight(usize);

impl Weight {
    #[inline]
    pub fn new(bytes: usize) -> Weight {
        take(bytes + OVERHEAD);
        Weight(bytes)
    }

    pub fn bytes(&self) -> usize {
        self.0 + OVERHEAD
    }

    /// Without the overhead.
    pub fn size(&self) -> usize {
        self.0
    }

    pub fn add(&mut self, bytes: usize) {
        self.set(self.0 + bytes);
    }

    pub fn set(&mut self, bytes: usize) {
        match bytes.checked_sub(self.0) {
            Some(more) => take(more),
            None => USED.set(USED.get() - (self.0 - bytes)),
        }
        self.0 = bytes;
    }
}

impl Default for Weight {
    fn default() -> Self {
        Weight::new(0)
    }
}

impl Clone for Weight {
    fn clone(&self) -> Self {
        Weight::new(self.0)
    }
}

impl Drop for Weight {
    fn drop(&mut self) {
        USED.set(USED.get() - self.bytes());
    }
}

/// A value that is copied when it is shared and must change.
pub trait Weighed: Clone {
    fn bytes(&self) -> usize;
}

/// One that can be changed: its own copy, if it was shared.
pub fn unshare<T: Weighed>(value: &mut Rc<T>, span: Span) -> Result<&mut T, Diagnostic> {
    if Rc::strong_count(value) > 1 {
        reserve(value.bytes(), span)?;
    }
    Ok(Rc::make_mut(value))
}
