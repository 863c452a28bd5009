//! Built-ins on numbers.

use std::cmp::Ordering;

use dashu_int::ops::Abs;

use super::Site;
use crate::eval::arithmetic::{finite, integer_of, parse_number};
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::eval::messages;
use crate::eval::stop::Run;
use crate::eval::world::{Choice, Event};
use crate::resolve::builtins::Builtin;

impl Machine<'_> {
    pub(super) fn mathematical(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let (value, span) = (&values[0], site.span);
        let x = value.float().ok_or_else(|| self.mismatch("un nombre", value, site.arguments[0]))?;
        let outside = |this: &Self, domain| {
            Err(messages::outside_domain(span, site.builtin.name(), this.brief(value), domain).into())
        };
        let result = match (site.builtin, value.big()) {
            (Builtin::Round, _) if values.len() == 2 => return self.round_to(value, &values[1], site),
            (Builtin::Abs, Some(integer)) => return Ok(integer.into_owned().abs().into()),
            (Builtin::Floor | Builtin::Ceil | Builtin::Round, Some(_)) => return Ok(value.clone()),
            (Builtin::Floor, _) => return Ok(integer_of(x.floor())),
            (Builtin::Ceil, _) => return Ok(integer_of(x.ceil())),
            (Builtin::Round, _) => return Ok(integer_of(x.round())),
            (Builtin::Sqrt, _) if x < 0.0 => return outside(self, "un nombre positif ou nul"),
            (Builtin::Ln | Builtin::Log10, _) if x <= 0.0 => {
                return outside(self, "un nombre strictement positif");
            }
            (Builtin::Asin | Builtin::Acos, _) if x.abs() > 1.0 => {
                return outside(self, "un nombre entre -1 et 1");
            }
            _ if x.is_infinite() => x,
            (Builtin::Abs, _) => x.abs(),
            (Builtin::Sqrt, _) => x.sqrt(),
            (Builtin::Sin, _) => x.sin(),
            (Builtin::Cos, _) => x.cos(),
            (Builtin::Tan, _) => x.tan(),
            (Builtin::Asin, _) => x.asin(),
            (Builtin::Acos, _) => x.acos(),
            (Builtin::Atan, _) => x.atan(),
            (Builtin::Ln, _) => x.ln(),
            (Builtin::Log10, _) => x.log10(),
            _ => x.exp(),
        };
        finite(result, span)
    }

    /// Rounds the number as it is printed, so that 2.675 gives 2.68 as it does in class.
    fn round_to(&mut self, value: &Value, places: &Value, site: &Site) -> Run<Value> {
        let places = self.small_integer(places, site.arguments[1])?.clamp(-300, 300);
        let x = value.float().unwrap_or_default();
        let shifted: f64 = format!("{x}e{places}").parse().unwrap_or(f64::INFINITY);
        if places >= 0 && value.big().is_some() || shifted.abs() > 1e17 {
            return Ok(value.clone());
        }
        finite(format!("{}e{}", shifted.round(), -places).parse().unwrap_or(x), site.span)
    }

    pub(super) fn extreme(&mut self, site: &Site, values: &[Value]) -> Run<Value> {
        let candidates: Vec<&Value> = match values {
            [Value::Array(array)] => array.used_cells().collect(),
            _ => values.iter().collect(),
        };
        self.charge(candidates.len());
        if candidates.iter().any(|value| value.is_unset()) {
            return Err(messages::partly_unset(
                site.span,
                self.text_at(site.arguments[0]),
                self.brief(&values[0]),
            )
            .into());
        }
        let better = if site.builtin == Builtin::Min { Ordering::Less } else { Ordering::Greater };
        let mut best =
            *candidates.first().ok_or_else(|| messages::empty(site.span, self.text_at(site.arguments[0])))?;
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
            [low, high, ..] => Some((self.small_integer(low, span)?, self.small_integer(high, span)?)),
        };
        if let Some((low, high)) = bounds.filter(|(low, high)| low > high) {
            return Err(messages::empty_draw(span, low, high).into());
        }
        self.emit(Event::Choice(Choice { span, overwritten: None, may_end: false }))?;
        match bounds {
            Some((low, high)) => self.world.draw(low, high, span).map(Value::Int),
            None => self.world.draw_real(span).map(Value::real),
        }
    }

    pub(super) fn convert_to_number(&mut self, site: &Site, value: &Value) -> Run<Value> {
        self.charge(value.size());
        let number = match (value, value.string()) {
            (_, Some(text)) => {
                parse_number(&text).ok_or_else(|| messages::not_a_number(site.span, self.brief(value)))?
            }
            (Value::True | Value::False, _) => Value::Int(matches!(value, Value::True).into()),
            (Value::Enumerated(member), _) => Value::Int(member.rank().into()),
            _ if value.is_number() => value.clone(),
            _ => return Err(self.mismatch("un nombre ou un texte", value, site.arguments[0])),
        };
        match (site.builtin, &number) {
            (Builtin::ToInteger, Value::Real(real)) => Ok(integer_of(real.get())),
            (Builtin::ToReal, _) => finite(number.float().unwrap_or_default(), site.span),
            _ => Ok(number),
        }
    }
}
