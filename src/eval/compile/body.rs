//! A sequence of actions: the statements of a block, or the steps of a call. One that can do so at
//! no cost jumps to the next, so that a run of them returns only once.

use super::{Action, Flow};
use crate::eval::machine::Machine;
use crate::stack::IS_IN_BROWSER;

/// The most actions in such a run. Where a jump is a call, as in a browser, each takes stack.
const LONGEST_RUN: usize = if IS_IN_BROWSER { 1 } else { 8 };

/// What an action jumps to. With nothing, it returns.
pub struct Next(Option<Action>);

impl Next {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Flow {
        if LONGEST_RUN == 1 {
            return Ok(());
        }
        self.0.as_ref().map_or(Ok(()), |next| next(m))
    }

    pub fn into_action(self) -> Option<Action> {
        self.0
    }
}

/// A body as it is built, from its end, so that each action can be given the next.
#[derive(Default)]
pub struct Sequence {
    runs: Vec<Action>,
    /// That of the run which was begun last.
    length: usize,
}

impl Sequence {
    /// Puts an action before the others.
    pub fn prepend(&mut self, action: Action) {
        self.runs.push(action);
        self.length = 1;
    }

    /// The same for one that jumps to the next.
    pub fn link(&mut self, build: impl FnOnce(Next) -> Action) {
        let next = self.runs.pop_if(|_| self.length < LONGEST_RUN);
        self.length = next.as_ref().map_or(1, |_| self.length + 1);
        self.runs.push(build(Next(next)));
    }
}

/// Many have one run, which is then reached without a loop.
pub struct Body {
    first: Action,
    rest: Box<[Action]>,
}

impl Default for Body {
    fn default() -> Body {
        Body::from_iter([])
    }
}

impl FromIterator<Action> for Body {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Body {
        let mut actions = actions.into_iter();
        Body {
            first: actions.next().unwrap_or_else(|| Box::new(|_| Ok(()))),
            rest: actions.collect(),
        }
    }
}

impl Body {
    pub fn built(build: impl FnOnce(&mut Sequence)) -> Body {
        let mut sequence = Sequence::default();
        build(&mut sequence);
        sequence.runs.into_iter().rev().collect()
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        std::iter::once(&self.first).chain(&self.rest)
    }

    pub(super) fn into_action(self) -> Action {
        if self.rest.is_empty() {
            return self.first;
        }
        Box::new(move |m| self.run(m))
    }

    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Flow {
        (self.first)(m)?;
        for action in &self.rest {
            action(m)?;
        }
        Ok(())
    }
}
