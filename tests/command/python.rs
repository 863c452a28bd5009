//! `algo export python`.

use crate::support::{Workspace, talk};

#[test]
fn it_reads_as_a_teacher_would_write_it() {
    let program = "Type P = enregistrement x : entier fin\n// Le double.\nfonction f(n : entier) : entier retourner 2 * n fin fonction\n\
        entier n\nlire n // au clavier\npour i de 1 à n faire écrire \"f : \", f(i) fpour\npour j de 1 à n faire fpour\nécrire j";
    insta::assert_snapshot!(
        Workspace::with(program)
            .algo("export python essai.algo", "")
            .clean()
    );
}

#[test]
fn what_cannot_be_translated_is_refused_with_its_place() {
    let workspace = Workspace::with("p : ^entier\nnouveau(p)\nécrire p");
    workspace
        .algo("export python essai.algo -o sortie.py", "")
        .fails(2, "essai.algo:3:8");
    assert!(!workspace.path("sortie.py").exists());
    workspace
        .algo("export svg essai.algo -o essai.algo", "")
        .fails(2, "le programme lui-même");
}

#[test]
fn texts_and_comments_stay_text() {
    let program = "// coding: rot13\n/* a\nprint(1) */\nécrire \"\\\"); print({1}) #\\\\\", 1 & \"'''\" // \\";
    let workspace = Workspace::with(program);
    workspace
        .algo("export python essai.algo -o essai.py", "")
        .clean();
    let theirs = talk(workspace.command("python3").arg("essai.py"), "");
    assert_eq!(theirs.clean(), workspace.algo("essai.algo", "").clean());
}
