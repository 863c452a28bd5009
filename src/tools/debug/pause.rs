//! A program that is stopped, and all that can be asked of it.

use serde::Serialize;

use super::guards::{BreakpointError, Guard, Guards};
use super::setting::Setting;
use super::watched::Watched;
use crate::diagnostic::Diagnostic;
use crate::eval::data::{Printer, State};
use crate::eval::{Limits, data};
use crate::load::Compiled;
use crate::source::Span;
use crate::tools::check::Place;
use crate::tools::{Fault, Variable};

pub struct Pause<'a> {
    pub status: Status,
    /// What stopped it, beside the move that was asked for.
    pub reasons: Vec<Reason>,
    /// There is no earlier step to go back to.
    pub is_at_start: bool,
    pub(super) compiled: &'a Compiled,
    pub(super) limits: Limits,
    pub(super) state: &'a mut State,
    /// Those made during this pause.
    pub(super) settings: Vec<Setting>,
    pub(super) here: Span,
    pub(super) guards: &'a mut Guards,
}

#[derive(Clone)]
pub enum Status {
    /// Before a step.
    Running,
    Ended,
    Failed(Box<Diagnostic>),
}

#[derive(Debug, PartialEq, Serialize)]
pub enum Reason {
    Breakpoint {
        number: usize,
    },
    /// `None` where it had no value.
    Changed {
        expression: String,
        before: Option<String>,
        after: Option<String>,
    },
}

/// A call in progress, or the main program.
#[derive(Serialize)]
pub struct Frame {
    /// `None` for the main program.
    pub routine: Option<String>,
    /// What its parameters hold, in short.
    pub arguments: Vec<String>,
    /// The step that is next, or the call that it waits for.
    pub place: Place,
    pub variables: Vec<Variable>,
}

#[derive(Serialize)]
pub struct SourceLine {
    pub number: usize,
    pub text: String,
    pub is_current: bool,
}

impl Pause<'_> {
    pub fn place(&self) -> Place {
        Place::of(self.here, &self.compiled.sources)
    }

    /// That of the innermost call.
    pub fn routine(&self) -> Option<&str> {
        self.state
            .routine()
            .map(|id| &*self.compiled.program.routines[id].name.text)
    }

    /// How many calls are in progress.
    pub fn depth(&self) -> usize {
        self.state.frames.len()
    }

    /// At most `most` of the calls in progress, the innermost first.
    pub fn calls(&self, most: usize) -> Vec<Frame> {
        let mut place = self.here;
        let frames = self
            .state
            .frames
            .iter()
            .rev()
            .take(most)
            .map(|call| self.frame(Some(call), std::mem::replace(&mut place, call.call)));
        frames.collect()
    }

    pub fn main_frame(&self) -> Frame {
        self.frame(
            None,
            self.state
                .frames
                .first()
                .map_or(self.here, |first| first.call),
        )
    }

    fn frame(&self, call: Option<&data::Frame>, place: Span) -> Frame {
        let (program, state) = (&self.compiled.program, &*self.state);
        let (routine, base) = (
            call.map(|call| call.routine),
            call.map_or(0, |call| call.base),
        );
        Frame {
            routine: routine.map(|id| program.routines[id].name.text.to_string()),
            arguments: call
                .map(|call| Printer::arguments(program, state, call))
                .unwrap_or_default(),
            place: Place::of(place, &self.compiled.sources),
            variables: program
                .own_variables(routine)
                .map(|(var, _)| Variable::of(program, state, base, var.id(routine)))
                .collect(),
        }
    }

    /// The current line, with `margin` lines on each side.
    pub fn source(&self, margin: usize) -> Vec<SourceLine> {
        let file = self.compiled.sources.file(self.here);
        let current = file.line(self.here.start);
        let numbers =
            current.saturating_sub(margin).max(1)..=(current + margin).min(file.line_count());
        let line = |number| SourceLine {
            number,
            text: file.slice(file.line_span(number)).to_owned(),
            is_current: number == current,
        };
        numbers.map(line).collect()
    }

    fn read(&self, expression: &str) -> Result<Watched, Box<Fault>> {
        Watched::new(self.compiled, self.state.routine(), expression)
    }

    pub fn is_expression(&self, text: &str) -> bool {
        self.read(text).is_ok()
    }

    /// It changes nothing.
    pub fn evaluate(&self, expression: &str) -> Result<String, Box<Fault>> {
        self.read(expression)?.value(self.state, self.limits)
    }

    /// Gives a variable a value, and returns the place that got it. `None` unless the text is an assignment.
    pub fn set(&mut self, text: &str) -> Option<Result<String, Box<Fault>>> {
        let read = Setting::read(self.compiled, self.state.routine(), text)?;
        Some(read.and_then(|setting| {
            setting.apply(self.state, self.limits)?;
            let target = setting.target.clone();
            self.settings.push(setting);
            Ok(target)
        }))
    }

    /// Stops the run whenever this value changes. Returns the watch's number.
    pub fn add_watch(&mut self, expression: &str) -> Result<usize, Box<Fault>> {
        let watched = self.read(expression)?;
        let value = watched.value(self.state, self.limits).ok();
        Ok(self.guards.add_watch(watched, value))
    }

    /// In the main file by default. Returns its number, and the first line from there that can run.
    pub fn add_breakpoint(
        &mut self,
        file: Option<&str>,
        line: usize,
        condition: Option<&str>,
    ) -> Result<(usize, usize), BreakpointError> {
        let file = file.unwrap_or(&self.compiled.sources.main().name);
        self.guards
            .add_breakpoint(self.compiled, file, line, condition)
    }

    /// Whether there was one of this number.
    pub fn remove_guard(&mut self, number: usize) -> bool {
        self.guards.remove(number)
    }

    pub fn guards(&self) -> Vec<Guard> {
        self.guards.list(&self.compiled.sources)
    }
}
