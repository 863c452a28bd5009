//! Shortcuts for statements and expressions that have no effects and work on small values.
//!
//! A shortcut is built for the kind of value that is most likely, and changes nothing until it has its
//! result. Whatever is unusual (another kind, no value, an overflow, an index out of bounds, a warning
//! to give) makes it miss. A flexible shortcut, which takes any number and any shared parameter, is then
//! tried, and last the general closure. A miss is a tail call, so a shortcut saves no registers.

mod arguments;
mod collections;
mod control;
mod functions;
mod guess;
mod operands;
mod place_shapes;
mod places;
mod shapes;
mod small;
mod store;

use std::marker::PhantomData;

use super::{Action, Compiler, Eval, Flow, Mode, Test};
use crate::eval::data::Value;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;
use guess::Guess;
use operands::Operand;
use place_shapes::PlaceUser;
use places::Place;
use shapes::{Shaped, User, by_kind};
use small::{Number, Small};

pub use guess::Guesses;
pub use places::{Slot, with_position};
pub use store::Store;

impl Compiler<'_> {
    fn guess(self, expr: &Expr) -> Guess {
        match self.guesses.of(self.routine, expr) {
            Guess::Int | Guess::Real if self.is_flexible => Guess::Number,
            guess => guess,
        }
    }

    /// What a shortcut falls back on.
    pub fn fallback(self) -> Self {
        if self.is_flexible {
            Compiler { mode: Mode::General, ..self }
        } else {
            Compiler { is_flexible: true, ..self }
        }
    }

    /// Whether a statement may be fused with this expression.
    pub fn has_shortcut(self, expr: &Expr) -> bool {
        self.mode == Mode::Fast && self.is_quick(expr)
    }

    /// The value, converted to a type.
    pub fn quick_value(self, expr: &Expr, ty: Type) -> Option<Eval> {
        struct Valued(Eval);
        impl<T: Small> User<T> for Valued {
            type Output = Eval;
            fn with(self, operand: impl Operand<T>) -> Eval {
                Box::new(move |m| operand.get(m).and_then(T::value).map_or_else(|| (self.0)(m), Ok))
            }
        }
        if self.mode == Mode::General || !self.is_quick(expr) || super::expressions::literal(expr).is_some() {
            return None;
        }
        let guess = self.guess(expr);
        let is_character =
            matches!(expr.kind, ExprKind::Index(..)) && guess == Guess::Text && !self.is_flexible;
        if expr.is_place() && !is_character && (self.is_flexible || guess != Guess::Int || !i64::fits(ty)) {
            return Some(self.copied(expr, ty));
        }
        let next = || Valued(self.fallback().unlogged(expr, ty));
        by_kind!(guess, |T| T::fits(ty).then(|| T::shape(self, expr, next())), None)
    }

    /// A value of any kind, from a place.
    fn copied(self, expr: &Expr, ty: Type) -> Eval {
        fn copy(place: impl Place, ty: Type, general: Eval) -> Eval {
            Box::new(move |m| match place.read(m) {
                Some(value) if !matches!(value, Value::Unset) && value.fits(ty) => Ok(value.clone()),
                _ => general(m),
            })
        }
        let general = Compiler { mode: Mode::General, ..self }.unlogged(expr, ty);
        match expr.as_var() {
            Some(var) => copy(places::Passed::<true>(self.slot(var)), ty, general),
            None => copy(self.any_place(expr), ty, general),
        }
    }

    pub fn quick_test(self, condition: &Expr) -> Option<Test> {
        struct Tested(Test);
        impl User<bool> for Tested {
            type Output = Test;
            fn with(self, operand: impl Operand<bool>) -> Test {
                Box::new(move |m| operand.get(m).map_or_else(|| (self.0)(m), Ok))
            }
        }
        // A test of one character is tried first, where the sides could be that.
        let is_last = self.is_flexible || !self.is_quick(condition);
        if let Some(texts) = self.text_comparison(condition).filter(|_| is_last && self.mode != Mode::General)
        {
            return Some(Tested(Compiler { mode: Mode::General, ..self }.test(condition)).with(texts));
        }
        let applies = self.mode != Mode::General && self.is_quick(condition);
        applies.then(|| bool::shape(self, condition, Tested(self.fallback().test(condition))))
    }

    pub fn quick_assignment(self, target: &Expr, value: &Expr) -> Option<Action> {
        struct ToPlace<P>(P, Action);
        impl<T: Small, P: Place> User<T> for ToPlace<P> {
            type Output = Action;
            fn with(self, operand: impl Operand<T>) -> Action {
                let ToPlace(place, next) = self;
                Box::new(move |m| {
                    let stored = operand
                        .get(m)
                        .and_then(|value| place.write(m).and_then(|(cell, ty)| value.put(cell, ty)));
                    if stored.is_some() { Ok(Flow::Next) } else { next(m) }
                })
            }
        }
        struct FromValue<'a, T>(Compiler<'a>, &'a Expr, Action, PhantomData<T>);
        impl<T: Shaped> PlaceUser for FromValue<'_, T> {
            type Output = Action;
            fn with(self, place: impl Place) -> Action {
                self.0.leaf::<T, _>(self.1, ToPlace(place, self.2))
            }
        }
        if !self.has_shortcut(value) || !self.is_quick_place(target) {
            return None;
        }
        // What a parameter stands for may not be declared real.
        let widens = target.ty == Type::REAL
            && !self.is_flexible
            && target.root().is_some_and(|var| self.mode_of(var).is_none());
        let guess = match self.guess(value) {
            Guess::Int | Guess::Number if widens => Guess::Real,
            Guess::Text
                if self.is_flexible
                    || value.ty == Type::TEXT && value.is_place()
                    || matches!(value.kind, ExprKind::Arith(..)) =>
            {
                return None;
            }
            guess => guess,
        };
        let next = || {
            if self.is_flexible {
                self.general_assignment(target, value)
            } else {
                self.appending(target, value, self.fallback().assign(target, value))
            }
        };
        by_kind!(
            guess,
            |T| Some(match self.direct(target) {
                Some(slot) => T::shape(self, value, ToPlace(slot, next())),
                None => self.shape_place(target, FromValue::<T>(self, value, next(), PhantomData)),
            }),
            None
        )
    }
}
