//! A plain run.

use crate::eval::data::State;
use crate::eval::{Halt, Interpreter, Limits, Mode, World};
use crate::load::Compiled;

pub struct Finished {
    pub outcome: Result<(), Halt>,
    /// Freeing a large state takes time, which a process that is about to end can save.
    pub memory: Leftovers,
}

/// The program's values, until this is dropped or a session takes them over.
pub struct Leftovers(pub(super) State);

impl Finished {
    pub(super) fn of(run: impl FnOnce(&mut State) -> Result<(), Halt>) -> Finished {
        let mut state = State::default();
        Finished {
            outcome: run(&mut state),
            memory: Leftovers(state),
        }
    }
}

/// The program must have no error.
pub fn run(compiled: &Compiled, world: &mut dyn World, limits: Limits) -> Finished {
    let interpreter = Interpreter::new(&compiled.program, &compiled.sources, Mode::Fast, limits);
    Finished::of(|state| interpreter.run(state, world))
}
