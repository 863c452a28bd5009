//! `algo explore`: runs a program on every input and every draw.
//!
//! A state is a run that waits for a choice. The search goes breadth first, so the first way found to
//! anything is a shortest one.

mod graph;
mod growth;
mod loops;
mod report;
mod runner;
mod search;

use crate::diagnostic::Diagnostic;
use crate::eval::Limits;
use crate::folder::Folder;
use crate::source::Span;

pub use report::describe;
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
    pub folder: Folder,
}

/// The choices that lead somewhere.
#[derive(Clone, Default)]
pub struct Way {
    pub inputs: Vec<String>,
    pub draws: Vec<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Stuck {
    /// A loop comes back to the same state without any choice.
    Loop(Span),
    /// No choice, here or later, leads to an end.
    Trap(Span),
}

/// Why a search is incomplete.
#[derive(Clone, Copy, PartialEq)]
pub enum Limit {
    States,
    Steps(Span),
    Memory,
    Effort,
    RealDraw(Span),
    FileWritten(Span),
    Interrupted,
}

pub enum Chance {
    Exact(f64),
    AtLeast(f64),
}

#[derive(Default)]
pub struct Report {
    pub states: usize,
    pub endings: Vec<(String, Way)>,
    pub errors: Vec<(Diagnostic, Way)>,
    pub stuck: Vec<(Stuck, Way)>,
    pub warnings: Vec<Diagnostic>,
    /// Lines of the main file on which nothing ran, and those on which something did not.
    pub unreached: Vec<usize>,
    pub partly_reached: Vec<usize>,
    /// Some inputs were of the wrong type for some `lire`, which a person would have been asked again.
    pub skipped_inputs: bool,
    pub chance: Option<Chance>,
    pub limits: Vec<Limit>,
    /// For an incomplete search: the start of a long way, and the variables that grow along it.
    pub long_way: Option<(Way, Vec<String>)>,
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
        match (low.parse::<i64>(), high.parse::<i64>(), low.parse::<char>(), high.parse::<char>()) {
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
