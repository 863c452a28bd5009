//! What the system agrees to give. An allocation that it refuses would abort the process, so what
//! is large is asked for beforehand.

use crate::limits::{self, MEGABYTE, STACK_BYTES, STACK_MARGIN};

const SMALLEST_STACK: usize = 2 * STACK_MARGIN;
/// For what is not counted: the compiled program, buffers, the allocator's arenas.
const SPARE_BYTES: usize = 48 * MEGABYTE;

/// The system has too little memory for anything to run.
#[derive(Debug)]
pub struct OutOfMemory;

impl OutOfMemory {
    pub const MESSAGE: &str = "le système ne laisse pas assez de mémoire pour travailler";
    pub const HINT: &str =
        "il faut au moins 120 Mo : fermez d'autres programmes, ou relevez la limite (ulimit -v)";
}

/// The block is let go untouched, so asking costs no memory.
pub fn can_get(bytes: usize) -> bool {
    let mut block = Vec::<u8>::new();
    let is_given = block.try_reserve_exact(bytes).is_ok();
    // Unused, the allocation would be optimised away.
    std::hint::black_box(block);
    is_given
}

/// The most, up to `wanted`, for which the system has the room that `need` gives.
fn most(wanted: usize, need: impl Fn(usize) -> usize) -> usize {
    let mut sizes = std::iter::successors(Some(wanted), |size| {
        (*size >= MEGABYTE).then(|| size - size / 8)
    });
    sizes.find(|&size| can_get(need(size))).unwrap_or(0)
}

/// Values take more than they count while a buffer grows, or a text is printed.
fn needed_by_values(bytes: usize) -> usize {
    bytes.saturating_add(bytes / 2).saturating_add(SPARE_BYTES)
}

/// A limit on values that the system can honour.
pub fn for_values(wanted: usize) -> usize {
    most(wanted, needed_by_values).max(wanted.min(MEGABYTE))
}

/// How many programs can run at once, up to `wanted`, each with so much memory for its values.
pub fn for_workers(wanted: usize, values: usize) -> usize {
    const ARENA_BYTES: usize = 64 * MEGABYTE;
    let program = limits::COPY_TOKENS * limits::TOKEN_BYTES;
    let each =
        needed_by_values(values).saturating_add(limits::COPY_STACK_BYTES + program + ARENA_BYTES);
    (1..=wanted)
        .rev()
        .find(|count| can_get(each.saturating_mul(*count)))
        .unwrap_or(0)
}

/// `with_deep_stack`, for work that may move to a thread. Windows charges the whole of a stack that
/// is switched to at once, and that of a thread only as it is used.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, OutOfMemory> {
    if !cfg!(windows) {
        return with_deep_stack(work);
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work);
        let ended = thread.map_err(|_| OutOfMemory)?.join();
        Ok(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Runs `work` on a stack that holds any tree within the limits. Where there is little room, the
/// stack takes a third of it, and allows fewer calls.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
    match most(STACK_BYTES, |size| 3 * size) {
        size @ SMALLEST_STACK.. => Ok(stacker::grow(size, work)),
        _ => Err(OutOfMemory),
    }
}
