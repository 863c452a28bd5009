//! Chances as text.

use crate::eval::data::show_real;

/// A share of `whole`. What is only nearly impossible, or nearly certain, keeps the digits that
/// show it.
pub fn share(chance: f64, whole: f64, decimals: i32) -> String {
    let scale = 10f64.powi(decimals);
    let rounded = (chance * whole * scale).round() / scale;
    show_real(if rounded == 0.0 || rounded == whole {
        chance * whole
    } else {
        rounded
    })
}

pub fn percent(chance: f64, decimals: i32) -> String {
    share(chance, 100.0, decimals) + " %"
}
