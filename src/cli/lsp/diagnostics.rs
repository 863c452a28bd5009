//! Errors and warnings, and their fixes.

use std::collections::HashMap;

use allumette::tools::ide::{Lines, QuickFix, Underline};
use gen_lsp_types::*;

use super::documents::Documents;
use super::places;
use super::server::Server;

impl Server {
    pub fn check(&mut self) {
        self.check_until(&|| false);
    }

    /// Publishes whatever has changed, first for the document that is being typed.
    pub fn check_until(&mut self, must_stop: &dyn Fn() -> bool) {
        let mut follows_another_file = false;
        for at in (0..self.documents.all.len()).rev() {
            let Some(diagnostics) = self.diagnostics(at, must_stop) else {
                break;
            };
            let open = &mut self.documents.all[at];
            if open.published.as_ref() != Some(&diagnostics) {
                follows_another_file |= open.published.replace(diagnostics.clone()).is_some();
                let params = PublishDiagnosticsParams::new(
                    open.uri.clone(),
                    Some(open.version),
                    diagnostics,
                );
                self.notify::<PublishDiagnosticsNotification>(params);
            }
        }
        if follows_another_file && self.client.refreshes_colours {
            self.ask::<SemanticTokensRefreshRequest>(());
        }
    }

    pub fn quick_fixes(&mut self, params: CodeActionParams) -> Option<Vec<CodeActionResponse>> {
        let wanted = params.context.only;
        if wanted.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QuickFix)) {
            return None;
        }
        let path = self.path(&params.text_document)?;
        let line_end = self.workspace.line_end(&path);
        let analysis = self.workspace.checked(&path, &|| false).ok()??;
        let (lines, asked) = (Lines::of(analysis.text()), params.range);
        let offers = |mut found: Underline| {
            let fixes = std::mem::take(&mut found.fixes);
            let diagnostic = diagnostic(found, &lines, &self.documents);
            fixes.into_iter().map(move |fix| (diagnostic.clone(), fix))
        };
        let action = |(diagnostic, fix): (Diagnostic, QuickFix)| {
            let Range { start, end } = diagnostic.range;
            let is_on_its_line = start.line <= asked.end.line && asked.start.line <= end.line;
            let edits = fix.edits.iter().map(|(bytes, text)| {
                TextEdit::new(
                    places::range_in(&lines, bytes),
                    text.replace('\n', line_end),
                )
            });
            let changes = HashMap::from([(params.text_document.uri.clone(), edits.collect())]);
            is_on_its_line.then(|| {
                CodeActionResponse::CodeAction(CodeAction {
                    title: fix.title,
                    kind: Some(CodeActionKind::QuickFix),
                    diagnostics: Some(vec![diagnostic]),
                    is_preferred: Some(fix.is_sure),
                    edit: Some(WorkspaceEdit::new(Some(changes), None, None)),
                    ..CodeAction::default()
                })
            })
        };
        Some(
            analysis
                .underlines()
                .into_iter()
                .flat_map(offers)
                .filter_map(action)
                .collect(),
        )
    }

    fn diagnostics(&mut self, at: usize, must_stop: &dyn Fn() -> bool) -> Option<Vec<Diagnostic>> {
        let open = &self.documents.all[at];
        if !open.is_program() {
            return Some(vec![]);
        }
        let analysis = match self.workspace.checked(&open.path, must_stop) {
            Ok(analysis) => analysis?,
            Err(cause) => {
                let message = format!("impossible de lire ce fichier : {cause}");
                return Some(vec![bare(message, true)]);
            }
        };
        let lines = Lines::of(analysis.text());
        let placed = |found: Underline| {
            if analysis.is_as_written() {
                return diagnostic(found, &lines, &self.documents);
            }
            let line = lines.position(found.range.start).line + 1;
            bare(
                format!("ligne {line} dans AlgoBox : {}", message(&found)),
                found.is_error,
            )
        };
        Some(analysis.underlines().into_iter().map(placed).collect())
    }
}

fn diagnostic(found: Underline, lines: &Lines, documents: &Documents) -> Diagnostic {
    let bare = bare(message(&found), found.is_error);
    let related = found.related.into_iter();
    let related = related
        .map(|(place, text)| DiagnosticRelatedInformation::new(documents.location(place), text));
    Diagnostic {
        range: places::range_in(lines, &found.range),
        related_information: Some(related.collect()).filter(|all: &Vec<_>| !all.is_empty()),
        ..bare
    }
}

fn message(found: &Underline) -> String {
    match &found.hint {
        Some(hint) => format!("{}\naide : {hint}", found.message),
        None => found.message.clone(),
    }
}

/// At the start of the file.
fn bare(message: String, is_error: bool) -> Diagnostic {
    Diagnostic {
        severity: Some(if is_error {
            DiagnosticSeverity::Error
        } else {
            DiagnosticSeverity::Warning
        }),
        source: Some("algo".to_owned()),
        message: Message::String(message),
        ..Diagnostic::default()
    }
}
