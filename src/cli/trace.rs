//! `algo trace`.

use allumette::tools::files::Disk;
use std::io;

use allumette::tools::Limits;
use allumette::tools::spreadsheet;
use allumette::tools::table::{Audience, Table};
use allumette::tools::text::{listed, nearest};
use allumette::tools::trace::{self, Columns, Rows, Trace, UnknownVariable};

use super::arguments::{TableFormat, TraceArguments};
use super::console::Console;
use super::keyboard::{Keyboard, StandardInput};
use super::{CommandResult, Exit, Refusal, files, interrupt, latex, screen, table};

pub fn trace(arguments: &TraceArguments, disk: &Disk) -> CommandResult {
    let format = arguments.format.unwrap_or_default();
    if arguments.blank && format == TableFormat::Json {
        return Err(
            Refusal::new("--blank donne un tableau à remplir, pas du JSON")
                .hint("choisissez le format text, markdown, latex ou csv"),
        );
    }
    let Some(compiled) = files::runnable(&arguments.file, &arguments.options.set, disk)? else {
        return Ok(Exit::Refused);
    };
    let columns = Columns::named(&compiled, &arguments.vars).map_err(refusal)?;
    let mut console = Console::new(
        StandardInput::new(),
        Some(&arguments.file),
        &arguments.options,
    )?;
    console.sources = compiled.sources.clone();
    // A person who types the inputs needs to see the questions.
    let asks = console.keyboard.is_terminal() && trace::reads_input(&compiled);
    console.redirect(asks.then(io::stderr));
    let max_rows = arguments.max_rows.unwrap_or(trace::DEFAULT_ROWS);
    let limits = arguments.options.limits.or(Limits::default());
    interrupt::ask_first(true);
    let rows = if arguments.changes {
        Rows::Changes
    } else {
        Rows::All
    };
    let (mut trace, outcome) =
        trace::trace(&compiled, columns, rows, max_rows, &mut console, limits);
    interrupt::ask_first(false);
    let _ = console.end_output();
    if arguments.vars.is_empty() && matches!(format, TableFormat::Text | TableFormat::Latex) {
        trace.drop_untouched_columns();
    }
    let layout = if arguments.blank {
        Trace::blank_table
    } else {
        Trace::table
    };
    screen::print(&draw(&trace, format, layout))?;
    Ok(console.conclude(outcome))
}

fn refusal(UnknownVariable { name, known }: UnknownVariable) -> Refusal {
    let hint = match nearest(&name, known.iter().map(String::as_str)) {
        Some(meant) => format!("vouliez-vous écrire « {meant} » ?"),
        None => format!("ses variables sont : {}", listed(&known)),
    };
    Refusal::new(format!("ce programme n'a pas de variable « {name} »")).hint(hint)
}

pub fn draw(trace: &Trace, format: TableFormat, layout: fn(&Trace, Audience) -> Table) -> String {
    let notice = trace.truncated.then(|| {
        let rows = trace.rows.len();
        let option = if trace.lacked_memory { "--max-memory MO" } else { "--max-rows N" };
format!("Le tableau est coupé après {rows} lignes : « algo trace {option} » change cette limite.")
    });
    let footer = notice
        .as_ref()
        .map(|notice| format!("\n{notice}\n"))
        .unwrap_or_default();
    match format {
        TableFormat::Text => {
            table::text(
                &layout(trace, Audience::Person),
                screen::has_colour(&io::stdout()),
            ) + &footer
        }
        TableFormat::Markdown => table::markdown(&layout(trace, Audience::Person)) + &footer,
        TableFormat::Latex => {
            latex::table(&layout(trace, Audience::Person)) + &latex::escaped(&footer)
        }
        TableFormat::Csv => {
            spreadsheet::csv(&layout(trace, Audience::Spreadsheet).ending_with(notice.as_deref()))
        }
        TableFormat::Json => screen::json(trace),
    }
}
