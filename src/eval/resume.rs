//! Saves a run at a choice, and finds its place again, inside any calls.
//!
//! Each operand of a statement that may choose is a temporary, which is noted on the state's trail.
//! A restored run skips to the statement that it was in, takes finished operands from the trail, and
//! goes into the unfinished one, and so on in each call, until it has used the whole trail.

use super::data::{Address, Frame, Slot, Value};
use super::machine::Machine;
use super::stop::Run;
use crate::resolve::ir::StmtId;

#[derive(Default)]
pub struct Replayed {
    operands: usize,
    calls: usize,
}

/// What can be kept on the trail.
pub trait Operand: Clone + 'static {
    fn kept(self) -> Slot;
    fn recalled(kept: Slot) -> Self;
}

impl Operand for Slot {
    fn kept(self) -> Slot {
        self
    }

    fn recalled(kept: Slot) -> Slot {
        kept
    }
}

impl Operand for Value {
    fn kept(self) -> Slot {
        Slot::Own(self)
    }

    fn recalled(mut kept: Slot) -> Value {
        kept.own_mut().map(std::mem::take).unwrap_or_default()
    }
}

impl Operand for bool {
    fn kept(self) -> Slot {
        Slot::Own(self.into())
    }

    fn recalled(kept: Slot) -> bool {
        matches!(kept, Slot::Own(Value::True))
    }
}

/// A draw, or the number of a file.
impl Operand for Option<i64> {
    fn kept(self) -> Slot {
        Slot::Own(self.map_or(Value::Unset, Value::Int))
    }

    fn recalled(kept: Slot) -> Option<i64> {
        if let Slot::Own(Value::Int(number)) = kept {
            Some(number)
        } else {
            None
        }
    }
}

impl Operand for Address {
    fn kept(self) -> Slot {
        self.into()
    }

    fn recalled(kept: Slot) -> Address {
        kept.address().expect("a place is kept as a reference")
    }
}

impl Machine<'_> {
    /// The state is that of a run which was waiting for a choice.
    pub(super) fn start_replay(&mut self) {
        self.state.stack.base = 0;
        self.aim_at_statement();
    }

    fn aim_at_statement(&mut self) {
        let next_call = self.state.frames.get(self.replayed.calls);
        self.resume = Some(next_call.map_or(self.state.statement, |call| call.statement));
    }

    /// Starts a statement that may choose, or a new round of its condition.
    pub(super) fn begin(&mut self, statement: StmtId) {
        self.state.statement = statement;
        self.forget_trail();
    }

    pub(super) fn forget_trail(&mut self) {
        let start = self.state.frames.last().map_or(0, |frame| frame.trail);
        self.state.trail.truncate(start);
    }

    /// Where the next operand goes, or comes from.
    pub(super) fn trail_position(&self) -> usize {
        self.resume
            .map_or(self.state.trail.len(), |_| self.replayed.operands)
    }

    /// Works out an operand, unless the run had done so before it was saved.
    pub(super) fn keep_operand<T: Operand>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Run<T> {
        let position = self.trail_position();
        if self.resume.is_none() {
            self.state.trail.push(None);
        } else {
            self.replayed.operands += 1;
            if self.replayed.operands == self.state.trail.len() {
                self.resume = None;
            }
            if let Some(kept) = &self.state.trail[position] {
                return Ok(T::recalled(kept.clone()));
            }
        }
        let operand = work(self)?;
        self.state.trail.truncate(position);
        self.state.trail.push(Some(operand.clone().kept()));
        Ok(operand)
    }

    /// The temporaries that the work makes end with it.
    #[inline(always)]
    pub(super) fn with_temporaries<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.state.trail.len();
        let result = work(self);
        self.state.trail.truncate(start);
        result
    }

    /// As `keep_operand`, for a step of a statement or of a built-in, which a plain run does not keep.
    pub(super) fn step_of<T: Operand>(
        &mut self,
        is_kept: bool,
        work: impl FnOnce(&mut Self) -> Run<T>,
    ) -> Run<T> {
        if is_kept {
            self.keep_operand(work)
        } else {
            work(self)
        }
    }

    /// The call that a restored run had entered from here, if it had.
    pub(super) fn call_to_resume(&mut self) -> Option<Frame> {
        self.resume?;
        let call = *self
            .state
            .frames
            .get(self.replayed.calls)
            .filter(|call| call.trail == self.replayed.operands)?;
        self.replayed.calls += 1;
        self.aim_at_statement();
        Some(call)
    }
}
