//! Formatting, and margins as one types.

use serde_json::json;

use crate::editor::editing;
use crate::text::edited;

fn after(request: &str, text: &str) -> String {
    let mut editor = editing(text);
    let edits = editor.ask(request);
    edited(&editor.text, &edits)
}

#[test]
fn formatting_keeps_the_line_ends() {
    assert_eq!(
        after("formatting", "si 1<2 alors\r\nécrire \"😀\"\r\nfsi"),
        "si 1 < 2 alors\r\n  écrire \"😀\"\r\nfsi\r\n"
    );
    assert_eq!(editing("écrire 1\n").ask("formatting"), json!([]));
}

#[test]
fn a_broken_program_is_left_alone_with_a_word() {
    let mut editor = editing("écrire 1\nx ← (");
    assert!(editor.ask("formatting").is_null());
    editor.ask("hover");
    let said = editor.told[0]["params"]["message"].as_str().unwrap();
    assert!(
        said.starts_with("mise en forme impossible : essai.algo:2:"),
        "{said}"
    );
}

#[test]
fn a_new_line_gets_its_margin_and_a_closer_its_own() {
    assert_eq!(after("onTypeFormatting", "si a alors\n‸"), "si a alors\n  ");
    let closed = after(
        "onTypeFormatting",
        "si a alors\n\tlire x\n\tfsi\n\t‸\nlire y",
    );
    assert_eq!(closed, "si a alors\n\tlire x\nfsi\n\nlire y");
}
