//! The evaluator. A resolved program is compiled once to a tree of closures, which is then walked.
//!
//! `x ← x + 1` becomes a closure that calls the closure for `x + 1`, and stores its result in the
//! slot of `x`. The `Machine` that they are given holds the run's whole `State`, and the `World`
//! through which it reads, writes and draws.

mod arithmetic;
mod builtins;
mod compare;
mod compile;
mod conform;
mod copy_restore;
pub mod data;
mod defaults;
mod exact;
mod files;
mod indexing;
mod input;
mod machine;
mod messages;
mod moves;
mod numerals;
mod places;
mod pointers;
mod random;
mod resume;
mod rounding;
mod stop;
mod text;
mod typed_files;
mod watcher;
mod world;

use crate::limits;
use crate::resolve::ir::Stmt;
use crate::resolve::ir::{Expr, Program, RoutineId};
use crate::source::Sources;
use compile::{Code, Exit};
use data::{State, Value};
use machine::{Machine, Surroundings};

pub use compile::Mode;
#[cfg(test)]
pub use compile::tally;
pub use messages::{is_memory_limit, is_step_limit};
pub use numerals::parse_number;
pub use random::Dice;
pub use stop::{Halt, Run, Stop};
pub use watcher::{Asked, Choice, Event, Watcher};
pub use world::{DataFiles, Draws, Input, Offer, Output, Screen, Typist, World, Writing};

#[derive(Clone, Copy)]
pub struct Limits {
    pub steps: u64,
    pub memory: usize,
    /// The most that calls may take, of the stack that there is.
    pub stack: usize,
}

impl Limits {
    /// With no more memory than the system can give. Ask once the program is compiled.
    pub fn within_reach(self) -> Limits {
        Limits {
            memory: crate::memory_probe::for_values(self.memory),
            ..self
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            steps: u64::MAX,
            memory: limits::MEMORY_BYTES,
            stack: limits::STACK_BYTES,
        }
    }
}

enum Start {
    Afresh,
    Once,
    Restored,
}

/// A program ready to run, any number of times. Use it inside `with_deep_stack`.
pub struct Interpreter<'a> {
    program: &'a Program,
    sources: &'a Sources,
    code: Code,
    limits: Limits,
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program, sources: &'a Sources, mode: Mode, limits: Limits) -> Self {
        Interpreter {
            program,
            sources,
            code: Code::new(program, mode),
            limits,
        }
    }

    /// Runs the main program. After an error, `state` is as the error left it.
    pub fn run(&self, state: &mut State, world: &mut dyn World) -> Result<(), Halt> {
        self.start(Start::Afresh, state, Surroundings::World(world))
    }

    /// The same, if nobody will look at the variables, which may then be left without a value.
    pub fn run_once(&self, state: &mut State, world: &mut dyn World) -> Result<(), Halt> {
        self.start(Start::Once, state, Surroundings::World(world))
    }

    /// The same, in the watcher's world. The mode must be one that is watched.
    pub fn watch(&self, state: &mut State, watcher: &mut dyn Watcher) -> Result<(), Halt> {
        self.start(Start::Afresh, state, Surroundings::Watcher(watcher))
    }

    /// Goes on from the state of a run that was waiting for a choice, which it asks for again.
    /// The mode must be that of a search, and the same as that run's.
    pub fn resume(&self, state: &mut State, watcher: &mut dyn Watcher) -> Result<(), Halt> {
        self.start(Start::Restored, state, Surroundings::Watcher(watcher))
    }

    fn start<'m>(
        &'m self,
        start: Start,
        state: &mut State,
        around: Surroundings<'m>,
    ) -> Result<(), Halt> {
        let machine = Machine::new(
            &self.code,
            self.program,
            self.sources,
            around,
            std::mem::take(state),
            self.limits,
        );
        let outcome = drive(machine, state, |machine| {
            machine.state.has_warned_of_guess &= matches!(start, Start::Restored);
            match start {
                Start::Restored => machine.start_replay(),
                Start::Once => machine.kept_slots = 0,
                // An entry of a session may have no loop and no call.
                Start::Afresh if machine.state.heap.is_due() => machine.state.collect_nodes(),
                Start::Afresh => {}
            }
            self.code.main.run(machine).or_else(Exit::into_stop)
        });
        match outcome {
            Ok(_) | Err(Halt::Ended) => Ok(()),
            Err(halt) => Err(halt),
        }
    }
}

/// An expression that a tool works out beside a program, with its own copy of that program.
pub struct Probe {
    pub program: Program,
    pub sources: Sources,
    code: Code,
    value: compile::Eval,
}

impl Probe {
    /// `expr` was resolved in `program`, in the scope of `routine`.
    pub fn new(
        program: Program,
        sources: Sources,
        routine: Option<RoutineId>,
        expr: &Expr,
    ) -> Probe {
        let value = compile::expression(&program, routine, expr);
        Probe::of(program, sources, value)
    }

    /// The same for statements without a body.
    pub fn of_statements(
        program: Program,
        sources: Sources,
        routine: Option<RoutineId>,
        statements: &[Stmt],
    ) -> Probe {
        let value = compile::statements(&program, routine, statements);
        Probe::of(program, sources, value)
    }

    fn of(program: Program, sources: Sources, value: compile::Eval) -> Probe {
        Probe {
            code: Code::for_probes(&program),
            program,
            sources,
            value,
        }
    }

    pub fn evaluate(
        &self,
        state: &mut State,
        world: &mut dyn World,
        limits: Limits,
    ) -> Result<Value, Halt> {
        // Its warning is not the run's.
        let has_warned = std::mem::take(&mut state.has_warned_of_guess);
        let machine = Machine::new(
            &self.code,
            &self.program,
            &self.sources,
            Surroundings::World(world),
            std::mem::take(state),
            limits,
        );
        let value = drive(machine, state, &self.value);
        state.has_warned_of_guess = has_warned;
        value
    }

    /// The same after the main program's declarations, which run in `muted` on the same steps.
    /// One that fails, as it may for want of an input, leaves its name without a value.
    pub fn evaluate_alone(
        &self,
        state: &mut State,
        muted: &mut dyn World,
        world: &mut dyn World,
        limits: Limits,
    ) -> Result<Value, Halt> {
        let mut machine = Machine::new(
            &self.code,
            &self.program,
            &self.sources,
            Surroundings::World(muted),
            std::mem::take(state),
            limits,
        );
        for declaration in self.code.main.actions() {
            if declaration(&mut machine).is_err() {
                machine.unwind();
            }
        }
        machine.around = Surroundings::World(world);
        drive(machine, state, &self.value)
    }
}

/// Does the work, saves the files and hands the state back, however the work ends.
fn drive<T>(
    mut machine: Machine,
    state: &mut State,
    work: impl FnOnce(&mut Machine) -> Run<T>,
) -> Result<T, Halt> {
    let outcome = work(&mut machine).map_err(Stop::reason);
    let saved = machine.save_files().map_err(Stop::reason);
    *state = machine.into_state();
    match outcome {
        Ok(_) | Err(Halt::Ended) => saved.and(outcome),
        failed => failed,
    }
}
