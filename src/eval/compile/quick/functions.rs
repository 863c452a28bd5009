//! Which expressions have a shortcut, and those of the built-ins and rarer operators, which cost a call.

use super::guess::Guess;
use super::operands::{Boxed, Operand};
use super::place_shapes::PlaceUser;
use super::places::{Passed, Place, with_position};
use super::shapes::by_kind;
use super::small::{Calculable, Number, Small};
use crate::eval::compare::Accepted;
use crate::eval::compile::Compiler;
use crate::eval::compile::expressions::literal;
use crate::eval::data::{Key, Letter, Value};
use crate::eval::machine::{CELLS_A_STEP, Machine};
use crate::resolve::builtins::Builtin as B;
use crate::resolve::ir::{Expr, ExprKind};
use crate::resolve::types::Type;
use crate::syntax::ast::{Arith, Compare};

/// Deeper expressions get shortcuts for their parts only, which keeps compiling linear.
const DEEPEST: usize = 12;

/// A value of any kind, to be looked at without a copy.
enum Borrowed {
    Literal(Value),
    Place(Box<dyn Place>),
}

impl Borrowed {
    #[inline(always)]
    fn read<'a>(&'a self, m: &'a Machine) -> Option<&'a Value> {
        match self {
            Borrowed::Literal(value) => Some(value),
            Borrowed::Place(place) => place.read(m),
        }
    }
}

fn never<T: 'static>() -> Boxed<T> {
    Boxed::computed(|_| None)
}

fn real_function(builtin: B) -> Option<fn(f64) -> f64> {
    Some(match builtin {
        B::Sqrt => f64::sqrt,
        B::Sin => f64::sin,
        B::Cos => f64::cos,
        B::Ln => f64::ln,
        B::Exp => f64::exp,
        B::ToReal => |x| x,
        _ => return None,
    })
}

impl Compiler<'_> {
    pub(super) fn is_quick(self, expr: &Expr) -> bool {
        self.is_quick_within(expr, DEEPEST)
    }

    pub(super) fn is_quick_place(self, place: &Expr) -> bool {
        place.is_place() && self.is_quick(place)
    }

    fn is_quick_within(self, expr: &Expr, depth: usize) -> bool {
        let Some(depth) = depth.checked_sub(1) else { return false };
        let quick = |part: &Expr| self.is_quick_within(part, depth);
        let place = |part: &Expr| part.is_place() && quick(part);
        match &expr.kind {
            ExprKind::Var(_)
            | ExprKind::Real(_)
            | ExprKind::Bool(_)
            | ExprKind::Nil
            | ExprKind::Enumerated(_) => true,
            ExprKind::Int(_) => expr.as_small_int().is_some(),
            ExprKind::Text(text) => text.len() <= 4 && text.chars().count() == 1,
            ExprKind::Index(base, index) => place(base) && (quick(index) || literal(index).is_some()),
            ExprKind::In(key, whole) => {
                place(whole) && self.is_dictionary(whole) && (quick(key) || literal(key).is_some())
            }
            ExprKind::Field(base, name) => {
                place(base) && with_position(&self.program.types, base.ty, name).is_some()
            }
            ExprKind::Deref(pointer) => place(pointer),
            ExprKind::Negate(only) | ExprKind::Not(only) => quick(only),
            ExprKind::Arith(_, left, right)
            | ExprKind::And(left, right)
            | ExprKind::Or(left, right)
            | ExprKind::Xor(left, right) => quick(left) && quick(right),
            // The middle of a chain is compiled twice, so it must not hold another.
            ExprKind::Compare(first, links) => match &links[..] {
                [(_, last)] => quick(first) && quick(last),
                [(_, middle), (_, last)] => {
                    quick(first) && quick(middle) && quick(last) && middle.ty != Type::BOOLEAN
                }
                _ => false,
            },
            ExprKind::Builtin(builtin, arguments) => match (builtin, &arguments[..]) {
                (B::Length | B::IsEmpty, [only]) => place(only),
                (B::Min | B::Max, [left, right]) => quick(left) && quick(right),
                (B::Abs | B::Floor | B::Ord | B::Chr, [only]) => quick(only),
                (B::Extract, [text, start, count]) => {
                    place(text) && quick(start) && count.as_small_int() == Some(1)
                }
                (_, [only]) => real_function(*builtin).is_some() && quick(only),
                _ => false,
            },
            _ => false,
        }
    }

    pub(super) fn is_dictionary(self, expr: &Expr) -> bool {
        self.guesses.is_dictionary(self.routine, expr)
    }

    fn borrowed(self, expr: &Expr) -> Option<Borrowed> {
        literal(expr)
            .map(Borrowed::Literal)
            .or_else(|| self.is_quick_place(expr).then(|| Borrowed::Place(self.any_place(expr))))
    }

    pub(super) fn key(self, expr: &Expr) -> Boxed<Key> {
        // A character of a text cannot be borrowed.
        match (!matches!(expr.kind, ExprKind::Index(..)) || expr.ty == Type::TEXT)
            .then(|| self.borrowed(expr))
            .flatten()
        {
            Some(place) => Boxed::computed(move |m| Key::new(place.read(m)?)),
            _ => by_kind!(
                self.guess(expr),
                |T| self.boxed::<T>(expr).then(|key| Key::new(&key.value()?)),
                never()
            ),
        }
    }

    /// Two texts of any length.
    pub(super) fn text_comparison(self, condition: &Expr) -> Option<Boxed<bool>> {
        let ExprKind::Compare(left, links) = &condition.kind else { return None };
        let [(op, right)] = &links[..] else { return None };
        let may_be_long = |side: &Expr| self.guess(side) == Guess::Text && side.ty != Type::CHARACTER;
        let side = |side: &Expr| may_be_long(side).then(|| self.borrowed(side)).flatten();
        let (accepted, left, right) = (Accepted::by(*op), side(left)?, side(right)?);
        Some(Boxed::computed(move |m| match (left.read(m)?, right.read(m)?) {
            // Long ones count as several steps.
            (Value::Text(a), Value::Text(b)) if a.chars.len() < CELLS_A_STEP => {
                Some(accepted.holds(a.chars.cmp(&b.chars)))
            }
            (a, b) => Letter::of(a)?.compare(accepted, Letter::of(b)?),
        }))
    }

    /// Those that give an integer whatever they are given.
    pub(super) fn integer_function(self, expr: &Expr) -> Option<Boxed<i64>> {
        Some(match &expr.kind {
            ExprKind::Xor(left, right) => self.boxed::<i64>(left).with(self.boxed(right), |a, b| Some(a ^ b)),
            ExprKind::Builtin(B::Length, arguments) => self.length(&arguments[0]),
            ExprKind::Builtin(B::Ord, arguments) => {
                self.boxed::<Letter>(&arguments[0]).then(|letter| Some(letter.code()))
            }
            ExprKind::Builtin(B::Floor, arguments) => {
                self.boxed::<f64>(&arguments[0]).then(|x| (x.abs() < 9e18).then(|| x.floor() as i64))
            }
            _ => return None,
        })
    }

    fn length(self, whole: &Expr) -> Boxed<i64> {
        struct Measuring;
        impl PlaceUser for Measuring {
            type Output = Boxed<i64>;
            fn with(self, place: impl Place) -> Boxed<i64> {
                Boxed::computed(move |m| match place.read(m)? {
                    Value::Array(array) => Some(array.length() as i64),
                    Value::Text(text) => Some(text.chars.len() as i64),
                    _ => None,
                })
            }
        }
        match whole.as_var() {
            Some(var) if !self.is_flexible => Measuring.with(Passed::<false>(self.slot(var))),
            _ => Measuring.with(self.any_place(whole)),
        }
    }

    /// Those that give a real whatever they are given.
    pub(super) fn real_function(self, expr: &Expr) -> Option<Boxed<f64>> {
        let ExprKind::Builtin(builtin, arguments) = &expr.kind else { return None };
        let apply = real_function(*builtin)?;
        Some(self.boxed::<f64>(&arguments[0]).then(move |x| x.is_finite().then(|| apply(x))))
    }

    pub(super) fn number_function(self, expr: &Expr) -> Boxed<Number> {
        let number = |part: &Expr| self.boxed::<Number>(part);
        match &expr.kind {
            _ if let Some(integer) = self.integer_function(expr) => {
                integer.then(|value| Some(Number::Int(value)))
            }
            _ if let Some(real) = self.real_function(expr) => real.then(Number::real),
            &ExprKind::Arith(op, ref left, ref right) => {
                number(left).with(number(right), move |a, b| a.calculate(op, b))
            }
            ExprKind::Negate(only) => number(only).then(|x| x.calculate(Arith::Mul, Number::Int(-1))),
            ExprKind::Builtin(B::Abs, arguments) => number(&arguments[0]).then(|x| match x {
                Number::Int(value) => value.checked_abs().map(Number::Int),
                Number::Real(real) => Number::real(real.get().abs()),
            }),
            ExprKind::Builtin(builtin @ (B::Min | B::Max), arguments) => {
                let replaces = Accepted::by(if *builtin == B::Min { Compare::Lt } else { Compare::Gt });
                number(&arguments[0]).with(number(&arguments[1]), move |a, b| {
                    Some(if b.compare(replaces, a)? { b } else { a })
                })
            }
            _ => never(),
        }
    }

    pub(super) fn boolean_function(self, expr: &Expr) -> Boxed<bool> {
        match &expr.kind {
            ExprKind::Not(only) => self.boxed::<bool>(only).then(|truth| Some(!truth)),
            ExprKind::In(key, whole) => {
                let (key, whole) = (self.key(key), self.any_place(whole));
                Boxed::computed(move |m| match whole.read(m)? {
                    Value::Dictionary(dictionary) => Some(dictionary.entries.contains_key(&key.get(m)?)),
                    _ => None,
                })
            }
            ExprKind::Builtin(B::IsEmpty, arguments) => {
                self.length(&arguments[0]).then(|length| Some(length == 0))
            }
            _ => never(),
        }
    }

    pub(super) fn letter_function(self, expr: &Expr) -> Boxed<Letter> {
        match &expr.kind {
            ExprKind::Builtin(B::Chr, arguments) => self
                .boxed::<i64>(&arguments[0])
                .then(|code| char::from_u32(code.try_into().ok()?).map(Letter::new)),
            ExprKind::Builtin(B::Extract, arguments) => {
                let (text, start) = (self.any_place(&arguments[0]), self.boxed::<i64>(&arguments[1]));
                Boxed::computed(move |m| {
                    let Value::Text(text) = text.read(m)? else { return None };
                    text.chars.get(start.get(m)?.wrapping_sub(1) as usize).copied().map(Letter::new)
                })
            }
            _ => never(),
        }
    }
}
