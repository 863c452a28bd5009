//! What an installed command offers without its sources: the examples, and completions.

use crate::support::{Workspace, files, project};

#[test]
fn the_examples_are_listed_with_what_they_are() {
    let list = Workspace::new().algo("exemples", "").clean();
    assert_eq!(
        list.matches(".algo ").count(),
        files("programs", "algo").len()
    );
    let line = list
        .lines()
        .find(|line| line.starts_with("cours/hanoi.algo "));
    assert!(line.unwrap().ends_with("  Les tours de Hanoï"), "{list}");
}

#[test]
fn the_examples_are_written_whole_and_play() {
    let workspace = Workspace::new();
    let said = workspace.shell("algo exemples 'mes jeux/2026'").clean();
    let same = format!(
        "diff -r '{}' 'mes jeux/2026'",
        project("programs").display()
    );
    workspace.shell(&same).clean();
    let (_, command) = said.split_once("Pour jouer : ").unwrap();
    let game = workspace
        .shell(&format!("yes 1 | {}", command.trim()))
        .clean();
    assert!(game.contains("Le PC enlève"), "{game}");
}

#[test]
fn the_examples_replace_nothing() {
    let workspace = Workspace::new()
        .and("jeux/trio.algo", "à moi")
        .and("fichier", "");
    workspace
        .shell("ln -s ../ailleurs jeux/allumettes-contre-pc.algo")
        .clean();
    let first = workspace.algo("exemples jeux", "").clean();
    assert!(
        first.contains("jeux/trio.algo est laissé tel quel") && first.contains(", et 2 déjà là"),
        "{first}"
    );
    assert!(
        workspace
            .algo("exemples jeux", "")
            .clean()
            .contains("0 fichier écrit")
    );
    assert_eq!(workspace.read("jeux/trio.algo"), "à moi");
    assert!(!workspace.path("ailleurs").exists());
    workspace
        .algo("exemples fichier", "")
        .fails(2, "c'est un fichier, et non un dossier");
}

#[test]
fn a_file_named_like_a_command_does_not_hide_it() {
    let workspace = Workspace::new().and("exemples", "écrire 6 * 7");
    assert!(workspace.algo("exemples", "").clean().contains("trio.algo"));
    assert_eq!(workspace.algo("run exemples", "").clean(), "42\n");
}

#[test]
fn each_shell_gets_its_completions() {
    let workspace = Workspace::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = workspace.algo(&format!("completions {shell}"), "").clean();
        assert!(
            ["aide", "exemples", "max-steps"]
                .iter()
                .all(|word| script.contains(word))
        );
    }
    workspace
        .algo("completions cmd", "")
        .fails(2, "choisissez parmi bash");
    let for_zsh = workspace.algo("completions zsh", "").clean();
    assert!(for_zsh.contains("{_algo_commands; _files}") && for_zsh.contains("case $line[1]"));
    let tab = "source <(algo completions bash); COMP_WORDS=(algo check --ex); COMP_CWORD=2; _algo algo --ex check; echo ${COMPREPLY[*]}";
    assert_eq!(
        workspace.shell(&format!("bash -c '{tab}'")).clean(),
        "--explain\n"
    );
}
