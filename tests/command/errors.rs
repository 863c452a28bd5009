//! How mistakes and warnings are given.

use serde_json::json;

use crate::support::{Workspace, run};

#[test]
fn check_gives_several_mistakes_as_json() {
    let said = Workspace::with("entier été\nété ← \"a\"\nécrire \"é\", étté\nx ← 1")
        .algo("check --json essai.algo", "");
    let found = said.json();
    let places: Vec<_> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|each| json!([each["line"], each["column"], each["severity"]]))
        .collect();
    assert_eq!(
        json!(places),
        json!([
            [1, 8, "warning"],
            [2, 7, "error"],
            [3, 13, "error"],
            [4, 1, "warning"]
        ])
    );
    assert_eq!(
        (&found[2]["file"], &found[2]["hint"]),
        (
            &json!("essai.algo"),
            &json!("vouliez-vous écrire « été » ?")
        )
    );
    assert_eq!(said.code, Some(2));
}

#[test]
fn a_run_shows_only_the_warnings_that_bear_on_its_result_and_each_once() {
    assert_eq!(run("entier inutile\nécrire 1", "").clean(), "1\n");
    let said = run(
        "entier n\npour i de 1 à 3 faire n ← 1 / 2 fpour\nécrire n",
        "",
    );
    assert_eq!(
        (said.out.as_str(), said.err.matches("attention").count()),
        ("0\n", 1)
    );
}

#[test]
fn a_missing_name_is_not_taken_for_the_second_word_of_a_command() {
    run("afficher calcul(3)", "").fails(2, "« calcul »");
    run("écrire ligne", "").fails(2, "« ligne »");
}
