//! Operators, in signs and in words, and how tightly each binds.

use chumsky::pratt::{infix, left, postfix, prefix, right};
use chumsky::prelude::*;

use super::*;
use crate::syntax::ast::{Arith, BinaryOp, ExprKind, UnaryOp};
use crate::syntax::tokens::{Role, starts_with_arrow};

pub fn binary_operator(token: &Token) -> Option<BinaryOp> {
    Some(match (token.lexeme, token.keyword) {
        (Lexeme::Power, _) => BinaryOp::Arith(Arith::Pow),
        (Lexeme::Star, _) => BinaryOp::Arith(Arith::Mul),
        (Lexeme::Slash, _) => BinaryOp::Arith(Arith::Divide),
        (Lexeme::Backslash, _) | (_, Some(Keyword::Div)) => BinaryOp::Arith(Arith::Div),
        (Lexeme::Percent, _) | (_, Some(Keyword::Mod)) => BinaryOp::Arith(Arith::Mod),
        (Lexeme::Remainder, _) => BinaryOp::Remainder,
        (Lexeme::Plus, _) => BinaryOp::Arith(Arith::Add),
        (Lexeme::Minus, _) => BinaryOp::Arith(Arith::Sub),
        (Lexeme::Ampersand | Lexeme::Join, _) => BinaryOp::Join,
        (Lexeme::Compare(op), _) | (_, Some(Keyword::Compare(op))) => BinaryOp::Compare(op),
        (Lexeme::In, _) | (_, Some(Keyword::In)) => BinaryOp::In,
        (Lexeme::And, _) | (_, Some(Keyword::And)) => BinaryOp::And,
        (Lexeme::Or, _) | (_, Some(Keyword::Or)) => BinaryOp::Or,
        (_, Some(Keyword::Xor)) => BinaryOp::Xor,
        _ => return None,
    })
}

const NOT: u16 = 3;
const COMPARISON: u16 = 4;
const JOIN: u16 = 5;
const PRODUCT: u16 = 7;
const SIGN: u16 = 8;
const POWER: u16 = 9;

fn tightness(op: BinaryOp) -> u16 {
    match op {
        BinaryOp::Or | BinaryOp::Xor => 1,
        BinaryOp::And => 2,
        BinaryOp::Compare(_) | BinaryOp::In => COMPARISON,
        BinaryOp::Join => JOIN,
        BinaryOp::Arith(Arith::Add | Arith::Sub) => 6,
        BinaryOp::Arith(Arith::Pow) => POWER,
        BinaryOp::Arith(_) | BinaryOp::Remainder => PRODUCT,
    }
}

pub fn operators<'a>(operand: Rule<'a, Expr>) -> Rule<'a, Expr> {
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
        binary(COMPARISON),
        binary(JOIN),
        binary(6),
        binary(PRODUCT),
        binary(POWER),
    );
    let product = infix(left(PRODUCT), implied_product(), |left, (), right, _| {
        Expr::binary(BinaryOp::Arith(Arith::Mul), left, right)
    });
    let range = infix(left(JOIN), then_sign(Lexeme::DotDot), |low, _, high, _| {
        Expr::range(low, high)
    });
    let outside = infix(left(COMPARISON), not_in(), |item, (), whole, extra| {
        qualified(item, (true, Quality::In(whole)), taken(extra))
    });
    // Most operands are followed by none of these words.
    let may_qualify = ahead(|next| {
        next.is_some_and(|next| {
            use Keyword::{Divisible, Is, IsA, IsNot};
            next.is_any(&[Is, IsA, IsNot, Divisible])
        })
    });
    let said = postfix(
        COMPARISON,
        may_qualify.ignore_then(quality(operand.clone())).boxed(),
        |subject, quality, extra| qualified(subject, quality, taken(extra)),
    );
    operand
        .pratt((
            unary(SIGN),
            unary(NOT),
            root,
            levels,
            product,
            range,
            outside,
            said,
        ))
        .boxed()
}

/// The sign that `5v` and `2(v - 1)` leave out.
fn implied_product<'a>() -> impl Combinator<'a, ()> {
    behind(|previous, rest| {
        let [next, after @ ..] = rest else {
            return false;
        };
        let is_number = matches!(previous.lexeme, Lexeme::Int | Lexeme::Real);
        let is_called = after
            .first()
            .is_some_and(|after| after.is_glued(Lexeme::OpenParen));
        // `de 1a n`
        let is_bound =
            |bound: &Token| !bound.starts_line && (bound.lexeme == Lexeme::Int || bound.is_name());
        let links_bounds = next.is(Keyword::To) && after.first().is_some_and(is_bound);
        let is_factor = match next.lexeme {
            Lexeme::OpenParen => {
                is_number || matches!(previous.lexeme, Lexeme::CloseParen | Lexeme::Raised)
            }
            Lexeme::Root => is_number,
            Lexeme::Word => {
                let is_known = next.role == Role::Variable
                    || next.is_name()
                        && (is_called
                            || next
                                .key()
                                .is_some_and(|key| key.chars().count() == 1 || key == "pi"));
                is_number && is_known && !links_bounds && !starts_with_arrow(after)
            }
            _ => false,
        };
        next.glued && is_factor
    })
}

/// What is said of a value after `est` or `n'est pas`.
#[derive(Clone)]
enum Quality {
    Remainder(Expr, Compare),
    Signed(Compare),
    Empty,
    In(Expr),
}

fn not_in<'a>() -> impl Combinator<'a, ()> {
    let denies = |token: &Token| token.lexeme == Lexeme::NotIn || token.is(Keyword::NotIn);
    token(move |token| !token.starts_line && denies(token))
        .or(then_keyword(&[Keyword::Not]).ignore_then(then_keyword(&[Keyword::In])))
        .ignored()
}

/// `est pair`, `n'est pas vide`: whether it is denied, and the quality.
fn quality<'a>(operand: Rule<'a, Expr>) -> impl Combinator<'a, (bool, Quality)> {
    let two = |word: &Token| Expr::int(2, word.span);
    let divisible = then_keyword(&[Keyword::Divisible])
        .ignore_then(operand.clone())
        .map(|by| Quality::Remainder(by, Compare::Eq));
    let sign = |above, below| {
        word(&["positif", "positive"])
            .to(Quality::Signed(above))
            .or(word(&["negatif", "negative"]).to(Quality::Signed(below)))
    };
    let zero = || word(&["nul", "nulle"]);
    let said = choice((
        word(&["pair", "paire"]).map(move |word| Quality::Remainder(two(word), Compare::Eq)),
        word(&["impair", "impaire"]).map(move |word| Quality::Remainder(two(word), Compare::Ne)),
        // Alone, `positif` counts 0 in France and not elsewhere.
        word(&["strictement"]).ignore_then(sign(Compare::Gt, Compare::Lt)),
        sign(Compare::Ge, Compare::Le).then_ignore(then_keyword(&[Keyword::Or]).then(zero())),
        zero().to(Quality::Signed(Compare::Eq)),
        word(&["vide"]).to(Quality::Empty),
        word(&["compris", "comprise"])
            .or_not()
            .then(then_keyword(&[Keyword::Between]))
            .ignore_then(operand.clone())
            .then_ignore(then_keyword(&[Keyword::And]))
            .then(operand.clone())
            .map(|(low, high)| Quality::In(Expr::range(low, high))),
        divisible.clone(),
    ));
    let is = then_keyword(&[Keyword::Is, Keyword::IsA])
        .to(false)
        .or(then_keyword(&[Keyword::IsNot])
            .then(word(&["un"]).or_not())
            .to(true));
    let is_not = then_keyword(&[Keyword::Is])
        .then(then_keyword(&[Keyword::Not]))
        .to(true);
    is_not
        .or(is)
        .then(said)
        .or(divisible.map(|quality| (false, quality)))
}

fn qualified(subject: Expr, (is_denied, quality): (bool, Quality), span: Span) -> Expr {
    let end = Span {
        start: span.end,
        ..span
    };
    let against_zero = |op, value| Expr::binary(BinaryOp::Compare(op), value, Expr::int(0, end));
    let test = match quality {
        Quality::Remainder(by, op) => against_zero(
            op,
            Expr::binary(BinaryOp::Arith(Arith::Mod), subject.grouped(), by),
        ),
        Quality::Signed(op) => against_zero(op, subject),
        Quality::Empty => Expr::new(
            ExprKind::Call(Name::new("est_vide", span), vec![subject]),
            span,
        ),
        Quality::In(whole) => Expr::binary(BinaryOp::In, subject, whole),
    };
    let test = Expr { span, ..test };
    if is_denied {
        Expr::unary(UnaryOp::Not, test, span)
    } else {
        test
    }
}
