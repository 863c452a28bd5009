//! Shortcuts for statements and expressions that have no effects and work on small values.
//!
//! A shortcut only reads the machine. It answers `Miss` for all that is unusual (no value, an overflow,
//! an index out of bounds, a warning to give), and then the general closure runs from the start.

mod operands;
mod places;
mod shapes;

use std::rc::Rc;

use super::loops::round;
use super::{Action, Body, Compiler, Eval, Flow, Locate, Mode, Test};
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::eval::stop::Run;
use crate::resolve::builtins::Builtin;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;
use crate::source::Span;
use operands::{Operand, Plain};
use places::Place;
use shapes::{PlaceUser, User};

pub use places::{Slot, with_position};

/// Stores any value in a place.
pub struct Store {
    quick: Option<Box<dyn Place>>,
    slot: Option<Slot>,
    general: Locate,
    span: Span,
    value_span: Span,
}

impl Store {
    #[inline(always)]
    pub fn put(&self, m: &mut Machine, value: Value) -> Run<()> {
        let found = match (self.slot, &self.quick) {
            (Some(slot), _) => slot.write(m),
            (_, Some(place)) => place.write(m),
            _ => None,
        };
        match found {
            Some((cell, ty)) if value.fits(ty) => cell.set(value),
            _ => return self.put_in_general(m, value),
        }
        Ok(())
    }

    #[inline(never)]
    fn put_in_general(&self, m: &mut Machine, value: Value) -> Run<()> {
        let address = (self.general)(m)?;
        // The trail's copies are done with, and would make the store copy a whole array.
        m.forget_trail();
        m.store(&address, value, self.span, self.value_span)
    }
}

impl Compiler<'_> {
    /// Whether a statement may be fused with this expression.
    pub fn has_shortcut(self, expr: &Expr) -> bool {
        self.mode == Mode::Fast && self.is_quick(expr)
    }

    pub fn store(self, target: &Expr, value_span: Span) -> Store {
        let is_quick = self.mode != Mode::General && self.is_quick_place(target);
        Store {
            slot: target.as_var().filter(|_| is_quick).map(|var| self.slot(var)),
            quick: is_quick.then(|| self.boxed_place(target)),
            general: if is_quick { self.without_shortcuts() } else { self }.place(target),
            span: target.span,
            value_span,
        }
    }

    pub fn quick_value(self, expr: &Expr) -> Option<Eval> {
        struct Valued(Eval);
        impl User for Valued {
            type Output = Eval;
            fn with(self, operand: impl Operand) -> Eval {
                Box::new(move |m| operand.get(m).value().map_or_else(|| (self.0)(m), Ok))
            }
        }
        struct Copied(Eval);
        impl PlaceUser for Copied {
            type Output = Eval;
            fn with(self, place: impl Place) -> Eval {
                Box::new(move |m| match place.read(m) {
                    Some(&Value::Int(value)) => Ok(Value::Int(value)),
                    Some(value) if !value.is_unset() => Ok(value.clone()),
                    _ => (self.0)(m),
                })
            }
        }
        let general = || self.without_shortcuts().general_value(expr);
        match self.mode {
            Mode::General => None,
            _ if self.is_quick_place(expr) && expr.ty != Type::CHARACTER => {
                Some(self.specialise_place(expr, Copied(self.character_or(expr, general()))))
            }
            _ => self.is_quick(expr).then(|| self.specialise(expr, Valued(general()))),
        }
    }

    /// A character of a text is not a place that can be borrowed, so it has a second shortcut.
    fn character_or(self, expr: &Expr, general: Eval) -> Eval {
        if !matches!(expr.kind, ExprKind::Index(..)) || expr.ty != Type::ANY {
            return general;
        }
        let quick = self.boxed(expr);
        Box::new(move |m| quick.get(m).value().map_or_else(|| general(m), Ok))
    }

    pub fn quick_test(self, condition: &Expr) -> Option<Test> {
        struct Tested(Test);
        impl User for Tested {
            type Output = Test;
            fn with(self, operand: impl Operand) -> Test {
                Box::new(move |m| holds(&operand, &self.0, m))
            }
        }
        let applies = self.mode != Mode::General && self.is_quick(condition);
        applies.then(|| {
            self.specialise_test(condition, Tested(self.without_shortcuts().general_test(condition)))
        })
    }

    pub fn quick_conditional(self, condition: &Expr, then: Body, otherwise: Body) -> Action {
        struct Conditional(Test, Body, Body);
        impl User for Conditional {
            type Output = Action;
            fn with(self, operand: impl Operand) -> Action {
                let Conditional(general, then, otherwise) = self;
                Box::new(move |m| if holds(&operand, &general, m)? { then.run(m) } else { otherwise.run(m) })
            }
        }
        self.specialise_test(
            condition,
            Conditional(self.without_shortcuts().general_test(condition), then, otherwise),
        )
    }

    pub fn quick_while(self, condition: &Expr, body: Body, span: Span) -> Action {
        struct While(Test, Body, Span);
        impl User for While {
            type Output = Action;
            fn with(self, operand: impl Operand) -> Action {
                let While(general, body, span) = self;
                Box::new(move |m| {
                    while holds(&operand, &general, m)? {
                        round!(m, body, span);
                    }
                    Ok(Flow::Next)
                })
            }
        }
        self.specialise_test(condition, While(self.without_shortcuts().general_test(condition), body, span))
    }

    pub fn quick_assignment(self, target: &Expr, value: &Expr) -> Option<Action> {
        struct ToPlace<P>(P, Action);
        impl<P: Place> User for ToPlace<P> {
            type Output = Action;
            fn with(self, operand: impl Operand) -> Action {
                let ToPlace(place, general) = self;
                Box::new(move |m| if operand.get(m).put(&place, m) { Ok(Flow::Next) } else { general(m) })
            }
        }
        struct FromValue<'a>(Compiler<'a>, &'a Expr, Action);
        impl PlaceUser for FromValue<'_> {
            type Output = Action;
            fn with(self, place: impl Place) -> Action {
                self.0.operand(self.1, ToPlace(place, self.2))
            }
        }
        if !self.has_shortcut(value) || !self.is_quick_place(target) || self.is_large(value) {
            return None;
        }
        let general = self.general_assignment(target, value);
        Some(match target.as_var() {
            Some(var) => self.specialise(value, ToPlace(self.slot(var), general)),
            None => self.specialise_place(target, FromValue(self, value, general)),
        })
    }

    /// Whether its type shows that a shortcut would always miss.
    fn is_large(self, value: &Expr) -> bool {
        value.ty == Type::TEXT && value.is_place()
            || self.program.types.record(value.ty).is_some()
            || self.program.types.items(value.ty).is_some()
    }

    /// A place passed to a parameter that shares it, or that shares it if it holds an array.
    pub fn quick_argument(self, argument: &Expr, is_shared: bool, ty: Type, general: Eval) -> Eval {
        if self.mode == Mode::General || !self.is_quick_place(argument) {
            return general;
        }
        let Some(slot) = argument.as_var().map(|var| self.slot(var)) else {
            let place = self.boxed_place(argument);
            return Box::new(move |m| match place.read(m) {
                Some(value) if !is_shared && !value.is_container() && !value.is_unset() && value.fits(ty) => {
                    Ok(value.clone())
                }
                _ => general(m),
            });
        };
        let items = self.program.types.items(ty).filter(|_| self.program.types.may_accept(ty, Type::LIST));
        Box::new(move |m| match slot.read(m) {
            Some(&Value::Int(value)) if !is_shared && Value::Int(0).fits(ty) => Ok(Value::Int(value)),
            Some(Value::Array(array))
                if ty == Type::ANY
                    || items.is_some_and(|items| {
                        items == array.items || items == Type::ANY || array.items == Type::ANY
                    }) =>
            {
                Ok(Value::Alias(slot.alias(m)))
            }
            Some(value) if !value.is_unset() && value.fits(ty) => Ok(if is_shared || value.is_container() {
                Value::Alias(slot.alias(m))
            } else {
                value.clone()
            }),
            _ => general(m),
        })
    }

    /// `ajouter(t, x)` when the list has room.
    pub fn quick_change(self, call: &Expr) -> Option<Action> {
        let ExprKind::Builtin(Builtin::Append, arguments) = &call.kind else { return None };
        if !self.has_shortcut(&arguments[1]) || !self.is_quick_place(&arguments[0]) {
            return None;
        }
        let (list, item, general) =
            (self.boxed_place(&arguments[0]), self.boxed(&arguments[1]), self.evaluate(call));
        Some(Box::new(move |m| {
            if let (Some(item), Some((Value::Array(array), _))) = (item.get(m).value(), list.write(m))
                && let Some(array) =
                    Rc::get_mut(array).filter(|array| !array.has_bounds() && item.fits(array.items))
                && array.len() < array.cells().capacity()
            {
                array.cells_mut().push_back(item);
                return Ok(Flow::Next);
            }
            general(m)
        }))
    }
}

#[inline(always)]
fn holds(operand: &impl Operand, general: &Test, m: &mut Machine) -> Run<bool> {
    match operand.get(m) {
        Plain::True => Ok(true),
        Plain::False => Ok(false),
        _ => general(m),
    }
}
