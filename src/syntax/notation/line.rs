//! The line `notation NAME` or `notation "FILE"`.

use std::rc::Rc;

use crate::source::{SourceFile, Span};
use crate::syntax::keywords::Class;
use crate::syntax::lexer::{Lexeme, unquote};
use crate::syntax::tokens::{Role, Token};

#[derive(Clone, Debug)]
pub enum NotationLine {
    Named(Rc<str>),
    File(Rc<str>),
}

/// The line that starts these tokens, and how many it takes.
pub fn line_at(file: &SourceFile, tokens: &[Token]) -> Option<(NotationLine, usize)> {
    let (word, rest) = tokens.split_first()?;
    if !word.starts_line || word.key() != Some("notation") {
        return None;
    }
    let rest = &rest[..rest
        .iter()
        .take(4)
        .take_while(|token| !token.is_boundary())
        .count()];
    // `notation entier` declares a variable.
    let is_name = |token: &Token| {
        token.name.is_some()
            && !token.has(Class::StartsType)
            && !token.has(Class::Reserved)
            && token.role != Role::Type
    };
    let choice = match rest {
        [path] if path.lexeme == Lexeme::Text => {
            NotationLine::File(unquote(path.text(file)).into())
        }
        [name] if is_name(name) => NotationLine::Named(name.text(file).into()),
        [first, dash, last] if is_name(first) && dash.is_glued(Lexeme::Minus) && is_name(last) => {
            NotationLine::Named(file.slice(first.span.to(last.span)).into())
        }
        _ => return None,
    };
    Some((choice, 1 + rest.len()))
}

pub fn lines<'a>(
    file: &'a SourceFile,
    tokens: &'a [Token],
) -> impl Iterator<Item = (NotationLine, Span)> + 'a {
    (0..tokens.len()).filter_map(|at| {
        let (choice, length) = line_at(file, &tokens[at..])?;
        Some((choice, tokens[at].span.to(tokens[at + length - 1].span)))
    })
}
