//! Programs and their files: encodings, imports and data.

use crate::support::{Workspace, run};

/// The same text in each ordinary encoding and with each line end.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let texts = [
        format!("\u{FEFF}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('é', "e\u{301}"),
        text.replace('\n', "\u{200B}\n"),
        text.trim_end().to_owned(),
    ];
    let latin = text.chars().map(|c| u8::try_from(c).unwrap()).collect();
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([latin, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn programs_and_inputs_are_read_however_they_were_saved() {
    let (program, input) = (
        "entier n\nlire\u{A0}n\nlire thé\nn ß n + 1\nécrire n, thé, longueur(thé), \"é\"\n",
        "4\nété\n",
    );
    for saved in as_saved(program) {
        assert_eq!(
            Workspace::with(saved).algo("essai.algo", input).clean(),
            "5été3é\n"
        );
    }
    for saved in as_saved(input) {
        assert_eq!(
            Workspace::with(program).algo("essai.algo", saved).clean(),
            "5été3é\n"
        );
    }
}

#[test]
fn the_signs_of_the_symbol_font_are_understood() {
    let program = "k\u{F0DF}1 k\u{F0AC}k+1 écrire k\u{F0A3}2, k\u{F0B3}3, k\u{F0B9}2\nRépéter k−− Jusqu’à k=0 écrire k";
    assert_eq!(run(program, "").clean(), "vraifauxfaux\n0\n");
}

#[test]
fn a_binary_file_is_named_for_what_it_is() {
    Workspace::with(b"%PDF-1.4\n")
        .algo("essai.algo", "")
        .fails(2, "un document PDF");
    Workspace::with(b"PK\x03\x04....")
        .algo("check essai.algo", "")
        .fails(2, "un document Word");
    Workspace::with([0, 1, 0, 0, 2, 3])
        .algo("fmt essai.algo", "")
        .fails(2, "un fichier binaire");
}

#[test]
fn an_import_is_relative_to_its_importer_and_loaded_once() {
    let workspace = Workspace::with("importer \"lib/a.algo\"\nimporter \"lib/b.algo\"\np : Point\np.x ← K\nécrire double(p.x), inverse(0)")
        .and("lib/a.algo", "importer \"b.algo\"\nfonction double(n) retourner 2 * n fin fonction\nécrire \"pas ici\"")
        .and("lib/b.algo", "constante K = 4\ntype Point = enregistrement x : entier fin\nfonction inverse(n) retourner 1 / n fin fonction");
    let said = workspace.algo("essai.algo", "");
    said.fails(1, "lib/b.algo:3:31");
    assert_eq!(said.out, "");
    let workspace = workspace.and("essai.algo", "importer \"lib/a.algo\"\nécrire double(K)");
    assert_eq!(workspace.algo("essai.algo", "").clean(), "8\n");
    let workspace = workspace.and("lib/b.algo", "importer \"a.algo\"");
    workspace
        .algo("essai.algo", "")
        .fails(2, "lib/a.algo → lib/b.algo → lib/a.algo");
    workspace
        .and("essai.algo", "importer \"absent.algo\"")
        .algo("essai.algo", "")
        .fails(2, "n'existe pas");
}

#[test]
fn files_stay_in_the_folder_and_are_saved_after_an_error() {
    let workspace = Workspace::new()
        .and(
            "jeu/essai.algo",
            "lire nom\nouvrir(f, nom, \"w\")\nécrire(f, \"gardé\")\nécrire 1 / 0",
        )
        .and("ailleurs/vide", "");
    workspace
        .algo("jeu/essai.algo", "ici.txt")
        .fails(1, "division par zéro");
    assert_eq!(workspace.read("jeu/ici.txt"), "gardé\n");
    workspace.shell("ln -s ../ailleurs jeu/lien").clean();
    for outside in ["../ailleurs/x.txt", "lien/x.txt"] {
        workspace
            .algo("jeu/essai.algo", outside)
            .fails(1, "--allow-dir");
        assert!(!workspace.path("ailleurs/x.txt").exists());
    }
    workspace
        .algo("jeu/essai.algo --allow-dir ailleurs", "lien/x.txt")
        .fails(1, "division par zéro");
    assert_eq!(workspace.read("ailleurs/x.txt"), "gardé\n");
}
