//! The stack that deep recursion takes, on a machine and in a browser.
//!
//! WebAssembly has two. One is in its memory, and as large as the linker made it. The other is the
//! browser's own, holds a few thousand frames, and cannot be measured. So frames are counted here,
//! and when they grow many the page puts them aside and goes on from an empty stack.

use std::cell::Cell;

pub const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Does some work with the browser's stack emptied, then puts back what it held.
pub type StartAfresh = fn(&mut dyn FnMut());

/// A stretch of the browser's stack takes from this many levels to twice as many.
const FEWEST_LEVELS: usize = 250;

thread_local! {
    static START_AFRESH: Cell<StartAfresh> = const { Cell::new(|work| work()) };
    static LEVELS: Cell<usize> = const { Cell::new(0) };
    static MOST_LEVELS: Cell<usize> = const { Cell::new(FEWEST_LEVELS) };
}

pub fn start_afresh_with(way: StartAfresh) {
    START_AFRESH.set(way);
}

#[inline(always)]
pub fn address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

/// In bytes, if the system tells.
#[cfg(not(target_family = "wasm"))]
pub fn remaining() -> Option<usize> {
    stacker::remaining_stack()
}

/// The linker puts the stack first in memory, and it grows towards 0.
#[cfg(target_family = "wasm")]
pub fn remaining() -> Option<usize> {
    Some(address())
}

/// One step of a recursion that no limit keeps short. `levels` is how deep a tree it walks before
/// the next step.
#[inline(always)]
pub fn deeper<T>(levels: usize, work: impl FnOnce() -> T) -> T {
    if !IS_IN_BROWSER {
        return work();
    }
    let before = LEVELS.get();
    LEVELS.set(before + levels);
    let result = if before + levels > MOST_LEVELS.get() {
        afresh(levels, work)
    } else {
        work()
    };
    LEVELS.set(before);
    result
}

#[cold]
#[inline(never)]
fn afresh<T>(levels: usize, work: impl FnOnce() -> T) -> T {
    /// Prime to `FEWEST_LEVELS`, so that each boundary comes in turn.
    const STRIDE: usize = 157;
    let (mut work, mut result) = (Some(work), None);
    LEVELS.set(levels);
    START_AFRESH.get()(&mut || result = work.take().map(|work| work()));
    // A loop that calls across a fixed boundary would pay for it at each round.
    MOST_LEVELS.set(FEWEST_LEVELS + (MOST_LEVELS.get() + STRIDE) % FEWEST_LEVELS);
    result.expect("the page does the work that it is given")
}
