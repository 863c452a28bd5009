//! Signs whose meaning depends on roles, or on the notation.

use super::Token;
use crate::syntax::lexer::Lexeme;
use crate::syntax::words::is_in_condition;

/// `^` is a power only before an operand on the same line; elsewhere it follows a pointer.
pub fn mark_powers(tokens: &mut [Token]) {
    for at in 1..tokens.len().saturating_sub(1) {
        let (caret, next) = (&tokens[at], &tokens[at + 1]);
        if caret.lexeme == Lexeme::Caret && starts_exponent(caret, next, tokens.get(at + 2)) {
            tokens[at].lexeme = Lexeme::Power;
        }
    }
}

fn starts_exponent(caret: &Token, next: &Token, after: Option<&Token>) -> bool {
    match next.lexeme {
        _ if next.starts_line => false,
        Lexeme::Int | Lexeme::Real | Lexeme::OpenParen => true,
        // `x^n` and `x^pas`, and not `x ← p^ y ← 2`.
        Lexeme::Word => {
            let is_assigned = after.is_some_and(|after| after.lexeme == Lexeme::Assign);
            let is_variable = next.is_name() || next.may_be_name() && next.glued;
            is_variable && !is_assigned
        }
        // `x^-1` and `x ^ -1`, and not `p^ - 1`, `p^ -1` or `p^--`.
        Lexeme::Minus | Lexeme::Plus => {
            let is_a_sign = after.is_some_and(|after| after.glued && after.lexeme != next.lexeme);
            let leans_left = caret.glued && !next.glued;
            is_a_sign && !leans_left
        }
        _ => false,
    }
}

/// AlgoBox's expressions are JavaScript's: `%` keeps the sign, and `&` or `|` joins conditions.
pub fn mark_javascript(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        tokens[at].lexeme = match tokens[at].lexeme {
            Lexeme::Percent => Lexeme::Remainder,
            Lexeme::Ampersand if is_in_condition(&tokens[..at]) => Lexeme::And,
            Lexeme::Bar if is_in_condition(&tokens[..at]) => Lexeme::Or,
            other => other,
        };
    }
}
