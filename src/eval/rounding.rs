//! What binary reals do to decimal numbers: 0.1 + 0.2 is a little more than 0.3. `=` and `ent`
//! stay exact and warn of it, while the counter of a `pour` makes up for it.

/// Beyond this distance from a whole number, no rounding error is suspected.
pub const WIDEST_SLIP: f64 = 1e-6;

/// Whether two different reals would print the same, or nearly.
#[inline(always)]
pub fn differ_by_rounding(a: f64, b: f64) -> bool {
    let gap = || (a - b).abs();
    // `0.1 + 0.2` and `0.3`.
    let is_small_beside_them = || gap() <= 1e-12 * a.abs().max(b.abs());
    // `0.1 + 0.2 - 0.3` and `0`.
    let is_nearly_zero = || (a == 0.0 || b == 0.0) && gap() < 1e-15;
    a != b && gap().is_finite() && (is_small_beside_them() || is_nearly_zero())
}

/// The real that `x` looks like, if `rounding` gives it another whole number: `4.35 * 100` looks
/// like 435, and its whole part is 434.
pub fn look_alike(x: f64, rounding: fn(f64) -> f64) -> Option<f64> {
    let shown = (2.0 * x).round() / 2.0;
    let is_near = (x - shown).abs() < WIDEST_SLIP && differ_by_rounding(x, shown);
    (is_near && rounding(x) != rounding(shown)).then_some(shown)
}

/// Whether a counter that moves by `step` is at its last bound, but for rounding. The error grows
/// with the number of `rounds` that may each have added one.
pub fn has_reached(counter: f64, last: f64, step: f64, rounds: f64) -> bool {
    let slack = 1e-9 * step.abs() + 4.0 * f64::EPSILON * last.abs() * rounds;
    (counter - last).abs() <= slack.min(step.abs() / 100.0)
}

/// `counter + step`. It is the decimal number, or the last bound, that it misses only by rounding,
/// so that errors do not pile up.
pub fn next_count(counter: f64, step: f64, last: f64) -> f64 {
    let (sum, size) = (counter + step, counter.abs().max(step.abs()));
    // Powers of ten are exact up to 1e22.
    let mut scale = 1.0;
    while scale < 1e22 && size * scale < 1e12 {
        scale *= 10.0;
    }
    let decimal = (sum * scale + 0.5).floor() / scale;
    let next = match (decimal - sum).abs() <= 2.0 * f64::EPSILON * size {
        true => decimal,
        false => sum,
    };
    match has_reached(next, last, step, (last / step).abs().max(1.0)) {
        true => last,
        false => next,
    }
}
