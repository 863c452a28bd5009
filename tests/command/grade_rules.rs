//! `algo test`: what keeps a wrong copy from passing, and a right one from failing.

use serde_json::Value;

use crate::grade::passes;
use crate::support::Workspace;

const DOUBLE: &str =
    "[[cas]]\nentrees = [3]\nattendu = [6]\n[[cas]]\nentrees = [21]\nattendu = [42]\n";
const RIGHT: &str = "fonction double(n) retourner 2 * n fin fonction\nlire n\nécrire double(n)";

fn mark(exercise: &str, copy: &str) -> Value {
    let workspace = Workspace::with(copy).and("ex.toml", exercise);
    workspace
        .algo("test ex.toml essai.algo --format json", "")
        .json()[0]
        .take()
}

fn report(exercise: &str, copy: &str, options: &str) -> String {
    Workspace::with(copy)
        .and("ex.toml", exercise)
        .algo(&format!("test ex.toml essai.algo {options}"), "")
        .out
}

#[test]
fn words_may_be_forbidden_unordered_or_last() {
    for (case, output, is_right) in [
        (
            "attendu = ['premier']\ninterdit = ['pas']",
            "7 est premier",
            true,
        ),
        (
            "attendu = ['premier']\ninterdit = ['pas']",
            "7 n'est PAS premier",
            false,
        ),
        (
            "attendu = ['pas premier']\ninterdit = ['premier']",
            "pas premier",
            true,
        ),
        (
            "attendu = ['pas premier']\ninterdit = ['premier']",
            "pas premier, premier",
            false,
        ),
        ("attendu = [2, 1]\nordre = false", "1 et 2", true),
        ("attendu = [2, 2]\nordre = false", "1 et 2", false),
        (
            "attendu = [6, '6 euros']\nordre = false",
            "6 euros pour 6",
            true,
        ),
        ("dernier = 17", "De 4 et 17, c'est 17.", true),
        ("dernier = 17", "17 et 4", false),
        ("dernier = 17", "aucun", false),
        ("attendu = ['négatif', 'cœur']", "NEGATIF coeur", true),
        ("attendu = ['a = b']", "a ≠ b", false),
    ] {
        assert_eq!(
            passes(case, &format!("écrire \"{output}\"")),
            is_right,
            "{case}: {output}"
        );
    }
}

#[test]
fn a_closing_pause_is_no_fault() {
    for pause in [
        "lire rien",
        "lire n",
        "lire()",
        "pause()",
        "lire rien\nécrire \"Au revoir\"",
    ] {
        let copy = format!(
            "n : entier\nprocédure pause() lire x fin procédure\nlire n\nécrire 2 * n\nécrire \"Appuyez sur Entrée\"\n{pause}"
        );
        assert_eq!(mark(DOUBLE, &copy)["points"], 2.0, "{pause}");
    }
    assert!(passes(
        "sortie = 6",
        "écrire 6\nécrire \"Appuyez sur une touche\"\nlire rien"
    ));
    assert!(!passes("attendu = [6]", "écrire 6\nlire x\nécrire x"));
    assert!(!passes("attendu = [6]", "lire x\nécrire \"6\""));
}

#[test]
fn an_output_that_ignores_its_inputs_earns_nothing() {
    for (copy, points) in [
        ("écrire \"6 42\"", 0.0),
        ("lire n écrire 6", 0.0),
        ("lire n pour i de 1 à 99 faire écrire i fpour", 0.0),
        ("lire n écrire n + 3", 1.0),
    ] {
        assert_eq!(mark(DOUBLE, copy)["points"], points, "{copy}");
    }
    let one_answer =
        "[[cas]]\nentrees = [3]\nattendu = [9]\n[[cas]]\nentrees = [-3]\nattendu = ['carré', 9.0]";
    assert_eq!(
        mark(one_answer, "lire n écrire \"carré \", n * n")["points"],
        2.0
    );
    let signs = "[[cas]]\nentrees = [3]\nattendu = 'plus'\n[[cas]]\nentrees = [-3]\nattendu = 'moins'\n[[cas]]\nentrees = [0]\nattendu = 'nul'";
    assert_eq!(
        mark(
            signs,
            "lire n si n < 0 alors écrire \"moins\" sinon écrire \"plus\" fsi"
        )["points"],
        2.0
    );
}

#[test]
fn an_answer_among_many_numbers_is_flagged_unless_the_solution_has_as_many() {
    let copy = "lire n pour i de 1 à 4 * n faire écrire i fpour";
    let flagged = mark(DOUBLE, copy);
    assert_eq!(flagged["points"], 2.0);
    assert_eq!(
        flagged["cases"][0]["review"],
        "la réponse est écrite parmi 10 autres nombres"
    );
    assert!(report(DOUBLE, copy, "--format markdown").contains("à revoir"));
    assert!(!report(DOUBLE, RIGHT, "--format csv").contains("à revoir"));
    assert!(!report(&format!("solution = 'essai.algo'\n{DOUBLE}"), copy, "").contains("à revoir"));
}

#[test]
fn statements_run_before_the_call_with_variables_of_their_own() {
    let case = "avant = 'x ← 1  y ← 2  permute(x, y)'\nappel = '[x, y]'\nresultat = '[2, 1]'";
    let swap = "x : chaîne\nconstante y = 0\nprocédure permute(MODE a, MODE b) t ← a  a ← b  b ← t fin procédure";
    assert!(passes(case, &swap.replace("MODE", "var")) && !passes(case, &swap.replace("MODE", "")));
    let case = "avant = ['t : tableau[1..2] de entier', 't[1] ← 4', 't[2] ← 5']\nappel = 'montre(t)'\nattendu = [5]";
    assert!(passes(
        case,
        "procédure montre(t) écrire t[2] fin procédure"
    ));
}

#[test]
fn a_hidden_case_shows_nothing_of_itself() {
    let exercise = "enonce = 'Doubler.'\n[[cas]]\ncache = true\nentrees = [777]\nattendu = [1554]\n[[cas]]\ncache = true\nappel = 'f(777)'\nresultat = 1554";
    for copy in [
        "fonction f(n) retourner n fin fonction\nlire n écrire n",
        "t ← [1]\nfonction f(n) retourner t[n] fin fonction\nlire n écrire t[n]",
    ] {
        for format in ["text", "markdown", "csv", "json"] {
            let shown = report(exercise, copy, &format!("--format {format}"));
            assert!(
                shown.contains("caché") && !shown.contains("777") && !shown.contains("1554"),
                "{shown}"
            );
        }
        let shown = report(exercise, copy, "--reveal");
        assert!(shown.starts_with("Doubler.\n") && shown.contains("777") && shown.contains("1554"));
    }
}

#[test]
fn constructs_are_required_or_forbidden() {
    let recursive =
        "fonction f(n) si n = 0 alors retourner 0 fsi retourner 2 + f(n - 1) fin fonction\n";
    for (rule, copy, reason) in [
        ("exige = ['fonction']", RIGHT, ""),
        (
            "exige = ['fonction']",
            "lire n écrire 2 * n",
            "demande d'utiliser une fonction",
        ),
        (
            "exige = 'Récursivité'",
            &format!("{recursive}lire n écrire f(n)"),
            "",
        ),
        (
            "exige = ['récursion']",
            &format!("{recursive}lire n écrire 2 * n"),
            "jamais appelé",
        ),
        (
            "sans = ['recursion']",
            &format!("{recursive}lire n écrire f(n)"),
            "interdit d'utiliser la récursion",
        ),
        (
            "exige = ['tableau']",
            "t : tableau[1..2] de entier\nlire n écrire 2 * n",
            "un tableau",
        ),
        (
            "exige = ['tableau']",
            "lire n  t ← [n, n]  écrire t[0] + t[1]",
            "",
        ),
        (
            "sans = ['tableau', 'boucle']",
            "lire n  m ← \"ab\"  écrire m[1], 2 * n",
            "",
        ),
        (
            "sans = ['trier']",
            "lire n  t ← [n]  t.trier()  écrire 2 * n",
            "« trier »",
        ),
        (
            "sans = ['trier']",
            "procédure trier(n) écrire 2 * n fin procédure\nlire n  trier(n)",
            "",
        ),
    ] {
        let mark = mark(&format!("{rule}\n{DOUBLE}"), copy);
        assert_eq!(
            mark["points"],
            if reason.is_empty() { 2.0 } else { 0.0 },
            "{rule}: {mark}"
        );
        assert!(
            mark["cases"][0]["reason"]
                .as_str()
                .unwrap_or_default()
                .contains(reason),
            "{mark}"
        );
    }
}

#[test]
fn the_solution_checks_the_exercise_and_no_copy_reads_it_or_another() {
    let class = Workspace::new()
        .and(
            "ex.toml",
            format!(
                "solution = 'corrige.algo'\n{}",
                DOUBLE.replacen("cas", "Cas", 1)
            ),
        )
        .and(
            "faux.toml",
            format!("solution = 'corrige.algo'\n{}", DOUBLE.replace("42", "43")),
        )
        .and("corrige.algo", RIGHT)
        .and("copies/a.ALGO", RIGHT)
        .and("copies/b.txt", RIGHT)
        .and("copies/c.algo.txt", "n'importe quoi")
        .and(
            "copies/d.algo",
            "importer \"copies/b.txt\"\nlire n écrire double(n)",
        )
        .and(
            "copies/e.algo",
            "importer \"corrige.algo\"\nlire n écrire double(n)",
        )
        .and("copies/notes.txt", "Bonjour, voici mon devoir.")
        .and("copies/f.pdf", "%PDF-1.4");
    let said = class.algo("test ex.toml copies --format json", "");
    let points: Vec<Value> = said
        .json()
        .as_array()
        .unwrap()
        .iter()
        .map(|mark| mark["points"].clone())
        .collect();
    assert_eq!(points, [2.0, 2.0, 0.0, 0.0, 0.0]);
    assert!(said.err.contains("notes.txt") && said.err.contains("f.pdf"));
    assert!(
        class
            .algo("test ex.toml copies/d.algo", "")
            .out
            .contains("ni une autre copie")
    );
    let refused = class.algo("test faux.toml copies", "");
    refused.fails(2, "il manque « 43 »");
    assert_eq!(refused.out, "");
}

#[test]
fn a_failed_case_points_to_its_likely_cause() {
    let exercise = "[[cas]]\nappel = 'double(3)'\nresultat = 6";
    for header in ["fonction double(n)", "fonction double(n : entier) : entier"] {
        let shown = report(
            exercise,
            &format!("{header}\n écrire 2 * n\nfin fonction"),
            "",
        );
        assert!(
            shown.contains("écrit son résultat au lieu de le retourner"),
            "{shown}"
        );
    }
    let shown = report(
        DOUBLE,
        "lire n\npour i de 2 à 1 faire n ← 2 * n fpour\nécrire n",
        "",
    );
    assert_eq!(
        shown
            .matches("attention, ligne 2 : cette boucle ne fait aucun tour")
            .count(),
        1
    );
}
