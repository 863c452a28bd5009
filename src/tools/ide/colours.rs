//! What each word is, for an editor to colour it.

use std::ops::Range;

use serde::Serialize;

use super::{Analysis, Kind};
use crate::source::{SourceFile, Span};
use crate::syntax::ClauseText;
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    Word(Style),
    Name(Kind),
    /// A `//` that divides. An editor's own grammar would take it for a comment.
    Operator,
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

impl Analysis {
    /// In order, in the file's own notation.
    pub fn highlights(&self) -> Vec<Highlight> {
        let parsed = &self.compiled.parsed;
        let free_text = parsed
            .layout
            .iter()
            .filter_map(|clause| match clause.wording {
                ClauseText::Title => Some(clause.span),
                ClauseText::Header | ClauseText::Code => None,
            });
        // Beside a variable `fin`, the `Fin` of the program is still a keyword.
        let is_own = |token: &Token| {
            token.is_name() && (token.keyword.is_none() || !self.of_word(token.span).is_empty())
        };
        of_tokens(
            self.file(),
            &parsed.tokens,
            &free_text.collect::<Vec<_>>(),
            is_own,
        )
    }

    /// The same, and what each name is.
    pub fn colours(&self) -> Vec<(Range<usize>, Colour)> {
        let name = |span, kind| (self.file().range(span), Colour::Name(kind));
        let own = self.own_mentions().iter();
        let own = own.map(|each| name(each.span, self.kind(each.symbol)));
        let words = self.highlights().into_iter();
        let words = words.map(|each| (each.range, Colour::Word(each.style)));
        let called = self
            .tokens()
            .windows(2)
            .filter(|pair| pair[1].text(self.file()) == "(" && self.builtin(&pair[0]).is_some());
        let builtins = called.map(|pair| name(pair[0].span, Kind::Builtin));
        let divisions = self
            .tokens()
            .iter()
            .filter(|token| self.file().slice(token.span) == "//");
        let divisions = divisions.map(|token| (self.file().range(token.span), Colour::Operator));
        let mut all: Vec<_> = own.chain(words).chain(builtins).chain(divisions).collect();
        all.sort_by_key(|(range, _)| range.start);
        all.dedup_by(|next, first| next.0.start < first.0.end);
        all
    }
}

/// `titles` are free text, in order.
fn of_tokens(
    file: &SourceFile,
    all: &Tokens,
    titles: &[Span],
    is_own: impl Fn(&Token) -> bool,
) -> Vec<Highlight> {
    let free_text = titles.iter().copied().chain(all.comments());
    let words = all.list.iter();
    let words = words.filter_map(|token| Some((token.span, style(token, is_own(token))?)));
    let mut styled: Vec<_> = free_text
        .map(|span| (span, Style::Comment))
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
        // The fixed words of a built-in wording have no name.
        Lexeme::Word if token.name.is_none() && token.keyword.is_none() => Style::Keyword,
        _ if is_own && token.role.is_routine() => Style::Routine,
        _ if is_own || is_one_letter || token.keyword.is_none() => return None,
        _ if token.has(Class::Literal) => Style::Literal,
        _ if token.has(Class::StartsType) => Style::Type,
        _ => Style::Keyword,
    })
}
