//! `algo trace`.

use serde_json::json;

use crate::support::Workspace;

const PROGRAM: &str = "fonction moitié(x) retourner x / 2 fin fonction\nlire n\ntant que n > 1 faire\n  n ← moitié(n)\nftant\nécrire \"=\", n\nécrire 1 / 0";

#[test]
fn the_table_shows_each_step_and_ends_on_the_error() {
    let said = Workspace::with(PROGRAM).algo("trace essai.algo", "1,5");
    said.fails(1, "essai.algo:7:8");
    insta::assert_snapshot!(said.out);
}

#[test]
fn csv_suits_a_french_spreadsheet() {
    let out = Workspace::with(PROGRAM)
        .algo("trace essai.algo --format csv --vars N", "1,5")
        .out;
    assert!(
        out.starts_with(
            "\u{FEFF}ligne;instruction;n;modifié;condition;lu;écrit;erreur\r\n2;lire n;1,5;n;;1,5;;\r\n"
        ),
        "{out}"
    );
    assert!(out.contains(";'=0.75;"), "{out}");
}

#[test]
fn markdown_and_json_hold_the_same_rows() {
    let workspace = Workspace::with("s ← \"<b>|*\"\nsi s ≠ \"\" alors écrire s fsi");
    let markdown = workspace
        .algo("trace essai.algo --format markdown", "")
        .clean();
    assert!(
        markdown.contains("| **\"&lt;b>\\|\\*\"** |") && markdown.lines().count() == 5,
        "{markdown}"
    );
    let rows = &workspace.algo("trace essai.algo --format json", "").json()["rows"];
    assert_eq!(
        json!([
            rows[0]["changed"],
            rows[1]["condition"],
            rows[1]["changed"],
            rows[2]["written"]
        ]),
        json!([["s"], true, [], "<b>|*\n"])
    );
}

#[test]
fn a_long_run_is_cut_and_says_so() {
    let workspace = Workspace::with("n ← 0  tant que vrai faire n ← n + 1 ftant");
    assert!(
        workspace
            .algo("trace essai.algo", "")
            .clean()
            .contains("coupé après 1000 lignes")
    );
    let table = workspace
        .algo("trace essai.algo --max-rows 5 --format json", "")
        .json();
    assert_eq!(
        (table["rows"].as_array().unwrap().len(), &table["truncated"]),
        (5, &json!(true))
    );
    workspace
        .algo("trace essai.algo --vars m", "")
        .fails(2, "pas de variable « m »");
}
