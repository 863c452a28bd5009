//! The trace table: a row for each step of a run, and a column for each variable.
//!
//! It watches a run. `x ← 1` then `x ← x + 1` gives two rows, in which `x` is 1 and then 2.

mod columns;
mod table;
mod tracer;

use std::rc::Rc;

use indexmap::IndexMap;
use serde::Serialize;

use crate::eval::data::State;
use crate::eval::{Halt, Limits, World};
use crate::load::Compiled;
use crate::resolve::ir::Stmt;

pub use columns::{Columns, UnknownVariable};
pub(super) use tracer::{Tracer, WhenFull};

pub const DEFAULT_ROWS: usize = 1000;

#[derive(Serialize)]
pub struct Trace {
    pub columns: Vec<Rc<str>>,
    pub rows: Vec<Row>,
    pub truncated: bool,
    /// It was cut for want of memory, before its last allowed row.
    #[serde(skip)]
    pub lacked_memory: bool,
}

#[derive(Default, Serialize)]
pub struct Row {
    pub line: usize,
    /// How many calls are in progress.
    pub depth: usize,
    pub step: String,
    /// The variables that are visible and have a value, by their column's name.
    pub values: IndexMap<Rc<str>, Shown>,
    pub changed: Vec<Rc<str>>,
    pub condition: Option<bool>,
    pub read: Vec<String>,
    pub written: String,
    pub error: Option<String>,
    /// In bytes, if the step ends with what a call gives.
    #[serde(skip)]
    pub result_length: Option<usize>,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Shown {
    pub text: String,
    #[serde(skip)]
    pub is_number: bool,
}

/// Which steps get a row. An error always does.
#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    All,
    /// Those that change a variable that is shown.
    Changes,
}

impl Trace {
    /// Drops the variables that never had a value, such as those of a routine that was not called.
    pub fn drop_untouched_columns(&mut self) {
        let rows = &self.rows;
        self.columns
            .retain(|name| rows.iter().any(|row| row.values.contains_key(name)));
    }
}

/// The run stops once the table has `max_rows` rows.
pub fn trace(
    compiled: &Compiled,
    columns: Columns,
    rows: Rows,
    max_rows: usize,
    world: &mut dyn World,
    limits: Limits,
) -> (Trace, Result<(), Halt>) {
    Tracer::new(
        &compiled.program,
        &compiled.sources,
        world,
        columns,
        max_rows,
        WhenFull::Stop,
    )
    .wording_cases(&compiled.parsed.program)
    .keeping(rows)
    .run(&mut State::default(), limits)
}

/// Whether the program has a `lire`, whose questions a person would need to see.
pub fn reads_input(compiled: &Compiled) -> bool {
    compiled
        .program
        .bodies()
        .any(|(_, body)| body.any(&Stmt::reads))
}
