//! Watches a run, and makes a row of each step.

use rustc_hash::FxHashMap;

use super::{Columns, Row, Shown, Trace};
use crate::diagnostic::Diagnostic;
use crate::eval::data::{Printer, State, Value};
use crate::eval::{Event, Halt, Interpreter, Limits, Mode, Run, Watcher, World};
use crate::resolve::ir::{Program, RoutineId, SlotId, VariableId};
use crate::source::{Sources, Span, composed};

/// Characters of a value that are kept, and so compared to see whether it changed.
const VALUE_ROOM: usize = 2000;

#[derive(PartialEq)]
pub enum WhenFull {
    Stop,
    /// A session's entry must run to its end.
    GoOn,
}

/// The main program, or a call in progress.
#[derive(Default)]
struct Level {
    /// The call as it was made: `pgcd(12, 18)`.
    call: String,
    doing: Span,
    /// What its variables held in the last row.
    values: FxHashMap<SlotId, String>,
}

pub struct Tracer<'a> {
    program: &'a Program,
    sources: &'a Sources,
    world: &'a mut dyn World,
    columns: Columns,
    max_rows: usize,
    when_full: WhenFull,
    rows: Vec<Row>,
    is_cut: bool,
    /// Gathers what is read and written until the step ends.
    next: Row,
    main: Level,
    calls: Vec<Level>,
}

impl<'a> Tracer<'a> {
    pub fn new(
        program: &'a Program,
        sources: &'a Sources,
        world: &'a mut dyn World,
        columns: Columns,
        max_rows: usize,
        when_full: WhenFull,
    ) -> Self {
        Tracer {
            program,
            sources,
            world,
            columns,
            max_rows,
            when_full,
            rows: vec![],
            is_cut: false,
            next: Row::default(),
            main: Level::default(),
            calls: vec![],
        }
    }

    /// The variables that `state` already holds do not count as changed.
    pub fn run(mut self, state: &mut State, limits: Limits) -> (Trace, Result<(), Halt>) {
        for &id in self.columns.0.keys() {
            self.main
                .values
                .extend(self.shown(id, state).map(|shown| (id.slot, shown.text)));
        }
        let outcome = Interpreter::new(self.program, self.sources, Mode::Watched, limits)
            .watch(state, &mut self);
        if let Err(Halt::Error(error)) = &outcome {
            self.add_error(error, state);
        }
        let columns = self.columns.0.into_values().collect();
        (
            Trace {
                columns,
                rows: self.rows,
                truncated: self.is_cut,
            },
            outcome,
        )
    }

    fn innermost(&mut self) -> &mut Level {
        self.calls.last_mut().unwrap_or(&mut self.main)
    }

    /// `None` unless it is visible and has a value.
    fn shown(&self, id: VariableId, state: &State) -> Option<Shown> {
        let is_visible = id.owner.is_none() || id.owner == state.routine();
        let value = state.variable(id.as_var()).filter(|_| is_visible)?;
        Some(Shown {
            text: Printer::brief(self.program, state, value, VALUE_ROOM),
            is_number: value.is_number(),
        })
    }

    /// On one line.
    fn text(&self, span: Span) -> String {
        composed(
            &self
                .sources
                .slice(span)
                .lines()
                .map(str::trim)
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    fn add_row(&mut self, span: Span, step: String, state: &State) -> Run<()> {
        if self.rows.len() < self.max_rows {
            self.push_row(span, step, state);
            return Ok(());
        }
        (self.is_cut, self.next) = (true, Row::default());
        if self.when_full == WhenFull::Stop {
            Err(Halt::Ended.into())
        } else {
            Ok(())
        }
    }

    fn push_row(&mut self, span: Span, step: String, state: &State) {
        let mut row = Row {
            line: self.sources.line(span),
            depth: state.frames.len(),
            step,
            ..std::mem::take(&mut self.next)
        };
        for (&id, name) in &self.columns.0 {
            let Some(shown) = self.shown(id, state) else {
                continue;
            };
            let owner = self
                .calls
                .last_mut()
                .filter(|_| id.owner.is_some())
                .unwrap_or(&mut self.main);
            if owner
                .values
                .insert(id.slot, shown.text.clone())
                .is_none_or(|before| before != shown.text)
            {
                row.changed.push(name.clone());
            }
            row.values.insert(name.clone(), shown);
        }
        self.rows.push(row);
    }

    /// It shows the whole step that failed, unless the error lies elsewhere.
    fn add_error(&mut self, error: &Diagnostic, state: &State) {
        let doing = self.innermost().doing;
        let is_its_error =
            doing.contains(error.span) || self.sources.line(doing) == self.sources.line(error.span);
        self.next.error = Some(error.message.clone());
        self.push_row(
            error.span,
            self.text(if is_its_error { doing } else { error.span }),
            state,
        );
    }

    fn enter(&mut self, routine: RoutineId, state: &State) -> Run<()> {
        let name = &self.program.routines[routine].name;
        let call = format!(
            "{}({})",
            name.text,
            Printer::arguments(self.program, state, routine).join(", ")
        );
        let step = format!("appel de {call}");
        self.calls.push(Level {
            call,
            doing: name.span,
            values: FxHashMap::default(),
        });
        self.add_row(name.span, step, state)
    }

    fn leave(&mut self, result: &Value, state: &State) -> Run<()> {
        let call = std::mem::take(&mut self.innermost().call);
        let step = match result {
            Value::Unset => format!("fin de {call}"),
            _ => format!(
                "{call} vaut {}",
                Printer::brief(self.program, state, result, VALUE_ROOM)
            ),
        };
        let added = self.add_row(
            state
                .frames
                .last()
                .map(|frame| frame.call)
                .unwrap_or_default(),
            step,
            state,
        );
        self.calls.pop();
        added
    }
}

impl Watcher for Tracer<'_> {
    fn world(&mut self) -> &mut dyn World {
        self.world
    }

    fn watch(&mut self, event: Event, state: &State) -> Run<()> {
        match event {
            Event::Before { span, .. } | Event::Testing(span) => self.innermost().doing = span,
            Event::After(span) => self.add_row(span, self.text(span), state)?,
            Event::Tested(span, holds) => {
                self.next.condition = Some(holds);
                self.add_row(span, self.text(span), state)?;
            }
            Event::Entered(routine) => self.enter(routine, state)?,
            Event::Leaving(result) => self.leave(result, state)?,
            Event::Read(line) => self.next.read.push(line.to_owned()),
            Event::Wrote(text) => {
                let ellipsis = text.chars().nth(VALUE_ROOM).map(|_| '…');
                self.next
                    .written
                    .extend(text.chars().take(VALUE_ROOM).chain(ellipsis));
            }
            Event::Choice(_) => {}
        }
        Ok(())
    }
}
