//! Lines and columns as an editor counts them.

use std::ops::Range;

use super::Utf16;
use super::indentation::margin_at;

/// Both from 0, the column in UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A line ends in `\n`, `\r\n` or `\r`.
pub struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
    utf16: Utf16,
}

impl<'t> Lines<'t> {
    pub fn of(text: &'t str) -> Lines<'t> {
        let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
        let ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
        Lines {
            text,
            starts: std::iter::once(0).chain(ends.map(|at| at + 1)).collect(),
            utf16: Utf16::of(text),
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        Position {
            line: line as u32,
            column: (self.utf16.units(offset) - self.utf16.units(self.starts[line])) as u32,
        }
    }

    pub fn positions(&self, bytes: &Range<usize>) -> Range<Position> {
        self.position(bytes.start)..self.position(bytes.end)
    }

    /// The nearest place that exists, never inside a character.
    pub fn offset(&self, Position { line, column }: Position) -> usize {
        let (bytes, mut units) = (self.line(line), 0);
        let past = self.text[bytes.clone()].find(|c: char| {
            units += c.len_utf16();
            units > column as usize
        });
        past.map_or(bytes.end, |at| bytes.start + at)
    }

    /// The blanks that start a line.
    pub fn margin(&self, line: u32) -> &'t str {
        margin_at(self.text, self.line(line).start)
    }

    /// Without its end. Past the last line, it is the end of the text.
    pub fn line(&self, line: u32) -> Range<usize> {
        let start_of = |line: usize| self.starts.get(line).copied().unwrap_or(self.text.len());
        let start = start_of(line as usize);
        let whole = &self.text[start..start_of((line as usize).saturating_add(1))];
        start..start + whole.trim_end_matches(['\n', '\r']).len()
    }
}
