//! A report in rows and columns, for a front end to draw as text, Markdown or CSV.

use serde::Serialize;

/// Every row has as many cells as the heading.
#[derive(Serialize)]
pub struct Table {
    pub heading: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default, Serialize)]
pub struct Cell {
    pub text: String,
    pub is_number: bool,
    /// It should stand out.
    pub is_marked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Person,
    /// It cannot mark a cell, and wants each number in a column of its own.
    Spreadsheet,
}

impl Table {
    /// The heading first.
    pub fn all_rows(&self) -> impl Iterator<Item = &Vec<Cell>> {
        std::iter::once(&self.heading).chain(&self.rows)
    }

    /// A spreadsheet has no place under its table, so a notice goes in one more row.
    pub fn ending_with(mut self, notice: Option<&str>) -> Table {
        if let Some(notice) = notice {
            let mut last = vec![Cell::default(); self.heading.len()];
            last[1] = Cell::text(notice);
            self.rows.push(last);
        }
        self
    }
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Cell {
        Cell {
            text: text.into(),
            ..Cell::default()
        }
    }

    pub fn number(number: impl ToString) -> Cell {
        Cell {
            text: number.to_string(),
            is_number: true,
            is_marked: false,
        }
    }
}
