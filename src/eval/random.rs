//! Draws that a seed replays on every machine and in every release. Tests pin their values.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Draws, Run};
use crate::source::Span;

#[derive(Clone)]
pub struct Dice {
    generator: Xoshiro256PlusPlus,
    pub seed: u64,
    pub used: bool,
}

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            seed,
            used: false,
        }
    }

    /// rand's own way to draw from a range changes between its versions, so the way is fixed here:
    /// the remainder of the first number that does not fall in the last, incomplete lap.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(high.abs_diff(low)) + 1;
        let whole_laps = (1 << 64) - (1 << 64) % count;
        loop {
            let drawn = u128::from(self.next());
            if drawn < whole_laps {
                return low.wrapping_add((drawn % count) as i64);
            }
        }
    }

    /// In [0, 1), from the top 53 bits.
    pub fn real(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn next(&mut self) -> u64 {
        self.used = true;
        self.generator.next_u64()
    }
}

impl Draws for Dice {
    fn draw(&mut self, low: i64, high: i64, _: Span) -> Run<i64> {
        Ok(self.between(low, high))
    }

    fn draw_real(&mut self, _: Span) -> Run<f64> {
        Ok(self.real())
    }
}
