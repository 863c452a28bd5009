//! Calls to routines: how each argument is passed, and which steps enter the body.

use super::frames::{Call, RoutineCode};
use super::moving::ReadMode;
use super::{Body, Closure, Compiler, Sequence, length, tally};
use crate::eval::data::{Slot, Value};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::ir::{Expr, ExprKind, RoutineId, VariableId};
use crate::resolve::scope::Origin;
use crate::resolve::types::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::Mode;

/// An argument, and how its parameter takes it.
pub struct Passed<'e> {
    pub argument: &'e Expr,
    pub parameter: VariableId,
    /// The parameter's type.
    pub ty: Type,
    /// The place is shared, whatever it holds.
    pub is_shared: bool,
    /// The place is shared at least if it holds a container.
    pub shares_arrays: bool,
    /// Nothing changes the place during the call, so a copy of its value will do.
    pub is_only_read: bool,
}

impl Compiler<'_> {
    pub fn routine(self, id: RoutineId) -> RoutineCode {
        let routine = &self.program.routines[id];
        let operations = routine.scope.variables.len() + length::of_block(&routine.body);
        RoutineCode {
            body: self.charged(&routine.body, operations, routine.name.span),
            levels: length::levels_to_a_call(&routine.body).unwrap_or(0),
        }
    }

    /// Puts before `rest` the steps of a call, which leave its result in the machine.
    pub fn call(self, id: RoutineId, arguments: &[Expr], span: Span, rest: &mut Sequence) {
        let routine = &self.program.routines[id];
        let parameters = routine
            .parameters
            .keys()
            .map(|slot| VariableId::local(id, slot));
        let mut passed: Vec<Passed> = arguments
            .iter()
            .zip(parameters)
            .map(|(argument, parameter)| self.passed(argument, parameter))
            .collect();
        // A later argument could change what an earlier one shares.
        if let Some(last) = arguments.iter().rposition(Expr::may_write) {
            passed[..last]
                .iter_mut()
                .for_each(|passed| passed.is_only_read = false);
        }
        let call = Call {
            routine: id,
            gives_result: routine.result.is_some(),
            variables: routine.scope.variables.len(),
            parameters: arguments.len(),
            span,
        };
        let push = |rest: &mut Sequence| self.without_pauses().arguments(&passed, rest);
        if self.keeps_operands
            && arguments
                .iter()
                .any(|each| self.analyses.pauses.in_expression(each))
        {
            rest.prepend(
                call.waiting_for(passed.iter().map(|passed| self.content(passed)).collect()),
            );
        } else if self.keeps_operands || self.is_watched() {
            rest.prepend(call.watched(Body::built(push)));
        } else {
            let ranks: Box<[usize]> = (0..passed.len())
                .filter(|&rank| self.may_copy_in(&passed[rank]))
                .collect();
            if !ranks.is_empty() {
                rest.prepend(call.copying_in(ranks, self.analyses.reach.globals(id)));
            } else {
                rest.link(|next| call.plain(next));
            }
            push(rest);
        }
    }

    /// Whether an argument may be a large part of a variable, and be shared.
    fn may_copy_in(self, passed: &Passed) -> bool {
        let (argument, types) = (passed.argument, &self.program.types);
        let is_small = |ty: Type| ty.is_scalar() || ty.is_pointer();
        let is_part = argument.root().is_some() && argument.as_var().is_none();
        // Copy-restore costs more than it saves on `t[i]`, if no path can go far from there.
        let is_element =
            matches!(&argument.kind, ExprKind::Index(base, _) if base.as_var().is_some());
        let is_flat = types
            .record(argument.ty)
            .is_some_and(|record| record.fields.iter().all(|field| is_small(field.ty)));
        let is_worth_it = is_part && !(is_small(argument.ty) || is_element && is_flat);
        is_worth_it
            && passed.shares_arrays
            && !passed.is_only_read
            && self.mode == super::Mode::Fast
            && !self.analyses.reach.takes_addresses
    }

    fn passed(self, argument: &Expr, parameter: VariableId) -> Passed<'_> {
        let (mode, ty) = (
            self.program.mode(parameter),
            self.program.variable_of(parameter).ty,
        );
        let may_be_array =
            |ty| self.program.types.kind(ty) == Kind::Any || self.program.types.items(ty).is_some();
        let is_constant = argument
            .root()
            .is_some_and(|var| self.program.variable(self.routine, var).origin == Origin::Constant);
        // Without `var`, an array is shared all the same, and any other value is copied.
        let may_pass_array = may_be_array(ty) && may_be_array(argument.ty);
        let can_change = argument.is_place() && !is_constant;
        let may_share = mode == Some(Mode::Unmarked) && may_pass_array && can_change;
        Passed {
            argument,
            ty,
            is_shared: mode == Some(Mode::Shared),
            is_only_read: parameter
                .owner
                .is_some_and(|id| self.analyses.readers.contains(&id)),
            parameter,
            shares_arrays: mode == Some(Mode::Shared) || may_share,
        }
    }

    /// Puts before `rest` the steps that push an argument.
    pub(super) fn argument(self, passed: &Passed, rest: &mut Sequence) {
        let span = passed.argument.span;
        if self.fast_argument(passed, rest).is_some() {
            return;
        }
        if passed.shares_arrays {
            let content = self.content(passed);
            rest.prepend(Box::new(move |m| {
                let content = content(m)?;
                Ok(m.push(content, &span)?)
            }));
        } else {
            self.then(passed.argument, passed.ty, rest, move |m, value| {
                Ok(m.push(value.into(), &span)?)
            });
        }
    }

    /// What the parameter's slot gets.
    fn content(self, passed: &Passed) -> Closure<Slot> {
        if passed.shares_arrays {
            return self.kept(passed.argument, |this| this.shared(passed));
        }
        let value = self.converted(passed.argument, passed.ty);
        Box::new(move |m| value(m).map(Slot::Own))
    }

    /// A place that is shared, always or only if it holds a container.
    fn shared(self, passed: &Passed) -> Closure<Slot> {
        let Passed {
            argument,
            ty,
            is_shared,
            is_only_read,
            ..
        } = *passed;
        let (place, span) = (self.place(argument), argument.span);
        // Reading it again gives the right error for a place without a value.
        let copy = (!argument.has_effects()).then(|| self.without_fast_paths().value(argument));
        let general: Closure<Slot> = Box::new(move |m| {
            let address = place(m)?;
            let (place_type, held) = m.inspect(&address, span)?;
            if is_shared || held.is_container() {
                check_shared(m, place_type, &held, ty, span)?;
                return Ok(if is_only_read && !held.is_unset() {
                    held.into()
                } else {
                    address.into()
                });
            }
            let value = match &copy {
                Some(copy) if held.is_unset() => copy(m)?,
                _ => m.defined(held, span)?,
            };
            m.conform(value, ty, span).map(Slot::Own)
        });
        let passed = self.fast_reference(passed, tally::general(general));
        if is_shared {
            return passed;
        }
        self.moved(argument, ty, ReadMode::Unmarked, passed)
    }
}

fn check_shared(m: &Machine, place_type: Type, held: &Value, wanted: Type, span: Span) -> Run<()> {
    let types = &m.program.types;
    let is_right = match (held, types.kind(wanted)) {
        (Value::Unset, _) => types.may_accept(wanted, place_type),
        (Value::Array(array), Kind::Array(items) | Kind::Collection(_, items)) => {
            types.may_accept(items, array.items)
        }
        (Value::Dictionary(_), Kind::Dictionary(_)) | (Value::Set(_), Kind::Set(_)) => true,
        _ => held.fits(wanted) || held.is_number() && wanted.is_number(),
    };
    if is_right {
        Ok(())
    } else {
        Err(m.mismatch(&types.describe(wanted), held, span))
    }
}
