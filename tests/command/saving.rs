//! No command loses or garbles what a user wrote.

use crate::support::Workspace;

fn bytes(workspace: &Workspace, name: &str) -> Vec<u8> {
    std::fs::read(workspace.path(name)).unwrap()
}

fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn windows_1252_is_read_even_where_some_of_it_looks_like_utf8() {
    // The last three bytes of this text would be one character in UTF-8, and so would the arrow
    // with its space.
    let quoted = Workspace::with(latin("x ß\u{A0}\"«\u{A0}été\u{A0}»\"\nécrire x"));
    assert_eq!(quoted.algo("essai.algo", "").clean(), "«\u{A0}été\u{A0}»\n");
    let typed = [latin("Zoé\n"), "Léa\n".into()].concat();
    let said = Workspace::with("lire a  lire b  écrire a & b").algo("essai.algo", typed);
    assert_eq!(said.clean(), "ZoéLéa\n");
}

#[test]
fn the_book_s_games_run_from_windows_1252() {
    for name in ["allumettes-contre-pc", "allumettes-deux-joueurs"] {
        let signs = [('←', "ß"), ('≠', "¹"), ('≤', "£"), ('≥', "³"), ('…', "...")];
        let program = crate::support::read(format!("programs/{name}.algo"));
        let program = signs
            .iter()
            .fold(program, |text, (sign, old)| text.replace(*sign, old));
        let play = |bytes| Workspace::with(bytes).algo("essai.algo --seed 1", "1\n".repeat(30));
        assert_eq!(play(latin(&program)).clean(), play(program.into()).clean());
    }
}

#[test]
fn a_file_of_mixed_encodings_is_refused_and_left_as_it_is() {
    let damaged = [
        b"\xEF\xBB\xBFx<-1\n// caf\xE9\n".to_vec(),
        ["x←1\n// caf".as_bytes(), b"\xE9\n"].concat(),
        ["afficher \"été\"\n// caf".as_bytes(), b"\xE9"].concat(),
        [utf16("x<-1\n// "), vec![0x00, 0xD8, b'\n', 0]].concat(),
        b"x<-1\n// \x8D\n".to_vec(),
    ];
    for program in damaged {
        let workspace = Workspace::with(&program);
        for command in ["run", "fmt", "fmt --normalize", "check --fix"] {
            let said = workspace.algo(&format!("{command} essai.algo"), "");
            said.fails(2, "sa ligne 2");
            assert_eq!(bytes(&workspace, "essai.algo"), program);
        }
    }
    let typed = ["Zoé et L".as_bytes(), b"\xE9a\n"].concat();
    let said = Workspace::with("lire s  écrire s").algo("essai.algo", typed);
    said.fails(1, "mal encodé");
}

#[test]
#[cfg(unix)]
fn fmt_keeps_hard_links_and_the_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    let workspace = Workspace::with("x   <-   1\n").and("seul.algo", "x<-1\n");
    std::fs::hard_link(workspace.path("essai.algo"), workspace.path("lien.algo")).unwrap();
    // Only an administrator can give a file away.
    let _ = chown(workspace.path("seul.algo"), Some(12), Some(34));
    let owner = || {
        workspace
            .path("seul.algo")
            .metadata()
            .map(|file| (file.uid(), file.gid()))
            .unwrap()
    };
    let before = owner();
    workspace.algo("fmt essai.algo seul.algo", "").clean();
    assert_eq!(
        [workspace.read("lien.algo"), workspace.read("seul.algo")],
        ["x <- 1\n"; 2]
    );
    assert_eq!(owner(), before);
    assert_eq!(workspace.path("").read_dir().unwrap().count(), 3);
}

#[test]
fn appending_keeps_the_encoding() {
    let program = "ouvrir(f, \"n.txt\", \"a\")\nécrire(f, 1)\nécrire(f, \"Léa\")\nfermer(f)";
    let start = "-\n".repeat(9000) + "Zoé\n";
    for saved in [latin, utf16, |text: &str| text.as_bytes().to_vec()] {
        let workspace = Workspace::with(program).and("n.txt", saved(&start));
        workspace.algo("essai.algo", "").clean();
        assert!(bytes(&workspace, "n.txt") == saved(&format!("{start}1\nLéa\n")));
    }
    let workspace = Workspace::with(program.replace("Léa", "π")).and("n.txt", latin("Zoé\n"));
    workspace.algo("essai.algo", "").fails(1, "Windows-1252");
    assert_eq!(bytes(&workspace, "n.txt"), latin("Zoé\n1\n"));
}

#[test]
fn export_spares_programs_and_names_no_other_format() {
    let kept = "lire n\nécrire n +\nn ← 2\n";
    let workspace = Workspace::with("importer \"outils\"\nécrire 1")
        .and("outils", "constante N = 1")
        .and("b.ALGO", "")
        .and("copie.txt", kept);
    for name in ["outils", "b.ALGO", "copie.txt"] {
        workspace
            .algo(&format!("export python essai.algo -o {name}"), "")
            .fails(2, "est un programme");
    }
    assert_eq!(workspace.read("copie.txt"), kept);
    for (format, name) in [
        ("svg", "x.png"),
        ("svg", "x.PDF"),
        ("python", "x.svg"),
        ("mermaid", "x.py"),
        ("python", "neuf.algo"),
    ] {
        workspace
            .algo(&format!("export {format} essai.algo -o {name}"), "")
            .fails(2, "un autre format");
        assert!(!workspace.path(name).exists());
    }
    for format in ["python", "svg", "mermaid", "python", "python"] {
        workspace
            .algo(&format!("export {format} essai.algo -o sortie.txt"), "")
            .clean();
    }
}
