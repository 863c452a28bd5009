//! In tests, counts how often a run goes past its first fast path. Elsewhere it compiles to
//! nothing.

use super::{Closure, Compiler};

#[derive(Clone, Copy)]
pub enum Tier {
    /// A statement that calls the closures of its parts, instead of being one with them.
    Unfused,
    /// The second fast path, which takes any number.
    Flexible,
    General,
}

#[cfg(test)]
thread_local! {
    static RUNS: std::cell::RefCell<[usize; 3]> = const { std::cell::RefCell::new([0; 3]) };
}

/// How many closures of a tier have run on this thread.
#[cfg(test)]
pub fn runs(tier: Tier) -> usize {
    RUNS.with_borrow(|runs| runs[tier as usize])
}

#[inline(always)]
pub fn note(_tier: Tier) {
    #[cfg(test)]
    RUNS.with_borrow_mut(|runs| runs[_tier as usize] += 1);
}

fn counted<T: 'static>(tier: Tier, closure: Closure<T>) -> Closure<T> {
    if !cfg!(test) {
        return closure;
    }
    Box::new(move |m| {
        note(tier);
        closure(m)
    })
}

pub fn unfused<T: 'static>(closure: Closure<T>) -> Closure<T> {
    counted(Tier::Unfused, closure)
}

pub fn general<T: 'static>(closure: Closure<T>) -> Closure<T> {
    counted(Tier::General, closure)
}

pub fn fast_path<T: 'static>(compiler: Compiler, closure: Closure<T>) -> Closure<T> {
    if compiler.is_flexible {
        counted(Tier::Flexible, closure)
    } else {
        closure
    }
}
