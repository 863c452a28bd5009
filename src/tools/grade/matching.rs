//! Looks for expected words and numbers in an output.

use logos::Logos;

use crate::eval::data::Value;
use crate::eval::parse_number;
use crate::source::composed;

/// Relative. An expected integer is held to less, so that 1000000.5 is not 1000000.
const REAL_TOLERANCE: f64 = 2e-6;
const INTEGER_TOLERANCE: f64 = 1e-10;

#[derive(Logos)]
#[logos(skip r"\s+")]
enum Kind {
    #[regex(r"[0-9]+(\.[0-9]+)?(e[+-][0-9]+)?")]
    Number,
    #[regex(r"[\p{L}\p{M}]+")]
    Word,
}

enum Piece {
    Number(Value),
    /// A word or a sign.
    Text(String),
}

/// Letters and digits part even when they touch, since `écrire` puts nothing between its items.
fn pieces(text: &str) -> Vec<Piece> {
    let text = composed(text).replace('−', "-");
    let mut pieces = Vec::new();
    for (kind, range) in Kind::lexer(&text).spanned() {
        let before = text[..range.start].strip_suffix('-');
        let is_negative = matches!(kind, Ok(Kind::Number))
            && before
                .is_some_and(|before| !before.ends_with(|c: char| c.is_ascii_digit() || c == ')'));
        let written = &text[range.start - usize::from(is_negative)..range.end];
        pieces.truncate(pieces.len() - usize::from(is_negative));
        pieces.push(
            parse_number(written).map_or_else(|| Piece::Text(written.to_owned()), Piece::Number),
        );
    }
    pieces
}

/// A number alone may have a decimal comma.
fn expected_pieces(text: &str) -> Vec<Piece> {
    parse_number(text).map_or_else(|| pieces(text), |number| vec![Piece::Number(number)])
}

fn are_same(wanted: &[Piece], got: &[Piece], tolerance: Option<f64>) -> bool {
    let is_same = |pair: (&Piece, &Piece)| match pair {
        (Piece::Text(wanted), Piece::Text(got)) => wanted == got,
        (Piece::Number(wanted), Piece::Number(got)) => is_close(wanted, got, tolerance),
        _ => false,
    };
    wanted.len() == got.len() && wanted.iter().zip(got).all(is_same)
}

fn is_close(wanted: &Value, got: &Value, tolerance: Option<f64>) -> bool {
    let (a, b) = (
        wanted.float().unwrap_or_default(),
        got.float().unwrap_or_default(),
    );
    match (wanted.big(), got.big(), tolerance) {
        (Some(wanted), Some(got), _) if wanted == got => true,
        _ if a.is_infinite() || b.is_infinite() => false,
        (_, _, Some(tolerance)) => (a - b).abs() <= tolerance * (1.0 + 1e-9),
        (Some(_), Some(_), _) => false,
        (Some(_), ..) => (a - b).abs() <= INTEGER_TOLERANCE * a.abs().max(1.0),
        _ => (a - b).abs() <= REAL_TOLERANCE * a.abs().max(REAL_TOLERANCE),
    }
}

/// The first expected item that does not stand in the output after those before it.
/// Case does not matter.
pub fn first_missing(expected: &[String], output: &str, tolerance: Option<f64>) -> Option<usize> {
    let output = pieces(&output.to_lowercase());
    let mut rest = &output[..];
    expected.iter().position(|item| {
        let wanted = expected_pieces(&item.to_lowercase());
        let found = rest
            .windows(wanted.len().max(1))
            .position(|window| are_same(&wanted, window, tolerance));
        found
            .inspect(|at| rest = &rest[at + wanted.len()..])
            .is_none()
    })
}

/// A text may be expected with or without its quotes.
pub fn is_same_value(wanted: &str, got: &str, tolerance: Option<f64>) -> bool {
    let unquoted = wanted
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let has_parts =
        wanted.starts_with('[') || wanted.ends_with(')') || parse_number(wanted).is_some();
    wanted == got
        || unquoted == Some(got)
        || has_parts && are_same(&expected_pieces(wanted), &pieces(got), tolerance)
}
