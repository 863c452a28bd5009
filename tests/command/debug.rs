//! `algo debug`, on piped commands. The program's input comes through the same pipe.

use crate::support::{Said, Workspace};

const PROGRAM: &str = "fonction f(n)\n  m ← n * 2\n  retourner m\nfin fonction\ns ← 0\npour i de 1 à 5 faire\n  s ← s + f(i)\nfpour\nécrire s";

fn debug(program: &str, commands: &str) -> Said {
    Workspace::with(program).algo("debug essai.algo", commands.replace("; ", "\n"))
}

fn stops(said: &Said) -> Vec<usize> {
    said.err
        .lines()
        .filter_map(|line| {
            line.strip_prefix('→')?
                .split('│')
                .next()?
                .trim()
                .parse()
                .ok()
        })
        .collect()
}

#[test]
fn it_steps_into_over_and_out() {
    assert_eq!(
        stops(&debug(PROGRAM, "pas; ; ; sortir; suivant; n; reculer; r 2")),
        [5, 6, 7, 2, 6, 7, 6, 3, 7]
    );
}

#[test]
fn breakpoints_conditions_and_watches() {
    let said = debug(
        PROGRAM,
        "arrêt 3 si n = 3; continuer; afficher m + s; pile; vars; enlever 1; surveiller s; c; enlever 2; c; s",
    );
    for part in [
        "m + s = 12",
        "f(3), ligne 3\n  programme principal, ligne 7",
        "  i = 3",
        "« s » passe de 6 à 12.",
        "est terminé",
    ] {
        assert!(said.err.contains(part), "{part}: {}", said.err);
    }
    assert_eq!(
        (stops(&said), said.out.as_str(), said.code),
        (vec![5, 3, 6], "30\n", Some(0))
    );
}

#[test]
fn going_back_neither_asks_nor_writes_again() {
    let workspace = Workspace::with(
        "lire x\nd ← RANDOM(10^9)\nouvrir(f, \"journal\", \"a\")\nécrire(f, x)\nécrire x, d\nécrire \"fin\"",
    );
    let said = workspace.algo(
        "debug essai.algo",
        "pas 5\n7\nafficher d\nrecommencer\nafficher x\ncontinuer\nafficher d\n",
    );
    let values: Vec<&str> = said
        .err
        .lines()
        .filter_map(|line| line.strip_prefix("d = "))
        .collect();
    assert_eq!(
        (said.out.as_str(), values[0]),
        (format!("7 {}\nfin\n", values[1]).as_str(), values[1])
    );
    assert!(said.err.contains("« x » n'a pas encore de valeur"));
    assert_eq!(workspace.read("journal"), "7\n");
}

#[test]
fn it_stops_on_an_error_with_the_variables_there() {
    let said = debug(
        "fonction f(n) retourner 1 / n fin fonction\nécrire f(0)",
        "c; afficher n; pas; reculer",
    );
    said.fails(0, "division par zéro");
    assert!(
        said.err
            .contains("n = 0\nLe programme ne peut plus avancer"),
        "{}",
        said.err
    );
    assert_eq!(debug("écrire 1 / 0", "c").code, Some(1));
}

#[test]
fn an_expression_changes_nothing_and_a_wrong_command_is_explained() {
    let said = debug(
        "entier n\nfonction plus() n ← n + 1  retourner n fin fonction\nn ← 1\nécrire n",
        "pas; plus(); contiuer; arrêt 99; arrêt x; n = 1; c",
    );
    assert_eq!(said.out, "1\n");
    for part in [
        "plus() = 2",
        "vouliez-vous « continuer »",
        "rien à exécuter",
        "numéro de ligne",
        "n = 1 = vrai",
    ] {
        assert!(said.err.contains(part), "{part}: {}", said.err);
    }
}

#[test]
fn a_variable_can_be_set() {
    assert_eq!(debug(PROGRAM, "pas; s <- 100; c").out, "130\n");
    assert_eq!(debug(PROGRAM, "pas 3; changer n = 11; c").out, "50\n");
    assert_eq!(debug(PROGRAM, "pas 2; i ← 5; c").out, "10\n");
    assert_eq!(debug(PROGRAM, "pas; s = 100; c").out, "30\n");
}

#[test]
fn going_back_keeps_an_earlier_change_and_undoes_a_later_one() {
    assert_eq!(
        debug(PROGRAM, "pas; s ← 100; pas 5; reculer 2; c").out,
        "130\n"
    );
    assert_eq!(
        debug(PROGRAM, "pas; s ← 100; c; recommencer; c").out,
        "130\n30\n"
    );
    let said = debug(
        "x ← 1\nlire y\nécrire x + y",
        "c; 5; reculer 2; x ← 2; c; 7",
    );
    assert_eq!(said.out, "6\n9\n");
    assert_eq!(said.err.matches("attend une valeur").count(), 2);
}

#[test]
fn a_change_that_fails_changes_nothing() {
    let program = "constante K = 2\nn : entier\nn ← 1\nécrire n * K";
    for change in [
        "n ← \"a\"",
        "K ← 3",
        "z ← 3",
        "n ← 1 div 0",
        "n ← aléa(5, 6)",
    ] {
        let said = debug(program, &format!("b 4; c; {change}; c"));
        assert!(
            said.out == "2\n" && said.err.contains("erreur"),
            "{change}: {said:?}"
        );
    }
}
