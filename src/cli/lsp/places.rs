//! Places in the protocol's types.

use std::ops::Range;

use allumette::tools::ide::{Lines, Position};
use gen_lsp_types as lsp;

pub fn position(lsp::Position { line, character }: lsp::Position) -> Position {
    Position {
        line,
        column: character,
    }
}

pub fn positions(range: lsp::Range) -> Range<Position> {
    position(range.start)..position(range.end)
}

pub fn range(Range { start, end }: Range<Position>) -> lsp::Range {
    let [start, end] = [start, end].map(|at| lsp::Position::new(at.line, at.column));
    lsp::Range { start, end }
}

pub fn range_in(lines: &Lines, bytes: &Range<usize>) -> lsp::Range {
    range(lines.positions(bytes))
}
