//! Fast paths for statements and expressions that have no effects and work on small values.
//!
//! A fast path is built for the kind of value that is most likely, and changes nothing until it has
//! its result. Whatever is unusual (another kind, no value, an overflow, an index out of bounds, a
//! warning to give) makes it miss. A flexible fast path, which takes any number and any shared
//! parameter, is then tried, and last the general closure. A miss is a tail call, so a fast path
//! saves no registers.

mod arguments;
mod borrowed;
mod collections;
mod control;
mod forms;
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
use crate::eval::machine::Machine;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;
use crate::syntax::ast::Arith;
use forms::{Fast, FastPlace, Path};
use guess::Guess;
use operands::Operand;
use place_shapes::PlaceUser;
use shapes::{Shaped, User, by_kind};
use small::{Calculable, Number, Small};

pub use guess::Guesses;
pub use places::{Place, Slot};
pub use store::Store;

impl Compiler<'_> {
    fn guess(self, expr: &Expr) -> Guess {
        match self.analyses.guesses.of(self.routine, expr) {
            Guess::Int | Guess::Real if self.is_flexible => Guess::Number,
            guess => guess,
        }
    }

    pub fn without_fast_paths(self) -> Self {
        Compiler {
            mode: Mode::General,
            ..self
        }
    }

    /// What a fast path falls back on.
    pub fn fallback(self) -> Self {
        if self.is_flexible {
            self.without_fast_paths()
        } else {
            Compiler {
                is_flexible: true,
                ..self
            }
        }
    }

    fn is_dictionary(self, expr: &Expr) -> bool {
        self.analyses.guesses.is_dictionary(self.routine, expr)
    }

    /// One in a variable, whose value may be worth moving.
    pub fn large_place(self, place: &Expr) -> Option<Box<dyn Place>> {
        let is_large = matches!(self.guess(place), Guess::Text | Guess::Large);
        let place = self.fusable_place(place)?;
        (is_large && !place.follows_pointer()).then(|| self.any_place(&place))
    }

    /// The value, converted to a type.
    pub fn fast_value(self, expr: &Expr, ty: Type) -> Option<Eval> {
        struct Valued(Eval);
        impl<T: Small> User<T> for Valued {
            type Output = Eval;
            fn with(self, operand: impl Operand<T>) -> Eval {
                Box::new(move |m| {
                    operand
                        .get(m)
                        .and_then(T::value)
                        .map_or_else(|| (self.0)(m), Ok)
                })
            }
        }
        let fast = self.fast(expr).filter(|_| !expr.is_literal())?;
        let guess = self.guess(expr);
        // A place is simply copied, but for `s[i]`, which no place holds, and for an
        // integer or a pointer, which is quicker.
        let is_character = matches!(expr.kind, ExprKind::Index(..)) && guess == Guess::Text;
        let is_integer = guess == Guess::Int && i64::fits(ty);
        let is_pointer = guess == Guess::Pointer && ty.is_pointer();
        let has_better = !self.is_flexible && (is_character || is_integer || is_pointer);
        if let Some(place) = fast.as_place().filter(|_| !has_better) {
            return Some(self.copied(place, ty));
        }
        let next = || Valued(self.fallback().unmoved(expr, ty));
        by_kind!(
            guess,
            |T| T::fits(ty).then(|| self.shape::<T, _>(&fast, next())),
            None
        )
    }

    /// A value of any kind, from a place.
    fn copied(self, place: &FastPlace, ty: Type) -> Eval {
        fn copy(place: impl Place, ty: Type, general: Eval) -> Eval {
            Box::new(move |m| match place.read(m) {
                Some(value) if !matches!(value, Value::Unset) && value.fits(ty) => {
                    Ok(value.clone())
                }
                _ => general(m),
            })
        }
        let general = self.without_fast_paths().unmoved(place.expr(), ty);
        match *place.path() {
            Path::Variable(var) => copy(places::Passed::<true>(self.slot(var)), ty, general),
            _ => copy(self.any_place(place), ty, general),
        }
    }

    pub fn fast_test(self, condition: &Expr) -> Option<Test> {
        struct Tested(Test);
        impl User<bool> for Tested {
            type Output = Test;
            fn with(self, operand: impl Operand<bool>) -> Test {
                Box::new(move |m| operand.get(m).map_or_else(|| (self.0)(m), Ok))
            }
        }
        // A test of one character is tried first, where the sides could be that.
        let fast = self.fast(condition);
        let is_last = self.is_flexible || fast.is_none();
        if is_last
            && self.mode != Mode::General
            && let Some(texts) = self.text_comparison(condition)
        {
            return Some(Tested(self.without_fast_paths().test(condition)).with(texts));
        }
        fast.map(|fast| self.shape(&fast, Tested(self.fallback().test(condition))))
    }

    pub fn fast_assignment(self, target: &Expr, value: &Expr) -> Option<Action> {
        struct ToPlace<P>(P, Action);
        impl<T: Small, P: Place> User<T> for ToPlace<P> {
            type Output = Action;
            fn with(self, operand: impl Operand<T>) -> Action {
                let ToPlace(place, next) = self;
                Box::new(move |m| {
                    let stored = operand.get(m).and_then(|value| {
                        place
                            .write(m)
                            .and_then(|(element, ty)| value.put(element, ty))
                    });
                    if stored.is_some() {
                        Ok(Flow::Next)
                    } else {
                        next(m)
                    }
                })
            }
        }
        struct FromValue<'a, T>(Compiler<'a>, &'a Fast<'a>, Action, PhantomData<T>);
        impl<T: Shaped> PlaceUser for FromValue<'_, T> {
            type Output = Action;
            fn with(self, place: impl Place) -> Action {
                self.0.leaf::<T, _>(self.1, ToPlace(place, self.2))
            }
        }
        let (fast, place) = (self.fusable(value)?, self.fusable_place(target)?);
        let guess = self.stored_kind(target, value)?;
        let next = || {
            if self.is_flexible {
                self.general_assignment(target, value)
            } else {
                self.appending(&place, &fast, self.fallback().assign(target, value))
            }
        };
        if let Some((op @ (Arith::Add | Arith::Sub), own, amount)) = fast.as_arithmetic()
            && own.expr().same_as(target)
        {
            match guess {
                Guess::Int => return Some(self.update::<i64>(&place, op, amount, next())),
                Guess::Real => return Some(self.update::<f64>(&place, op, amount, next())),
                _ => {}
            }
        }
        by_kind!(
            guess,
            |T| Some(match self.direct(target) {
                Some(slot) => self.shape::<T, _>(&fast, ToPlace(slot, next())),
                None => self.shape_place(&place, FromValue::<T>(self, &fast, next(), PhantomData)),
            }),
            None
        )
    }

    /// `t[i] ← t[i] + x` finds its place once.
    fn update<T: Shaped + Calculable>(
        self,
        place: &FastPlace,
        op: Arith,
        amount: &Fast,
        next: Action,
    ) -> Action {
        struct Of<P>(P, Arith, Action);
        impl<T: Calculable, P: Place> User<T> for Of<P> {
            type Output = Action;
            fn with(self, amount: impl Operand<T>) -> Action {
                let Of(place, op, next) = self;
                let updated = move |m: &mut Machine| {
                    let (amount, (element, ty)) = (amount.get(m)?, place.write(m)?);
                    match op {
                        Arith::Add => T::of(element)?
                            .calculate(Arith::Add, amount)?
                            .put(element, ty),
                        _ => T::of(element)?
                            .calculate(Arith::Sub, amount)?
                            .put(element, ty),
                    }
                };
                Box::new(move |m| updated(m).map_or_else(|| next(m), |()| Ok(Flow::Next)))
            }
        }
        struct By<'a, T>(Compiler<'a>, Arith, &'a Fast<'a>, Action, PhantomData<T>);
        impl<T: Shaped + Calculable> PlaceUser for By<'_, T> {
            type Output = Action;
            fn with(self, place: impl Place) -> Action {
                self.0.leaf::<T, _>(self.2, Of(place, self.1, self.3))
            }
        }
        self.shape_place(place, By::<T>(self, op, amount, next, PhantomData))
    }

    /// What an assignment most likely stores. `None` if that is more than one character.
    fn stored_kind(self, target: &Expr, value: &Expr) -> Option<Guess> {
        // What a parameter stands for may not be declared real.
        let is_own = target.root().is_some_and(|var| self.mode_of(var).is_none());
        let widens = target.ty == Type::REAL && is_own && !self.is_flexible;
        let is_whole_text = value.ty == Type::TEXT && value.is_place();
        let is_sum = matches!(value.kind, ExprKind::Arith(..));
        match self.guess(value) {
            Guess::Int | Guess::Number if widens => Some(Guess::Real),
            Guess::Text if self.is_flexible || is_whole_text || is_sum => None,
            guess => Some(guess),
        }
    }
}
