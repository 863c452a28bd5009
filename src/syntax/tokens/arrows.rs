//! `→` as an assignment: `4 → k`, or `k → 4`. It goes the way that the whole file allows.

use super::{EQUALS, Token, starts_with_arrow};
use crate::source::Span;
use crate::syntax::keywords::{Class, Keyword};
use crate::syntax::lexer::Lexeme;

/// The side on which the variable stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Left,
    Right,
}

/// Returns the direction, with an arrow that allows no other. Where there is none, the arrows
/// are left to be refused. `takes_left` is false where `p → x + 1` may show a field.
pub fn settle_arrows(tokens: &mut [Token], takes_left: bool) -> Option<(Direction, Span)> {
    if !tokens.iter().any(|token| token.lexeme == Lexeme::Arrow) {
        return None;
    }
    let (mut arrows, mut start) = (Vec::new(), 0);
    for statement in tokens.chunk_by(|before, next| {
        !is_between_statements(before) && !is_between_statements(next) && !next.starts_line
    }) {
        arrows.extend(sides(statement).map(|(at, left, right)| (start + at, left, right)));
        start += statement.len();
    }
    let only_right = arrows.iter().find(|(_, left, _)| !left);
    let only_left = arrows.iter().find(|(_, _, right)| !right);
    let (direction, &(evidence, ..)) = match (only_left, only_right) {
        (Some(arrow), None) if takes_left => (Direction::Left, arrow),
        (None, Some(arrow)) if takes_left || tokens[arrow.0 - 1].name.is_none() => {
            (Direction::Right, arrow)
        }
        _ => return None,
    };
    for (at, ..) in arrows {
        tokens[at].lexeme = if direction == Direction::Left {
            Lexeme::Assign
        } else {
            Lexeme::Store
        };
    }
    Some((direction, tokens[evidence].span))
}

fn is_between_statements(token: &Token) -> bool {
    use Keyword::{Do, Else, End, Then};
    let is_closer = matches!(token.keyword, Some(End(_))) && token.has(Class::Reserved);
    is_closer
        || token.is_any(&[Then, Else, Do])
        || token.is_any(&[Keyword::Constants, Keyword::Var, Keyword::Variables])
        || matches!(
            token.lexeme,
            Lexeme::Semicolon | Lexeme::Brace | Lexeme::Colon
        )
}

/// Where the arrow of this statement is, and whether each side of it could be the variable.
fn sides(statement: &[Token]) -> Option<(usize, bool, bool)> {
    let at = statement
        .iter()
        .position(|token| token.lexeme == Lexeme::Arrow)?;
    // `entier n → 0`
    let start =
        usize::from(at > 1 && statement[0].has(Class::StartsType) && statement[1].name.is_some());
    let (left, right) = (&statement[start..at], &statement[at + 1..]);
    let is_other_statement = (0..statement.len()).any(|at| {
        let token = &statement[at];
        let is_command =
            token.has(Class::Reserved) && !token.has(Class::Operator) && !token.has(Class::Literal);
        is_command
            || token.has(Class::Heading)
            || token.lexeme == EQUALS
            || starts_with_arrow(&statement[at..])
    });
    // `p->suivant` follows a pointer, and `dictionnaire de chaîne → entier` is a type.
    let follows_pointer = left.last()?.name.is_some()
        && right.first()?.name.is_some()
        && right[0].glued
        && statement[at].glued
        && !is_place(right);
    let is_type = right.first()?.has(Class::StartsType) && left.last()?.has(Class::StartsType);
    let is_call = right.len() > 2
        && is_place(left)
        && statement.last()?.lexeme == Lexeme::CloseParen
        && right[0].glued;
    let increments = statement.last()?.expects_operand() && statement.last()?.name.is_none();
    let is_assignment =
        !is_other_statement && !follows_pointer && !is_type && !is_call && !increments;
    (is_assignment && (is_place(left) || is_place(right)))
        .then(|| (at, is_place(left), is_place(right)))
}

/// A name, then indices and fields.
fn is_place(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let goes_on = |pair: &[Token]| {
        depth += i32::from(pair[1].lexeme == Lexeme::OpenBracket)
            - i32::from(pair[0].lexeme == Lexeme::CloseBracket);
        depth > 0 || pair[1].lexeme == Lexeme::Dot || pair[0].lexeme == Lexeme::Dot
    };
    tokens.first().is_some_and(Token::may_be_name) && tokens.windows(2).all(goes_on)
}
