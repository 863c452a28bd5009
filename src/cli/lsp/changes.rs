//! What the editor tells of its documents and its folders.

use gen_lsp_types::*;
use serde_json::Value;

use super::documents::Document;
use super::server::Server;
use super::{places, uri};

impl Server {
    pub fn take_note(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        use serde_json::from_value;
        match method {
            "textDocument/didOpen" => self.open(from_value(params)?),
            "textDocument/didChange" => self.change(from_value(params)?),
            "textDocument/didClose" => self.close(from_value(params)?),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.check(),
            "workspace/didChangeWorkspaceFolders" => self.change_folders(from_value(params)?),
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, DidOpenTextDocumentParams { text_document }: DidOpenTextDocumentParams) {
        let TextDocumentItem {
            uri, version, text, ..
        } = text_document;
        let known = self.documents.take(&uri).map(|open| open.path);
        let path = known.unwrap_or_else(|| self.documents.free_path(&uri, &self.workspace));
        self.workspace.edit(&path, None, &text);
        self.documents.all.push(Document {
            uri,
            path,
            version,
            published: None,
        });
        self.check();
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        use TextDocumentContentChangeEvent::*;
        let Some(open) = self
            .documents
            .take(&params.text_document.text_document_identifier.uri)
        else {
            return;
        };
        for change in params.content_changes {
            let (range, text) = match change {
                TextDocumentContentChangePartial(part) => {
                    (Some(places::positions(part.range)), part.text)
                }
                TextDocumentContentChangeWholeDocument(whole) => (None, whole.text),
            };
            self.workspace.edit(&open.path, range, &text);
        }
        self.documents.all.push(Document {
            version: params.text_document.version,
            published: None,
            ..open
        });
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) {
        if let Some(open) = self.documents.take(&params.text_document.uri) {
            self.workspace.close(&open.path);
            self.notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams::new(
                open.uri,
                None,
                vec![],
            ));
            self.check();
        }
    }

    fn change_folders(
        &mut self,
        DidChangeWorkspaceFoldersParams { event }: DidChangeWorkspaceFoldersParams,
    ) {
        let [added, removed] = [event.added, event.removed].map(|folders| {
            let paths = folders
                .iter()
                .filter_map(|each| uri::to_path(each.uri.as_ref()));
            paths.collect::<Vec<_>>()
        });
        self.workspace
            .folders
            .retain(|each| !removed.contains(each));
        self.workspace.folders.extend(added);
    }
}
