//! Signs whose meaning depends on roles, or on the notation.

use super::Token;
use crate::syntax::lexer::Lexeme;
use crate::syntax::words::is_in_condition;

/// A pair of brackets, with the positions of the separators that are directly in it.
#[derive(Default)]
pub struct Group {
    pub opener: usize,
    pub closer: usize,
    pub commas: Vec<usize>,
    pub semicolons: Vec<usize>,
}

/// The pairs that have a separator, in the order in which they close.
pub fn groups(tokens: &[Token]) -> Vec<Group> {
    let (mut open, mut closed) = (Vec::<Group>::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        match (token.lexeme, open.last_mut()) {
            (Lexeme::OpenParen | Lexeme::OpenBracket, _) => open.push(Group {
                opener: at,
                ..Group::default()
            }),
            (Lexeme::Comma, Some(group)) => group.commas.push(at),
            (Lexeme::Semicolon, Some(group)) => group.semicolons.push(at),
            (Lexeme::CloseParen | Lexeme::CloseBracket, _) => {
                let group = open
                    .pop()
                    .filter(|group| group.commas.len() + group.semicolons.len() > 0);
                closed.extend(group.map(|group| Group {
                    closer: at,
                    ..group
                }));
            }
            _ => {}
        }
    }
    closed
}

/// Whether this is a comma that touches an integer on each side, as in `0,5`.
pub fn is_tight_comma(tokens: &[Token], at: usize) -> bool {
    tokens[at].is_glued(Lexeme::Comma)
        && at > 0
        && tokens[at - 1].lexeme == Lexeme::Int
        && tokens
            .get(at + 1)
            .is_some_and(|next| next.is_glued(Lexeme::Int))
}

/// Whether two of the commas at these positions have one token between them, as in `1,2,3`.
pub fn share_a_number(commas: &[usize]) -> bool {
    commas.windows(2).any(|pair| pair[0] + 2 == pair[1])
}

/// Whether every one of the commas at these positions could be a decimal comma at once.
pub fn may_all_be_decimal(tokens: &[Token], commas: &[usize]) -> bool {
    commas.iter().all(|&at| is_tight_comma(tokens, at)) && !share_a_number(commas)
}

/// Marks the powers, and the brackets of tuples, so that the grammar need not try both readings.
pub fn mark_signs(tokens: &mut [Token]) {
    mark_powers(tokens);
    for Group { opener, commas, .. } in groups(tokens) {
        tokens[opener].opens_tuple =
            !may_all_be_decimal(tokens, &commas) && tokens[opener].lexeme == Lexeme::OpenParen;
    }
}

/// `^` is a power only before an operand on the same line; elsewhere it follows a pointer.
fn mark_powers(tokens: &mut [Token]) {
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
