//! Whether a space goes between two tokens of a clause.

use rustc_hash::FxHashSet;

use crate::source::Span;
use crate::syntax::ast::{Compare, Expr, ExprKind, Stmt};
use crate::syntax::keywords::{Class, Keyword};
use crate::syntax::lexer::Lexeme as L;
use crate::syntax::tokens::Token;
use crate::syntax::{Parsed, visit};

/// What only the tree can tell.
#[derive(Default)]
pub struct Spacing {
    /// Where a sign such as that of `-1` starts.
    signs: FxHashSet<u32>,
    /// Reals with a comma, and ambiguities that another spacing would hide.
    untouched: Vec<Span>,
}

impl Spacing {
    pub fn new(parsed: &Parsed) -> Spacing {
        let mut spacing = Spacing::default();
        for body in visit::bodies(&parsed.program.statements) {
            visit::walk(body, &mut |statement: &Stmt| {
                statement
                    .expressions()
                    .into_iter()
                    .for_each(|each| each.walk(&mut |part| spacing.note(part)));
            });
        }
        let rewritten = parsed
            .ambiguities
            .iter()
            .filter(|each| each.depends_on_spacing());
        spacing.untouched.extend(rewritten.map(|each| each.span));
        spacing.untouched.sort();
        spacing
    }

    fn note(&mut self, expr: &Expr) {
        match expr.kind {
            ExprKind::Unary(..) => _ = self.signs.insert(expr.span.start),
            ExprKind::Real(_) => self.untouched.push(expr.span),
            _ => {}
        }
    }

    pub fn is_spaced(&self, tokens: &[Token], at: usize) -> bool {
        let (Some(before), token) = (at.checked_sub(1).map(|at| &tokens[at]), &tokens[at]) else {
            return false;
        };
        let as_written = !token.glued;
        let nearest = self.untouched[..self
            .untouched
            .partition_point(|span| span.start < token.span.start)]
            .last();
        let is_mode = |token: &Token| !token.is_name() && token.has(Class::CopyingMode);
        let ends_line = tokens.get(at + 1).is_none_or(|next| next.line > token.line);
        match (before.lexeme, token.lexeme) {
            _ if nearest.is_some_and(|span| token.span.start < span.end) => as_written,
            (_, L::Comma | L::CloseParen | L::CloseBracket | L::Dot | L::DotDot | L::Raised) => {
                false
            }
            (L::OpenParen | L::OpenBracket, L::Star) => as_written,
            // `5v`, `|x|` and `*p`.
            (L::Int | L::Real | L::Raised, L::Word | L::OpenParen | L::Root)
                if token.glued && !token.has(Class::Reserved) =>
            {
                false
            }
            (L::Bar, _) | (_, L::Bar) => as_written,
            (L::Star, L::Word) if !before.glued && token.glued => false,
            (L::OpenFence(_), _) | (_, L::CloseFence(_)) => false,
            (L::OpenParen | L::OpenBracket | L::Dot | L::DotDot | L::Not | L::Root, _) => false,
            (L::Comma | L::Semicolon | L::Colon | L::Assign, _) => true,
            (_, L::Semicolon | L::Caret | L::Power | L::Arrow)
            | (L::Power | L::Arrow | L::At, _) => as_written,
            (L::Caret, L::Word | L::OpenBracket) => as_written,
            (_, L::Colon) => as_written || !ends_line,
            (L::Plus | L::Minus | L::Ampersand, _) if self.is_sign(tokens, at - 1) => false,
            // The pieces of `<-`, `<--`, `++` and `--`.
            (L::Compare(Compare::Lt) | L::Minus, L::Minus) | (L::Plus, L::Plus) => {
                as_written || self.signs.contains(&token.span.start)
            }
            (_, L::Plus | L::Minus) if self.starts_increment(tokens, at) => false,
            (
                L::Plus | L::Minus | L::Star | L::Slash | L::Percent | L::Ampersand | L::Backslash,
                L::Compare(_),
            ) => as_written,
            (L::Word, L::Slash | L::Minus) if is_mode(before) => as_written,
            (L::Slash | L::Minus, L::Word) if at > 1 && is_mode(&tokens[at - 2]) => as_written,
            (L::Word, L::OpenParen | L::OpenBracket) if before.is_name() => {
                as_written && before.keyword.is_some()
            }
            (L::Word, L::OpenParen)
                if before.expects_operand()
                    && !before.is(Keyword::Mod)
                    && !before.is(Keyword::Div) =>
            {
                true
            }
            (
                L::Word | L::CloseBracket | L::CloseParen | L::Text,
                L::OpenParen | L::OpenBracket,
            ) => as_written,
            // `d'entiers`
            (L::Word, _)
                if before
                    .name
                    .as_ref()
                    .is_some_and(|name| name.text.ends_with('\'')) =>
            {
                false
            }
            _ => true,
        }
    }

    fn is_sign(&self, tokens: &[Token], at: usize) -> bool {
        let opens = |before: &Token| {
            matches!(
                before.lexeme,
                L::OpenParen | L::OpenBracket | L::Comma | L::DotDot
            )
        };
        self.signs.contains(&tokens[at].span.start) || at > 0 && opens(&tokens[at - 1])
    }

    fn starts_increment(&self, tokens: &[Token], at: usize) -> bool {
        let is_second = |next: &Token| {
            next.glued && next.lexeme == tokens[at].lexeme && !self.signs.contains(&next.span.start)
        };
        tokens[at - 1].ends_operand() && tokens.get(at + 1).is_some_and(is_second)
    }
}
