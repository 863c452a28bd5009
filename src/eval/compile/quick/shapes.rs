//! Picks the type that fits an expression, and hands it to the code that will use it. Each pair of
//! a shape and a user becomes its own machine code, with no call between the two.

use std::marker::PhantomData;

use super::guess::Guess;
use super::operands::{Bits, Boxed, Calculation, Comparison, Constant, Logic, Operand};
use super::place_shapes::PlaceUser;
use super::places::{Held, Place};
use super::small::{Number, Small};
use crate::eval::compare::Accepted;
use crate::eval::compile::Compiler;
use crate::eval::compile::expressions::literal;
use crate::eval::data::{Letter, Member, Pointer};
use crate::resolve::ir::{Expr, ExprKind};
use crate::syntax::ast::{Arith, Compare};

pub trait User<T> {
    type Output;
    fn with(self, operand: impl Operand<T>) -> Self::Output;
}

/// A kind of small value, and the shapes that it has beside a variable, a literal and a call.
pub trait Shaped: Small {
    fn shape<U: User<Self>>(compiler: Compiler, expr: &Expr, user: U) -> U::Output {
        compiler.leaf(expr, user)
    }

    /// Whether `shape` has one of its own for an expression that is not a place.
    fn has_shape(_: Compiler, _: &Expr) -> bool {
        false
    }

    /// Any other such expression.
    fn other(_: Compiler, _: &Expr) -> Boxed<Self> {
        Boxed::computed(|_| None)
    }

    /// Whether an integer would be wanted as a real.
    fn is_widened(_: Compiler, _: &Expr) -> bool {
        false
    }

    fn literal(expr: &Expr) -> Option<Self> {
        Self::of(&literal(expr)?)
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
    ($compiler:ident, $kind:ty, $expr:expr, |$name:ident| $then:expr) => {
        match $compiler.direct($expr).filter(|_| !<$kind>::is_widened($compiler, $expr)).map(Held) {
            Some($name) => $then,
            None => {
                let $name = $compiler.boxed::<$kind>($expr);
                $then
            }
        }
    };
    ($compiler:ident, $kind:ty, $expr:expr, or constant |$name:ident| $then:expr) => {
        match <$kind as Shaped>::literal($expr).map(Constant) {
            Some($name) => $then,
            None => leaf!($compiler, $kind, $expr, |$name| $then),
        }
    };
}

/// The shapes of each of these operations.
macro_rules! calculation {
    ($compiler:ident, $kind:ty, $expr:expr, $user:ident, $($op:ident)|*) => {
        match &$expr.kind {
            $(ExprKind::Arith(Arith::$op, left, right) => {
                let commutes = matches!(Arith::$op, Arith::Add | Arith::Mul) && literal(left).is_some();
                let (left, right): (&Expr, &Expr) = if commutes { (right, left) } else { (left, right) };
                leaf!($compiler, $kind, left, |left| leaf!($compiler, $kind, right, or constant |right| {
                    $user.with(Calculation::<{ Arith::$op as u8 }, _, _>(left, right))
                }))
            })*
            _ => unreachable!("checked by has_shape"),
        }
    };
}

struct Holding<T, U>(U, PhantomData<T>);

impl<T: Small, U: User<T>> PlaceUser for Holding<T, U> {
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
    /// Three shapes only, for a user that already comes in many.
    pub(super) fn leaf<T: Shaped, U: User<T>>(self, expr: &Expr, user: U) -> U::Output {
        leaf!(self, T, expr, or constant |operand| user.with(operand))
    }

    pub(super) fn boxed<T: Shaped>(self, expr: &Expr) -> Boxed<T> {
        match T::literal(expr) {
            Some(value) => Boxing.with(Constant(value)),
            None if T::is_widened(self, expr) => T::other(self, expr),
            None if expr.is_place() => self.shape_place(expr, Holding(Boxing, PhantomData)),
            None if T::has_shape(self, expr) => T::shape(self, expr, Boxing),
            None => T::other(self, expr),
        }
    }

    pub(super) fn comparison_of<U: User<bool>>(
        self,
        left: &Expr,
        op: Compare,
        right: &Expr,
        user: U,
    ) -> U::Output {
        let accepted = Accepted::by(op);
        by_kind!(
            self.guess(left).max(self.guess(right)),
            |T| leaf!(self, T, left, |left| {
                leaf!(self, T, right, or constant |right| user.with(Comparison::<T, _, _>(left, accepted, right, PhantomData)))
            }),
            user.with(Boxed::computed(|_| None))
        )
    }

    pub(super) fn boxed_comparison(self, left: &Expr, op: Compare, right: &Expr) -> Boxed<bool> {
        self.comparison_of(left, op, right, Boxing)
    }
}

impl Shaped for i64 {
    fn has_shape(compiler: Compiler, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Arith(op, ..) if !matches!(op, Arith::Divide | Arith::Pow))
            && compiler.guess(expr) == Guess::Int
    }

    fn shape<U: User<i64>>(compiler: Compiler, expr: &Expr, user: U) -> U::Output {
        match &expr.kind {
            _ if expr.is_place() => compiler.shape_place(expr, Holding(user, PhantomData)),
            _ if !Self::has_shape(compiler, expr) => compiler.leaf(expr, user),
            ExprKind::Arith(op @ (Arith::Mod | Arith::Div), left, right)
                if let Some(divisor) =
                    right.as_small_int().filter(|divisor| *divisor > 0 && divisor.count_ones() == 1) =>
            {
                let (mask, shift) =
                    if *op == Arith::Mod { (divisor - 1, 0) } else { (-1, divisor.trailing_zeros()) };
                leaf!(compiler, i64, left, |operand| user.with(Bits { operand, mask, shift }))
            }
            _ => calculation!(compiler, i64, expr, user, Add | Sub | Mul | Div | Mod),
        }
    }

    fn other(compiler: Compiler, expr: &Expr) -> Boxed<i64> {
        compiler
            .integer_function(expr)
            .unwrap_or_else(|| compiler.boxed::<Number>(expr).then(|number| i64::of(&number.value()?)))
    }
}

/// An expression that is guessed real gives a value only if it is one. Any other is converted, which
/// is right beside a real operand, and nowhere else is it asked for.
impl Shaped for f64 {
    fn has_shape(_: Compiler, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Arith(Arith::Add | Arith::Sub | Arith::Mul | Arith::Divide, ..))
    }

    fn shape<U: User<f64>>(compiler: Compiler, expr: &Expr, user: U) -> U::Output {
        // An exact quotient of integers converts to their quotient as reals.
        let is_quotient = matches!(expr.kind, ExprKind::Arith(Arith::Divide, ..));
        match Self::has_shape(compiler, expr) && (is_quotient || !Self::is_widened(compiler, expr)) {
            true => calculation!(compiler, f64, expr, user, Add | Sub | Mul | Divide),
            false => compiler.leaf(expr, user),
        }
    }

    fn other(compiler: Compiler, expr: &Expr) -> Boxed<f64> {
        match compiler.guess(expr) {
            Guess::Int if let Some(slot) = compiler.direct(expr) => {
                Boxed::computed(move |m| slot.small::<Number>(m)?.float())
            }
            Guess::Number if matches!(expr.kind, ExprKind::Arith(Arith::Divide, ..)) => {
                Self::shape(compiler, expr, Boxing)
            }
            Guess::Int => compiler.boxed::<i64>(expr).then(|value| Number::Int(value).float()),
            Guess::Real => compiler
                .real_function(expr)
                .unwrap_or_else(|| compiler.boxed::<Number>(expr).then(|number| f64::of(&number.value()?))),
            _ => compiler.boxed::<Number>(expr).then(Number::float),
        }
    }

    fn is_widened(compiler: Compiler, expr: &Expr) -> bool {
        compiler.guess(expr) != Guess::Real
    }

    fn literal(expr: &Expr) -> Option<f64> {
        Number::literal(expr)?.float()
    }
}

impl Shaped for Number {
    fn other(compiler: Compiler, expr: &Expr) -> Boxed<Number> {
        compiler.number_function(expr)
    }
}

impl Shaped for bool {
    fn has_shape(_: Compiler, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Compare(..) | ExprKind::And(..) | ExprKind::Or(..))
    }

    fn shape<U: User<bool>>(compiler: Compiler, expr: &Expr, user: U) -> U::Output {
        match &expr.kind {
            ExprKind::Compare(first, links) => match &links[..] {
                [(below, middle), (above, last)] => user.with(Logic::<true>(
                    compiler.boxed_comparison(first, *below, middle),
                    compiler.boxed_comparison(middle, *above, last),
                )),
                _ => compiler.comparison_of(first, links[0].0, &links[0].1, user),
            },
            ExprKind::And(left, right) => {
                user.with(Logic::<true>(compiler.boxed(left), compiler.boxed(right)))
            }
            ExprKind::Or(left, right) => {
                user.with(Logic::<false>(compiler.boxed(left), compiler.boxed(right)))
            }
            _ => compiler.leaf(expr, user),
        }
    }

    fn other(compiler: Compiler, expr: &Expr) -> Boxed<bool> {
        compiler.boolean_function(expr)
    }
}

impl Shaped for Letter {
    fn other(compiler: Compiler, expr: &Expr) -> Boxed<Letter> {
        compiler.letter_function(expr)
    }
}

impl Shaped for Member {}

impl Shaped for Option<Pointer> {}
