//! Tables as text or Markdown.

use allumette::tools::paint;
use allumette::tools::table::{Cell, Table};
use allumette::tools::text::visible;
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
    let rows: Vec<Vec<String>> = table
        .all_rows()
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
    for (index, (row, cells)) in rows.iter().zip(table.all_rows()).enumerate() {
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
    let mut lines: Vec<String> = table
        .all_rows()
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

pub fn on_one_line(cell: &Cell) -> String {
    visible(&cell.text).replace('\n', "⏎").replace('\t', " ")
}
