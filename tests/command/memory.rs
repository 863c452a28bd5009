//! Cells that nothing reaches are freed, and values that grow in place keep their meaning.

use crate::support::{Said, Workspace};

const CELL: &str = "type C = enregistrement n : entier  s : ^C  t : liste fin\n";

fn run(arguments: &str, program: &str) -> Said {
    let workspace = Workspace::new().and("p.algo", format!("{CELL}{program}"));
    workspace.algo(arguments, "")
}

fn in_two_megabytes(program: &str) -> Said {
    run("p.algo --max-memory 2", program)
}

#[test]
fn cells_that_nothing_reaches_are_freed() {
    for round in [
        "p ← nouveau C  p^.s ← p",
        "p ← nouveau C  p^.t ← [p, nouveau C]",
        "p ← nouveau C  a ← adresse(p^.n)",
        "si i mod 100 = 0 alors p ← nouveau C  p^.t ← liste(5000, 0) fsi",
        "x ← [nouveau C, long()]",
    ] {
        let program = format!(
            "fonction long() c ← nouveau C  retourner 1 fin fonction
            pour i de 1 à 50000 faire {round} fpour  écrire i"
        );
        assert_eq!(in_two_megabytes(&program).out, "50001\n", "{round}");
    }
}

#[test]
fn cells_that_something_reaches_are_kept_and_counted() {
    let list = |length| {
        format!(
            "l : ^C  l ← NIL
            pour i de 1 à {length} faire p ← nouveau C  p ← nouveau C  p^.n ← i  p^.s ← l  l ← p fpour
            total ← 0  tant que l ≠ NIL faire total += l^.n  l ← l^.s ftant  écrire total"
        )
    };
    assert_eq!(in_two_megabytes(&list(2000)).clean(), "2001000\n");
    in_two_megabytes(&list(50000)).fails(1, "mémoire");
}

#[test]
fn a_freed_cell_is_still_explained_after_many_collections() {
    let said = in_two_megabytes(
        "p ← nouveau C\nlibérer(p)\npour i de 1 à 200000 faire q ← nouveau C  q^.n ← i fpour\nécrire p^.n",
    );
    ["p ← nouveau C", "libérer(p)", "libérée ici"]
        .iter()
        .for_each(|cause| said.fails(1, cause));
}

#[test]
fn states_hash_alike_whatever_was_freed_on_the_way() {
    let states = |garbage| {
        let program = format!(
            "d : dictionnaire  p ← nouveau C  p^.n ← 0  d[0] ← 0
            tant que p^.n < 6 faire
              lire k
              répéter k * {garbage} fois q ← nouveau C  d[9] ← 1  supprimer(d, 9) fin répéter
              q ← nouveau C  q^.n ← p^.n + k  p ← q  d[p^.n] ← 0  supprimer(d, p^.n - k)
            ftant
            écrire d"
        );
        let report = run("explore p.algo --inputs 1..3 --json", &program).out;
        serde_json::from_str::<serde_json::Value>(&report).unwrap()["states"].clone()
    };
    assert_eq!([states(0), states(301)], [6, 6]);
}

#[test]
fn a_text_that_has_no_room_to_grow_is_not_lost() {
    let input = "t ← [\"ab\"]  indices depuis 0\ntant que vrai faire t[0] ← \"0123456789\" & t[0] ftant\ndroite(t[0], 3)";
    let said = Workspace::new().algo("--max-memory 1", input);
    said.fails(1, "mémoire");
    assert_eq!(said.out, "\"9ab\"\n");
}
