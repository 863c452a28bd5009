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

#[test]
fn an_imported_routine_keeps_its_own_names() {
    let tools = "entier appels
procédure demander_un(var k) lire k fin procédure
fonction travail(x)
  n ← max(x, 1)  vus[1] ← n  demander_un(choix)  rouge ← 0
  appels ← appels + 1  total ← total + 1
  retourner N + vus[1] + choix + rouge
fin fonction
pause ← 1";
    let program = "importer \"outils.algo\"
type Couleur = (rouge, vert)
fonction max(t) retourner 0 fin fonction
entier N, choix, total
N ← 16  choix ← 0  total ← 0  appels ← 0  vus[1] ← 9
écrire travail(2), N, choix, total, appels, vus
pause";
    let said = Workspace::with(program)
        .and("outils.algo", tools)
        .algo("essai.algo", "5\n");
    assert_eq!(said.clean(), "9 16 0 1 1[9]\n");
}

#[test]
fn digits_grouped_by_no_break_spaces_are_one_number() {
    let typed = "1\u{202F}234,5\n-1\u{A0}000\u{A0}000 3\u{A0}5\n";
    assert_eq!(
        run(
            "lire a\nlire b, c, d\nécrire 1 * a, 1 * b, 1 * c, 1 * d",
            typed
        )
        .clean(),
        "1234.5 -1000000 3 5\n"
    );
}

#[test]
fn an_update_follows_a_pointer_of_no_declared_type_once() {
    let program = "type C = enregistrement x : entier fin
procédure p(var q, autre) q.x += avancer(q, autre) fin procédure
fonction avancer(var q, autre) q ← autre  retourner 10 fin fonction
a ← nouveau C  b ← nouveau C  a^.x ← 1  b^.x ← 2  c ← a
p(c, b)
r, s : C
r.x ← 1  s.x ← 2
p(r, s)
écrire a^.x, b^.x, r.x";
    assert_eq!(run(program, "").clean(), "11 2 11\n");
}
