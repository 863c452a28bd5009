//! Built-ins on numbers.

use std::cmp::Ordering;

use dashu_int::ops::Abs;

use super::Site;
use crate::eval::arithmetic::{finite, integer_of, parse_number};
use crate::eval::data::Value;
use crate::eval::machine::Machine;
use crate::eval::messages::{self, wanted};
use crate::eval::stop::Run;
use crate::eval::watcher::{Choice, Event};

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
        // An integer too large for a real is an overflow, whatever the function would make of it.
        finite(if x.is_infinite() { x } else { apply(x) }, site.span)
    }

    pub(super) fn absolute(&self, site: &Site, value: &Value) -> Run<Value> {
        match value.big() {
            Some(integer) => Ok(integer.into_owned().abs().into()),
            None => self.real_function(site, value, Domain::All, f64::abs),
        }
    }

    pub(super) fn rounded(
        &self,
        site: &Site,
        value: &Value,
        rounding: fn(f64) -> f64,
    ) -> Run<Value> {
        match value {
            Value::Int(_) | Value::Big(_) => Ok(value.clone()),
            _ => Ok(integer_of(rounding(self.operand(site, value)?))),
        }
    }

    /// Rounds the number as it is printed, so that 2.675 gives 2.68 as it does in class.
    pub(super) fn with_decimals(
        &mut self,
        site: &Site,
        value: &Value,
        places: &Value,
    ) -> Run<Value> {
        let x = self.operand(site, value)?;
        let places = self
            .small_integer(places, site.arguments[1])?
            .clamp(-300, 300);

        let shifted: f64 = format!("{x}e{places}").parse().unwrap_or(f64::INFINITY);
        let is_already_whole = places >= 0 && value.big().is_some();
        let has_no_digit_to_drop = shifted.abs() > 1e17;
        if is_already_whole || has_no_digit_to_drop {
            return Ok(value.clone());
        }
        finite(
            format!("{}e{}", shifted.round(), -places)
                .parse()
                .unwrap_or(x),
            site.span,
        )
    }

    pub(super) fn extreme(
        &mut self,
        site: &Site,
        values: &[Value],
        better: Ordering,
    ) -> Run<Value> {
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

        let mut best = *candidates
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
        self.emit(Event::Choice(Choice {
            span,
            overwritten: None,
            may_end: false,
        }))?;
        match bounds {
            Some((low, high)) => self.world().draw(low, high, span).map(Value::Int),
            None => self.world().draw_real(span).map(Value::real),
        }
    }

    pub(super) fn as_number(&mut self, site: &Site, value: &Value) -> Run<Value> {
        self.charge(value.size());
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
            Value::Real(real) => integer_of(real.get()),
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
