//! The endings of many games, counted in any order.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};
use crate::tools::check::Place;

/// The normal quantile for 95%.
const CONFIDENCE: f64 = 1.96;

/// What some games gave.
#[derive(Default)]
pub struct Tally {
    pub(super) games: u64,
    pub(super) endings: BTreeMap<String, u64>,
    errors: BTreeMap<(Span, &'static str), Met>,
    warnings: BTreeMap<Span, Met>,
    pub(super) has_sampled: bool,
    pub(super) has_solved: bool,
}

/// An error or a warning, as the game of the lowest number met it.
struct Met {
    game: u64,
    diagnostic: Diagnostic,
    count: u64,
}

impl Met {
    fn once(game: u64, diagnostic: Diagnostic) -> Met {
        Met {
            game,
            diagnostic,
            count: 1,
        }
    }

    fn add_to<K: Ord>(self, all: &mut BTreeMap<K, Met>, key: K) {
        let merged = match all.remove(&key) {
            Some(known) => Met {
                count: known.count + self.count,
                ..std::cmp::min_by_key(known, self, |met| met.game)
            },
            None => self,
        };
        all.insert(key, merged);
    }
}

#[derive(Serialize)]
pub struct Simulation {
    pub games: u64,
    pub seed: u64,
    /// The most frequent first.
    pub endings: Vec<Share>,
    pub errors: Vec<Mishap>,
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
    #[serde(skip)]
    pub has_sampled: bool,
    #[serde(skip)]
    pub has_solved: bool,
}

#[derive(Serialize)]
pub struct Share {
    /// The last that was written.
    pub line: String,
    pub count: u64,
}

#[derive(Serialize)]
pub struct Mishap {
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
    pub count: u64,
    #[serde(skip)]
    pub error: Diagnostic,
}

impl Simulation {
    /// The true share of an ending is this close to the one seen, 19 times out of 20. It is the
    /// wider side of Wilson's interval, which holds for rare endings too.
    pub fn margin(&self, count: u64) -> f64 {
        let (games, square) = (self.games as f64, CONFIDENCE * CONFIDENCE);
        let share = count as f64 / games;
        let centre = (count as f64 + square / 2.0) / (games + square);
        let reach =
            CONFIDENCE * (games * share * (1.0 - share) + square / 4.0).sqrt() / (games + square);
        reach + (centre - share).abs()
    }
}

impl Tally {
    pub fn merge(mut self, other: Tally) -> Tally {
        self.games += other.games;
        self.has_sampled |= other.has_sampled;
        self.has_solved |= other.has_solved;
        for (line, count) in other.endings {
            *self.endings.entry(line).or_default() += count;
        }
        for (key, met) in other.errors {
            met.add_to(&mut self.errors, key);
        }
        for (key, met) in other.warnings {
            met.add_to(&mut self.warnings, key);
        }
        self
    }

    pub(super) fn add_error(&mut self, game: u64, error: Diagnostic) {
        let key = (error.span, error.code);
        Met::once(game, error).add_to(&mut self.errors, key);
    }

    pub(super) fn add_warning(&mut self, game: u64, warning: Diagnostic) {
        let key = warning.span;
        Met::once(game, warning).add_to(&mut self.warnings, key);
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.values().map(|met| &met.diagnostic)
    }

    pub fn report(self, seed: u64, sources: &Sources) -> Simulation {
        let mut endings: Vec<Share> = self
            .endings
            .into_iter()
            .map(|(line, count)| Share { line, count })
            .collect();
        endings.sort_by_key(|share| std::cmp::Reverse(share.count));
        let mishap = |met: Met| Mishap {
            message: met.diagnostic.message.clone(),
            place: Place::of(met.diagnostic.span, sources),
            count: met.count,
            error: met.diagnostic,
        };
        Simulation {
            games: self.games,
            seed,
            endings,
            errors: self.errors.into_values().map(mishap).collect(),
            warnings: self
                .warnings
                .into_values()
                .map(|met| met.diagnostic)
                .collect(),
            has_sampled: self.has_sampled,
            has_solved: self.has_solved,
        }
    }
}
