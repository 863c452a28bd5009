//! The report of a search, as text.

use allumette::tools::outline::Line;
use allumette::tools::search::Route;
use allumette::tools::text::{counted, visible};
use allumette::tools::{Sources, render};

use super::{screen, table};

pub fn draw(lines: &[Line], sources: &Sources) -> String {
    let colour = screen::has_colour(&std::io::stdout());
    let drawn = |line: &Line| match line {
        Line::Gap => "\n".to_owned(),
        Line::Title(text) | Line::Sentence(text) => visible(text) + "\n",
        Line::Detail(text) => format!("  {}\n", visible(text)),
        Line::Omitted(count) => format!("  … et {}, que --json donne\n", counted(*count, "autre")),
        Line::Table(cells) => table::text(cells, false),
        Line::Error(error) => render(error, sources, colour)
            .lines()
            .map(|line| format!("  {line}\n"))
            .collect(),
        Line::Route(route) => visible(&replay(route)),
    };
    lines.iter().map(drawn).collect()
}

fn replay(route: &Route) -> String {
    let choices = route.choices().map(|choices| format!("    {choices}\n"));
    format!(
        "{}    pour rejouer : {}\n",
        choices.unwrap_or_default(),
        route.command
    )
}
