//! A plain run.

use crate::eval::data::State;
use crate::eval::{Halt, Interpreter, Limits, Mode, World};
use crate::load::Compiled;

pub struct Finished {
    pub outcome: Result<(), Halt>,
    /// Freeing a large state takes time, which a process that is about to end can save.
    pub memory: Leftovers,
}

/// The program's values, until this is dropped.
pub struct Leftovers {
    _state: State,
}

/// The program must have no error.
pub fn run(compiled: &Compiled, world: &mut dyn World, limits: Limits) -> Finished {
    let mut state = State::default();
    let outcome = Interpreter::new(&compiled.program, &compiled.sources, Mode::Fast, limits)
        .run(&mut state, world);
    Finished {
        outcome,
        memory: Leftovers { _state: state },
    }
}
