//! `algo explore`: runs a program on every input and every draw.
//!
//! A state is a run that waits for a choice.
//! The search goes breadth first, so the first route found to anything is a shortest one.

mod chance;
mod findings;
mod graph;
mod growth;
mod loops;
mod messages;
mod outside;
mod report;
mod runner;
mod search;

use std::rc::Rc;

use crate::eval::Limits;
use crate::files::Files;
use crate::source::Span;

pub use report::{Chance, Ending, Failure, LongRoute, Report, Route, Trap};
pub use search::explore;

pub const DEFAULT_STATES: usize = 500_000;
/// Between two choices.
pub const DEFAULT_STEPS: u64 = 10_000_000;

pub struct Options {
    pub inputs: Vec<String>,
    pub first: Vec<String>,
    pub goal: Option<String>,
    pub max_states: usize,
    pub limits: Limits,
    /// What the program may read.
    pub files: Rc<dyn Files>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stuck {
    /// A loop comes back to the same state without any choice.
    Loop(Span),
    /// No choice, here or later, leads to an end.
    Trap(Span),
}

impl Stuck {
    fn span(self) -> Span {
        let (Stuck::Loop(span) | Stuck::Trap(span)) = self;
        span
    }
}

/// Why a search is incomplete.
#[derive(Clone, Copy, PartialEq)]
enum Limit {
    States,
    Steps(Span),
    Memory,
    Effort,
    RealDraw(Span),
    FileWritten(Span),
    Interrupted,
}

/// The values of `--inputs`: `1..8`, `oui,non`, or both. The error is the item that will not do.
pub fn parse_inputs(text: &str) -> Result<Vec<String>, String> {
    const MOST: u64 = 100_000;
    let mut values = indexmap::IndexSet::new();
    for item in text.split(',').map(str::trim) {
        let Some((low, high)) = item.split_once("..") else {
            values.insert(crate::source::composed(item));
            continue;
        };
        let (low, high) = (low.trim(), high.trim());
        match (
            low.parse::<i64>(),
            high.parse::<i64>(),
            low.parse::<char>(),
            high.parse::<char>(),
        ) {
            (Ok(low), Ok(high), ..) if low <= high && high.abs_diff(low) < MOST => {
                values.extend((low..=high).map(|value| value.to_string()))
            }
            (Err(_), Err(_), Ok(low), Ok(high)) if low <= high => {
                values.extend((low..=high).map(String::from))
            }
            _ => return Err(item.to_owned()),
        }
    }
    Ok(values.into_iter().collect())
}
