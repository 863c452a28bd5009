//! Counts the steps of a run. The count is the thread's, as that of memory is, so that a value
//! charges for its own copying and hashing, wherever that is asked of it.

use std::cell::Cell;

use crate::diagnostic::Diagnostic;
use crate::eval::messages;
use crate::source::Span;

/// Going through this many elements or characters counts as one step.
pub const ELEMENTS_A_STEP: usize = 64;
/// Steps between two looks at the limits and at Ctrl-C.
const POLL_STEPS: u64 = 4096;

#[derive(Clone, Copy)]
struct Budget {
    limit: u64,
    /// Beyond the current fuel.
    left: u64,
}

thread_local! {
    /// The steps until the next look. Below zero, they are owed.
    static FUEL: Cell<i64> = const { Cell::new(0) };
    static BUDGET: Cell<Budget> = const { Cell::new(Budget { limit: u64::MAX, left: u64::MAX }) };
    static CHARGED: Cell<u64> = const { Cell::new(0) };
}

pub fn start(limit: u64) {
    FUEL.set(0);
    BUDGET.set(Budget { limit, left: limit });
}

/// Takes one step. Returns whether it is time to `refuel`.
#[inline(always)]
pub fn step() -> bool {
    let fuel = FUEL.get() - 1;
    FUEL.set(fuel);
    fuel < 0
}

pub fn refuel(span: Span) -> Result<(), Diagnostic> {
    check(span)?;
    let Budget { limit, left } = BUDGET.get();
    let left = left.saturating_add_signed(FUEL.get());
    let fuel = left.min(POLL_STEPS);
    FUEL.set(fuel as i64);
    BUDGET.set(Budget {
        limit,
        left: left - fuel,
    });
    Ok(())
}

/// Makes the next step look at the limits.
#[cold]
pub fn look_soon() {
    let (budget, unused) = (BUDGET.get(), FUEL.get().max(0));
    FUEL.set(FUEL.get() - unused);
    BUDGET.set(Budget {
        left: budget.left.saturating_add_signed(unused),
        ..budget
    });
}

/// For work that cannot fail. The next step, `check` or allocation ends a run that is over.
#[inline(always)]
pub fn charge(elements: usize) {
    if elements >= ELEMENTS_A_STEP {
        take((elements / ELEMENTS_A_STEP) as i64);
    }
}

#[cold]
fn take(steps: i64) {
    FUEL.set(FUEL.get().saturating_sub(steps).max(i64::MIN / 2));
    CHARGED.set(CHARGED.get().wrapping_add_signed(steps));
}

/// Call it before work that allocates nothing. What allocates is charged by its `Weight`.
#[inline]
pub fn spend(elements: usize, span: Span) -> Result<(), Diagnostic> {
    charge(elements);
    check(span)
}

#[inline]
pub fn is_over() -> bool {
    FUEL.get() < 0 && FUEL.get().unsigned_abs() > BUDGET.get().left
}

#[inline]
pub fn check(span: Span) -> Result<(), Diagnostic> {
    if is_over() {
        Err(messages::too_many_steps(span, BUDGET.get().limit))
    } else {
        Ok(())
    }
}

/// What multiplying, dividing, reading or printing an integer of so many bits is worth, in
/// elements.
pub fn of_product(bits: usize) -> usize {
    let words = bits / 64;
    words * words.min(1000) / 4
}

/// The steps of the current run so far.
pub fn used() -> u64 {
    let Budget { limit, left } = BUDGET.get();
    (limit - left).saturating_add_signed(-FUEL.get())
}

/// The steps that large values have cost on this thread, over all its runs. It wraps round.
pub fn charged() -> u64 {
    CHARGED.get()
}

/// What a tool does in the middle of a run costs that run nothing, so the run can be replayed.
#[inline]
pub fn aside<T>(tool: impl FnOnce() -> T) -> T {
    let (fuel, budget) = (
        FUEL.get(),
        BUDGET.replace(Budget {
            limit: u64::MAX,
            left: u64::MAX,
        }),
    );
    let result = tool();
    FUEL.set(fuel);
    BUDGET.set(budget);
    result
}
