//! Notices a run that comes back to the same state without any choice, by Brent's method:
//! each state is compared with one that is remembered anew whenever the number of tests doubles.

use crate::eval::data::{Key, Slot, State, Value};
use crate::source::Span;

/// Most segments end sooner, and pay nothing.
const FIRST_LOOK: u64 = 256;
/// How many values each test earns the right to hash, so that large states cannot
/// make a run quadratic.
const ALLOWANCE: i64 = 16;

#[derive(Default)]
pub struct LoopDetector {
    tests: u64,
    budget: i64,
    mark: Option<LoopVisit>,
    /// The test met since the mark that is in the fewest calls, and comes first.
    outermost: Option<(usize, Span)>,
}

struct LoopVisit {
    span: Span,
    /// The variables that hold integers: most states differ by one, which is quick to see.
    integers: Vec<(usize, Key)>,
    hash: u128,
}

impl LoopDetector {
    pub fn has_come_back(&mut self, span: Span, state: &State) -> bool {
        self.tests += 1;
        self.budget += ALLOWANCE;
        let here = (state.frames.len(), span);
        self.outermost = Some(self.outermost.map_or(here, |known| known.min(here)));
        if self.tests >= FIRST_LOOK && self.tests.is_power_of_two() {
            let integer = |(position, slot): (usize, &Slot)| match slot {
                Slot::Own(value @ Value::Int(_)) => Some((position, Key(value.clone()))),
                _ => None,
            };
            let integers = state
                .stack
                .used()
                .iter()
                .enumerate()
                .filter_map(integer)
                .collect();
            self.mark = Some(LoopVisit {
                span,
                integers,
                hash: state.fingerprint(span).hash,
            });
            self.outermost = Some(here);
            return false;
        }
        let Some(mark) = self
            .mark
            .as_ref()
            .filter(|mark| mark.span == span && self.budget > 0)
        else {
            return false;
        };
        let is_kept = |(slot, key): &&(usize, Key)| {
            state
                .stack
                .value(*slot)
                .is_some_and(|now| Key(now.clone()) == *key)
        };
        let kept = mark.integers.iter().rev().take_while(is_kept).count();
        self.budget -= kept as i64 / 4;
        if kept < mark.integers.len() {
            return false;
        }
        let print = state.fingerprint(span);
        self.budget -= print.cost as i64;
        print.hash == mark.hash
    }

    pub fn outermost_test(&self) -> Span {
        self.outermost.unwrap_or_default().1
    }
}
