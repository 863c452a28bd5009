//! Numbers as AlgoBox's JavaScript rounds and shows them.

use super::Site;
use crate::eval::arithmetic::finite;
use crate::eval::data::Value;
use crate::eval::exact::round_spelled;
use crate::eval::machine::Machine;
use crate::eval::stop::Run;

/// JavaScript refuses more decimals than this.
const MOST_DECIMALS: i64 = 100;

/// Rounds the real's exact value, so that 2.675, which is a little less, gives 2.67.
fn to_fixed(value: f64, places: i64) -> f64 {
    // With so many digits, only a true half looks like one.
    let digits = 2 * places.max(0) as usize + 30;
    round_spelled(&format!("{value:.digits$}"), places).unwrap_or(value)
}

fn exponent(value: f64) -> i64 {
    let spelled = format!("{value:e}");
    let exponent = spelled
        .split_once('e')
        .and_then(|(_, power)| power.parse().ok());
    exponent.unwrap_or(0)
}

/// As `toPrecision` spells it, without the last zeros.
fn to_precision(value: f64, digits: i64) -> String {
    let rounded = to_fixed(value, digits - 1 - exponent(value)) + 0.0;
    match exponent(rounded) {
        ..-6 => format!("{rounded:e}"),
        power if power >= digits => format!("{rounded:e}").replace('e', "e+"),
        _ => rounded.to_string(),
    }
}

impl Machine<'_> {
    pub(super) fn fixed(&mut self, site: &Site, value: &Value, places: &Value) -> Run<Value> {
        let Value::Real(real) = value else {
            return self.with_decimals(site, value, places);
        };
        let places = self.small_integer(places, site.arguments[1])?;
        finite(to_fixed(real.get(), places.min(MOST_DECIMALS)), site.span)
    }

    /// The text of a number. Any other value stays as it is.
    pub(super) fn shown_by_algobox(
        &mut self,
        site: &Site,
        value: &Value,
        digits: &Value,
    ) -> Run<Value> {
        let digits = self.small_integer(digits, site.span)?;
        Ok(match value.float().filter(|number| number.is_finite()) {
            Some(number) => Value::text(&to_precision(number, digits)),
            None => value.clone(),
        })
    }
}
