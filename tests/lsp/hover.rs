//! Hover, and the help on a call.

use serde_json::json;

use crate::editor::{Editor, MAIN, editing, editing_in};
use crate::support::Workspace;

fn shown(mut editor: Editor) -> String {
    let hover = editor.ask("hover");
    hover["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .replace("\n\n", " | ")
}

fn hover(text: &str) -> String {
    shown(editing(text))
}

/// With the current argument in angle brackets.
fn call(text: &str) -> String {
    let help = editing(text).ask("signatureHelp");
    let signature = &help["signatures"][0];
    let mut units: Vec<u16> = signature["label"]
        .as_str()
        .unwrap_or_default()
        .encode_utf16()
        .collect();
    let active = &signature["parameters"][help["activeParameter"].as_u64().unwrap_or(0) as usize];
    for (end, mark) in [(1, b'>'), (0, b'<')] {
        active["label"][end]
            .as_u64()
            .inspect(|at| units.insert(*at as usize, mark.into()));
    }
    String::from_utf16(&units).unwrap()
}

#[test]
fn a_variable_shows_its_type() {
    assert_eq!(
        hover("Été : réel // en degrés\nlire et‸e"),
        "Été : réel | Variable. | en degrés"
    );
    assert_eq!(
        hover("t ← [1, 2]\nécrire t‸"),
        "t : tableau d'entiers | Variable, dont le type est déduit de ses valeurs."
    );
    assert_eq!(
        hover("procédure p(x)\nécrire ‸x\nfin"),
        "x | Paramètre de « p », sans type déclaré."
    );
    assert_eq!(
        hover("// Le tas.\nconstante N = 16\nécrire ‸N"),
        "N : entier = 16 | Constante. | Le tas."
    );
}

#[test]
fn a_routine_shows_its_header_and_its_comment() {
    let tools = "// Sans rapport.\n\n// Deux fois n.\n// Rien de plus.\nFONCTION Double_De(n EN entier)\n  RETOURNER 2 * n\nFIN";
    let editor = editing_in(
        Workspace::new().and("outils.algo", tools),
        "importer \"outils.algo\"\nécrire dou‸ble_de(",
    );
    assert_eq!(
        shown(editor),
        "FONCTION Double_De(n EN entier) | Deux fois n.\nRien de plus. | Vient de outils.algo."
    );
    assert_eq!(
        hover("procédure ‸p()\n  (* Salue. *)\n  écrire 1 // un\nfin"),
        "procédure p() | Salue."
    );
}

#[test]
fn a_record_shows_its_fields_and_a_field_its_record() {
    let record = "type Point = enregistrement\n  x : réel\nfin enregistrement";
    assert_eq!(hover(&format!("{record}\np : Poi‸nt")), record);
    assert_eq!(
        hover(&format!("{record}\np : Point\np.‸x ← 1")),
        "x : réel | Champ de « Point »."
    );
}

#[test]
fn a_word_of_the_language_shows_its_help() {
    assert!(hover("TANT‸QUE vrai FAIRE").starts_with("tant que condition faire"));
    assert_eq!(hover("écrire ab‸s(1)"), "abs(x) | la valeur absolue de x");
    assert_eq!(hover("écrire 1 // s‸i"), "");
    assert_eq!(hover("écrire \"s‸i\""), "");
}

#[test]
fn a_comment_stays_text_in_markdown() {
    let markdown = json!({ "textDocument": { "hover": { "contentFormat": ["markdown"] } } });
    let mut editor = Editor::start(Workspace::new(), markdown);
    editor.open(MAIN, "// ![a](b) <i>\n// 1. x\nconstante ‸C = \"```\"");
    assert_eq!(
        shown(editor),
        "````algo\nC : chaîne = \"```\"\n```` | Constante. | !\\[a\\](b) \\<i\\>  \n1\\. x"
    );
}

#[test]
fn a_call_shows_its_current_argument() {
    let routine = "fonction mêler(été : réel, var t) : réel\nretourner été\nfin\n";
    let in_call = |line: &str| call(&format!("{routine}{line}"));
    assert_eq!(in_call("x ← MELER(‸"), "mêler(<été : réel>, var t) : réel");
    assert_eq!(
        in_call("x ← mêler(min(1, 2), [3, ‸"),
        "mêler(été : réel, <var t>) : réel"
    );
    assert_eq!(
        in_call("x ← mêler(\"a, b\"‸, u)"),
        "mêler(<été : réel>, var t) : réel"
    );
    assert_eq!(
        in_call("x ← mêler(1,\n  u‸"),
        "mêler(été : réel, <var t>) : réel"
    );
    assert_eq!(in_call("x ← mêler(1, min(1, 2, 3‸))"), "min(a, <b…>)");
    assert_eq!(in_call("x ← mêler(1, u)‸"), "");
    assert_eq!(in_call("x ← mêler(1\nécrire ‸"), "");
    assert_eq!(
        call("type P = enregistrement x, y : réel fin\np ← P(1, ‸)"),
        "P(x, <y>)"
    );
}
