//! The one state-space search, under `explore`, `solve` and the computer's play.
//!
//! A state is a run that waits for a choice. The `Runner` takes a run from one state to the next,
//! and a `Search` gathers all the states that it reaches into a `Graph`. In a game of matchsticks,
//! taking 1 then 2 and taking 2 then 1 lead to one state, since the variables that still matter are
//! the same.

mod futures;
mod graph;
mod growth;
mod identity;
mod loops;
mod messages;
mod outside;
mod question;
mod route;
mod runner;
mod segment;
mod turns;
mod walk;

use std::rc::Rc;

use super::Refusal;
use crate::diagnostic::excerpt;
use crate::eval::{Limits, Offer, Run};
use crate::files::Files;
use crate::source::Span;

pub(super) use graph::{Edge, Graph, Predecessors, StateId, Turn};
pub(super) use identity::Digest;
pub(super) use messages::{is_about_options, no_inputs};
pub(super) use outside::{Listening, Outside};
pub(super) use question::{ANY_LINE, Answers, Question};
pub use route::{Failure, Route};
pub(super) use runner::{Chooser, Outcome, Purpose, Runner, Waiting};
pub(super) use turns::Turns;
pub(super) use walk::{Bounds, Search, Step};

pub const DEFAULT_STATES: usize = 500_000;
/// Between two choices.
pub const DEFAULT_STEPS: u64 = 10_000_000;

#[derive(Clone)]
pub struct Options {
    /// The lines to try at each `lire`.
    pub inputs: Vec<String>,
    /// The answers to the first questions, whether they ask for a line or for a move.
    pub first: Vec<String>,
    pub max_states: usize,
    pub limits: Limits,
    /// What the program may read.
    pub files: Rc<dyn Files>,
}

impl Options {
    /// The rank of the move that `first` fixes, once `used` of its answers have been given.
    pub(super) fn fixed_move(&self, used: usize, offer: &Offer, span: Span) -> Run<Option<usize>> {
        let Some(line) = self.first.get(used) else {
            return Ok(None);
        };
        match offer.rank_of(line) {
            Some(rank) => Ok(Some(rank)),
            None => {
                Err(messages::first_move_impossible(span, excerpt(line), offer.summary()).into())
            }
        }
    }
}

/// Is told how many states are known, and answers whether to go on.
pub type KeepGoing<'a> = &'a mut dyn FnMut(usize) -> bool;

/// Why a search is incomplete.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Limit {
    States,
    Steps(Span),
    Memory,
    Effort,
    RealDraw(Span),
    FileWritten(Span),
    ThirdPlayer(Span),
    Interrupted,
}

/// The values of `--inputs`: `1..8`, `oui,non`, or both.
pub fn parse_inputs(text: &str) -> Result<Vec<String>, Refusal> {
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
            _ => {
                let hint = format!(
                    "un intervalle va du plus petit au plus grand, comme 1..8 ou a..z, sur {MOST} valeurs au plus"
                );
                return Err(
                    Refusal::new(format!("« {item} » ne convient pas pour --inputs")).hint(hint),
                );
            }
        }
    }
    Ok(values.into_iter().collect())
}
