//! What a run may ask, and the answers that it may get.

use std::rc::Rc;

use super::Options;
use crate::tools::tape::Answer;

/// It suits a variable of nearly any type.
pub const ANY_LINE: &str = "1";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Question {
    Move {
        player: u32,
        count: usize,
    },
    /// Any of the options' inputs.
    Input {
        player: u32,
        may_end: bool,
    },
    /// One of the options' first inputs, by its position.
    Fixed(usize),
    /// The move that one of them names.
    FixedMove {
        player: u32,
        rank: u32,
    },
    /// A line that nothing reads.
    Pause,
    Draw(i64, i64),
    Real,
}

impl Question {
    pub fn player(self) -> Option<u32> {
        match self {
            Question::Move { player, .. } | Question::Input { player, .. } => Some(player),
            Question::Fixed(_)
            | Question::FixedMove { .. }
            | Question::Pause
            | Question::Draw(..)
            | Question::Real => None,
        }
    }
}

/// The possible answers to each question, in a fixed order.
#[derive(Clone)]
pub struct Answers {
    first: Rc<[Rc<str>]>,
    inputs: Rc<[Rc<str>]>,
}

impl Answers {
    pub fn new(options: &Options) -> Answers {
        let lines = |lines: &[String]| lines.iter().map(|line| line.as_str().into()).collect();
        Answers {
            first: lines(&options.first),
            inputs: lines(&options.inputs),
        }
    }

    /// None for a real.
    pub fn count(&self, question: Question) -> u64 {
        match question {
            Question::Move { count, .. } => count as u64,
            Question::Input { may_end, .. } => self.inputs.len() as u64 + u64::from(may_end),
            Question::Fixed(_) | Question::FixedMove { .. } | Question::Pause => 1,
            Question::Draw(low, high) => high.abs_diff(low).saturating_add(1),
            Question::Real => 0,
        }
    }

    pub fn nth(&self, question: Question, rank: u64) -> Answer {
        match question {
            Question::Move { .. } => Answer::Move(rank as u32, None),
            Question::Input { .. } => self
                .inputs
                .get(rank as usize)
                .cloned()
                .map_or(Answer::EndOfInput, Answer::Line),
            Question::Fixed(position) => Answer::Line(self.first[position].clone()),
            Question::FixedMove { rank, .. } => Answer::Move(rank, None),
            Question::Pause => Answer::Line(ANY_LINE.into()),
            Question::Draw(low, _) => Answer::Draw(low.wrapping_add_unsigned(rank)),
            Question::Real => Answer::Real(0.0),
        }
    }
}
