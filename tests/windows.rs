//! The main commands on Windows, and what only Windows needs. `.ci/windows` runs them under Wine.

#![cfg(windows)]

#[path = "support/mod.rs"]
pub mod support;

use std::os::windows::process::CommandExt;

use support::{Said, Workspace, talk};

fn with_examples() -> Workspace {
    let workspace = Workspace::new();
    workspace.algo("exemples élève", "").clean();
    workspace
}

fn in_cmd(workspace: &Workspace, line: &str) -> Said {
    talk(workspace.command("cmd").arg("/c").raw_arg(line), "")
}

#[test]
fn each_main_command_works_on_the_examples() {
    let workspace = with_examples();
    let moves = "1\r\n".repeat(20);
    let expected = [
        (r"élève\allumettes-contre-pc.algo --seed 1", "PC"),
        (r"élève/jeux/allumettes.algo --pc 2", "gagn"),
        (r"élève\variantes\misere.algo --seed 1", "PC"),
        (r"élève\cours\mots.algo", "allumette"),
        (r"solve élève\jeux\morpion.algo", "nul"),
        (
            r"simulate élève\jeux\morpion.algo --games 200 --seed 1",
            "200",
        ),
        (
            r"explore élève\allumettes-contre-pc.algo --inputs 1..3",
            "états",
        ),
        (r"trace élève\exercices\pgcd.algo", "pgcd"),
        (
            r"test élève\exercices\pgcd.toml élève\exercices\pgcd.algo",
            "pgcd.algo",
        ),
        (r"export python élève\cours\mots.algo", "def "),
        (r"export svg élève\cours\hanoi.algo", "</svg>"),
        ("completions powershell", "Register-ArgumentCompleter"),
        ("aide pour", "Exemple"),
    ];
    for (arguments, shown) in expected {
        let Said { code, out, err } = workspace.algo(arguments, &moves);
        assert_eq!(code, Some(0), "{arguments}: {err}");
        assert!(
            out.contains(shown) && !out.contains(r"\\?\"),
            "{arguments}: {out}"
        );
    }
    assert_eq!(workspace.algo("", "n ← 6\r\nn * 7\r\n").clean(), "42\n");
    let debugged = workspace.algo(
        r"debug élève\exercices\pgcd.algo",
        "continuer\r\n12\r\n18\r\n",
    );
    assert!(
        debugged.code == Some(0) && debugged.out.contains('6'),
        "{debugged:?}"
    );
}

#[test]
fn formatting_and_fixing_rewrite_a_file_as_it_was_saved() {
    let workspace = Workspace::with(b"si 1<2 alors\r\n\xe9crir 1\r\nfsi\r\n");
    for command in ["check --fix", "fmt"] {
        assert_eq!(
            workspace.algo(&format!("{command} essai.algo"), "").code,
            Some(0)
        );
    }
    let saved = std::fs::read(workspace.path("essai.algo")).unwrap();
    assert_eq!(saved, b"si 1 < 2 alors\r\n  \xe9crire 1\r\nfsi\r\n");
}

#[test]
fn wildcards_are_expanded_in_lists_of_files_only() {
    let workspace = Workspace::new()
        .and("tp [1]/a.algo", "écrire x")
        .and("tp [1]/B.ALGO", "écrire y")
        .and("2x3", "");
    in_cmd(&workspace, r#"algo check "tp [1]\*.algo""#).fails(2, "2 erreurs");
    workspace
        .algo("fmt *.algo", "")
        .fails(2, "aucun fichier ne correspond à « *.algo »");
    assert_eq!(workspace.algo("-e écrire(2*3)", "").clean(), "6\n");
    let marks = with_examples()
        .algo(r"test élève\exercices\pgcd.toml élève\exercices\*.algo", "")
        .out;
    assert!(
        marks.contains("moyenne.algo") && marks.contains("pgcd.algo"),
        "{marks}"
    );
}

#[test]
fn a_replay_command_replays_in_cmd() {
    let program = "lire mot\nlire n\nsi mot = \"a & b\" et RANDOM(2) + RANDOM(2) = 2 et n = -1 alors écrire 1 / (n + 1) fsi";
    let workspace = Workspace::new().and("mon jeu.algo", program);
    let report = in_cmd(
        &workspace,
        r#"algo explore "mon jeu.algo" --inputs "a & b,-1" --json"#,
    )
    .json();
    let command = report["errors"][0]["command"].as_str().unwrap();
    assert_eq!(
        command,
        r#"algo run "mon jeu.algo" --draws "1,1" --typed "a & b" --typed -1"#
    );
    in_cmd(&workspace, command).fails(1, "division par zéro");
}

#[test]
fn recursion_goes_as_deep_as_elsewhere_and_no_deeper() {
    let routine = "fonction f(n)\nsi n = 0 alors retourner 0 fsi\nretourner 1 + f(n - 1)\nfin\n";
    let run = |depth| support::run(&format!("{routine}écrire f({depth})"), "");
    assert_eq!(run(150_000).clean(), "150000\n");
    run(-1).fails(1, "appels");
}

#[test]
fn a_program_keeps_to_its_folder_and_messages_show_plain_paths() {
    let workspace = Workspace::new()
        .and("secret.txt", "1")
        .and("jeu/a.algo", "ouvrir(f, \"../secret.txt\", \"r\")");
    workspace.algo(r"jeu\a.algo", "").fails(1, "--allow-dir");
    let said = workspace
        .and("notation.toml", "version = 1\nbase = 3")
        .algo(r"check jeu\a.algo", "");
    assert!(
        said.err.contains("notation.toml:2") && !said.err.contains(r"\\?\"),
        "{said:?}"
    );
}
