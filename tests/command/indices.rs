//! An index counts as it does where it is written, and none escapes its bounds.

use crate::support::{Workspace, run};

const FROM_ONE: &str = "procédure montrer(t)
  pour i de 1 à longueur(t) faire écrire t[i] sans retour fpour
fin procédure
procédure doubler(var x) x ← 2 * x fin procédure
procédure doubler_le_premier(var t) doubler(t[1]) fin procédure
fonction premier_lieu(var t) retourner adresse(t[1]) fin fonction";

fn with_import(import: &str, program: &str) -> Workspace {
    Workspace::with(format!("importer \"outils.algo\"\n{program}")).and("outils.algo", import)
}

#[test]
fn each_file_keeps_its_first_index() {
    let program = "m ← [[1, 2], [3, 4]]\ndoubler(m[0][1])\ndoubler_le_premier(m[1])\n\
        montrer(m)\nécrire premier_lieu(m) = adresse(m[0])";
    for (theirs, ours) in [("", ""), ("indices depuis 1\n", "indices depuis 0\n")] {
        let workspace = with_import(&format!("{theirs}{FROM_ONE}"), &format!("{ours}{program}"));
        assert_eq!(
            workspace.algo("essai.algo", "").clean(),
            "[1, 4][6, 4]vrai\n"
        );
    }
}

#[test]
fn a_file_that_shows_no_first_index_follows_the_other() {
    let at = "fonction case(t, i) retourner t[i] fin fonction";
    let workspace = with_import(at, "indices depuis 1\nécrire case([7, 8], 1)");
    assert_eq!(workspace.algo("essai.algo", "").clean(), "7\n");
    let said = with_import(FROM_ONE, "t ← [7, 8]\nécrire t[1]").algo("essai.algo", "");
    said.fails(0, "comme dans celui qu'il importe");
    assert_eq!(said.out, "7\n");
}

#[test]
fn a_list_is_indexed_by_the_bounds_of_its_parameter() {
    let program = "indices depuis 0
constante BAS = -1
type Grille = tableau[1..2, BAS..0] de entier
procédure retourner_le(t : tableau[5..n] de entier)
  échanger(t[5], t[7])
  t[6] += 10
  supprimer(t, 8)
fin procédure
fonction coin(g : Grille) retourner g[2, -1] fin fonction
fonction début_de(t : tableau[g..d] de entier, g) retourner t[g] fin fonction
l ← [1, 2, 3, 4]
retourner_le(l)
écrire l, l[0], coin([[1, 2], [3, 4]]), début_de(l, 1)";
    assert_eq!(run(program, "").clean(), "[3, 12, 1]3 3 12\n");
    run(
        "procédure p(t : tableau[1..2] de entier) écrire t[0] fin procédure\np([4, 5])",
        "",
    )
    .fails(1, "comme le déclare le paramètre");
}

#[test]
fn no_far_index_wraps_round_to_a_cell() {
    let uses = [
        "écrire l[k]",
        "l[k] ← 1",
        "écrire s[k]",
        "écrire t[k]",
        "écrire f[k]",
        "p(l[k])",
        "échanger(l[k], l[k])",
        "écrire extraire(s, k, 1)",
        "supprimer(l, k)",
        "neuf[k] ← 1",
    ];
    let setup = "procédure p(var x) x ← 1 fin procédure\nl ← [7, 8]  s ← \"ab\"\n\
        t : tableau[0..1] de entier\nremplir(t, 0)  f ← [1, 2, 3, 4]  x ← défiler(f)";
    for index in [
        "-2^62",
        "-2^63",
        "2^63 - 1",
        "2^32",
        "-2^32",
        "2^64",
        "2^64 + 0.0",
    ] {
        for statement in uses {
            let said = run(&format!("{setup}\nk ← {index}\n{statement}"), "");
            assert_eq!(said.code, Some(1), "{index} {statement} {said:?}");
        }
    }
}
