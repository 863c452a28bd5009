//! Makes a keyword of each word such as `dire` that the program does not use as a name.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::source::fold;
use crate::syntax::keywords::{Class, Keyword, YIELDING};
use crate::syntax::lexer::Lexeme;
use crate::syntax::tokens::{Role, Token, is_in_condition};

static BY_KEY: LazyLock<FxHashMap<String, Keyword>> = LazyLock::new(|| {
    let rows = YIELDING.iter();
    rows.flat_map(|&(keyword, words)| words.iter().map(move |word| (fold(word), keyword)))
        .collect()
});

pub fn promote(tokens: &mut [Token]) {
    let (mut found, mut names) = (Vec::new(), FxHashSet::default());
    for (at, word) in tokens.iter().enumerate() {
        let Some((key, &keyword)) = word.key().and_then(|key| BY_KEY.get_key_value(key)) else {
            continue;
        };
        if word.role == Role::Unknown && fits(keyword, &tokens[..at], &tokens[at..]) {
            found.push((at, key, keyword));
        } else if word.keyword.is_none() {
            names.insert(key);
        }
    }
    for (at, _, keyword) in found.into_iter().filter(|(_, key, _)| !names.contains(key)) {
        (tokens[at].keyword, tokens[at].name) = (Some(keyword), None);
    }
}

/// `rest` starts with the word.
fn fits(keyword: Keyword, before: &[Token], rest: &[Token]) -> bool {
    use Lexeme::{Bar, Int, Minus, OpenBracket, OpenParen, Real, Text};
    let [word, next, after @ ..] = rest else {
        return false;
    };
    let is_word_of_value = next.may_be_name() || next.has(Class::Literal) || next.is(Keyword::Not);
    if next.starts_line
        || !(is_word_of_value
            || matches!(
                next.lexeme,
                Int | Real | Text | OpenParen | OpenBracket | Minus | Bar
            ))
    {
        return false;
    }
    let previous = before.last().filter(|_| !word.starts_line);
    match keyword {
        Keyword::Call => {
            next.role.is_routine()
                || after
                    .first()
                    .is_some_and(|bracket| bracket.lexeme == OpenParen && next.is_name())
        }
        Keyword::Write | Keyword::Read | Keyword::Switch => {
            previous.is_none_or(Token::leads_to_statement)
        }
        // `selon n vaut 1 : …` is no comparison.
        _ => {
            previous.is_some_and(Token::may_end_value)
                && (word.keyword.is_none() || is_in_condition(before))
        }
    }
}
