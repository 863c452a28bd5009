//! What each word is, for an editor to colour it.

use std::ops::Range;

use serde::Serialize;

use crate::load::Compiled;
use crate::source::{SourceFile, Span};
use crate::syntax::Wording;
use crate::syntax::keywords::Class;
use crate::syntax::lexer::{Flaw, Lexeme};
use crate::syntax::tokens::{Token, Tokens};

#[derive(Debug, PartialEq, Serialize)]
pub struct Highlight {
    /// In bytes.
    pub range: Range<usize>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Keyword,
    Type,
    Text,
    /// A number, `vrai` or `NIL`.
    Literal,
    Comment,
    Routine,
}

/// In order, for a line that is not read as part of a program.
/// `names` are the program's own, which hide keywords.
pub fn highlights(text: &str, names: &[String]) -> Vec<Highlight> {
    let is_own = |token: &Token| {
        let mut own = token.name.iter();
        own.any(|name| names.iter().any(|own| **own == *name.text))
    };
    let (file, tokens) = super::tokens(text);
    of_tokens(&file, &tokens, &[], is_own)
}

/// In order, for the main file, in its own notation.
pub fn program_highlights(compiled: &Compiled) -> Vec<Highlight> {
    let layout = compiled.parsed.layout.iter();
    let titles = layout.filter(|clause| clause.wording == Wording::Title);
    let titles: Vec<Span> = titles.map(|title| title.span).collect();
    let (file, tokens) = (compiled.sources.main(), &compiled.parsed.tokens);
    of_tokens(file, tokens, &titles, Token::is_name)
}

/// `titles` are free text, in order.
fn of_tokens(
    file: &SourceFile,
    all: &Tokens,
    titles: &[Span],
    is_own: impl Fn(&Token) -> bool,
) -> Vec<Highlight> {
    let free_text = titles.iter().chain(&all.comments);
    let words = all.tokens.iter();
    let words = words.filter_map(|token| Some((token.span, style(token, is_own(token))?)));
    let mut styled: Vec<_> = free_text
        .map(|span| (*span, Style::Comment))
        .chain(words)
        .collect();
    styled.sort_by_key(|(span, _)| span.start);
    // A course's phrase gives several tokens the same place.
    let mut reached = file.base;
    styled.retain(|(span, _)| {
        let is_new = reached <= span.start && span.start < span.end && file.holds(*span);
        reached = if is_new { span.end } else { reached };
        is_new
    });
    let highlight = |(span, style)| Highlight {
        range: file.range(span),
        style,
    };
    styled.into_iter().map(highlight).collect()
}

fn style(token: &Token, is_own: bool) -> Option<Style> {
    let mut name = token.name.iter();
    let is_one_letter = name.any(|name| name.key.len() == 1 && &*name.text != "à");
    Some(match token.lexeme {
        Lexeme::Text | Lexeme::Bad(Flaw::OpenText) => Style::Text,
        Lexeme::Int | Lexeme::Real => Style::Literal,
        _ if is_own && token.role.is_routine() => Style::Routine,
        _ if is_own || is_one_letter || token.keyword.is_none() => return None,
        _ if token.has(Class::Literal) => Style::Literal,
        _ if token.has(Class::StartsType) => Style::Type,
        _ => Style::Keyword,
    })
}
