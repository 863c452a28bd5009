//! Commas that may have been meant as decimal ones, or the other way round.

use crate::diagnostic::{Diagnostic, excerpt};
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{BinaryOp, Compare, Expr, ExprKind, StmtKind};
use crate::syntax::clause::{Clause, ClauseKind};
use crate::syntax::messages;

/// `écrire 0,5` shows two numbers.
pub fn split_decimals(file: &SourceFile, clause: &Clause) -> Vec<Diagnostic> {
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

pub fn in_items(file: &SourceFile, expr: &Expr) -> Option<Diagnostic> {
    match &expr.kind {
        ExprKind::List(items)
        | ExprKind::Set(items)
        | ExprKind::Tuple(items)
        | ExprKind::Call(_, items) => items
            .iter()
            .find_map(|item| bracketed_decimal(file, item))
            .or_else(|| paired_items(file, items)),
        ExprKind::Index(_, keys) => keys.iter().find_map(|key| bracketed_decimal(file, key)),
        ExprKind::Binary(
            BinaryOp::In | BinaryOp::Compare(Compare::Eq | Compare::Ne),
            left,
            right,
        ) => bracketed_decimal(file, left).or_else(|| bracketed_decimal(file, right)),
        _ => None,
    }
}

/// `p ← (0,1)`, whose brackets a real would not need.
pub fn given_decimal(file: &SourceFile, clause: &Clause) -> Option<Diagnostic> {
    match &clause.kind {
        ClauseKind::Simple(StmtKind::Assign { value, .. } | StmtKind::Return(Some(value))) => {
            bracketed_decimal(file, value)
        }
        _ => None,
    }
}

/// The `(0,1)` of `[(0,1), (1,0)]`.
fn bracketed_decimal(file: &SourceFile, item: &Expr) -> Option<Diagnostic> {
    let ExprKind::Paren(inner) = &item.kind else {
        return None;
    };
    let (whole, part) = file.slice(inner.span).split_once(',')?;
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (is_digits(whole.trim_start_matches('-')) && is_digits(part))
        .then(|| messages::bracketed_decimal(item.span, excerpt(whole), excerpt(part)))
}

/// `[1,5, 2,5]`: integers two by two, with a space between the pairs only.
fn paired_items(file: &SourceFile, items: &[Expr]) -> Option<Diagnostic> {
    let touch = |left: &Expr, right: &Expr| left.span.end + 1 == right.span.start;
    let is_pair = |pair: &[Expr]| {
        let [whole, part] = pair else { return false };
        whole.as_small_int().is_some()
            && matches!(part.kind, ExprKind::Int(_))
            && touch(whole, part)
    };
    let [whole, part, _, ..] = items else {
        return None;
    };
    let all = whole.span.to(items.last()?.span);
    let are_pairs = items.chunks(2).all(is_pair)
        && !items[1..]
            .chunks_exact(2)
            .any(|between| touch(&between[0], &between[1]));
    (are_pairs && !file.slice(all).contains('\n')).then(|| {
        messages::paired_items(
            all,
            excerpt(file.slice(whole.span)),
            excerpt(file.slice(part.span)),
        )
    })
}

/// `écrire "total : " ; s`, which could also be a statement and a stray value.
pub fn semicolon_between_items(file: &SourceFile, clause: &Clause) -> Option<Diagnostic> {
    let ClauseKind::Simple(StmtKind::Write { items, .. }) = &clause.kind else {
        return None;
    };
    let mut gaps = items.windows(2).map(|pair| Span {
        start: pair[0].span.end,
        end: pair[1].span.start.max(pair[0].span.end),
    });
    gaps.find(|gap| file.slice(*gap).trim() == ";")
        .map(messages::semicolon_between_items)
}
