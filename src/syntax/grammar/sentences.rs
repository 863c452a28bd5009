//! Assignments in words, as schoolbooks write them.

use chumsky::prelude::*;

use super::*;
use crate::syntax::ast::{Arith, BinaryOp, ExprKind, StmtKind};
use crate::syntax::tokens::Role;
use Keyword as K;

pub fn assignment<'a>(common: &Common<'a>) -> Rule<'a, StmtKind> {
    let assign = |(target, value)| StmtKind::Assign { target, value };
    choice((
        place_then_value(common)
            .or(value_then_place(common))
            .map(assign),
        update(common),
        swap(common),
    ))
    .boxed()
}

/// One of these verbs, in a program that has no such name.
fn verb<'a>(words: &'static [&'static str]) -> impl Combinator<'a, &'a Token> {
    token(move |token| {
        token.role == Role::Unknown && token.key().is_some_and(|key| words.contains(&key))
    })
    .then_ignore(same_line())
}

/// `affecter à x la valeur v`, `initialiser x à v`, `mettre x à v`.
fn place_then_value<'a>(common: &Common<'a>) -> impl Combinator<'a, (Expr, Expr)> {
    let the_value = || then_keyword(&[K::TheValue]).or_not();
    let given = keyword(K::Assign)
        .then(the_value())
        .ignore_then(common.place.clone())
        .then_ignore(keyword(K::TheValue));
    let set = keyword(K::Initialise)
        .then_ignore(same_line())
        .or(verb(&["mettre"]))
        .then(the_value())
        .ignore_then(common.place.clone())
        .then_ignore(then_keyword(&[K::To]).then(the_value()));
    given.or(set).then(common.value.clone())
}

/// `affecter v à x`, `mettre v dans x`.
fn value_then_place<'a>(common: &Common<'a>) -> impl Combinator<'a, (Expr, Expr)> {
    let value = then_keyword(&[K::TheValue])
        .or_not()
        .ignore_then(common.value.clone());
    let to = keyword(K::Put)
        .ignore_then(value.clone())
        .then_ignore(then_keyword(&[K::To]).then(then_keyword(&[K::TheValue]).or_not()))
        .then(common.place.clone());
    let into = verb(&["mettre", "stocker", "ranger", "placer"])
        .ignore_then(value)
        .filter_map(|both| match both.kind {
            ExprKind::Binary(BinaryOp::In, value, target) => Some((*value, *target)),
            _ => None,
        });
    to.or(into).map(|(value, target)| (target, value))
}

/// `incrémenter x`, `décrémenter x de 2`, `ajouter 1 à x`.
fn update<'a>(common: &Common<'a>) -> impl Combinator<'a, StmtKind> {
    let op = verb(&["incrementer", "incremente"])
        .to(Arith::Add)
        .or(verb(&["decrementer", "decremente"]).to(Arith::Sub));
    let stepped = op
        .then(common.place.clone())
        .then(
            then_keyword(&[K::Of])
                .ignore_then(common.value.clone())
                .or_not(),
        )
        .map(|((op, target), amount)| match amount {
            Some(value) => StmtKind::Update {
                target,
                op: BinaryOp::Arith(op),
                value,
            },
            None => StmtKind::Increment {
                sign: target.span,
                target: target.into_without_parens(),
                op,
            },
        });
    // `ajouter(t, x) a ← 1` is a call and an assignment.
    let added = verb(&["ajouter"])
        .then(sign(Lexeme::OpenParen).not())
        .ignore_then(common.value.clone())
        .then_ignore(then_keyword(&[K::To]))
        .then(common.place.clone())
        .map(|(value, target)| StmtKind::Update {
            target,
            op: BinaryOp::Arith(Arith::Add),
            value,
        });
    stepped.or(added)
}

/// `échanger a et b`.
fn swap<'a>(common: &Common<'a>) -> impl Combinator<'a, StmtKind> {
    name_if(|token| matches!(token.key(), Some("echanger" | "permuter")))
        .then(same_line().ignore_then(common.place.clone()))
        .then(and().or(word(&["avec"])).ignore_then(common.place.clone()))
        .map_with(|((name, first), second), extra| {
            StmtKind::Evaluate(Expr::new(
                ExprKind::Call(name, vec![first, second]),
                taken(extra),
            ))
        })
}
