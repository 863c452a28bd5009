//! `algo trace`.

use std::io;

use serde_json::{Map, Value, json};

use super::arguments::{TableFormat, TraceArguments};
use super::console::Console;
use super::editor::Editor;
use super::keyboard::{Keyboard, StandardInput};
use super::table::{Cell, Table};
use super::{Exit, Outcome, Refusal, files, interrupt, screen};
use crate::diagnostic::{listed, nearest};
use crate::eval::data::State;
use crate::eval::{Halt, Interpreter, Limits, Mode};
use crate::resolve::ir::{Program, Stmt};
use crate::source::Sources;
use crate::tools::trace::{self, Row, Trace, Tracer};

/// Deeper calls are indented no further.
const DEEPEST: usize = 20;

pub fn trace(arguments: &TraceArguments) -> Outcome {
    let Some(compiled) = files::runnable(&arguments.file)? else { return Ok(Exit::Refused) };
    let (program, sources) = (&compiled.program, &compiled.sources);
    let columns = trace::columns(program, &arguments.vars).map_err(|(name, known)| {
        let hint = match nearest(&name, known.iter().map(String::as_str)) {
            Some(meant) => format!("vouliez-vous écrire « {meant} » ?"),
            None => format!("ses variables sont : {}", listed(&known)),
        };
        Refusal::new(format!("ce programme n'a pas de variable « {name} »")).hint(hint)
    })?;
    let mut console = Console::new(StandardInput::new(), Some(&arguments.file), &arguments.options)?;
    console.sources = sources.clone();
    // A person who types the inputs needs to see the questions.
    let asks = console.keyboard.is_terminal() && program.bodies().any(|(_, body)| body.any(&Stmt::reads));
    console.redirect(asks.then(io::stderr));
    let max_rows = arguments.max_rows.unwrap_or(trace::DEFAULT_ROWS);
    let (mut tracer, mut state) =
        (Tracer::new(program, sources, &mut console, columns, max_rows), State::default());
    interrupt::ask_first(true);
    let limits = arguments.options.limits.or(Limits::default());
    let outcome = Interpreter::new(program, sources, Mode::Watched, limits).run(&mut state, &mut tracer);
    let trace = tracer.finish(&outcome, &state);
    interrupt::ask_first(false);
    let _ = console.settle();
    screen::print(&render(&trace, arguments.format.unwrap_or_default()))?;
    Ok(console.conclude(outcome))
}

/// A REPL entry, followed by its table.
pub fn run_and_show(
    program: &Program,
    sources: &Sources,
    state: &mut State,
    console: &mut Console<Editor>,
    limits: Limits,
) -> Result<(), Halt> {
    let columns = trace::columns(program, &[]).unwrap_or_default();
    let mut tracer = Tracer::new(program, sources, console, columns, trace::DEFAULT_ROWS).continuing(state);
    let outcome = Interpreter::new(program, sources, Mode::Watched, limits).run(state, &mut tracer);
    let trace = tracer.finish(&outcome, state);
    let _ = console.settle();
    if !trace.rows.is_empty() {
        let _ = screen::print(&render(&trace, TableFormat::Text));
    }
    outcome
}

fn render(trace: &Trace, format: TableFormat) -> String {
    let notice = format!(
        "Le tableau est coupé après {} lignes : « algo trace --max-rows N » change cette limite.",
        trace.rows.len()
    );
    let footer = if trace.is_cut { format!("\n{notice}\n") } else { String::new() };
    let mut table = table(trace, format == TableFormat::Csv);
    match format {
        TableFormat::Text => table.text(screen::has_colour(&io::stdout())) + &footer,
        TableFormat::Markdown => table.markdown() + &footer,
        TableFormat::Csv => {
            let mut last = vec![Cell::default(); table.0[0].len()];
            last[1] = Cell::text(notice);
            table.0.extend(trace.is_cut.then_some(last));
            table.csv()
        }
        TableFormat::Json => {
            let rows: Vec<Value> = trace.rows.iter().map(|row| as_json(row, &trace.columns)).collect();
            format!("{:#}\n", json!({"columns": trace.columns, "rows": rows, "truncated": trace.is_cut}))
        }
    }
}

/// CSV has no way to mark a cell, so it gets a column of the names that changed.
fn table(trace: &Trace, lists_changes: bool) -> Table {
    let changes = |row: &Row| listed(changed(row, &trace.columns));
    type Column<'a> = (&'a str, &'a dyn Fn(&Row) -> String);
    let others: [Column; 5] = [
        ("modifié", &|row| if lists_changes { changes(row) } else { String::new() }),
        ("condition", &|row| {
            row.condition.map_or("", |holds| if holds { "vrai" } else { "faux" }).to_owned()
        }),
        ("lu", &|row| row.read.join("\n")),
        ("écrit", &|row| row.written.strip_suffix('\n').unwrap_or(&row.written).to_owned()),
        ("erreur", &|row| row.error.clone().unwrap_or_default()),
    ];
    let others: Vec<_> =
        others.into_iter().filter(|(_, text)| trace.rows.iter().any(|row| !text(row).is_empty())).collect();
    let names = trace.columns.iter().map(String::as_str).chain(others.iter().map(|other| other.0));
    let heading = ["ligne", "instruction"].into_iter().chain(names).map(Cell::text).collect();
    let rows = trace.rows.iter().map(|row| {
        let mut cells =
            vec![Cell::number(row.line), Cell::text("  ".repeat(row.depth.min(DEEPEST)) + &row.step)];
        cells.resize(2 + trace.columns.len(), Cell::default());
        for cell in &row.cells {
            cells[2 + cell.column] =
                Cell { text: cell.value.clone(), is_number: cell.is_number, is_marked: cell.changed };
        }
        cells.into_iter().chain(others.iter().map(|(_, text)| Cell::text(text(row)))).collect()
    });
    Table(std::iter::once(heading).chain(rows).collect())
}

fn changed<'a>(row: &Row, columns: &'a [String]) -> Vec<&'a String> {
    row.cells.iter().filter(|cell| cell.changed).map(|cell| &columns[cell.column]).collect()
}

fn as_json(row: &Row, columns: &[String]) -> Value {
    let values: Map<_, _> =
        row.cells.iter().map(|cell| (columns[cell.column].clone(), json!(cell.value))).collect();
    json!({
        "line": row.line,
        "depth": row.depth,
        "step": row.step,
        "values": values,
        "changed": changed(row, columns),
        "condition": row.condition,
        "read": row.read,
        "written": row.written,
        "error": row.error,
    })
}
