//! What checking a program found.

use crate::syntax::notation::{Notation, saved};
use serde::Serialize;

use crate::diagnostic::Diagnostic;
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
    };
    compiled.diagnostics.iter().map(problem).collect()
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
        || !is_export
            && 2 * faults <= parsed.layout.len()
            && parsed.tokens.tokens.iter().any(is_ours)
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
        }
    }
}
