//! An error or a warning, in the parts that the page lays out.

use allumette::tools::snippet::{self, Snippet};
use allumette::tools::text::visible;
use allumette::tools::{Diagnostic, Fault, Refusal, Sources, check};
use serde::Serialize;

#[derive(Serialize)]
pub struct Problem {
    is_error: bool,
    message: String,
    hint: Option<String>,
    marks: Vec<Mark>,
    /// The calls that led to it, then its notes.
    notes: Vec<String>,
}

/// A line of the program, around what it points at.
#[derive(Serialize)]
struct Mark {
    file: String,
    line: usize,
    before: String,
    marked: String,
    after: String,
    label: Option<String>,
}

/// Why a request has no answer.
pub struct Refused(pub Vec<Problem>);

pub type Answer<T> = Result<T, Refused>;

impl Problem {
    pub fn new(found: &Diagnostic, sources: &Sources) -> Problem {
        let mark = |Snippet {
                        name,
                        line,
                        text,
                        mark,
                        label,
                        ..
                    }| Mark {
            file: name,
            line,
            before: text[..mark.start].to_owned(),
            after: text[mark.end..].to_owned(),
            marked: text[mark].to_owned(),
            label,
        };
        Problem {
            is_error: found.is_error(),
            message: visible(&found.message),
            hint: found.hint.as_deref().map(visible),
            marks: snippet::snippets(found, sources)
                .into_iter()
                .map(mark)
                .collect(),
            notes: [snippet::calls(found, sources), found.notes.clone()].concat(),
        }
    }
}

/// The warnings that a run shows first, or else the errors that forbid it.
pub fn before_running(diagnostics: &[Diagnostic], sources: &Sources) -> Answer<Vec<Problem>> {
    let (shown, may_run) = check::before_running(diagnostics);
    let shown = shown.map(|found| Problem::new(found, sources)).collect();
    if may_run {
        Ok(shown)
    } else {
        Err(Refused(shown))
    }
}

impl Refused {
    pub fn by(error: &Diagnostic, sources: &Sources) -> Refused {
        Refused(vec![Problem::new(error, sources)])
    }
}

impl From<Refusal> for Refused {
    fn from(Refusal { message, hint }: Refusal) -> Refused {
        Refused(vec![Problem {
            is_error: true,
            message: visible(&message),
            hint,
            marks: vec![],
            notes: vec![],
        }])
    }
}

impl From<Box<Fault>> for Refused {
    fn from(fault: Box<Fault>) -> Refused {
        Refused::by(&fault.error, &fault.sources)
    }
}
