//! A course's own notation, as its file states it.

use super::Base;
use crate::source::Span;
use crate::syntax::wordings::Wordings;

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
    /// Its words, then its phrases.
    pub wordings: Wordings,
}
