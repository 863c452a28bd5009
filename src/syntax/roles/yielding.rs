//! Makes a keyword of each word such as `dire` that the program does not use as a name.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::source::fold;
use crate::syntax::keywords::{Class, Keyword, YIELDING};
use crate::syntax::lexer::Lexeme;
use crate::syntax::tokens::{Role, Token, is_in_condition};

static BY_KEY: LazyLock<FxHashMap<String, Keyword>> = LazyLock::new(|| {
    let rows = YIELDING.iter();
    rows.flat_map(|&(keyword, words)| words.iter().map(move |word| (fold(word), keyword)))
        .collect()
});

pub fn settle(tokens: &mut [Token]) {
    for at in 0..tokens.len().saturating_sub(1) {
        let (before, [word, next, ..]) = tokens.split_at(at) else {
            return;
        };
        let Some(&keyword) = word
            .key()
            .and_then(|key| BY_KEY.get(key))
            .filter(|_| word.role == Role::Unknown)
        else {
            continue;
        };
        let is_number = matches!(next.lexeme, Lexeme::Int | Lexeme::Real);
        let starts_value = is_number
            || matches!(next.lexeme, Lexeme::Text | Lexeme::OpenParen)
            || next.may_be_name()
            || next.has(Class::Literal)
            || next.is(Keyword::Not);
        let previous = before.last().filter(|_| !word.starts_line);
        let fits = if keyword.has(Class::Reserved) && !keyword.has(Class::Operator) {
            previous.is_none_or(|last| {
                last.is_boundary() && last.name.is_none()
                    || last.lexeme == Lexeme::Colon
                    || last.is_any(&[Keyword::Then, Keyword::Else, Keyword::Do])
            }) && (next.is_name() || next.keyword.is_none() || next.has(Class::OneLetter))
        } else {
            // `selon n vaut 1 : …` is no comparison.
            previous.is_some_and(Token::may_end_value)
                && (word.keyword.is_none() || is_in_condition(before))
        };
        if fits && starts_value && !next.starts_line {
            (tokens[at].keyword, tokens[at].name) = (Some(keyword), None);
        }
    }
}
