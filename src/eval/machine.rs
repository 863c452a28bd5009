//! A run in progress: its state, its limits, and the world around it.

use rustc_hash::FxHashSet;

use super::Limits;
use super::compile::Code;
use super::data::{State, Value, Workspace, fuel, memory};
use super::resume::Replayed;
use super::stop::Run;
use super::watcher::{Event, Watcher};
use super::world::World;
use crate::diagnostic::Diagnostic;
use crate::resolve::ir::{ListsStart, Program, StmtId};
use crate::resolve::types::Type;
use crate::source::{Sources, Span};
use crate::{limits, stack};

pub enum Surroundings<'a> {
    World(&'a mut dyn World),
    Watcher(&'a mut dyn Watcher),
}

impl Surroundings<'_> {
    pub fn world(&mut self) -> &mut dyn World {
        match self {
            Surroundings::World(world) => *world,
            Surroundings::Watcher(watcher) => watcher.world(),
        }
    }
}

pub struct Machine<'a> {
    pub state: State,
    pub program: &'a Program,
    pub sources: &'a Sources,
    pub code: &'a Code,
    pub around: Surroundings<'a>,
    /// What the current call is returning.
    pub result: Value,
    /// The statement that a restored run is making its way to.
    pub resume: Option<StmtId>,
    /// How much of its trail and of its calls it has gone through again.
    pub replayed: Replayed,
    /// No value is moved out of the slots before this one: they may be looked at after an error.
    pub kept_slots: usize,
    /// A fast path has missed, and waits for its general closure.
    pub is_falling_back: bool,
    pub depth: usize,
    /// The stack address below which one more call is refused.
    pub stack_floor: usize,
    /// The record types whose default value is being made.
    pub building: Vec<Type>,
    /// A buffer for `écrire`, kept to save allocations.
    pub line: String,
    workspace: Workspace,
    warned: FxHashSet<(Span, &'static str)>,
}

impl<'a> Machine<'a> {
    pub fn new(
        code: &'a Code,
        program: &'a Program,
        sources: &'a Sources,
        around: Surroundings<'a>,
        mut state: State,
        limits: Limits,
    ) -> Self {
        memory::set_limit(limits.memory);
        let mut workspace = code.workspace.take();
        state
            .stack
            .start(&mut workspace, program.globals.variables.len());
        fuel::start(limits.steps);
        let room = stack::remaining()
            .unwrap_or(0)
            .min(limits.stack)
            .saturating_sub(limits::STACK_MARGIN);

        Machine {
            state,
            program,
            sources,
            code,
            around,
            result: Value::Unset,
            resume: None,
            replayed: Replayed::default(),
            kept_slots: program.globals.variables.len(),
            is_falling_back: false,
            depth: 0,
            stack_floor: stack::address().saturating_sub(room),
            building: vec![],
            line: String::new(),
            workspace,
            warned: FxHashSet::default(),
        }
    }

    pub fn into_state(mut self) -> State {
        self.state.stack.stop(&mut self.workspace);
        self.code.workspace.set(self.workspace);
        self.state
    }

    /// One round of a loop, or one call. All that the run holds must be in its state.
    #[inline(always)]
    pub fn round(&mut self, span: &Span) -> Run<()> {
        if fuel::step() {
            std::hint::cold_path();
            self.refuel(true, span)?;
        }
        Ok(())
    }

    /// As much work, in the middle of an operation.
    #[inline(always)]
    pub fn step(&mut self, span: Span) -> Run<()> {
        if fuel::step() {
            self.refuel(false, &span)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn refuel(&mut self, holds_nothing: bool, &span: &Span) -> Run<()> {
        self.state.weigh();
        fuel::refuel(span)?;
        if self.state.heap.is_due() {
            // The fields of a record that is being made are not in the state yet.
            match holds_nothing && self.building.is_empty() {
                true => self.state.collect_nodes(),
                false => fuel::look_soon(),
            }
        }
        memory::reserve(0, span)?;
        // The page cannot suspend a fast path. It ends a worker that is slow to stop.
        if stack::IS_IN_BROWSER && self.is_falling_back {
            return Ok(());
        }
        self.world().poll()
    }

    /// Forgets what an error cut short.
    pub fn unwind(&mut self) {
        self.state.unwind(self.program.globals.variables.len());
        self.building.clear();
        self.depth = 0;
    }

    pub fn emit(&mut self, event: Event) -> Run<()> {
        match &mut self.around {
            Surroundings::Watcher(watcher) => fuel::aside(|| watcher.watch(event, &mut self.state)),
            Surroundings::World(_) => Ok(()),
        }
    }

    pub fn world(&mut self) -> &mut dyn World {
        self.around.world()
    }

    pub fn output(&mut self, text: &str, span: Span) -> Run<()> {
        self.emit(Event::Wrote(text))?;
        self.world().write(text, span)
    }

    /// Once for each place and kind.
    #[cold]
    pub fn warn(
        &mut self,
        span: Span,
        kind: &'static str,
        warning: impl FnOnce(&Self) -> Diagnostic,
    ) {
        if self.warned.insert((span, kind)) {
            let warning = warning(self);
            self.world().warn(warning);
        }
    }

    /// The first index of strings and lists. If it is a guess, its first use says so.
    pub fn first_index(&mut self, start: ListsStart, span: Span) -> i64 {
        if self.state.known_start(start).is_none() {
            self.state.has_warned_of_guess = true;
            let warning = self.program.first_index.doubt(span);
            self.world().warn(warning);
        }
        start.first
    }
}
