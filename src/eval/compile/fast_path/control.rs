//! Conditions fused with what they guard, `pour` with its bounds, and `retourner` with its value.

use super::Guess;
use super::forms::Fast;
use super::operands::{Boxed, Operand};
use super::places::Place;
use super::shapes::{Shaped, User, by_kind};
use super::small::{Number, Small};
use super::variables::Local;
use crate::eval::compile::loops::{Loop, run_round};
use crate::eval::compile::{Action, Body, Compiler, Exit, Flow, Test, tally};
use crate::eval::machine::Machine;
use crate::resolve::ir::{CountedLoop, Expr};
use crate::resolve::types::Type;

struct Fork {
    general: Test,
    then: Action,
    otherwise: Option<Action>,
}

impl Fork {
    #[inline(always)]
    fn take(&self, m: &mut Machine, holds: bool) -> Flow {
        if holds {
            return (self.then)(m);
        }
        self.otherwise
            .as_ref()
            .map_or(Ok(()), |otherwise| otherwise(m))
    }

    #[cold]
    #[inline(never)]
    fn in_general(&self, m: &mut Machine) -> Flow {
        let holds = (self.general)(m)?;
        self.take(m, holds)
    }
}

impl User<bool> for Fork {
    type Output = Action;
    fn with(self, operand: impl Operand<bool>) -> Action {
        Box::new(move |m| {
            if let Some(holds) = m.get(&operand) {
                return self.take(m, holds);
            }
            std::hint::cold_path();
            self.in_general(m)
        })
    }
}

impl User<bool> for Loop {
    type Output = Action;
    fn with(self, goes_on: impl Operand<bool>) -> Action {
        // Captured as they are, all their fields would be copied to the stack as the loop starts.
        let parts = Box::new((self, goes_on));
        Box::new(move |m| {
            let (this, goes_on) = &*parts;
            let mut is_tested = this.tests_first;
            loop {
                match if is_tested {
                    m.get(goes_on)
                } else {
                    Some(true)
                } {
                    Some(true) => is_tested = true,
                    Some(false) => return Ok(()),
                    None => {
                        std::hint::cold_path();
                        if (this.condition)(m)? != this.goes_on {
                            return Ok(());
                        }
                    }
                }
                run_round!(m, this.body, this.span);
            }
        })
    }
}

/// The first value of a `pour`, its last and its step, with its counter.
pub struct Bounds(Local, [Bound; 3]);

/// Most are constants, which need no call.
struct Bound(Option<i64>, Boxed<i64>);

impl Bounds {
    /// Gives the counter its first value, and returns its position with the three integers.
    #[inline(always)]
    pub fn start(&self, m: &mut Machine, may_count_down: bool) -> Option<(usize, [i64; 3])> {
        let (Bounds(counter, [first, last, step]), view) = (self, m.view()?);
        let get = |bound: &Bound| bound.0.or_else(|| bound.1.get(view));
        let (first, last, step) = (get(first)?, get(last)?, get(step)?);
        if step == 0 || last.checked_add(step).is_none() || may_count_down && first > last + 1 {
            return None;
        }
        counter.put(m, first)?;
        Some((m.state.stack.base + counter.index(), [first, last, step]))
    }
}

struct Returning(Action);

impl<T: Small> User<T> for Returning {
    type Output = Action;
    fn with(self, operand: impl Operand<T>) -> Action {
        Box::new(move |m| {
            if let Some(small) = m.get(&operand)
                && let Some(result) = small.value()
            {
                // The last result was taken by its call.
                std::mem::forget(std::mem::replace(&mut m.result, result));
                return Err(Exit::Return);
            }
            (self.0)(m)
        })
    }
}

impl Compiler<'_> {
    pub fn fork(self, condition: &Expr, then: Action, otherwise: Option<Action>) -> Action {
        let fork = |general| Fork {
            general,
            then,
            otherwise,
        };
        match self.fusable(condition) {
            Some(fast) => self.condition(&fast, true, fork(self.fallback().test(condition))),
            None => {
                let fork = fork(tally::unfused(self.test(condition)));
                Box::new(move |m| {
                    let holds = (fork.general)(m)?;
                    fork.take(m, holds)
                })
            }
        }
    }

    /// The loop's own condition is what the fast one falls back on.
    pub fn fast_loop(self, condition: &Fast, general: Loop) -> Action {
        self.condition(condition, general.goes_on, general)
    }

    pub fn fast_bounds(self, counted: &CountedLoop) -> Option<Bounds> {
        let bound = |expr: &Expr| {
            let fast = self
                .fusable(expr)
                .filter(|_| self.guess(expr) == Guess::Int)?;
            Some(Bound(fast.as_small_int(), self.boxed(&fast)))
        };
        let step = counted
            .step
            .as_ref()
            .map_or(Some(Bound(Some(1), Boxed::never())), bound);
        Some(Bounds(
            self.as_local(&counted.counter)?,
            [bound(&counted.from)?, bound(&counted.to)?, step?],
        ))
    }

    /// `ty` is that of the result.
    pub fn fast_return(self, value: &Expr, ty: Type) -> Option<Action> {
        let general = || Body::built(|steps| self.fallback().leave(value, steps)).into_action();
        let fast = self.fusable(value)?;
        by_kind!(
            self.guess(value),
            |T| T::fits(ty).then(|| T::leaf(self, &fast, Returning(general()))),
            None
        )
    }
}
