//! Looks for expected words and numbers in an output.

use logos::Logos;
use std::ops::Range;

use crate::eval::data::{Value, show_real};
use crate::eval::parse_number;
use crate::source::{composed, fold};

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

/// An output, in which words and numbers are looked for whatever their case and accents.
pub struct Output {
    pieces: Vec<Piece>,
    tolerance: Option<f64>,
}

impl Output {
    pub fn new(text: &str, tolerance: Option<f64>) -> Output {
        Output {
            pieces: pieces(&plain(text)),
            tolerance,
        }
    }

    fn occurrences(&self, item: &str) -> impl Iterator<Item = Range<usize>> {
        let wanted = expected_pieces(&plain(item));
        let windows = self.pieces.windows(wanted.len().max(1)).enumerate();
        windows
            .filter(move |(_, window)| are_same(&wanted, window, self.tolerance))
            .map(|(at, window)| at..at + window.len())
    }

    /// The first expected item that does not stand after those before it.
    pub fn first_missing(&self, expected: &[String]) -> Option<usize> {
        let mut next = 0;
        expected.iter().position(|item| {
            let found = self.occurrences(item).find(|found| found.start >= next);
            found.inspect(|found| next = found.end).is_none()
        })
    }

    /// An expected item that has no place of its own: one that is expected twice is written twice.
    pub fn missing_anywhere(&self, expected: &[String]) -> Option<usize> {
        let mut is_taken = vec![false; self.pieces.len()];
        // `6` must not take the place of `6 euros`.
        let mut longest_first: Vec<usize> = (0..expected.len()).collect();
        longest_first
            .sort_by_key(|&rank| std::cmp::Reverse(expected_pieces(&expected[rank]).len()));
        longest_first.into_iter().find(|&rank| {
            let found = self
                .occurrences(&expected[rank])
                .find(|found| !is_taken[found.clone()].contains(&true));
            found.map(|found| is_taken[found].fill(true)).is_none()
        })
    }

    /// Which pieces belong to one of the items.
    fn covered_by<'i>(&self, items: impl IntoIterator<Item = &'i String>) -> Vec<bool> {
        let mut covered = vec![false; self.pieces.len()];
        for found in items.into_iter().flat_map(|item| self.occurrences(item)) {
            covered[found].fill(true);
        }
        covered
    }

    /// `premier` does not count inside an expected `pas premier`.
    pub fn first_forbidden<'i>(
        &self,
        forbidden: &'i [String],
        expected: &[String],
    ) -> Option<&'i String> {
        let covered = self.covered_by(expected);
        forbidden.iter().find(|item| {
            self.occurrences(item)
                .any(|found| covered[found].contains(&false))
        })
    }

    /// How many numbers it has beside these items.
    pub fn other_numbers<'i>(&self, items: impl IntoIterator<Item = &'i String>) -> usize {
        let pieces = self.pieces.iter().zip(self.covered_by(items));
        pieces
            .filter(|(piece, is_covered)| matches!(piece, Piece::Number(_)) && !is_covered)
            .count()
    }

    /// The last number, and whether it is the wanted one.
    pub fn last_number(&self, wanted: &str) -> Option<(String, bool)> {
        let last = self.pieces.iter().rev().find_map(|piece| match piece {
            Piece::Number(number) => Some(number),
            Piece::Text(_) => None,
        })?;
        let shown = last.big().map_or_else(
            || show_real(last.float().unwrap_or_default()),
            |whole| whole.to_string(),
        );
        Some((
            shown,
            parse_number(wanted).is_some_and(|wanted| is_close(&wanted, last, self.tolerance)),
        ))
    }
}

/// Without case or accents. A sign such as `≠` keeps its stroke.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in composed(text).chars() {
        match c {
            'œ' | 'Œ' => plain += "oe",
            '’' => plain.push('\''),
            _ if c.is_alphabetic() && !c.is_ascii() => plain += &fold(c.encode_utf8(&mut [0; 4])),
            _ => plain.push(c.to_ascii_lowercase()),
        }
    }
    plain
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
