//! The format of a Tunisian typed file, which has a line for each value.
//!
//! In version 1, a line is the value as `écrire` shows it. Version 2 gives a real all its digits,
//! and adds one kind of line for a text that would not come back as it was: the noncharacter
//! U+FDD0, then `2:`, then the text's code points in hexadecimal. So both can share a file.

use super::data::Value;
use super::numerals::{first_word, parse_number};

const ESCAPED: &str = "\u{FDD0}2:";

/// The line for a value, unless it is the one that `écrire` shows.
pub fn line_for(value: &Value) -> Option<String> {
    if let Value::Real(real) = value {
        return Some(format!("{:?}", real.get()));
    }
    let text = value.string()?;
    let is_plain = text.starts_with(char::is_alphanumeric)
        && !text.contains(char::is_control)
        && parse_number(first_word(&text).0).is_none();
    let codes = text.chars().map(|c| format!(" {:x}", u32::from(c)));
    (!is_plain).then(|| ESCAPED.to_owned() + &codes.collect::<String>())
}

/// The text that a line stands for, if it is of the new kind.
pub fn escaped_text(line: &str) -> Option<String> {
    let codes = line.strip_prefix(ESCAPED)?.split_whitespace();
    codes
        .map(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?))
        .collect()
}
