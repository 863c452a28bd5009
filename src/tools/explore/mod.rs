//! `algo explore`: runs a program on every input and every draw.
//!
//! It reads its answers off the graph of `search`. For a program that rolls a die and writes
//! "gagné" on a 6, it lists the endings with a route to each, and with that word as its goal gives
//! one chance in six.

mod chance;
mod findings;
mod messages;
mod report;
mod wording;

use super::search::{Bounds, KeepGoing, Options, Purpose, Runner, Search};
use crate::diagnostic::Diagnostic;
use crate::load::Compiled;
use crate::source::Span;

pub use report::{Chance, Ending, LongRoute, Report, Trap};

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

/// The goal is a text to end with.
pub fn explore<'a>(
    compiled: &'a Compiled,
    options: &'a Options,
    goal: Option<&'a str>,
    keep_going: KeepGoing<'a>,
) -> Result<Report, Diagnostic> {
    let mut runner = Runner::new(compiled, options, Purpose::Explore(goal), keep_going);
    let search = Search::run(&mut runner, None, Bounds::for_states(options.max_states))?;
    Ok(findings::report(&search, goal.is_some()))
}
