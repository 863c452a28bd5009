//! Picks the type that fits an expression, and hands it to the code that will use it. Each pair of
//! a shape and a user becomes its own machine code, with no call between the two.

use std::marker::PhantomData;

use super::forms::{Fast, Form, NumberForm};
use super::guess::Guess;
use super::operands::{Bits, Boxed, Calculation, Constant, Operand};
use super::place_shapes::{PlaceUser, PlainItem};
use super::places::{Held, Place};
use super::small::{Number, Small};
use super::variables::Local;
use crate::eval::compile::Compiler;
use crate::eval::data::{Letter, Member, Pointer};
use crate::syntax::ast::Arith;

/// Builds something from an operand, whose type it cannot know in advance.
pub trait User<T> {
    type Output;
    fn with(self, operand: impl Operand<T>) -> Self::Output;
}

/// Binds `$name` to the first of the listed leaves that fits an expression, or else to a call.
/// Each leaf multiplies the machine code, so a list has only those that pay.
macro_rules! leaf {
    ($compiler:ident, $kind:ty, $fast:expr, [], |$name:ident| $then:expr) => {{
        let $name = $compiler.boxed::<$kind>($fast);
        $then
    }};
    ($compiler:ident, $kind:ty, $fast:expr, [$leaf:ident $($others:ident)*], |$name:ident| $then:expr) => {
        match $compiler.$leaf::<$kind>($fast) {
            Some($name) => $then,
            None => leaf!($compiler, $kind, $fast, [$($others)*], |$name| $then),
        }
    };
}
pub(super) use leaf;

/// The shapes of each of these operations, with the leaves of its two sides. For any other
/// expression, the user comes back.
macro_rules! calculation {
    ($compiler:ident, $kind:ty, $fast:expr, $user:ident, $($op:ident $left:tt $right:tt),*) => {
        match $fast.as_arithmetic() {
            $(Some((Arith::$op, left, right)) => {
                let commutes = matches!(Arith::$op, Arith::Add | Arith::Mul);
                let swaps = commutes && left.as_literal().is_some();
                let (left, right) = if swaps { (right, left) } else { (left, right) };
                Ok(leaf!($compiler, $kind, left, $left, |left| {
                    leaf!($compiler, $kind, right, $right, |right| {
                        $user.with(Calculation::<{ Arith::$op as u8 }, _, _>(left, right))
                    })
                }))
            })*
            _ => Err($user),
        }
    };
}

/// Evaluates `$then` with `$kind` as the type for a guess, or `$otherwise` if it is no small value.
macro_rules! by_kind {
    ($guess:expr, |$kind:ident| $then:expr, $otherwise:expr) => {
        by_kind!($guess, $kind, $then, $otherwise;
            Int: i64, Real: f64, Number: Number, Bool: bool, Letter: $crate::eval::data::Letter,
            Member: $crate::eval::data::Member, Pointer: Option<$crate::eval::data::Pointer>)
    };
    ($guess:expr, $kind:ident, $then:expr, $otherwise:expr; $($name:ident: $small:ty),*) => {
        match $guess {
            $(Guess::$name => {
                type $kind = $small;
                $then
            })*
            Guess::Unknown | Guess::Text | Guess::Large => $otherwise,
        }
    };
}
pub(super) use by_kind;

/// A kind of small value, and the shapes that its expressions have.
pub trait Shaped: Small {
    /// Gives the user back if this kind has no shape of its own for the expression.
    fn own_shape<U: User<Self>>(_: Compiler, _: &Fast, user: U) -> Result<U::Output, U> {
        Err(user)
    }

    /// A few shapes only, for a user that already comes in many.
    fn leaf<U: User<Self>>(compiler: Compiler, fast: &Fast, user: U) -> U::Output {
        user.with(compiler.boxed(fast))
    }

    /// For an expression that is no place, and has no shape of its own.
    fn as_call(_: Compiler, _: &Fast) -> Boxed<Self> {
        Boxed::never()
    }

    /// Whether an integer would be wanted as a real.
    fn is_widened(_: Compiler, _: &Fast) -> bool {
        false
    }

    fn literal(fast: &Fast) -> Option<Self> {
        Self::of(fast.as_literal()?)
    }
}

struct Reading<T, U>(U, PhantomData<T>);

impl<T: Small, U: User<T>> PlaceUser for Reading<T, U> {
    type Output = U::Output;
    fn with(self, place: impl Place) -> U::Output {
        self.0.with(Held(place))
    }
}

pub struct Boxing;

impl<T> User<T> for Boxing {
    type Output = Boxed<T>;
    fn with(self, operand: impl Operand<T>) -> Boxed<T> {
        Boxed(Box::new(operand))
    }
}

impl Compiler<'_> {
    pub(super) fn constant<T: Shaped>(self, fast: &Fast) -> Option<Constant<T>> {
        T::literal(fast).map(Constant)
    }

    pub(super) fn local<T: Shaped>(self, fast: &Fast) -> Option<Held<Local>> {
        let place = fast.as_place().filter(|_| !T::is_widened(self, fast))?;
        self.as_local(place.expr()).map(Held)
    }

    pub(super) fn item<T: Shaped>(self, fast: &Fast) -> Option<Held<PlainItem>> {
        let place = fast.as_place().filter(|_| !T::is_widened(self, fast))?;
        self.as_plain_item(place).map(Held)
    }

    /// Every shape of this kind.
    pub(super) fn shape<T: Shaped, U: User<T>>(self, fast: &Fast, user: U) -> U::Output {
        T::own_shape(self, fast, user).unwrap_or_else(|user| T::leaf(self, fast, user))
    }

    pub(super) fn boxed<T: Shaped>(self, fast: &Fast) -> Boxed<T> {
        if let Some(constant) = self.constant(fast) {
            return Boxing.with(constant);
        }
        match fast.as_place() {
            _ if T::is_widened(self, fast) => T::as_call(self, fast),
            Some(place) => self.shape_place(place, Reading(Boxing, PhantomData)),
            None => T::own_shape(self, fast, Boxing).unwrap_or_else(|_| T::as_call(self, fast)),
        }
    }

    /// As a number of either kind, which must then turn out to be of this one.
    fn narrowed<T: Small>(self, fast: &Fast) -> Boxed<T> {
        self.boxed::<Number>(fast)
            .then(|number| T::of(&number.value()?))
    }
}

impl Shaped for i64 {
    fn own_shape<U: User<i64>>(compiler: Compiler, fast: &Fast, user: U) -> Result<U::Output, U> {
        if compiler.guess(fast.expr()) != Guess::Int {
            return Err(user);
        }
        if let Some((op @ (Arith::Mod | Arith::Div), left, right)) = fast.as_arithmetic()
            && let Some(divisor @ 1..) = right.as_small_int()
            && divisor.count_ones() == 1
        {
            let (mask, shift) = match op {
                Arith::Mod => (divisor - 1, 0),
                _ => (-1, divisor.trailing_zeros()),
            };
            return Ok(leaf!(compiler, i64, left, [local], |operand| user.with(
                Bits {
                    operand,
                    mask,
                    shift
                }
            )));
        }
        calculation!(compiler, i64, fast, user,
            Add [local item] [constant local item],
            Sub [constant local item] [constant local item],
            Mul [local item] [constant local item],
            Div [local] [constant local],
            Mod [local] [constant local])
    }

    fn leaf<U: User<i64>>(compiler: Compiler, fast: &Fast, user: U) -> U::Output {
        leaf!(compiler, i64, fast, [constant local item], |operand| user.with(operand))
    }

    fn as_call(compiler: Compiler, fast: &Fast) -> Boxed<i64> {
        compiler
            .integer_function(fast)
            .unwrap_or_else(|| compiler.narrowed(fast))
    }
}

/// An expression that is guessed real gives a value only if it is one.
/// Any other is converted, which is right beside a real operand, and nowhere else is it asked for.
impl Shaped for f64 {
    fn own_shape<U: User<f64>>(compiler: Compiler, fast: &Fast, user: U) -> Result<U::Output, U> {
        // An exact quotient of integers converts to their quotient as reals.
        let is_quotient = matches!(fast.as_arithmetic(), Some((Arith::Divide, ..)));
        if Self::is_widened(compiler, fast) && !is_quotient {
            return Err(user);
        }
        calculation!(compiler, f64, fast, user,
            Add [local] [constant local],
            Sub [local] [constant local],
            Mul [local item] [constant local item],
            Divide [local] [constant local])
    }

    fn leaf<U: User<f64>>(compiler: Compiler, fast: &Fast, user: U) -> U::Output {
        leaf!(compiler, f64, fast, [local], |operand| user.with(operand))
    }

    fn as_call(compiler: Compiler, fast: &Fast) -> Boxed<f64> {
        match (compiler.guess(fast.expr()), fast.form()) {
            (Guess::Real, Form::Number(NumberForm::Real(apply, only))) => {
                compiler.real_function(*apply, only)
            }
            (Guess::Real, _) => compiler.narrowed(fast),
            _ if let Some(local) = compiler.local::<Number>(fast) => {
                Boxed::computed(move |view| Number::float(local.get(view)?))
            }
            (Guess::Int, _) => compiler
                .boxed::<i64>(fast)
                .then(|value| Number::Int(value).float()),
            _ => Self::own_shape(compiler, fast, Boxing)
                .unwrap_or_else(|_| compiler.boxed::<Number>(fast).then(Number::float)),
        }
    }

    fn is_widened(compiler: Compiler, fast: &Fast) -> bool {
        compiler.guess(fast.expr()) != Guess::Real
    }

    fn literal(fast: &Fast) -> Option<f64> {
        Number::literal(fast)?.float()
    }
}

impl Shaped for Number {
    fn as_call(compiler: Compiler, fast: &Fast) -> Boxed<Number> {
        let (Form::Number(form), user) = (fast.form(), Boxing) else {
            return Boxed::never();
        };
        let fused = calculation!(
            compiler,
            Number,
            fast,
            user,
            Add[local][local],
            Sub[local][local],
            Mul[local][local],
            Divide[local][local]
        );
        fused.unwrap_or_else(|_| compiler.number_function(form))
    }
}

impl Shaped for Letter {
    fn as_call(compiler: Compiler, fast: &Fast) -> Boxed<Letter> {
        let Form::Letter(form) = fast.form() else {
            return Boxed::never();
        };
        compiler.letter_function(form)
    }
}

impl Shaped for Member {}

impl Shaped for Option<Pointer> {
    fn leaf<U: User<Self>>(compiler: Compiler, fast: &Fast, user: U) -> U::Output {
        leaf!(compiler, Self, fast, [local], |operand| user.with(operand))
    }
}
