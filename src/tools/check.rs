//! What checking a program found.

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::load::Compiled;
use crate::source::{Sources, Span};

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
