//! Arithmetic on any numbers.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRemEuclid, UnsignedAbs};
use dashu_ratio::Relaxed;

use super::data::{Array, Value, fuel, memory, show_real};
use super::exact::{self, fraction, nearest_real};
use super::machine::Machine;
use super::messages::{self, wanted};
use super::rounding::{look_alike, next_count};
use super::stop::Run;
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::Arith;

/// `None` when the result is not a small integer, or is an error.
#[inline(always)]
pub fn small(op: Arith, a: i64, b: i64) -> Option<i64> {
    match op {
        Arith::Add => a.checked_add(b),
        Arith::Sub => a.checked_sub(b),
        Arith::Mul => a.checked_mul(b),
        Arith::Div => a.checked_div_euclid(b),
        Arith::Mod => a.checked_rem_euclid(b),
        Arith::Divide => a.checked_rem(b).filter(|rest| *rest == 0).map(|_| a / b),
        Arith::Pow => a.checked_pow(b.try_into().ok()?),
    }
}

/// Not finite when the result is an error, or when the operation is on integers only.
#[inline(always)]
pub fn on_reals(op: Arith, a: f64, b: f64) -> f64 {
    match op {
        Arith::Add => a + b,
        Arith::Sub => a - b,
        Arith::Mul => a * b,
        Arith::Divide => a / b,
        Arith::Pow => a.powf(b),
        Arith::Div | Arith::Mod => f64::NAN,
    }
}

pub fn finite(value: f64, span: Span) -> Run<Value> {
    match value {
        _ if value.is_finite() => Ok(Value::real(value)),
        _ if value.is_nan() => Err(messages::no_real_result(span).into()),
        _ => Err(messages::real_overflow(span).into()),
    }
}

impl Machine<'_> {
    /// `arithmetic`, without a call for small integers or for two reals.
    #[inline(always)]
    pub fn calculate(&mut self, op: Arith, left: Value, right: Value, span: Span) -> Run<Value> {
        if let (&Value::Int(a), &Value::Int(b)) = (&left, &right)
            && let Some(result) = small(op, a, b)
        {
            std::mem::forget((left, right));
            return Ok(Value::Int(result));
        }
        if let (&Value::Real(a), &Value::Real(b)) = (&left, &right)
            && let result = on_reals(op, a.get(), b.get())
            && result.is_finite()
        {
            std::mem::forget((left, right));
            return Ok(Value::real(result));
        }
        self.arithmetic(op, left, right, span)
    }

    pub fn arithmetic(&mut self, op: Arith, left: Value, right: Value, span: Span) -> Run<Value> {
        match (op, &left, &right) {
            _ if left.is_number() && right.is_number() => {}
            (Arith::Add, ..) if left.is_text() || right.is_text() => {
                return self.joined(left, right, span);
            }
            (Arith::Sub, Value::Set(_), Value::Set(_)) => {
                return self.sifted([&left, &right], false, span);
            }
            (Arith::Add, Value::Array(first), Value::Array(second)) => {
                let (first, second) = (first.clone(), second.clone());
                drop((left, right));
                return Ok(Value::Array(Array::sum(first, second, span)?));
            }
            _ => {
                let culprit = if left.is_number() { &right } else { &left };
                return Err(self.mismatch(wanted::A_NUMBER, culprit, span));
            }
        }
        let (left, right) = match op {
            Arith::Div | Arith::Mod => (self.whole(left, span)?, self.whole(right, span)?),
            _ => (left, right),
        };
        let (a, b) = (
            left.float().unwrap_or_default(),
            right.float().unwrap_or_default(),
        );
        let divides_by_zero = match op {
            Arith::Divide | Arith::Div | Arith::Mod => b == 0.0,
            // `0 ^ -1`
            Arith::Pow => a == 0.0 && b < 0.0,
            Arith::Add | Arith::Sub | Arith::Mul => false,
        };
        if divides_by_zero {
            return Err(messages::division_by_zero(span).into());
        }

        if left.is_infinity() || right.is_infinity() {
            let result = on_reals(op, a, b);
            return if result.is_nan() {
                Err(messages::undetermined(span).into())
            } else {
                Ok(Value::real(result))
            };
        }
        let is_beyond_reals = a.is_infinite() || b.is_infinite();
        fuel::check(span)?;
        let real = match (op, left.big(), right.big()) {
            (_, Some(first), Some(second)) if op != Arith::Pow || b >= 0.0 => {
                return self.on_integers(op, &first, &second, span);
            }
            (Arith::Pow, ..) => exact::real_power(&left, &right),
            (Arith::Mul, ..) if is_beyond_reals => {
                nearest_real(&(fraction(&left) * fraction(&right)))
            }
            (Arith::Divide, ..) if is_beyond_reals => {
                nearest_real(&(fraction(&left) / fraction(&right)))
            }
            (Arith::Add, ..) if is_beyond_reals => {
                nearest_real(&(fraction(&left) + fraction(&right)))
            }
            (Arith::Sub, ..) if is_beyond_reals => {
                nearest_real(&(fraction(&left) - fraction(&right)))
            }
            _ => on_reals(op, a, b),
        };
        finite(real, span)
    }

    fn on_integers(&mut self, op: Arith, a: &IBig, b: &IBig, span: Span) -> Run<Value> {
        let too_large = || Err(messages::integer_overflow(span, limits::INTEGER_DIGITS).into());
        if matches!(op, Arith::Div | Arith::Mod | Arith::Divide) {
            fuel::spend(fuel::of_product(a.bit_len()), span)?;
        }
        let result = match op {
            Arith::Add => a + b,
            Arith::Sub => a - b,
            Arith::Mul if a.bit_len() + b.bit_len() > limits::INTEGER_BITS + 1 => {
                return too_large();
            }
            Arith::Mul => a * b,
            Arith::Div => a.div_rem_euclid(b).0,
            Arith::Mod => a.div_rem_euclid(b).1.into(),
            Arith::Divide => match a.div_rem_euclid(b) {
                (quotient, rest) if rest.is_zero() => quotient,
                _ => {
                    return finite(
                        nearest_real(&Relaxed::from_parts_signed(a.clone(), b.clone())),
                        span,
                    );
                }
            },
            Arith::Pow => match power(a, b) {
                Some(result) => result,
                None => return too_large(),
            },
        };
        if result.bit_len() > limits::INTEGER_BITS {
            return too_large();
        }
        if matches!(op, Arith::Mul | Arith::Pow) {
            fuel::charge(fuel::of_product(result.bit_len()));
        }
        memory::reserve(result.bit_len() / 8, span)?;
        Ok(result.into())
    }

    /// Where a whole number is needed: a fraction is cut, with a warning.
    pub fn whole(&mut self, value: Value, span: Span) -> Run<Value> {
        match value {
            Value::Int(_) | Value::Big(_) => Ok(value),
            Value::Real(real) => {
                let whole = self.rounded_to_whole(real.get(), f64::trunc, span)?;
                if real.get().fract() != 0.0 && look_alike(real.get(), f64::trunc).is_none() {
                    self.warn(span, "fraction", |this| {
                        messages::fraction_cut(span, this.brief(&value), this.brief(&whole))
                    });
                }
                Ok(whole)
            }
            _ => Err(self.mismatch(wanted::AN_INTEGER, &value, span)),
        }
    }

    /// `counter + step`, for a loop that ends at `last`.
    pub fn next_count(
        &mut self,
        counter: &Value,
        step: &Value,
        last: &Value,
        span: Span,
    ) -> Run<Value> {
        let next = self.calculate(Arith::Add, counter.clone(), step.clone(), span)?;
        Ok(match (&next, counter.float(), step.float(), last.float()) {
            (Value::Real(sum), Some(counter), Some(step), Some(last)) if sum.get().is_finite() => {
                Value::real(next_count(counter, step, last))
            }
            _ => next,
        })
    }

    /// It warns if the result is due to a rounding error, or if its last digits mean nothing.
    pub fn rounded_to_whole(
        &mut self,
        real: f64,
        rounding: fn(f64) -> f64,
        span: Span,
    ) -> Run<Value> {
        if let Some(shown) = look_alike(real, rounding) {
            self.warn(span, "rounding", |_| {
                messages::rounded_by_error(
                    span,
                    format!("{real:?}"),
                    show_real(shown),
                    show_real(rounding(real)),
                )
            });
        }
        let real = rounding(real);
        if real.is_infinite() {
            return Err(messages::infinity_as_integer(span).into());
        }
        if exact::has_made_up_digits(real) {
            self.warn(span, "digits", |_| {
                messages::made_up_digits(span, show_real(real))
            });
        }
        Ok(Value::whole_part(real))
    }

    /// A whole number for an index or a size. One too large for that is out of any bounds anyway.
    #[inline]
    pub fn small_integer(&mut self, value: &Value, span: Span) -> Run<i64> {
        match *value {
            Value::Int(small) => Ok(small),
            _ => self.cut_to_small_integer(value, span),
        }
    }

    #[cold]
    fn cut_to_small_integer(&mut self, value: &Value, span: Span) -> Run<i64> {
        match self.whole(value.clone(), span)? {
            Value::Int(small) => Ok(small),
            big => Err(messages::too_large_here(span, self.brief(&big)).into()),
        }
    }

    pub fn exclusive_or(&mut self, left: &Value, right: &Value, span: Span) -> Run<Value> {
        match (left, right) {
            (Value::True | Value::False, Value::True | Value::False) => {
                Ok((matches!(left, Value::True) != matches!(right, Value::True)).into())
            }
            (Value::True | Value::False, other) => {
                Err(self.mismatch(wanted::A_BOOLEAN, other, span))
            }
            _ => {
                let (left, right) = (
                    self.whole(left.clone(), span)?,
                    self.whole(right.clone(), span)?,
                );
                memory::reserve(left.size().max(right.size()), span)?;
                Ok((&*left.big().unwrap_or_default() ^ &*right.big().unwrap_or_default()).into())
            }
        }
    }
}

/// `None` if it would be too large. The exponent is not negative.
fn power(base: &IBig, exponent: &IBig) -> Option<IBig> {
    let base_bits = base.unsigned_abs().bit_len();
    // A power of 0, 1 or -1 depends only on whether the exponent is zero, odd or even.
    if base_bits <= 1 {
        let one_or_two = 2 - usize::from(exponent.bit(0));
        return Some(base.pow(if exponent.is_zero() { 0 } else { one_or_two }));
    }
    let bits_a_factor = base.to_f64().value().abs().log2().min(base_bits as f64);
    let factors = usize::try_from(exponent).ok()?;
    let fits = factors as f64 * bits_a_factor <= limits::INTEGER_BITS as f64;
    fits.then(|| base.pow(factors))
}
