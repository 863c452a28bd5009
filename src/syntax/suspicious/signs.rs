//! Warnings about signs that read one way here and another way elsewhere.

use crate::diagnostic::{Diagnostic, excerpt};
use crate::source::{SourceFile, Span, fold};
use crate::syntax::ast::StmtKind;
use crate::syntax::ast::{Arith, BinaryOp, Compare, Expr, ExprKind};
use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::keywords::Keyword;
use crate::syntax::lexer::{Lexeme, lex};
use crate::syntax::messages;
use crate::syntax::tokens::{Role, Token, Tokens};

pub fn warnings(file: &SourceFile, all: &Tokens, clauses: &[Clause]) -> Vec<Diagnostic> {
    let mut found = python_divisions(file, all);
    found.extend(cubes(file, &all.list));
    found.extend(long_arrows(&all.list, clauses));
    found.extend(assignments_after_else(file, clauses));
    found
}

/// `si n <- 10`, with a space after the arrow.
pub fn arrow_in_comparison(file: &SourceFile, expr: &Expr) -> Option<Diagnostic> {
    let ExprKind::Binary(BinaryOp::Compare(Compare::Lt), _, right) = &expr.kind else {
        return None;
    };
    let (before, rest) = file.text.split_at((right.span.start - file.base) as usize);
    (before.ends_with('<') && rest.starts_with("- ")).then(|| {
        messages::arrow_in_comparison(Span {
            start: right.span.start - 1,
            end: right.span.start + 2,
        })
    })
}

/// `sinon a = 0`, unless it only mirrors the `a = 1` before it.
fn assignments_after_else<'a>(
    file: &'a SourceFile,
    clauses: &'a [Clause],
) -> impl Iterator<Item = Diagnostic> + 'a {
    let assigned_by_equals = |clause: &Clause| {
        let ClauseKind::Simple(StmtKind::Assign { target, value }) = &clause.kind else {
            return None;
        };
        let sign = file.slice(Span {
            start: target.span.end,
            end: value.span.start.max(target.span.end),
        });
        matches!(sign.trim(), "=" | "==").then_some(target.span)
    };
    clauses.windows(4).filter_map(move |window| {
        let [before, word, statement, next] = window else {
            return None;
        };
        let target = assigned_by_equals(statement)
            .filter(|_| matches!(word.kind, ClauseKind::Else) && !statement.starts_line)?;
        let has_a_body = next.starts_line
            && next.indent > word.indent
            && next.column != statement.column
            && next.kind.closes().is_none();
        (has_a_body || assigned_by_equals(before).is_none())
            .then(|| messages::else_assigns(statement.span, excerpt(file.slice(target))))
    })
}

/// `(a + b) // 2`: a comment that reads as the rest of the calculation.
fn python_divisions(file: &SourceFile, all: &Tokens) -> Vec<Diagnostic> {
    let variables: rustc_hash::FxHashSet<&str> = all
        .list
        .iter()
        .filter(|token| token.role == Role::Variable)
        .filter_map(|token| token.key())
        .collect();
    let divides = |comment: &&Span| {
        let Some(text) = file.slice(**comment).strip_prefix("//") else {
            return false;
        };
        let before = &all.list[..all
            .list
            .partition_point(|token| token.span.start < comment.start)];
        let Some((last, earlier)) = before.split_last() else {
            return false;
        };
        // `lire n // 2` and `entier n // 2` work nothing out.
        let only_names =
            |token: &Token| matches!(token.keyword, Some(Keyword::Read | Keyword::Scalar(_)));
        let computes = !last.starts_line && earlier.last().is_some_and(|token| !only_names(token));
        let is_number = last.ends_operand() && last.lexeme != Lexeme::Text;
        let is_on_its_line = last.line as usize == file.line(comment.start);
        computes
            && is_number
            && is_on_its_line
            && is_calculation(text, &|word| variables.contains(word))
    };
    all.comments
        .iter()
        .filter(divides)
        .map(|comment| messages::python_division(*comment))
        .collect()
}

fn is_calculation(text: &str, is_variable: &dyn Fn(&str) -> bool) -> bool {
    let mut wants_operand = true;
    for (lexeme, range) in lex(text) {
        let word = fold(&text[range]);
        wants_operand = match (lexeme, wants_operand) {
            (Lexeme::Int | Lexeme::Real, true) => false,
            (Lexeme::Word, true) if is_variable(&word) => false,
            (Lexeme::OpenParen, true)
            | (Lexeme::CloseParen | Lexeme::Semicolon | Lexeme::Comment, false) => wants_operand,
            (
                Lexeme::Plus
                | Lexeme::Minus
                | Lexeme::Star
                | Lexeme::Slash
                | Lexeme::Percent
                | Lexeme::Compare(_),
                false,
            ) => true,
            (Lexeme::Word, false) => {
                return ["alors", "faire", "mod", "fsi"].contains(&word.as_str());
            }
            _ => return false,
        };
    }
    !wants_operand
}

/// `x³+1`, or `x³` at the end of a line: the book's `≥`, where a cube may be meant.
fn cubes<'a>(file: &'a SourceFile, tokens: &'a [Token]) -> impl Iterator<Item = Diagnostic> + 'a {
    let is_cube = move |pair: &&[Token]| {
        let (sign, next) = (&pair[0], &pair[1]);
        let goes_on_as_sum = sign.glued && matches!(next.lexeme, Lexeme::Plus | Lexeme::Minus);
        (goes_on_as_sum || next.starts_line)
            && file.slice(sign.span) == "³"
            && sign.lexeme != Lexeme::Raised
    };
    tokens
        .windows(2)
        .filter(is_cube)
        .map(|pair| messages::cube(pair[0].span))
}

/// `x<--1`: a long arrow, or a short one before a negative value.
fn long_arrows(tokens: &[Token], clauses: &[Clause]) -> Vec<Diagnostic> {
    let is_dash = |token: &Token| token.is_glued(Lexeme::Minus);
    let arrow_of = |clause: &Clause| {
        let value = match &clause.kind {
            ClauseKind::Simple(StmtKind::Assign { value, .. }) => value,
            ClauseKind::For(counter) => &counter.from,
            _ => return None,
        };
        let at = tokens.partition_point(|token| token.span.start < value.span.start);
        let dashes = tokens[..at]
            .iter()
            .rev()
            .take_while(|token| is_dash(token))
            .count();
        (dashes > 0).then(|| {
            (
                dashes,
                tokens[at - dashes - 1].span.to(tokens[at].span),
                &tokens[at],
            )
        })
    };
    let arrows: Vec<_> = clauses.iter().filter_map(arrow_of).collect();
    let uses_short = arrows.iter().any(|(dashes, ..)| *dashes == 1);
    let is_number = |token: &Token| matches!(token.lexeme, Lexeme::Int | Lexeme::Real);
    let doubtful = arrows.iter().filter(|(dashes, _, value)| {
        *dashes > 1 && value.glued && (uses_short || is_number(value))
    });
    doubtful
        .map(|(_, span, _)| messages::long_arrow(*span))
        .collect()
}

/// `1/2x`, which is read as `(1/2) × x`.
pub fn product_after_quotient(file: &SourceFile, expr: &Expr) -> Option<Diagnostic> {
    let ExprKind::Binary(BinaryOp::Arith(Arith::Mul), left, right) = &expr.kind else {
        return None;
    };
    let ExprKind::Binary(
        BinaryOp::Arith(Arith::Divide | Arith::Div | Arith::Mod | Arith::Pow),
        _,
        last,
    ) = &left.kind
    else {
        return None;
    };
    // In `x²(x + 1)` the exponent is set apart.
    let is_raised = !file.slice(last.span).starts_with(|c: char| c.is_ascii());
    (left.span.end == right.span.start && !is_raised).then(|| {
        messages::product_after_quotient(
            expr.span,
            excerpt(file.slice(left.span)),
            excerpt(file.slice(right.span)),
        )
    })
}
