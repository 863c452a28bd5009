//! `algo explore`.

use serde_json::{Value, json};

use crate::support::{Workspace, in_project, read};

fn explore(program: &str, options: &str) -> Value {
    Workspace::with(program)
        .algo(&format!("explore essai.algo --json {options}"), "")
        .json()
}

fn endings(report: &Value) -> Vec<&str> {
    let mut lines: Vec<&str> = report["endings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|ending| ending["line"].as_str().unwrap())
        .collect();
    lines.sort();
    lines
}

#[test]
fn the_matchstick_pc_is_beaten_half_the_time() {
    for heap in ["16", "17"] {
        let workspace = Workspace::with(
            read("programs/allumettes-contre-pc.algo").replace("N ß 16", &format!("N ß {heap}")),
        );
        let report = workspace
            .shell("algo explore essai.algo --json --inputs 0..4 --goal 'Pas mal'")
            .json();
        assert_eq!(
            json!([
                report["complete"],
                report["chance"],
                report["errors"],
                report["stuck"],
                report["unreached"]
            ]),
            json!([true, 0.5, [], [], []])
        );
        for ending in report["endings"].as_array().unwrap() {
            let replayed = workspace.shell(ending["command"].as_str().unwrap()).clean();
            assert_eq!(replayed.lines().last(), ending["line"].as_str());
        }
        assert_eq!(endings(&report).len(), 2);
    }
}

#[test]
fn without_its_guard_the_game_grows_for_ever() {
    let report = explore(
        &read("programs/allumettes-contre-pc.algo").replace("min(p, N)", "p"),
        "--inputs 0..4 --max-states 3000 --goal Pas",
    );
    assert_eq!(
        json!([
            report["complete"],
            report["chance"],
            report["stuck"],
            report["long_path"]["growing"]
        ]),
        json!([false, null, [], ["N"]])
    );
    assert!(report["long_path"]["inputs"].as_array().unwrap().len() > 20);
}

#[test]
fn jr01_cannot_be_beaten() {
    let report = in_project(
        "explore programs/trio.algo --first 1 --inputs 1..8 --json",
        "",
    )
    .json();
    assert_eq!(
        (endings(&report), &report["complete"]),
        (vec!["J.R.01 a gagné"], &json!(true))
    );
}

#[test]
fn an_error_comes_with_the_shortest_way_there() {
    let workspace = Workspace::with(
        "lire mot\nsi mot = \"l'eau\" alors écrire 1 div RANDOM(2) fsi\nsi faux alors\n  écrire 2\nfsi",
    );
    let said = workspace.algo("explore essai.algo --inputs feu,l'eau --json", "");
    let (report, error) = (said.json(), &said.json()["errors"][0]);
    assert_eq!(
        json!([
            said.code,
            error["inputs"],
            error["draws"],
            error["line"],
            report["unreached"]
        ]),
        json!([1, ["l'eau"], [0], 2, [4]])
    );
    workspace
        .shell(error["command"].as_str().unwrap())
        .fails(1, "division par zéro");
    let text = workspace
        .algo("explore essai.algo --inputs feu,l'eau --goal 1", "")
        .out;
    for part in [
        "Recherche complète",
        "essai.algo:2:",
        "Lignes jamais exécutées : 4",
        "0.5 (50 %)",
        "voit toutes les variables",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn loops_and_traps_are_found() {
    let cycle = explore(
        "lire n\ntant que n ≠ 0 faire n ← (n + 2) mod 1000 ftant\nécrire \"sorti\"",
        "--inputs 0..3",
    );
    assert_eq!(
        json!([
            cycle["complete"],
            cycle["stuck"][0]["inputs"],
            endings(&cycle)
        ]),
        json!([true, ["1"], ["sorti"]])
    );
    let trap = explore(
        "lire but\nrépéter lire n jusqu'à n = 2 * but",
        "--inputs 1..2",
    );
    assert_eq!(
        json!([
            trap["complete"],
            trap["stuck"][0]["inputs"],
            trap["stuck"][1]
        ]),
        json!([true, ["2"], null])
    );
}

#[test]
fn chances_hold_through_cycles_and_secrets_are_seen() {
    let ruin = "n ← 3\ntant que 0 < n < 10 faire n ← n + 2 * RANDOM(2) - 1 ftant\nécrire n";
    assert!((explore(ruin, "--goal 10")["chance"].as_f64().unwrap() - 0.3).abs() < 1e-9);
    assert_eq!(
        explore(
            "s ← RANDOM(3)\nlire x\nécrire x = s",
            "--inputs 0..1 --goal vrai"
        )["chance"],
        0.666666666667
    );
    assert_eq!(
        endings(&explore("écrire aléa(1, 2) + aléa(1, 2)", "")),
        ["2", "3", "4"]
    );
    assert_eq!(
        endings(&explore("écrire RANDOM(2)\nlire x", "--inputs 0")),
        ["0", "1"]
    );
}

#[test]
fn a_limit_makes_the_search_incomplete() {
    for program in [
        "écrire aléa()",
        "n ← 0  tant que vrai faire n ← n + 1 ftant",
        "écrire RANDOM(10^12)",
        "ouvrir(f, \"x\", \"w\")",
    ] {
        let workspace = Workspace::with(program);
        let said = workspace.algo(
            "explore essai.algo --json --max-steps 10000 --max-states 100",
            "",
        );
        assert_eq!(
            json!([said.code, said.json()["complete"], said.json()["stuck"]]),
            json!([0, false, []]),
            "{program}"
        );
        assert!(!workspace.path("x").exists());
    }
}

#[test]
fn inputs_must_be_given_and_must_suit() {
    Workspace::with("lire n")
        .algo("explore essai.algo", "")
        .fails(2, "--inputs");
    Workspace::with("lire n")
        .algo("explore essai.algo --inputs 5..1", "")
        .fails(2, "5..1");
    let program = "entier n\nlire n\nlire mot\nécrire mot, n";
    assert_eq!(
        endings(&explore(program, "--inputs 1,oui")),
        ["1 1", "oui1"]
    );
    assert_eq!(
        explore(program, "--inputs oui")["errors"][0]["message"],
        "« oui » n'est pas un entier"
    );
}

#[test]
fn the_goal_is_any_line_since_the_last_choice() {
    let chance = |program: &str| {
        let said =
            Workspace::with(program).algo("explore essai.algo --inputs 1 --json --goal GAGNE", "");
        (
            said.json()["chance"].as_f64().unwrap(),
            said.err.contains("Aucune fin n'écrit « GAGNE »"),
        )
    };
    let game = "si RANDOM(4) = 0 alors écrire \"Gagné !\" sinon écrire \"Perdu\" fsi\n";
    assert_eq!(chance(&format!("{game}écrire \"Merci\"")), (0.25, false));
    assert_eq!(chance(&format!("{game}lire pause")), (0.25, false));
    assert_eq!(
        chance(&format!("{game}lire pause  écrire \"Merci\"")),
        (0.0, true)
    );
}

#[test]
fn the_page_tells_a_tiny_chance_from_a_goal_that_is_never_written() {
    let workspace = Workspace::with(
        "répéter 40 fois si RANDOM(2) = 0 alors arrêter fsi fin répéter écrire \"gagné\"",
    );
    let page = |goal: &str| {
        workspace
            .algo(&format!("explore essai.algo --goal {goal}"), "")
            .clean()
    };
    assert!(page("gagné").contains(": 9.09494701773e-13 ("));
    assert!(page("gangé").contains("vérifiez le texte donné à --goal"));
}
