//! Errors and warnings where an editor shows them: in the main file, each with its cure.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Edit, excerpt};
use crate::load::Compiled;
use crate::source::SourceFile;
use crate::tools::check::{self, in_reading_order};

pub struct Underline {
    /// In bytes. A problem in another file stands on the first line, and names its place.
    pub range: Range<usize>,
    pub is_error: bool,
    pub message: String,
    pub hint: Option<String>,
    pub cure: Option<QuickFix>,
}

pub struct QuickFix {
    /// What it does, in French.
    pub title: String,
    /// In order: some bytes, and the text that replaces them.
    pub edits: Vec<(Range<usize>, String)>,
}

pub fn underlines(compiled: &Compiled) -> Vec<Underline> {
    let file = compiled.sources.main();
    let underline = |found: &Diagnostic| {
        let is_here = file.holds(found.span);
        let (span, message) = if is_here {
            (found.span, found.message.clone())
        } else {
            let place = compiled.sources.place(found.span);
            (file.line_span(1), format!("{place} : {}", found.message))
        };
        let edits = check::edits(found, compiled);
        (is_here || found.is_error()).then(|| Underline {
            range: file.range(span),
            is_error: found.is_error(),
            message,
            hint: found.hint.clone(),
            cure: (is_here && !edits.is_empty()).then(|| quick_fix(file, edits)),
        })
    };
    in_reading_order(compiled)
        .into_iter()
        .filter_map(underline)
        .collect()
}

fn quick_fix(file: &SourceFile, edits: &[Edit]) -> QuickFix {
    let title = match edits {
        [Edit { span, text }] => match (excerpt(file.slice(*span).trim()), excerpt(text.trim())) {
            (old, new) if old == new => "Corriger".to_owned(),
            (old, new) if old.is_empty() => format!("Ajouter « {new} »"),
            (old, new) if new.is_empty() => format!("Enlever « {old} »"),
            (old, new) => format!("Remplacer « {old} » par « {new} »"),
        },
        _ => "Corriger".to_owned(),
    };
    let edit = |edit: &Edit| (file.range(edit.span), edit.text.clone());
    QuickFix {
        title,
        edits: edits.iter().map(edit).collect(),
    }
}
