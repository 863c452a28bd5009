//! How many arguments each name takes, which tells `f(7,85)` from `f(7, 85)`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::scopes::{ScopedWords, Scopes};
use super::{Role, Token};
use crate::syntax::keywords::{Class, Keyword};
use crate::syntax::lexer::Lexeme;
use crate::syntax::words::starts_with_arrow;

/// What a name takes when it is called.
#[derive(Clone)]
pub struct Callee {
    pub arguments: std::ops::RangeInclusive<usize>,
    /// It does nothing to an integer, so `7,85` was hardly meant as two.
    pub rounds: bool,
    /// Its numbers are not all positions or counts.
    pub takes_reals: bool,
}

#[derive(Clone, Default)]
pub struct Callees {
    /// The number of parameters of the program's routines.
    own: FxHashMap<Rc<str>, usize>,
    built_in: Option<fn(&str) -> Option<Callee>>,
}

impl Callees {
    pub fn new(built_in: fn(&str) -> Option<Callee>) -> Callees {
        Callees {
            built_in: Some(built_in),
            ..Callees::default()
        }
    }

    /// Returns the other words that may name an array, for which `valeur(2,3)` is an element.
    pub fn learn(&mut self, tokens: &[Token], scopes: &Scopes) -> ScopedWords {
        let mut arrays = ScopedWords::default();
        // For each open bracket: its position, and how many items it has so far.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            match token.lexeme {
                Lexeme::OpenParen | Lexeme::OpenBracket => open.push((at, 1)),
                Lexeme::Comma | Lexeme::Semicolon => {
                    open.last_mut().into_iter().for_each(|last| last.1 += 1)
                }
                Lexeme::CloseParen | Lexeme::CloseBracket => {
                    let Some((opener @ 1.., items)) = open.pop() else {
                        continue;
                    };
                    let (word, before) = (
                        &tokens[opener - 1],
                        &tokens[opener.saturating_sub(3)..opener - 1],
                    );
                    let is_header = before
                        .iter()
                        .any(|token| token.is_any(&[Keyword::Function, Keyword::Procedure]))
                        && !before.iter().any(|token| token.is(Keyword::Call));
                    match &word.name {
                        Some(name) if word.role.is_routine() && is_header => {
                            _ = self
                                .own
                                .insert(name.key.clone(), if at == opener + 1 { 0 } else { items })
                        }
                        Some(_)
                            if !word.role.is_routine()
                                && names_an_array(before, &tokens[at..])
                                && !word.has(Class::StartsType) =>
                        {
                            arrays.note(scopes, word)
                        }
                        _ => {}
                    }
                }
                Lexeme::Word if !token.role.is_routine() && is_declared(&tokens[at..]) => {
                    arrays.note(scopes, token)
                }
                _ => {}
            }
        }
        arrays
    }

    pub fn at(&self, tokens: &[Token], at: usize) -> Option<Callee> {
        let is_no_call = |previous: &Token| {
            previous.lexeme == Lexeme::Dot
                || previous.is_any(&[Keyword::Function, Keyword::Procedure])
        };
        let key = tokens[at]
            .key()
            .filter(|_| !tokens[..at].last().is_some_and(is_no_call))?;
        match tokens[at].role {
            Role::Function | Role::Procedure => self.own.get(key).map(|&count| Callee {
                arguments: count..=count,
                rounds: false,
                takes_reals: true,
            }),
            Role::Variable | Role::Type => None,
            // `lire(a,1)` and `répéter (2,5)` are statements.
            Role::Unknown if tokens[at].has(Class::StartsClause) => None,
            Role::Unknown => self.built_in?(key),
        }
    }
}

/// `t[…]`, `t(…) ← 1`, `t(…) en entier`, `Tableau t(…)`. `rest` starts with the closing bracket.
fn names_an_array(before: &[Token], rest: &[Token]) -> bool {
    let is_announced = before
        .last()
        .is_some_and(|last| last.has(Class::StartsType) || last.is(Keyword::Resize));
    rest[0].lexeme == Lexeme::CloseBracket
        || is_announced
        || starts_with_arrow(&rest[1..])
        || is_declared(rest)
}

/// Whether a type is linked to the first of these.
fn is_declared(tokens: &[Token]) -> bool {
    let links = |link: &Token| {
        !link.starts_line
            && (link.lexeme == Lexeme::Colon || link.is_any(&[Keyword::As, Keyword::IsA]))
    };
    matches!(tokens, [_, link, ty, ..] if links(link) && !ty.starts_line && (ty.has(Class::StartsType) || ty.role == Role::Type))
}
