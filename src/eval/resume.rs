//! Saves a run at a choice, and finds its place again, inside any calls.
//!
//! A statement that may choose notes each of its operands on the state's trail. A restored run
//! skips to the statement that it was in, takes finished operands from the trail, and goes into the
//! unfinished one, and so on in each call, until it has used the whole trail.

use std::rc::Rc;

use super::data::{Address, Frame, Root, Value};
use super::machine::Machine;
use super::stop::Run;
use crate::resolve::ir::StmtId;

#[derive(Default)]
pub struct Replayed {
    operands: usize,
    calls: usize,
}

/// What can be kept on the trail.
pub trait Operand: 'static {
    fn kept(&self) -> Value;
    fn recalled(kept: Value) -> Self;
}

impl Operand for Value {
    fn kept(&self) -> Value {
        self.clone()
    }

    fn recalled(kept: Value) -> Value {
        kept
    }
}

impl Operand for bool {
    fn kept(&self) -> Value {
        (*self).into()
    }

    fn recalled(kept: Value) -> bool {
        matches!(kept, Value::True)
    }
}

/// A draw, or the number of a file.
impl Operand for Option<i64> {
    fn kept(&self) -> Value {
        self.map_or(Value::Unset, Value::Int)
    }

    fn recalled(kept: Value) -> Option<i64> {
        if let Value::Int(number) = kept {
            Some(number)
        } else {
            None
        }
    }
}

impl Operand for Address {
    fn kept(&self) -> Value {
        self.clone().into()
    }

    fn recalled(kept: Value) -> Address {
        match kept {
            Value::Ref(address) => Rc::unwrap_or_clone(address),
            Value::Alias(alias) => Root::Slot(alias.slot(), alias.ty()).into(),
            Value::Link(link) => link.into(),
            _ => unreachable!("a place is kept as a reference"),
        }
    }
}

impl Machine<'_> {
    /// The state is that of a run which was waiting for a choice.
    pub(super) fn start_replay(&mut self) {
        self.state.base = 0;
        self.state.held.clear();
        self.has_warned_of_guess = self.state.has_warned_of_guess;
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
        self.state.trail.push(Some(operand.kept()));
        Ok(operand)
    }

    /// The same for a step of a statement or of a built-in, which a plain run does not keep.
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
