//! Past each limit there is a French error, under a cap of 1 GB on memory.

use crate::support::{Said, Workspace};

fn capped(program: &str, arguments: &str) -> Said {
    Workspace::with(program).shell(&format!("ulimit -v 1048576; algo {arguments} essai.algo"))
}

fn nested(depth: usize) -> String {
    "si vrai alors ".repeat(depth) + "écrire 1" + &" sinon écrire 2 fsi".repeat(depth)
}

#[test]
fn every_command_refuses_what_is_too_deep_or_too_long() {
    let programs = [
        (nested(5000), "imbriqués"),
        (
            format!("écrire {}1{}", "(".repeat(5000), ")".repeat(5000)),
            "imbriqués",
        ),
        (format!("écrire 1{}", "+1".repeat(100_000)), "trop long"),
        (format!("écrire {}1", "non ".repeat(100_000)), "trop long"),
        ("// ".repeat(3 << 20), "8 Mo"),
    ];
    for command in [
        "run",
        "check",
        "fmt",
        "trace",
        "debug",
        "explore",
        "export python",
        "export svg",
    ] {
        programs
            .iter()
            .for_each(|(program, cause)| capped(program, command).fails(2, cause));
    }
}

#[test]
fn what_is_just_below_the_limits_works() {
    let branches: String = (1..10_000)
        .map(|n| format!("sinon si n = {n} alors écrire {n}\n"))
        .collect();
    let calls = format!(
        "fonction f(n) retourner n fin fonction t ← [0]\nécrire {}0{}",
        "f(t[".repeat(200),
        "])".repeat(200)
    );
    let programs = [
        (nested(490), "1\n"),
        (
            format!("écrire {}1{}", "(".repeat(490), ")".repeat(490)),
            "1\n",
        ),
        (format!("écrire 1{}", "+1".repeat(4900)), "4901\n"),
        (
            format!("n ← 9999\nsi n = 0 alors écrire 0\n{branches}fsi"),
            "9999\n",
        ),
        (calls, "0\n"),
    ];
    for (program, expected) in programs {
        assert_eq!(capped(&program, "run").clean(), expected);
        for command in ["fmt", "fmt --normalize", "trace", "explore", "export svg"] {
            capped(&program, command).clean();
        }
        assert!(matches!(
            capped(&program, "export python").code,
            Some(0 | 2)
        ));
    }
}

#[test]
fn values_cannot_outgrow_memory() {
    capped("écrire 2^(10^10)", "run").fails(1, "chiffres");
    capped("n ← 3  tant que vrai faire n ← n * n ftant", "run").fails(1, "chiffres");
    let floods = [
        "s ← \"ab\"  tant que vrai faire s ← s & s ftant",
        "t : tableau[1..10^12] de entier",
        "t : tableau[1..10^6, 1..10^6] de entier",
        "t[10^12] ← 1",
        "l ← []  tant que vrai faire ajouter(l, liste(10^5, 0)) ftant",
        "p : ^entier  tant que vrai faire nouveau(p) ftant",
    ];
    floods
        .iter()
        .for_each(|program| capped(program, "run").fails(1, "limite de mémoire"));
}

#[test]
fn scripts_can_set_their_own_limits() {
    capped("tant que vrai faire ftant", "run --max-steps 1000").fails(1, "limite de 1000 pas");
    capped(
        "t ← liste(10^6, 0)  écrire longueur(t)",
        "run --max-memory 10",
    )
    .fails(1, "de 10 Mo");
    assert_eq!(
        capped(
            "t ← liste(10^6, 0)  écrire longueur(t)",
            "run --max-memory 20"
        )
        .clean(),
        "1000000\n"
    );
}

#[test]
fn endless_recursion_shows_its_call_once() {
    let said = capped("procédure p() p() fin procédure\np()", "run");
    said.fails(1, "ne s'arrête pas");
    assert!(said.err.lines().count() < 12, "{}", said.err);
}

#[test]
fn long_and_circular_structures_are_printed_and_dropped() {
    let program = "Type C = enregistrement s : ^C fin\np ← nouveau C\nq ← p\n\
        répéter 10^6 fois r ← nouveau C  r^.s ← p  p ← r fin répéter\nq^.s ← p\nécrire p\n\
        l ← []\nrépéter 10^6 fois l ← [l] fin répéter\nl ← 0\nécrire l";
    let out = capped(program, "run").clean();
    assert!(
        out.contains('…') && out.ends_with("\n0\n") && out.len() < 200,
        "{out}"
    );
}
