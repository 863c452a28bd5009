//! Completion.

use allumette::tools::ide::{INDENT, Kind, SnippetPart, Suggested, Suggestion, Suggestions};
use gen_lsp_types::*;

use super::places;
use super::server::Server;

impl Server {
    pub fn completions(&mut self, params: CompletionParams) -> Option<CompletionResponse> {
        let cursor = &params.text_document_position_params;
        let fills_snippets = self.client.fills_snippets;
        let line_end = self.workspace.line_end(&self.path(&cursor.text_document)?);
        let (analysis, lines, offset) = self.at(cursor)?;
        let Suggestions { typed, all } = analysis.suggestions(offset);
        let (range, typed) = (places::range_in(&lines, &typed), &analysis.text()[typed]);
        let new_line = line_end.to_owned() + lines.margin(cursor.position.line);
        let item = |(
            rank,
            Suggestion {
                label,
                detail,
                what,
            },
        )| {
            let is_snippet = fills_snippets && matches!(what, Suggested::Block(_));
            let text = match &what {
                Suggested::Block(pieces) if is_snippet => snippet(pieces),
                Suggested::Block(pieces) => plain(pieces, &new_line),
                Suggested::Name(_) | Suggested::Keyword => label.clone(),
            };
            CompletionItem {
                kind: Some(kind(&what)),
                detail,
                sort_text: Some(format!("{rank:06}")),
                filter_text: Some(filter_text(typed, &label)),
                insert_text_format: is_snippet.then_some(InsertTextFormat::Snippet),
                text_edit: Some(TextEdit::new(range, text).into()),
                label,
                ..CompletionItem::default()
            }
        };
        Some(CompletionResponse::CompletionList(CompletionList {
            is_incomplete: true,
            items: all.into_iter().enumerate().map(item).collect(),
            ..CompletionList::default()
        }))
    }
}

/// The editor would not see that `ecr` starts `écrire`, and would rank `si … fsi` under `si`.
fn filter_text(typed: &str, label: &str) -> String {
    let head = label.split_once(" …").map_or(label, |(head, _)| head);
    typed
        .chars()
        .chain(head.chars().skip(typed.chars().count()))
        .collect()
}

/// The editor adds the margin, and turns each tab into its own indentation.
fn snippet(pieces: &[SnippetPart]) -> String {
    let mut placeholders = 0;
    let written = pieces.iter().map(|piece| match piece {
        SnippetPart::Text(text) => text.replace('\\', r"\\").replace('$', r"\$"),
        SnippetPart::Line(depth) => "\n".to_owned() + &"\t".repeat(*depth),
        SnippetPart::Placeholder(example) => {
            placeholders += 1;
            if example.is_empty() {
                format!("${placeholders}")
            } else {
                format!("${{{placeholders}:{example}}}")
            }
        }
    });
    written.collect()
}

fn plain(pieces: &[SnippetPart], new_line: &str) -> String {
    let written = pieces.iter().map(|piece| match piece {
        SnippetPart::Text(text) => text.clone(),
        SnippetPart::Line(depth) => new_line.to_owned() + &INDENT.repeat(*depth),
        SnippetPart::Placeholder(example) => (*example).to_owned(),
    });
    written.collect()
}

fn kind(what: &Suggested) -> CompletionItemKind {
    match what {
        Suggested::Name(Kind::Variable | Kind::Parameter) => CompletionItemKind::Variable,
        Suggested::Name(Kind::Constant) => CompletionItemKind::Constant,
        Suggested::Name(Kind::Routine | Kind::Builtin) => CompletionItemKind::Function,
        Suggested::Name(Kind::Type) => CompletionItemKind::Struct,
        Suggested::Name(Kind::Field) => CompletionItemKind::Field,
        Suggested::Name(Kind::Value) => CompletionItemKind::EnumMember,
        Suggested::Keyword => CompletionItemKind::Keyword,
        Suggested::Block(_) => CompletionItemKind::Snippet,
    }
}
