//! What is shown of the places of a diagnostic, whoever draws it.

use std::ops::Range;

use super::{CallSite, Diagnostic, visible};
use crate::source::{SourceFile, Sources, Span, composed};

const SHOWN_CALLS: usize = 10;
/// Characters kept on each side of a mark. miette panics on very long lines.
const MARGIN: usize = 100;

/// A line for each call that led to it.
pub fn calls(diagnostic: &Diagnostic, sources: &Sources) -> Vec<String> {
    let line = |call: &CallSite| {
        let times = if call.times > 1 {
            format!(" ({} fois)", call.times)
        } else {
            String::new()
        };
        let place = visible(&sources.place(call.span));
        format!("dans « {} », appel en {place}{times}", call.routine)
    };
    let mut lines: Vec<String> = diagnostic
        .calls
        .iter()
        .take(SHOWN_CALLS)
        .map(line)
        .collect();
    if diagnostic.calls.len() > SHOWN_CALLS {
        lines.push(format!(
            "… et {} autres appels",
            diagnostic.calls.len() - SHOWN_CALLS
        ));
    }
    lines
}

/// The main place first, then one snippet for each other line that has a label.
pub fn snippets(diagnostic: &Diagnostic, sources: &Sources) -> Vec<Snippet> {
    let own = diagnostic
        .labels
        .iter()
        .find(|(span, _)| *span == diagnostic.span);
    let others = diagnostic
        .labels
        .iter()
        .filter(|(span, _)| *span != diagnostic.span);
    let main = (diagnostic.span, own.map(|(_, text)| text.clone()));
    let marks = std::iter::once(main).chain(others.map(|(span, text)| (*span, Some(text.clone()))));
    marks
        .map(|(span, label)| Snippet::new(sources.file(span), span, label))
        .collect()
}

/// One source line, cut to a readable length, that knows its true place.
#[derive(Debug)]
pub struct Snippet {
    pub name: String,
    pub line: usize,
    pub column: usize,
    pub text: String,
    /// In `text`.
    pub mark: Range<usize>,
    pub label: Option<String>,
}

impl Snippet {
    fn new(file: &SourceFile, span: Span, label: Option<String>) -> Snippet {
        let line = file.line(span.start);
        let whole = file.line_span(line);
        let end = span.end.min(whole.end);
        let piece = |start, end| -> Vec<char> {
            visible(&composed(file.slice(Span { start, end })))
                .chars()
                .collect()
        };
        let head = |chars: Vec<char>| -> String {
            chars
                .iter()
                .take(MARGIN)
                .chain((chars.len() > MARGIN).then_some(&'…'))
                .collect()
        };
        let before = piece(whole.start, span.start);
        let cut = before.len().saturating_sub(MARGIN);
        let before: String = (cut > 0)
            .then_some(&'…')
            .into_iter()
            .chain(&before[cut..])
            .collect();
        let marked = head(piece(span.start, end));
        Snippet {
            name: visible(&file.name),
            line,
            column: file.column(span.start),
            mark: before.len()..before.len() + marked.len(),
            text: format!("{before}{marked}{} ", head(piece(end, whole.end))),
            label,
        }
    }
}
