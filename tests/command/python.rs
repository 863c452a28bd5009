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

/// With the encoding that Windows gives a pipe or a file.
fn assert_same(workspace: &Workspace, input: &[u8]) -> String {
    workspace
        .algo("export python essai.algo -o essai.py", "")
        .clean();
    let mut python = workspace.command("python3");
    python
        .env_remove("PYTHONUTF8")
        .env("PYTHONIOENCODING", "cp1252");
    let ours = workspace.algo("essai.algo", input).clean();
    assert_eq!(talk(python.arg("essai.py"), input).clean(), ours);
    ours
}

#[test]
fn a_redirected_output_takes_any_character() {
    assert_eq!(
        assert_same(&Workspace::with("écrire \"é ≤ ♠\""), b""),
        "é ≤ ♠\n"
    );
}

#[test]
fn input_and_files_are_decoded_as_algo_does() {
    let program = "a, b : chaîne\nlire a\nouvrir(f, \"mots.txt\", \"r\")\nlire(f, b)\nfermer(f)\nécrire a, longueur(a), b, longueur(b)";
    let encodings: [&[u8]; 3] = [
        "été €\n".as_bytes(),
        "\u{feff}été €\r\n".as_bytes(),
        b"\xe9t\xe9 \x80\r\n",
    ];
    for bytes in encodings {
        let workspace = Workspace::with(program).and("mots.txt", bytes);
        assert_eq!(assert_same(&workspace, bytes), "été €5été €5\n");
    }
}

#[test]
fn an_integer_may_grow_past_the_digits_that_cpython_prints() {
    for growth in ["n ← n * 10", "n ← n + n + n + n + n + n + n + n + n + n"] {
        let program = format!("n ← 1\npour i de 1 à 5000 faire {growth} fpour\nécrire n");
        assert_eq!(assert_same(&Workspace::with(program), b"").len(), 5002);
    }
}

#[test]
fn a_shared_parameter_converts_as_its_place_does() {
    let program = "procédure poser(var a)\na ← 6 / 2 * 1.0\nfin procédure\n\
        n : entier\nx : réel\nposer(n)\nposer(x)\nécrire n * 10^13, x * 10^13";
    assert_eq!(
        assert_same(&Workspace::with(program), b""),
        "30000000000000 3e+13\n"
    );
}

#[test]
fn an_imported_routine_that_nothing_calls_is_left_out() {
    let tools = "fonction triple(n) retourner 3 * n fin fonction\n\
        procédure montrer()\np : ^entier\nnouveau(p)\nécrire p\nfin procédure";
    let workspace =
        Workspace::with("importer \"outils.algo\"\nécrire triple(2)").and("outils.algo", tools);
    assert_eq!(assert_same(&workspace, b""), "6\n");
    assert!(!workspace.read("essai.py").contains("montrer"));
}

#[test]
fn a_number_may_follow_a_byte_order_mark() {
    let workspace = Workspace::with("entier n\nlire n\nécrire n + 1");
    assert_eq!(assert_same(&workspace, "\u{feff}4\r\n".as_bytes()), "5\n");
}
