//! Assignments of small values. Each is one closure with its place and its value, and jumps to the
//! next statement instead of returning to its block.

use std::marker::PhantomData;

use super::forms::Fast;
use super::guess::Guess;
use super::operands::{Constant, Operand};
use super::place_shapes::PlaceUser;
use super::places::Place;
use super::shapes::{Shaped, User, by_kind, leaf};
use super::small::{Calculable, Number, Small};
use crate::eval::compile::{Action, Body, Compiler, Flow, Next, Sequence};
use crate::eval::machine::Machine;
use crate::resolve::ir::{Expr, Var};
use crate::resolve::types::Type;
use crate::syntax::ast::Arith;

/// What a statement does once its fast path has been tried. The page's build leaves the closures of
/// this file unable to be suspended, so their general closures must make no call, input or output.
pub struct Sequel {
    general: Action,
    next: Next,
}

impl Sequel {
    #[inline(always)]
    pub fn go_on(&self, m: &mut Machine) -> Flow {
        self.next.run(m)
    }

    #[cold]
    #[inline(never)]
    pub fn in_general(&self, m: &mut Machine) -> Flow {
        let was_falling_back = std::mem::replace(&mut m.is_falling_back, true);
        let flow = (self.general)(m);
        m.is_falling_back = was_falling_back;
        flow?;
        self.go_on(m)
    }

    #[inline(always)]
    pub fn after(self, fast: impl Fn(&mut Machine) -> Option<()> + 'static) -> Action {
        Box::new(move |m| {
            if fast(m).is_some() {
                return self.go_on(m);
            }
            self.in_general(m)
        })
    }
}

struct Assigning<P>(P, Sequel);

impl<T: Small, P: Place> User<T> for Assigning<P> {
    type Output = Action;
    fn with(self, value: impl Operand<T>) -> Action {
        let Assigning(place, sequel) = self;
        Box::new(move |m| {
            if let Some(value) = m.get(&value)
                && place.put(m, value).is_some()
            {
                return sequel.go_on(m);
            }
            sequel.in_general(m)
        })
    }
}

/// `t[i] ← t[i] + x`, which finds its place once.
fn updating<T: Calculable>(place: impl Place, amount: impl Operand<T>, sequel: Sequel) -> Action {
    Box::new(move |m| {
        if let Some(amount) = m.get(&amount)
            && let Some((element, _)) = place.write(m)
            && let Some(own) = T::of(element)
            && let Some(sum) = own.calculate(Arith::Add, amount)
            && let Some(sum) = sum.value()
        {
            std::mem::forget(std::mem::replace(element, sum));
            return sequel.go_on(m);
        }
        sequel.in_general(m)
    })
}

/// The rest of an assignment, which waits for the shape of its place.
struct Pending<'a, How>(Compiler<'a>, &'a Fast<'a>, Sequel, How);

impl<T: Shaped> PlaceUser for Pending<'_, PhantomData<T>> {
    type Output = Action;
    fn with(self, place: impl Place) -> Action {
        T::leaf(self.0, self.1, Assigning(place, self.2))
    }
}

impl PlaceUser for Pending<'_, (Arith, Guess)> {
    type Output = Action;
    fn with(self, place: impl Place) -> Action {
        let Pending(compiler, amount, sequel, (op, guess)) = self;
        match (guess, op, amount.as_small_int().and_then(i64::checked_neg)) {
            (Guess::Real, Arith::Add, _) => updating(place, compiler.boxed::<f64>(amount), sequel),
            (Guess::Real, ..) => updating(
                place,
                compiler.boxed::<f64>(amount).then(|x| Some(-x)),
                sequel,
            ),
            (_, Arith::Add, _) => {
                leaf!(compiler, i64, amount, [constant local], |amount| updating::<i64>(place, amount, sequel))
            }
            (.., Some(opposite)) => updating(place, Constant(opposite), sequel),
            _ => updating(place, compiler.boxed(amount).then(i64::checked_neg), sequel),
        }
    }
}

impl Compiler<'_> {
    /// Puts a fast path before `rest`. `general` builds the steps that it falls back on.
    pub(super) fn link(
        self,
        rest: &mut Sequence,
        general: impl FnOnce(Self, &mut Sequence),
        build: impl FnOnce(Sequel) -> Action,
    ) {
        let general = Body::built(|steps| general(self.fallback(), steps)).into_action();
        rest.link(|next| build(Sequel { general, next }))
    }

    /// Puts the assignment before `rest`, if it has a fast path.
    pub fn fast_assignment(self, target: &Expr, value: &Expr, rest: &mut Sequence) -> Option<()> {
        // Assigning a function's unmarked parameter must not reach what it refers to.
        let is_rebound_alone = |var: Var| self.program.is_rebound_alone(var.id(self.routine));
        if target.as_var().is_some_and(is_rebound_alone) && self.as_local(target).is_none() {
            return None;
        } else if self.guess(value) == Guess::Text {
            return self.fast_append(target, value, rest);
        }
        let (fast, place) = (self.fusable(value)?, self.fusable_place(target)?);
        let (guess, local) = (self.stored_kind(target, value), self.as_local(target));
        let general = |this: Self, steps: &mut Sequence| this.assign(target, value, steps);
        if let Some((op @ (Arith::Add | Arith::Sub), own, amount)) = fast.as_arithmetic()
            && matches!(guess, Guess::Int | Guess::Real)
            && own.expr().same_as(target)
            && (local.is_none()
                || op == Arith::Add && self.item::<i64>(amount).is_none()
                || guess == Guess::Int && amount.as_literal().is_some())
        {
            self.link(rest, general, |sequel| {
                self.shape_place(&place, Pending(self, amount, sequel, (op, guess)))
            });
            return Some(());
        }
        by_kind!(
            guess,
            |T| self.link(rest, general, |sequel| match local {
                Some(local) => self.shape::<T, _>(&fast, Assigning(local, sequel)),
                None => self.shape_place(&place, Pending(self, &fast, sequel, PhantomData::<T>)),
            }),
            return None
        );
        Some(())
    }

    /// What an assignment most likely stores.
    fn stored_kind(self, target: &Expr, value: &Expr) -> Guess {
        // What a parameter stands for may not be declared real.
        let is_own = target.root().is_some_and(|var| self.mode_of(var).is_none());
        match self.guess(value) {
            Guess::Int | Guess::Number if target.ty == Type::REAL && is_own => Guess::Real,
            Guess::Int if target.ty == Type::REAL => Guess::Number,
            guess => guess,
        }
    }
}
