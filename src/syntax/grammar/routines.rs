//! The headers of routines.

use chumsky::prelude::*;

use super::declarations::{Declarator, annotation, as_array, declarator, worded_type};
use super::*;
use crate::syntax::ast::{Declaration, Mode, Parameter, Signature};
use Keyword as K;

pub fn header<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    let kind = keyword(K::Function)
        .to(true)
        .or(keyword(K::Procedure).to(false));
    let own_name = name_if(|token| !token.starts_line);
    let typed_name = parts
        .ty
        .clone()
        .then(own_name.clone())
        .then_ignore(then_sign(Lexeme::OpenParen).rewind());
    let named = typed_name
        .map(|(ty, name)| (Some(ty), name))
        .or(own_name.clone().map(|name| (None, name)));
    let type_first = parts
        .ty
        .clone()
        .then_ignore(then_keyword(&[K::Function]))
        .then(own_name.clone())
        .map(|(ty, name)| (true, (Some(ty), name)));
    let usual = kind
        .then_ignore(then_sign(Lexeme::Colon).or_not())
        .then(named)
        .or(type_first)
        .then(parameters(parts).or_not());
    // Some courses call every routine an `Algorithme`.
    let algorithm = keyword(K::Program)
        .to(false)
        .then(own_name.map(|name| (None, name)));
    let algorithm = algorithm.then(
        parameters(parts)
            .filter(|parameters| !parameters.is_empty())
            .map(Some),
    );
    let link = then_sign(Lexeme::Arrow).or(then_keyword(&[K::Yields, K::Return]));
    let result = annotation(parts).or(link.ignore_then(worded_type(parts)));
    usual
        .or(algorithm)
        .then(result.or_not())
        .then_ignore(then_keyword(&[K::Is]).or(then_sign(Lexeme::Colon)).or_not())
        .map(|(((is_function, (before, name)), parameters), after)| {
            let result = before.or(after).filter(|ty| !means_no_result(ty));
            let is_function = is_function || result.is_some();
            ClauseKind::Routine(Signature {
                name,
                is_function,
                parameters: parameters.unwrap_or_default(),
                result,
            })
        })
        .boxed()
}

fn mode<'a>() -> impl Piece<'a, Mode> {
    let is_in = |token: &Token| token.has(Class::CopyingMode);
    let is_out = |token: &Token| token.has(Class::SharingMode);
    let both = token(is_in)
        .then(sign(Lexeme::Slash).or(sign(Lexeme::Minus)))
        .then(token(is_out));
    let by_sign = token(|token| matches!(token.lexeme, Lexeme::At | Lexeme::Ampersand));
    choice((
        both.to(Mode::Shared),
        by_sign.or(token(is_out)).to(Mode::Shared),
        token(is_in).to(Mode::Copied),
    ))
}

fn parameters<'a>(parts: &Parts<'a>) -> Rule<'a, Vec<Parameter>> {
    // A mode is followed by a name; otherwise the word is itself the name, as in `f(s : entier)`.
    let starts_name = |next: Option<&Token>| {
        // In `f(s en entier)` and `f(s ref : entier)`, the next word describes `s`.
        let may_be_the_name =
            |next: &Token| next.name.is_some() && !next.is_any(&[K::As, K::Shared]);
        next.is_some_and(|next| may_be_the_name(next) || next.has(Class::StartsType))
    };
    let before = mode().then_ignore(ahead(starts_name)).or_not();
    let bare = declarator(parts, name_if(|_| true)).filter(|declarator| declarator.value.is_none());
    let type_first = parts.ty.clone().then(before.clone()).then(bare.clone());
    let type_first = type_first.then_ignore(ahead(|next| {
        next.is_some_and(|next| next.name.is_none() && next.lexeme != Lexeme::Colon)
    }));
    let type_first = type_first.map(|((ty, mode), declarator)| (declarator, mode, Some(ty), true));
    let array = keyword(K::Array)
        .ignore_then(bare.clone())
        .map(as_array)
        .then_ignore(annotation(parts).rewind());
    let name_first = array
        .or(bare)
        .then(mode().or_not())
        .then(annotation(parts).or_not())
        .then(mode().or_not());
    let name_first = name_first
        .map(|(((declarator, middle), ty), after)| (declarator, middle.or(after), ty, false));
    let one =
        before
            .then(type_first.or(name_first))
            .map(|(before, (declarator, mode, ty, leads))| Written {
                declarator,
                mode: before.or(mode),
                ty,
                type_leads: leads,
            });
    let group = commas(one, 0).map(share_within_group);
    parenthesized(
        group
            .separated_by(sign(Lexeme::Semicolon))
            .collect::<Vec<_>>(),
    )
    .map(|groups| groups.concat())
    .boxed()
}

/// A parameter before it takes a type or a mode from its neighbours.
#[derive(Clone)]
struct Written {
    declarator: Declarator,
    mode: Option<Mode>,
    ty: Option<TypeExpr>,
    type_leads: bool,
}

/// In `var a, b : entier`, the mode goes on to `b` and the type comes back to `a`.
/// Another mode starts afresh.
fn share_within_group(written: Vec<Written>) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    let mut leading_type = None;
    for run in written.chunk_by(|each, next| {
        each.ty.is_none() && next.mode.is_none_or(|mode| each.mode == Some(mode))
    }) {
        let last = &run[run.len() - 1];
        let trailing_type = last.ty.clone().filter(|_| !last.type_leads);
        let mut mode = None;
        for each in run {
            mode = each.mode.or(mode.filter(|_| trailing_type.is_some()));
            let ty = each
                .ty
                .clone()
                .or_else(|| trailing_type.clone())
                .or_else(|| leading_type.clone());
            let Declaration { name, ty, .. } = each.declarator.clone().of_type(ty);
            parameters.push(Parameter {
                name,
                ty,
                mode: mode.unwrap_or(Mode::Unmarked),
            });
        }
        leading_type = last.ty.clone().filter(|_| last.type_leads);
    }
    parameters
}

/// `fonction saluer() : vide`
fn means_no_result(ty: &TypeExpr) -> bool {
    matches!(ty, TypeExpr::Named(name) if ["vide", "rien", "void"].contains(&&*name.key))
}
