//! The trace table: a row for each step of a run, a column for each variable.

use indexmap::IndexMap;

use crate::diagnostic::Diagnostic;
use crate::eval::data::{Printer, State, Value};
use crate::eval::{Event, Halt, Run, World};
use crate::resolve::ir::{Program, RoutineId, Var};
use crate::resolve::scope::Origin;
use crate::source::{Sources, Span, fold};

pub const DEFAULT_ROWS: usize = 1000;
/// Characters of a value that are kept, and so compared to see whether it changed.
const VALUE_ROOM: usize = 2000;

#[derive(Default)]
pub struct Row {
    pub line: usize,
    /// How many calls are in progress.
    pub depth: usize,
    pub step: String,
    /// The variables that are visible and have a value, by column.
    pub cells: Vec<Cell>,
    pub condition: Option<bool>,
    pub read: Vec<String>,
    pub written: String,
    pub error: Option<String>,
}

pub struct Cell {
    pub column: usize,
    pub value: String,
    pub is_number: bool,
    pub changed: bool,
}

pub struct Trace {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub is_cut: bool,
}

/// A variable, with the routine that owns it.
type Column = (Option<RoutineId>, Var);

/// Watches a run, and passes on to another world all that the run asks for.
pub struct Tracer<'a> {
    program: &'a Program,
    sources: &'a Sources,
    world: &'a mut dyn World,
    /// With each one's name.
    columns: IndexMap<Column, String>,
    max_rows: usize,
    rows: Vec<Row>,
    is_cut: bool,
    /// Whether the run goes on once the table is full.
    outlasts_table: bool,
    /// Gathers what is read and written until the step ends.
    next: Row,
    /// What each column last held, in the main program then in each call.
    previous: Vec<IndexMap<usize, String>>,
    /// What the main program, then each call, is doing.
    doing: Vec<Span>,
    /// Each call as it was made.
    calls: Vec<String>,
}

/// The columns that `wanted` names, or all of them. The error is a name that no variable has, with those that exist.
pub fn columns(
    program: &Program,
    wanted: &[String],
) -> Result<IndexMap<Column, String>, (String, Vec<String>)> {
    let variables = program
        .bodies()
        .flat_map(|(routine, _)| program.own_variables(routine).map(move |each| (routine, each)));
    let all: Vec<(Column, &str, String, bool)> = variables
        .map(|(routine, (var, variable))| {
            (
                (routine, var),
                &*variable.name.text,
                program.full_name(routine, variable),
                variable.origin == Origin::Constant,
            )
        })
        .collect();
    let mut chosen: IndexMap<_, _> =
        all.iter().filter(|each| wanted.is_empty() && !each.3).map(|each| (each.0, each.2.clone())).collect();
    for name in wanted.iter().map(|name| name.trim()) {
        let named = |same: &dyn Fn(&str) -> bool| -> Vec<_> {
            all.iter()
                .filter(|each| same(each.1) || same(&each.2))
                .map(|each| (each.0, each.2.clone()))
                .collect()
        };
        let exact = named(&|other| other == name);
        let found = if exact.is_empty() { named(&|other| fold(other) == fold(name)) } else { exact };
        if found.is_empty() {
            return Err((name.to_owned(), all.into_iter().map(|each| each.2).collect()));
        }
        chosen.extend(found);
    }
    Ok(chosen)
}

impl<'a> Tracer<'a> {
    pub fn new(
        program: &'a Program,
        sources: &'a Sources,
        world: &'a mut dyn World,
        columns: IndexMap<Column, String>,
        max_rows: usize,
    ) -> Self {
        let (previous, doing) = (vec![IndexMap::new()], vec![Span::default()]);
        Tracer {
            program,
            sources,
            world,
            columns,
            max_rows,
            rows: vec![],
            is_cut: false,
            outlasts_table: false,
            next: Row::default(),
            previous,
            doing,
            calls: vec![],
        }
    }

    /// For a session, whose variables already have values and whose entries must run to their end.
    pub fn continuing(mut self, state: &State) -> Self {
        for (column, &(_, var)) in
            self.columns.keys().enumerate().filter(|(_, (routine, _))| routine.is_none())
        {
            self.previous[0]
                .extend(Printer::variable(self.program, state, var, VALUE_ROOM).map(|value| (column, value)));
        }
        Tracer { outlasts_table: true, ..self }
    }

    /// `state` is as the run left it.
    pub fn finish(mut self, outcome: &Result<(), Halt>, state: &State) -> Trace {
        let span = self.doing.last().copied().unwrap_or_default();
        if let Err(Halt::Error(error)) = outcome {
            let line = self.sources.line(error.span);
            let span =
                if self.sources.line(span) == line || span.contains(error.span) { span } else { error.span };
            self.next.error = Some(error.message.clone());
            self.max_rows = usize::MAX;
            let _ = self.add_row(error.span, self.text(span), state);
        }
        Trace { columns: self.columns.into_values().collect(), rows: self.rows, is_cut: self.is_cut }
    }

    fn text(&self, span: Span) -> String {
        crate::source::composed(
            &self.sources.slice(span).lines().map(str::trim).collect::<Vec<_>>().join(" "),
        )
    }

    fn add_row(&mut self, span: Span, step: String, state: &State) -> Run<()> {
        if self.rows.len() == self.max_rows {
            (self.is_cut, self.next) = (true, Row::default());
            return if self.outlasts_table { Ok(()) } else { Err(Halt::Ended.into()) };
        }
        let mut row = Row {
            line: self.sources.line(span),
            depth: state.frames.len(),
            step,
            ..std::mem::take(&mut self.next)
        };
        for (column, &(routine, var)) in self.columns.keys().enumerate() {
            let is_visible = routine.is_none() || routine == state.routine();
            let Some(value) =
                is_visible.then(|| state.variable(var, self.program.first_index.value)).flatten()
            else {
                continue;
            };
            let (is_number, value) =
                (value.is_number(), Printer::brief(self.program, state, value, VALUE_ROOM));
            let owner = if var.global { 0 } else { self.previous.len() - 1 };
            let changed =
                self.previous[owner].insert(column, value.clone()).is_none_or(|before| before != value);
            row.cells.push(Cell { column, value, is_number, changed });
        }
        self.rows.push(row);
        Ok(())
    }

    fn enter(&mut self, index: RoutineId, state: &State) -> Run<()> {
        let routine = &self.program.routines[index];
        let call =
            format!("{}({})", routine.name.text, Printer::arguments(self.program, state, index).join(", "));
        self.previous.push(IndexMap::new());
        self.doing.push(routine.name.span);
        self.calls.push(call.clone());
        self.add_row(routine.name.span, format!("appel de {call}"), state)
    }

    fn leave(&mut self, result: &Value, state: &State) -> Run<()> {
        let call = self.calls.pop().unwrap_or_default();
        let step = match result {
            Value::Unset => format!("fin de {call}"),
            _ => format!("{call} vaut {}", Printer::brief(self.program, state, result, VALUE_ROOM)),
        };
        let added =
            self.add_row(state.frames.last().map(|frame| frame.call).unwrap_or_default(), step, state);
        self.previous.pop();
        self.doing.pop();
        added
    }
}

impl World for Tracer<'_> {
    fn watch(&mut self, event: Event, state: &State) -> Run<()> {
        match event {
            Event::Before { span, .. } | Event::Testing(span) => {
                self.doing.pop();
                self.doing.push(span);
                Ok(())
            }
            Event::After(span) => self.add_row(span, self.text(span), state),
            Event::Tested(span, holds) => {
                self.next.condition = Some(holds);
                self.add_row(span, self.text(span), state)
            }
            Event::Entered(index) => self.enter(index, state),
            Event::Leaving(result) => self.leave(result, state),
            Event::Choice(_) => Ok(()),
        }
    }

    fn write(&mut self, text: &str, span: Span) -> Run<()> {
        self.next
            .written
            .extend(text.chars().take(VALUE_ROOM).chain(text.chars().nth(VALUE_ROOM).map(|_| '…')));
        self.world.write(text, span)
    }

    fn read_line(&mut self, span: Span) -> Run<Option<String>> {
        self.world.read_line(span).inspect(|line| self.next.read.extend(line.clone()))
    }

    fn ask_again(&mut self, reason: &str) -> bool {
        self.world.ask_again(reason)
    }

    fn is_interactive(&self) -> bool {
        self.world.is_interactive()
    }

    fn only_blank_lines_left(&mut self) -> bool {
        self.world.only_blank_lines_left()
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.world.warn(warning);
    }

    fn draw(&mut self, low: i64, high: i64, span: Span) -> Run<i64> {
        self.world.draw(low, high, span)
    }

    fn draw_real(&mut self, span: Span) -> Run<f64> {
        self.world.draw_real(span)
    }

    fn read_file(&mut self, path: &str, limit: usize, span: Span) -> Run<Result<String, String>> {
        self.world.read_file(path, limit, span)
    }

    fn write_file(&mut self, path: &str, text: &str, append: bool, span: Span) -> Run<Result<(), String>> {
        self.world.write_file(path, text, append, span)
    }

    fn poll(&mut self) -> Run<()> {
        self.world.poll()
    }
}
