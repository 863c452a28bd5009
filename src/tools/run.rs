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

/// The program must have no error. What it leaves is only fit to be dropped.
pub fn run(compiled: &Compiled, world: &mut dyn World, limits: Limits) -> Finished {
    Finished::of(|state| interpreter(compiled, world, limits).run_once(state, world))
}

/// The same, for a session to take over. No value is moved out of its variables.
pub fn run_for_session(compiled: &Compiled, world: &mut dyn World, limits: Limits) -> Finished {
    Finished::of(|state| interpreter(compiled, world, limits).run(state, world))
}

/// A run that shows nothing must not pass for one that had nothing to show.
fn interpreter<'a>(
    compiled: &'a Compiled,
    world: &mut dyn World,
    limits: Limits,
) -> Interpreter<'a> {
    if compiled.has_nothing_to_run() {
        world.warn(super::messages::nothing_to_run(
            compiled.sources.main().line_span(1),
        ));
    }
    Interpreter::new(&compiled.program, &compiled.sources, Mode::Fast, limits)
}
