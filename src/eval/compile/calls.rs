//! Calls to routines and built-ins.

use super::expressions::all;
use super::routines::RoutineCode;
use super::{Compiler, Eval, Locate, tally};
use crate::eval::builtins::Site;
use crate::eval::data::{Address, Frame, Value};
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::{Run, Stop};
use crate::eval::watcher::Event;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, RoutineId};
use crate::resolve::scope::Origin;
use crate::resolve::types::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::Mode;
use crate::{limits, stack};

impl Compiler<'_> {
    pub fn call(self, index: RoutineId, arguments: &[Expr], span: Span) -> Eval {
        let routine = &self.program.routines[index];
        let parameters = routine.parameters.iter().zip(&routine.scope.variables);
        let may_wait =
            self.keeps_operands && arguments.iter().any(|each| self.pauses.in_expression(each));
        let compiler = if may_wait {
            self
        } else {
            self.without_pauses()
        };
        let arguments: Box<[Eval]> = arguments
            .iter()
            .zip(parameters)
            .map(|(argument, (mode, parameter))| {
                compiler.kept(argument, |this| {
                    this.argument(argument, *mode, parameter.ty)
                })
            })
            .collect();
        if self.keeps_operands {
            Box::new(move |m| call_that_may_wait(m, index, &arguments, span))
        } else if self.is_watched() {
            Box::new(move |m| call::<true>(m, index, &arguments, span))
        } else {
            Box::new(move |m| call::<false>(m, index, &arguments, span))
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
                return Ok(address.into());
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
            keeps_steps: self.keeps_operands,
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

#[inline(always)]
fn call<const WATCHED: bool>(
    m: &mut Machine,
    index: RoutineId,
    arguments: &[Eval],
    span: Span,
) -> Run<Value> {
    let (base, routine) = (m.state.slots.len(), &m.code.routines[index]);
    make_room(m, routine, span)?;
    for argument in arguments {
        let value = argument(m)?;
        m.state.slots.push(value);
    }
    enter::<WATCHED>(m, index, routine, base, span)
}

/// The arguments wait on the trail, since the run may be saved before the last is known.
fn call_that_may_wait(
    m: &mut Machine,
    index: RoutineId,
    arguments: &[Eval],
    span: Span,
) -> Run<Value> {
    let routine = &m.code.routines[index];
    if let Some(frame) = m.call_to_resume() {
        check_depth(m, index, span)?;
        return run_body::<true>(m, index, routine, frame.base, span);
    }
    let position = m.trail_position();
    let values = all(arguments, m, span)?;
    m.state.trail.truncate(position);
    let base = m.state.slots.len();
    make_room(m, routine, span)?;
    m.state.slots.extend(values);
    enter::<true>(m, index, routine, base, span)
}

#[inline(always)]
fn make_room(m: &mut Machine, routine: &RoutineCode, span: Span) -> Run<()> {
    if m.state.slots.len() + routine.variables > m.state.slots.capacity() {
        m.state.grow_slots(routine.variables, span)?;
    }
    Ok(())
}

#[inline(always)]
fn check_depth(m: &Machine, index: RoutineId, span: Span) -> Run<()> {
    if m.depth == limits::CALL_DEPTH || stack::address() < m.stack_floor {
        return Err(too_deep(m, index, span));
    }
    Ok(())
}

/// The arguments are in the slots from `base`.
#[inline(always)]
fn enter<const WATCHED: bool>(
    m: &mut Machine,
    index: RoutineId,
    routine: &RoutineCode,
    base: usize,
    span: Span,
) -> Run<Value> {
    if routine.locals > 0 {
        m.state
            .slots
            .extend((0..routine.locals).map(|_| Value::Unset));
    }
    check_depth(m, index, span)?;
    m.step(span)?;
    if WATCHED {
        m.state.frames.push(Frame {
            routine: index,
            base,
            call: span,
            statement: m.state.statement,
            trail: m.state.trail.len(),
        });
    }
    run_body::<WATCHED>(m, index, routine, base, span)
}

/// After an error the frame is left in place, for a debugger to look at.
#[inline(always)]
fn run_body<const WATCHED: bool>(
    m: &mut Machine,
    index: RoutineId,
    routine: &RoutineCode,
    base: usize,
    span: Span,
) -> Run<Value> {
    let caller = std::mem::replace(&mut m.state.base, base);
    m.depth += 1;
    if WATCHED
        && m.resume.is_none()
        && let Some(&frame) = m.state.frames.last()
    {
        m.tell(Event::Entered(frame))?;
    }
    let result = stack::deeper(routine.levels, || (routine.body)(m))
        .map_err(|stop| inside(m, stop, index, span))?;
    if WATCHED {
        m.tell(Event::Leaving(&result))?;
        m.forget_trail();
        if let Some(frame) = m.state.frames.pop() {
            m.state.statement = frame.statement;
        }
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
