//! A trace as a table.

use super::{Row, Trace};
use crate::diagnostic::listed;
use crate::tools::table::{Audience, Cell, Table};

/// Deeper calls are indented no further.
const DEEPEST: usize = 20;

/// A column after those of the variables. It is left out if it would be empty.
struct Remark {
    title: &'static str,
    text: fn(&Row) -> String,
}

const INPUT: &str = "lu";

const CHANGES: Remark = Remark {
    title: "modifié",
    text: |row| listed(&row.changed),
};

const REMARKS: &[Remark] = &[
    Remark {
        title: "condition",
        text: |row| {
            row.condition
                .map_or("", |holds| if holds { "vrai" } else { "faux" })
                .to_owned()
        },
    },
    Remark {
        title: INPUT,
        text: |row| row.read.join("\n"),
    },
    Remark {
        title: "écrit",
        text: |row| {
            row.written
                .strip_suffix('\n')
                .unwrap_or(&row.written)
                .to_owned()
        },
    },
    Remark {
        title: "erreur",
        text: |row| row.error.clone().unwrap_or_default(),
    },
];

impl Trace {
    /// For a learner to fill in: only the steps and what they read are left.
    pub fn blank_table(&self, audience: Audience) -> Table {
        const GIVEN_COLUMNS: usize = 2;
        let room = if audience == Audience::Person {
            "      "
        } else {
            ""
        };
        let mut table = self.table(audience);
        let first_remark = GIVEN_COLUMNS + self.columns.len();
        let input = (first_remark..table.heading.len()).find(|&at| table.heading[at].text == INPUT);
        for (cells, row) in table.rows.iter_mut().zip(&self.rows) {
            // `double(3) vaut 6` would give the answer away.
            if let Some(result) = row.result_length {
                let step = &mut cells[1].text;
                step.replace_range(step.len() - result.., "…");
            }
            for at in (GIVEN_COLUMNS..cells.len()).filter(|&at| Some(at) != input) {
                cells[at] = Cell::text(room);
            }
        }
        table
    }

    pub fn table(&self, audience: Audience) -> Table {
        let changes = (audience == Audience::Spreadsheet).then_some(&CHANGES);
        let is_used = |remark: &&Remark| self.rows.iter().any(|row| !(remark.text)(row).is_empty());
        let remarks: Vec<&Remark> = changes.into_iter().chain(REMARKS).filter(is_used).collect();
        let titles = self
            .columns
            .iter()
            .map(|name| &**name)
            .chain(remarks.iter().map(|remark| remark.title));
        let cells = |row: &Row| {
            let step = Cell::text("  ".repeat(row.depth.min(DEEPEST)) + &row.step);
            let values = self.columns.iter().map(|name| match row.values.get(name) {
                Some(shown) => Cell {
                    text: shown.text.clone(),
                    is_number: shown.is_number,
                    is_marked: row.changed.contains(name),
                },
                None => Cell::default(),
            });
            let remarks = remarks.iter().map(|remark| Cell::text((remark.text)(row)));
            [Cell::number(row.line), step]
                .into_iter()
                .chain(values)
                .chain(remarks)
                .collect()
        };
        Table {
            heading: ["ligne", "instruction"]
                .into_iter()
                .chain(titles)
                .map(Cell::text)
                .collect(),
            rows: self.rows.iter().map(cells).collect(),
        }
    }
}
