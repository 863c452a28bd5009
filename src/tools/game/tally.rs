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
    /// Each with the number of the first game that met it.
    pub(super) errors: BTreeMap<(Span, &'static str), (u64, Diagnostic, u64)>,
    warnings: BTreeMap<Span, (u64, Diagnostic)>,
    /// Whether the computer ever sampled a move, and ever solved one.
    pub(super) methods: [bool; 2],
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
        self.methods = [0, 1].map(|rank| self.methods[rank] || other.methods[rank]);
        for (line, count) in other.endings {
            *self.endings.entry(line).or_default() += count;
        }
        other
            .errors
            .into_values()
            .for_each(|(first, error, count)| self.add_error(first, error, count));
        other
            .warnings
            .into_values()
            .for_each(|(first, warning)| self.add_warning(first, warning));
        self
    }

    pub(super) fn add_error(&mut self, number: u64, error: Diagnostic, count: u64) {
        let known =
            self.errors
                .entry((error.span, error.code))
                .or_insert((number, error.clone(), 0));
        known.2 += count;
        if number < known.0 {
            (known.0, known.1) = (number, error);
        }
    }

    pub(super) fn add_warning(&mut self, number: u64, warning: Diagnostic) {
        if self
            .warnings
            .get(&warning.span)
            .is_none_or(|(first, _)| number < *first)
        {
            self.warnings.insert(warning.span, (number, warning));
        }
    }

    pub fn report(self, seed: u64, sources: &Sources) -> Simulation {
        let mut endings: Vec<Share> = self
            .endings
            .into_iter()
            .map(|(line, count)| Share { line, count })
            .collect();
        endings.sort_by_key(|share| std::cmp::Reverse(share.count));
        let mishap = |(_, error, count): (u64, Diagnostic, u64)| Mishap {
            message: error.message.clone(),
            place: Place::of(error.span, sources),
            count,
            error,
        };
        Simulation {
            games: self.games,
            seed,
            endings,
            errors: self.errors.into_values().map(mishap).collect(),
            warnings: self
                .warnings
                .into_values()
                .map(|(_, warning)| warning)
                .collect(),
            has_sampled: self.methods[0],
            has_solved: self.methods[1],
        }
    }
}
