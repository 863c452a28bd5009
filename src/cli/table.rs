//! Tables as text, Markdown or CSV.

use allumette::tools::paint;
use allumette::tools::table::{Cell, Table};
use unicode_width::UnicodeWidthStr;

/// A marked cell ends in `*`. Long cells are cut.
pub fn text(table: &Table, colour: bool) -> String {
    const LONGEST: usize = 80;
    let shown = |cell: &Cell| {
        let text = on_one_line(cell);
        let margin = text.len() - text.trim_start().len();
        let cut = text
            .chars()
            .take(LONGEST + margin)
            .chain(text.chars().nth(LONGEST + margin).map(|_| '…'));
        cut.chain(cell.is_marked.then_some('*')).collect::<String>()
    };
    let rows: Vec<Vec<String>> = all_rows(table)
        .map(|row| row.iter().map(shown).collect())
        .collect();
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..table.heading.len()).map(width).collect();
    let mut text = String::new();
    for (index, (row, cells)) in rows.iter().zip(all_rows(table)).enumerate() {
        let padded = row
            .iter()
            .zip(cells)
            .zip(&widths)
            .map(|((shown, cell), width)| {
                paint(colour && cell.is_marked, "1;33", shown) + &" ".repeat(width - shown.width())
            });
        text += padded.collect::<Vec<_>>().join(" │ ").trim_end();
        text += "\n";
        if index == 0 {
            text += &(widths
                .iter()
                .map(|width| "─".repeat(*width))
                .collect::<Vec<_>>()
                .join("─┼─")
                + "\n");
        }
    }
    text
}

/// A marked cell is bold.
pub fn markdown(table: &Table) -> String {
    let shown = |cell: &Cell| {
        let text = on_one_line(cell);
        let margin = "&nbsp;".repeat(text.len() - text.trim_start_matches(' ').len());
        let escaped = text.trim().chars().map(|c| match c {
            '<' => "&lt;".to_owned(),
            '&' => "&amp;".to_owned(),
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' => format!("\\{c}"),
            _ => c.to_string(),
        });
        let text = margin + &escaped.collect::<String>();
        if cell.is_marked {
            format!("**{text}**")
        } else {
            text
        }
    };
    let mut lines: Vec<String> = all_rows(table)
        .map(|row| {
            format!(
                "| {} |\n",
                row.iter().map(shown).collect::<Vec<_>>().join(" | ")
            )
        })
        .collect();
    lines.insert(
        1,
        "|".to_owned() + &" --- |".repeat(table.heading.len()) + "\n",
    );
    lines.concat()
}

/// As a French spreadsheet expects it: a byte order mark, semicolons and decimal commas.
pub fn csv(table: &Table) -> String {
    let shown = |cell: &Cell| match cell.is_number {
        true => cell.text.replace('.', ","),
        // The apostrophe keeps a text from being taken for a formula.
        false
            if cell.text.trim_start().starts_with(['=', '+', '-', '@'])
                || cell.text.starts_with(['\t', '\r']) =>
        {
            format!("'{}", cell.text)
        }
        false => cell.text.clone(),
    };
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{FEFF}"));
    for row in all_rows(table) {
        writer
            .write_record(row.iter().map(shown))
            .expect("rows of one length, written to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn all_rows(table: &Table) -> impl Iterator<Item = &Vec<Cell>> {
    std::iter::once(&table.heading).chain(&table.rows)
}

fn on_one_line(cell: &Cell) -> String {
    let shown = |c| {
        if c == '\n' {
            '⏎'
        } else if char::is_control(c) {
            ' '
        } else {
            c
        }
    };
    cell.text.chars().map(shown).collect()
}
