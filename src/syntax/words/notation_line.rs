//! The line `notation NAME` or `notation "FILE"`.

use crate::syntax::ast::NotationLine;

use super::Word;
use crate::source::{SourceFile, Span};
use crate::syntax::keywords::Class;
use crate::syntax::lexer::{Lexeme, unquote};

/// The line that starts these words, and how many it takes.
pub fn line_at(file: &SourceFile, words: &[impl AsRef<Word>]) -> Option<(NotationLine, usize)> {
    let (first, rest) = words.split_first()?;
    if !first.as_ref().starts_line || first.as_ref().key() != Some("notation") {
        return None;
    }
    let rest = rest.iter().take(4).map(AsRef::as_ref);
    let rest: Vec<&Word> = rest.take_while(|word| !word.is_boundary()).collect();
    // `notation entier` declares a variable.
    let is_name = |word: &Word| word.is_unreserved() && !word.has(Class::StartsType);
    let line = match rest[..] {
        [path] if path.lexeme == Lexeme::Text => {
            NotationLine::File(unquote(path.text(file)).into())
        }
        [name] if is_name(name) => NotationLine::Named(name.text(file).into()),
        [first, dash, last] if is_name(first) && dash.is_glued(Lexeme::Minus) && is_name(last) => {
            NotationLine::Named(file.slice(first.span.to(last.span)).into())
        }
        _ => return None,
    };
    Some((line, 1 + rest.len()))
}

/// Each such line, with its span and the position of its second word.
pub fn lines<'a>(
    file: &'a SourceFile,
    words: &'a [impl AsRef<Word>],
) -> impl Iterator<Item = (NotationLine, Span, usize)> + 'a {
    (0..words.len()).filter_map(|at| {
        let (line, length) = line_at(file, &words[at..])?;
        Some((
            line,
            words[at]
                .as_ref()
                .span
                .to(words[at + length - 1].as_ref().span),
            at + 1,
        ))
    })
}
