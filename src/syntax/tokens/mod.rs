//! Lexemes to tokens: their place on the line, their keyword, and their brackets.

mod arrows;
mod braces;
mod brackets;
mod chains;
mod holes;
mod joining;
pub mod likeness;
pub mod margins;
mod numbering;
mod phrases;
mod scan;
mod separators;
mod signs;
mod tables;

use super::ast::{Compare, Name};
use super::keywords::{Class, Keyword};
use super::lexer::Lexeme;
use super::notation::Notation;
use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};
use std::rc::Rc;

pub use arrows::{Direction, mark_arrows};
pub use chains::check_chains;
pub use joining::is_in_condition;
pub use separators::{Callee, mark_separators};
pub use signs::{mark_javascript, mark_powers};
pub use tables::{DeclarationTable, Owner};

pub const EQUALS: Lexeme = Lexeme::Compare(Compare::Eq);

/// How far a rule looks back for the start of a line, so that a long line stays linear.
const LOOKED_BACK: usize = 100;

#[derive(Clone, Debug)]
pub struct Token {
    pub lexeme: Lexeme,
    pub span: Span,
    pub keyword: Option<Keyword>,
    /// Present on one word, absent on a keyword of several.
    pub name: Option<Name>,
    pub role: Role,
    /// Elsewhere the name of a type may also be a variable's, as in `point : Point`.
    pub defines_type: bool,
    /// A command in two words, such as `écrire ligne`.
    pub is_split_command: bool,
    /// A `(` round several values, rather than round one that has a decimal comma.
    pub opens_tuple: bool,
    pub rewritten: Option<Rc<Rewritten>>,
    pub line: u32,
    pub column: u32,
    /// First on its line, and not inside brackets.
    pub starts_line: bool,
    /// No space parts it from the token before.
    pub glued: bool,
}

/// Where a token comes from, if a course's word or phrase gave it.
#[derive(Debug)]
pub struct Rewritten {
    /// All that the author wrote for it.
    whole: Span,
    /// `None` for what a hole held.
    text: Option<Rc<str>>,
    /// No other phrase may take it as one of its own words.
    is_inert: bool,
}

/// What the program makes of a word, as far as that can be seen before parsing.
/// A word with several roles keeps the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Unknown,
    Variable,
    Function,
    Procedure,
    Type,
}

#[derive(Default)]
pub struct Tokens {
    pub tokens: Vec<Token>,
    pub comments: Vec<Span>,
    pub tables: Vec<DeclarationTable>,
    /// Where a course's phrases stand, in order.
    pub phrases: Vec<Span>,
}

pub fn tokenize(file: &SourceFile, notation: &Notation) -> Result<Tokens, Diagnostic> {
    let mut all = scan::scan(file, notation)?;
    numbering::drop_numbers_and_bullets(file, &mut all.tokens);
    tables::read_tables(file, &mut all);
    if let Some(course) = &notation.course {
        phrases::rewrite(file, &mut all, course)?;
    }
    all.tokens = joining::join_keywords(all.tokens);
    braces::defer_to_closers(&mut all.tokens);
    signs::mark_final_backslashes(&mut all.tokens);
    signs::mark_overloaded_signs(file, &mut all.tokens);
    brackets::pair_brackets(&mut all.tokens)?;
    Ok(all)
}

impl Tokens {
    pub fn count(&self) -> usize {
        self.tokens.len() + self.comments.len()
    }
}

impl Role {
    pub fn is_routine(self) -> bool {
        matches!(self, Role::Function | Role::Procedure)
    }
}

impl Token {
    pub fn is(&self, keyword: Keyword) -> bool {
        self.keyword == Some(keyword)
    }

    pub fn is_any(&self, keywords: &[Keyword]) -> bool {
        self.keyword
            .is_some_and(|keyword| keywords.contains(&keyword))
    }

    pub fn has(&self, class: Class) -> bool {
        self.keyword.is_some_and(|keyword| keyword.has(class))
    }

    pub fn text<'a>(&'a self, file: &'a SourceFile) -> &'a str {
        let given = self
            .rewritten
            .as_ref()
            .and_then(|rewritten| rewritten.text.as_deref());
        given.unwrap_or_else(|| file.slice(self.span))
    }

    /// Its span, with that of the phrase that it is part of.
    pub fn extent(&self) -> Span {
        self.rewritten.as_ref().map_or(self.span, |rewritten| Span {
            start: rewritten.whole.start,
            end: rewritten.whole.end.max(self.span.end),
        })
    }

    /// The word without case or accents.
    pub fn key(&self) -> Option<&str> {
        self.name.as_ref().map(|name| &*name.key)
    }

    /// Whether it can be a name where one is required.
    pub fn may_be_name(&self) -> bool {
        self.name.is_some() && (self.role != Role::Unknown || !self.has(Class::Reserved))
    }

    /// Whether it is a name where a keyword could stand as well.
    pub fn is_name(&self) -> bool {
        self.name.is_some() && (self.role != Role::Unknown || self.keyword.is_none())
    }

    /// Its keyword, unless one of the program's names hides that.
    pub fn plain_keyword(&self) -> Option<Keyword> {
        self.keyword.filter(|_| !self.is_name())
    }

    /// Whether the clause before it has surely ended: it starts a line, or is a `;` or a brace.
    pub fn is_boundary(&self) -> bool {
        self.starts_line || matches!(self.lexeme, Lexeme::Semicolon | Lexeme::Brace)
    }

    /// Whether a statement may start after it, on the same line.
    pub fn leads_to_statement(&self) -> bool {
        matches!(
            self.lexeme,
            Lexeme::Semicolon | Lexeme::Brace | Lexeme::Colon
        ) || self.is_any(&[Keyword::Then, Keyword::Else, Keyword::Do])
    }

    /// Whether it is this sign, with no space before it.
    pub fn is_glued(&self, lexeme: Lexeme) -> bool {
        self.glued && self.lexeme == lexeme
    }

    pub fn ends_operand(&self) -> bool {
        use Lexeme::*;
        matches!(self.lexeme, Int | Real | Text | CloseParen | CloseBracket) || self.is_name()
    }

    pub fn expects_operand(&self) -> bool {
        use Lexeme::*;
        match self.lexeme {
            Word if self.has(Class::AlwaysBeforeValue) => true,
            Word => self.has(Class::BeforeValue) && !self.is_name(),
            Int | Real | Text | CloseParen | CloseBracket | Caret | Raised => false,
            Infinity | CloseFence(_) | Bar | Bullet | Mode(_) => false,
            Semicolon | Colon | Brace | NoLineEnd | Bad(_) => false,
            OpenFence(_) | Join | NotIn | Store => true,
            Assign | Arrow | Compare(_) | In | And | Or | Not | At | Ampersand => true,
            Plus | Minus | Star | Slash | Backslash | Percent | Remainder | Power | Root => true,
            OpenParen | OpenBracket | Comma | Dot | DotDot | Comment => true,
        }
    }

    /// Whether a bracket after it holds indices or sizes: `t[1, 2]`, `t(1, 2)`, `tableau[3, 3]`.
    pub fn may_take_dimensions(&self) -> bool {
        self.has(Class::StartsType)
            || self.lexeme == Lexeme::Caret
            || self.ends_operand() && !self.role.is_routine()
    }

    /// Whether a value may end with it, in a text whose names are not known yet.
    pub fn may_end_value(&self) -> bool {
        let is_word = self.may_be_name() || self.has(Class::Literal);
        self.ends_operand()
            || is_word
            || matches!(
                self.lexeme,
                Lexeme::Raised | Lexeme::CloseFence(_) | Lexeme::Bar | Lexeme::Infinity
            )
    }

    /// One keyword, from this token to `last`.
    pub(super) fn joined(self, last: &Token, keyword: Keyword) -> Token {
        Token {
            keyword: Some(keyword),
            name: None,
            span: self.span.to(last.span),
            ..self
        }
    }
}

/// Whether the tokens start with `←` or `<-`.
pub fn starts_with_arrow(tokens: &[Token]) -> bool {
    match tokens {
        [less, dash, ..] if less.lexeme == Lexeme::Compare(Compare::Lt) => {
            dash.is_glued(Lexeme::Minus)
        }
        [first, ..] => first.lexeme == Lexeme::Assign || first.is(Keyword::Becomes),
        [] => false,
    }
}

/// Removes the tokens that have become part of the one before them.
pub fn drop_absorbed(tokens: &mut Vec<Token>, is_absorbed: Vec<bool>) {
    let mut is_absorbed = is_absorbed.into_iter();
    tokens.retain(|_| is_absorbed.next() == Some(false));
}

/// The end of the line that these tokens end on, as far back as is ever looked.
fn last_line(before: &[Token]) -> &[Token] {
    let near = &before[before.len().saturating_sub(LOOKED_BACK)..];
    let start = near.iter().rposition(|token| token.starts_line);
    &near[start.unwrap_or(0)..]
}
