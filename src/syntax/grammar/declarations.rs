//! Types and declarations.

use chumsky::prelude::*;

use super::*;
use crate::syntax::ast::{
    Bounds, Collection, Declaration, ExprKind, Scalar, StmtKind, TypeDefinition,
};
use crate::syntax::tokens::Role;
use Keyword as K;

pub fn type_expression<'a>(item: Rule<'a, Expr>) -> Rule<'a, TypeExpr> {
    recursive(|ty| {
        let ty = ty.boxed();
        let of_items = then_keyword(&[K::Of, K::As])
            .ignore_then(ty.clone())
            .map(Rc::new)
            .or_not();
        let collection =
            chumsky::primitive::select_ref(|token: &'a Token, _| match token.keyword {
                Some(K::Collection(kind)) => Some(kind),
                _ => None,
            });
        let key = then_keyword(&[K::Of])
            .then(ty.clone())
            .then(then_keyword(&[K::On]).or(then_sign(Lexeme::Arrow)));
        let pointer = token(|token| matches!(token.lexeme, Lexeme::Caret | Lexeme::Power))
            .ignored()
            .or(keyword(K::Pointer)
                .then(then_keyword(&[K::On, K::Of]).or_not())
                .ignored());
        let base = choice((
            name_if(|token| token.role == Role::Type && token.keyword.is_none())
                .map(TypeExpr::Named),
            scalar(item.clone()),
            array(item.clone(), ty.clone()),
            collection
                .then(of_items.clone())
                .map(|(kind, items)| TypeExpr::Collection(kind, items)),
            keyword(K::Dictionary)
                .ignore_then(
                    key.ignore_then(ty.clone())
                        .map(|items| Some(Rc::new(items)))
                        .or(of_items.clone()),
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
    let counted = then_keyword(&[K::Of])
        .then(sign(Lexeme::Int))
        .then(keyword(K::Scalar(Scalar::Character)));
    let starred = then_sign(Lexeme::Star).then(sign(Lexeme::Int));
    let length = choice((
        counted.ignored(),
        starred.ignored(),
        parenthesized(item.clone()).ignored(),
    ));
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
    let size = then_keyword(&[K::OfSize])
        .ignore_then(bounds(item.clone()))
        .map(|size| vec![size]);
    let size_last = of
        .clone()
        .ignore_then(ty.clone())
        .then(size.clone())
        .map(|(items, size)| (size, Some(items)));
    let link = of.clone().ignored().or(then_sign(Lexeme::Colon)
        .ignore_then(ty.clone().then(line_end()).rewind())
        .ignored());
    let items = ty.clone().or(name_if(Token::is_name)
        .then_ignore(line_end())
        .map(TypeExpr::Named));
    let sized = dimensions(item.clone())
        .or(round_dimensions(item.clone()))
        .or(size)
        .then(
            link.ignore_then(items.clone())
                .or(same_line().ignore_then(ty.clone()))
                .or_not(),
        );
    let counted = of
        .clone()
        .ignore_then(bounds(item))
        .then(same_line().ignore_then(ty.clone()));
    let open = of
        .ignore_then(ty.or(items))
        .or_not()
        .map(|items| match items {
            // `tableau de entier[5]` has one dimension, not two.
            Some(TypeExpr::Array(bounds @ (Bounds::Size(_) | Bounds::Range(..)), items)) => {
                (vec![bounds], items.map(Rc::unwrap_or_clone))
            }
            items => (vec![Bounds::Open], items),
        });
    keyword(K::Array)
        .ignore_then(choice((
            sized,
            size_last,
            counted.map(|(size, items)| (vec![size], Some(items))),
            open,
        )))
        .filter_map(|(sizes, items)| array_of(sizes, items))
}

fn array_of(dimensions: Vec<Bounds>, items: Option<TypeExpr>) -> Option<TypeExpr> {
    dimensions.into_iter().rfold(items, |items, bounds| {
        Some(TypeExpr::Array(bounds, items.map(Rc::new)))
    })
}

fn bounds<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, Bounds> {
    let separator =
        token(|token| matches!(token.lexeme, Lexeme::DotDot | Lexeme::Colon) || token.is(K::To));
    item.clone()
        .then(separator.ignore_then(item).or_not())
        .map(|(first, last)| match last {
            Some(last) => Bounds::Range(first.into(), last.into()),
            None => Bounds::Size(first.into()),
        })
}

fn bounds_list<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, Vec<Bounds>> {
    commas(
        bounds(item)
            .or_not()
            .map(|bounds| bounds.unwrap_or(Bounds::Open)),
        1,
    )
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
pub struct Declarator {
    name: Name,
    dimensions: Vec<Bounds>,
    pub value: Option<Rc<Expr>>,
}

impl Declarator {
    pub fn of_type(self, ty: Option<TypeExpr>) -> Declaration {
        // In `t[10] : tableau de réels`, the name carries the size that the type leaves open.
        let mut items = ty;
        for _ in &self.dimensions {
            if let Some(TypeExpr::Array(Bounds::Open, inner)) = items {
                items = inner.map(Rc::unwrap_or_clone);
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

pub fn declarator<'a>(parts: &Parts<'a>, name: impl Piece<'a, Name>) -> impl Piece<'a, Declarator> {
    let sizes = dimensions(parts.item.clone()).or(round_dimensions(parts.item.clone()));
    name.then(sizes.or_not())
        .then(first_value(parts))
        .map(|((name, sizes), value)| Declarator {
            name,
            dimensions: sizes.unwrap_or_default(),
            value,
        })
}

fn first_value<'a>(parts: &Parts<'a>) -> impl Piece<'a, Option<Rc<Expr>>> {
    arrow()
        .ignore_then(parts.value.clone())
        .map(Rc::new)
        .or_not()
}

fn and<'a>() -> impl Piece<'a, &'a Token> {
    token(|token| !token.starts_line && (token.lexeme == Lexeme::Comma || token.is(K::And)))
}

/// `: entier`, `en Entier`, `est un entier`.
pub fn annotation<'a>(parts: &Parts<'a>) -> impl Piece<'a, TypeExpr> {
    let link = then_sign(Lexeme::Colon).or(then_keyword(&[K::As, K::IsA, K::StartsAtZero, K::Is]));

    // An unknown type is read as a name, so that `resolve` can suggest the right one.
    let ends = |next: Option<&Token>| {
        next.is_none_or(|next| {
            next.is_boundary() || matches!(next.lexeme, Lexeme::CloseParen | Lexeme::Comma)
        })
    };
    let unknown = name_if(|token| token.keyword.is_none() && token.role == Role::Unknown)
        .then_ignore(ahead(ends));
    let ty = worded_type(parts).or(unknown.map(TypeExpr::Named));
    link.ignore_then(same_line()).ignore_then(ty)
}

fn article<'a>() -> impl Piece<'a, &'a Token> {
    token(|token| {
        token
            .name
            .as_ref()
            .is_some_and(|name| ["un", "une", "des"].contains(&&*name.key))
    })
}

/// `un entier`, or `entier` alone.
pub fn worded_type<'a>(parts: &Parts<'a>) -> impl Piece<'a, TypeExpr> {
    article().or_not().ignore_then(parts.ty.clone())
}

/// A type straight after its names, as in `n un entier` or `a, b nombres réels`.
fn unlinked_type<'a>(parts: &Parts<'a>) -> impl Piece<'a, TypeExpr> {
    let is_type = ahead(|next| {
        next.is_some_and(|next| {
            !next.starts_line && next.role == Role::Unknown && next.lexeme == Lexeme::Word
        })
    });
    is_type
        .ignore_then(worded_type(parts))
        .then_ignore(line_end().or(then_sign(Lexeme::Comma).rewind().ignored()))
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
    let is_type_first = |token: &Token| token.has(Class::StartsType) && !token.is_name();
    let first =
        ahead(move |next| next.is_some_and(|next| next.is_name() || !next.has(Class::Heading)));
    let not_a_type = token(is_type_first)
        .then(then_sign(Lexeme::Colon))
        .then(token(|token| token.is_name() && token.role != Role::Type))
        .not();
    // In `entier nombre` and `lire nombre`, the second word is the name.
    let starts_plainly = ahead(|next| {
        next.is_some_and(|next| {
            next.keyword.is_none() || next.is_name() || next.has(Class::OneLetter)
        })
    });
    let names = declarator(parts, name())
        .separated_by(and())
        .at_least(1)
        .collect::<Vec<_>>();
    let plain_names = declarator(parts, name())
        .filter(|each| each.value.is_none())
        .separated_by(and())
        .at_least(1)
        .collect::<Vec<_>>();
    first
        .ignore_then(not_a_type)
        .ignore_then(
            names.then(annotation(parts)).or(starts_plainly
                .ignore_then(plain_names)
                .then(unlinked_type(parts))),
        )
        .then(first_value(parts))
        .map(|((declarators, ty), shared)| {
            let with_value = |each: Declarator| Declarator {
                value: each.value.or_else(|| shared.clone()),
                ..each
            };
            declarators
                .into_iter()
                .map(|each| with_value(each).of_type(Some(ty.clone())))
                .collect()
        })
        .boxed()
}

/// `Tableau t[5], u[3] en Entier`.
fn array_first<'a>(parts: &Parts<'a>) -> Rule<'a, Vec<Declaration>> {
    let each = keyword(K::Array).or_not().ignore_then(declarator(
        parts,
        name_if(|token| token.may_be_name() && !token.is(K::Of)),
    ));
    let each = each.or(declarator(parts, name()));
    keyword(K::Array)
        .ignore_then(same_line())
        .ignore_then(each.separated_by(and()).at_least(1).collect::<Vec<_>>())
        .then(annotation(parts).or(then_keyword(&[K::Of]).ignore_then(parts.ty.clone())))
        .map(|(declarators, ty)| {
            declarators
                .into_iter()
                .map(|each| as_array(each).of_type(Some(ty.clone())))
                .collect()
        })
        .boxed()
}

pub fn as_array(mut declarator: Declarator) -> Declarator {
    if declarator.dimensions.is_empty() {
        declarator.dimensions.push(Bounds::Open);
    }
    declarator
}

/// `entier a, b`, `entier : a`.
fn type_first<'a>(parts: &Parts<'a>) -> Rule<'a, Vec<Declaration>> {
    // In `entier a, réel b` the second type is not a name.
    let next_type = parts
        .ty
        .clone()
        .then(token(|token| !token.starts_line && token.is_name()));
    let later = and()
        .ignore_then(next_type.not())
        .ignore_then(declarator(parts, name()));
    parts
        .ty
        .clone()
        .then_ignore(then_sign(Lexeme::Colon).or_not())
        .then(same_line().ignore_then(declarator(
            parts,
            name_if(|token| token.may_be_name() && !token.is(K::Function)),
        )))
        .then(later.repeated().collect::<Vec<_>>())
        .map(|((ty, first), later)| {
            std::iter::once(first)
                .chain(later)
                .map(|each| each.of_type(Some(ty.clone())))
                .collect()
        })
        .boxed()
}

/// `a, b` alone on a line, as under `Variables`.
fn untyped_names<'a>() -> Rule<'a, Vec<Declaration>> {
    let declared = name().map(|name| Declaration {
        name,
        ty: None,
        value: None,
        constant: false,
    });
    declared
        .separated_by(and())
        .at_least(2)
        .collect()
        .then_ignore(line_end())
        .boxed()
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
                TypeExpr::Collection(Collection::List, None) => {
                    (TypeExpr::Array(Bounds::Open, None), None)
                }
                _ => (ty, None),
            };
            let value = value.map(|kind| Expr::new(kind, name.span).into());
            vec![Declaration {
                name,
                ty: Some(ty),
                value,
                constant: false,
            }]
        })
        .boxed()
}

pub fn type_definition<'a>(parts: &Parts<'a>) -> Rule<'a, ClauseKind> {
    let defined = name_if(|token| token.role == Role::Type);
    let is = then_sign(EQUALS)
        .or(then_sign(Lexeme::Colon))
        .or(then_keyword(&[K::Is, K::IsA]));
    let record_opening = then_keyword(&[K::Record]).then(then_sign(Lexeme::Colon).or_not());
    let record = choice((
        keyword(K::Record)
            .ignore_then(defined.clone())
            .then_ignore(is.clone().or_not()),
        defined
            .clone()
            .then_ignore(is.clone().or_not())
            .then_ignore(keyword(K::Record).ignored().or(record_opening.ignored())),
    ));
    let enumeration = parenthesized(commas(name_if(|_| true), 1)).map(TypeDefinition::Enumeration);
    let other = name_if(|token| token.defines_type)
        .then_ignore(is)
        .then(enumeration.or(parts.ty.clone().map(TypeDefinition::Alias)));
    let other =
        other.map(|(name, definition)| ClauseKind::Simple(StmtKind::DefineType(name, definition)));
    let fields_follow = keyword(K::Type)
        .ignore_then(same_line())
        .ignore_then(name_if(|token| token.role == Role::Type))
        .then_ignore(line_end());
    keyword(K::Type)
        .or_not()
        .ignore_then(record.map(ClauseKind::Record).or(other))
        .or(fields_follow.map(ClauseKind::Record))
        .boxed()
}
