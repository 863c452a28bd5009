//! `algo test`: an answer earns its points only if the copy itself worked it out.

use serde_json::Value;

use crate::support::{Workspace, read};

fn marked(exercise: &str, solution: Option<&str>, copy: &str) -> Value {
    let top = solution.map_or("", |_| "solution = 'corrige.algo'\n");
    let workspace = Workspace::with(copy)
        .and("ex.toml", format!("{top}{exercise}"))
        .and("corrige.algo", solution.unwrap_or_default());
    workspace
        .algo("test ex.toml essai.algo --format json", "")
        .json()[0]
        .take()
}

fn points(exercise: &str, copy: &str) -> f64 {
    marked(exercise, None, copy)["points"].as_f64().unwrap()
}

fn cases(rows: &[(&str, &str)]) -> String {
    let case = |(given, wanted): &(&str, &str)| {
        format!("[[cas]]\nentrees = [{given}]\nattendu = [{wanted}]\n")
    };
    rows.iter().map(case).collect()
}

#[test]
fn the_shipped_exercise_gives_nothing_for_the_built_in() {
    let exercise = read("programs/exercices/pgcd.toml");
    for copy in ["", "lire a, b  écrire pgcd(a, b)"] {
        let mark = marked(&exercise, None, copy);
        assert_eq!(mark["points"], 0.0);
        assert_eq!(
            mark["cases"][2]["reason"],
            "la copie doit définir elle-même « pgcd »"
        );
    }
}

#[test]
fn a_name_that_is_asked_for_must_be_the_copy_s_own() {
    let exercise = "[[cas]]\navant = 't ← [3, 1, 2]  trier(t)'\nappel = 'milieu(t)'\nresultat = 2";
    let middle = "indices depuis 0\nfonction milieu(t) retourner t[1] fin fonction\n";
    let both = format!("{middle}procédure trier(t) t ← [1, 2, 3] fin procédure");
    assert_eq!(points(exercise, middle), 1.0);
    for (exercise, solution) in [
        (exercise.to_owned(), Some(&*both)),
        (format!("exige = ['trier']\n{exercise}"), None),
    ] {
        assert_eq!(marked(&exercise, solution, &both)["points"], 1.0);
        assert!(
            marked(&exercise, solution, middle)["cases"][0]["reason"]
                .as_str()
                .unwrap()
                .contains("« trier »")
        );
    }
    let exercise = format!("exige = ['triple']\n{}", cases(&[("2", "6")]));
    assert_eq!(
        points(
            &exercise,
            "fonction triple(n) retourner 3 * n fin fonction\nlire n  écrire triple(n)"
        ),
        1.0
    );
    assert_eq!(points(&exercise, "lire n  écrire 3 * n"), 0.0);
    // Where no case calls it, a built-in that is required is still one to use.
    assert_eq!(
        points(
            &format!("exige = ['abs']\n{}", cases(&[("-2", "2")])),
            "lire n  écrire abs(n)"
        ),
        1.0
    );
}

#[test]
fn an_imported_routine_is_not_the_copy_s() {
    let workspace = Workspace::with("importer \"outils.algo\"")
        .and("outils.algo", "fonction un() retourner 1 fin fonction")
        .and("ex.toml", "[[cas]]\nappel = 'un()'\nresultat = 1");
    assert!(
        workspace
            .algo("test ex.toml essai.algo", "")
            .out
            .contains("elle-même « un »")
    );
}

#[test]
fn another_case_s_answer_is_a_rival() {
    let exercise = cases(&[("15", "'Bien'"), ("13", "'Assez bien'"), ("5", "'ajourné'")]);
    let copy = |good: &str| {
        format!(
            "lire n  si n < 10 alors écrire \"ajourné\" sinon si n < 14 alors écrire \"assez bien\" sinon écrire \"{good}\" fsi"
        )
    };
    let first_case = |good| marked(&exercise, None, &copy(good))["cases"][0].take();
    assert_eq!(
        (&first_case("bien")["passed"], &first_case("bien")["review"]),
        (&true.into(), &Value::Null)
    );
    assert_eq!(first_case("Mention assez bien")["passed"], false);
    for doubtful in ["bien ou ajourné", "assez bien, et même bien", "pas bien"] {
        assert!(first_case(doubtful)["review"].is_string(), "{doubtful}");
    }
    // The solution shows that these two are one answer.
    let (exercise, right) = (
        cases(&[("2", "'pair'"), ("4", "'est pair'")]),
        "lire n  écrire n, \" est pair\"",
    );
    let mark = marked(&exercise, Some(right), right);
    assert_eq!(
        (&mark["points"], &mark["cases"][0]["review"]),
        (&2.0.into(), &Value::Null)
    );
}

#[test]
fn an_echo_is_no_answer() {
    let least = cases(&[("4, 7", "4"), ("8, 2", "2")]);
    let swap = cases(&[("1, 2", "2, 1"), ("5, 3", "3, 5")]);
    let size = cases(&[("7", "7"), ("-3", "3")]);
    let best = cases(&[("4, 9, -1", "9"), ("6, 5, -1", "6")]);
    for (exercise, copy, expected) in [
        (
            &least,
            "lire a, b  écrire \"min de \", a, \" et \", b, \" : \", min(a, b)",
            2.0,
        ),
        (
            &least,
            "lire a, b  écrire min(a, b), \" est le min de \", a, \" et \", b",
            2.0,
        ),
        (
            &least,
            "lire a, b  si a < b alors écrire a sinon écrire b fsi",
            2.0,
        ),
        (
            &least,
            "lire a, b  écrire \"min \", min(a, b), \" max \", max(a, b)",
            2.0,
        ),
        (
            &least,
            "lire a, b  écrire \"min de \", a, \" et \", b, \" : \", a",
            1.0,
        ),
        (&least, "lire a, b  écrire a, b", 0.0),
        (&swap, "lire a, b  écrire a, b  écrire b, a", 2.0),
        (&swap, "lire a, b  écrire a, b  écrire a, b", 0.0),
        (&size, "lire n  écrire abs(n)", 2.0),
        (
            &size,
            "lire n  si n < 0 alors écrire \"l'opposé de \", n, \" est \", -n sinon écrire n fsi",
            2.0,
        ),
        (
            &size,
            "lire n  écrire \"la valeur absolue de \", n, \" est \", -n",
            1.0,
        ),
        (
            &best,
            "lire a, b, c  écrire \"notes : \", a, b, \" ; meilleure : \", 0",
            0.0,
        ),
    ] {
        assert_eq!(points(exercise, copy), expected, "{copy}");
    }
}

#[test]
fn an_echo_hides_no_fixed_answer() {
    let exercise = cases(&[("'kayak'", "'oui'"), ("'canoé'", "'non'")]);
    assert_eq!(points(&exercise, "lire m  écrire m, \" : oui\""), 0.0);
    assert_eq!(
        points(
            &exercise,
            "lire m  écrire m, \" : oui ou non, \", m, \" ?\""
        ),
        0.0
    );
}

#[test]
fn a_case_that_doing_nothing_passes_is_pointed_out() {
    let exercise = format!(
        "{}[[cas]]\nnom = 'poli'\ninterdit = ['zut']",
        cases(&[("1", "2")])
    );
    let said = Workspace::with("")
        .and("ex.toml", exercise)
        .algo("test ex.toml essai.algo", "");
    said.fails(1, "un programme qui ne fait rien réussit « poli »");
    assert!(said.out.ends_with("0 / 2\n"), "{said:?}");
}

#[test]
fn inputs_are_no_answer_in_whatever_order_they_are_written() {
    let exercise = cases(&[("3, 9, 5", "9"), ("8, 2, 4", "8"), ("1, 2, 7", "7")]);
    for shown in [
        "écrire \"Le plus grand de \", c, \", \", b, \" et \", a, \" est \", F(a, b, c)",
        "écrire a, b, c\nécrire \"Parmi \", a, b, c, \" : \", F(a, b, c)",
        "écrire \"n°21 \", a, \" n°22 \", b, \" n°23 \", c, \" : \", F(a, b, c)",
    ] {
        let copy = |name| format!("lire a, b, c\n{}", shown.replace('F', name));
        assert_eq!(points(&exercise, &copy("min")), 0.0, "{shown}");
        let right = marked(&exercise, None, &copy("max"));
        assert!(
            right["points"] == 3.0 && right["cases"][0]["review"].is_null(),
            "{right}"
        );
    }
    let worded = "lire a, b, c\nsi a > b alors écrire a, \" bat \", b, c sinon écrire b, \" bat \", a, c fsi";
    assert!(marked(&exercise, None, worded)["cases"][2]["review"].is_string());
}

#[test]
fn a_negation_bears_on_a_word_across_its_noun() {
    let exercise = cases(&[("7", "'premier'"), ("9", "'pas premier'")]);
    let copy = |yes: &str, no: &str| {
        format!("lire n\nsi n = 7 alors écrire \"{yes}\" sinon écrire \"{no}\" fsi")
    };
    let (yes, no) = ("c'est un nombre premier", "ce n'est pas un nombre premier");
    assert_eq!(points(&exercise, &copy(yes, no)), 2.0);
    assert_eq!(points(&exercise, &copy("premier", "non-premier")), 2.0);
    assert_eq!(points(&exercise, &copy(no, yes)), 0.0);
    let both = marked(&exercise, None, &copy("premier", "premier, pas premier"));
    assert!(both["cases"][1]["review"].is_string());
}

#[test]
fn a_copy_is_not_failed_in_silence_for_its_first_index() {
    let exercise = "[[cas]]\nappel = 'total([1, 2, 3], 3)'\nresultat = 6";
    let typed = "fonction total(t : tableau de entier, n)\ns ← 0\npour i de 1 à n faire s ← s + t[i] fpour\nretourner s\nfin fonction";
    assert_eq!(points(exercise, typed), 1.0);
    let no_clue = "fonction total(t, n)\nsi n = 0 alors retourner 0 fsi\nretourner t[n] + total(t, n - 1)\nfin fonction";
    assert!(marked(exercise, None, no_clue)["cases"][0]["review"].is_string());
}
