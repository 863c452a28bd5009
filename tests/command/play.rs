//! Playing a game: by hand, against the computer, and with its hints.

use crate::solve::{ASKS_AGAIN, REFEREE, referee};
use crate::support::{Workspace, in_project, run};

const MATCHSTICKS: &str = "run programs/jeux/allumettes.algo";

#[test]
fn a_move_is_read_as_a_value_is() {
    let program = "écrire choix_de(1, [1, 2.5, \"Été\", (0, -1)])";
    for (typed, shown) in [
        ("\n 1 ", "1"),
        ("2,5", "2.5"),
        ("ete", "Été"),
        ("0 -1", "(0, -1)"),
        ("#3", "Été"),
    ] {
        assert_eq!(run(program, typed).clean().trim_end(), shown);
    }
    run(program, "7").fails(
        1,
        "« 7 » n'est pas un coup possible (1, 2.5, Été ou (0, -1))",
    );
    run(program, "").fails(1, "il manque un coup du joueur 1");
    run("écrire choix_de(1, [\"été\", \"ETE\"])", "ete").fails(1, "n'est pas un coup possible");
    assert_eq!(
        run("écrire choix_de(1, 1..3), choix_de(2, 1..3)", "3 1").clean(),
        "3 1\n"
    );
}

#[test]
fn the_computer_wins_a_won_game() {
    let said = in_project(&format!("{MATCHSTICKS} --pc 2"), "1\n3\n2\n1\n");
    assert!(said.out.ends_with("Le joueur 2 a gagné\n") && !said.out.contains("ordinateur"));
    let moves: Vec<&str> = said
        .err
        .lines()
        .filter_map(|line| line.strip_prefix("L'ordinateur (joueur 2) joue : "))
        .collect();
    assert_eq!(moves, ["3", "1", "2", "3"]);
    assert_eq!(said.err.matches("parfaitement").count(), 1);
}

#[test]
fn it_says_when_it_only_samples() {
    let said = in_project(&format!("{MATCHSTICKS} --pc 1,2 --think 12 --seed 1"), "");
    let (sampled, solved) = (said.err.find("Monte-Carlo"), said.err.find("parfaitement"));
    assert!(sampled.is_some() && sampled < solved, "{said:?}");
}

#[test]
fn it_plays_for_a_referee() {
    for think in ["", "--think 3"] {
        let said = Workspace::with(referee(ASKS_AGAIN)).shell(&format!(
            "algo run essai.algo --pc 1,2 --seed 1 {think} {REFEREE}"
        ));
        assert!(
            said.code == Some(0) && !said.out.contains("Non"),
            "{said:?}"
        );
        assert!(said.out.ends_with("Vive le joueur 1\n") || !think.is_empty());
    }
    let person = Workspace::with(referee(ASKS_AGAIN)).shell(&format!(
        "printf '%s\\n' 4 '?' 2 1 | algo run essai.algo --pc 2 {REFEREE}"
    ));
    assert!(
        person.out.ends_with("Vive le joueur 2\n") && person.err.contains("Conseil : 1."),
        "{person:?}"
    );
}

#[test]
fn a_seed_repeats_a_game_and_keeps_its_draws() {
    let game = |options: &str| {
        in_project(
            &format!("run programs/jeux/cochon.algo --set BUT=12 --pc 1,2 {options}"),
            "",
        )
    };
    for think in ["", "--think 30"] {
        let [first, second] = [(); 2].map(|()| game(&format!("--seed 7 {think}")));
        assert_eq!((first.out, first.err), (second.out, second.err));
    }
    let workspace =
        Workspace::with("x ← choix_de(1, 1..2)\nécrire aléa(1, 1000)\nvictoire_de(aléa(1, 2))");
    assert_eq!(
        workspace
            .algo("essai.algo --seed 3 --pc 1 --think 0", "")
            .out,
        workspace.algo("essai.algo --seed 3", "1").out
    );
}

#[test]
fn it_sees_no_draw_in_advance() {
    let workspace = Workspace::with("si choix_de(1, 1..4) = aléa(1, 4) alors victoire_de(1) fsi");
    for think in ["0", "1"] {
        let report = workspace
            .algo(
                &format!("simulate essai.algo --pc 1 --games 400 --seed 1 --json --think {think}"),
                "",
            )
            .json();
        assert_eq!(report["endings"][1]["line"], "Le joueur 1 a gagné");
        assert!(
            (70..130).contains(&report["endings"][1]["count"].as_u64().unwrap()),
            "{report}"
        );
    }
}

#[test]
fn a_hint_takes_no_turn() {
    let said = in_project(&format!("{MATCHSTICKS} --set N=6"), "?\n2\n?\n1\n3\n");
    assert!(said.out.ends_with("Le joueur 1 a gagné\n"));
    assert!(
        said.err
            .starts_with("Conseil : 2. En jouant bien, vous gagnez")
            && said.err.contains("vous perdez"),
        "{said:?}"
    );
    assert_eq!(
        run("écrire choix_de(1, [\"!\", \"?\"])", "?").clean(),
        "?\n"
    );
}

#[test]
fn two_computers_do_not_play_for_ever() {
    let workspace = Workspace::with(
        "j ← 1\ntant que choix_de(j, 0..1) = 0 faire j ← 3 - j ftant\nvictoire_de(3 - j)",
    );
    workspace
        .algo("essai.algo --pc 1,2", "")
        .fails(0, "la partie est nulle");
}

#[test]
fn it_needs_moves_and_a_winner() {
    Workspace::with("lire n")
        .algo("essai.algo --pc 1", "")
        .fails(2, "choix_de");
    Workspace::with("écrire choix_de(1, 1..2)")
        .algo("essai.algo --pc 1", "")
        .fails(2, "victoire_de");
    in_project(&format!("{MATCHSTICKS} --pc 0"), "").fails(2, "joueur 0");
}

#[test]
fn under_a_tool_time_is_counted() {
    let workspace = Workspace::with("attendre(3600)\nécrire arrondi(chrono()), touche()");
    let report = workspace.algo("explore essai.algo --json", "").json();
    assert_eq!(report["endings"][0]["line"], "3600");
    assert!(
        workspace
            .algo("trace essai.algo", "")
            .clean()
            .contains("│ 3600")
    );
}
