//! Built-ins on numbers.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, Gcd};

use super::Site;
use crate::eval::arithmetic::finite;
use crate::eval::data::{Value, fuel, memory};
use crate::eval::exact;
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::numerals::parse_number;
use crate::eval::stop::Run;
use crate::eval::watcher::{Asked, Choice, Event};
use crate::source::Span;

/// The numbers that a function takes.
#[derive(Clone, Copy)]
pub enum Domain {
    All,
    NotNegative,
    Positive,
    WithinOne,
}

impl Machine<'_> {
    /// The first argument.
    fn operand(&self, site: &Site, value: &Value) -> Run<f64> {
        value
            .float()
            .ok_or_else(|| self.mismatch(wanted::A_NUMBER, value, site.arguments[0]))
    }

    pub(super) fn real_function(
        &self,
        site: &Site,
        value: &Value,
        domain: Domain,
        apply: fn(f64) -> f64,
    ) -> Run<Value> {
        let x = self.operand(site, value)?;
        let lacking = match domain {
            Domain::All => None,
            Domain::NotNegative => (x < 0.0).then_some(wanted::NOT_NEGATIVE),
            Domain::Positive => (x <= 0.0).then_some(wanted::POSITIVE),
            Domain::WithinOne => (x.abs() > 1.0).then_some(wanted::WITHIN_ONE),
        };
        if let Some(wanted) = lacking {
            return Err(messages::outside_domain(
                site.span,
                site.builtin.name(),
                self.brief(value),
                wanted,
            )
            .into());
        }
        if value.is_infinity() {
            return Err(self.mismatch(wanted::FINITE, value, site.span));
        } else if x.is_infinite() {
            return Err(messages::integer_beyond_reals(site.span, self.brief(value)).into());
        }
        finite(apply(x), site.span)
    }

    /// `sin`, `cos` or `tan`, for which the nearest real is no use in place of an integer.
    pub(super) fn periodic(&self, site: &Site, value: &Value, apply: fn(f64) -> f64) -> Run<Value> {
        let x = self.operand(site, value)?;
        if x.is_finite()
            && value
                .big()
                .is_some_and(|integer| Value::whole_part(x).big() != Some(integer))
        {
            return Err(messages::integer_beyond_reals(site.span, self.brief(value)).into());
        }
        self.real_function(site, value, Domain::All, apply)
    }

    pub(super) fn square_root(&self, site: &Site, value: &Value) -> Run<Value> {
        match beyond_reals(value) {
            Some((size, shift)) => finite(exact::scaled_up(size.sqrt(), shift / 2.0), site.span),
            None => self.real_function(site, value, Domain::NotNegative, f64::sqrt),
        }
    }

    pub(super) fn logarithm(
        &self,
        site: &Site,
        value: &Value,
        apply: fn(f64) -> f64,
    ) -> Run<Value> {
        match beyond_reals(value) {
            Some((size, shift)) => finite(apply(size) + shift * apply(2.0), site.span),
            None => self.real_function(site, value, Domain::Positive, apply),
        }
    }

    pub(super) fn absolute(&self, site: &Site, value: &Value) -> Run<Value> {
        match value.big() {
            Some(integer) => {
                memory::reserve(value.size(), site.span)?;
                Ok(integer.into_owned().abs().into())
            }
            None => Ok(Value::real(self.operand(site, value)?.abs())),
        }
    }

    pub(super) fn rounded(
        &mut self,
        site: &Site,
        value: &Value,
        rounding: fn(f64) -> f64,
    ) -> Run<Value> {
        match value {
            Value::Int(_) | Value::Big(_) => Ok(value.clone()),
            _ => self.rounded_to_whole(self.operand(site, value)?, rounding, site.span),
        }
    }

    pub(super) fn with_decimals(
        &mut self,
        site: &Site,
        value: &Value,
        places: &Value,
    ) -> Run<Value> {
        let x = self.operand(site, value)?;
        let places = self.small_integer(places, site.arguments[1])?;
        match value.big() {
            Some(_) if places >= 0 => Ok(value.clone()),
            Some(integer) => {
                fuel::spend(3 * fuel::of_product(integer.bit_len()), site.span)?;
                Ok(exact::round_integer(&integer, places.unsigned_abs()).into())
            }
            None => finite(exact::round_real(x, places), site.span),
        }
    }

    /// A real with so many digits in all. Any other value stays as it is.
    pub(super) fn with_digits(&mut self, site: &Site, value: &Value, digits: &Value) -> Run<Value> {
        let Value::Real(real) = value else {
            return Ok(value.clone());
        };
        let decimals = self.count(digits, site.span)?.saturating_sub(1);
        Ok(Value::real(
            format!("{:.decimals$e}", real.get())
                .parse()
                .unwrap_or(real.get()),
        ))
    }

    /// It has the sign of the dividend, and reals have one too.
    pub(super) fn signed_remainder(
        &mut self,
        site: &Site,
        left: &Value,
        right: &Value,
    ) -> Run<Value> {
        let (a, b) = (self.operand(site, left)?, self.operand(site, right)?);
        if b == 0.0 {
            return Err(messages::division_by_zero(site.span).into());
        }
        let (Some(dividend), Some(divisor)) = (left.big(), right.big()) else {
            return finite(a % b, site.span);
        };
        fuel::spend(fuel::of_product(dividend.bit_len()), site.span)?;
        Ok((&*dividend % &*divisor).into())
    }

    pub(super) fn extreme(
        &mut self,
        site: &Site,
        values: &[Value],
        better: Ordering,
    ) -> Run<Value> {
        let candidates = match values {
            [whole @ (Value::Array(_) | Value::Set(_) | Value::Tuple(_))] => {
                self.items(whole, site.arguments[0])?
            }
            _ => values.into(),
        };
        fuel::spend(candidates.len(), site.span)?;
        let mut best = candidates
            .first()
            .ok_or_else(|| messages::empty(site.span, self.text_at(site.arguments[0])))?;
        for candidate in &candidates[1..] {
            if self.order(candidate, best, site.span)? == better {
                best = candidate;
            }
        }
        Ok(best.clone())
    }

    pub(super) fn random(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let span = site.span;
        let bounds = match values {
            [] => None,
            [count] => Some((0, self.small_integer(count, span)?.saturating_sub(1))),
            [low, high, ..] => Some((
                self.small_integer(low, span)?,
                self.small_integer(high, span)?,
            )),
        };
        if let Some((low, high)) = bounds.filter(|(low, high)| low > high) {
            return Err(messages::empty_draw(span, low, high).into());
        }
        match bounds {
            Some((low, high)) => self.draw(low, high, span).map(Value::Int),
            None => {
                self.emit(Event::Choice(Choice::new(Asked::Draw, span)))?;
                self.world().draws().draw_real(span).map(Value::real)
            }
        }
    }

    pub(super) fn random_between(&mut self, site: &Site, a: &Value, b: &Value) -> Run<Value> {
        let (a, b) = (
            self.small_integer(a, site.span)?,
            self.small_integer(b, site.span)?,
        );
        self.draw(a.min(b), a.max(b), site.span).map(Value::Int)
    }

    pub(super) fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        self.emit(Event::Choice(Choice::new(Asked::Draw, span)))?;
        self.world().draws().draw(low, high, span)
    }

    pub(super) fn gcd(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let a = self.whole(values[0].clone(), site.arguments[0])?;
        let b = self.whole(values[1].clone(), site.arguments[1])?;
        let (a, b) = (a.big().unwrap_or_default(), b.big().unwrap_or_default());
        if a.is_zero() && b.is_zero() {
            return Ok(Value::Int(0));
        }
        fuel::spend(
            4 * fuel::of_product(a.bit_len().max(b.bit_len())),
            site.span,
        )?;
        Ok(IBig::from((&*a).gcd(&*b)).into())
    }

    /// The text of a number, with exactly so many decimals.
    pub(super) fn decimals(&mut self, site: &Site, value: &Value, places: &Value) -> Run<Value> {
        let count = self.count(places, site.arguments[1])?;
        memory::reserve(count.saturating_mul(2 * size_of::<char>()), site.span)?;
        let spelled = match self.with_decimals(site, value, places)? {
            Value::Real(real) => (real.get() + 0.0).to_string(),
            integer => self.shown(&integer, site.span)?.into_iter().collect(),
        };
        let (whole, decimals) = spelled.split_once('.').unwrap_or((&spelled, ""));
        let (point, zeros) = (
            if count > 0 { "." } else { "" },
            "0".repeat(count.saturating_sub(decimals.len())),
        );
        Ok(Value::text(&[whole, point, decimals, &zeros].concat()))
    }

    pub(super) fn as_number(&mut self, site: &Site, value: &Value) -> Run<Value> {
        fuel::check(site.span)?;
        if let Some(text) = value.string() {
            return parse_number(&text)
                .ok_or_else(|| messages::not_a_number(site.span, self.brief(value)).into());
        }
        match value {
            Value::True => Ok(Value::Int(1)),
            Value::False => Ok(Value::Int(0)),
            Value::Enumerated(member) => Ok(Value::Int(member.rank().into())),
            _ if value.is_number() => Ok(value.clone()),
            _ => Err(self.mismatch(wanted::A_NUMBER_OR_TEXT, value, site.arguments[0])),
        }
    }

    pub(super) fn as_integer(&mut self, site: &Site, value: &Value) -> Run<Value> {
        Ok(match self.as_number(site, value)? {
            Value::Real(real) => self.rounded_to_whole(real.get(), f64::trunc, site.span)?,
            integer => integer,
        })
    }

    pub(super) fn as_real(&mut self, site: &Site, value: &Value) -> Run<Value> {
        finite(
            self.as_number(site, value)?.float().unwrap_or_default(),
            site.span,
        )
    }
}

/// A positive integer that is too large for a real, scaled down to one.
fn beyond_reals(value: &Value) -> Option<(f64, f64)> {
    let integer = value
        .big()
        .filter(|_| value.float() == Some(f64::INFINITY))?;
    Some(exact::scaled_down(&integer))
}
