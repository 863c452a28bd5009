//! Words as a PDF or a word processor hands them over.

use unicode_normalization::UnicodeNormalization;

/// The combining form of an accent that TeX sets apart from its letter.
fn combining(accent: char) -> Option<char> {
    Some(match accent {
        '´' => '\u{301}',
        '`' => '\u{300}',
        'ˆ' => '\u{302}',
        '¨' => '\u{308}',
        '¸' => '\u{327}',
        _ => return None,
    })
}

/// Whether this sign is the accent of the letter beside it: `r´ep´eter`, `rec¸oit`.
pub fn is_detached_accent(sign: char, rest: &str) -> bool {
    combining(sign).is_some()
        && rest.starts_with(|letter| "aeiouAEIOUı".contains(letter) || sign == '¸' && letter == 'c')
}

/// A ligature, or an italic or bold letter of a formula.
fn is_styled(letter: char) -> bool {
    matches!(letter, 'ﬀ'..='ﬆ' | 'ℎ' | '\u{1D400}'..='\u{1D7FF}')
}

/// The word with plain letters, and each accent on its own letter.
pub fn repaired(word: &str) -> String {
    let (mut plain, mut waiting) = (String::with_capacity(word.len()), None);
    for (at, c) in word.char_indices() {
        match combining(c).filter(|_| is_detached_accent(c, &word[at + c.len_utf8()..])) {
            Some(cedilla) if c == '¸' && plain.ends_with(['c', 'C']) => plain.push(cedilla),
            Some(accent) => waiting = Some(accent),
            None if is_styled(c) => plain.extend(c.nfkc()),
            None => {
                plain.push(if c == 'ı' && waiting.is_some() {
                    'i'
                } else {
                    c
                });
                plain.extend(waiting.take());
            }
        }
    }
    plain
}
