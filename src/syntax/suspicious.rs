//! Warnings about signs that read one way here and another way elsewhere.

use super::ast::StmtKind;
use super::clause::{Clause, ClauseKind};
use super::keywords::Keyword;
use super::lexer::{Lexeme, lex};
use super::messages;
use super::tokens::{Role, Token, Tokens};
use crate::diagnostic::{Diagnostic, excerpt};
use crate::source::{SourceFile, Span, fold};

pub fn warnings(file: &SourceFile, all: &Tokens, clauses: &[Clause]) -> Vec<Diagnostic> {
    let mut found = python_divisions(file, all);
    found.extend(cubes(file, &all.tokens));
    found.extend(long_arrows(&all.tokens, clauses));
    found.extend(
        clauses
            .iter()
            .flat_map(|clause| split_decimals(file, clause)),
    );
    found
}

/// `(a + b) // 2`: a comment that reads as the rest of the calculation.
fn python_divisions(file: &SourceFile, all: &Tokens) -> Vec<Diagnostic> {
    let variables: rustc_hash::FxHashSet<&str> = all
        .tokens
        .iter()
        .filter(|token| token.role == Role::Variable)
        .filter_map(Token::key)
        .collect();
    let divides = |comment: &&Span| {
        let Some(text) = file.slice(**comment).strip_prefix("//") else {
            return false;
        };
        let before = &all.tokens[..all
            .tokens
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
        (goes_on_as_sum || next.starts_line) && file.slice(sign.span) == "³"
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

/// `écrire 0,5` shows two numbers.
fn split_decimals(file: &SourceFile, clause: &Clause) -> Vec<Diagnostic> {
    let ClauseKind::Simple(StmtKind::Write { items, .. }) = &clause.kind else {
        return vec![];
    };
    let split = items.windows(2).filter_map(|pair| {
        let (left, right) = (file.slice(pair[0].span), file.slice(pair[1].span));
        let whole = &left[left.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        let part = &right[..right
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(right.len())];
        let in_name = left[..left.len() - whole.len()]
            .ends_with(|c: char| c.is_alphabetic() || c == '_' || c == '.');
        let touches =
            pair[0].span.end + 1 == pair[1].span.start && !whole.is_empty() && !part.is_empty();
        let span = Span {
            start: pair[0].span.end - whole.len() as u32,
            end: pair[1].span.start + part.len() as u32,
        };
        (touches && !in_name).then(|| messages::split_decimal(span, excerpt(whole), excerpt(part)))
    });
    split.collect()
}
