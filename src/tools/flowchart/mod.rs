//! The "algorigramme": one chart for the main program and one for each routine.
//!
//! The syntax tree becomes nested parts, which are laid out and then written as SVG or Mermaid.
//! `si x > 0 alors écrire x fsi` is a diamond, with a parallelogram on its branch for "oui".

mod layout;
mod mermaid;
mod shapes;
mod structure;
mod svg;

use super::book_notation::BookNotation;
use crate::diagnostic::excerpt;
use crate::load::Compiled;
use crate::source::fold;
use crate::syntax::spellings::Spellings;
use crate::syntax::{self, ClauseText, print, visit};
use shapes::ChartShape;

pub use mermaid::mermaid;
pub use svg::svg;

const MAIN: &str = "Programme principal";

type Point = (i32, i32);

pub struct Chart {
    /// By which it can be asked for.
    pub name: String,
    title: String,
    shapes: Vec<PlacedShape>,
    arrows: Vec<Arrow>,
    width: i32,
    height: i32,
}

struct PlacedShape {
    shape: ChartShape,
    /// Its axis, and its top.
    at: Point,
}

/// From the edge of one shape to the top of another, by horizontal and vertical lines.
struct Arrow {
    from: usize,
    to: usize,
    label: Option<&'static str>,
    points: Vec<Point>,
}

/// A chart needs only the tree, so a sketch that calls what it does not define can be drawn.
pub fn can_draw(compiled: &Compiled) -> bool {
    !compiled.parsed.has_errors()
}

/// What other files define is not drawn.
pub fn charts(compiled: &Compiled) -> Vec<Chart> {
    let (file, program) = (compiled.sources.main(), &compiled.parsed.program);
    let notation = BookNotation::new(visit::routine_names(&program.statements));
    let spellings = Spellings::of(file, &compiled.parsed.tokens.list);
    let builder = structure::Builder {
        arrow: spellings.arrow(),
        file,
        notation,
        phrases: &compiled.parsed.tokens.phrases,
    };
    let main = builder.parts(program);
    let mut charts: Vec<Chart> = Vec::new();
    for (_, routine) in
        visit::routines(&program.statements).filter(|(header, _)| file.holds(header.span))
    {
        let (title, start) = (
            print::signature(&routine.signature),
            structure::call_pattern(&routine.signature),
        );
        let name = routine.signature.name.text.to_string();
        charts.push(Chart {
            name,
            ..layout::lay_out(title, &start, &builder.parts(&routine.body))
        });
    }
    if !main.is_empty() || charts.is_empty() {
        let title = algorithm_name(compiled).unwrap_or_else(|| MAIN.to_owned());
        charts.insert(0, layout::lay_out(title, "Début", &main));
    }
    charts
}

/// What follows `Algorithme`.
fn algorithm_name(compiled: &Compiled) -> Option<String> {
    let header = compiled
        .parsed
        .layout
        .iter()
        .find(|placed| placed.wording == ClauseText::Header)?;
    let name =
        syntax::header_title(compiled.sources.slice(header.span)).trim_end_matches([';', ':', ' ']);
    (!name.is_empty()).then(|| excerpt(name))
}

/// That of a routine, or else the main one, by the algorithm's name or as `principal`.
/// The error lists the names.
pub fn chart_named(mut charts: Vec<Chart>, name: &str) -> Result<Chart, Vec<String>> {
    let is_main = |chart: &Chart| chart.name == chart.title;
    let routine = charts
        .iter()
        .rposition(|chart| fold(&chart.name) == fold(name));
    let main = || {
        charts
            .iter()
            .position(is_main)
            .filter(|_| fold(name) == "principal")
    };
    match routine.or_else(main) {
        Some(at) => Ok(charts.swap_remove(at)),
        None => Err(charts.into_iter().map(|chart| chart.name).collect()),
    }
}
