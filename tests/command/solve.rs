//! `algo solve`.

use serde_json::{Value, json};

use crate::support::{Workspace, in_project, read};

/// Whoever takes the last of `tas` wins. `reading` gets a move into `k`.
pub fn referee(reading: &str) -> String {
    format!(
        "tas ← 9  qui ← 1\ntant que tas > 0 faire\nécrire \"Au joueur \", qui\n{reading}\n\
         tas ← tas - k  qui ← 3 - qui\nftant\nécrire \"Vive le joueur \", 3 - qui\n"
    )
}

pub const ASKS_AGAIN: &str =
    "lire k\ntant que k ∉ 1..min(3, tas) faire écrire \"Non\"  lire k ftant";
pub const REFEREE: &str =
    "--inputs 0..4 --player qui --wins 'vive le joueur 1' --wins 'vive le joueur 2'";

fn solve(program: &str, options: &str) -> Value {
    Workspace::with(program)
        .shell(&format!("algo solve essai.algo --json {options}"))
        .json()
}

fn verdict(report: &Value) -> Value {
    json!([
        report["winner"],
        report["length"],
        report["best"],
        report["positions"]
    ])
}

#[test]
fn the_report_has_its_keys() {
    assert_eq!(
        in_project("solve programs/jeux/allumettes.algo --json --set N=6", "").json(),
        json!({"complete": true, "positions": 10, "winner": 1, "length": 3, "best": ["2"], "chances": null, "limits": [], "errors": []})
    );
}

#[test]
fn a_game_is_the_same_wherever_its_loop_stands() {
    let step = "tas ← tas - choix_de(j, 1..min(3, tas))\nsi tas = 0 alors victoire_de(j) fsi";
    let programs = [
        format!("tas ← 402  j ← 1\ntant que vrai faire {step}  j ← 3 - j ftant"),
        format!(
            "procédure tour(var tas, j) {step} fin procédure\nfonction partie(tas) tant que vrai faire tour(tas, 1)  tour(tas, 2) ftant retourner 0 fin fonction\nécrire \"fin\" & partie(402)"
        ),
        format!("procédure suite(tas, j) {step}\nsuite(tas, 3 - j) fin procédure\nsuite(402, 1)"),
        format!(
            "tas ← 402  j ← 1  n ← 0  vus ← []\ntant que vrai faire n++  ajouter(vus, tas)  écrire n, vus\n{step}  j ← 3 - j ftant"
        ),
    ];
    for program in &programs {
        assert_eq!(
            verdict(&solve(program, "")),
            json!([1, 201, ["2"], 802]),
            "{program}"
        );
    }
}

#[test]
fn endless_play_is_a_draw() {
    let program = "n ← 0\ntant que n < 3 faire j ← 1 + n  n ← choix_de(j, [1 - n, 3]) ftant\nvictoire_de(3 - j)";
    assert_eq!(verdict(&solve(program, "")), json!([0, null, ["1"], 2]));
    let text = Workspace::with(program)
        .algo("solve essai.algo", "")
        .clean();
    assert!(
        text.contains("Match nul") && text.contains("sans fin"),
        "{text}"
    );
}

#[test]
fn a_puzzle_has_its_shortest_solution() {
    let doubling = |condition| {
        format!(
            "n ← 1\ntant que {condition} faire n ← choix_de(1, [n + 1, 2 * n]) ftant\nsi n = 22 alors victoire_de(1) fsi"
        )
    };
    let report = solve(&doubling("n < 22"), "");
    assert_eq!(json!([report["winner"], report["length"]]), json!([1, 6]));
    // Without a bound it has no end, but the solution that was met is shown.
    let endless = Workspace::with(doubling("n ≠ 22"));
    assert_eq!(
        endless
            .algo("solve essai.algo --max-states 500 --json", "")
            .json()["winner"],
        json!(null)
    );
    let text = endless
        .algo("solve essai.algo --max-states 500", "")
        .clean();
    assert!(
        text.contains("incomplète") && text.contains("6. 22") && text.contains(": n\n"),
        "{text}"
    );
}

#[test]
fn chances_leave_room_for_ties() {
    let report = solve(
        "a ← aléa(1, 6)  b ← aléa(1, 6)\nsi a > b alors victoire_de(1) sinon si a < b - 1 alors victoire_de(2) fsi",
        "",
    );
    assert_eq!(
        json!([report["winner"], report["chances"]]),
        json!([null, [0.416666666667, 0.277777777778]])
    );
    let alone = solve(
        "si choix_de(1, [6, 2, 3]) mod aléa(2, 3) = 0 et RANDOM(2) = 0 alors victoire_de(1) fsi",
        "",
    );
    assert_eq!(
        json!([alone["chances"], alone["best"]]),
        json!([[0.5], ["6"]])
    );
}

#[test]
fn a_limit_claims_nothing() {
    let nim = read("programs/jeux/allumettes.algo");
    for (program, options, cause) in [
        (nim.as_str(), "--max-states 20", "--max-states"),
        (nim.as_str(), "--max-steps 0", "--max-steps"),
        (
            "si choix_de(1, 1..2) = 1 ou aléa() < 1 alors victoire_de(1) fsi",
            "",
            "réel",
        ),
        ("victoire_de(choix_de(3, 1..2))", "", "deux joueurs"),
        ("victoire_de(choix_de(1, 1..3))", "", "deux joueurs"),
    ] {
        let report = solve(program, options);
        assert_eq!(
            json!([
                report["complete"],
                report["winner"],
                report["length"],
                report["best"],
                report["chances"]
            ]),
            json!([false, null, null, [], null])
        );
        assert!(
            report["limits"][0].as_str().unwrap().contains(cause),
            "{report}"
        );
    }
}

#[test]
fn an_error_comes_with_the_game_that_meets_it() {
    let workspace = Workspace::with(
        "constante N = 1\nx, y ← choix_de(1, [(1, 2), (2, 3)])\nécrire 1 div (choix_de(2, 1..y) - N)\nvictoire_de(x)",
    );
    let said = workspace.algo("solve essai.algo --json --set N=3", "");
    assert_eq!(json!([said.code, said.json()["winner"]]), json!([1, null]));
    workspace
        .shell(said.json()["errors"][0]["command"].as_str().unwrap())
        .fails(1, "division par zéro");
}

#[test]
fn a_range_gives_a_table_and_its_period() {
    let rows = in_project(
        "solve programs/jeux/allumettes.algo --json --set N=3..4 --set MAXI=2..3",
        "",
    )
    .json();
    let rows: Vec<Value> = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["set"]["N"], row["set"]["MAXI"], row["winner"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([[3, 2, 2], [3, 3, 1], [4, 2, 1], [4, 3, 2]])
    );
    let page = |range: &str| {
        in_project(
            &format!("solve programs/jeux/allumettes.algo --set MAXI=4 --set N={range}"),
            "",
        )
        .clean()
    };
    assert!(
        ["période de 5", "multiple de 5", "non démontré"]
            .iter()
            .all(|part| page("1..15").contains(part))
    );
    assert!(!page("1..14").contains("période"));
}

#[track_caller]
fn assert_starter_loses_on_multiples_of_four(path: &str, player: &str) {
    let options = format!(
        "--inputs 0..4 --player '{player}' --wins 'joueur 1' --wins 'joueur 2' --set N=1..20"
    );
    let rows = solve(&read(path), &options);
    let winners: Vec<&Value> = rows
        .as_array()
        .unwrap()
        .iter()
        .map(|row| &row["winner"])
        .collect();
    // Player 2 starts.
    assert_eq!(json!(winners), json!([2, 2, 2, 1].repeat(5)));
}

#[test]
fn our_referee_has_the_rule_of_the_book() {
    assert_starter_loses_on_multiples_of_four("programs/allumettes-deux-joueurs.algo", "joueur");
}

#[test]
#[ignore = "needs ../shared"]
fn the_listing_has_the_rule_of_the_book() {
    assert_starter_loses_on_multiples_of_four(
        "../shared/book/allumettes-deux-joueurs.algo",
        "1 + i mod 2",
    );
}

#[test]
fn a_turn_that_may_never_end_claims_nothing() {
    let program = "k ← 1\n".to_owned()
        + &referee("répéter lire x  si x = 0 alors k ← 3 - k fsi jusqu'à x = 1\nk ← min(k, tas)");
    let report = solve(&program, REFEREE);
    assert_eq!(
        json!([report["complete"], report["winner"]]),
        json!([false, null])
    );
    assert!(
        report["limits"][0]
            .as_str()
            .unwrap()
            .contains("garder la main")
    );
}

#[test]
fn a_refused_input_is_no_move() {
    let programs = [
        referee("répéter lire k jusqu'à k dans 1..min(3, tas)"),
        referee(ASKS_AGAIN),
        referee(
            "raté ← faux\nrépéter si raté alors écrire \"Non\" fsi  lire k  raté ← k ∉ 1..min(3, tas) jusqu'à non raté",
        ),
        referee("lire k\nsi k ∉ 1..min(3, tas) alors continuer fsi"),
        referee("prendre(k, tas)")
            + &format!("procédure prendre(var k, tas)\n{ASKS_AGAIN}\nfin procédure"),
        format!("entier k\n{}", referee(ASKS_AGAIN)),
        referee(ASKS_AGAIN) + "écrire \"Entrée pour finir\"  lire pause",
        format!(
            "répéter\n{}écrire \"Encore ?\"  lire encore\njusqu'à encore ≠ 1",
            referee(ASKS_AGAIN)
        ),
    ];
    for program in programs {
        let options = REFEREE.replace(
            "0..4",
            if program.starts_with("entier") {
                "0..4,x"
            } else {
                "0..4"
            },
        );
        assert_eq!(
            verdict(&solve(&program, &options)),
            json!([1, 5, ["1"], 16]),
            "{program}"
        );
    }
}

#[test]
fn a_move_may_be_typed_in_parts() {
    let nim = |reading: &str| {
        format!(
            "indices depuis 1  tas ← [1, 2, 3]  qui ← 1\n\
             fonction permis(t, k) retourner t dans 1..3 et k dans 1..tas[t] fin fonction\n\
             tant que somme(tas) > 0 faire\n{reading}\ntas[t] -= k  qui ← 3 - qui ftant\n\
             écrire \"Vive le joueur \", 3 - qui"
        )
    };
    for reading in [
        "répéter lire t, k jusqu'à permis(t, k)",
        "lire t, k\ntant que non permis(t, k) faire lire t, k ftant",
        "répéter lire t jusqu'à t dans 1..3\nrépéter lire k jusqu'à permis(t, k)",
    ] {
        let report = solve(&nim(reading), REFEREE);
        assert_eq!(
            json!([report["winner"], report["length"], report["best"]]),
            json!([2, 12, []]),
            "{reading}"
        );
    }
}

#[test]
fn a_referee_says_what_it_lacks() {
    let workspace = Workspace::with(referee(ASKS_AGAIN));
    let said = |options: &str| workspace.shell(&format!("algo solve essai.algo {options}"));
    said("--inputs 1..3").fails(2, "--wins");
    said("--wins a --wins b").fails(2, "--inputs");
    said("--inputs 1..3 --wins a --wins b").fails(2, "--player");
    said("--inputs 1..3 --wins a --wins A").fails(2, "les mêmes");
    said(&REFEREE.replace("player qui", "player quoi")).fails(2, "vouliez-vous écrire « qui »");
    said(&REFEREE.replace("player qui", "player qui-1")).fails(2, "elle vaut 0");
    said("--inputs 1..3 --player qui --wins vive --wins joueur").fails(2, "à la fois");
    said(&REFEREE.replace("vive le joueur 2", "vivent"))
        .fails(0, "vérifiez le texte donné à --wins");
    let blocked = said(&REFEREE.replace("0..4", "2"));
    assert!(
        blocked.code == Some(1) && blocked.out.contains("n'accepte plus aucune"),
        "{blocked:?}"
    );
}

#[test]
fn questions_beside_the_game_are_no_moves() {
    let program = "lire tas  j ← 1\ntant que tas > 0 faire tas ← tas - choix_de(j, 1..min(2, tas))  j ← 3 - j\nlire pause ftant\nvictoire_de(3 - j)";
    assert_eq!(
        verdict(&solve(program, "--first 4")),
        json!([1, 3, ["1"], 6])
    );
}

#[test]
fn explore_tries_each_move() {
    let workspace = Workspace::with("x ← choix_de(1, [(1, 2), \" a\", 3, \"3\"])\nécrire [x]");
    let report = workspace.algo("explore essai.algo --json", "").json();
    assert_eq!(report["endings"].as_array().unwrap().len(), 4);
    for ending in report["endings"].as_array().unwrap() {
        assert_eq!(
            workspace
                .shell(ending["command"].as_str().unwrap())
                .clean()
                .trim_end(),
            ending["line"]
        );
    }
}
