//! The fast paths of built-ins and of the rarer operators, which cost a call.

use super::forms::{Fast, FastPlace, Form, IntegerForm, LetterForm, NumberForm};
use super::guess::Guess;
use super::operands::{Boxed, Operand};
use super::places::Place;
use super::shapes::leaf;
use super::small::{Calculable, Number, Small};
use crate::eval::compare::Accepted;
use crate::eval::compile::Compiler;
use crate::eval::data::{Letter, Real, Value, offset};
use crate::eval::exact::FIRST_GAP;
use crate::eval::rounding::WIDEST_SLIP;

impl Compiler<'_> {
    pub(super) fn number_function(self, form: &NumberForm) -> Boxed<Number> {
        let number = |part| self.boxed::<Number>(part);
        match form {
            NumberForm::Integer(form) => self
                .whole_function(form)
                .then(|value| Some(Number::Int(value))),
            NumberForm::Real(apply, only) => self.real_function(*apply, only).then(Number::real),
            &NumberForm::Arith(op, ref left, ref right) => {
                number(left).with(number(right), move |a, b| a.calculate(op, b))
            }
            NumberForm::Negate(only) => number(only).then(|x| match x {
                Number::Int(value) => value.checked_neg().map(Number::Int),
                Number::Real(real) => Some(Number::Real(Real::new(-real.get()))),
            }),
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

    /// It is `None` for a function that is better worked out on any numbers.
    pub(super) fn integer_function(self, fast: &Fast) -> Option<Boxed<i64>> {
        let Form::Number(form) = fast.form() else {
            return None;
        };
        Some(match form {
            NumberForm::Integer(form) => self.whole_function(form),
            _ if self.guess(fast.expr()) != Guess::Int => return None,
            NumberForm::Negate(only) => leaf!(self, i64, only, [local], |only| {
                Boxed::computed(move |view| i64::checked_neg(only.get(view)?))
            }),
            NumberForm::Abs(only) => self.boxed(only).then(i64::checked_abs),
            NumberForm::Extreme(better, first, second) => {
                let (replaces, second) = (Accepted::by(*better), self.boxed::<i64>(second));
                leaf!(self, i64, first, [local], |first| Boxed::computed(
                    move |view| {
                        let (a, b) = (first.get(view)?, second.get(view)?);
                        Some(if b.compare(replaces, a)? { b } else { a })
                    }
                ))
            }
            NumberForm::Arith(..) | NumberForm::Real(..) => return None,
        })
    }

    fn whole_function(self, form: &IntegerForm) -> Boxed<i64> {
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
        fn of(place: impl Place) -> Boxed<i64> {
            Boxed::computed(move |view| match place.read(view)? {
                Value::Array(array) => Some(array.length() as i64),
                Value::Text(text) => Some(text.chars().len() as i64),
                Value::Char(_) => Some(1),
                Value::Dictionary(table) | Value::Set(table) => Some(table.len() as i64),
                _ => None,
            })
        }
        match whole.expr().as_var() {
            Some(var) => of(self.variable(var)),
            None => of(self.boxed_place(whole)),
        }
    }

    pub(super) fn has_key(self, key: &Fast, whole: &FastPlace) -> Boxed<bool> {
        let (key, whole) = (self.key(key), self.boxed_place(whole));
        Boxed::computed(move |view| match whole.read(view)? {
            Value::Dictionary(table) | Value::Set(table) => {
                Some(table.look_up(&key.get(view)?).is_some())
            }
            _ => None,
        })
    }

    pub(super) fn letter_function(self, form: &LetterForm) -> Boxed<Letter> {
        match form {
            LetterForm::FromCode(code) => self
                .boxed::<i64>(code)
                .then(|code| char::from_u32(code.try_into().ok()?).map(Letter::new)),
            LetterForm::At(text, start) => {
                let (text, start) = (self.boxed_place(text), self.boxed::<i64>(start));
                Boxed::computed(move |view| {
                    let Value::Text(text) = text.read(view)? else {
                        return None;
                    };
                    text.chars()
                        .get(offset(start.get(view)?, 1)?)
                        .copied()
                        .map(Letter::new)
                })
            }
        }
    }
}
