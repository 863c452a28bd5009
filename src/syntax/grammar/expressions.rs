//! Expressions.

use chumsky::pratt::{infix, left, prefix, right};
use chumsky::prelude::*;
use dashu_int::IBig;

use super::line_end;
use super::*;
use crate::limits;
use crate::syntax::ast::{Arith, BinaryOp, ExprKind, UnaryOp};
use crate::syntax::lexer::unquote;
use crate::syntax::tokens::Role;

/// A value, an item of a list, and a place.
pub fn rules(file: &SourceFile) -> (Rule<'_, Expr>, Rule<'_, Expr>, Rule<'_, Expr>) {
    let value = recursive(|value| {
        let item = item(file, value.clone().boxed());
        operators(suffixed(
            decimal_comma(file).or(atom(file, value.boxed(), item.clone())),
            item,
        ))
    })
    .boxed();
    let item = item(file, value.clone());
    let start = choice((
        call(item.clone()),
        name().map(Expr::name),
        grouped(value.clone()),
    ));
    let place = suffixed(start, item.clone());
    (value, item, place)
}

fn item<'a>(file: &'a SourceFile, value: Rule<'a, Expr>) -> Rule<'a, Expr> {
    recursive(|item| {
        operators(suffixed(
            atom(file, value, item.clone().boxed()),
            item.boxed(),
        ))
    })
    .boxed()
}

fn atom<'a>(file: &'a SourceFile, value: Rule<'a, Expr>, item: Rule<'a, Expr>) -> Rule<'a, Expr> {
    choice((
        literal(file),
        new_cell(),
        call(item.clone()),
        name().map(Expr::name),
        grouped(value),
        list(item),
    ))
    .boxed()
}

fn literal<'a>(file: &'a SourceFile) -> impl Piece<'a, Expr> {
    chumsky::primitive::select_ref(move |token: &'a Token, _| {
        let text = || file.slice(token.span);
        let kind = match (token.lexeme, token.keyword) {
            (Lexeme::Int, _) if text().len() <= limits::INTEGER_DIGITS => {
                ExprKind::Int(text().parse::<IBig>().ok()?)
            }
            (Lexeme::Real, _) => ExprKind::Real(
                text()
                    .replace(',', ".")
                    .parse()
                    .ok()
                    .filter(|real: &f64| real.is_finite())?,
            ),
            (Lexeme::Text, _) => ExprKind::Text(unquote(text()).into()),
            _ if token.role != Role::Unknown => return None,
            (_, Some(Keyword::True)) => ExprKind::Bool(true),
            (_, Some(Keyword::False)) => ExprKind::Bool(false),
            (_, Some(Keyword::Nil)) => ExprKind::Nil,
            _ => return None,
        };
        Some(Expr::new(kind, token.span))
    })
}

fn decimal_comma<'a>(file: &'a SourceFile) -> impl Piece<'a, Expr> {
    sign(Lexeme::Int)
        .then_ignore(glued(Lexeme::Comma))
        .then(glued(Lexeme::Int))
        .filter_map(move |(whole, part)| {
            let span = whole.span.to(part.span);
            let real = file
                .slice(span)
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|real: &f64| real.is_finite())?;
            Some(Expr::new(ExprKind::Real(real), span))
        })
}

fn new_cell<'a>() -> impl Piece<'a, Expr> {
    let ty = chumsky::primitive::select_ref(|token: &'a Token, _| match token.keyword {
        _ if token.role == Role::Type => token.name.clone().map(TypeExpr::Named),
        Some(Keyword::Scalar(scalar)) => Some(TypeExpr::Scalar(scalar)),
        _ => None,
    });
    let empty_call = then_sign(Lexeme::OpenParen)
        .then(sign(Lexeme::CloseParen))
        .or_not();
    // Beside a variable `nouveau`, only the program's own type makes it the keyword.
    let own_type = same_line()
        .ignore_then(name_if(|token| token.role == Role::Type))
        .then_ignore(super::arrow().not())
        .map(TypeExpr::Named);
    let beside_variable = token(|token| token.is(Keyword::New) && token.role == Role::Variable)
        .ignore_then(own_type)
        .then_ignore(line_end());
    token(|token| token.is(Keyword::New) && token.role == Role::Unknown)
        .ignore_then(
            same_line()
                .ignore_then(ty)
                .then_ignore(empty_call)
                .or(parenthesized(ty)),
        )
        .or(beside_variable)
        .map_with(|ty, extra| Expr::new(ExprKind::New(ty.into()), taken(extra)))
}

pub fn arguments<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, Vec<Expr>> {
    // Some courses repeat each parameter's mode in the call.
    let is_mode = |token: &Token| {
        !token.is_name()
            && matches!(
                token.keyword,
                Some(Keyword::Var | Keyword::Shared | Keyword::Copied)
            )
    };
    let starts_value = |next: Option<&Token>| {
        next.is_some_and(|next| next.ends_operand() && next.lexeme != Lexeme::CloseParen)
    };
    let mode = token(is_mode).then(ahead(starts_value)).or_not();
    parenthesized(commas(mode.ignore_then(item), 0))
}

fn call<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, Expr> {
    let callee = name_if(|token| token.may_be_name() || token.has(Class::Callable));
    callee
        .then(arguments(item))
        .map_with(|(name, arguments), extra| {
            Expr::new(ExprKind::Call(name, arguments), taken(extra))
        })
}

fn grouped<'a>(value: Rule<'a, Expr>) -> impl Piece<'a, Expr> {
    value
        .delimited_by(sign(Lexeme::OpenParen), sign(Lexeme::CloseParen))
        .map_with(|inner, extra| Expr::new(ExprKind::Paren(inner.into()), taken(extra)))
}

/// `[4, 5, 6]`, or the interval `[1..9]`.
fn list<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, Expr> {
    let separator = token(|token| matches!(token.lexeme, Lexeme::Comma));
    let items = item
        .clone()
        .separated_by(separator)
        .allow_trailing()
        .collect::<Vec<_>>();
    items
        .then(sign(Lexeme::DotDot).ignore_then(item).or_not())
        .delimited_by(sign(Lexeme::OpenBracket), sign(Lexeme::CloseBracket))
        .filter_map(|(mut items, last)| match last {
            // `[[1..9]]`
            None if matches!(
                items[..],
                [Expr {
                    kind: ExprKind::Range(..),
                    ..
                }]
            ) =>
            {
                items.pop().map(|only| only.kind)
            }
            None => Some(ExprKind::List(items)),
            Some(last) if items.len() == 1 => {
                Some(ExprKind::Range(items.pop()?.into(), last.into()))
            }
            Some(_) => None,
        })
        .map_with(|kind, extra| Expr::new(kind, taken(extra)))
}

#[derive(Clone)]
enum Suffix {
    Index(Vec<Expr>),
    Member {
        through_pointer: bool,
        name: Name,
        arguments: Option<Vec<Expr>>,
    },
    Deref,
    Squared,
}

fn suffixed<'a>(base: impl Piece<'a, Expr>, item: Rule<'a, Expr>) -> Rule<'a, Expr> {
    let index = bracketed(commas(item.clone(), 1)).map(Suffix::Index);
    let access = then_sign(Lexeme::Dot)
        .to(false)
        .or(then_sign(Lexeme::Arrow).to(true));
    let member = access
        .then(name_if(|token| !token.starts_line))
        .then(arguments(item).or_not())
        .map(|((through_pointer, name), arguments)| Suffix::Member {
            through_pointer,
            name,
            arguments,
        });
    let deref = then_sign(Lexeme::Caret).to(Suffix::Deref);
    let suffix = choice((
        index,
        member,
        deref,
        then_sign(Lexeme::Squared).to(Suffix::Squared),
    ));
    base.foldl(
        suffix
            .map_with(|suffix, extra| (suffix, taken(extra)))
            .repeated(),
        apply_suffix,
    )
    .boxed()
}

fn apply_suffix(base: Expr, (suffix, end): (Suffix, Span)) -> Expr {
    let span = base.span.to(end);
    let kind = match suffix {
        Suffix::Index(indices) => ExprKind::Index(base.into(), indices),
        Suffix::Deref => ExprKind::Deref(base.into()),
        Suffix::Squared => {
            return Expr::binary(
                BinaryOp::Arith(Arith::Pow),
                base,
                Expr::new(ExprKind::Int(2.into()), end),
            );
        }
        Suffix::Member {
            through_pointer,
            name,
            arguments,
        } => {
            let base = if through_pointer {
                Expr {
                    span: base.span,
                    kind: ExprKind::Deref(base.into()),
                }
            } else {
                base
            };
            match arguments {
                Some(arguments) => ExprKind::Method(base.into(), name, arguments),
                None => ExprKind::Field(base.into(), name),
            }
        }
    };
    Expr::new(kind, span)
}

pub fn binary_operator(token: &Token) -> Option<BinaryOp> {
    Some(match (token.lexeme, token.keyword) {
        (Lexeme::Power, _) => BinaryOp::Arith(Arith::Pow),
        (Lexeme::Star, _) => BinaryOp::Arith(Arith::Mul),
        (Lexeme::Slash, _) => BinaryOp::Arith(Arith::Divide),
        (Lexeme::Backslash, _) | (_, Some(Keyword::Div)) => BinaryOp::Arith(Arith::Div),
        (Lexeme::Percent, _) | (_, Some(Keyword::Mod)) => BinaryOp::Arith(Arith::Mod),
        (Lexeme::Plus, _) => BinaryOp::Arith(Arith::Add),
        (Lexeme::Minus, _) => BinaryOp::Arith(Arith::Sub),
        (Lexeme::Ampersand, _) => BinaryOp::Join,
        (Lexeme::Compare(op), _) | (_, Some(Keyword::Compare(op))) => BinaryOp::Compare(op),
        (Lexeme::In, _) | (_, Some(Keyword::In)) => BinaryOp::In,
        (Lexeme::And, _) | (_, Some(Keyword::And)) => BinaryOp::And,
        (Lexeme::Or, _) | (_, Some(Keyword::Or)) => BinaryOp::Or,
        (_, Some(Keyword::Xor)) => BinaryOp::Xor,
        _ => return None,
    })
}

const NOT: u16 = 3;
const SIGN: u16 = 8;
const POWER: u16 = 9;

fn tightness(op: BinaryOp) -> u16 {
    match op {
        BinaryOp::Or | BinaryOp::Xor => 1,
        BinaryOp::And => 2,
        BinaryOp::Compare(_) | BinaryOp::In => 4,
        BinaryOp::Join => 5,
        BinaryOp::Arith(Arith::Add | Arith::Sub) => 6,
        BinaryOp::Arith(Arith::Pow) => POWER,
        BinaryOp::Arith(_) => 7,
    }
}

fn operators<'a>(operand: Rule<'a, Expr>) -> Rule<'a, Expr> {
    let binary = |level: u16| {
        let op = chumsky::primitive::select_ref(move |token: &'a Token, _| {
            binary_operator(token).filter(|&op| !token.starts_line && tightness(op) == level)
        });
        let side = if level == POWER {
            right(level)
        } else {
            left(level)
        };
        infix(side, op, |left, op, right, _| Expr::binary(op, left, right))
    };
    let unary = |level: u16| {
        let op = chumsky::primitive::select_ref(move |token: &'a Token, _| {
            let op = match (token.lexeme, level) {
                (Lexeme::Minus, SIGN) => UnaryOp::Minus,
                (Lexeme::Plus, SIGN) => UnaryOp::Plus,
                (Lexeme::At | Lexeme::Ampersand, SIGN) => UnaryOp::At,
                (Lexeme::Not, NOT) => UnaryOp::Not,
                (_, NOT) if token.is(Keyword::Not) && token.role == Role::Unknown => UnaryOp::Not,
                _ => return None,
            };
            Some((op, token.span))
        });
        prefix(
            level,
            op,
            |(op, sign): (UnaryOp, Span), operand: Expr, _| Expr {
                span: sign.to(operand.span),
                kind: ExprKind::Unary(op, operand.into()),
            },
        )
    };
    let root = prefix(
        POWER + 1,
        sign(Lexeme::Root),
        |sign: &Token, operand: Expr, _| {
            let span = sign.span.to(operand.span);
            Expr::new(
                ExprKind::Call(
                    Name::new("racine", sign.span),
                    vec![operand.into_without_parens()],
                ),
                span,
            )
        },
    );
    let levels = (
        binary(1),
        binary(2),
        binary(4),
        binary(5),
        binary(6),
        binary(7),
        binary(POWER),
    );
    operand
        .pratt((unary(SIGN), unary(NOT), root, levels))
        .boxed()
}

/// The bounds of `1, …, n` or `1, 2, …, n`.
pub fn ellipsis<'a>(item: Rule<'a, Expr>) -> impl Piece<'a, (Expr, Expr)> {
    let comma = || then_sign(Lexeme::Comma);
    let follows = |pair: &[Expr]| {
        let next = pair[0]
            .as_small_int()
            .and_then(|first| first.checked_add(1));
        next.is_some() && next == pair[1].as_small_int()
    };
    commas(item.clone(), 1)
        .then_ignore(comma().then(sign(Lexeme::DotDot)).then(comma().or_not()))
        .filter(move |first| first.windows(2).all(follows))
        .map(|mut first| first.swap_remove(0))
        .then(item)
}
