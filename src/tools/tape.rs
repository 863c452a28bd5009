//! The inputs and draws of a run, in order, so that another run can go the same way.

use std::rc::Rc;

use super::messages;
use crate::eval::Run;
use crate::source::Span;

/// What the outside gave a run.
#[derive(Clone)]
pub enum Answer {
    Line(Rc<str>),
    EndOfInput,
    /// A rank among the moves of `choix_de`, with the line that names it if that is needed.
    Move(u32, Option<Rc<str>>),
    Draw(i64),
    Real(f64),
}

/// Plays what it holds, then records what it has to ask for.
pub struct Tape<T = Answer> {
    entries: Vec<T>,
    played: usize,
}

impl<T> Default for Tape<T> {
    fn default() -> Self {
        Tape::from(vec![])
    }
}

impl<T> From<Vec<T>> for Tape<T> {
    fn from(entries: Vec<T>) -> Self {
        Tape { entries, played: 0 }
    }
}

impl<T: Clone> Tape<T> {
    pub fn rewind(&mut self) {
        self.played = 0;
    }

    pub fn played(&self) -> usize {
        self.played
    }

    pub fn forget_after(&mut self, count: usize) {
        self.entries.truncate(count);
        self.played = self.played.min(count);
    }

    pub fn is_playing(&self) -> bool {
        self.played < self.entries.len()
    }

    /// Without what its entries hold.
    pub fn bytes(&self) -> usize {
        self.entries.capacity() * size_of::<T>()
    }

    pub fn next(&mut self, ask: impl FnOnce() -> Run<T>) -> Run<T> {
        if !self.is_playing() {
            self.entries.push(ask()?);
        }
        self.played += 1;
        Ok(self.entries[self.played - 1].clone())
    }
}

/// An answer of another kind means that the run has gone another way, which is an error.
impl Tape {
    pub fn line(
        &mut self,
        span: Span,
        ask: impl FnOnce() -> Run<Option<String>>,
    ) -> Run<Option<String>> {
        match self
            .next(|| Ok(ask()?.map_or(Answer::EndOfInput, |line| Answer::Line(line.into()))))?
        {
            Answer::Line(line) => Ok(Some(line.to_string())),
            Answer::EndOfInput => Ok(None),
            Answer::Move(..) | Answer::Draw(_) | Answer::Real(_) => {
                Err(messages::replay_differs(span).into())
            }
        }
    }

    /// The rank of a move, if that is what comes next. Otherwise the move is to be read as a line.
    pub fn chosen_move(&mut self) -> Option<usize> {
        let &Answer::Move(rank, _) = self.entries.get(self.played)? else {
            return None;
        };
        self.played += 1;
        Some(rank as usize)
    }

    pub fn draw(&mut self, span: Span, ask: impl FnOnce() -> Run<i64>) -> Run<i64> {
        let Answer::Draw(value) = self.next(|| ask().map(Answer::Draw))? else {
            return Err(messages::replay_differs(span).into());
        };
        Ok(value)
    }

    pub fn real(&mut self, span: Span, ask: impl FnOnce() -> Run<f64>) -> Run<f64> {
        let Answer::Real(value) = self.next(|| ask().map(Answer::Real))? else {
            return Err(messages::replay_differs(span).into());
        };
        Ok(value)
    }
}
