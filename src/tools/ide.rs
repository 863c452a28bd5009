//! What an editor asks about a text that is being typed.

use crate::syntax::notation::Notation;
use std::ops::Range;

use serde::Serialize;

use crate::load::Compiled;
use crate::resolve::builtins;
use crate::source::{Sources, fold};
use crate::syntax::keywords::{BlockKind, Class, Keyword};
use crate::syntax::lexer::{Flaw, Lexeme};
use crate::syntax::tokens::{Token, Tokens, tokenize};

pub use crate::syntax::print::INDENT;

#[derive(Debug, PartialEq, Serialize)]
pub struct Highlight {
    /// In bytes.
    pub range: Range<usize>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Style {
    Keyword,
    Type,
    Text,
    /// A number, `vrai` or `NIL`.
    Literal,
    Comment,
}

fn tokens(text: &str) -> Tokens {
    tokenize(
        &Sources::default().add("", None, text),
        &Notation::default(),
    )
    .unwrap_or_default()
}

/// In order, for a text whose lines end in `\n`.
/// `names` are the program's own, which hide keywords.
pub fn highlights(text: &str, names: &[String]) -> Vec<Highlight> {
    let Tokens {
        tokens, comments, ..
    } = tokens(text);
    let styled = tokens
        .iter()
        .filter_map(|token| Some((token.span, style(token, names)?)));
    let mut styled: Vec<_> = styled
        .chain(comments.into_iter().map(|span| (span, Style::Comment)))
        .collect();
    styled.sort_by_key(|(span, _)| *span);
    styled
        .into_iter()
        .map(|(span, style)| Highlight {
            range: span.start as usize..span.end as usize,
            style,
        })
        .collect()
}

fn style(token: &Token, names: &[String]) -> Option<Style> {
    let is_own = token.name.as_ref().is_some_and(|name| {
        let is_one_letter = name.key.len() == 1 && &*name.text != "à";
        is_one_letter || names.iter().any(|own| **own == *name.text)
    });
    Some(match token.lexeme {
        Lexeme::Text | Lexeme::Bad(Flaw::OpenText) => Style::Text,
        Lexeme::Int | Lexeme::Real => Style::Literal,
        _ if is_own || token.keyword.is_none() => return None,
        _ if token.has(Class::Literal) => Style::Literal,
        _ if token.has(Class::StartsType) => Style::Type,
        _ => Style::Keyword,
    })
}

/// The program's own names, then each keyword and built-in:
/// in its first spelling, unless only another fits.
pub fn completions(start: &str, names: &[String]) -> Vec<String> {
    let start = fold(start);
    let fits = |word: &&str| fold(word).starts_with(&start);
    let keywords = Keyword::ALL.iter().map(|keyword| keyword.row().spellings);
    let rows = keywords.chain(builtins::all().map(|row| row.names));
    let own = names.iter().map(String::as_str);
    let mut found: Vec<&str> = own
        .chain(rows.clone().map(|spellings| spellings[0]))
        .filter(fits)
        .collect();
    if found.is_empty() {
        found.extend(rows.filter_map(|spellings| spellings.iter().copied().find(fits)));
    }
    found.sort();
    found.dedup();
    found.into_iter().map(str::to_owned).collect()
}

/// Those of the main program and of each routine.
pub fn variable_names(compiled: &Compiled) -> Vec<String> {
    let program = &compiled.program;
    let variables = program
        .bodies()
        .flat_map(|(routine, _)| program.own_variables(routine));
    variables
        .map(|(_, variable)| variable.name.text.to_string())
        .collect()
}

/// Whether a line is surely code rather than a value for `lire`.
pub fn is_statement(line: &str) -> bool {
    use Keyword::*;
    let Tokens {
        tokens, comments, ..
    } = tokens(line);
    let Some(first) = tokens.first() else {
        return !comments.is_empty();
    };
    let starts_as_code = match first.keyword {
        Some(End(kind)) => kind != BlockKind::Unnamed,
        Some(Else | Repeat) => true,
        // Alone, `si` or `pour` may be an answer.
        Some(If | Write | Read | While | For | Until | Function | Procedure | Return) => {
            tokens.len() > 1
        }
        _ => false,
    };
    let assigns = line.contains("<-") || tokens.iter().any(|token| token.lexeme == Lexeme::Assign);
    starts_as_code || assigns
}
