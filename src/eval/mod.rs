//! Runs a resolved program: it is compiled once to a tree of closures, which is then walked.

mod arithmetic;
mod builtins;
mod compare;
mod compile;
mod conform;
pub mod data;
mod files;
mod input;
mod machine;
mod messages;
mod places;
mod random;
mod stop;
mod world;

use crate::limits;
use crate::resolve::ir::{Expr, Program};
use crate::source::Sources;
use compile::Code;
use data::{State, Value};
use machine::Machine;

pub use arithmetic::parse_number;
pub use compile::Mode;
pub use random::Dice;
pub use stop::{Halt, Run, Stop};
pub use world::{Choice, Event, World};

#[derive(Clone, Copy)]
pub struct Limits {
    pub steps: u64,
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { steps: u64::MAX, memory: limits::MEMORY_BYTES }
    }
}

/// A program ready to run, any number of times. Use it inside `limits::with_deep_stack`.
pub struct Interpreter<'a> {
    program: &'a Program,
    sources: &'a Sources,
    code: Code,
    limits: Limits,
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program, sources: &'a Sources, mode: Mode, limits: Limits) -> Self {
        Interpreter { program, sources, code: Code::new(program, mode), limits }
    }

    /// Runs the main program. After an error, `state` is as the error left it.
    pub fn run(&self, state: &mut State, world: &mut dyn World) -> Result<(), Halt> {
        self.resume(None, state, world)
    }

    /// Goes on from a state saved just before a statement of the main program. The code must be watched.
    pub fn resume(
        &self,
        statement: Option<u32>,
        state: &mut State,
        world: &mut dyn World,
    ) -> Result<(), Halt> {
        let outcome = self.with_machine(state, world, |machine| {
            machine.resume = statement;
            self.code.main.run(machine)
        });
        match outcome {
            Ok(_) | Err(Halt::Ended) => Ok(()),
            Err(halt) => Err(halt),
        }
    }

    /// Works out an expression that was resolved in the scope of the state's current call.
    pub fn evaluate(
        &self,
        expr: &Expr,
        routine: Option<usize>,
        state: &mut State,
        world: &mut dyn World,
    ) -> Result<Value, Halt> {
        self.with_machine(state, world, compile::expression(self.program, routine, expr))
    }

    fn with_machine<T>(
        &self,
        state: &mut State,
        world: &mut dyn World,
        work: impl FnOnce(&mut Machine) -> Run<T>,
    ) -> Result<T, Halt> {
        let mut machine =
            Machine::new(&self.code, self.program, self.sources, world, std::mem::take(state), self.limits);
        let outcome = work(&mut machine).map_err(Stop::reason);
        let saved = machine.save_files().map_err(Stop::reason);
        *state = machine.state;
        match outcome {
            Ok(_) | Err(Halt::Ended) => saved.and(outcome),
            failed => failed,
        }
    }
}
