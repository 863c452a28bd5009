//! The server's life, and messages that it cannot follow.

use serde_json::{Value, json};

use crate::editor::{Editor, MAIN, editing};
use crate::support::Workspace;
use crate::text::{each, list};

#[test]
fn it_answers_between_initialize_and_shutdown() {
    let mut editor = Editor::launch(Workspace::new());
    assert_eq!(
        editor.call("textDocument/hover", json!({})).unwrap_err()["code"],
        -32002
    );
    let welcome = editor
        .call("initialize", json!({ "capabilities": {} }))
        .unwrap();
    assert_eq!(welcome["capabilities"]["positionEncoding"], "utf-16");
    assert_eq!(editor.call("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(
        editor.call("textDocument/hover", json!({})).unwrap_err()["code"],
        -32600
    );
    assert_eq!(editor.exit_code(), Some(0));
}

#[test]
fn it_ends_with_an_error_if_it_is_not_shut_down() {
    assert_eq!(editing("").exit_code(), Some(1));
    assert_eq!(Workspace::new().algo("lsp", "").code, Some(1));
    let endless = format!("Content-Length: {}\r\n\r\n{{", u64::MAX);
    assert_eq!(Workspace::new().algo("lsp", endless).code, Some(1));
}

#[test]
fn it_outlives_what_it_does_not_understand() {
    let mut editor = editing("n ← 1\nécrire n‸");
    assert_eq!(
        editor.call("inconnue", json!({})).unwrap_err()["code"],
        -32601
    );
    assert_eq!(
        editor.call("textDocument/hover", json!([1])).unwrap_err()["code"],
        -32602
    );
    editor.notify("textDocument/didChange", json!({ "textDocument": 3 }));
    editor.notify("$/cancelRequest", json!({ "id": 1 }));
    editor.send("{ \"jsonrpc\": ");
    editor.send_raw("Content-Length: 2\r\n\r\n{\"trop\": \"court\"}");
    editor.send_raw("Content-Length: beaucoup\r\n\r\n");
    assert!(editor.ask("hover").is_object());
    let unparsed = editor
        .told
        .iter()
        .filter(|each| each["error"]["code"] == -32700);
    assert_eq!(unparsed.count(), 2);
}

#[test]
fn a_place_or_a_document_that_does_not_exist_gets_an_answer() {
    let mut editor = editing("n ← 1\nécrire n");
    editor.cursor = json!({ "line": 1, "character": u32::MAX });
    assert!(editor.ask("hover").is_object());
    editor.cursor = json!({ "line": u32::MAX, "character": 0 });
    assert_eq!(editor.ask("onTypeFormatting"), json!([]));
    editor.name = "fermé.algo".to_owned();
    assert_eq!(editor.ask("hover"), Value::Null);
}

#[test]
fn changes_are_counted_in_utf16_units_whatever_the_line_ends() {
    let mut editor = editing("n ← 1\r\nécrire \"😀\", n\rm ← n\n");
    editor.diagnostics();
    let at = |line, character| json!({ "line": line, "character": character });
    editor.change(json!([
        { "range": { "start": at(1, 13), "end": at(1, 14) }, "text": "m" },
        { "range": { "start": at(1, 13), "end": at(1, 13) }, "text": "zzz" },
    ]));
    let found = editor.diagnostics();
    assert_eq!(
        found[0]["range"],
        json!({ "start": at(1, 13), "end": at(1, 17) })
    );
    assert!(each(&found, "message")[0].contains("zzzm"));
}

#[test]
fn half_an_emoji_does_not_lose_a_change() {
    let mut editor = editing("");
    editor.diagnostics();
    let document = json!({ "uri": editor.uri(MAIN), "version": 9 });
    let text = r#"écrire "MOITIÉ ENTIER \ud83d", zzz"#;
    let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
    let body = json!({ "method": "textDocument/didChange", "params": params }).to_string();
    editor.send(
        &body
            .replace("MOITIÉ", r"\ud83d")
            .replace("ENTIER", r"\ud83d\ude00"),
    );
    assert_eq!(editor.diagnostics()[0]["range"]["start"]["character"], 22);
}

#[test]
fn a_buffer_that_is_no_file_imports_from_the_folder() {
    let folder = Workspace::new().and("outils.algo", "constante N = 1");
    let mut editor = Editor::start(folder, json!({}));
    for (uri, name, errors) in [("untitled:1", "N", 0), ("untitled:2", "zzz", 1)] {
        let text = format!("importer \"outils.algo\"\nécrire {name}");
        let document = json!({ "uri": uri, "languageId": "algo", "version": 1, "text": text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        assert_eq!(list(&editor.diagnostics_of(uri)).len(), errors);
    }
}
