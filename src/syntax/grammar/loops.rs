//! The headers of loops.

use chumsky::prelude::*;

use super::blocks::{colon, header_end};
use super::*;
use crate::syntax::ast::{BinaryOp, Counter, ExprKind, Stepping, Stmt, UnaryOp};
use Keyword as K;

pub fn clause<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    choice((
        counted_loop(parts),
        each_loop(parts),
        stepping_loop(parts),
        conditional_loop(parts),
    ))
    .boxed()
}

/// The counter of a `pour`, after the `variable` or the type that some put before it.
fn counter<'a>() -> impl Piece<'a, Name> {
    let described = token(|token| {
        matches!(
            token.keyword,
            Some(K::Each | K::Variables | K::Var | K::Scalar(_))
        )
    });
    let is_counter = |token: &Token| {
        token.is_name()
            || token
                .keyword
                .is_some_and(|keyword| matches!(keyword, K::InMode | K::OutMode))
    };
    described
        .repeated()
        .at_least(1)
        .at_most(2)
        .ignore_then(name_if(is_counter))
        .or(name())
}

fn counted_loop<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    let value = parts.value.clone();
    let from = then_keyword(&[K::Going])
        .then(then_keyword(&[K::Of]).then(value.clone().rewind()).or_not())
        .ignored();
    let from = choice((from, then_keyword(&[K::Of]).ignored(), arrow()));
    let from = from.or(then_keyword(&[K::In]).ignored());
    let to = then_keyword(&[K::To, K::Until]).or(then_sign(Lexeme::DotDot));
    let linked = then_keyword(&[K::Of])
        .ignored()
        .or(arrow())
        .or(then_sign(Lexeme::Colon).ignored())
        .ignore_then(value.clone());
    let step = then_keyword(&[K::Step]).ignore_then(linked.or(value.clone()));
    let step = then_sign(Lexeme::Comma)
        .or_not()
        .ignore_then(step.clone().or(parenthesized(step)));
    let downwards = then_keyword(&[K::Downwards]).map(|word| {
        Expr::new(
            ExprKind::Unary(
                UnaryOp::Minus,
                Expr::new(ExprKind::Int(1.into()), word.span).into(),
            ),
            word.span,
        )
    });
    let between = then_keyword(&[K::Between])
        .ignore_then(value.clone())
        .filter_map(|both: Expr| match both.kind {
            ExprKind::Binary(BinaryOp::And, from, to) => Some(((*from, None), *to)),
            _ => None,
        });
    let bounds = from
        .ignore_then(value.clone())
        .then(downwards.clone().or_not())
        .then(to.ignore_then(value))
        .or(between);
    let range = counter()
        .then(bounds)
        .then_ignore(then_keyword(&[K::Included]).or_not())
        .then(step.or(downwards).or_not());
    let range = range.map(|((name, ((from, early), to)), step)| {
        ClauseKind::For(Box::new(Counter {
            name,
            from,
            to,
            step: step.or(early),
        }))
    });
    keyword(K::For)
        .ignore_then(range.clone().or(parenthesized(range)))
        .then_ignore(loop_end())
        .boxed()
}

/// `pour (i ← 1 ; i ≤ n ; i ← i + 1)`.
fn stepping_loop<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    let assignment =
        super::statements::assignment_of(parts, parts.item.clone()).map_with(|kind, extra| Stmt {
            kind,
            span: taken(extra),
        });
    let separator = token(|token| matches!(token.lexeme, Lexeme::Semicolon | Lexeme::Comma));
    let three = assignment
        .clone()
        .then(
            parts
                .item
                .clone()
                .delimited_by(separator.clone(), separator),
        )
        .then(assignment);
    keyword(K::For)
        .ignore_then(parenthesized(three))
        .then_ignore(loop_end())
        .map(|((start, condition), advance)| {
            ClauseKind::Stepping(Box::new(Stepping {
                start,
                condition,
                advance,
            }))
        })
        .boxed()
}

/// `répéter` may end the line in place of `faire`.
fn loop_end<'a>() -> impl Piece<'a, ()> {
    then_keyword(&[K::Repeat])
        .ignore_then(line_end())
        .or(header_end())
}

fn each_loop<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    let within = then_keyword(&[K::In]).or(then_sign(Lexeme::In));
    let each_of = keyword(K::Each)
        .ignore_then(name())
        .then_ignore(then_keyword(&[K::Of]));
    let over = counter()
        .then_ignore(within)
        .or(each_of)
        .then(parts.value.clone())
        .map(|(name, items)| match items.kind {
            ExprKind::Range(from, to) => ClauseKind::For(Box::new(Counter {
                name,
                from: *from,
                to: *to,
                step: None,
            })),
            _ => ClauseKind::ForEach(name, items),
        });
    keyword(K::For)
        .ignore_then(over.clone().or(parenthesized(over)))
        .then_ignore(header_end())
        .boxed()
}

fn conditional_loop<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    let value = parts.value.clone();
    let times = same_line()
        .ignore_then(value.clone())
        .then_ignore(then_keyword(&[K::Times]))
        .then_ignore(header_end());
    choice((
        keyword(K::While)
            .ignore_then(value.clone())
            .then_ignore(loop_end())
            .map(ClauseKind::While),
        keyword(K::Repeat)
            .or(keyword(K::Do))
            .ignore_then(times)
            .map(ClauseKind::Times),
        keyword(K::Repeat).then(colon()).to(ClauseKind::Repeat),
        keyword(K::Do).then(colon()).to(ClauseKind::Do),
        keyword(K::Until)
            .ignore_then(value)
            .map(|condition| ClauseKind::Until(condition, true)),
    ))
    .boxed()
}
