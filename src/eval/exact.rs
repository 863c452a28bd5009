//! Calculations on numbers that a real cannot hold. Each is rounded once, at its end.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::Relaxed;

use super::data::Value;

/// From here on, some integers have no real equal to them.
pub const FIRST_GAP: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
/// One over an integer with more bits than this is nearer to 0 than to any other real.
const VANISHING_BITS: usize = 1100;

/// Whether its whole part has more digits than a real keeps, as `10^30 / 7` has and `1e20` has not.
pub fn has_made_up_digits(value: f64) -> bool {
    let digits = || format!("{:.0}", value.abs()).trim_end_matches('0').len();
    value.abs() >= FIRST_GAP && digits() > f64::DIGITS as usize
}

pub fn fraction(number: &Value) -> Relaxed {
    match number.big() {
        Some(integer) => integer.into_owned().into(),
        None => Relaxed::try_from(number.float().unwrap_or_default()).unwrap_or_default(),
    }
}

/// Infinite if it is too large.
pub fn nearest_real(value: &Relaxed) -> f64 {
    value.to_f64().value()
}

/// An integer's size, as a real that it is `2 ^ shift` times. The shift is even.
pub fn scaled_down(integer: &IBig) -> (f64, f64) {
    let size = integer.unsigned_abs();
    let shift = size.bit_len().saturating_sub(64) & !1;
    ((size >> shift).to_f64().value(), shift as f64)
}

/// `value * 2 ^ shift`, even if that power is no real by itself.
pub fn scaled_up(value: f64, shift: f64) -> f64 {
    let half = (shift / 2.0).floor();
    value * half.exp2() * (shift - half).exp2()
}

/// `base ^ exponent` as a real. It is not finite if there is none.
pub fn real_power(base: &Value, exponent: &Value) -> f64 {
    let (a, b) = (
        base.float().unwrap_or_default(),
        exponent.float().unwrap_or_default(),
    );
    if a < 0.0 && b.is_finite() && b.fract() != 0.0 {
        return f64::NAN;
    }
    let size = match (base.big(), exponent.big()) {
        (Some(base), Some(_)) if a.abs() > 1.0 => inverse_power(&base, -b),
        (Some(base), None) if a.is_infinite() => power_of_huge(&base, b),
        _ => a.abs().powf(b),
    };
    let is_odd = exponent.big().map_or(b % 2.0 != 0.0, |whole| whole.bit(0));
    if a < 0.0 && is_odd { -size } else { size }
}

/// `1 / |base| ^ factors`.
fn inverse_power(base: &IBig, factors: f64) -> f64 {
    let size = base.unsigned_abs();
    if factors * (size.bit_len() - 1) as f64 > VANISHING_BITS as f64 {
        return 0.0;
    }
    nearest_real(&Relaxed::from_parts(IBig::ONE, size.pow(factors as usize)))
}

fn power_of_huge(base: &IBig, exponent: f64) -> f64 {
    // Past this, the result is 0 or too large whatever the base.
    let exponent = exponent.clamp(-2.0, 2.0);
    let (size, shift) = scaled_down(base);
    let whole = (shift * exponent).floor();
    scaled_up(
        size.powf(exponent) * shift.mul_add(exponent, -whole).exp2(),
        whole,
    )
}

/// `value` without its last digits, of which a half rounds away from zero.
fn without_digits(value: &IBig, count: u64) -> IBig {
    // Three bits hold less than one digit.
    if count > value.bit_len() as u64 / 3 + 1 {
        return IBig::ZERO;
    }
    let unit = UBig::from(10u8).pow(count as usize);
    value.signum() * ((value.unsigned_abs() + (&unit >> 1)) / unit)
}

/// To tens, hundreds and so on.
pub fn round_integer(value: &IBig, zeros: u64) -> IBig {
    match without_digits(value, zeros) {
        kept if kept.is_zero() => kept,
        kept => kept * IBig::from(10).pow(zeros as usize),
    }
}

/// Rounds the shortest decimal that spells the real, so that 2.675 gives 2.68 as it does in class.
pub fn round_real(value: f64, places: i64) -> f64 {
    round_spelled(&value.to_string(), places).unwrap_or(value)
}

/// A half goes away from zero. `None` if the number has fewer decimals than that.
pub fn round_spelled(spelled: &str, places: i64) -> Option<f64> {
    let (whole, decimals) = spelled.split_once('.').unwrap_or((spelled, ""));
    let dropped = u64::try_from(decimals.len() as i128 - i128::from(places)).ok()?;
    let digits = format!("{whole}{decimals}").parse().unwrap_or_default();
    let rounded = format!(
        "{}e{}",
        without_digits(&digits, dropped),
        -i128::from(places)
    );
    rounded.parse().ok()
}
