//! What a tool is told of a run that it follows.

use super::data::{Frame, State, Value};
use super::{Input, Run, Surroundings, World};
use crate::resolve::ir::StmtId;
use crate::source::Span;

/// It hands over its world whole, so it has no capability to forward.
pub trait Watcher {
    /// Where the program that it watches runs.
    fn world(&mut self) -> &mut dyn World;

    /// A watcher that gives some lines or moves itself stands in for its world's input.
    fn input(&mut self) -> &mut dyn Input {
        self.world()
    }

    /// Only a debugger changes the state, before a step.
    fn watch(&mut self, event: Event, state: &mut State) -> Run<()>;
}

impl Surroundings<'_> {
    pub fn input(&mut self) -> &mut dyn Input {
        match self {
            Surroundings::World(world) => *world,
            Surroundings::Watcher(watcher) => watcher.input(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A statement is about to run. `simple` ones have no body.
    Before {
        id: StmtId,
        span: Span,
        simple: bool,
    },
    /// A simple statement has run.
    After(Span),
    /// A condition, or the test that a loop's counter passes, is about to be worked out.
    Testing(Span),
    Tested(Span, bool),
    /// A call's frame has just been made.
    Entered(Frame),
    Leaving(&'a Value),
    /// The outside is about to be asked for a line, a move or a draw.
    Choice(Choice),
    /// `victoire_de` is about to end the run.
    Won(u32),
    /// A line of input has come.
    Read(&'a str),
    /// This is about to go to the output.
    Wrote(&'a str),
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub span: Span,
    /// The slot whose value is about to be replaced, and so no longer matters.
    pub overwritten: Option<usize>,
    pub asked: Asked,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    Line,
    /// The program is asking whether the input has ended.
    LineOrEnd,
    Move,
    Draw,
}

impl Choice {
    pub fn new(asked: Asked, span: Span) -> Choice {
        Choice {
            span,
            overwritten: None,
            asked,
        }
    }
}
