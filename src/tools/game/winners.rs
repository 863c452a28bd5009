//! The table of winners over one range or two, and the period that it seems to have.

use super::ranges::{Axis, Row, title};
use super::{Period, Report, period, verdict};
use crate::diagnostic::listed;
use crate::tools::outline::Line::{self, Gap, Sentence};
use crate::tools::shares::percent;
use crate::tools::table::{Cell, Table};

const SHOWN_FIRST_MOVES: usize = 8;
const NOT_PROVED: &str = "C'est vu sur ce tableau, et non démontré.";

/// With the row whose obstacles it tells, if one is incomplete.
pub fn outline<'r>(axes: &[Axis], rows: &'r [Row]) -> (Vec<Line<'static>>, Option<&'r Row>) {
    let (table, mut notes) = match axes {
        [down, across] => grid(down, across, rows),
        _ => column(&axes[0], rows),
    };
    if !notes.is_empty() {
        notes.push(NOT_PROVED.to_owned());
    }
    notes.push(verdict::SEEING_ALL.to_owned());
    let mut lines = vec![Line::Table(table), Gap];
    lines.extend(notes.into_iter().map(Sentence));
    let incomplete = rows.iter().find(|row| !row.report.complete);
    if let Some(Row { set, report, .. }) = incomplete {
        let unknown = format!(
            "« ? » : la recherche est incomplète, et on ne sait pas qui gagne. Pour {} :",
            title(set)
        );
        lines.extend([Gap, Sentence(unknown)]);
        lines.extend(verdict::obstacles(report));
    }
    (lines, incomplete)
}

fn winner(report: &Report) -> Cell {
    Cell::text(match (&report.chances, report.winner) {
        (Some(chances), _) => chances
            .iter()
            .map(|&chance| percent(chance, 2))
            .collect::<Vec<_>>()
            .join(" / "),
        (None, Some(0)) => "nul".to_owned(),
        (None, Some(player)) => player.to_string(),
        (None, None) => "?".to_owned(),
    })
}

/// `None` unless every winner is known.
fn winners(rows: &[Row]) -> Option<Vec<u8>> {
    rows.iter().map(|row| row.report.winner).collect()
}

fn column(axis: &Axis, rows: &[Row]) -> (Table, Vec<String>) {
    let has_chance = rows.iter().any(|row| row.report.chances.is_some());
    let heading = [
        axis.name.as_str(),
        if has_chance { "chances" } else { "gagnant" },
        "coups",
        "bons premiers coups",
    ];
    let cells = |Row { set, report, .. }: &Row| {
        let length = report.length.map(Cell::number).unwrap_or_default();
        vec![
            Cell::number(set[0]),
            winner(report),
            length,
            Cell::text(verdict::names(&report.best, SHOWN_FIRST_MOVES)),
        ]
    };
    let table = Table {
        heading: heading.map(Cell::text).into(),
        rows: rows.iter().map(cells).collect(),
    };
    let mut notes = Vec::new();
    if let Some(period) = winners(rows).and_then(|winners| period(&winners)) {
        notes.push(repetition(axis, &period));
        notes.extend(rule(axis, &rows[period.start..], period.length));
    }
    (table, notes)
}

fn repetition(axis: &Axis, period: &Period) -> String {
    let (name, first) = (&axis.name, axis.values.start() + period.start as i64);
    match period.length {
        1 => format!("À partir de {name} = {first}, le résultat ne dépend plus de {name}."),
        length => format!(
            "À partir de {name} = {first}, les résultats se répètent avec une période de {length}."
        ),
    }
}

/// The remainders for which whoever starts loses.
fn rule(axis: &Axis, rows: &[Row], length: usize) -> Option<String> {
    let starter = rows[0].report.first_player.filter(|_| length > 1)?;
    let has_one_starter = rows
        .iter()
        .all(|row| row.report.first_player == Some(starter));
    let lost = rows[..length]
        .iter()
        .filter(|row| row.report.winner == Some(3 - starter));
    let mut remainders: Vec<i64> = lost
        .map(|row| row.set[0].rem_euclid(length as i64))
        .collect();
    remainders.sort_unstable();
    let condition = match (&axis.name, &remainders[..]) {
        (_, []) => return None,
        (name, [0]) => format!("{name} est un multiple de {length}"),
        (name, [only]) => format!("{name} mod {length} vaut {only}"),
        (name, [others @ .., last]) => {
            format!("{name} mod {length} vaut {} ou {last}", listed(others))
        }
    };
    has_one_starter.then(|| format!("Celui qui commence perd quand {condition}."))
}

fn grid(down: &Axis, across: &Axis, rows: &[Row]) -> (Table, Vec<String>) {
    let width = across.values.clone().count();
    let corner = Cell::text(format!("{} \\ {}", down.name, across.name));
    let cells = |line: &[Row]| {
        let mut cells = vec![Cell::number(line[0].set[0])];
        cells.extend(line.iter().map(|row| winner(&row.report)));
        // Ctrl-C may have cut the last line short.
        cells.resize(1 + width, Cell::default());
        cells
    };
    let table = Table {
        heading: std::iter::once(corner)
            .chain(across.values.clone().map(Cell::number))
            .collect(),
        rows: rows.chunks(width).map(cells).collect(),
    };
    let mut notes = Vec::new();
    if let Some(winners) = winners(rows) {
        let lines: Vec<&[u8]> = winners.chunks(width).collect();
        let columns: Vec<Vec<u8>> = (0..width)
            .map(|rank| lines.iter().map(|line| line[rank]).collect())
            .collect();
        notes.extend(period(&lines).map(|period| repetition(down, &period)));
        notes.extend(period(&columns).map(|period| repetition(across, &period)));
    }
    (table, notes)
}
