//! The stack that deep recursion takes, on a machine and in a browser.
//!
//! WebAssembly has two. One is in its memory, and as large as the linker made it. The other is the
//! browser's own, holds a few thousand frames, and cannot be measured. So frames are counted here,
//! and when they grow many the page puts them aside and goes on from an empty stack.

use std::cell::Cell;

pub const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Does some work with the browser's stack emptied, then puts back what it held.
pub type StartAfresh = fn(&mut dyn FnMut());

/// A level takes about 200 bytes. A worker in Chromium has about 500 kB, of which the deepest
/// value needs half.
const MOST_LEVELS: usize = 1000;
/// A new stretch of stack leaves room for its boundary to move either way.
const FIRST_BOUNDARY: usize = MOST_LEVELS * 3 / 4;

thread_local! {
    static START_AFRESH: Cell<StartAfresh> = const { Cell::new(|work| work()) };
    /// Those on the current stretch, and the most that it may take.
    static LEVELS: Cell<usize> = const { Cell::new(0) };
    static BOUNDARY: Cell<usize> = const { Cell::new(FIRST_BOUNDARY) };
    /// How often that stretch has been left for a new one.
    static CROSSINGS: Cell<usize> = const { Cell::new(0) };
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
    let result = if before + levels > BOUNDARY.get() {
        afresh(levels, work)
    } else {
        work()
    };
    LEVELS.set(before);
    result
}

/// A crossing costs as much as a thousand calls, so a boundary that is often crossed moves: past a
/// loop that calls, or up to the trunk of a recursion that branches. It stays where it is quiet.
#[cold]
#[inline(never)]
fn afresh<T>(levels: usize, work: impl FnOnce() -> T) -> T {
    const TOLERATED_CROSSINGS: usize = 32;
    /// Prime to `MOST_LEVELS`, so that each boundary comes in turn.
    const STRIDE: usize = 619;
    let (boundary, crossings) = (BOUNDARY.replace(FIRST_BOUNDARY), CROSSINGS.take() + 1);
    let (mut work, mut result) = (Some(work), None);
    LEVELS.set(levels);
    START_AFRESH.get()(&mut || result = work.take().map(|work| work()));
    CROSSINGS.set(crossings % TOLERATED_CROSSINGS);
    BOUNDARY.set(if crossings == TOLERATED_CROSSINGS {
        (boundary + STRIDE) % MOST_LEVELS
    } else {
        boundary
    });
    result.expect("the page does the work that it is given")
}
