//! Settles the clauses whose meaning depends on their neighbours, before they are nested.

mod fillers;
mod loop_words;
mod sections;

use super::ast::StmtKind;
use super::clause::{Clause, ClauseKind};
use super::keywords::Keyword;
use super::notation::Notation;
use super::tokens::Token;
use crate::diagnostic::Diagnostic;

pub fn classify(
    clauses: &mut [Clause],
    tokens: &[Token],
    notation: &mut Notation,
) -> Vec<Diagnostic> {
    mark_line_ends(clauses, tokens, notation);
    fillers::mark(clauses);
    loop_words::classify(clauses);
    sections::classify(clauses)
}

/// Beside `AFFICHER*` or `AFFICHERLN`, plain `AFFICHER` does not end the line. `écrire ligne`
/// is no such sign: those who write it use `écrire` as everyone does.
fn mark_line_ends(clauses: &mut [Clause], tokens: &[Token], notation: &mut Notation) {
    let line_enders = || tokens.iter().filter(|token| token.is(Keyword::WriteLine));
    notation.line_ender = line_enders()
        .find(|token| !token.is_split_command)
        .map(|token| token.span);
    let starts: Vec<u32> = line_enders().map(|token| token.extent().start).collect();
    for clause in clauses {
        if let ClauseKind::Simple(StmtKind::Write { ends_line, .. }) = &mut clause.kind {
            *ends_line &= match &notation.saved {
                Some(saved) => saved.line_enders.binary_search(&clause.line).is_ok(),
                None => {
                    notation.line_ender.is_none()
                        || starts.binary_search(&clause.span.start).is_ok()
                }
            };
        }
    }
}
