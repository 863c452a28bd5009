//! Each file under `tests/errors` holds faulty programs between lines of `---`. Its snapshot shows each
//! beside what its author reads.

use serde_json::json;

use crate::support::{Desk, files, marked, read, run};

#[test]
fn each_mistake_is_explained() {
    for path in files("tests/errors", "txt") {
        let mut page = String::new();
        for program in read(&path).split("\n---\n") {
            let desk = Desk::with(program);
            let checked = desk.algo("check essai.algo", "");
            let said = if checked.err.is_empty() {
                desk.algo("essai.algo --seed 1", marked(program, "//<"))
            } else {
                checked
            };
            assert!(said.err.contains("essai.algo:"), "nothing is said of:\n{program}");
            page += &format!(
                "{}\n━━━ code {}\n{}{}\n",
                program.trim_end(),
                said.code.unwrap(),
                said.out,
                said.err
            );
        }
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path("../errors");
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), page));
    }
}

#[test]
fn check_gives_several_mistakes_as_json() {
    let said =
        Desk::with("entier été\nété ← \"a\"\nécrire \"é\", étté\nx ← 1").algo("check --json essai.algo", "");
    let found = said.json();
    let places: Vec<_> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|each| json!([each["line"], each["column"], each["severity"]]))
        .collect();
    assert_eq!(
        json!(places),
        json!([[1, 8, "warning"], [2, 7, "error"], [3, 13, "error"], [4, 1, "warning"]])
    );
    assert_eq!(
        (&found[2]["file"], &found[2]["hint"]),
        (&json!("essai.algo"), &json!("vouliez-vous écrire « été » ?"))
    );
    assert_eq!(said.code, Some(2));
}

#[test]
fn a_run_shows_only_the_warnings_that_bear_on_its_result_and_each_once() {
    assert_eq!(run("entier inutile\nécrire 1", "").clean(), "1\n");
    let said = run("entier n\npour i de 1 à 3 faire n ← 1 / 2 fpour\nécrire n", "");
    assert_eq!((said.out.as_str(), said.err.matches("attention").count()), ("0\n", 1));
}
