//! Finds the words that a program uses as its own names, so that they can hide keywords.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ast::Compare;
use super::keywords::Keyword;
use super::lexer::Lexeme;
use super::tokens::{Role, Token};

/// Roles by folded name, from this file and from those read before it.
#[derive(Clone, Default)]
pub struct Roles(FxHashMap<Rc<str>, Role>);

impl Roles {
    pub fn learn(&mut self, tokens: &mut [Token]) {
        let mut in_types = false;
        for at in 0..tokens.len() {
            let token = &tokens[at];
            match token.keyword {
                Some(Keyword::Type) => in_types = true,
                Some(Keyword::Variables | Keyword::Var | Keyword::Begin(_) | Keyword::Constants) => {
                    in_types = false
                }
                _ => {}
            }
            let Some(name) = &token.name else { continue };
            let previous = at.checked_sub(1).map(|at| &tokens[at]).filter(|_| !token.starts_line);
            let is_read =
                at > 1 && tokens[at - 2].is(Keyword::Read) && tokens[at - 1].lexeme == Lexeme::OpenParen;
            let role = role(
                token,
                if is_read { Some(&tokens[at - 2]) } else { previous },
                &tokens[at + 1..],
                in_types,
            );
            if role != Role::Unknown {
                let known = self.0.entry(name.key.clone()).or_insert(role);
                if role > *known {
                    *known = role;
                }
            }
            tokens[at].defines_type = role == Role::Type;
        }
    }

    pub fn apply(&self, tokens: &mut [Token]) {
        for at in 0..tokens.len() {
            let Some(&role) = tokens[at].name.as_ref().and_then(|name| self.0.get(&name.key)) else {
                continue;
            };
            let next = tokens.get(at + 1).filter(|next| !next.starts_line);
            let is_called = next.is_none_or(|next| next.lexeme == Lexeme::OpenParen);
            let takes_items =
                next.is_some_and(|next| next.is(Keyword::Of) || next.lexeme == Lexeme::OpenBracket);
            let is_routine = matches!(role, Role::Function | Role::Procedure);
            let token = &mut tokens[at];
            token.role = role;
            let is_command =
                matches!(token.keyword, Some(Keyword::Write | Keyword::Read | Keyword::FileCommand));
            let is_generic = matches!(token.keyword, Some(Keyword::Collection(_) | Keyword::Array));
            let hides = match role {
                Role::Type => !(is_generic && takes_items),
                _ => is_routine && is_called && !token.keyword.is_some_and(Keyword::starts_type),
            };
            if hides {
                token.keyword = None;
            } else if is_routine && is_command {
                token.role = Role::Unknown;
            }
        }
    }
}

fn role(token: &Token, previous: Option<&Token>, rest: &[Token], in_types: bool) -> Role {
    let rest = &rest[..rest.iter().take(3).take_while(|next| !next.starts_line).count()];
    let lexeme = |at: usize| rest.get(at).map(|next| next.lexeme);
    let keyword = |at: usize| rest.get(at).and_then(|next| next.keyword);
    let before = previous.and_then(|previous| previous.keyword);
    let equals = lexeme(0) == Some(Lexeme::Compare(Compare::Eq));
    let is_typed_result = token.keyword.is_some_and(Keyword::starts_type) && lexeme(0) == Some(Lexeme::Word);
    let is_reserved = token.keyword.is_some_and(Keyword::is_reserved);

    let defines = equals || lexeme(0) == Some(Lexeme::Colon) || keyword(0) == Some(Keyword::Is);
    let shape_follows = keyword(1) == Some(Keyword::Record) && rest.len() == 2
        || equals
            && (matches!(keyword(1), Some(Keyword::Record | Keyword::Pointer))
                || lexeme(1) == Some(Lexeme::Caret));
    let in_section = in_types
        && equals
        && previous.is_none()
        && rest.get(1).is_some_and(|next| {
            next.keyword.is_some_and(Keyword::starts_type)
                && (next.is(Keyword::Array) && keyword(2) == Some(Keyword::Of) || rest.len() == 2)
                || next.is(Keyword::Array)
                    && token.name.as_ref().is_some_and(|name| name.text.chars().count() > 1)
                || next.lexeme == Lexeme::OpenParen
                    && lexeme(2) == Some(Lexeme::Word)
                    && token.name.as_ref().is_some_and(|name| name.text.starts_with(char::is_uppercase))
        });
    let is_scalar = matches!(token.keyword, Some(Keyword::Scalar(_))) && !equals;
    let names_type = match before {
        Some(Keyword::Type) => {
            !is_scalar && (defines || keyword(0) == Some(Keyword::Record) || rest.is_empty())
        }
        Some(Keyword::Record) => previous.is_some_and(|previous| previous.starts_line) || rest.is_empty(),
        _ => defines && shape_follows || in_section,
    };
    match before {
        Some(Keyword::Function) if !is_typed_result => return Role::Function,
        Some(Keyword::Procedure) => return Role::Procedure,
        _ if names_type
            && !is_reserved
            && !matches!(token.keyword, Some(Keyword::Record | Keyword::End(_))) =>
        {
            return Role::Type;
        }
        _ => {}
    }

    let arrow =
        lexeme(0) == Some(Lexeme::Compare(Compare::Lt)) && lexeme(1) == Some(Lexeme::Minus) && rest[1].glued;
    let assigned = arrow || lexeme(0) == Some(Lexeme::Assign) || keyword(0) == Some(Keyword::Becomes);
    // In `n : entier ← 0` and `lire ← x`, the word before the arrow is not what is assigned.
    let after_colon =
        previous.is_some_and(|previous| previous.lexeme == Lexeme::Colon || previous.is(Keyword::As));
    let is_type = token.keyword.is_some_and(Keyword::starts_type);
    let assigned =
        (assigned || equals && previous.is_none()) && !(after_colon && is_type) && !token.is(Keyword::Read);
    let listed = previous
        .is_some_and(|previous| matches!(previous.lexeme, Lexeme::Comma | Lexeme::OpenParen))
        && matches!(lexeme(0), None | Some(Lexeme::Comma | Lexeme::CloseParen | Lexeme::Colon))
        || lexeme(0) == Some(Lexeme::Comma) && previous.is_none();
    let introduced = before
        .is_some_and(|before| matches!(before, Keyword::Read | Keyword::For | Keyword::Each))
        && !token.is(Keyword::Each)
        || previous
            .is_some_and(|previous| previous.starts_line && matches!(before, Some(Keyword::Scalar(_))));
    let typed = lexeme(0) == Some(Lexeme::Colon)
        && keyword(1).is_some_and(Keyword::starts_type)
        && matches!(lexeme(2), None | Some(Lexeme::Semicolon | Lexeme::Comma | Lexeme::CloseParen))
        || keyword(0) == Some(Keyword::StartsAtZero);
    let is_value = matches!(token.keyword, Some(Keyword::True | Keyword::False | Keyword::Nil));
    if assigned || !is_value && (typed || !is_reserved && (listed && !is_type || introduced)) {
        Role::Variable
    } else {
        Role::Unknown
    }
}
