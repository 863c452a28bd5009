//! Errors and warnings where an editor shows them: in the main file, each with its fix.

use std::ops::Range;
use std::path::Path;

use super::{Analysis, Place};
use crate::diagnostic::{Diagnostic, Edit, Fix, edited_span, excerpt};
use crate::source::{SourceFile, Span};
use crate::syntax::imports;
use crate::tools::check::{self, in_reading_order};

pub struct Underline {
    /// In bytes. A problem in another file stands on its import, and names its place.
    pub range: Range<usize>,
    pub is_error: bool,
    pub message: String,
    pub hint: Option<String>,
    /// Other places that explain it.
    pub related: Vec<(Place, String)>,
    /// There are two for text that has two readings.
    pub fixes: Vec<QuickFix>,
}

pub struct QuickFix {
    /// What it does, in French.
    pub title: String,
    /// No other correction is possible.
    pub is_sure: bool,
    /// In order: some bytes, and the text that replaces them.
    pub edits: Vec<(Range<usize>, String)>,
}

impl Analysis {
    pub fn underlines(&self) -> Vec<Underline> {
        let all = in_reading_order(&self.compiled).into_iter();
        let shown = all.filter(|found| found.is_error() || self.file().holds(found.span));
        shown.map(|found| self.underline(found)).collect()
    }

    fn underline(&self, found: &Diagnostic) -> Underline {
        let (file, sources) = (self.file(), &self.compiled.sources);
        let is_here = file.holds(found.span);
        let (span, message) = if is_here {
            (found.span, found.message.clone())
        } else {
            let place = sources.place(found.span);
            (
                self.way_to(sources.file(found.span)),
                format!("{place} : {}", found.message),
            )
        };
        let origin = (!is_here).then(|| (found.span, found.message.clone()));
        let related = origin.into_iter().chain(found.labels.iter().cloned());
        let fixes = check::fixes(found, &self.compiled)
            .iter()
            .filter(|_| is_here);
        Underline {
            range: file.range(span),
            is_error: found.is_error(),
            message,
            hint: found.hint.clone(),
            related: related
                .filter_map(|(span, text)| Some((self.place(span)?, text)))
                .collect(),
            fixes: fixes.map(|fix| quick_fix(file, fix)).collect(),
        }
    }

    /// The `importer` that names a file, or else the first line.
    fn way_to(&self, other: &SourceFile) -> Span {
        let mut all = imports(self.file(), &self.compiled.parsed.tokens.list).into_iter();
        let own = all.find(|(written, _)| Path::new(&other.name).ends_with(written));
        own.map_or_else(|| self.file().line_span(1), |(_, span)| span)
    }
}

fn quick_fix(file: &SourceFile, Fix { edits, is_sure }: &Fix) -> QuickFix {
    let title = match &edits[..] {
        [Edit { span, text }] => match (excerpt(file.slice(*span).trim()), excerpt(text.trim())) {
            (old, new) if old == new => "Corriger".to_owned(),
            (old, new) if old.is_empty() => format!("Ajouter « {new} »"),
            (old, new) if new.is_empty() => format!("Enlever « {old} »"),
            (old, new) => format!("Remplacer « {old} » par « {new} »"),
        },
        [first, .., last] if file.line(first.span.start) == file.line(last.span.end) => {
            format!(
                "Écrire « {} »",
                excerpt(edited_span(file, first.span.to(last.span), edits).trim())
            )
        }
        _ => "Corriger".to_owned(),
    };
    let edit = |edit: &Edit| (file.range(edit.span), edit.text.clone());
    QuickFix {
        title,
        is_sure: *is_sure,
        edits: edits.iter().map(edit).collect(),
    }
}
