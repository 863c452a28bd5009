//! The "algorigramme": one chart for the main program and one for each routine.

mod layout;
mod mermaid;
mod shapes;
mod structure;
mod svg;

use super::book_notation::BookNotation;
use crate::load::Compiled;
use crate::syntax::{print, visit};
use shapes::Shape;

pub use mermaid::mermaid;
pub use svg::svg;

type Point = (i32, i32);

pub struct Chart {
    title: String,
    shapes: Vec<Placed>,
    arrows: Vec<Arrow>,
    width: i32,
    height: i32,
}

struct Placed {
    shape: Shape,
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
    let builder = structure::Builder {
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
        charts.push(layout::lay_out(
            title,
            &start,
            &builder.parts(&routine.body),
        ));
    }
    if !main.is_empty() || charts.is_empty() {
        charts.insert(
            0,
            layout::lay_out("Programme principal".to_owned(), "Début", &main),
        );
    }
    charts
}
