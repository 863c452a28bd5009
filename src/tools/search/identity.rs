//! When two waiting runs are one state: they stand at the same place, and differ only in what will
//! not be read again.

use std::hash::Hash;
use std::ops::Range;

use super::futures::{Futures, Seen, futures};
use crate::eval::Choice;
use crate::eval::data::{Fingerprint, Fingerprinter, Root, Slot, State, Value};
use crate::resolve::ir::liveness::Future;
use crate::resolve::ir::{Expr, ExprKind, Program, RoutineId, SlotId, StmtId, VariableId};
use crate::resolve::types::Type;
use crate::source::Span;

/// A state's hash. Its halves take less room in a table than a `u128`, which is aligned.
pub type Digest = [u64; 2];

pub struct Identity<'a> {
    program: &'a Program,
    futures: Futures,
    /// Variables that something beside the statements reads.
    always_read: Vec<VariableId>,
}

/// The main program, or a call in progress.
struct CallLevel<'a> {
    routine: Option<RoutineId>,
    slots: Range<usize>,
    trail: Range<usize>,
    /// Where it waits: for the next call, or for the choice.
    place: (StmtId, Span),
    future: Option<&'a Future>,
}

impl<'a> Identity<'a> {
    /// `beside` are expressions that a tool works out, each with its scope.
    pub fn new<'e>(
        program: &'a Program,
        seen: Seen,
        beside: impl Iterator<Item = (Option<RoutineId>, &'e Expr)>,
    ) -> Self {
        let mut always_read = Vec::new();
        let mut note = |routine, expr: &Expr| {
            expr.walk(&mut |part| match part.kind {
                ExprKind::Var(var) => always_read.push(var.id(routine)),
                ExprKind::Call(..) => {
                    always_read.extend(program.globals.variables.keys().map(VariableId::global))
                }
                _ => {}
            })
        };
        beside.for_each(|(routine, expr)| note(routine, expr));
        program
            .types
            .field_defaults()
            .for_each(|default_value| note(None, default_value));
        Identity {
            program,
            futures: futures(program, seen),
            always_read,
        }
    }

    fn levels<'s>(&'s self, state: &'s State, choice: Span) -> impl Iterator<Item = CallLevel<'s>> {
        (0..=state.frames.len()).map(move |depth| {
            let own = depth.checked_sub(1).map(|index| &state.frames[index]);
            let next = state.frames.get(depth);
            let place = next.map_or((state.statement, choice), |call| {
                (call.statement, call.call)
            });
            CallLevel {
                routine: own.map(|call| call.routine),
                slots: own.map_or(0, |call| call.base)
                    ..next.map_or(state.stack.used().len(), |call| call.base),
                trail: own.map_or(0, |call| call.trail)
                    ..next.map_or(state.trail.len(), |call| call.trail),
                place,
                future: self.futures.get(&place),
            }
        })
    }

    /// For each slot, whether it may be read once the choice is made.
    fn live_slots(&self, state: &State, choice: Choice) -> Vec<bool> {
        let mut live = vec![false; state.stack.used().len()];
        let globals = self.program.globals.variables.len();
        // The slot that each name of a level stands for, in the order of a future's sets.
        let slot_of = |slot: usize| match state.stack[slot] {
            Slot::Alias(alias) => alias.slot(),
            Slot::Own(_) | Slot::Element(_) | Slot::Link(_) | Slot::Path(_) => slot,
        };
        for level in self.levels(state, choice.span) {
            let own = level.routine.map_or(0..0, |_| level.slots.clone());
            let names = || (0..globals).chain(own.clone()).map(slot_of).enumerate();
            for (bit, slot) in names() {
                live[slot] &= level
                    .future
                    .is_none_or(|future| future.kept.may_hold(bit.into()));
            }
            for (bit, slot) in names() {
                live[slot] |= level
                    .future
                    .is_none_or(|future| future.read.may_hold(bit.into()));
            }
        }
        for level in self.levels(state, choice.span) {
            for variable in self
                .always_read
                .iter()
                .filter(|variable| variable.owner == level.routine)
            {
                live[slot_of(level.slots.start + usize::from(variable.slot))] = true;
            }
        }
        // A part of a variable may be reached through a parameter, and all of it through the trail
        // or a pointer.
        let parts = state
            .stack
            .used()
            .iter()
            .filter(|slot| !matches!(slot, Slot::Alias(_)));
        let pending = state
            .trail
            .iter()
            .flatten()
            .filter(|value| root_of(value) != choice.overwritten);
        for slot in parts
            .chain(pending)
            .filter_map(root_of)
            .chain(state.addressed_slots.keys().copied())
        {
            live[slot] = true;
        }
        live
    }

    /// Whether nothing reads what a `lire` is about to set, as after « Appuyez sur Entrée ».
    pub fn is_pause(&self, state: &State, choice: Choice) -> bool {
        choice
            .overwritten
            .is_some_and(|slot| !self.live_slots(state, choice)[slot])
    }

    pub fn fingerprint(&self, state: &State, choice: Choice, outside: impl Hash) -> Fingerprint {
        let mut live = self.live_slots(state, choice);
        choice
            .overwritten
            .into_iter()
            .for_each(|slot| live[slot] = false);
        // A reference holds a position among the slots, which then must not shift.
        let globals = self.program.globals.variables.len();
        let roots = state
            .stack
            .used()
            .iter()
            .chain(state.trail.iter().flatten())
            .filter_map(root_of);
        let is_anchored = roots
            .chain(state.addressed_slots.keys().copied())
            .any(|slot| slot >= globals);
        // After a last call to itself, a routine is as good as gone.
        let is_over = |level: &CallLevel| {
            let only_returns =
                level.routine.is_some() && level.future.is_some_and(|future| !future.acts);
            only_returns && !is_anchored
        };
        state.fingerprint_of(|printer| {
            outside.hash(printer);
            for level in self
                .levels(state, choice.span)
                .filter(|level| !is_over(level))
            {
                level.place.hash(printer);
                for (rank, slot) in level.slots.clone().enumerate() {
                    match &state.stack[slot] {
                        Slot::Own(value) if !live[slot] && !matches!(value, Value::File(_)) => {
                            self.dead_value(printer, level.routine, rank.into(), value)
                        }
                        content => printer.slot(content),
                    }
                }
                printer.trail(&state.trail[level.trail]);
            }
        })
    }

    /// A declared array passes its bounds on to the next one that it is given.
    fn dead_value(
        &self,
        printer: &mut Fingerprinter,
        owner: Option<RoutineId>,
        slot: SlotId,
        value: &Value,
    ) {
        printer.value(&Value::Unset);
        if let Value::Array(array) = value
            && array.has_bounds()
            && self.program.variable_of(VariableId { owner, slot }).ty != Type::ANY
        {
            (array.low, array.len()).hash(printer);
        }
    }
}

/// The slot into which a reference leads.
fn root_of(reference: &Slot) -> Option<usize> {
    match reference.root()? {
        Root::Slot(slot, _) => Some(slot),
        Root::Node(_) => None,
    }
}
