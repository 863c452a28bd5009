//! Finds the words that a program uses as its own names, so that they can hide keywords.

mod clues;
mod commands;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::keywords::{Class, Keyword};
use super::lexer::Lexeme;
use super::tokens::{Role, Token};
use clues::Word;

/// What is known of names, from this file and from those read before it.
#[derive(Clone, Default)]
pub struct Roles {
    by_key: FxHashMap<Rc<str>, Role>,
    /// The words such as `ligne`, which could end a command, that the program has other uses for.
    own_words: FxHashSet<Rc<str>>,
}

impl Roles {
    /// Gives each word its role, and takes its keyword away where that role hides it.
    pub fn settle(&mut self, tokens: &mut Vec<Token>) {
        commands::join_commands(tokens, &mut self.own_words);
        self.learn(tokens);
        self.apply(tokens);
    }

    fn learn(&mut self, tokens: &mut [Token]) {
        let mut is_under_types = false;
        for at in 0..tokens.len() {
            match tokens[at].keyword {
                Some(Keyword::Type) => is_under_types = true,
                Some(
                    Keyword::Variables | Keyword::Var | Keyword::Begin(_) | Keyword::Constants,
                ) => {
                    is_under_types = false;
                }
                _ => {}
            }
            let Some(name) = &tokens[at].name else {
                continue;
            };
            let role = Word::new(tokens, at, is_under_types).role();
            if role != Role::Unknown {
                let known = self.by_key.entry(name.key.clone()).or_insert(role);
                *known = role.max(*known);
            }
            tokens[at].defines_type = role == Role::Type;
        }
    }

    fn apply(&self, tokens: &mut [Token]) {
        for at in 0..tokens.len() {
            let Some(&role) = tokens[at].key().and_then(|key| self.by_key.get(key)) else {
                continue;
            };
            let next = tokens.get(at + 1).filter(|next| !next.starts_line);
            let hides = hides_keyword(role, &tokens[at], next);
            let token = &mut tokens[at];
            if hides {
                token.keyword = None;
            }
            // Beside a routine `afficher(t)`, `afficher x` is still the command.
            let is_command = token.is_any(&[Keyword::Write, Keyword::Read, Keyword::FileCommand]);
            token.role = if role.is_routine() && is_command {
                Role::Unknown
            } else {
                role
            };
        }
    }
}

fn hides_keyword(role: Role, token: &Token, next: Option<&Token>) -> bool {
    match role {
        // Beside a type `Liste`, `liste de entier` is still the language's own.
        Role::Type => {
            let holds_items =
                matches!(token.keyword, Some(Keyword::Collection(_) | Keyword::Array));
            let describes_items =
                |next: &Token| next.is(Keyword::Of) || next.lexeme == Lexeme::OpenBracket;
            !(holds_items && next.is_some_and(describes_items))
        }
        // `afficher(t)`, or `afficher` alone. Beside a function `double`, `x : double` has a type.
        Role::Function | Role::Procedure => {
            let is_called = next.is_none_or(|next| next.lexeme == Lexeme::OpenParen);
            is_called && !token.has(Class::StartsType)
        }
        Role::Variable | Role::Unknown => false,
    }
}
