//! Definitions, references, the outline and folds.

use serde_json::{Value, json};

use crate::editor::{Editor, editing, editing_in};
use crate::support::Workspace;
use crate::text::list;

/// Each as `file:line:column`, from 1.
fn places(editor: &Editor, locations: &Value) -> String {
    let shown = list(locations).iter().map(|location| {
        let file = location["uri"]
            .as_str()
            .unwrap()
            .strip_prefix(&editor.uri(""))
            .unwrap();
        let at = |key| location["range"]["start"][key].as_u64().unwrap() + 1;
        format!(
            "{}:{}:{}",
            file.trim_end_matches(".algo"),
            at("line"),
            at("character")
        )
    });
    shown.collect::<Vec<_>>().join(" ")
}

fn found(request: &str, editor: &mut Editor) -> String {
    let locations = editor.ask(request);
    places(editor, &locations)
}

fn library() -> Workspace {
    Workspace::new()
        .and(
            "mes idées/outils.algo",
            "\r\nprocédure Été()\r\nfin\r\nété()\r\n",
        )
        .and("relais.algo", "importer \"mes idées/outils.algo\"")
        .and("loin/autre.algo", "importer \"../relais.algo\"\nETE()")
        .and(
            "étranger.algo",
            "// Sans outils.algo\nprocédure été()\nfin\nété()",
        )
}

#[test]
fn a_definition_is_the_declaration_or_the_first_value() {
    let defined = |text| found("definition", &mut editing(text));
    assert_eq!(
        defined("écrire 1\nété ← 1\nété ← 2\nécrire ETE‸"),
        "essai:2:1"
    );
    assert_eq!(
        defined("n : entier\nprocédure p(n)\n  écrire ‸n\nfin"),
        "essai:2:13"
    );
    assert_eq!(
        defined("fonction f(n) : entier\n  ‸f ← n\nfin"),
        "essai:1:10"
    );
    assert_eq!(
        defined("type C = (rouge, noir)\nécrire no‸ir"),
        "essai:1:18"
    );
    assert_eq!(defined("total ← 1\nsi (to‸tal + alors"), "essai:1:1");
    assert_eq!(defined("écrire ab‸s(1)"), "");
}

#[test]
fn a_name_means_on_a_faulty_line_what_it_means_on_a_right_one() {
    for line in ["écrire n + ‸N", "écrire (n + ‸N +"] {
        let text = format!("N : entier\nprocédure p(n)\n  {line}\nfin");
        assert_eq!(found("definition", &mut editing(&text)), "essai:1:1");
    }
}

#[test]
fn a_definition_may_be_in_an_import_and_an_import_leads_to_its_file() {
    let mut editor = editing_in(library(), "importer \"relais.algo\"\net‸e()");
    assert_eq!(
        found("definition", &mut editor),
        "mes%20id%C3%A9es/outils:2:11"
    );
    editor.cursor = json!({ "line": 0, "character": 12 });
    assert_eq!(found("definition", &mut editor), "relais:1:1");
}

#[test]
fn references_reach_every_importer_even_if_it_is_closed() {
    let mut editor = editing_in(library(), "importer \"relais.algo\"\net‸e()");
    let tools = "mes%20id%C3%A9es/outils";
    assert_eq!(
        found("references", &mut editor),
        format!("essai:2:1 loin/autre:2:1 {tools}:2:11 {tools}:4:1")
    );
    let uses = editor.ask_with(
        "references",
        json!({ "context": { "includeDeclaration": false } }),
    );
    assert_eq!(
        places(&editor, &uses.unwrap()),
        format!("essai:2:1 loin/autre:2:1 {tools}:4:1")
    );
}

#[test]
fn a_name_is_highlighted_in_its_own_scope() {
    let mut editor = editing("n ← 1\nprocédure p(n)\n  écrire ‸n, N\nfin\np(n)");
    let all = editor.ask("documentHighlight");
    let lines: Vec<&Value> = list(&all)
        .iter()
        .map(|each| &each["range"]["start"]["line"])
        .collect();
    assert_eq!(lines, [1, 2, 2]);
}

const NESTED: &str = "// Un
// jeu.
constante N = 3
type Point = enregistrement
  x : réel
fin enregistrement
fonction f(a)
variables
  b : entier
début
  si a > 0 alors
    b ← 1
  sinon
    b ← 2
  fsi
  retourner b
fin
total ← f(N)
tant que total >
  écrire total
";

#[test]
fn the_outline_holds_what_each_definition_holds() {
    fn shown(symbols: &Value) -> String {
        let each = list(symbols).iter().map(|symbol| {
            let line = |end| &symbol["range"][end]["line"];
            let name = symbol["name"].as_str().unwrap();
            format!(
                "{name} {}-{} [{}]",
                line("start"),
                line("end"),
                shown(&symbol["children"])
            )
        });
        each.collect::<Vec<_>>().join(", ").replace(" []", "")
    }
    assert_eq!(
        shown(&editing(NESTED).ask("documentSymbol")),
        "N 2-2, Point 3-5 [x 4-4], f 6-16 [a 6-6, b 8-8], total 17-17"
    );
}

#[test]
fn comments_routines_and_branches_fold() {
    let folds = editing(NESTED).ask("foldingRange");
    let lines = list(&folds)
        .iter()
        .map(|fold| format!("{}-{}", fold["startLine"], fold["endLine"]));
    assert_eq!(
        lines.collect::<Vec<_>>().join(" "),
        "0-1 3-4 6-15 7-8 9-15 10-11 12-13 18-19"
    );
    assert_eq!(folds[0]["kind"], "comment");
}
