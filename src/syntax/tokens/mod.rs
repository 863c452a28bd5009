//! The third stage: words become tokens.
//!
//! A `Token` is a word with its role, which is what the program makes of it. Most keywords are not
//! reserved, so the roles tell the grammar which words are the program's own names.
//!
//! ```text
//! fin ← 9                  `fin` is assigned, so it is a variable,
//! pour i de 1 à fin        and here it is a bound rather than a closer.
//! ```
//!
//! Roles are guessed from each word's neighbours, before anything is parsed. They only steer the
//! grammar: `resolve` works out what each name stands for.

mod callees;
mod chains;
mod clues;
mod roles;
pub mod scopes;
mod signs;
#[cfg(test)]
mod tests;

use std::ops::{Deref, DerefMut};

use super::keywords::{Class, Keyword};
use super::lexer::Lexeme;
use super::words::{Word, Words};

pub use callees::Callee;
pub use chains::check_chains;
pub use roles::Roles;
pub use signs::{
    Group, groups, is_tight_comma, mark_javascript, mark_signs, may_all_be_decimal, share_a_number,
};

pub type Tokens = Words<Token>;

#[derive(Clone, Debug)]
pub struct Token {
    word: Word,
    pub role: Role,
    /// The keyword that it spells, where its role has taken that away.
    hidden: Option<Keyword>,
    /// Elsewhere the name of a type may also be a variable's, as in `point : Point`.
    pub defines_type: bool,
    /// It is a `(` round several values, rather than round one that has a decimal comma.
    pub opens_tuple: bool,
}

/// What the program makes of a word. A word with several roles keeps the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Unknown,
    Variable,
    Function,
    Procedure,
    Type,
}

impl Role {
    pub fn is_routine(self) -> bool {
        matches!(self, Role::Function | Role::Procedure)
    }
}

impl Deref for Token {
    type Target = Word;

    fn deref(&self) -> &Word {
        &self.word
    }
}

impl DerefMut for Token {
    fn deref_mut(&mut self) -> &mut Word {
        &mut self.word
    }
}

impl AsRef<Word> for Token {
    fn as_ref(&self) -> &Word {
        &self.word
    }
}

impl Token {
    /// A word that is none of the program's names.
    pub fn without_role(word: Word) -> Token {
        Token {
            word,
            role: Role::Unknown,
            hidden: None,
            defines_type: false,
            opens_tuple: false,
        }
    }

    pub fn into_word(self) -> Word {
        Word {
            keyword: self.word.keyword.or(self.hidden),
            ..self.word
        }
    }

    /// Whether it can be a name where one is required.
    pub fn may_be_name(&self) -> bool {
        self.is_unreserved() || self.is_name()
    }

    /// Whether it is a name where a keyword could stand as well.
    pub fn is_name(&self) -> bool {
        self.name.is_some() && (self.role != Role::Unknown || self.keyword.is_none())
    }

    /// Its keyword, unless one of the program's names hides that.
    pub fn plain_keyword(&self) -> Option<Keyword> {
        self.keyword.filter(|_| !self.is_name())
    }

    pub fn ends_operand(&self) -> bool {
        self.surely_ends_operand() || self.is_name()
    }

    pub fn expects_operand(&self) -> bool {
        self.has(Class::AlwaysBeforeValue) || self.may_expect_operand() && !self.is_name()
    }

    /// Whether a bracket after it holds indices or sizes: `t[1, 2]`, `t(1, 2)`, `tableau[3, 3]`.
    pub fn may_take_dimensions(&self) -> bool {
        self.has(Class::StartsType)
            || self.lexeme == Lexeme::Caret
            || self.ends_operand() && !self.role.is_routine()
    }
}
