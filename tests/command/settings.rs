//! `--set`.

use crate::support::Workspace;

const PROGRAM: &str = "constante N = 2\nt : tableau[1..N] de entier\nprocédure p() constante PAS = 1  écrire PAS fin procédure\n\
                       a, b ← 1, 2\nmot ← \"a\"\nécrire longueur(t), a, b, mot\nmot ← \"z\"\nécrire mot\np()";

#[test]
fn it_replaces_a_constant_or_a_first_assignment() {
    let said = Workspace::with(PROGRAM)
        .shell("algo essai.algo --set n=5 --set b=N+1 --set 'mot=[1, \"é\"]' --set PAS=2,5");
    assert_eq!(said.clean(), "5 1 6[1, \"é\"]\nz\n2.5\n");
}

#[test]
fn every_command_that_runs_takes_it() {
    let workspace = Workspace::with("N ← 2\nécrire N * 111")
        .and("e.toml", "version = 1\n[[cas]]\nattendu = [\"777\"]");
    for command in ["run", "-i", "trace", "debug", "explore", "simulate"] {
        let said = workspace.algo(
            &format!("{command} essai.algo --set N=7"),
            if command == "debug" { "continuer" } else { "" },
        );
        assert!(
            said.code == Some(0) && said.out.contains("777"),
            "{command}: {said:?}"
        );
    }
    workspace
        .algo("test e.toml essai.algo --set N=7", "")
        .clean();
}

#[test]
fn a_wrong_one_is_refused() {
    let workspace = Workspace::with(PROGRAM);
    for (setting, cause) in [
        ("mots=1", "vouliez-vous écrire « mot »"),
        ("t=1", "n'est ni une constante"),
        ("N", "--set N=21"),
        ("N=1+", "--set:1"),
        ("mot=Alice", "\"Alice\""),
        ("N=1..3", "algo solve"),
        ("N=1 --set N=2", "deux valeurs"),
    ] {
        workspace
            .algo(&format!("essai.algo --set {setting}"), "")
            .fails(2, cause);
    }
    workspace
        .algo("solve essai.algo --set N=3..1", "")
        .fails(2, "vide");
    workspace
        .algo("solve essai.algo --set N=1..200 --set a=1..200", "")
        .fails(2, "trop grand");
}
