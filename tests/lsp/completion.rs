//! Completion.

use serde_json::json;

use crate::editor::{Editor, MAIN, editing, editing_in};
use crate::support::Workspace;
use crate::text::{each, edited, list};

const BLOCK: u64 = 15;

fn offered(text: &str) -> Vec<String> {
    each(&editing(text).ask("completion")["items"], "label")
}

/// The text with each block that is offered.
fn with_blocks(text: &str) -> Vec<String> {
    let mut editor = editing(text);
    let answer = editor.ask("completion");
    let blocks = list(&answer["items"])
        .iter()
        .filter(|item| item["kind"] == BLOCK);
    blocks
        .map(|item| edited(&editor.text, &json!([item["textEdit"]])))
        .collect()
}

#[test]
fn names_are_those_of_the_scope() {
    let routines = "procédure zp(za)\n  zb ← 1\n  ICI\nfin\nprocédure zq(zc)\nfin\nzd ← 1\n";
    assert_eq!(
        offered(&routines.replace("ICI", "écrire z‸")),
        ["za", "zb", "zp", "zq", "zd"]
    );
    assert_eq!(
        offered(&(routines.replace("ICI", "") + "écrire z‸")),
        ["zp", "zq", "zd"]
    );
}

#[test]
fn names_are_known_in_blocks_that_are_still_open() {
    assert_eq!(
        offered("procédure p(zèbre)\n  tanque zèbre > 0\n    si (ZE‸"),
        ["zèbre"]
    );
}

#[test]
fn imported_names_are_offered() {
    let folder = Workspace::new().and("outils.algo", "constante ZMAX = 9\nzlocal ← 1");
    let mut editor = editing_in(folder, "importer \"outils.algo\"\nécrire z‸");
    assert_eq!(each(&editor.ask("completion")["items"], "label"), ["ZMAX"]);
}

#[test]
fn fields_are_those_of_the_record() {
    let types = "type Point = enregistrement x, y : réel fin\n\
        type Cellule = enregistrement lieu : Point ; suivante : ^Cellule fin\n\
        c : Cellule\nt : tableau[1..3] de Cellule\nlibre ← Point(1, 2)\n";
    let after = |line: &str| offered(&format!("{types}{line}")).join(" ");
    assert_eq!(after("écrire c.‸"), "lieu suivante");
    assert_eq!(after("si t[1 + 1].suivante^.lieu.‸ > 0 alors"), "x y");
    assert_eq!(after("écrire 2 * c.suivante->S‸"), "suivante");
    assert_eq!(after("libre.‸"), "x y");
    assert_eq!(after("procédure p(q)\nécrire q.‸"), "x y lieu suivante");
    assert_eq!(after("écrire 3.‸"), "");
}

#[test]
fn nothing_is_offered_in_a_text_or_a_comment() {
    for text in ["écrire \"s‸\"", "écrire \"s‸", "// s‸", "x ← 1.‸"] {
        assert_eq!(offered(text), [""; 0], "{text}");
    }
}

#[test]
fn a_word_is_found_without_its_accent_and_has_the_authors_spelling() {
    let mut editor = editing("ecr‸");
    let first = &editor.ask("completion")["items"][0];
    assert_eq!(
        (&first["label"], &first["filterText"]),
        (&json!("écrire"), &json!("ecrire"))
    );
    assert!(offered("AFFICHER 1\nta‸").contains(&"TANT QUE".to_owned()));
    assert!(offered("Afficher 1\naff‸").contains(&"Afficher".to_owned()));
    assert!(offered("notation tunisie\nx ← convc‸").contains(&"convch".to_owned()));
}

#[test]
fn a_block_is_written_like_the_others() {
    let capitals = "POUR k ALLANT_DE 1 A 3 FAIRE\n  AFFICHER k\nFIN_POUR\n";
    assert_eq!(
        with_blocks(&format!("{capitals}  pou‸")),
        [format!(
            "{capitals}  POUR i ALLANT_DE 1 A n FAIRE\n    \n  FIN_POUR"
        )]
    );
    assert_eq!(
        with_blocks(&format!("{capitals}tan‸")),
        [format!(
            "{capitals}TANT QUE condition FAIRE\n  \nFIN_TANT_QUE"
        )]
    );
    assert!(offered("Lire n\npou‸").contains(&"Pour … de … à … Faire … Fpour".to_owned()));
    let colons = "si 1 < 2 :\n  écrire 1\n";
    assert_eq!(
        with_blocks(&format!("{colons}tan‸")),
        [format!("{colons}tant que condition :\n  ")]
    );
    assert_eq!(with_blocks("x ← s‸"), [""; 0]);
}

#[test]
fn every_block_is_accepted_in_every_style() {
    let styles = [
        "",
        "Pour k ← 1 à 3\n  Ecrire k\nFinPour\n",
        "pour k de 1 à 3 :\n  écrire k\n",
        "pour k dans [1..3] faire\n  écrire k\nfpour\n",
        "si (n > 0) {\n  écrire n\n}\n",
    ];
    for style in styles {
        let programs = with_blocks(&format!("n ← 1\ncondition ← vrai\n{style}‸"));
        assert_eq!(programs.len(), 8);
        for program in programs {
            let filled = program.split('\n').map(|line| match line.trim() {
                "" => format!("{line}écrire n\n"),
                _ => format!("{line}\n"),
            });
            let said = Workspace::with(filled.collect::<String>()).algo("check essai.algo", "");
            assert_eq!(said.code, Some(0), "{program}\n{}", said.err);
        }
    }
}

#[test]
fn a_block_has_blanks_where_the_editor_can_fill_them() {
    let snippets = json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
    let mut editor = Editor::start(Workspace::new(), snippets);
    editor.open(MAIN, "si‸");
    let first = &editor.ask("completion")["items"][0];
    assert_eq!(first["label"], "si … alors … fsi");
    assert_eq!(
        first["textEdit"]["newText"],
        "si ${1:condition} alors\n\t$2\nfsi"
    );
}
