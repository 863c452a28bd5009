//! What checking a program found.

use crate::resolve::ABOUT_IDLE_VARIABLES;
use crate::syntax::notation::{Notation, saved};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Edit, Fix, Severity};
use crate::load::Compiled;
use crate::source::{Sources, Span};
use crate::syntax::keywords::Class;
use crate::syntax::lexer::Lexeme;
use crate::syntax::tokens::Token;
use crate::syntax::{self, Entry, Roles};

/// Lines and columns count from 1, in characters.
#[derive(Clone, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

#[derive(Serialize)]
pub struct Problem {
    #[serde(flatten)]
    pub place: Place,
    pub severity: Gravity,
    pub message: String,
    pub hint: Option<String>,
    /// The edits that fix it, if some are known to.
    pub fix: Vec<Replacement>,
    /// Those for its other reading, if it has two.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_fix: Vec<Replacement>,
}

/// From a place up to another, which is left out, in the problem's file.
#[derive(Serialize)]
pub struct Replacement {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Gravity {
    Error,
    Warning,
}

pub fn problems(compiled: &Compiled) -> Vec<Problem> {
    let problem = |found: &Diagnostic| Problem {
        place: Place::of(found.span, &compiled.sources),
        severity: if found.is_error() {
            Gravity::Error
        } else {
            Gravity::Warning
        },
        message: found.message.clone(),
        hint: found.hint.clone(),
        fix: replacements(found, 0, compiled),
        other_fix: replacements(found, 1, compiled),
    };
    compiled.diagnostics.iter().map(problem).collect()
}

/// Errors first, and last the variables that serve no purpose, which another mistake often
/// explains.
pub fn in_reading_order(compiled: &Compiled) -> Vec<&Diagnostic> {
    let mut all: Vec<_> = compiled.diagnostics.iter().collect();
    all.sort_by_key(|found| {
        (
            !found.is_error(),
            ABOUT_IDLE_VARIABLES.contains(&found.code),
        )
    });
    all
}

/// What a run shows first: the errors if there are any, else the warnings that bear on the result.
/// With it comes whether the program may run.
pub fn before_running(diagnostics: &[Diagnostic]) -> (impl Iterator<Item = &Diagnostic>, bool) {
    let may_run = !diagnostics.iter().any(Diagnostic::is_error);
    let shown = if may_run {
        Severity::Warning
    } else {
        Severity::Error
    };
    (
        diagnostics
            .iter()
            .filter(move |found| found.severity == shown),
        may_run,
    )
}

/// The fixes that can be offered for it.
pub(super) fn fixes<'d>(found: &'d Diagnostic, compiled: &Compiled) -> &'d [Fix] {
    // The lines of a file that AlgoBox saved are not those that messages show.
    let is_saved = compiled.program.notation_at(found.span).saved.is_some()
        || compiled.parsed.notation.saved.is_some();
    if is_saved { &[] } else { &found.fixes.found }
}

fn replacements(found: &Diagnostic, rank: usize, compiled: &Compiled) -> Vec<Replacement> {
    let file = compiled.sources.file(found.span);
    let replacement = |Edit { span, text }: &Edit| Replacement {
        line: file.line(span.start),
        column: file.column(span.start),
        end_line: file.line(span.end),
        end_column: file.column(span.end),
        text: text.clone(),
    };
    let fix = fixes(found, compiled).get(rank);
    fix.iter()
        .flat_map(|fix| &fix.edits)
        .map(replacement)
        .collect()
}

/// Whether a text looks like pseudocode, even with mistakes, rather than like any export: most of
/// its lines read as statements, and one is surely ours.
pub fn is_program(text: &str) -> bool {
    let file = Sources::default().add("", None, text);
    let parsed = syntax::parse(
        &file,
        Entry::File,
        &mut Roles::default(),
        &Notation::default(),
    );
    let faults = parsed
        .diagnostics
        .iter()
        .filter(|found| found.is_error())
        .count();
    let is_ours = |token: &Token| {
        token.lexeme == Lexeme::Assign
            || token.starts_line && token.has(Class::StartsClause) && !token.is_name()
    };
    let marks = ["def ", "print(", "<svg", "flowchart"];
    let is_export = text
        .lines()
        .any(|line| marks.iter().any(|mark| line.starts_with(mark)));
    let is_saved = saved::is_saved(text) && saved::read(text).is_ok();
    is_saved
        || !is_export && 2 * faults <= parsed.layout.len() && parsed.tokens.list.iter().any(is_ours)
}

impl Place {
    pub fn of(span: Span, sources: &Sources) -> Place {
        let file = sources.file(span);
        Place {
            file: file.name.clone(),
            line: file.line(span.start),
            column: file.column(span.start),
        }
    }
}

impl Problem {
    /// For a file that cannot even be read.
    pub fn of_whole_file(file: String, message: String, hint: Option<String>) -> Problem {
        Problem {
            place: Place {
                file,
                line: 1,
                column: 1,
            },
            severity: Gravity::Error,
            message,
            hint,
            fix: vec![],
            other_fix: vec![],
        }
    }
}
