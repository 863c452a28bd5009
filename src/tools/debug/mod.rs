//! The debugger. It watches a run, and hands each pause to its front end from inside that run.
//!
//! To go back, it runs the program again on the recorded answers, up to the earlier step. So going
//! back over a `lire` or a `RANDOM` and on again gives the same values.

mod guards;
mod pause;
mod recording;
mod setting;
mod watched;

use std::num::NonZeroU64;

use crate::eval::data::State;
use crate::eval::{Event, Halt, Interpreter, Limits, Mode, Run, Watcher, World};
use crate::load::Compiled;
use crate::source::Span;
use crate::tools::messages;
use guards::{Guards, Passage};
use recording::{Checkpoint, Recording};
use setting::Setting;

pub use guards::{BreakpointError, Guard};
pub use pause::{Frame, Pause, Reason, SourceLine, Status};

pub trait FrontEnd {
    /// Where the program's own input and output go.
    fn world(&mut self) -> &mut dyn World;

    /// Shows a pause, for as long as its user likes, and says how to go on.
    fn on_pause(&mut self, pause: &mut Pause) -> Move;
}

/// Once the program has ended, one that goes forward pauses there again.
#[derive(Clone, Copy)]
pub enum Move {
    /// Into calls.
    Steps(NonZeroU64),
    /// One step, over any call.
    Over,
    /// To the end of the current call.
    Out,
    /// To the next breakpoint or change.
    Continue,
    Back(NonZeroU64),
    Restart,
    Quit,
}

/// Where to stop next. Steps are counted from the start, and from 1.
#[derive(Clone, Copy)]
enum Goal {
    Step(u64),
    /// At a step that is in fewer calls than this.
    Shallower(usize),
    Guard,
    /// At this step of a new run, whatever is met on the way.
    Replay(u64),
    Quit,
}

struct Debugger<'a> {
    compiled: &'a Compiled,
    limits: Limits,
    recording: Recording<'a>,
    guards: Guards,
    goal: Goal,
    /// How many steps have been reached.
    step: u64,
    here: Span,
    /// In the order of their steps. Each new run makes them again.
    changes: Vec<Override>,
}

/// A variable that was set at the prompt.
struct Override {
    step: u64,
    mark: Checkpoint,
    setting: Setting,
}

/// Returns whether the last run stopped on an error.
pub fn debug(compiled: &Compiled, limits: Limits, front_end: &mut dyn FrontEnd) -> bool {
    let interpreter = Interpreter::new(&compiled.program, &compiled.sources, Mode::Watched, limits);
    let mut debugger = Debugger {
        compiled,
        limits,
        recording: Recording::new(front_end, limits),
        guards: Guards::default(),
        goal: Goal::Step(1),
        step: 0,
        here: Span::default(),
        changes: vec![],
    };
    loop {
        let mut state = State::default();
        let outcome = interpreter.watch(&mut state, &mut debugger);
        let has_failed = matches!(outcome, Err(Halt::Error(_)));
        match outcome {
            Ok(()) | Err(Halt::Ended) => debugger.pause_at_the_end(Status::Ended, &mut state),
            Err(Halt::Error(error)) => {
                debugger.here = error.span;
                debugger.pause_at_the_end(Status::Failed(error), &mut state);
            }
            Err(Halt::Interrupted) => {}
        }
        match debugger.goal {
            Goal::Quit => return has_failed,
            Goal::Replay(_) => {}
            // Ctrl-C while the program was asking for a line: come back to that step.
            Goal::Step(_) | Goal::Shallower(_) | Goal::Guard => {
                debugger.goal = Goal::Replay(debugger.step)
            }
        }
        debugger.step = 0;
        debugger.recording.rewind();
    }
}

impl Debugger<'_> {
    fn pause(&mut self, status: Status, reasons: Vec<Reason>, state: &mut State) {
        let depth = state.frames.len();
        let mut pause = Pause {
            settings: vec![],
            status,
            reasons,
            is_at_start: self.step <= 1,
            compiled: self.compiled,
            limits: self.limits,
            state,
            here: self.here,
            guards: &mut self.guards,
        };
        let next = self.recording.front_end.on_pause(&mut pause);
        let settings = pause.settings;
        self.keep(settings);
        self.goal = match next {
            Move::Steps(count) => Goal::Step(self.step.saturating_add(count.get())),
            Move::Over => Goal::Shallower(depth + 1),
            Move::Out => Goal::Shallower(depth),
            Move::Continue => Goal::Guard,
            Move::Back(count) => Goal::Replay(self.step.saturating_sub(count.get()).max(1)),
            Move::Restart => Goal::Replay(1),
            Move::Quit => Goal::Quit,
        };
        match (next, self.goal) {
            (Move::Restart, _) => self.undo_changes_after(0),
            (_, Goal::Replay(step)) => self.undo_changes_after(step),
            (_, Goal::Step(_) | Goal::Shallower(_) | Goal::Guard | Goal::Quit) => {}
        }
    }

    fn keep(&mut self, settings: Vec<Setting>) {
        let (step, mark) = (self.step, self.recording.mark());
        for setting in settings {
            self.recording.forget_after(mark);
            self.changes.push(Override {
                step,
                mark,
                setting,
            });
        }
    }

    fn undo_changes_after(&mut self, step: u64) {
        let kept = self.changes.partition_point(|change| change.step <= step);
        if let Some(first) = self.changes.drain(kept..).next() {
            self.recording.forget_after(first.mark);
        }
    }

    fn pause_at_the_end(&mut self, status: Status, state: &mut State) {
        self.step += 1;
        self.pause(status.clone(), vec![], state);
        while !self.ends_this_run() {
            self.pause(status.clone(), vec![], state);
        }
    }

    fn ends_this_run(&self) -> bool {
        matches!(self.goal, Goal::Replay(_) | Goal::Quit)
    }
}

impl Watcher for Debugger<'_> {
    fn world(&mut self) -> &mut dyn World {
        &mut self.recording
    }

    fn watch(&mut self, event: Event, state: &mut State) -> Run<()> {
        let (Event::Before {
            span, simple: true, ..
        }
        | Event::Testing(span)) = event
        else {
            return Ok(());
        };
        let from = std::mem::replace(&mut self.here, span);
        self.step += 1;
        for change in self
            .changes
            .iter()
            .filter(|change| change.step == self.step)
        {
            change
                .setting
                .apply(state, self.limits)
                .map_err(|_| messages::replay_differs(span))?;
        }
        let has_arrived = match self.goal {
            Goal::Replay(target) if self.step < target => return Ok(()),
            Goal::Replay(_) | Goal::Quit => true,
            Goal::Step(target) => self.step == target,
            Goal::Shallower(depth) => state.frames.len() < depth,
            Goal::Guard => false,
        };
        let mut reasons = self.guards.check(&Passage {
            from,
            to: span,
            state,
            limits: self.limits,
        });
        // After going back, a value that differs has not been changed by the program.
        if let Goal::Replay(_) = self.goal {
            reasons.clear();
        }
        let was_interrupted = std::mem::take(&mut self.recording.was_interrupted);
        if !has_arrived && !was_interrupted && reasons.is_empty() {
            return Ok(());
        }
        self.pause(Status::Running, reasons, state);
        if self.ends_this_run() {
            Err(Halt::Interrupted.into())
        } else {
            Ok(())
        }
    }
}
