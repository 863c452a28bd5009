//! Calls to routines and built-ins.

use std::rc::Rc;

use super::expressions::all;
use super::{Compiler, Eval, Locate, tally};
use crate::eval::builtins::Site;
use crate::eval::data::{Address, Alias, Frame, Root, Value};
use crate::eval::machine::{Machine, stack_address};
use crate::eval::messages;
use crate::eval::stop::{Run, Stop};
use crate::eval::watcher::Event;
use crate::limits;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, RoutineId};
use crate::resolve::scope::Origin;
use crate::resolve::types::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::Mode;

impl Compiler<'_> {
    pub fn call(self, index: RoutineId, arguments: &[Expr], span: Span) -> Eval {
        let routine = &self.program.routines[index];
        let parameters = routine.parameters.iter().zip(&routine.scope.variables);
        let arguments: Box<[Eval]> = arguments
            .iter()
            .zip(parameters)
            .map(|(argument, (mode, parameter))| self.argument(argument, *mode, parameter.ty))
            .collect();
        match self.is_watched() {
            true => Box::new(move |m| call::<true>(m, index, &arguments, span)),
            false => Box::new(move |m| call::<false>(m, index, &arguments, span)),
        }
    }

    fn argument(self, argument: &Expr, mode: Mode, ty: Type) -> Eval {
        let span = argument.span;
        let may_be_array =
            |ty| self.program.types.kind(ty) == Kind::Any || self.program.types.items(ty).is_some();
        let is_constant = argument
            .root()
            .is_some_and(|var| self.program.variable(self.routine, var).origin == Origin::Constant);
        // Without `var`, an array is shared all the same, and any other value is copied.
        let may_pass_array = may_be_array(ty) && may_be_array(argument.ty);
        let can_change = argument.is_place() && !is_constant;
        let may_share = mode == Mode::Unmarked && may_pass_array && can_change;
        if mode != Mode::Shared && !may_share {
            return self.converted(argument, ty);
        }
        let (place, is_shared) = (self.place(argument), mode == Mode::Shared);
        // Reading it again gives the right error for a place without a value.
        let copy = (!argument.has_effects()).then(|| self.without_shortcuts().value(argument));
        let general: Eval = Box::new(move |m| {
            let address = place(m)?;
            let (place_type, held) = m.inspect(&address, span)?;
            if is_shared || held.is_container() {
                check_shared(m, place_type, &held, ty, span)?;
                return Ok(reference(address));
            }
            let value = match &copy {
                Some(copy) if held.is_unset() => copy(m)?,
                _ => m.defined(held, span)?,
            };
            m.conform(value, ty, span)
        });
        self.quick_argument(argument, is_shared, ty, tally::general(general))
    }

    pub fn builtin(self, builtin: Builtin, arguments: &[Expr], span: Span) -> Eval {
        let site = Site {
            builtin,
            span,
            start: arguments
                .first()
                .map(|first| self.lists_start(first))
                .unwrap_or_default(),
            arguments: arguments.iter().map(|argument| argument.span).collect(),
        };
        let is_place = |(index, argument): &(usize, &Expr)| {
            builtin.parameter(*index).is_some_and(|parameter| {
                parameter.is_place() && !parameter.is_file_number(argument.ty)
            })
        };
        let (places, values): (Vec<_>, Vec<_>) = arguments.iter().enumerate().partition(is_place);
        let places: Vec<Locate> = places
            .into_iter()
            .map(|(_, place)| self.place(place))
            .collect();
        let values: Vec<Eval> = values
            .into_iter()
            .map(|(_, value)| self.value(value))
            .collect();
        let general: Eval = Box::new(move |m| {
            // Most calls have few arguments, and need no allocation.
            let mut few: [Value; 3] = Default::default();
            let many;
            let values: &[Value] = match few.get_mut(..values.len()) {
                Some(few) => {
                    for (slot, value) in few.iter_mut().zip(&values) {
                        slot.set(value(m)?);
                    }
                    few
                }
                None => {
                    many = all(&values, m, span)?;
                    &many
                }
            };
            let places: Vec<Address> = if places.is_empty() {
                vec![]
            } else {
                places.iter().map(|place| place(m)).collect::<Run<_>>()?
            };
            m.builtin(&site, &places, values)
        });
        self.quick_builtin(builtin, arguments, span, tally::general(general))
    }
}

/// After an error the frame is left in place, for a debugger to look at.
#[inline(always)]
fn call<const WATCHED: bool>(
    m: &mut Machine,
    index: RoutineId,
    arguments: &[Eval],
    span: Span,
) -> Run<Value> {
    let (base, routine) = (m.state.slots.len(), &m.code.routines[index]);
    if base + routine.variables > m.state.slots.capacity() {
        m.state.grow_slots(routine.variables, span)?;
    }
    for argument in arguments {
        let value = argument(m)?;
        m.state.slots.push(value);
    }
    if routine.locals > 0 {
        m.state
            .slots
            .extend((0..routine.locals).map(|_| Value::Unset));
    }
    if m.depth == limits::CALL_DEPTH || stack_address() < m.stack_floor {
        return Err(too_deep(m, index, span));
    }
    m.step(span)?;
    let caller = std::mem::replace(&mut m.state.base, base);
    m.depth += 1;
    if WATCHED {
        let frame = Frame {
            routine: index,
            base,
            call: span,
            trail: m.state.trail.len(),
        };
        m.state.frames.push(frame);
        m.emit(Event::Entered(frame))?;
    }
    let result = (routine.body)(m).map_err(|stop| inside(m, stop, index, span))?;
    if WATCHED {
        m.emit(Event::Leaving(&result))?;
        m.forget_trail();
        m.state.frames.pop();
    }
    m.depth -= 1;
    m.state.base = caller;
    m.state.leave_frame(base, span);
    Ok(result)
}

#[cold]
fn too_deep(m: &Machine, index: RoutineId, span: Span) -> Stop {
    messages::too_many_calls(span, &m.program.routines[index].name, m.depth).into()
}

#[cold]
fn inside(m: &Machine, stop: Stop, index: RoutineId, span: Span) -> Stop {
    stop.inside(&m.program.routines[index].name.text, span)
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

pub(super) fn reference(address: Address) -> Value {
    match address.root {
        Root::Slot(slot, ty) if address.path().is_empty() => Value::Alias(Alias::new(slot, ty)),
        _ => Value::Ref(Rc::new(address)),
    }
}
