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
        (
            "écrire\n".repeat(50_000) + &nested(490),
            "trop long pour avoir 490 niveaux",
        ),
    ];
    for command in COMMANDS {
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
        "Type C = enregistrement s : ^C fin  q ← NIL\ntant que vrai faire p ← nouveau C  p^.s ← q  q ← p ftant",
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

const COMMANDS: [&str; 9] = [
    "run",
    "check",
    "fmt",
    "fmt --normalize",
    "trace",
    "debug",
    "explore",
    "export python",
    "export svg",
];

#[test]
fn every_command_takes_the_longest_program() {
    // A statement of one word costs the most for its length.
    let longest = format!("procédure p écrire fprocédure\n{}", "p\n".repeat(399_990));
    for command in COMMANDS {
        let said = capped(&longest, command);
        assert_eq!(said.code, Some(0), "{command}: {}", said.err);
    }
    capped(&(longest.clone() + &"//\n".repeat(9)), "check").fails(2, "400000 mots");
    let workspace =
        Workspace::with("importer \"long.algo\"\nécrire 1, 2, 3").and("long.algo", longest);
    workspace.algo("essai.algo", "").fails(2, "400000 mots");
}

#[test]
fn dimensions_and_indices_count_as_a_chain() {
    let many = |item: &str, count| vec![item; count].join(", ");
    for command in COMMANDS {
        capped(
            &format!("t : tableau[{}] de entier", many("1..1", 20_000)),
            command,
        )
        .fails(2, "trop long");
        capped(&format!("t[{}] ← 1", many("1", 20_000)), command).fails(2, "trop long");
    }
    let (sizes, indices) = (many("1..1", 2000), many("1", 2000));
    let program = format!("t : tableau[{sizes}] de entier\nt[{indices}] ← 7\nécrire t[{indices}]");
    assert_eq!(capped(&program, "run").clean(), "7\n");
}

#[test]
fn calls_in_progress_count_as_memory() {
    let locals: String = (0..5000).map(|n| format!("v{n} ← 1\n")).collect();
    let floods = [
        "procédure p(var t) p(t[0]) fin procédure\nx : tableau\np(x)".to_owned(),
        format!("procédure p()\np()\n{locals}fin procédure\np()"),
        format!(
            "fonction f() retourner [{}f()] fin fonction\nécrire f()",
            "1, ".repeat(5000)
        ),
    ];
    floods
        .iter()
        .for_each(|program| capped(program, "run").fails(1, "limite de mémoire"));
}

#[test]
fn records_nested_without_end_are_dropped_and_hashed() {
    let program = "type R = enregistrement a, b\nfin\nr : R\n\
        répéter 10^6 fois s ← r  s.a ← r  s.b ← r  r ← s fin répéter\nx ← RANDOM(2)\nr.a ← 0  s ← r  écrire x";
    capped(program, "run").clean();
    assert_eq!(capped(program, "explore --json").json()["complete"], true);
}

#[test]
fn a_state_is_hashed_once_for_each_shared_part() {
    let doublings = [
        "d ← dictionnaire()\nrépéter 60 fois e ← dictionnaire()  e[1] ← d  e[2] ← d  d ← e fin répéter",
        "p ← nouveau entier\nt ← [p]\nrépéter 60 fois t ← [t, t] fin répéter",
        "t ← liste(10^5, répéter(\"a\", 10^7))",
    ];
    for program in doublings {
        let report = capped(&format!("{program}\nlire x"), "explore --json --inputs 1").json();
        assert_eq!(report["complete"], true, "{program}");
    }
}

#[test]
fn what_the_tools_keep_counts_as_memory() {
    let rows = capped(
        "pour i de 1 à 50000 faire t[i] ← i fpour",
        "trace --max-rows 100000 --max-memory 20",
    );
    assert!(
        rows.clean()
            .ends_with("« algo trace --max-memory MO » change cette limite.\n")
    );
    let draws = Workspace::with("tant que vrai faire s ← aléa(1, 6) ftant");
    let said = draws.algo(
        "debug essai.algo --max-memory 4",
        "continuer\nreculer\nafficher s < 7\n",
    );
    said.fails(0, "le débogueur garde les entrées et les tirages");
    assert!(said.err.contains("vrai\n"), "{}", said.err);
    let states = capped(
        "n ← 0  tant que RANDOM(2) = 0 faire n ← n + 1 ftant",
        "explore --json --max-memory 4",
    )
    .json();
    assert!(states["limits"][0].as_str().unwrap().contains("mémoire"));
}

#[test]
fn a_case_has_one_budget_for_its_declarations_and_its_call() {
    let copy = |constants: usize| {
        let declarations: String = (0..constants)
            .map(|n| format!("constante K{n} = lent()\n"))
            .collect();
        format!(
            "fonction lent() répéter 400 fois fin répéter retourner 1 fin fonction\n{declarations}"
        )
    };
    let workspace = Workspace::new()
        .and("ex.toml", "[[cas]]\nappel = \"lent()\"\nresultat = 1")
        .and("a.algo", copy(1))
        .and("b.algo", copy(2));
    let marks = workspace
        .algo(
            "test ex.toml a.algo b.algo --max-steps 1000 --format json",
            "",
        )
        .json();
    assert_eq!([&marks[0]["points"], &marks[1]["points"]], [1.0, 0.0]);
}

#[test]
fn hostile_copies_spare_the_class() {
    let hostile = [
        "procédure p(var t) p(t[0]) fin procédure\nx : tableau\np(x)".to_owned(),
        "procédure p() p() fin procédure\np()".to_owned(),
        "s ← \"ab\"  tant que vrai faire s ← s & s ftant".to_owned(),
        "x ← 1\n".repeat(100_000),
    ];
    let mut workspace = Workspace::new()
        .and("ex.toml", "[[cas]]\nattendu = [1]")
        .and("copies/z.algo", "écrire 1");
    for (number, copy) in hostile.iter().cycle().take(12).enumerate() {
        workspace = workspace.and(&format!("copies/{number}.algo"), copy);
    }
    let marks = workspace
        .shell("ulimit -v 1048576; algo test ex.toml copies --format json")
        .json();
    let points: Vec<f64> = marks
        .as_array()
        .unwrap()
        .iter()
        .map(|mark| mark["points"].as_f64().unwrap())
        .collect();
    assert_eq!(points, [&[0.0; 12][..], &[1.0]].concat());
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_stack_or_address_space_gives_a_french_error() {
    let under = |limit: &str, program: &str| {
        Workspace::with(program).shell(&format!("ulimit {limit}; algo essai.algo"))
    };
    under("-v 60000", "écrire 1").fails(2, "pas assez de mémoire");
    under("-v 200000", &"écrire\n".repeat(300_000)).fails(2, "pas assez de mémoire");
    for limit in ["-s 128", "-v 130000", "-v 300000", "-v 600000"] {
        assert_eq!(under(limit, "écrire 1").clean(), "1\n");
        under(limit, "procédure p() p() fin procédure\np()").fails(1, "ne s'arrête pas");
        under(limit, "l ← []  tant que vrai faire ajouter(l, [1]) ftant")
            .fails(1, "limite de mémoire");
    }
    capped(
        "s ← \"ab\"  tant que vrai faire s ← s & s ftant",
        "run --max-memory 5000",
    )
    .fails(1, "limite de mémoire");
}
