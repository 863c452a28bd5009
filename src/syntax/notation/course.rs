//! A course's own notation, as its file states it.

use std::rc::Rc;

use super::Base;
use crate::diagnostic::excerpt;
use crate::source::Span;
use crate::syntax::lexer::{Flaw, Lexeme, lex};
use crate::syntax::messages::pattern as causes;

#[derive(Debug, Default)]
pub struct Course {
    /// The start of its file.
    pub place: Span,
    /// It is an exercise's, so a copy cannot choose another.
    pub is_imposed: bool,
    pub base: Option<(Base, Span)>,
    pub first_index: Option<(i64, Span)>,
    pub spaces_items: Option<bool>,
    pub needs_declarations: bool,
    pub words: Vec<Rewriting>,
    pub phrases: Vec<Rewriting>,
}

/// What is written, and what it stands for.
#[derive(Debug)]
pub struct Rewriting {
    pub pattern: Vec<TemplateItem>,
    pub meaning: Vec<TemplateItem>,
}

#[derive(Debug)]
pub enum TemplateItem {
    /// By its rank in the pattern.
    Hole(usize),
    Fixed {
        lexeme: Lexeme,
        text: Rc<str>,
        glued: bool,
    },
}

impl Rewriting {
    /// The error is a cause, in French.
    pub fn new(pattern: &str, meaning: &str) -> Result<Rewriting, String> {
        let mut holes: Vec<String> = Vec::new();
        let pattern = pieces(pattern, |name| {
            if holes.iter().any(|hole| hole == name) {
                return Err(causes::hole_twice(name));
            }
            holes.push(name.to_owned());
            Ok(holes.len() - 1)
        })?;
        let meaning = pieces(meaning, |name| {
            holes
                .iter()
                .position(|hole| hole == name)
                .ok_or_else(|| causes::unknown_hole(name))
        })?;
        let is_hole = |piece: &TemplateItem| matches!(piece, TemplateItem::Hole(_));
        let is_used = |rank: &usize| {
            meaning
                .iter()
                .any(|piece| matches!(piece, TemplateItem::Hole(used) if used == rank))
        };
        let unknown_sign = meaning.iter().find_map(|piece| match piece {
            TemplateItem::Fixed {
                lexeme: Lexeme::Bad(_),
                text,
                ..
            } => Some(text),
            _ => None,
        });
        if pattern.iter().all(is_hole) {
            Err(causes::NO_WORD.to_owned())
        } else if pattern.windows(2).any(|pair| pair.iter().all(is_hole)) {
            Err(causes::HOLES_TOUCH.to_owned())
        } else if meaning.is_empty() {
            Err(causes::NO_MEANING.to_owned())
        } else if let Some(rank) = (0..holes.len()).find(|rank| !is_used(rank)) {
            Err(causes::hole_unused(&holes[rank]))
        } else if let Some(sign) = unknown_sign {
            Err(causes::unknown_sign(&excerpt(sign)))
        } else {
            Ok(Rewriting { pattern, meaning })
        }
    }
}

/// `rank_of` tells which hole a name in braces is.
fn pieces(
    mut text: &str,
    mut rank_of: impl FnMut(&str) -> Result<usize, String>,
) -> Result<Vec<TemplateItem>, String> {
    const MOST: usize = 100;
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let (fixed, rest) = text.split_at(text.find('{').unwrap_or(text.len()));
        for (lexeme, range) in lex(fixed) {
            if fixed[range.clone()].contains('}') {
                return Err(causes::BRACES.to_owned());
            } else if matches!(
                lexeme,
                Lexeme::Comment | Lexeme::Bad(Flaw::OpenText | Flaw::OpenComment)
            ) {
                return Err(causes::OPEN_TEXT.to_owned());
            }
            let glued = !fixed[..range.start].ends_with(char::is_whitespace);
            pieces.push(TemplateItem::Fixed {
                lexeme,
                text: fixed[range].into(),
                glued,
            });
        }
        text = rest;
        if let Some(hole) = rest.strip_prefix('{') {
            let is_name = |(name, _): &(&str, &str)| {
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            };
            let (name, after) = hole.split_once('}').filter(is_name).ok_or(causes::BRACES)?;
            pieces.push(TemplateItem::Hole(rank_of(&excerpt(name))?));
            text = after;
        }
        if pieces.len() > MOST {
            return Err(causes::TOO_LONG.to_owned());
        }
    }
    Ok(pieces)
}
