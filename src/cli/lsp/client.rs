//! What the editor and the server tell each other at the start.

use serde_json::{Value, json};

use super::colours;

#[derive(Default)]
pub struct Client {
    pub shows_markdown: bool,
    pub fills_snippets: bool,
    /// It can be told that a file's colours have changed, though its text has not.
    pub refreshes_colours: bool,
}

impl Client {
    /// Only what is needed is read, so that no oddity elsewhere turns an editor away.
    pub fn of(params: &Value) -> Client {
        let (all, text) = (
            &params["capabilities"],
            &params["capabilities"]["textDocument"],
        );
        let formats = text["hover"]["contentFormat"].as_array();
        Client {
            shows_markdown: formats.is_some_and(|all| all.contains(&json!("markdown"))),
            fills_snippets: text["completion"]["completionItem"]["snippetSupport"] == true,
            refreshes_colours: all["workspace"]["semanticTokens"]["refreshSupport"] == true,
        }
    }
}

/// The addresses of the folders that the editor has open.
pub fn folders(params: &Value) -> impl Iterator<Item = &str> {
    let listed = params["workspaceFolders"].as_array().into_iter().flatten();
    let all = listed
        .map(|folder| &folder["uri"])
        .chain([&params["rootUri"]]);
    all.filter_map(Value::as_str)
}

pub fn welcome() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "serverInfo": { "name": "allumette", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "completionProvider": { "triggerCharacters": ["."] },
            "definitionProvider": true,
            "documentFormattingProvider": true,
            "documentHighlightProvider": true,
            "documentOnTypeFormattingProvider": { "firstTriggerCharacter": "\n" },
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "hoverProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "semanticTokensProvider": { "legend": colours::legend(), "full": true },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}
