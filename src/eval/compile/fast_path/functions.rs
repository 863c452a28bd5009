//! The fast paths of built-ins and of the rarer operators, which cost a call.

use super::forms::{Fast, FastPlace, IntegerForm, LetterForm, NumberForm, Path};
use super::operands::{Boxed, Operand};
use super::place_shapes::PlaceUser;
use super::places::{Passed, Place};
use super::small::{Calculable, Number, Small};
use crate::eval::compare::Accepted;
use crate::eval::compile::Compiler;
use crate::eval::data::{Letter, Value, offset};
use crate::eval::exact::FIRST_GAP;
use crate::eval::rounding::WIDEST_SLIP;
use crate::syntax::ast::Arith;

impl Compiler<'_> {
    pub(super) fn number_function(self, form: &NumberForm) -> Boxed<Number> {
        let number = |part| self.boxed::<Number>(part);
        match form {
            NumberForm::Integer(form) => self
                .integer_function(form)
                .then(|value| Some(Number::Int(value))),
            NumberForm::Real(apply, only) => self.real_function(*apply, only).then(Number::real),
            &NumberForm::Arith(op, ref left, ref right) => {
                number(left).with(number(right), move |a, b| a.calculate(op, b))
            }
            NumberForm::Negate(only) => {
                number(only).then(|x| x.calculate(Arith::Mul, Number::Int(-1)))
            }
            NumberForm::Abs(only) => number(only).then(|x| match x {
                Number::Int(value) => value.checked_abs().map(Number::Int),
                Number::Real(real) => Number::real(real.get().abs()),
            }),
            NumberForm::Extreme(better, first, second) => {
                let replaces = Accepted::by(*better);
                number(first).with(number(second), move |a, b| {
                    Some(if b.compare(replaces, a)? { b } else { a })
                })
            }
        }
    }

    pub(super) fn integer_function(self, form: &IntegerForm) -> Boxed<i64> {
        match form {
            IntegerForm::Xor(left, right) => self
                .boxed::<i64>(left)
                .with(self.boxed(right), |a, b| Some(a ^ b)),
            IntegerForm::Length(whole) => self.length(whole),
            IntegerForm::Code(letter) => self
                .boxed::<Letter>(letter)
                .then(|letter| Some(letter.code())),
            IntegerForm::Floor(only) => self.boxed::<f64>(only).then(|x| {
                let whole = x.floor();
                (x.abs() < FIRST_GAP && x - whole < 1.0 - WIDEST_SLIP).then_some(whole as i64)
            }),
        }
    }

    pub(super) fn real_function(self, apply: fn(f64) -> f64, only: &Fast) -> Boxed<f64> {
        self.boxed::<f64>(only)
            .then(move |x| x.is_finite().then(|| apply(x)))
    }

    pub(super) fn length(self, whole: &FastPlace) -> Boxed<i64> {
        struct Measuring;
        impl PlaceUser for Measuring {
            type Output = Boxed<i64>;
            fn with(self, place: impl Place) -> Boxed<i64> {
                Boxed::computed(move |m| match place.read(m)? {
                    Value::Array(array) => Some(array.length() as i64),
                    Value::Text(text) => Some(text.chars().len() as i64),
                    _ => None,
                })
            }
        }
        match *whole.path() {
            Path::Variable(var) if !self.is_flexible => {
                Measuring.with(Passed::<false>(self.slot(var)))
            }
            _ => Measuring.with(self.any_place(whole)),
        }
    }

    pub(super) fn has_key(self, key: &Fast, whole: &FastPlace) -> Boxed<bool> {
        let (key, whole) = (self.key(key), self.any_place(whole));
        Boxed::computed(move |m| match whole.read(m)? {
            Value::Dictionary(table) | Value::Set(table) => Some(table.has(&key.get(m)?)),
            _ => None,
        })
    }

    pub(super) fn letter_function(self, form: &LetterForm) -> Boxed<Letter> {
        match form {
            LetterForm::FromCode(code) => self
                .boxed::<i64>(code)
                .then(|code| char::from_u32(code.try_into().ok()?).map(Letter::new)),
            LetterForm::At(text, start) => {
                let (text, start) = (self.any_place(text), self.boxed::<i64>(start));
                Boxed::computed(move |m| {
                    let Value::Text(text) = text.read(m)? else {
                        return None;
                    };
                    text.chars()
                        .get(offset(start.get(m)?, 1)?)
                        .copied()
                        .map(Letter::new)
                })
            }
        }
    }
}
