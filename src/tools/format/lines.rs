//! Puts the author's own words on lines, and indents them.

use super::spacing::Spacing;
use crate::source::{SourceFile, Span};
use crate::syntax::keywords::Keyword;
use crate::syntax::lexer::Lexeme;
use crate::syntax::print::INDENT;
use crate::syntax::tokens::Token;
use crate::syntax::{ClauseLayout, ClauseText, Parsed};

/// How much may change. Where the layout carries meaning, the most that keeps it is used.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Freedom {
    Nothing,
    Spaces,
    Indentation,
    LineBreaks,
}

impl Freedom {
    pub const ALL: [Freedom; 4] = [
        Freedom::LineBreaks,
        Freedom::Indentation,
        Freedom::Spaces,
        Freedom::Nothing,
    ];
}

pub fn lay_out(file: &SourceFile, parsed: &Parsed, freedom: Freedom) -> String {
    if freedom == Freedom::Nothing {
        return file.text.clone();
    }
    // A table of declarations is laid out by hand, so it is kept whole, as a comment is.
    let tables = parsed.tokens.tables.iter().map(|table| table.whole);
    let mut kept: Vec<Span> = tables.chain(parsed.comments.iter().copied()).collect();
    kept.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    let mut page = Page {
        file,
        freedom,
        comments: &kept,
        text: String::new(),
        written: file.base,
        depth: 0,
    };
    let (tokens, layout) = (&parsed.tokens.list, &parsed.layout);
    let (breaks, spacing) = (line_breaks(file, layout), Spacing::new(parsed));
    let mut next_clause = 0;
    for (at, token) in tokens.iter().enumerate() {
        if parsed
            .tokens
            .tables
            .binary_search_by(|table| side_of(table.whole, token.span))
            .is_ok()
        {
            page.comments_before(token.span, 0);
        }
        if token.extent().start < page.written {
            // One phrase may stand for several clauses.
            next_clause += layout[next_clause..]
                .iter()
                .take_while(|clause| clause.span.start < page.written)
                .count();
            continue;
        }
        let Some(clause) = layout
            .get(next_clause)
            .filter(|clause| clause.span.start == token.extent().start)
        else {
            let is_inside =
                next_clause > 0 && token.extent().start < layout[next_clause - 1].span.end;
            // Outside any clause, it is a separator or the bullet of the next.
            let depth = if is_inside {
                page.depth + continuation(token)
            } else {
                layout.get(next_clause).map_or(0, |next| next.depth)
            };
            page.comments_before(token.extent(), depth);
            page.put(token.extent(), depth, false, spacing.is_spaced(tokens, at));
            continue;
        };
        page.comments_before(token.extent(), clause.depth);
        let span = if clause.wording == ClauseText::Code {
            token.extent()
        } else {
            clause.span
        };
        page.put(
            span,
            clause.depth,
            breaks[next_clause] && freedom == Freedom::LineBreaks,
            true,
        );
        (page.depth, next_clause) = (clause.depth, next_clause + 1);
    }
    page.comments_before(file.span(file.text.len(), file.text.len()), 0);
    if page.text.is_empty() {
        page.text
    } else {
        page.text + "\n"
    }
}

/// Where a table stands from a token, which it holds if they are equal.
fn side_of(table: Span, token: Span) -> std::cmp::Ordering {
    if table.contains(token) {
        std::cmp::Ordering::Equal
    } else {
        table.cmp(&token)
    }
}

/// How much deeper than its first line a clause goes on.
fn continuation(token: &Token) -> usize {
    let ends = matches!(
        token.lexeme,
        Lexeme::CloseParen | Lexeme::CloseBracket | Lexeme::Semicolon
    );
    if ends || token.is(Keyword::Then) || token.is(Keyword::Do) {
        0
    } else {
        2
    }
}

/// A body on its header's line stays there. One that takes several lines gets lines of its own.
fn line_breaks(file: &SourceFile, layout: &[ClauseLayout]) -> Vec<bool> {
    let mut breaks = vec![false; layout.len() + 1];
    let mut headers: Vec<usize> = Vec::new();
    for at in 0..=layout.len() {
        let is_over = |header: &mut usize| {
            layout
                .get(at)
                .is_none_or(|next| next.depth <= layout[*header].depth)
        };
        while let Some(header) = headers.pop_if(is_over) {
            if at > header + 1
                && file.line(layout[at - 1].span.start) > file.line(layout[header].span.end)
            {
                (breaks[header], breaks[header + 1], breaks[at]) = (true, true, true);
            }
        }
        headers.push(at);
    }
    breaks
}

struct Page<'a> {
    file: &'a SourceFile,
    freedom: Freedom,
    comments: &'a [Span],
    text: String,
    /// The offset up to which the source has been copied.
    written: u32,
    /// That of the current clause.
    depth: usize,
}

impl Page<'_> {
    /// A comment above a closer stays in the body if it was indented with it.
    fn comments_before(&mut self, next: Span, depth: usize) {
        while let Some((&comment, rest)) = self
            .comments
            .split_first()
            .filter(|(first, _)| first.start < next.start)
        {
            self.comments = rest;
            if comment.start >= self.written {
                let margin = |span: Span| self.file.indentation(self.file.line(span.start));
                let is_in_body = self.depth > depth && margin(comment) > margin(next);
                self.put(comment, depth + usize::from(is_in_body), false, true);
            }
        }
    }

    fn put(&mut self, span: Span, depth: usize, breaks: bool, is_spaced: bool) {
        let gap = self.file.slice(Span {
            start: self.written,
            end: span.start,
        });
        let line_ends = gap.matches('\n').count().clamp(breaks.into(), 2);
        if line_ends > 0 || self.text.is_empty() {
            self.text += &"\n".repeat(if self.text.is_empty() { 0 } else { line_ends });
            self.text += &match self.freedom {
                Freedom::Spaces => " ".repeat(self.file.indentation(self.file.line(span.start))),
                _ => INDENT.repeat(depth),
            };
        } else if is_spaced {
            self.text.push(' ');
        }
        self.text += self.file.slice(span).trim_end();
        self.written = span.end;
    }
}
