//! What can be looked at and saved: the trace table, the flowchart and the Python.

use allumette::tools::table::{Audience, Table};
use allumette::tools::text::{counted, visible};
use allumette::tools::trace::{self, Columns, DEFAULT_ROWS, Rows};
use allumette::tools::{Limits, flowchart, python, spreadsheet};
use serde::Serialize;

use crate::console::{Console, Ending};
use crate::inbox::Inbox;
use crate::problem::{Answer, Refused, before_running};
use crate::program::Program;
use crate::running::Run;

#[derive(Serialize)]
pub struct Traced {
    ending: Ending,
    table: Table,
    csv: String,
    /// If the table stops before the program does.
    notice: Option<String>,
}

pub fn trace(run: &Run, only_changes: bool) -> Answer<Traced> {
    let ((compiled, warnings), inbox) = (run.program.runnable()?, Inbox::default());
    let mut console = Console::new(run, &inbox, &compiled.sources, warnings);
    let rows = if only_changes {
        Rows::Changes
    } else {
        Rows::All
    };
    let (columns, limits) = (
        Columns::every(&compiled),
        run.program.limits(Limits::default()),
    );
    let (mut trace, outcome) =
        trace::trace(&compiled, columns, rows, DEFAULT_ROWS, &mut console, limits);
    trace.drop_untouched_columns();
    console.is_cut = trace.truncated;
    let ending = console.conclude(outcome);
    let cut = format!(
        "Le tableau est coupé après {}",
        counted(trace.rows.len(), "ligne")
    );
    let notice = match ending {
        Ending::Cut => Some(format!("{cut} : le programme n'avait pas fini.")),
        Ending::Stopped => Some(format!("{cut} : le programme a été arrêté.")),
        Ending::Ended | Ending::Failed => trace.truncated.then(|| format!("{cut}.")),
    };
    let mut table = trace.table(Audience::Person);
    table
        .rows
        .iter_mut()
        .flatten()
        .for_each(|cell| cell.text = visible(&cell.text));
    Ok(Traced {
        ending,
        table,
        csv: spreadsheet::csv(
            &trace
                .table(Audience::Spreadsheet)
                .ending_with(notice.as_deref()),
        ),
        notice,
    })
}

/// As SVG.
pub fn chart(program: &Program) -> Answer<String> {
    let compiled = program.compile(&[]);
    if !flowchart::can_draw(&compiled) {
        before_running(&compiled.diagnostics, &compiled.sources)?;
    }
    Ok(flowchart::svg(&flowchart::charts(&compiled)))
}

pub fn python(program: &Program) -> Answer<String> {
    let compiled = program.compile(&[]);
    before_running(&compiled.diagnostics, &compiled.sources)?;
    python::translate(&compiled).map_err(|error| Refused::by(&error, &compiled.sources))
}
