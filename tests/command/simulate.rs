//! `algo simulate`.

use serde_json::{Value, json};

use crate::support::{Workspace, in_project, read};

fn count(report: &Value, line: &str) -> u64 {
    let mut endings = report["endings"].as_array().unwrap().iter();
    endings
        .find(|ending| ending["line"] == line)
        .map_or(0, |ending| ending["count"].as_u64().unwrap())
}

#[test]
fn random_noughts_and_crosses_has_its_known_shares() {
    let report = in_project(
        "simulate programs/jeux/morpion.algo --games 4000 --seed 1 --json",
        "",
    )
    .json();
    assert_eq!(report["games"], 4000);
    for (line, share) in [
        ("Le joueur 1 a gagné", 737.0),
        ("Le joueur 2 a gagné", 363.0),
        ("Match nul", 160.0),
    ] {
        assert!(
            (count(&report, line) as f64 / 4000.0 - share / 1260.0).abs() < 0.025,
            "{report}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_seed_gives_the_same_on_one_core() {
    let workspace = Workspace::with(read("programs/jeux/cochon.algo"));
    for players in ["", "--pc 1 --think 20"] {
        let command =
            format!("algo simulate essai.algo --games 60 --seed 5 --json --set BUT=15 {players}");
        let on_one = format!("taskset -c $(taskset -cp $$ | grep -o '[0-9]*$') {command}");
        assert_eq!(
            workspace.shell(&on_one).clean(),
            workspace.shell(&command).clean()
        );
    }
}

#[test]
fn the_computer_beats_random_play() {
    let simulate = |options: &str| {
        in_project(
            &format!("simulate programs/jeux/{options} --seed 1 --json"),
            "",
        )
        .json()
    };
    assert_eq!(
        count(
            &simulate("morpion.algo --pc 2 --games 200"),
            "Le joueur 1 a gagné"
        ),
        0
    );
    assert!(
        count(
            &simulate("puissance-4.algo --pc 2 --games 6 --think 150"),
            "Le joueur 2 a gagné"
        ) >= 5
    );
}

#[test]
fn any_program_can_be_simulated() {
    let workspace = Workspace::with("lire nom\nentier n\nlire n\nécrire nom, 6 div n");
    let said = workspace.algo(
        "simulate essai.algo --first a --inputs 0..2,x --games 300 --seed 1 --json",
        "",
    );
    let report = said.json();
    let counts = [
        count(&report, "a6"),
        count(&report, "a3"),
        report["errors"][0]["count"].as_u64().unwrap(),
    ];
    assert!(
        counts.iter().sum::<u64>() == 300 && counts.iter().all(|&count| count > 70),
        "{report}"
    );
    assert_eq!(
        json!([said.code, report["errors"][0]["line"]]),
        json!([1, 4])
    );
    workspace
        .algo("simulate essai.algo", "")
        .fails(2, "--inputs");
    assert_eq!(
        workspace
            .algo("simulate essai.algo --inputs x --games 3 --json", "")
            .json()["errors"][0]["count"],
        3
    );
}

#[test]
fn the_page_gives_a_margin() {
    let text = Workspace::with("écrire \"oui\"")
        .algo("simulate essai.algo --games 100", "")
        .clean();
    // Wilson's interval for 100 of 100 starts at 0.963.
    assert!(text.contains("oui │ 100     │ 100 % │ ± 3.7 %"), "{text}");
}

#[test]
fn games_that_never_end_are_given_up() {
    let said = Workspace::with("tant que vrai faire ftant")
        .algo("simulate essai.algo --max-steps 1000 --json", "");
    assert_eq!(json!([said.code, said.json()["games"]]), json!([1, 5]));
}
