//! Every size past which a program is refused. `docs/limits.md` lists them for users.

pub const MEGABYTE: usize = 1 << 20;

pub const SOURCE_BYTES: usize = 8 * MEGABYTE;
/// Words and signs in one file. Dense text costs far more memory than its bytes suggest.
pub const SOURCE_TOKENS: usize = 1_500_000;
/// Blocks inside blocks, and brackets inside brackets.
pub const NESTING: usize = 500;
/// Operators in one expression: each adds a level to a tree that every pass walks recursively.
pub const CHAIN: usize = 5_000;
pub const CALL_DEPTH: usize = 200_000;
pub const INTEGER_DIGITS: usize = 1_000_000;
pub const INTEGER_BITS: usize = INTEGER_DIGITS * 3322 / 1000;
/// Arrays, strings, big integers, cells and open files together. It is also the only bound on each.
pub const MEMORY_BYTES: usize = 400 * MEGABYTE;
pub const INPUT_LINE_BYTES: usize = 16 * MEGABYTE;
pub const REPORTED_PROBLEMS: usize = 50;

/// Address space for deep recursion. Only the pages that a run touches are ever allocated.
pub const STACK_BYTES: usize = 256 * MEGABYTE;
/// What one call may need below it:
/// the deepest expression in the deepest block, or the deepest value.
pub const STACK_MARGIN: usize = 16 * MEGABYTE;

/// `algo test` gives each copy a smaller stack, since several run at once.
pub const COPY_STACK_BYTES: usize = 96 * MEGABYTE;
pub const COPIES_AT_ONCE: usize = 8;

/// Runs `work` on a stack that holds any tree within the limits above.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(2 * STACK_MARGIN, STACK_BYTES, work)
}
