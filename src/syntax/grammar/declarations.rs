//! Types, declarations and the headers of routines.

use chumsky::prelude::*;

use super::*;
use crate::syntax::ast::{
    Bounds, Collection, Declaration, ExprKind, Mode, Parameter, Scalar, Signature, StmtKind, TypeDefinition,
};
use crate::syntax::tokens::Role;
use Keyword as K;

pub fn type_expression<'a>(item: Rule<'a, Expr>) -> Rule<'a, TypeExpr> {
    recursive(|ty| {
        let ty = ty.boxed();
        let of_items = then_keyword(&[K::Of, K::As]).ignore_then(ty.clone()).map(Box::new).or_not();
        let collection = chumsky::primitive::select_ref(|token: &'a Token, _| match token.keyword {
            Some(K::Collection(kind)) => Some(kind),
            _ => None,
        });
        let key =
            then_keyword(&[K::Of]).then(ty.clone()).then(then_keyword(&[K::On]).or(then_sign(Lexeme::Arrow)));
        let pointer = token(|token| matches!(token.lexeme, Lexeme::Caret | Lexeme::Power))
            .ignored()
            .or(keyword(K::Pointer).then(then_keyword(&[K::On, K::Of]).or_not()).ignored());
        let base = choice((
            name_if(|token| token.role == Role::Type && token.keyword.is_none()).map(TypeExpr::Named),
            scalar(item.clone()),
            array(item.clone(), ty.clone()),
            collection.then(of_items.clone()).map(|(kind, items)| TypeExpr::Collection(kind, items)),
            keyword(K::Dictionary)
                .ignore_then(
                    key.ignore_then(ty.clone()).map(|items| Some(Box::new(items))).or(of_items.clone()),
                )
                .map(TypeExpr::Dictionary),
            keyword(K::File).then(of_items).to(TypeExpr::File),
            pointer
                .ignore_then(ty.clone().or(name().map(TypeExpr::Named)))
                .map(|to| TypeExpr::Pointer(to.into())),
            bracketed(ty).map(|items| TypeExpr::Collection(Collection::List, Some(items.into()))),
        ));
        base.then(dimensions(item).or_not())
            .map(|(ty, sizes)| array_of(sizes.unwrap_or_default(), Some(ty)).expect("has items"))
    })
    .boxed()
}

/// A string's stated length is read and ignored: strings grow as needed.
fn scalar<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, TypeExpr> {
    let counted = then_keyword(&[K::Of]).then(sign(Lexeme::Int)).then(keyword(K::Scalar(Scalar::Character)));
    let starred = then_sign(Lexeme::Star).then(sign(Lexeme::Int));
    let length = choice((counted.ignored(), starred.ignored(), parenthesized(item.clone()).ignored()));
    let text = keyword(K::Scalar(Scalar::Text)).then(length.clone().or(bracketed(item).ignored()));
    let characters = keyword(K::Scalar(Scalar::Character)).then(length);
    let plain = chumsky::primitive::select_ref(|token: &'a Token, _| match token.keyword {
        Some(K::Scalar(scalar)) => Some(scalar),
        _ => None,
    });
    choice((text.to(Scalar::Text), characters.to(Scalar::Text), plain)).map(TypeExpr::Scalar)
}

fn array<'a>(item: Rule<'a, Expr>, ty: Rule<'a, TypeExpr>) -> impl Piece<'a, TypeExpr> {
    let of = then_keyword(&[K::Of, K::As]);
    let items = ty.clone().or(name_if(Token::is_name).then_ignore(line_end()).map(TypeExpr::Named));
    let sized = dimensions(item.clone())
        .or(round_dimensions(item.clone()))
        .then(of.clone().ignore_then(items.clone()).or(same_line().ignore_then(ty.clone())).or_not());
    let counted = of.clone().ignore_then(bounds(item)).then(same_line().ignore_then(ty.clone()));
    let open = of.ignore_then(ty.or(items)).or_not().map(|items| match items {
        // `tableau de entier[5]` has one dimension, not two.
        Some(TypeExpr::Array(bounds @ (Bounds::Size(_) | Bounds::Range(..)), items)) => {
            (vec![bounds], items.map(|items| *items))
        }
        items => (vec![Bounds::Open], items),
    });
    keyword(K::Array)
        .ignore_then(choice((sized, counted.map(|(size, items)| (vec![size], Some(items))), open)))
        .filter_map(|(sizes, items)| array_of(sizes, items))
}

fn array_of(dimensions: Vec<Bounds>, items: Option<TypeExpr>) -> Option<TypeExpr> {
    dimensions.into_iter().rfold(items, |items, bounds| Some(TypeExpr::Array(bounds, items.map(Box::new))))
}

fn bounds<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, Bounds> {
    let separator = token(|token| matches!(token.lexeme, Lexeme::DotDot | Lexeme::Colon) || token.is(K::To));
    item.clone().then(separator.ignore_then(item).or_not()).map(|(first, last)| match last {
        Some(last) => Bounds::Range(first, last),
        None => Bounds::Size(first),
    })
}

fn bounds_list<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, Vec<Bounds>> {
    commas(bounds(item).or_not().map(|bounds| bounds.unwrap_or(Bounds::Open)), 1)
}

/// `[1..3, 5]`, `[3][5]` or `[]`.
pub fn dimensions<'a>(item: Rule<'a, Expr>) -> Rule<'a, Vec<Bounds>> {
    bracketed(bounds_list(item))
        .repeated()
        .at_least(1)
        .collect::<Vec<_>>()
        .map(|groups| groups.concat())
        .boxed()
}

pub fn round_dimensions<'a>(item: Rule<'a, Expr>) -> Rule<'a, Vec<Bounds>> {
    parenthesized(bounds_list(item)).boxed()
}

/// A declared name with what stands beside it: `t[10]`, `n ← 0`.
#[derive(Clone)]
struct Declarator {
    name: Name,
    dimensions: Vec<Bounds>,
    value: Option<Expr>,
}

impl Declarator {
    fn of_type(self, ty: Option<TypeExpr>) -> Declaration {
        // In `t[10] : tableau de réels`, the name carries the size that the type leaves open.
        let mut items = ty;
        for _ in &self.dimensions {
            if let Some(TypeExpr::Array(Bounds::Open, inner)) = items {
                items = inner.map(|inner| *inner);
            }
        }
        Declaration {
            name: self.name,
            ty: array_of(self.dimensions, items),
            value: self.value,
            constant: false,
        }
    }
}

fn declarator<'a>(parts: &Parts<'a>, name: impl Piece<'a, Name>) -> impl Piece<'a, Declarator> {
    let sizes = dimensions(parts.item.clone()).or(round_dimensions(parts.item.clone()));
    name.then(sizes.or_not())
        .then(arrow().ignore_then(parts.value.clone()).or_not())
        .map(|((name, sizes), value)| Declarator { name, dimensions: sizes.unwrap_or_default(), value })
}

fn and<'a>() -> impl Piece<'a, &'a Token> {
    token(|token| !token.starts_line && (token.lexeme == Lexeme::Comma || token.is(K::And)))
}

/// `: entier`, `en Entier`, `est un entier`.
fn annotation<'a>(parts: &Parts<'a>) -> impl Piece<'a, TypeExpr> {
    let link = then_sign(Lexeme::Colon).or(then_keyword(&[K::As, K::IsA, K::StartsAtZero, K::Is]));
    let article =
        token(|token| token.name.as_ref().is_some_and(|name| ["un", "une", "des"].contains(&&*name.key)));
    // An unknown type is read as a name, so that `resolve` can suggest the right one.
    let ends = |next: Option<&Token>| {
        next.is_none_or(|next| {
            next.starts_line || matches!(next.lexeme, Lexeme::Semicolon | Lexeme::CloseParen | Lexeme::Comma)
        })
    };
    let unknown =
        name_if(|token| token.keyword.is_none() && token.role == Role::Unknown).then_ignore(ahead(ends));
    let ty = article.or_not().ignore_then(parts.ty.clone()).or(unknown.map(TypeExpr::Named));
    link.ignore_then(same_line()).ignore_then(ty)
}

pub fn declaration<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    choice((
        starts_at_zero(parts),
        names_first(parts),
        array_first(parts),
        type_first(parts),
        untyped_names(),
    ))
    .map(|declarations| ClauseKind::Simple(StmtKind::Declare(declarations)))
    .boxed()
}

/// `a, b et c : entier`, with a first value before or after the type.
fn names_first<'a>(parts: &Parts<'a>) -> Rule<'a, Vec<Declaration>> {
    let opens_section = |keyword| {
        matches!(
            keyword,
            K::Variables | K::Var | K::Constants | K::Type | K::Part | K::Input | K::Output | K::Program
        ) || matches!(keyword, K::Begin(_) | K::Default | K::Case)
    };
    let is_type_first = |token: &Token| token.keyword.is_some_and(K::starts_type);
    let first = ahead(move |next| {
        next.is_some_and(|next| next.is_name() || !next.keyword.is_some_and(opens_section))
    });
    let not_a_type = token(is_type_first)
        .then(then_sign(Lexeme::Colon))
        .then(token(|token| token.keyword.is_none() && token.role != Role::Type))
        .not();
    first
        .ignore_then(not_a_type)
        .ignore_then(declarator(parts, name()).separated_by(and()).at_least(1).collect::<Vec<_>>())
        .then(annotation(parts))
        .then(arrow().ignore_then(parts.value.clone()).or_not())
        .map(|((declarators, ty), shared)| {
            let with_value =
                |each: Declarator| Declarator { value: each.value.or_else(|| shared.clone()), ..each };
            declarators.into_iter().map(|each| with_value(each).of_type(Some(ty.clone()))).collect()
        })
        .boxed()
}

/// `Tableau t[5], u[3] en Entier`.
fn array_first<'a>(parts: &Parts<'a>) -> Rule<'a, Vec<Declaration>> {
    let each = keyword(K::Array)
        .or_not()
        .ignore_then(declarator(parts, name_if(|token| token.may_be_name() && !token.is(K::Of))));
    let each = each.or(declarator(parts, name()));
    keyword(K::Array)
        .ignore_then(same_line())
        .ignore_then(each.separated_by(and()).at_least(1).collect::<Vec<_>>())
        .then(annotation(parts).or(then_keyword(&[K::Of]).ignore_then(parts.ty.clone())))
        .map(|(declarators, ty)| {
            declarators.into_iter().map(|each| as_array(each).of_type(Some(ty.clone()))).collect()
        })
        .boxed()
}

fn as_array(mut declarator: Declarator) -> Declarator {
    if declarator.dimensions.is_empty() {
        declarator.dimensions.push(Bounds::Open);
    }
    declarator
}

/// `entier a, b`, `entier : a`.
fn type_first<'a>(parts: &Parts<'a>) -> Rule<'a, Vec<Declaration>> {
    // In `entier a, réel b` the second type is not a name.
    let next_type = parts.ty.clone().then(token(|token| !token.starts_line && token.is_name()));
    let later = and().ignore_then(next_type.not()).ignore_then(declarator(parts, name()));
    parts
        .ty
        .clone()
        .then_ignore(then_sign(Lexeme::Colon).or_not())
        .then(same_line().ignore_then(declarator(parts, name())))
        .then(later.repeated().collect::<Vec<_>>())
        .map(|((ty, first), later)| {
            std::iter::once(first).chain(later).map(|each| each.of_type(Some(ty.clone()))).collect()
        })
        .boxed()
}

/// `a, b` alone on a line, as under `Variables`.
fn untyped_names<'a>() -> Rule<'a, Vec<Declaration>> {
    let declared = name().map(|name| Declaration { name, ty: None, value: None, constant: false });
    declared.separated_by(and()).at_least(2).collect().then_ignore(line_end()).boxed()
}

/// AlgoBox's `x EST_DU_TYPE NOMBRE`, which also gives a first value.
fn starts_at_zero<'a>(parts: &Parts<'a>) -> Rule<'a, Vec<Declaration>> {
    name()
        .then_ignore(then_keyword(&[K::StartsAtZero]))
        .then(parts.ty.clone())
        .map(|(name, ty)| {
            let (ty, value) = match ty {
                TypeExpr::Scalar(Scalar::Text) => (ty, Some(ExprKind::Text("".into()))),
                TypeExpr::Scalar(Scalar::Number) => (ty, Some(ExprKind::Int(0.into()))),
                TypeExpr::Collection(Collection::List, None) => (TypeExpr::Array(Bounds::Open, None), None),
                _ => (ty, None),
            };
            let value = value.map(|kind| Expr::new(kind, name.span));
            vec![Declaration { name, ty: Some(ty), value, constant: false }]
        })
        .boxed()
}

pub fn type_definition<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    let defined = name_if(|token| token.role == Role::Type);
    let is = then_sign(EQUALS).or(then_sign(Lexeme::Colon)).or(then_keyword(&[K::Is, K::IsA]));
    let record_opening = then_keyword(&[K::Record]).then(then_sign(Lexeme::Colon).or_not());
    let record = choice((
        keyword(K::Record).ignore_then(defined.clone()).then_ignore(is.clone().or_not()),
        defined
            .clone()
            .then_ignore(is.clone().or_not())
            .then_ignore(keyword(K::Record).ignored().or(record_opening.ignored())),
    ));
    let enumeration = parenthesized(commas(name_if(|_| true), 1)).map(TypeDefinition::Enumeration);
    let other = defined.then_ignore(is).then(enumeration.or(parts.ty.clone().map(TypeDefinition::Alias)));
    let other = other.map(|(name, definition)| ClauseKind::Simple(StmtKind::DefineType(name, definition)));
    keyword(K::Type).or_not().ignore_then(record.map(ClauseKind::Record).or(other)).boxed()
}

pub fn routine_header<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    let kind = keyword(K::Function).to(true).or(keyword(K::Procedure).to(false));
    let own_name = name_if(|token| !token.starts_line);
    let typed_name =
        parts.ty.clone().then(own_name.clone()).then_ignore(then_sign(Lexeme::OpenParen).rewind());
    let named = typed_name.map(|(ty, name)| (Some(ty), name)).or(own_name.clone().map(|name| (None, name)));
    let usual =
        kind.then_ignore(then_sign(Lexeme::Colon).or_not()).then(named).then(parameters(parts).or_not());
    // Some courses call every routine an `Algorithme`.
    let algorithm = keyword(K::Program).to(false).then(own_name.map(|name| (None, name)));
    let algorithm = algorithm.then(parameters(parts).filter(|parameters| !parameters.is_empty()).map(Some));
    let link = then_sign(Lexeme::Arrow).or(then_keyword(&[K::Yields, K::Return]));
    let result = annotation(parts).or(link.ignore_then(parts.ty.clone()));
    usual
        .or(algorithm)
        .then(result.or_not())
        .then_ignore(then_keyword(&[K::Is]).or(then_sign(Lexeme::Colon)).or_not())
        .map(|(((is_function, (before, name)), parameters), after)| {
            let result = before.or(after).filter(
                |ty| !matches!(ty, TypeExpr::Named(name) if ["vide", "rien", "void"].contains(&&*name.key)),
            );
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
    let is_in = |token: &Token| matches!(token.keyword, Some(K::InMode | K::Input | K::Copied));
    let is_out = |token: &Token| matches!(token.keyword, Some(K::OutMode | K::Output | K::Shared | K::Var));
    let both = token(is_in).then(sign(Lexeme::Slash).or(sign(Lexeme::Minus))).then(token(is_out));
    let by_sign = token(|token| matches!(token.lexeme, Lexeme::At | Lexeme::Ampersand));
    choice((both.to(Mode::Shared), by_sign.or(token(is_out)).to(Mode::Shared), token(is_in).to(Mode::Copied)))
}

fn parameters<'a>(parts: &Parts<'a>) -> Rule<'a, Vec<Parameter>> {
    // A mode is followed by a name; otherwise the word is itself the name, as in `f(s : entier)`.
    let starts_name = |next: Option<&Token>| {
        next.is_some_and(|next| {
            next.name.is_some() && !matches!(next.keyword, Some(K::As | K::Shared | K::Copied))
                || next.keyword.is_some_and(K::starts_type)
                || next.is(K::Copied) && next.name.is_some()
        })
    };
    let before = mode().then_ignore(ahead(starts_name)).or_not();
    let bare = declarator(parts, name_if(|_| true)).filter(|declarator| declarator.value.is_none());
    let type_first = parts.ty.clone().then(before.clone()).then(bare.clone());
    let type_first = type_first.then_ignore(ahead(|next| {
        next.is_some_and(|next| next.name.is_none() && next.lexeme != Lexeme::Colon)
    }));
    let type_first = type_first.map(|((ty, mode), declarator)| (declarator, mode, Some(ty), true));
    let array =
        keyword(K::Array).ignore_then(bare.clone()).map(as_array).then_ignore(annotation(parts).rewind());
    let name_first =
        array.or(bare).then(mode().or_not()).then(annotation(parts).or_not()).then(mode().or_not());
    let name_first =
        name_first.map(|(((declarator, middle), ty), after)| (declarator, middle.or(after), ty, false));
    let one = before.then(type_first.or(name_first)).map(|(before, (declarator, mode, ty, leads))| Written {
        declarator,
        mode: before.or(mode),
        ty,
        type_leads: leads,
    });
    let group = commas(one, 0).map(share_within_group);
    parenthesized(group.separated_by(sign(Lexeme::Semicolon)).collect::<Vec<_>>())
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
fn share_within_group(written: Vec<Written>) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    let mut leading_type = None;
    for run in written.split_inclusive(|each| each.ty.is_some()) {
        let last = &run[run.len() - 1];
        let trailing_type = last.ty.clone().filter(|_| !last.type_leads);
        let mut mode = None;
        for each in run {
            mode = each.mode.or(mode.filter(|_| trailing_type.is_some()));
            let ty = each.ty.clone().or_else(|| trailing_type.clone()).or_else(|| leading_type.clone());
            let Declaration { name, ty, .. } = each.declarator.clone().of_type(ty);
            parameters.push(Parameter { name, ty, mode: mode.unwrap_or(Mode::Unmarked) });
        }
        leading_type = last.ty.clone().filter(|_| last.type_leads);
    }
    parameters
}
