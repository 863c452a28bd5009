//! Picks the type that fits an expression, and hands it to the code that will use it. Each pair of
//! a shape and a user becomes its own machine code, with no call between the two.

use std::marker::PhantomData;

use super::forms::{BooleanForm, Fast, Form, NumberForm};
use super::guess::Guess;
use super::operands::{Bits, Boxed, Calculation, Comparison, Constant, Logic, Operand};
use super::place_shapes::PlaceUser;
use super::places::{Held, Place, Slot};
use super::small::{Number, Small};
use crate::eval::compare::Accepted;
use crate::eval::compile::Compiler;
use crate::eval::compile::expressions::literal;
use crate::eval::data::{Letter, Member, Pointer};
use crate::syntax::ast::{Arith, Compare};

/// Builds something from an operand, whose type it cannot know in advance.
pub trait User<T> {
    type Output;
    fn with(self, operand: impl Operand<T>) -> Self::Output;
}

/// A kind of small value, and the shapes that it has beside a variable, a literal and a call.
pub trait Shaped: Small {
    /// Gives the user back if this kind has no shape of its own for the expression.
    fn own_shape<U: User<Self>>(_: Compiler, _: &Fast, user: U) -> Result<U::Output, U> {
        Err(user)
    }

    /// For an expression that is no place, and has no such shape.
    fn as_call(_: Compiler, _: &Fast) -> Boxed<Self> {
        Boxed::never()
    }

    /// Whether an integer would be wanted as a real.
    fn is_widened(_: Compiler, _: &Fast) -> bool {
        false
    }

    fn literal(fast: &Fast) -> Option<Self> {
        Self::of(&literal(fast.expr())?)
    }
}

/// Evaluates `$then` with `$kind` as the type for a guess, or `$otherwise` if it is no small value.
macro_rules! by_kind {
    ($guess:expr, |$kind:ident| $then:expr, $otherwise:expr) => {
        by_kind!($guess, $kind, $then, $otherwise;
            Int: i64, Real: f64, Number: Number, Bool: bool, Text: $crate::eval::data::Letter,
            Member: $crate::eval::data::Member, Pointer: Option<$crate::eval::data::Pointer>)
    };
    ($guess:expr, $kind:ident, $then:expr, $otherwise:expr; $($name:ident: $small:ty),*) => {
        match $guess {
            $(Guess::$name => {
                type $kind = $small;
                $then
            })*
            Guess::Unknown | Guess::Large => $otherwise,
        }
    };
}
pub(super) use by_kind;

/// Binds `$name` to a variable or to anything else; with `or constant`, to a literal too.
macro_rules! leaf {
    ($compiler:ident, $kind:ty, $fast:expr, |$name:ident| $then:expr) => {
        match $compiler.unconverted::<$kind>($fast) {
            Some($name) => $then,
            None => {
                let $name = $compiler.boxed::<$kind>($fast);
                $then
            }
        }
    };
    ($compiler:ident, $kind:ty, $fast:expr, or constant |$name:ident| $then:expr) => {
        match <$kind as Shaped>::literal($fast).map(Constant) {
            Some($name) => $then,
            None => leaf!($compiler, $kind, $fast, |$name| $then),
        }
    };
}

/// The shapes of each of these operations. For any other expression, the user comes back.
macro_rules! calculation {
    ($compiler:ident, $kind:ty, $fast:expr, $user:ident, $($op:ident)|*) => {
        match $fast.as_arithmetic() {
            $(Some((Arith::$op, left, right)) => {
                let commutes = matches!(Arith::$op, Arith::Add | Arith::Mul);
                let swaps = commutes && left.expr().is_literal();
                let (left, right) = if swaps { (right, left) } else { (left, right) };
                Ok(leaf!($compiler, $kind, left, |left| {
                    leaf!($compiler, $kind, right, or constant |right| {
                        $user.with(Calculation::<{ Arith::$op as u8 }, _, _>(left, right))
                    })
                }))
            })*
            _ => Err($user),
        }
    };
}

struct GcRoots<T, U>(U, PhantomData<T>);

impl<T: Small, U: User<T>> PlaceUser for GcRoots<T, U> {
    type Output = U::Output;
    fn with(self, place: impl Place) -> U::Output {
        self.0.with(Held(place))
    }
}

struct Boxing;

impl<T> User<T> for Boxing {
    type Output = Boxed<T>;
    fn with(self, operand: impl Operand<T>) -> Boxed<T> {
        Boxed(Box::new(operand))
    }
}

impl Compiler<'_> {
    /// A variable whose value is used as it is.
    fn unconverted<T: Shaped>(self, fast: &Fast) -> Option<Held<Slot>> {
        self.direct(fast.expr())
            .filter(|_| !T::is_widened(self, fast))
            .map(Held)
    }

    /// Every shape of this kind.
    pub(super) fn shape<T: Shaped, U: User<T>>(self, fast: &Fast, user: U) -> U::Output {
        T::own_shape(self, fast, user).unwrap_or_else(|user| self.leaf(fast, user))
    }

    /// Three shapes only, for a user that already comes in many.
    pub(super) fn leaf<T: Shaped, U: User<T>>(self, fast: &Fast, user: U) -> U::Output {
        leaf!(self, T, fast, or constant |operand| user.with(operand))
    }

    pub(super) fn boxed<T: Shaped>(self, fast: &Fast) -> Boxed<T> {
        if let Some(value) = T::literal(fast) {
            return Boxing.with(Constant(value));
        }
        match fast.as_place() {
            _ if T::is_widened(self, fast) => T::as_call(self, fast),
            Some(place) => self.shape_place(place, GcRoots(Boxing, PhantomData)),
            None => T::own_shape(self, fast, Boxing).unwrap_or_else(|_| T::as_call(self, fast)),
        }
    }

    fn shape_comparison<U: User<bool>>(
        self,
        left: &Fast,
        op: Compare,
        right: &Fast,
        user: U,
    ) -> U::Output {
        let accepted = Accepted::by(op);
        by_kind!(
            self.guess(left.expr()).max(self.guess(right.expr())),
            |T| leaf!(self, T, left, |left| {
                leaf!(self, T, right, or constant |right| {
                    user.with(Comparison::<T, _, _>(left, accepted, right, PhantomData))
                })
            }),
            user.with(Boxed::never())
        )
    }

    /// As a number of either kind, which must then turn out to be of this one.
    fn narrowed<T: Small>(self, fast: &Fast) -> Boxed<T> {
        self.boxed::<Number>(fast)
            .then(|number| T::of(&number.value()?))
    }
}

impl Shaped for i64 {
    fn own_shape<U: User<i64>>(compiler: Compiler, fast: &Fast, user: U) -> Result<U::Output, U> {
        if let Some(place) = fast.as_place() {
            return Ok(compiler.shape_place(place, GcRoots(user, PhantomData)));
        }
        if compiler.guess(fast.expr()) != Guess::Int {
            return Err(user);
        }
        if let Some((op @ (Arith::Mod | Arith::Div), left, right)) = fast.as_arithmetic()
            && let Some(divisor @ 1..) = right.expr().as_small_int()
            && divisor.count_ones() == 1
        {
            let (mask, shift) = if op == Arith::Mod {
                (divisor - 1, 0)
            } else {
                (-1, divisor.trailing_zeros())
            };
            return Ok(leaf!(compiler, i64, left, |operand| user.with(Bits {
                operand,
                mask,
                shift
            })));
        }
        calculation!(compiler, i64, fast, user, Add | Sub | Mul | Div | Mod)
    }

    fn as_call(compiler: Compiler, fast: &Fast) -> Boxed<i64> {
        match fast.form() {
            Form::Number(NumberForm::Integer(form)) => compiler.integer_function(form),
            _ => compiler.narrowed(fast),
        }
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
        calculation!(compiler, f64, fast, user, Add | Sub | Mul | Divide)
    }

    fn as_call(compiler: Compiler, fast: &Fast) -> Boxed<f64> {
        match (compiler.guess(fast.expr()), fast.form()) {
            (Guess::Int, _) if let Some(slot) = compiler.direct(fast.expr()) => {
                Boxed::computed(move |m| slot.small::<Number>(m)?.float())
            }
            (Guess::Int, _) => compiler
                .boxed::<i64>(fast)
                .then(|value| Number::Int(value).float()),
            (Guess::Real, Form::Number(NumberForm::Real(apply, only))) => {
                compiler.real_function(*apply, only)
            }
            (Guess::Real, _) => compiler.narrowed(fast),
            (Guess::Number, _) if let Ok(quotient) = Self::own_shape(compiler, fast, Boxing) => {
                quotient
            }
            _ => compiler.boxed::<Number>(fast).then(Number::float),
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
        let Form::Number(form) = fast.form() else {
            return Boxed::never();
        };
        compiler.number_function(form)
    }
}

impl Shaped for bool {
    fn own_shape<U: User<bool>>(compiler: Compiler, fast: &Fast, user: U) -> Result<U::Output, U> {
        let Form::Boolean(form) = fast.form() else {
            return Err(user);
        };
        let test = |part| compiler.boxed::<bool>(part);
        Ok(match form {
            BooleanForm::Compare(left, op, right) => {
                compiler.shape_comparison(left, *op, right, user)
            }
            BooleanForm::Between(first, below, middle, above, last) => user.with(Logic::<true>(
                compiler.shape_comparison(first, *below, middle, Boxing),
                compiler.shape_comparison(middle, *above, last, Boxing),
            )),
            BooleanForm::And(left, right) => user.with(Logic::<true>(test(left), test(right))),
            BooleanForm::Or(left, right) => user.with(Logic::<false>(test(left), test(right))),
            BooleanForm::Not(only) => user.with(test(only).then(|truth| Some(!truth))),
            BooleanForm::HasKey(key, whole) => user.with(compiler.has_key(key, whole)),
            BooleanForm::IsEmpty(whole) => {
                user.with(compiler.length(whole).then(|length| Some(length == 0)))
            }
        })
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

impl Shaped for Option<Pointer> {}
