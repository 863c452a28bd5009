//! Bars in the margin before statements are indentation. Other lines that are drawn, such as a
//! table of the variables or a framed title, are comments.

use super::likeness::{self, Likeness};
use crate::syntax::keywords::{BlockKind, Keyword};
use crate::syntax::lexer::{Lexeme, lex};

/// Remembers what it found of the current run of lines that start with a bar.
#[derive(Default)]
pub struct Margins {
    run_end: usize,
    is_code: bool,
}

fn is_drawn(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257F}')
}

pub fn is_bar(c: char) -> bool {
    c == '|' || is_drawn(c)
}

fn after_margin(line: &str) -> &str {
    line.trim_start_matches(|c: char| is_bar(c) || c.is_whitespace())
}

/// The drawing that ends a line after its first words, if any.
fn right_side(words: &str) -> &str {
    let last = lex(words)
        .last()
        .filter(|(lexeme, _)| *lexeme == Lexeme::Comment);
    last.map(|(_, range)| words[range].trim_end())
        .filter(|side| side.starts_with(is_drawn))
        .unwrap_or_default()
}

/// The words of a drawn line, unless they are the first of several cells.
pub fn only_cell(line: &str) -> Option<&str> {
    let words = after_margin(line).trim_end();
    let side = right_side(words);
    let has_other_cells = side.ends_with(is_drawn) && !after_margin(side).is_empty();
    (line.starts_with(is_bar) && !has_other_cells).then(|| &words[..words.len() - side.len()])
}

impl Margins {
    /// Where the statement starts, if the sign at `at` starts the margin of one.
    pub fn skip(&mut self, text: &str, at: usize) -> Option<usize> {
        if !text[at..].starts_with(is_bar) {
            return None;
        }
        let before = text[..at].trim_end_matches(|c: char| c != '\n' && c.is_whitespace());
        if !before.is_empty() && !before.ends_with('\n') {
            return None;
        }
        if at >= self.run_end {
            self.read_run(text, at);
        }
        let line = text[at..].split('\n').next().unwrap_or_default();
        let is_skipped = self.is_code && only_cell(line).is_some();
        is_skipped.then(|| at + line.len() - after_margin(line).len())
    }

    fn read_run(&mut self, text: &str, at: usize) {
        let run = || {
            text[at..]
                .split_inclusive('\n')
                .take_while(|line| line.trim_start().starts_with(is_bar))
        };
        self.run_end = at + run().map(str::len).sum::<usize>();
        let is_framed =
            |line: &str| line.trim_end().ends_with(is_drawn) && !after_margin(line).is_empty();
        // `|| b = 2` goes on with a condition.
        let may_be_operator = text[at..].starts_with("||");
        let wanted = if may_be_operator || run().any(is_framed) {
            Likeness::Sure
        } else {
            Likeness::Possible
        };
        let likeness = |line: &str| {
            only_cell(line.trim_start())
                .filter(|words| !words.is_empty())
                .map(likeness::of_line)
        };
        let is_framed_prose = |line: &str| {
            is_framed(line)
                && likeness(line) == Some(Likeness::Prose)
                && likeness::first_keyword(after_margin(line)).is_none()
        };
        // Nothing else can start with `|`, and a lone word between a header and its closer is a call.
        let is_only_reading = text[at..].starts_with('|')
            && !may_be_operator
            && !text[at..self.run_end].trim_end().ends_with('|');
        let next = likeness::first_keyword(text[self.run_end..].trim_start());
        let may_close_a_body =
            |kind: BlockKind| kind.is_loop() || kind.has_branches() || kind == BlockKind::Unnamed;
        let is_before_closer = matches!(next, Some(Keyword::End(kind)) if may_close_a_body(kind));
        let has_statement = run().any(|line| likeness(line) >= Some(wanted))
            || is_before_closer && !run().any(is_framed) && !may_be_operator;
        self.is_code = is_only_reading || has_statement && !run().any(is_framed_prose);
    }
}
