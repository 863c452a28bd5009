//! Calls to routines and built-ins.

use smallvec::SmallVec;

use super::expressions::few;
use super::frames::Call;
use super::moving::ReadMode;
use super::{Closure, Compiler, Eval, Locate, tally};
use crate::eval::builtins::Site;
use crate::eval::data::{Address, Value};
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, ExprKind, RoutineId};
use crate::resolve::scope::Origin;
use crate::resolve::types::{Kind, Type};
use crate::source::Span;
use crate::syntax::ast::Mode;

impl Compiler<'_> {
    /// `finish` makes something of the result, at no cost of a closure of its own.
    pub fn call<R: 'static>(
        self,
        index: RoutineId,
        arguments: &[Expr],
        span: Span,
        finish: impl Fn(Value) -> R + 'static,
    ) -> Closure<R> {
        let routine = &self.program.routines[index];
        let parameters = routine.parameters.iter().zip(&routine.scope.variables);
        let may_wait = self.keeps_operands
            && arguments
                .iter()
                .any(|each| self.analyses.pauses.in_expression(each));
        let compiler = if may_wait {
            self
        } else {
            self.without_pauses()
        };
        let call = Call {
            routine: index,
            variables: routine.scope.variables.len(),
            span,
            may_borrow: self
                .may_copy_in(index, arguments)
                .then(|| self.analyses.reach.globals(index)),
        };
        // A call in an argument may collect the nodes that those before it lead to.
        let may_collect =
            self.program.makes_nodes && arguments.iter().skip(1).any(Expr::has_effects);
        let arguments: Box<[Eval]> = arguments
            .iter()
            .zip(parameters)
            .map(|(argument, (mode, parameter))| {
                compiler.kept(argument, |this| {
                    this.argument(argument, *mode, parameter.ty)
                })
            })
            .collect();
        match arguments.len() {
            _ if self.keeps_operands => {
                Box::new(move |m| call.that_may_wait(m, &arguments).map(&finish))
            }
            _ if self.is_watched() => Box::new(move |m| call.watched(m, &arguments).map(&finish)),
            1 => call.unrolled::<1, R>(arguments, finish),
            2 if !may_collect => call.unrolled::<2, R>(arguments, finish),
            3 if !may_collect => call.unrolled::<3, R>(arguments, finish),
            _ => Box::new(move |m| call.plain(m, &arguments).map(&finish)),
        }
    }

    /// Whether an argument may be a large part of a variable, and be shared.
    fn may_copy_in(self, callee: RoutineId, arguments: &[Expr]) -> bool {
        let types = &self.program.types;
        let is_small = |ty: Type| ty.is_scalar() || ty.is_pointer();
        let can_be_copied_in = |(argument, mode): (&Expr, &Mode)| {
            let is_part = argument.root().is_some() && argument.as_var().is_none();
            // Copy-restore costs more than it saves on `t[i]`, if no path can go far from there.
            let is_element =
                matches!(&argument.kind, ExprKind::Index(base, _) if base.as_var().is_some());
            let is_flat = types
                .record(argument.ty)
                .is_some_and(|record| record.fields.iter().all(|field| is_small(field.ty)));
            let is_worth_it = !(is_small(argument.ty) || is_element && is_flat);
            *mode != Mode::Copied && is_part && is_worth_it
        };
        let mut passed = arguments
            .iter()
            .zip(&self.program.routines[callee].parameters);
        self.mode == super::Mode::Fast
            && !self.analyses.reach.takes_addresses
            && passed.any(can_be_copied_in)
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
        let copy = (!argument.has_effects()).then(|| self.without_fast_paths().value(argument));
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
        let passed = self.fast_argument(argument, is_shared, ty, tally::general(general));
        if is_shared {
            return passed;
        }
        self.moved(argument, ty, ReadMode::Unmarked, passed)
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
            targets: match builtin {
                Builtin::Input => vec![self.target(span)],
                Builtin::ReadFile => self.targets(&arguments[1..]),
                _ => vec![],
            },
            items: match builtin {
                Builtin::Input | Builtin::WriteFile => self.items(arguments),
                _ => vec![],
            },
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
            let values = few(&values, m, span)?;
            if places.is_empty() {
                m.builtin(&site, &[], &values)
            } else {
                with_places(m, &site, &places, &values)
            }
        });
        self.fast_builtin(builtin, arguments, span, tally::general(general))
    }
}

/// Apart, since addresses are large and a recursion may go through the values.
#[inline(never)]
fn with_places(m: &mut Machine, site: &Site, places: &[Locate], values: &[Value]) -> Run<Value> {
    let mut addresses = SmallVec::<[Address; 2]>::new();
    for place in places {
        addresses.push(place(m)?);
    }
    m.builtin(site, &addresses, values)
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
