//! A text as the words, numbers and signs that a person reads in it. Reports look for these whole,
//! so `pair` is not in `impair`, nor 6 in 16 or -6.

use std::ops::Range;

use logos::Logos;

use crate::eval::data::Value;
use crate::eval::parse_number;
use crate::source::{composed, fold};

/// Relative. An expected integer is held to less, so that 1000000.5 is not 1000000.
const REAL_TOLERANCE: f64 = 2e-6;
const INTEGER_TOLERANCE: f64 = 1e-10;

#[derive(Logos)]
#[logos(skip r"\s+")]
enum FragmentKind {
    #[regex(r"[0-9]+(\.[0-9]+)?(e[+-][0-9]+)?")]
    Number,
    #[regex(r"[\p{L}\p{M}]+")]
    Word,
}

#[derive(Clone)]
pub enum Fragment {
    Number(Value),
    /// A word or a sign.
    Text(String),
}

impl Fragment {
    pub fn is_word(&self) -> bool {
        matches!(self, Fragment::Text(text) if text.starts_with(char::is_alphabetic))
    }

    /// Without a tolerance, a real may be off by what rounding explains.
    pub fn matches(&self, got: &Fragment, tolerance: Option<f64>) -> bool {
        match (self, got) {
            (Fragment::Text(wanted), Fragment::Text(got)) => wanted == got,
            (Fragment::Number(wanted), Fragment::Number(got)) => is_close(wanted, got, tolerance),
            _ => false,
        }
    }
}

/// Letters and digits part even when they touch, since `écrire` puts nothing between its items.
pub fn pieces(text: &str) -> Vec<Fragment> {
    let text = composed(text).replace('−', "-");
    let mut pieces = Vec::new();
    for (kind, range) in FragmentKind::lexer(&text).spanned() {
        let before = text[..range.start].strip_suffix('-');
        let is_negative = matches!(kind, Ok(FragmentKind::Number))
            && before
                .is_some_and(|before| !before.ends_with(|c: char| c.is_ascii_digit() || c == ')'));
        let written = &text[range.start - usize::from(is_negative)..range.end];
        pieces.truncate(pieces.len() - usize::from(is_negative));
        pieces.push(
            parse_number(written)
                .map_or_else(|| Fragment::Text(written.to_owned()), Fragment::Number),
        );
    }
    pieces
}

/// The same for what is looked for. A number alone may have a decimal comma.
pub fn wanted_pieces(text: &str) -> Vec<Fragment> {
    parse_number(text).map_or_else(|| pieces(text), |number| vec![Fragment::Number(number)])
}

/// The same, to be found in a text whatever its case and accents.
pub fn sought(text: &str) -> Vec<Fragment> {
    wanted_pieces(&plain(text))
}

/// Without case or accents. A sign such as `≠` keeps its stroke.
pub fn plain(text: &str) -> String {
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

pub fn are_same(wanted: &[Fragment], got: &[Fragment], tolerance: Option<f64>) -> bool {
    wanted.len() == got.len()
        && wanted
            .iter()
            .zip(got)
            .all(|(wanted, got)| wanted.matches(got, tolerance))
}

pub fn occurrences(
    wanted: &[Fragment],
    text: &[Fragment],
    tolerance: Option<f64>,
) -> impl Iterator<Item = Range<usize>> {
    let windows = text.windows(wanted.len().max(1)).enumerate();
    windows
        .filter(move |(_, window)| are_same(wanted, window, tolerance))
        .map(|(at, window)| at..at + window.len())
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
