//! How far the hole of a phrase reaches. Nothing is parsed yet, so it goes by the tokens alone.

use super::Token;
use crate::syntax::ast::BinaryOp;
use crate::syntax::grammar::binary_operator;
use crate::syntax::keywords::{Class, Keyword};
use crate::syntax::lexer::Lexeme;

/// The most tokens in a hole.
const LONGEST: usize = 200;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    /// `-t[i]`
    Operand,
    /// `a + 1`
    Calculation,
    /// `a + 1 > b et c`
    Expression,
}

/// Each length at which the tokens are a whole value, from the shortest.
pub fn value_lengths(tokens: &[Token], reach: Reach) -> Vec<usize> {
    let tokens = &tokens[..tokens.len().min(LONGEST)];
    let (mut lengths, mut at) = (Vec::new(), 0);
    while let Some(length) = operand_length(&tokens[at..], reach) {
        at += length;
        lengths.push(at);
        match tokens.get(at).and_then(reach_of_operator) {
            Some(needed) if needed <= reach => at += 1,
            _ => break,
        }
    }
    lengths
}

/// How many of the last tokens make the longest value that ends with them.
pub fn length_backwards(tokens: &[Token], reach: Reach) -> Option<usize> {
    let starts_value = |&start: &usize| {
        // In `b - a`, the `-` is no sign of `a`.
        let follows_value =
            start > 0 && tokens[start].name.is_none() && tokens[start - 1].ends_operand();
        !follows_value
            && value_lengths(&tokens[start..], reach).last() == Some(&(tokens.len() - start))
    };
    (tokens.len().saturating_sub(LONGEST)..tokens.len())
        .find(starts_value)
        .map(|start| tokens.len() - start)
}

pub fn is_value(tokens: &[Token], reach: Reach) -> bool {
    value_lengths(tokens, reach).last() == Some(&tokens.len())
}

fn reach_of_operator(token: &Token) -> Option<Reach> {
    Some(match binary_operator(token) {
        None if token.lexeme == Lexeme::Caret => Reach::Calculation,
        None => return None,
        Some(BinaryOp::Arith(_) | BinaryOp::Remainder | BinaryOp::Join) => Reach::Calculation,
        Some(
            BinaryOp::Compare(_) | BinaryOp::In | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor,
        ) => Reach::Expression,
    })
}

fn operand_length(tokens: &[Token], reach: Reach) -> Option<usize> {
    let is_sign = |token: &&Token| {
        let denies = token.lexeme == Lexeme::Not || token.is(Keyword::Not);
        matches!(token.lexeme, Lexeme::Minus | Lexeme::Plus | Lexeme::Root)
            || denies && reach == Reach::Expression
    };
    let mut at = tokens.iter().take_while(is_sign).count();
    let first = tokens.get(at)?;
    at += match first.lexeme {
        Lexeme::Int | Lexeme::Real | Lexeme::Text | Lexeme::Infinity => 1,
        Lexeme::Word if first.may_be_name() || first.has(Class::Literal) => 1,
        _ => group_length(&tokens[at..])?,
    };
    loop {
        at += match &tokens[at..] {
            [dot, field, ..] if dot.lexeme == Lexeme::Dot && field.name.is_some() => 2,
            [raised, ..] if raised.lexeme == Lexeme::Raised => 1,
            [next, ..] if next.glued || tokens[at - 1].is_name() => {
                match group_length(&tokens[at..]) {
                    Some(length) => length,
                    None => return Some(at),
                }
            }
            _ => return Some(at),
        };
    }
}

/// Up to the bracket that closes the first token.
fn group_length(tokens: &[Token]) -> Option<usize> {
    let change = |token: &Token| match token.lexeme {
        Lexeme::OpenParen | Lexeme::OpenBracket | Lexeme::OpenFence(_) => 1,
        Lexeme::CloseParen | Lexeme::CloseBracket | Lexeme::CloseFence(_) => -1,
        _ => 0,
    };
    let mut depth = 0;
    tokens.first().filter(|first| change(first) > 0)?;
    let closer = tokens.iter().position(|token| {
        depth += change(token);
        depth == 0
    });
    closer.map(|at| at + 1)
}
