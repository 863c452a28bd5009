//! `algo test`.

use serde_json::json;

use crate::support::{Workspace, in_project};

pub fn passes(case: &str, program: &str) -> bool {
    let said = Workspace::with(program)
        .and("ex.toml", format!("[[cas]]\n{case}"))
        .algo("test ex.toml essai.algo", "");
    assert!(matches!(said.code, Some(0 | 1)), "{said:?}");
    said.code == Some(0)
}

#[test]
fn the_shipped_solutions_pass() {
    for name in ["pgcd", "moyenne"] {
        let out = in_project(
            &format!("test programs/exercices/{name}.toml programs/exercices/{name}.algo"),
            "",
        )
        .clean();
        assert!(!out.contains('✗') && out.contains('✓'));
    }
}

#[test]
fn words_and_numbers_match_whole_and_in_order() {
    for (output, is_right) in [
        ("6", true),
        ("6.0", true),
        ("pgcd=6.", true),
        ("16", false),
        ("-6", false),
        ("vaut-6", false),
        ("6.5", false),
        ("0.6", false),
    ] {
        assert_eq!(
            passes("attendu = [\"6\"]", &format!("écrire \"{output}\"")),
            is_right,
            "{output}"
        );
    }
    assert!(passes(
        "attendu = [\"pair\", 0.333333]",
        "écrire \"PAIR \", 1 / 3"
    ));
    assert!(!passes("attendu = [\"pair\"]", "écrire \"impair\""));
    assert!(!passes("attendu = [2, 1]", "écrire 1, 2"));
    assert!(!passes(
        "attendu = [\"100000000000000000001\"]",
        "écrire 10^20"
    ));
}

#[test]
fn each_key_does_its_work() {
    let early = "écrire 6\nlire x";
    assert!(
        !passes("entrees = [1]\nattendu = [6]", early)
            && passes("entrees = [1]\nattendu = [6]\npartout = true", early)
    );
    assert!(
        passes("sortie = \"a\\nb\"", "écrire \"a\" écrire \"b\"")
            && !passes("sortie = \"a\"", "écrire \"a \"")
    );
    let drawn = Workspace::with("écrire RANDOM(10^9)")
        .algo("essai.algo --seed 7", "")
        .clean();
    assert!(passes(
        &format!("graine = 7\nattendu = [{}]", drawn.trim()),
        "écrire RANDOM(10^9)"
    ));
    let copy = "constante K = 2\nlire n\nentier t[n]\nfonction f(x) retourner [K * x] fin fonction\nprocédure p() écrire \"ici\" fin procédure\nécrire 1 / 0";
    assert!(
        passes("appel = \"f(3)\"\nresultat = \"[6]\"", copy)
            && passes("appel = \"p()\"\nattendu = \"ici\"", copy)
    );
    assert!(
        !passes("appel = \"f(3)\"\nresultat = \"6\"", copy)
            && !passes("appel = \"g(3)\"\nresultat = 6", copy)
    );
}

#[test]
fn a_faulty_exercise_is_explained() {
    let faults = [
        ("[[cas]]\natendu = [1]", "la clé « atendu » n'existe pas"),
        ("version = 2", "version 2"),
        ("[[cas]]\nnom = \"a\"", "ne vérifie rien"),
        ("[[cas]]\nattendu = [1]\npoints = \"a\"", "ex.toml:3:10"),
        ("[[cas]\n", "TOML"),
        ("", "aucun cas"),
        ("exige = ['fonctoin']", "« fonction » ?"),
        ("[[cas]]\nsans = ['pour']", "avant le premier [[cas]]"),
        ("[[cas]]\nattendu = 1\nAttendu = 2", "deux fois"),
        ("[[cas]]\navant = 'x ← 1'\nattendu = 1", "pas d'« appel »"),
        (
            "solution = 'absente.algo'\n[[cas]]\nattendu = 1",
            "absente.algo",
        ),
    ];
    for (exercise, cause) in faults {
        Workspace::with("")
            .and("ex.toml", exercise)
            .algo("test ex.toml essai.algo", "")
            .fails(2, cause);
    }
}

#[test]
fn one_copy_shows_what_was_expected_and_what_came() {
    let workspace = Workspace::with("lire n écrire n + 1").and(
        "ex.toml",
        "[[cas]]\nnom = \"double\"\nentrees = [3]\nattendu = [6]",
    );
    let expected = "✗ double : il manque « 6 » dans la sortie\n    entrées : 3\n    attendu : 6\n    obtenu  : 4\n\nessai.algo : 0 / 1\n";
    assert_eq!(workspace.algo("test ex.toml essai.algo", "").out, expected);
}

#[test]
fn unruly_copies_fail_with_their_reason_and_the_others_are_marked() {
    let copies = [
        (
            "=bonne",
            "ouvrir(f, \"six.txt\", \"r\") lire(f, x) écrire x",
            "",
        ),
        ("boucle", "tant que vrai faire ftant", "pas"),
        (
            "carre",
            "n ← 3 tant que vrai faire n ← n * n ftant",
            "chiffres",
        ),
        (
            "dehors",
            "ouvrir(f, \"../secret.txt\", \"r\")",
            "dossier de l'exercice",
        ),
        ("ecrit", "ouvrir(f, \"six.txt\", \"w\")", "ne peut écrire"),
        (
            "flot",
            "tant que vrai faire écrire 6 ftant",
            "écrit plus de 1 Mo",
        ),
        (
            "import",
            "importer \"../secret.txt\"",
            "dossier de l'exercice",
        ),
        ("memoire", "t ← liste(10^8, 0)", "mémoire"),
        (
            "recursion",
            "procédure p() p() fin procédure p()",
            "ne s'arrête pas",
        ),
        ("syntaxe", "écrire (", "jamais fermé"),
        (
            "triche",
            "ouvrir(f, \"ex.toml\", \"r\")",
            "dossier de l'exercice",
        ),
    ];
    let workspace = Workspace::new()
        .and("ex/ex.toml", "[[cas]]\nattendu = [6]\npoints = 1.5")
        .and("ex/six.txt", "6")
        .and("secret.txt", "");
    let workspace = copies
        .iter()
        .fold(workspace, |workspace, (name, program, _)| {
            workspace.and(&format!("copies/{name}.algo"), program)
        });
    let said = workspace.shell("ulimit -v 1048576; algo test ex/ex.toml copies --format json");
    for (mark, (name, _, reason)) in said.json().as_array().unwrap().iter().zip(copies) {
        assert_eq!(
            json!([mark["file"], mark["points"]]),
            json!([
                format!("copies/{name}.algo"),
                if reason.is_empty() { 1.5 } else { 0.0 }
            ])
        );
        assert!(
            mark["cases"][0]["reason"]
                .as_str()
                .unwrap_or_default()
                .contains(reason),
            "{mark}"
        );
    }
    assert_eq!(
        (said.code, workspace.read("ex/six.txt").as_str()),
        (Some(1), "6")
    );
    assert!(
        workspace
            .shell("cd copies; algo test ../ex/ex.toml =bonne.algo flot.algo --format csv")
            .out
            .contains("\r\n'=bonne.algo;1,5;1,5;1,5;\r\n")
    );
}
