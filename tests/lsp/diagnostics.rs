//! Errors, warnings and quick fixes.

use serde_json::json;

use crate::editor::{Editor, MAIN, editing, editing_in};
use crate::support::{Workspace, files, read};
use crate::text::{each, edited, list, slice};

const IMPORTER: &str = "importer \"outils.algo\"\nécrire double_de(2)";
const TOOLS: &str = "fonction double_de(n)\n  retourner 2 * n\nfin fonction\n";

#[test]
fn they_come_and_go_as_one_types() {
    let mut editor = editing("été ← 1\nécrire \"😀\", étté, été");
    let found = editor.diagnostics();
    assert_eq!(slice(&editor.text, &found[0]["range"]), "étté");
    assert_eq!(found[0]["severity"], 1);
    assert!(each(&found, "message")[0].ends_with("aide : vouliez-vous écrire « été » ?"));
    editor.retype(MAIN, "été ← 1");
    assert_eq!(editor.diagnostics()[0]["severity"], 2);
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri(MAIN) } }),
    );
    assert_eq!(editor.diagnostics(), json!([]));
}

#[test]
fn they_are_those_of_algo_check() {
    let mut editor = editing("");
    editor.diagnostics();
    let topics: Vec<String> = files("tests/errors", "txt").iter().map(read).collect();
    for program in topics
        .iter()
        .flat_map(|topic| topic.split("\n---\n"))
        .step_by(5)
    {
        let checked = Workspace::with(program)
            .algo("check --json essai.algo", "")
            .json();
        editor.retype(MAIN, program);
        let shown = each(&editor.diagnostics(), "message");
        assert_eq!(shown.len(), list(&checked).len(), "{program}");
        for message in each(&checked, "message") {
            assert!(
                shown.iter().any(|each| each.contains(&message)),
                "{message}"
            );
        }
    }
}

#[test]
fn a_quick_fix_is_the_fix_in_the_authors_words_and_line_ends() {
    let mut editor = editing(
        "Lire x\r\nSi x > 1 Alors\r\n  Ecrire x\r\nFinSi\r\n‸Si x > 0 Alors\r\n  Ecrire x\r\n",
    );
    let actions = editor.ask("codeAction");
    assert_eq!(each(&actions, "title"), ["Ajouter « FinSi »"]);
    let fixed = edited(
        &editor.text,
        &actions[0]["edit"]["changes"][editor.uri(MAIN)],
    );
    assert_eq!(fixed, editor.text.clone() + "FinSi\r\n");
    editor.cursor = json!({ "line": 0, "character": 0 });
    assert_eq!(editor.ask("codeAction"), json!([]));
}

#[test]
fn they_follow_an_import_on_the_disk_untold() {
    let mut editor = editing(IMPORTER);
    assert!(each(&editor.diagnostics(), "message")[0].contains("impossible d'importer"));
    std::fs::write(editor.folder.path("brouillon"), TOOLS).unwrap();
    std::fs::rename(
        editor.folder.path("brouillon"),
        editor.folder.path("outils.algo"),
    )
    .unwrap();
    assert_eq!(editor.diagnostics(), json!([]));
}

#[test]
fn they_follow_an_imports_buffer_then_its_file_again() {
    let mut editor = editing_in(
        Workspace::new().and("outils.algo", TOOLS),
        &format!("\n{IMPORTER}"),
    );
    let (main, tools) = (editor.uri(MAIN), editor.uri("outils.algo"));
    assert_eq!(editor.diagnostics(), json!([]));
    editor.open("outils.algo", &TOOLS.replace("2 * n", "2 * zzz"));
    let found = editor.diagnostics_of(&main);
    assert!(each(&found, "message")[0].starts_with("outils.algo:2:17 : "));
    assert_eq!(found[0]["range"]["start"]["line"], 1);
    assert_eq!(found[0]["relatedInformation"][0]["location"]["uri"], tools);
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": tools } }),
    );
    assert_eq!(editor.diagnostics_of(&main), json!([]));
}

#[test]
fn an_import_need_not_be_saved() {
    let mut editor = Editor::start(Workspace::new(), json!({}));
    editor.open("outils.algo", TOOLS);
    editor.open(MAIN, IMPORTER);
    assert_eq!(editor.diagnostics(), json!([]));
}

#[test]
fn they_follow_the_notation_file() {
    let course = "version = 1\n[mots]\nproclamer = \"écrire\"";
    let refreshes = json!({ "workspace": { "semanticTokens": { "refreshSupport": true } } });
    let mut editor = Editor::start(Workspace::new().and("brouillon", course), refreshes);
    editor.open("cours/jeu.algo", "proclamer 1");
    let program = editor.uri("cours/jeu.algo");
    assert_eq!(list(&editor.diagnostics()).len(), 1);
    std::fs::rename(
        editor.folder.path("brouillon"),
        editor.folder.path("notation.toml"),
    )
    .unwrap();
    assert_eq!(editor.diagnostics(), json!([]));
    editor.open("notation.toml", "version = 1\nbase = \"martienne\"");
    assert!(each(&editor.diagnostics_of(&program), "message")[0].contains("notation.toml:2"));
    assert_eq!(editor.diagnostics(), json!([]));
    assert_eq!(editor.told[0]["method"], "workspace/semanticTokens/refresh");
}

#[test]
fn a_file_that_algobox_saved_is_checked_and_never_edited() {
    let saved = r#"<?xml version="1.0" encoding="UTF-8"?>
<Algo>
<item algoitem="VARIABLES" code="100#declarationsvariables"/>
<item algoitem="DEBUT_ALGORITHME" code="101#debutalgo">
<item algoitem="AFFICHER zzz" code="3#zzz#1#pasliste"/>
</item>
<item algoitem="FIN_ALGORITHME" code="102#finalgo"/>
</Algo>"#;
    let mut editor = editing(saved);
    assert!(each(&editor.diagnostics(), "message")[0].starts_with("ligne 3 dans AlgoBox : "));
    assert_eq!(editor.ask("formatting"), json!([]));
    assert!(editor.ask("semanticTokens/full").is_null() && editor.ask("rename").is_null());
}

#[test]
fn a_text_past_the_limit_says_so() {
    let mut editor = editing(&" ".repeat(9 << 20));
    assert!(each(&editor.diagnostics(), "message")[0].contains("8 Mo"));
}
