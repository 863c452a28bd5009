//! What `check` says of mistakes of logic, and where it keeps quiet.

use crate::support::Workspace;

/// The lines of the problems whose message has these words.
fn lines_with(program: &str, words: &str) -> Vec<u64> {
    let problems = Workspace::with(program)
        .algo("check --json essai.algo", "")
        .json();
    let problems = problems.as_array().unwrap();
    assert!(
        problems.iter().all(|each| each["severity"] == "warning"),
        "{program}\n{problems:?}"
    );
    let matching = problems
        .iter()
        .filter(|each| each["message"].as_str().unwrap().contains(words));
    matching
        .map(|each| each["line"].as_u64().unwrap())
        .collect()
}

fn check(words: &str, programs: &[(&str, &[u64])]) {
    for (program, lines) in programs {
        assert_eq!(lines_with(program, words), *lines, "{program}");
    }
}

#[test]
fn conditions_with_one_answer() {
    let verdict = |condition: &str| {
        let program = format!("n : entier\nlire n, x, y, t[1]\nsi {condition} alors écrire 1 fsi");
        (
            lines_with(&program, "toujours vraie") == [3],
            lines_with(&program, "jamais vraie") == [3],
        )
    };
    for always in [
        "x ≠ \"o\" ou x ≠ \"n\"",
        "x > 1 ou x < 9",
        "x = x",
        "x < y ou y ≤ x",
        "non (n = 1 et n = 2)",
    ] {
        assert_eq!(verdict(always), (true, false), "{always}");
    }
    for never in [
        "x < 1 et x > 9",
        "n > 3 et n < 4",
        "9 < t[1] < -1",
        "x < y et y < x",
        "n = 2.5",
    ] {
        assert_eq!(verdict(never), (false, true), "{never}");
    }
    for open in [
        "x > 3 et x < 4",
        "x < 1 et y > 9",
        "aléa(1, 6) = 1 et aléa(1, 6) = 2",
        "1 = 1",
        "t[n] = 1 et t[1] = 2",
        "x ≥ 3 et x ≤ 3",
    ] {
        assert_eq!(verdict(open), (false, false), "{open}");
    }
}

#[test]
fn hidden_branches() {
    check(
        "jamais choisi",
        &[
            (
                "lire n\nsi n ≥ 10 alors écrire 1\nsinon si n ≥ 16 alors écrire 2\nfsi",
                &[3],
            ),
            (
                "lire n\nsi n < 0 alors\n écrire 1\nsinon\n si n = -2 alors\n  écrire 2\n fsi\nfsi",
                &[5],
            ),
            (
                "lire n\nselon n\ncas 1..5 : écrire 1\ncas 3 : écrire 2\nfselon",
                &[4],
            ),
            (
                "lire n\nsi n ≥ 16 alors écrire 1\nsinon si n ≥ 10 alors écrire 2\nfsi",
                &[],
            ),
            (
                "lire n\nsi n < 0 alors\n écrire 1\nsinon\n lire n\n si n = -2 alors\n  écrire 2\n fsi\nfsi",
                &[],
            ),
        ],
    );
}

#[test]
fn totals_that_start_again() {
    check(
        "à chaque tour",
        &[
            (
                "pour i de 1 à 3 faire\n s ← 0\n si i > 1 alors s ← s + i fsi\nfpour\nécrire s",
                &[2],
            ),
            (
                "pour i de 1 à 3 faire\n s ← 0\n pour j de 1 à i faire s ← s + j fpour\n écrire s\nfpour",
                &[],
            ),
            ("répéter\n s ← 0\n s ← s + aléa(1, 6)\njusqu'à s = 6", &[]),
        ],
    );
}

#[test]
fn counters_that_move_away() {
    check(
        "éloigne",
        &[
            ("i ← 1\ntant que 10 ≥ i faire\n i ← i - 1\nftant", &[2]),
            ("i ← 9\nrépéter\n i ← i + 1\njusqu'à i ≤ 0", &[4]),
            ("pour i de 1 à 9 pas -1 faire écrire i fpour", &[1]),
            (
                "i ← 1\ntant que i ≤ 10 faire\n i ← i - 1\n si i < -5 alors sortir fsi\nftant",
                &[],
            ),
            (
                "i ← 1\nn ← 9\ntant que i < n faire\n i ← i - 1\n n ← n - 2\nftant",
                &[],
            ),
        ],
    );
}

#[test]
fn values_that_are_lost() {
    check(
        "échange",
        &[
            ("t ← [1, 2]\nt[1] ← t[2]\nt[2] ← t[1]\nécrire t", &[3]),
            ("lire a, b\nc ← a\na ← b\nb ← c\nécrire a, b", &[]),
        ],
    );
    check(
        "qu'une copie",
        &[
            ("procédure p(n)\n n ← n + 1\nfin procédure\np(1)", &[2]),
            (
                "procédure p(var n)\n n ← n + 1\nfin procédure\nx ← 1\np(x)",
                &[],
            ),
            (
                "procédure p(n)\n tant que n > 0 faire n ← n - 1 ftant\nfin procédure\np(1)",
                &[],
            ),
            ("procédure p(t)\n t[1] ← 0\nfin procédure\np([1])", &[]),
        ],
    );
    check(
        "n'est pas gardé",
        &[
            (
                "fonction f(n)\n si n = 0 alors retourner 0 fsi\n f(n - 1)\n retourner 1\nfin fonction\nécrire f(1)",
                &[3],
            ),
            (
                "fonction f(n)\n écrire n\n retourner n\nfin fonction\nf(1)",
                &[],
            ),
        ],
    );
}

#[test]
fn variables_and_texts() {
    check(
        "pas de déclaration",
        &[
            (
                "Variables a : entier\nDébut\nlire a\nb ← a\npour i de 1 à b faire écrire i fpour\nFin",
                &[4],
            ),
            (
                "fonction f(n)\n m ← n\n retourner m\nfin fonction\nVariables a : entier\nDébut\na ← f(1)\nécrire a\nFin",
                &[],
            ),
        ],
    );
    check(
        "avant d'avoir été lu",
        &[("x : entier\ntant que x ≠ 0 faire\n lire x\nftant", &[2])],
    );
    check("deux textes", &[("écrire \"a, \" < \", b\"", &[1])]);
}
