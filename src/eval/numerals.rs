//! Numbers as people type them.

use dashu_int::IBig;

use super::data::{Value, fuel};
use crate::limits;
use crate::source::is_invisible;

/// An integer, or a real with `.` or `,`, and nothing else.
pub fn parse_number(text: &str) -> Option<Value> {
    fuel::charge(text.len());
    let (word, rest) = first_word(text.trim());
    if !rest.is_empty() {
        return None;
    }
    let text = word
        .replace(['−', '–'], "-")
        .replace(',', ".")
        .replace(|c| is_no_break_space(c) || is_invisible(c), "");
    let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        || digits.len() > limits::INTEGER_DIGITS
    {
        return None;
    }
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        fuel::charge(fuel::of_product(digits.len() * 10 / 3));
        return text.parse::<IBig>().ok().map(Value::from);
    }
    text.parse()
        .ok()
        .filter(|real: &f64| real.is_finite())
        .map(Value::real)
}

/// The word that starts a text, and what follows its space. Grouped digits are one word.
pub fn first_word(text: &str) -> (&str, &str) {
    let mut spaces = text.char_indices().filter(|(_, c)| c.is_whitespace());
    let parts_words = |&(at, space): &(usize, char)| {
        !(is_no_break_space(space) && parts_groups(&text[..at], &text[at + space.len_utf8()..]))
    };
    spaces.find(parts_words).map_or((text, ""), |(at, space)| {
        (&text[..at], &text[at + space.len_utf8()..])
    })
}

fn is_no_break_space(c: char) -> bool {
    matches!(c, '\u{A0}' | '\u{202F}' | '\u{2007}')
}

/// `1 234`, or after the comma `3,141 59`.
fn parts_groups(before: &str, after: &str) -> bool {
    let digits_before = before.bytes().rev().take_while(u8::is_ascii_digit).count();
    let digits_after = after.bytes().take_while(u8::is_ascii_digit).count();
    let follows_comma = || {
        before
            .bytes()
            .rev()
            .take(32)
            .any(|byte| matches!(byte, b',' | b'.'))
    };
    match (digits_before, digits_after) {
        (1..=3, 3) => true,
        (3, 1..=2) => follows_comma(),
        _ => false,
    }
}
