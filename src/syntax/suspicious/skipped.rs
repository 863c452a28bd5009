//! Text that reads as statements, and is skipped as a comment or a title.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span, fold};
use crate::syntax::clause::{Clause, ClauseKind, Section};
use crate::syntax::keywords::Class;
use crate::syntax::lexer::Lexeme;
use crate::syntax::messages;
use crate::syntax::tokens::{Role, Token, Tokens};
use crate::syntax::words::likeness::{self, Likeness};
use crate::syntax::words::{margins, starts_with_arrow};

pub fn warnings(file: &SourceFile, all: &Tokens, clauses: &[Clause]) -> Vec<Diagnostic> {
    let mut found = comments(file, all);
    let titles = clauses.iter().filter(|clause| {
        matches!(
            clause.kind,
            ClauseKind::Section(Section::Header) | ClauseKind::Title
        )
    });
    found.extend(titles.filter_map(|title| statements_in_title(&all.list, title)));
    found
}

/// Only braces and drawings are in doubt: nobody writes `//` round what should run.
fn comments(file: &SourceFile, all: &Tokens) -> Vec<Diagnostic> {
    let inside = |comment: Span| {
        let text = file.slice(comment);
        text.strip_prefix('{')
            .and_then(|text| text.strip_suffix('}'))
            .or_else(|| margins::only_cell(text))
    };
    let doubtful: Vec<(Span, &str)> = all
        .comments
        .iter()
        .filter_map(|&comment| Some((comment, inside(comment)?)))
        .collect();
    if doubtful.is_empty() {
        return vec![];
    }
    let own_names: FxHashSet<&str> = all
        .list
        .iter()
        .filter(|token| token.role != Role::Unknown)
        .filter_map(|token| token.key())
        .collect();
    // `afficher total` where there is a `total`, and `f(n)` where there is an `f`.
    let uses_own_name = |text: &str| {
        let mut words = text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty());
        let is_command = likeness::first_keyword(text.trim_start())
            .is_some_and(|first| first.has(Class::Command));
        let is_call = text.trim_end().ends_with(')') && !text.contains('=');
        (is_command || is_call)
            && words
                .nth(usize::from(is_command))
                .is_some_and(|word| own_names.contains(&*fold(word)))
    };
    let is_code = |(_, text): &(Span, &str)| match likeness::of_lines(text) {
        Likeness::Prose => false,
        Likeness::Possible => uses_own_name(text),
        Likeness::Sure => true,
    };
    doubtful
        .into_iter()
        .filter(is_code)
        .map(|(comment, _)| messages::statements_skipped(comment))
        .collect()
}

/// `Algorithme essai x ← 1`, but not `Algorithme afficher "Bonjour"`.
fn statements_in_title(tokens: &[Token], title: &Clause) -> Option<Diagnostic> {
    let start = tokens.partition_point(|token| token.span.start < title.span.start);
    let words = &tokens[start..tokens.partition_point(|token| token.span.start < title.span.end)];
    // A title above the program has a warning of its own.
    let rest = words
        .get(2..)
        .filter(|_| start > 0 || !matches!(title.kind, ClauseKind::Title))?;
    let writes_a_value = |at: usize| {
        let is_value = |next: &Token| {
            matches!(next.lexeme, Lexeme::Text | Lexeme::OpenParen) || next.role == Role::Variable
        };
        rest[at].has(Class::Command)
            && rest.get(at + 1).is_some_and(is_value)
            && !matches!(title.kind, ClauseKind::Title)
    };
    let at = (0..rest.len()).find(|&at| starts_with_arrow(&rest[at..]) || writes_a_value(at))?;
    Some(messages::statements_in_title(rest[at].span))
}
