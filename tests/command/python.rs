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

/// Each program must print the same in Python, whose text has the first piece and not the second.
fn assert_plain(programs: &[(&str, &str, &str, &str)]) {
    for (program, input, wanted, unwanted) in programs {
        let workspace = Workspace::with(program);
        assert_same(&workspace, input.as_bytes());
        let python = workspace.read("essai.py");
        assert!(
            python.contains(wanted) && !python.contains(unwanted),
            "{python}"
        );
    }
}

#[test]
fn arrays_are_lists_where_nothing_tells_the_difference() {
    const FILLED: &str = "lire n\npour i de 1 à n faire lire t[i] fpour\n";
    assert_plain(&[
        (
            &format!(
                "{FILLED}m ← 0\npour chaque x dans t faire si x > m alors m ← x fsi fpour\nécrire m, t"
            ),
            "3\n4\n9,5\n2\n",
            "t.append(",
            "class ",
        ),
        (
            &format!("{FILLED}t[n + 2] ← 1\nécrire t[1] * t[n + 2]"),
            "1\n4\n",
            "t = {}",
            "class ",
        ),
        (
            &format!("{FILLED}t[n + 2] ← 1\nécrire longueur(t)"),
            "1\n4\n",
            "class Tableau",
            ".append(",
        ),
        (
            "pour k de 1 à 2 faire pour i de 1 à 2 faire t[i] ← k fpour fpour\nécrire t",
            "",
            "class Tableau",
            ".append(",
        ),
        (
            "t : tableau[1..3] de entier\nt[3] ← 6 / 3\nécrire t[3], longueur(t)",
            "",
            "[None] * 4",
            "class ",
        ),
        (
            "g : tableau[2, 3] de entier\ng[0, 0] ← 1\ng[1, 0] ← 2\nécrire g[0, 0], longueur(g[1])",
            "",
            "for _ in range(3)",
            "class ",
        ),
        (
            "Tableau t() en entier\nredim t(2)\nt(1) ← 5\nredim t(4)\nt(4) ← 1\nécrire t(1) + t(4)",
            "",
            "t = {}",
            "class ",
        ),
        (
            "g[1][2] ← 3\ng[2][2] ← 4\nécrire g[1][2]",
            "",
            "defaultdict(dict)",
            "class ",
        ),
        (
            "t : tableau[1..2] de entier\nt[1] ← 1\nt[2] ← 2\nécrire t",
            "",
            "class Tableau",
            "[None]",
        ),
    ]);
}

#[test]
fn a_list_fills_the_cells_of_a_declared_array() {
    assert_plain(&[
        (
            "indices depuis 0\nt : tableau[5] de réel\nt ← [4, 2]\nécrire t[0] / 8, t[1]",
            "",
            "t[0:2] = [4.0, 2.0]",
            "class ",
        ),
        (
            "t : tableau[1..3] de entier\nt ← [4, 2, 7]\nécrire t[1], t[3]",
            "",
            "t[1:4] = [4, 2, 7]",
            "class ",
        ),
        (
            "indices depuis 1\nt : tableau[2] de entier\nt ← [4, 2]\nécrire t[1], t[2]",
            "",
            "t[1:3] = [4, 2]",
            "class ",
        ),
        (
            "t : tableau[1..3] de entier\nt ← [4, 2, 7]\nécrire t",
            "",
            "class Tableau",
            "t[1:4]",
        ),
        (
            "lire a\nsi a = 1 alors\n  t : tableau[1..3] de entier\nsinon\n  t : tableau[0..3] de entier\nfsi\nt ← [4, 2]\nécrire t[1]",
            "1\n",
            "class Tableau",
            "t[0:2]",
        ),
    ]);
}

#[test]
fn an_input_is_a_number_only_if_it_is_used_as_one() {
    assert_plain(&[
        (
            "s ← 0\nlire x\ns ← s + x\nécrire s / 2",
            "3\n",
            "nombre_lu(input())",
            "additionner",
        ),
        (
            "lire a, b\nsi a < b alors écrire a sinon écrire b fsi",
            "pomme\npoire\n",
            "if a < b:",
            "comparer",
        ),
        (
            "lire a, b\nécrire a + b",
            "por\nte\n",
            "additionner",
            "comparer",
        ),
        (
            "lire a\nb ← 1\nb ← \"1\" & \"2\"\nécrire a = b",
            "12\n",
            "comparer",
            "additionner",
        ),
        (
            "procédure p(v) écrire v fin procédure\nlire nom, n\np(nom)\np(n * 2)",
            "Zoé\n2\n",
            "nom = input()",
            "comparer",
        ),
    ]);
}

#[test]
fn operators_are_pythons_where_they_agree() {
    assert_plain(&[
        (
            "pour d de 1 à 3 faire écrire -7 div d, -7 mod (d + 1) fpour",
            "",
            "-7 // d",
            "abs(",
        ),
        (
            "pour d de -2 à -1 faire écrire -7 div d fpour",
            "",
            "division_euclidienne",
            "// d",
        ),
        (
            "x : réel\nx ← 0\nécrire -x, \" \", x + 1 / 3, \" \", x = 0",
            "",
            ":.12g}",
            "en_texte",
        ),
    ]);
}
