//! In tests, counts how often a run goes past its fast paths. Elsewhere it compiles to nothing.

use super::Closure;

#[derive(Clone, Copy)]
pub enum Tier {
    /// A statement that calls the closures of its parts, instead of being one with them.
    Unfused,
    General,
}

#[cfg(test)]
thread_local! {
    static RUNS: std::cell::RefCell<[usize; 2]> = const { std::cell::RefCell::new([0; 2]) };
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

fn counted<T: 'static, E: 'static>(tier: Tier, closure: Closure<T, E>) -> Closure<T, E> {
    if !cfg!(test) {
        return closure;
    }
    Box::new(move |m| {
        note(tier);
        closure(m)
    })
}

pub fn unfused<T: 'static, E: 'static>(closure: Closure<T, E>) -> Closure<T, E> {
    counted(Tier::Unfused, closure)
}

pub fn general<T: 'static, E: 'static>(closure: Closure<T, E>) -> Closure<T, E> {
    counted(Tier::General, closure)
}
