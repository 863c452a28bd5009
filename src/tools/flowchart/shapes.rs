//! The standard shapes, sized to their text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// For a monospace font of `FONT_SIZE`, with a little to spare.
pub const CHARACTER_WIDTH: i32 = 8;
pub const FONT_SIZE: i32 = 13;
pub const LINE_HEIGHT: i32 = 16;
/// How far the sides of a parallelogram lean, and the bars of a subprogram stand inside it.
pub const SLANT: i32 = 10;
const PADDING: i32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum ShapeKind {
    Terminal,
    Process,
    InputOutput,
    Decision,
    Subprogram,
}

#[derive(Clone)]
pub struct ChartShape {
    pub kind: ShapeKind,
    pub lines: Vec<String>,
    pub half_width: i32,
    pub height: i32,
}

impl ChartShape {
    pub fn new(kind: ShapeKind, text: &str) -> ChartShape {
        let lines = wrap(text, if kind == ShapeKind::Decision { 20 } else { 36 });
        let (width, height) = (text_width(&lines), lines.len() as i32 * LINE_HEIGHT);
        let (half_width, height) = match kind {
            ShapeKind::Process => (width / 2 + PADDING, height + 2 * PADDING),
            // The corners of the text touch the sides when its two ratios to the
            // diamond add up to one.
            ShapeKind::Decision => ((width * 5 / 6 + PADDING).max(40), height * 5 / 2 + PADDING),
            _ => (width / 2 + PADDING + SLANT, height + 2 * PADDING),
        };
        ChartShape {
            kind,
            lines,
            half_width,
            height,
        }
    }
}

pub fn text_width(lines: &[String]) -> i32 {
    lines.iter().map(|line| line.width()).max().unwrap_or(0) as i32 * CHARACTER_WIDTH
}

/// Cuts at spaces, and inside a word only if it is longer than a line.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        let mut room = columns.saturating_sub(lines[lines.len() - 1].width());
        if word.trim_end().width() > room && word.trim_end().width() <= columns {
            room = 0;
        }
        for c in word.chars().map(|c| {
            if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') {
                '�'
            } else {
                c
            }
        }) {
            let width = c.width().unwrap_or(0);
            if width > room && c != ' ' {
                lines.push(String::new());
                room = columns;
            }
            room = room.saturating_sub(width);
            lines.last_mut().expect("never empty").push(c);
        }
    }
    lines
        .into_iter()
        .map(|line| line.trim_end().to_owned())
        .collect()
}
