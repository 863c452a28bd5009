//! Calls to the program's own routines.

use super::aliases::Risk;
use super::code::Code;
use super::sharing::{rebound_for_the_caller, shares};
use super::{Translator, messages};
use crate::diagnostic::listed;
use crate::resolve::infer::Inferred;
use crate::resolve::ir::{Expr, RoutineId, SlotId, Var, VariableId};
use crate::syntax::ast::Mode;

impl Translator<'_> {
    pub fn call(&mut self, callee: RoutineId, arguments: &[Expr]) -> Code {
        for (slot, argument) in arguments.iter().enumerate() {
            let is_shared = shares(
                self.program,
                self.routine,
                callee,
                slot.into(),
                argument,
                &self.types,
            );
            if is_shared
                && self
                    .aliases
                    .risk_in_call(self.routine, callee, arguments, argument, &self.types)
                    == Risk::Moved
            {
                self.refuse(argument.span, messages::PLACE_MAY_MOVE);
            }
        }
        let arguments: Vec<Code> = arguments
            .iter()
            .enumerate()
            .map(|(slot, argument)| self.argument(callee, slot.into(), argument))
            .collect();
        Code::call(&self.names.routines[callee], arguments)
    }

    /// `a, b = échanger(a, b)`.
    pub fn call_statement(&mut self, callee: RoutineId, arguments: &[Expr]) -> String {
        let returned: Vec<&Expr> = arguments
            .iter()
            .zip(self.program.routines[callee].parameters.keys())
            .filter(|(_, slot)| self.sharing.is_returned(VariableId::local(callee, *slot)))
            .map(|pair| pair.0)
            .collect();
        let (targets, call) = (
            listed(returned.into_iter().map(|place| self.target(place))),
            self.call(callee, arguments),
        );
        if targets.is_empty() {
            call.text
        } else {
            format!("{targets} = {call}")
        }
    }

    fn argument(&mut self, callee: RoutineId, slot: SlotId, argument: &Expr) -> Code {
        let (routine, ty) = (&self.program.routines[callee], self.ty(argument));
        let wanted = Inferred::declared(
            &self.program.types,
            routine.scope.variables[slot].ty,
            &Inferred::Any,
        );
        let is_ref = self
            .sharing
            .is_ref_parameter(VariableId::local(callee, slot));
        if shares(
            self.program,
            self.routine,
            callee,
            slot,
            argument,
            &self.types,
        ) {
            return match is_ref {
                true if self.types.has_mixed_places(VariableId::local(callee, slot)) => {
                    self.converting_reference(argument)
                }
                true => self.reference(argument),
                false => self.value(argument),
            };
        }
        let is_undecided = ty == Inferred::Any
            && !wanted.is_simple()
            && argument.is_place()
            && routine.parameters[slot] == Mode::Unmarked;
        let is_rebound = || {
            rebound_for_the_caller(self.program, Some(callee), &routine.body, &self.types).contains(
                &Var {
                    global: false,
                    slot,
                },
            )
        };
        let value = match self.sharing.mutates[callee] {
            // An array would be shared, and anything else copied.
            mutates
                if is_undecided
                    && (mutates && !self.program.types.records.is_empty()
                        || self.has_large_values() && is_rebound()) =>
            {
                self.refuse(argument.span, messages::MAYBE_ARRAY)
            }
            true if !is_undecided => self.owned_value(argument, &wanted),
            _ => self.converted(argument, &wanted),
        };
        if is_ref {
            self.helper("Ref", [format!("[{value}]")])
        } else {
            value
        }
    }
}
